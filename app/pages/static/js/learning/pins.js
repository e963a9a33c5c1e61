// Rings the pieces that a note is about, and ties the note to the first. As a guide, it rings each place to tap in turn.
import { shape } from "../board/advice.js";

const MARGIN = 3;
const TAIL = 7; // half the width of the note's tail, where it leaves the note
const SMALLEST = 34; // pixels: the ring around a point, or a tiny piece
const FOLLOW_MS = 120; // the board can be panned, and controls come and go

export class Pins {
  wantsGuide = false; // whether the next step that is shown has a guide, even if it has pins of its own
  #layer = document.getElementById("pins");
  #note = document.getElementById("note");
  #pieces = [];
  #taps = []; // those still to be made
  #drawn = "";

  constructor(root) {
    root.addEventListener("click", (event) => this.#tapped(event), { capture: true });
    setInterval(() => this.#draw(), FOLLOW_MS);
  }

  show(pieces, taps) {
    this.#pieces = pieces;
    this.#taps = taps.length && (this.wantsGuide || !pieces.length) ? [...taps.filter((each) => each !== "#confirm"), "#confirm"] : [];
    this.wantsGuide = false;
    this.#draw();
  }

  // A tap elsewhere may have staged anything, so the guide stops rather than mislead.
  #tapped({ clientX, clientY, target, isTrusted, detail }) {
    const [next] = this.#taps;
    if (!next || !isTrusted) return;
    const box = boxOf(next);
    const isInside = box && detail && clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
    if (isInside || (!next.startsWith("@") && target.closest(next))) this.#taps.shift();
    else if (target.closest("#board, #act button") && next === "#confirm") this.#taps = [];
    if (this.#taps[0] && !this.#taps[0].startsWith("@")) setTimeout(() => this.#reveal(), 3 * FOLLOW_MS);
  }

  // The dock scrolls when it is full.
  #reveal() {
    const next = this.#taps[0] && !this.#taps[0].startsWith("@") && document.querySelector(this.#taps[0]);
    if (next?.closest?.("#act, .sheet")) next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #draw() {
    const isGuiding = this.#taps.length > 0;
    const isSheetOpen = document.querySelector(".sheet-open #close-sheet")?.offsetWidth;
    const isCovered = (spot) => isSheetOpen && (spot.startsWith("@") || !document.querySelector(spot)?.closest(".sheet"));
    const boxes = (isGuiding ? this.#taps.slice(0, 1) : this.#pieces).filter((spot) => !isCovered(spot)).map(boxOf).filter(Boolean);
    const note = this.#note.getBoundingClientRect();
    const key = JSON.stringify([isGuiding, boxes, note]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    this.#layer.replaceChildren();
    for (const { x, y, width, height } of boxes) shape("rect", { x, y, width, height, rx: Math.min(12, height / 2), class: isGuiding ? "tap" : "" }, this.#layer);
    const [first] = boxes;
    if (!first || this.#taps[0] === "#confirm") return;
    const middle = first.x + first.width / 2;
    const from = Math.max(note.left + 20, Math.min(note.right - 20, middle));
    const [base, tip] = first.top > note.bottom ? [note.bottom - MARGIN - 1, first.top] : [note.top + MARGIN, first.bottom];
    // Beside the board, as on a desktop, a tail would have to cross the controls.
    if (middle < note.right) shape("path", { d: `M${from - TAIL} ${base}L${middle} ${tip}L${from + TAIL} ${base}z` }, this.#layer);
    if (isGuiding && first.bottom < note.top) shape("text", { x: middle, y: first.y < 24 ? first.bottom + 18 : first.y - 8 }, this.#layer).textContent = "Tap";
  }
}

// Returns the box on the screen of a selector's first visible match, or of a point of the picture such as "@120,80".
function boxOf(spot) {
  const box = spot.startsWith("@") ? pointOf(spot) : [...document.querySelectorAll(spot)].map((each) => each.getBoundingClientRect()).find(({ width }) => width);
  if (!box) return null;
  const [width, height] = [box.width, box.height].map((side) => Math.max(SMALLEST, side + 2 * MARGIN));
  return new DOMRect(Math.round(box.x + (box.width - width) / 2), Math.round(box.y + (box.height - height) / 2), width, height);
}

function pointOf(spot) {
  const { x, y } = new DOMPoint(...spot.slice(1).split(",").map(Number)).matrixTransform(document.querySelector("#board > svg").getScreenCTM());
  return new DOMRect(x, y, 0, 0);
}
