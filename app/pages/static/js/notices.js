// The notices page: subscribes this browser to Web Push, and saves choices as they are ticked.
import { send } from "./lib/api.js";

const form = document.getElementById("subscription");

async function subscribe() {
  if (!window.isSecureContext) throw new Error("Browsers take notices only from a site that is served over HTTPS.");
  if (!("PushManager" in window)) {
    throw new Error("This browser cannot show notices. On an iPhone, add Orelog to the Home Screen and open it there.");
  }
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Notices are blocked for this site. Allow them in the browser's settings, and try again.");
  }
  const { pushManager } = await activeWorker();
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be an earlier player's
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ address: endpoint, ...keys })) form.elements[name].value = value;
  form.requestSubmit();
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register("/static/js/push_worker.js"); // its scope must outlast a release
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

document.getElementById("subscribe")?.addEventListener("click", async ({ target }) => {
  target.disabled = true;
  await subscribe().catch(({ message }) => {
    Object.assign(document.getElementById("push-trouble"), { textContent: message, hidden: false });
    target.disabled = false;
  });
});

for (const choices of document.querySelectorAll("form[data-saves]")) {
  const state = choices.querySelector("[role=status]");
  const facts = { api: choices.dataset.saves, csrf: choices.elements.csrf_token.value };
  let saved = Promise.resolve();
  choices.addEventListener("change", () => {
    const kinds = new FormData(choices).getAll("kinds").flatMap((each) => each.split(" "));
    const body = { kinds, digest: choices.elements.digest?.checked };
    state.textContent = "Saving…";
    saved = saved
      .then(() => send(facts, "", body, { method: "PATCH" }))
      .then(() => "Saved", (problem) => `Not saved. ${problem.message}`)
      .then((outcome) => (state.textContent = outcome));
  });
}
