// Table chat: the messages, what is unread, and help with mentions. Players' text only ever becomes text nodes.
import { randomHex } from "../lib/random.js";

export function mountChat(talk) {
  const [list, form, handles, mute] = ["messages", "say", "handles", "mute"].map((id) => document.getElementById(id));
  const unread = document.querySelector("[data-shows=talk] .count");
  const field = form.elements.text;
  let messages = [];
  let read = 0;
  let inSight = false;
  let names = [];
  let key = randomHex(16); // a message that is sent again after a lost answer appears once

  function draw(message) {
    const line = element("p", message.mentions.includes(talk.player) ? "mentioned" : "");
    const time = element("time", "", formatTime(new Date(message.time), talk.zone));
    time.dateTime = message.time;
    const who = element("bdi", `who seat-${message.seat}`, message.player === talk.player ? "You" : message.name);
    if (message.player !== talk.player) line.append(reportLink(message));
    line.append(time, who, " ", element("bdi", "", message.text));
    return line;
  }

  function reportLink({ id, name }) {
    const link = document.importNode(document.getElementById("report-link").content.firstElementChild, true);
    link.search += `&item=${id}`;
    link.ariaLabel = `Report this message by ${name}`;
    return link;
  }

  function updateUnread() {
    const fresh = messages.filter((message) => message.id > read && message.player !== talk.player);
    const seen = inSight && !document.hidden;
    unread.hidden = seen || !fresh.length;
    unread.textContent = fresh.length;
    if (!seen || !fresh.length) return;
    read = messages.at(-1).id;
    talk.write("/messages/read", { read }, { method: "PUT", quiet: true });
  }

  function offerHandles() {
    const partialHandle = field.value.match(/(?<=^|\s)@([^@]*)$/);
    const matching = partialHandle ? names.filter((name) => name.toLowerCase().startsWith(partialHandle[1].toLowerCase())) : [];
    handles.hidden = !matching.length;
    handles.replaceChildren(...matching.map((name) => element("button", "", `@${name}`)));
  }

  field.addEventListener("input", async ({ data }) => {
    key = randomHex(16);
    // Somebody may have sat down since the page was opened.
    if (data?.includes("@")) names = (await talk.read("/messages?limit=1").catch(() => null))?.handles ?? names;
    offerHandles();
  });

  handles.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    field.value = field.value.replace(/@[^@]*$/, () => `${target.textContent} `);
    field.focus();
    offerHandles();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation(); // an ordinary form's button stays disabled once it is pressed
    const text = field.value;
    if (!text.trim() || !(await talk.write("/messages", { text }, { key }))) return;
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    key = randomHex(16);
    offerHandles();
  });

  mute.addEventListener("change", () => talk.write("/mute", { muted: mute.checked }, { method: "PUT" }));
  new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    if (inSight) list.scrollTop = list.scrollHeight;
    updateUnread();
  }).observe(form);
  field.disabled = false;

  return {
    show(page) {
      const same = JSON.stringify(messages) === JSON.stringify(page.items);
      [messages, names, read] = [page.items, page.handles, Math.max(read, page.read)];
      mute.checked = page.muted;
      if (same) return updateUnread();
      const following = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
      list.replaceChildren(...messages.map(draw));
      if (following || messages.at(-1)?.player === talk.player) list.scrollTop = list.scrollHeight;
      updateUnread();
    },
  };
}

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function formatTime(time, timeZone) {
  const day = (date) => date.toLocaleDateString([], { timeZone, day: "numeric", month: "short" });
  return day(time) === day(new Date()) ? time.toLocaleTimeString([], { timeZone, timeStyle: "short", hourCycle: "h23" }) : day(time);
}
