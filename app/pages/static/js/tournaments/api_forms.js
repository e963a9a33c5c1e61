// Sends a form marked data-api to the API as JSON, and shows a refusal in the form itself.
import { ask, resumeCommands, send } from "../lib/api.js";
import { showFate } from "../lib/fate.js";
import { ignoreSecondTap, pressEnded } from "../lib/presses.js";

export async function request(address, body, { type, method, changesNothing } = {}) {
  const facts = { api: address, csrf: document.getElementById("event").dataset.csrf };
  // The caller shows the answer, which moves the buttons below it.
  return (changesNothing ? ask : send)(facts, "", body, { type, ...(method && { method }) }).finally(pressEnded);
}

// The refusal, led by the label of the field that it is about.
function inWords(form, { field, message }) {
  const label = field && form.querySelector(`[name^="${CSS.escape(field)}"]`)?.closest("label")?.querySelector("span")?.firstChild;
  return label ? `${label.textContent.trim()}: ${message}` : message;
}

export function refuse(form, text) {
  form.querySelector(":scope > .refusal")?.remove();
  if (text) form.append(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: text }));
}

// Returns the form's fields as an object. A name that ends in [] adds to a list. An empty or disabled field is left out.
function bodyOf(form) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const field of form.elements) {
    const { name, type, value, checked, dataset } = field;
    const listed = name.endsWith("[]");
    if (!name || field.matches(":disabled") || value === "" || (listed && type === "checkbox" && !checked)) continue;
    let read = "json" in dataset ? JSON.parse(value) : value;
    if (type === "number") read = Number(value) * (dataset.times ?? 1);
    if (listed) (body[name.slice(0, -2)] ??= []).push(read);
    else body[name] = type === "checkbox" ? checked : read;
  }
  return body;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.api) return;
  event.preventDefault();
  const { sure, then, method } = form.dataset;
  ignoreSecondTap();
  if (sure && submitter.textContent !== sure) {
    const label = submitter.textContent;
    submitter.textContent = sure;
    submitter.addEventListener("blur", () => pressEnded().then(() => (submitter.textContent = label)), { once: true });
    return;
  }
  submitter.disabled = true;
  try {
    const answer = await request(form.dataset.api, method === "DELETE" ? undefined : bodyOf(form), { method });
    form.reset();
    if (then) location.assign(then.replace("{id}", answer.id));
    else location.reload();
  } catch (problem) {
    refuse(form, inWords(form, problem));
    submitter.disabled = false;
  }
});

resumeCommands().then((outcomes) => {
  const refusal = outcomes?.find(({ reason }) => reason)?.reason;
  if (refusal) showFate(refusal.message);
  else if (outcomes) location.reload();
});
