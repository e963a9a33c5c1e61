// A puzzle: sends an attempt, or asks for the solution.
import { ask } from "../lib/api.js";
import { openPractice, refresh, table } from "./practice.js";

let attempt = null; // one with no actions asks for the solution

document.getElementById("table").addEventListener("click", ({ target }) => {
  if (!target.closest("#solve, [data-retries]")) return;
  attempt = target.closest("#solve") ? {} : null;
  refresh({ watch: Boolean(attempt) });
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
