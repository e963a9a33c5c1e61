// The review page. It stays on its event whatever the match does, and follows the analysis as it grows.
import { resumeCommands, send } from "../lib/api.js";
import { follow } from "../lib/live.js";
import { handleSharing } from "../table/sharing.js";
import { complain, Table } from "../table/table.js";
import { steer } from "./timeline.js";

const POLL_MS = 1000;
const root = document.getElementById("table");
const table = new Table();
const timeline = steer(root, table, refreshAll);
let fetchAllParts = false; // the next fetch must also bring the parts that stepping does not change
let analysis = table.facts.analysis;
let poll;

function query() {
  const only = fetchAllParts ? null : "step";
  fetchAllParts = false;
  return { only };
}

function refreshAll() {
  fetchAllParts = true;
  timeline.refresh();
}

function received(facts) {
  if (facts.analysis !== analysis) refreshAll();
  analysis = facts.analysis;
  awaitAnalysis();
}

function awaitAnalysis() {
  clearTimeout(poll);
  if (["waiting", "working"].includes(analysis)) poll = setTimeout(refreshAll, POLL_MS);
}

async function call(path, body, options) {
  const problem = await send(table.facts, path, body, options).then(() => null, (refusal) => refusal);
  complain(problem?.message ?? "");
  refreshAll();
  return !problem;
}

root.addEventListener("click", ({ target }) => {
  if (target.dataset.deletes) call(`/comments/${target.dataset.deletes}`, undefined, { method: "DELETE" });
});
handleSharing({ without: table.facts.is_published ? [] : ["as"] }); // until then, a seat's view is for its player alone
root.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.closest("#summary") && form.elements.at) form.elements.at.value = table.latest.seq;
  if (form.id !== "comment") return;
  event.preventDefault();
  if (await call("/comments", { seq: table.latest.seq, text: form.elements.text.value })) form.reset();
  submitter.disabled = false;
});

history.replaceState(null, "", location.pathname + location.search); // the panel that it named is no part of a shared link
await table.open({ query, received, drawn: timeline.show });
timeline.listenToKeys();
awaitAnalysis();
if (table.facts.status !== "finished") follow(table.facts.match, (kind, { seq }) => kind === "match" && seq !== table.latest.head && refreshAll());
if (analysis === "wanted") call("/analysis", {});
resumeCommands().then((outcomes) => outcomes && refreshAll());
