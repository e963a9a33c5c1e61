// A run of actions is drafted, and sent as one. The server draws the board as the draft would leave it.
import { recall, remember } from "../lib/memory.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { randomHex } from "../lib/random.js";
import { sentence } from "../table/names.js";
import { sendMove } from "./staging.js";

const root = document.getElementById("table");
const slot = ({ match, draft }) => `run:${match}:${draft.seat}`;

export function keptDraft(facts) {
  const kept = facts.draft && recall(slot(facts));
  return kept && kept.prompt === facts.draft.prompt ? kept : null;
}

export function drafting(facts, { signal, complain, sent, redraw, play, approve }) {
  const { prompt, key, actions, closing } = facts.draft;
  const button = document.getElementById("confirm");
  const toSend = closing ? [...actions, closing] : actions;
  const on = (target, listener) => target.addEventListener("click", listener, { signal });

  // Replaces the draft. Each version has its own key, which also keeps a repeated request from playing it twice.
  function change(next) {
    if (root.classList.contains("sending")) return;
    remember(slot(facts), { prompt, key: randomHex(16), actions: next });
    button.disabled = true;
    root.classList.add("staged");
    ignoreSecondTap();
    redraw();
  }

  function stage(action, hint = "") {
    if (action) change([...(keptDraft(facts)?.actions ?? []), action]);
    else document.getElementById("preview").replaceChildren(...sentence(hint));
  }

  async function confirm() {
    if (button.disabled) return;
    button.disabled = true;
    root.classList.add("staged");
    const problem = await sendMove(facts, { prompt, actions: toSend }, key ?? undefined, { signal, complain, play, approve });
    if (!problem && recall(slot(facts))?.prompt === prompt) remember(slot(facts), null); // the next draft may have begun
    if (!problem || problem.status === 409) return sent();
    button.disabled = false;
    if (problem.status === 422) change(actions);
  }

  const kept = keptDraft(facts);
  const current = !kept || kept.key === key;
  if (kept && current) remember(slot(facts), { ...kept, actions }); // without whatever the rules left out
  button.disabled = !current || !toSend.length;
  root.classList.toggle("staged", actions.length > 0);
  if (!current) redraw();

  for (const each of document.querySelectorAll("[data-removes]")) {
    on(each, () => change(actions.filter((_, index) => index !== Number(each.dataset.removes))));
  }
  on(button, confirm);
  return { draft: null, stage, choose: (action) => stage(action), confirm, redraft: change };
}
