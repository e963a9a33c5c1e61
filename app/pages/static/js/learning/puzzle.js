// A puzzle: sends an attempt, or asks for a hint or the solution.
import { ask } from "../lib/api.js";
import { sentence } from "../table/names.js";
import { openPractice, refresh, table } from "./practice.js";

let attempt = null; // one with no actions asks for the solution

document.getElementById("table").addEventListener("click", ({ target }) => {
  if (!target.closest("#solve, [data-retries]")) return;
  attempt = target.closest("#solve") ? {} : null;
  refresh({ watch: Boolean(attempt) });
});
document.getElementById("table").addEventListener("click", async ({ target }) => {
  if (!target.closest("#hint")) return;
  const { hint, message } = await ask(table.facts, "/hint").catch((problem) => problem);
  if (!table.facts.prompt) return;
  document.querySelector("#note p").replaceChildren(...sentence(hint ? `Hint: ${hint}` : message));
});
await openPractice({
  given: () => attempt && JSON.stringify(attempt),
  answer: (actions) => {
    attempt = { actions };
  },
  refused: () => {
    attempt = null;
  },
  preview: (action) => ask(table.facts, "/previews", { action }),
});
