// A lesson: keeps the learner's answers, steps through the chapter, and pins each note to its pieces.
import { ask } from "../lib/api.js";
import { forget } from "../lib/memory.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { closePanel } from "../table/panels.js";
import { setAddress } from "../table/updates.js";
import { Pins } from "./pins.js";
import { openPractice, refresh, table } from "./practice.js";

const root = document.getElementById("table");
const pins = new Pins(root);
const answers = []; // one for each step so far. The server fills in any that are empty
const soFar = () => Array.from(answers, (each) => each ?? []);
let pinned = null; // the step and the state that the pins are for

// Shows a step afresh, without anything that was staged or answered in it before.
function goTo(step, { guided = false } = {}) {
  answers.length = step - 1;
  forget(`learn:${table.facts.game}:`);
  setAddress({ step });
  pinned = null;
  pins.wantsGuide = guided;
  ignoreSecondTap();
  refresh();
}

function answer(move) {
  const { step, is_begun } = table.facts;
  answers[step - 1] = is_begun ? [...answers[step - 1], ...move] : move;
  closePanel();
}

function drawn({ step, state, pins: pieces, taps }) {
  root.dataset.step = step;
  if (pinned !== `${step} ${state}`) pins.show(pieces, taps);
  pinned = `${step} ${state}`;
}

root.addEventListener("click", ({ target }) => {
  const { id, dataset = {} } = target.closest("button") ?? {};
  if (dataset.step) goTo(Number(dataset.step));
  if (id !== "show-me") return;
  if (table.facts.taps.length) return goTo(table.facts.step, { guided: true });
  answers[table.facts.step - 1] = table.facts.answer;
  refresh({ watch: true });
});

forget(`learn:${table.facts.game}:`);
history.replaceState(null, "", table.facts.path + location.search);
setAddress({ step: table.facts.step });
await openPractice({
  given: () => JSON.stringify({ answers: soFar() }),
  answer,
  refused: () => answers.splice(table.facts.step - 1),
  preview: (action) => ask(table.facts, "/previews", { answers: soFar(), action }),
  received: ({ step }) => setAddress({ step }),
  drawn,
});
