// Offers help when it is of use, and remembers what the player has read or turned down.
import { recall, remember } from "../lib/memory.js";

const root = document.getElementById("table");
const lessonKeys = ({ game }) => [...root.querySelectorAll("[data-lesson]")].map(({ dataset }) => `learnt:${game}:${dataset.lesson}`);
const noticeKey = ({ match }, button) => `${match}:dismissed:${button.dataset.dismisses}`;
const setAside = new Set(); // the ids of notices that are hidden until they come anew, as a pause may

// Lights the "?" at a kind of decision that is new here, and hides the notices that were dismissed.
export function showPrompting(facts) {
  document.getElementById("help-button").classList.toggle("new", Boolean(facts.prompt) && !lessonKeys(facts).every(recall));
  for (const button of root.querySelectorAll("[data-dismisses]")) button.closest(".notice").hidden = Boolean(recall(noticeKey(facts, button)));
  for (const id of setAside) {
    const notice = document.getElementById(id);
    if (notice) notice.hidden = true;
    else setAside.delete(id);
  }
}

export function handlePrompting(facts) {
  root.addEventListener("click", ({ target }) => {
    if (target.closest("#offered-lesson button, #confirm")) document.getElementById("offered-lesson")?.remove();
    const dismissal = target.closest("[data-dismisses]");
    const learnt = target.closest("#help-button, #confirm");
    const read = target.closest("[data-sets-aside]");
    if (read) setAside.add(read.closest(".notice").id);
    if (dismissal) remember(noticeKey(facts(), dismissal), true);
    if (learnt) for (const key of lessonKeys(facts())) remember(key, true);
    if (dismissal || learnt || read) showPrompting(facts());
  });
}
