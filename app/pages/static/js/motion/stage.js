// What the cues of one moment work with: the board before and after it, and a layer over the table to draw on.
import { Drawing, middleOf, selectorOf } from "./drawing.js";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  #place;
  #layer;
  #names;
  #hidden = [];

  // `place` has the element that holds the `board`, and the `layer` over it. By default they are the table's.
  constructor(cues, speed, place = { layer: document.getElementById("motion"), board: document.getElementById("board") }) {
    [this.#place, this.#layer] = [place, place.layer];
    const spots = cues.flatMap(({ piece, at, start, end, via = [] }) => [piece, at, start, end, ...via]);
    this.#names = spots.filter((spot) => typeof spot === "string");
    this.speed = speed;
    this.still = lessMotion.matches;
    this.before = this.after = new Drawing(place, this.#names);
    this.board = this.before.fromScreen(place.board.getBoundingClientRect());
  }

  // Call this once the new board has been drawn.
  measureAgain() {
    this.after = new Drawing(this.#place, this.#names);
  }

  // Returns a spot's box in the layer: where it is now, or else where it was. Null if it is nowhere.
  boxAt(spot) {
    if (!spot) return null;
    if (Array.isArray(spot)) return this.after.onLayer(new DOMRect(...spot, 0, 0));
    const box = this.after.boxOf(this.after.find(spot)) ?? this.before.boxOf(this.before.find(spot));
    if (box) return this.after.onLayer(box);
    const beside = document.querySelector(`#table :is(#seats, .dock) ${selectorOf(spot)}`);
    return beside && this.after.fromScreen(beside.getBoundingClientRect());
  }

  pointAt(spot) {
    const box = this.boxAt(spot);
    return box && middleOf(box);
  }

  // Adds a mark to the layer, centred on a point.
  add(className, { x, y }, tone, ...contents) {
    const mark = element(`mark ${className} ${typeof tone === "number" ? `seat-${tone} of-seat` : (tone ?? "")}`, ...contents);
    Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
    return this.#layer.appendChild(mark);
  }

  // Shifts a mark so that all of it lies on the board.
  keepOnBoard(mark) {
    const within = (value, half, low, high) => Math.max(low + half + 2, Math.min(high - half - 2, value));
    const { left, right, top, bottom } = this.board;
    const x = within(Number.parseFloat(mark.style.left), mark.offsetWidth / 2, left, right);
    const y = within(Number.parseFloat(mark.style.top), mark.offsetHeight / 2, top, bottom);
    Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
  }

  // Animates an element, unless the player has asked for less motion. It then simply stands there.
  animate(target, keyframes, { duration, delay = 0, easing = "ease-out" }) {
    if (this.still) return null;
    return target.animate(keyframes, { duration: duration / this.speed, delay: delay / this.speed, easing, fill: "both" });
  }

  // Hides a piece of the new board while a copy of it is on its way.
  hide(piece) {
    piece.style.visibility = "hidden";
    this.#hidden.push(piece);
  }

  clear() {
    for (const piece of this.#hidden) piece.style.visibility = "";
    this.#layer.replaceChildren();
  }
}

export function element(className, ...contents) {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...contents);
  return made;
}
