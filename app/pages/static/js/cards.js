// Fetches each match's picture as it comes into view, and keeps the inbox up to date.
import { fetchInBackground, poll } from "./lib/polling.js";
import { pressEnded } from "./lib/presses.js";

const INBOX_SECONDS = 30;

const watcher = new IntersectionObserver(async (entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    const response = await fetch(target.dataset.picture).catch(() => null);
    if (response?.ok) target.innerHTML = await response.text();
  }
}, { rootMargin: "200px" });

function watch(within) {
  for (const frame of within.querySelectorAll("[data-picture]")) watcher.observe(frame);
}

let drawn = document.getElementById("inbox")?.outerHTML;

async function refreshInbox() {
  const { text } = await fetchInBackground(location);
  const page = new DOMParser().parseFromString(text, "text/html");
  await pressEnded();
  const inbox = page.getElementById("inbox");
  document.title = page.title;
  document.getElementById("bell")?.replaceWith(page.getElementById("bell") ?? "");
  if (!inbox || inbox.outerHTML === drawn) return;
  drawn = inbox.outerHTML;
  document.getElementById("inbox").replaceWith(inbox);
  watch(inbox);
}

if (drawn) poll(INBOX_SECONDS * 1000, refreshInbox);
watch(document);
