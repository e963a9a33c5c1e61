// Rings the pieces that each diagram of a rules page is about.
import { drawRing } from "./board/advice.js";

for (const diagram of document.querySelectorAll(".diagram")) {
  const svg = diagram.querySelector("svg");
  for (const selector of JSON.parse(diagram.dataset.pins)) {
    const piece = !selector.startsWith("@") && svg.querySelector(selector);
    if (piece) drawRing(piece, "", svg.viewBox.baseVal.width / 100);
  }
}
