// Attaches behaviour to a freshly drawn board: explanations, staging, and the game's own script.
import { recall, remember } from "../lib/memory.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { isTyping } from "../table/keyboard.js";
import { sentence } from "../table/names.js";
import { drawAdvice } from "./advice.js";
import { drafting } from "./drafting.js";
import { point } from "./pointing.js";
import { staging } from "./staging.js";
import { viewport } from "./viewport.js";

const EXPLAINED_MS = 7000;
const FINGER = 44; // pixels: a smaller target also takes the taps that land within this width
const root = document.getElementById("table");
const explanation = document.getElementById("explanation");
let explanationTimer;

// A page whose moves are not for the match gives `play` and `preview`, in place of the requests to it.
export function mountBoard(facts, script, { signal, complain, sent, order, redraw, play, preview, approve }) {
  const answering = facts.draft ? drafting : facts.prompt && staging;
  const on = (target, type, listener, options) => {
    // A board's shortcuts must not take the letters of a note or a message.
    const guarded = type.startsWith("key") && [document, window, root].includes(target) ? (event) => isTyping(event) || listener(event) : listener;
    target.addEventListener(type, guarded, { signal, ...options });
  };
  const table = {
    root,
    facts,
    prompt: facts.prompt,
    signal,
    on,
    onSingleTap: (target, listener) =>
      on(target, "click", (event) => {
        ignoreSecondTap();
        listener(event);
      }),
    explain,
    order,
    field: (name) => facts.prompt.question.fields.find((field) => field.name === name),
    point: (hints, start) => point(table, hints, start),
    data: JSON.parse(root.querySelector("[data-board]")?.textContent ?? "null"),
    recall: (name) => recall(`${facts.match}:${name}`),
    remember: (name, value) => remember(`${facts.match}:${name}`, value),
    suspense: (held) => root.classList.toggle("suspense", held),
    viewport: (svg, options) => viewport(svg, { ...options, on, key: facts.match }),
    ...answering?.(facts, { signal, complain, redraw, sent, play, preview, approve }),
  };

  table.suspense(false);
  signal.addEventListener("abort", () => explain(null));
  on(root, "click", ({ target }) => explain(target.closest("[data-explain]")));
  on(root, "focusin", ({ target }) => target.matches(":focus-visible") && explain(target));
  on(root, "keydown", (event) => {
    const { target, key, ctrlKey, metaKey } = event;
    if (target.matches("button") || target.role !== "button" || ctrlKey || metaKey || !["Enter", " "].includes(key)) return;
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  on(root, "click", ({ target }) => {
    if (!target.dataset.hinted) return;
    table.stage(JSON.parse(target.dataset.hinted));
    if (!facts.draft) redraw(); // a board shows whatever is staged when it is drawn
  });
  if (facts.prompt) offerActions(table);
  script?.mount(table);
  const svg = root.querySelector("#board > svg");
  if (facts.prompt && svg) on(svg, "click", pickNearest, { capture: true });
  if (facts.advice) drawAdvice(svg, facts.advice);
}

// Anything marked with data-action stages that action when it is pressed, so a simple board needs no script.
function offerActions(table) {
  const offers = [...root.querySelectorAll("[data-action]")];
  if (!offers.length) return;
  const show = (action) => {
    for (const offer of offers) offer.ariaPressed = JSON.stringify(JSON.parse(offer.dataset.action)) === JSON.stringify(action);
    return action;
  };
  for (const offer of offers) table.on(offer, "click", () => table.choose(show(JSON.parse(offer.dataset.action))));
  table.stage(show(table.draft), table.prompt.drafted || table.prompt.answered ? "" : "Choose one, then confirm.");
}

// Gives a tap that just misses a small target to the nearest one.
function pickNearest(event) {
  const { target, currentTarget, clientX, clientY, isTrusted } = event;
  const TARGETS = ".offered, [data-action]";
  if (!isTrusted || target.closest(`${TARGETS}, [aria-pressed]`)) return;
  const distances = [...currentTarget.querySelectorAll(TARGETS)].flatMap((piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    const [dx, dy] = [Math.abs(x + width / 2 - clientX), Math.abs(y + height / 2 - clientY)];
    const isNear = Math.min(width, height) < FINGER && dx < Math.max(width, FINGER) / 2 && dy < Math.max(height, FINGER) / 2;
    return width && isNear ? [[Math.hypot(dx, dy), piece]] : [];
  });
  const [, nearest] = distances.sort(([a], [b]) => a - b)[0] ?? [];
  if (!nearest) return;
  event.stopImmediatePropagation();
  nearest.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, clientY }));
}

// Shows a piece's explanation, in the half of the board that the piece is not in.
function explain(piece, text = piece?.dataset.explain) {
  const middle = (element) => element.getBoundingClientRect().y + element.getBoundingClientRect().height / 2;
  const board = explanation.parentElement;
  explanation.replaceChildren(...sentence(text ?? ""));
  explanation.hidden = !text;
  explanation.classList.toggle("above", board.contains(piece) && middle(piece) > middle(board));
  clearTimeout(explanationTimer);
  explanationTimer = setTimeout(() => (explanation.hidden = true), EXPLAINED_MS);
}
