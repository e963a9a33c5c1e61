// Small conveniences for ordinary forms, on every page.
import { randomHex } from "./lib/random.js";
import { localiseTimes } from "./lib/times.js";

localiseTimes(document);
if (!("popover" in document.body)) import("./lib/popovers.js");

// A reload must not send the form again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address + location.hash);

document.addEventListener("submit", ({ target: form, submitter }) => {
  if (submitter?.formMethod === "dialog" || form.dataset.api) return;
  const token = form.elements.csrf_token;
  if (token && !token.value) token.value = JSON.parse(document.getElementById("facts").textContent).csrf;
  if (form.elements.entropy) form.elements.entropy.value = randomHex(16);
  if (form.elements.browser_zone) form.elements.browser_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A double click would open two matches. A button that says what to do must first be sent with the form.
  if (submitter?.name) setTimeout(() => (submitter.disabled = true));
  else if (submitter) submitter.disabled = true;
});

window.addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("form button:disabled")) button.disabled = false;
  showSeats();
});

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();

  if (target.closest("[data-prints]")) print();
  const copier = target.closest("[data-copies]");
  if (copier) {
    const field = document.getElementById(copier.dataset.copies);
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    copier.textContent = copied ? "Copied" : "Selected";
  }
});

document.addEventListener("change", async ({ target }) => {
  if (target.dataset.reveals) document.getElementById(target.dataset.reveals).type = target.checked ? "text" : "password";
  if (target.dataset.fills && target.files.length) {
    document.getElementById(target.dataset.fills).value = await target.files[0].text();
  }
  showSeats();
});

// Seats fill in order, so only the first empty one is offered.
function showSeats() {
  let ended = false;
  for (const select of document.querySelectorAll("[data-seats] select")) {
    select.closest("label").hidden = select.disabled = ended;
    ended ||= !select.value;
  }
}

for (const toast of document.querySelectorAll(".toast:not(.fate)")) setTimeout(() => toast.remove(), 7000);
if (location.hash === "#print") addEventListener("load", () => print());
