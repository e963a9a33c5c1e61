// A move is staged, previewed and only then sent. It is kept in the browser until its prompt closes.
import { ask, send } from "../lib/api.js";
import { recall, remember } from "../lib/memory.js";
import { ignoreSecondTap, pressEnded, pressedElement } from "../lib/presses.js";
import { randomHex } from "../lib/random.js";
import { isUsingKeyboard } from "../table/keyboard.js";
import { sentence } from "../table/names.js";
import { setting } from "../table/panels.js";

const PREVIEW_DELAY_MS = 120;
const HELD_BACK = { status: 0 };
const root = document.getElementById("table");

// Sends a move, and shows it as made meanwhile. Resolves to null, or to the `Problem` that refused it.
// `approve` may hold it back.
export async function sendMove(facts, body, key, { signal, complain, play, approve }) {
  ignoreSecondTap();
  complain("");
  root.classList.replace("staged", "sending");
  if (approve && !(await approve(body))) {
    if (!signal.aborted) root.classList.replace("sending", "staged");
    return HELD_BACK;
  }
  const problem = await (play?.(body) ?? send(facts, "/moves", body, { key })).then(() => null, (refusal) => refusal);
  if (!problem) return null;
  complain(problem.message);
  if (!signal.aborted) root.classList.replace("sending", "staged");
  return problem;
}

export function staging(facts, { signal, complain, sent, play, approve, preview: previewOf }) {
  const { prompt } = facts;
  const button = document.getElementById("confirm");
  const preview = document.getElementById("preview");
  const slot = `draft:${facts.match}:${prompt.seat}`;
  const isSending = () => root.classList.contains("sending");
  let staged = recall(slot)?.prompt === prompt.id ? recall(slot) : null;
  let timer;

  function say(text, refused = false) {
    preview.replaceChildren(...sentence(text));
    preview.classList.toggle("refused", refused);
    // A text that is too long for its box scrolls, which a keyboard can do only with the focus on it.
    if (preview.scrollHeight > preview.clientHeight) preview.tabIndex = 0;
    else preview.removeAttribute("tabindex");
  }

  async function showPreview(move, confirmsItself) {
    const answer = await (previewOf?.(move.action) ?? ask(facts, "/previews", { prompt: prompt.id, action: move.action })).catch((problem) => problem);
    // The text may move the controls. It does not move the board, where it follows a piece that is being dragged.
    if (!pressedElement()?.closest("#board")) await pressEnded();
    if (answer instanceof Error || staged !== move || signal.aborted) return;
    const warns = answer.sentences.some((each) => each.startsWith("Warning"));
    say(answer.refusal?.replace(/^[a-z_]+: /, "") ?? answer.sentences.join(" "), !answer.legal || warns);
    button.disabled = !answer.legal;
    if (confirmsItself && answer.undoable && !warns) confirm();
  }

  // Stages a move and asks for its preview. With no action there is nothing to confirm, and `hint` says what is missing.
  function stage(action, hint = "", confirmsItself = false) {
    if (isSending()) return;
    // The key stays with the move, so sending it again after a lost reply cannot play it twice.
    const unchanged = JSON.stringify(action) === JSON.stringify(staged?.action);
    staged = action && { prompt: prompt.id, action, key: unchanged ? staged.key : randomHex(16) };
    remember(slot, staged);
    button.disabled = !action;
    root.classList.toggle("staged", Boolean(action));
    clearTimeout(timer);
    if (action) timer = setTimeout(showPreview, confirmsItself ? 0 : PREVIEW_DELAY_MS, staged, confirmsItself);
    else say(hint);
  }

  // Stages a move that the player has just completed with a press, so that only confirming it is left.
  function choose(action) {
    stage(action, "", setting("quick"));
    if (isUsingKeyboard()) button.focus();
  }

  async function confirm() {
    if (button.disabled) return;
    const { action, key } = staged;
    staged = { ...staged }; // a new object, so that a preview still under way is ignored
    clearTimeout(timer);
    button.disabled = true;
    const problem = await sendMove(facts, { prompt: prompt.id, action }, key, { signal, complain, play, approve });
    if (!problem && recall(slot)?.key === key) remember(slot, null); // the next move may be staged before this reply comes
    if (!problem || problem.status === 409) return sent();
    button.disabled = problem.status === 422;
  }

  button.addEventListener("click", confirm, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { draft: staged?.action ?? null, stage, choose, confirm };
}
