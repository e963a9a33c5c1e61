// The match page: follows the match, catches up on what was missed, and steps back through the log.
import "./clocks.js";
import { keptDraft } from "../board/drafting.js";
import { resumeCommands, send } from "../lib/api.js";
import { follow } from "../lib/live.js";
import { isTyping } from "../table/keyboard.js";
import { closeCoveringPanel } from "../table/panels.js";
import { playSound } from "../table/sounds.js";
import { complain, Table } from "../table/table.js";
import { setAddress } from "../table/updates.js";
import { handleCoach } from "./coach.js";
import { handleCommands } from "./commands.js";
import { coverSecrets, handleHandover } from "./handover.js";
import { handleOrders } from "./orders.js";
import { handlePrompting, showPrompting } from "./prompting.js";

const root = document.getElementById("table");
const seek = document.getElementById("seek");
const table = new Table();
const facts = () => table.facts;

let at = facts().seq < facts().head ? facts().seq : null; // null follows the match
let watched = facts().unseen_after ?? facts().head; // the last event that has been played here, or is about to be
let shown = watched; // the same, as of the last time that the table came to rest in sight
let bookmarked = watched;
let wasOwnTurn = facts().own_turn;

// A tab that is out of sight keeps up with the match, and saves the moments for when it is shown.
function refresh(briefly) {
  table.refresh({ after: () => (at === null && !document.hidden ? watched : null), briefly });
}

function redrawBoard() {
  table.markBoardStale();
  refresh();
}

// The stream can bring a move before the reply does, and drawing the board a second time would drop a tap made between.
function sent(alreadyDrawn) {
  setAddress({ seat: null, optional: null });
  if (alreadyDrawn) refresh();
  else redrawBoard();
}

function received({ head, own_turn }) {
  if (!document.hidden) watched = head;
  if (document.hidden) chime(own_turn);
}

function chime(isOwnTurn) {
  if (isOwnTurn && !wasOwnTurn) playSound("turn");
  wasOwnTurn = isOwnTurn;
}

function drawn({ head, own, own_turn, draft }) {
  seek.max = head;
  seek.value = at ?? head;
  root.dataset.drafted = draft?.actions.length ?? 0;
  coverSecrets(facts());
  showPrompting(facts());
  chime(own_turn);
  if (document.hidden) watched = shown; // leaving has cut a playback short, so it is still to be seen
  shown = watched;
  if (!own.length || watched <= bookmarked) return;
  bookmarked = watched;
  send(facts(), "/bookmark", { seq: watched }, { method: "PUT", quiet: true }).catch(() => {});
}

function go(where) {
  const { head } = table.latest;
  const now = at ?? head;
  const seq = { first: 1, back: now - 1, forward: now + 1, last: head }[where] ?? Number(where);
  at = seq >= head ? null : Math.max(1, seq);
  setAddress({ at });
  table.skip();
  table.refresh({ after: () => (seq === now + 1 ? now : null), again: true });
}

function commandDone() {
  at = null;
  setAddress({ at });
  closeCoveringPanel();
  refresh();
}

root.addEventListener("click", (event) => {
  const { go: where, leads } = event.target.closest("[data-go], [data-leads]")?.dataset ?? {};
  if (leads) location.assign(leads);
  if (!where || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(where);
});
seek.addEventListener("input", () => go(seek.value));
document.getElementById("replay").addEventListener("click", () => {
  table.refresh({ after: () => (at === null ? facts().replay_after : at - 1), again: true });
});
document.addEventListener("visibilitychange", () => document.hidden || refresh(watched < table.latest.head || undefined));

const order = handleOrders(root, { facts, complain, refresh: () => refresh() });
handleCommands(root, { facts, complain, done: commandDone });
const approve = handleCoach(facts);
handleHandover(table);
handlePrompting(facts);
await table.open({
  draft: () => keptDraft(facts()),
  commands: (signal) => ({ sent: () => sent(signal.aborted), order, approve, redraw: redrawBoard }),
  received,
  drawn,
});
// After the table's own keys, which take the arrows while the focus is on the board.
document.addEventListener("keydown", (event) => {
  const where = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (where && !(event.defaultPrevented || event.altKey || isTyping(event) || event.target.closest("#seek, #act"))) go(where);
});
if (facts().unseen_after) refresh(true);
follow(facts().match, (kind, { seq }) => kind === "match" && seq !== table.latest.head && refresh());
resumeCommands().then((outcomes) => {
  if (!outcomes) return;
  complain(outcomes.find(({ reason }) => reason)?.reason.message ?? "");
  redrawBoard();
});
