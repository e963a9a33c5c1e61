// Playing by keyboard: the board is one stop for Tab, arrows go from piece to piece, and focus outlasts a redrawing.
import { closePanel } from "./panels.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FOCUSABLE = "button:enabled, a[href], input:enabled, select:enabled, summary, [tabindex='0']";
const TARGETS = ".offered, [data-action], [aria-pressed]";
const IDENTITY = ["data-key", "data-pick", "data-action", "data-command", "data-go", "aria-label", "href"];
// Safari has `checkVisibility` only from 17.4.
const isDrawn = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;
const visible = (elements) => [...elements].filter((each) => isDrawn(each) && getComputedStyle(each).visibility === "visible");
let usesKeyboard = false;
let wasPlaying = false; // whether the focus was last on the board or in the dock, though a redrawing may have dropped it

export function isUsingKeyboard() {
  return usesKeyboard;
}

export function isTyping({ target }) {
  return Boolean(target.closest?.("input:not([type=checkbox], [type=range]), textarea, select, dialog"));
}

export function listenToKeys(root, playback) {
  window.addEventListener("pointerdown", () => (usesKeyboard = false), { capture: true });
  window.addEventListener("keydown", () => (usesKeyboard = true), { capture: true });
  document.addEventListener("focusin", ({ target }) => (wasPlaying = Boolean(target.closest(".board, .dock, .caption"))));
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    if (key === "Escape" && !target.closest("dialog")) return closePanel() || playback.finish();
    if (event.defaultPrevented || isTyping(event)) return;
    if (key === "Enter" && (ctrlKey || metaKey)) {
      event.preventDefault();
      return document.getElementById("confirm")?.click();
    }
    if (!target.closest("#board > svg")) return;
    if (key in DIRECTIONS) {
      event.preventDefault();
      neighbour(root, target, DIRECTIONS[key])?.focus();
    }
    if (key === "Tab") leaveBoard(root, event);
  });
}

// Notes where the focus is. Returns a function that puts it back there, or else on the first thing to be chosen.
export function keepFocus(root) {
  const focused = document.activeElement;
  const part = focused.closest("[data-part]");
  const name = IDENTITY.find((each) => focused.hasAttribute(each));
  const selector = focused.id ? `#${CSS.escape(focused.id)}` : name && `[${name}="${CSS.escape(focused.getAttribute(name))}"]`;
  return () => {
    if (visible([document.activeElement]).some((each) => each !== document.body && !each.disabled)) return;
    const [same] = visible(part && selector ? part.querySelectorAll(selector) : []).filter((each) => each.matches(FOCUSABLE));
    const next = same ?? (usesKeyboard && wasPlaying && firstChoice(root));
    if (next) next.focus({ preventScroll: true });
  };
}

function firstChoice(root) {
  const first = (within, selector) => visible(root.querySelectorAll(`${within} :is(${selector})`)).find((each) => each.matches(FOCUSABLE));
  return first("#board", TARGETS) ?? first("#act", FOCUSABLE) ?? first("#buttons", "#confirm") ?? first("#board", FOCUSABLE);
}

// The nearest piece in that direction: among those that can be chosen, if any can.
function neighbour(root, from, [dx, dy]) {
  const pieces = visible(root.querySelectorAll(`#board > svg :is(${FOCUSABLE})`));
  const targets = pieces.filter((piece) => piece.matches(TARGETS));
  if (!targets.includes(from) && targets.length) return targets[0];
  const middle = (piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = middle(from);
  const cost = (piece) => {
    const [toX, toY] = middle(piece);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs((toX - x) * dy - (toY - y) * dx) : Infinity;
  };
  const candidates = targets.length ? targets : pieces;
  const [nearest] = candidates.filter((piece) => cost(piece) < Infinity).sort((a, b) => cost(a) - cost(b));
  // At an edge it goes on in reading order, so that even pieces which lie on one another can all be reached.
  return nearest ?? candidates.at((candidates.indexOf(from) + dx + dy) % candidates.length);
}

function leaveBoard(root, event) {
  const outside = visible(root.querySelectorAll(FOCUSABLE)).filter((each) => !each.closest(event.shiftKey ? ".board" : ".board, .caption"));
  const follows = (each) => event.target.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
  const next = event.shiftKey ? outside.findLast((each) => !follows(each)) : outside.find(follows);
  if (!next) return;
  event.preventDefault();
  next.focus();
}
