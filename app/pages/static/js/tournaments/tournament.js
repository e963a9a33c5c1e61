// A tournament's pages: forms that show only the fields that apply, and parts that follow its log.
import "./api_forms.js";
import { fetchInBackground, poll } from "../lib/polling.js";
import { pressEnded } from "../lib/presses.js";
import { localiseTimes } from "../lib/times.js";
import { handleRoster } from "./roster.js";

const POLL = 3000;
const root = document.getElementById("event");
const roster = document.getElementById("roster");
const standings = document.querySelector("[data-shared]");
let standingsHead = root?.dataset.head;

function showFields() {
  for (const { form, value } of document.querySelectorAll("[data-decides]")) {
    for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(value);
    for (const field of form.elements) field.disabled = Boolean(field.closest("[data-for][hidden]"));
  }
}

// Swaps in the live parts. A form that has been opened, typed in or pressed is carried over as it is.
function redraw(page) {
  const focused = document.activeElement;
  localiseTimes(page);
  for (const part of [...root.querySelectorAll("[data-live]"), root.firstElementChild]) {
    const fresh = part.id ? page.getElementById(part.id) : page.getElementById("event").firstElementChild;
    if (!fresh || fresh.isEqualNode(part)) continue;
    for (const form of [...part.querySelectorAll("form")].filter(isInUse)) keep(form, fresh);
    part.replaceWith(fresh);
  }
  focused?.focus({ preventScroll: true });
  document.getElementById("bell")?.replaceWith(page.getElementById("bell") ?? "");
  root.dataset.head = page.getElementById("event").dataset.head;
  if (standings) standings.dataset.own = page.getElementById(standings.id).dataset.own;
}

const isTypedIn = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea")].some((each) => each.value !== each.defaultValue);
const isInUse = (form) => isTypedIn(form) || form.contains(document.activeElement) || form.closest("details[open]");

// What was typed stays even if the new page has no such form: sending it then says why not.
function keep(form, fresh) {
  const isSame = ({ dataset, action }) => dataset.api === form.dataset.api && dataset.body === form.dataset.body && (dataset.api || action === form.action);
  const twin = [...fresh.querySelectorAll("form")].find(isSame);
  twin?.closest("details")?.setAttribute("open", "");
  if (twin) twin.replaceWith(form);
  else if (isTypedIn(form)) (fresh.querySelector(`#${form.closest("li[id]")?.id}`) ?? fresh).append(form);
}

async function checkForNews() {
  if (standings) await refreshStandings();
  if (!standings || standingsHead !== root.dataset.head) await refreshPage();
}

async function refreshPage() {
  const news = await fetchInBackground(location, root.querySelector("[data-awaited]") ? null : root.dataset.head);
  if (!news) return;
  await pressEnded();
  redraw(new DOMParser().parseFromString(news.text, "text/html"));
  markOwnRow();
}

async function refreshStandings() {
  const news = await fetchInBackground(standings.dataset.shared, standingsHead);
  if (!news) return;
  await pressEnded();
  const scrolled = [...standings.querySelectorAll(".scroller")].map(({ scrollLeft }) => scrollLeft);
  standings.innerHTML = news.text;
  for (const [index, scroller] of standings.querySelectorAll(".scroller").entries()) scroller.scrollLeft = scrolled[index] ?? 0;
  standingsHead = news.version;
  markOwnRow();
}

const markOwnRow = () => standings?.querySelector(`[data-entrant="${standings.dataset.own}"]`)?.classList.add("own");

document.addEventListener("change", showFields);
window.addEventListener("pageshow", showFields);
showFields();
// A large event opens at the reader's own row, unless they have asked for something else.
if (root?.querySelector(".pager") && !location.hash && !/[?&](page|q)=/.test(location.search)) {
  root.querySelector(".own")?.scrollIntoView({ block: "center" });
}
if (roster) handleRoster(roster);
if (root?.querySelector("[data-live]")) poll(POLL, checkForNews);
