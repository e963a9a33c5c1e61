import { spendOre } from "./acting.js";
import { onPlaces, placesOf, walkWithArrows } from "./places.js";

const HINTS = {
  crew: "Tap the crew that you want.",
  symbol: "Choose a card.",
  cell: "Tap one of the lit cards.",
};
const WHY_SWAP = "You choose your crew last, so you may first tap two cards to swap them. If unsure, just confirm.";

export function mount(table) {
  const { mode } = table.data;
  walkWithArrows(table);
  if (mode === "acting") spendOre(table);
  else if (mode === "swapping") swapCards(table);
  else if (table.prompt) table.point(HINTS);
}

function swapCards(table) {
  const cells = placesOf(table).filter((place) => place.matches(".cell"));
  let first = null;
  const hold = (cell) => {
    first = cell;
    for (const each of cells) each.ariaPressed = each === cell;
    table.stage(null, cell ? `Swap ${cell.dataset.place} with which card?` : WHY_SWAP);
  };
  onPlaces(table, cells, (cell) => {
    if (first && first !== cell) table.stage({ type: "swap", cells: [first.dataset.place, cell.dataset.place] });
    hold(first ? null : cell);
  });
  hold(null);
}
