// What lessons and puzzles share: a table whose moves go out with the next update, and come back played out.
import { keptDraft } from "../board/drafting.js";
import { complain, Table } from "../table/table.js";

const root = document.getElementById("table");
export const table = new Table();
let watches = false; // whether the next update is to be played
let isCurrent = true; // whether the fetch under way asked for what the page now wants

// Fetches the table again. With `watch`, what the latest answer led to is played on the board.
export function refresh({ watch = false } = {}) {
  [watches, isCurrent] = [watch, false];
  root.dataset.state = "waiting";
  table.skip();
  table.markBoardStale();
  table.refresh({ after: () => (watches ? 0 : null), again: true });
}

// The page gives `given()`, the answers to send; `answer(actions)`, which takes one; `preview(action)`; `refused()`,
// which forgets one that broke a rule; and any listeners for `Table.open`.
export async function openPractice({ given, answer, preview, refused, received, drawn }) {
  const send = (move) => {
    answer(move);
    refresh({ watch: true });
    return true;
  };
  root.addEventListener("click", ({ target }) => {
    const { leads, again, preset, gives } = target.closest("button")?.dataset ?? {};
    if (leads) location.assign(leads);
    if (again !== undefined) refresh({ watch: true });
    if (preset) send([{ preset }]);
    if (gives) send([{ order: JSON.parse(document.getElementById(gives).value).order }]);
  });
  await table.open({
    query() {
      isCurrent = true;
      return { given: given() };
    },
    draft: () => keptDraft(table.facts) ?? {},
    commands: () => ({
      preview,
      play: async ({ action, actions = [action] }) => send(actions),
      order: async (order) => send([{ order }]),
      sent: () => {},
      redraw: refresh,
    }),
    received(facts) {
      if (!isCurrent) return;
      watches = false;
      complain(facts.refusal ?? "");
      if (facts.refusal) refused();
      received?.(facts);
    },
    drawn(facts) {
      if (isCurrent) root.dataset.state = facts.state;
      root.dataset.drafted = facts.draft?.actions.length ?? 0;
      drawn?.(facts);
    },
  });
}
