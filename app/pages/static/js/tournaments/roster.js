// Previews a roster from a file or pasted text, lets its columns be chosen, and imports it.
import { refuse, request } from "./api_forms.js";

const TYPING_PAUSE = 600;
const element = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent, ...more });

export function handleRoster(form) {
  const chooser = form.querySelector("[type=file]");
  const pasted = form.querySelector("textarea");
  const menus = [...form.querySelectorAll("#roster-columns select")];
  const encodings = form.querySelector("[name=encoding]");
  const button = form.querySelector("button");
  const panel = document.getElementById("roster-preview");
  const roster = () => chooser.files[0] ?? (pasted.value.trim() && new Blob([pasted.value]));
  let typing, chosenEncoding;

  function send(previewing, guessing = false) {
    const columns = guessing ? [] : menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
    const query = new URLSearchParams([["preview", previewing], ...columns]);
    if (chosenEncoding) query.set("encoding", chosenEncoding);
    return request(`${form.dataset.address}?${query}`, roster(), { type: "application/octet-stream", changesNothing: previewing });
  }

  function show({ header, columns, entrants, problems, encoding }) {
    encodings.value = encoding;
    encodings.parentElement.hidden = !(encoding && chooser.files.length);
    for (const menu of menus) {
      menu.replaceChildren(new Option("None", ""), ...header.map((heading, index) => new Option(heading, index)));
      menu.value = columns[menu.name] ?? "";
    }
    const noted = problems.map(({ row, text, blocks }) => element("li", `Row ${row}: ${text}`, { className: blocks ? "refusal" : "muted" }));
    document.getElementById("roster-problems").replaceChildren(...noted);
    form.querySelector("tbody").replaceChildren();
    for (const { row, name, email, rating, division } of entrants) {
      const cells = [row, name, email, rating, division].map((value) => element("td", value));
      cells[1].className = "wide";
      cells[1].replaceChildren(element("bdi", name));
      form.querySelector("tbody").insertRow().append(...cells);
    }
    const blocked = problems.some((each) => each.blocks);
    const correction = chooser.files.length ? "Correct the file, and choose it again" : "Correct the rows above";
    button.disabled = blocked || !entrants.length;
    button.textContent = blocked ? correction : entrants.length ? "Invite them" : "Choose the column of names";
    panel.hidden = false;
  }

  async function attempt(act) {
    refuse(form, "");
    button.disabled = true;
    await act().catch((problem) => refuse(form, problem.message));
  }

  function preview(guessing) {
    const text = pasted.value;
    if (!roster()) return;
    attempt(async () => {
      const answer = await send(true, guessing);
      if (pasted.value === text) show(answer);
    });
  }

  chooser.addEventListener("click", () => {
    chooser.value = ""; // so that the same file can be chosen again
    panel.hidden = true;
  });
  form.addEventListener("change", ({ target }) => {
    if (target === chooser) pasted.value = "";
    if (target === chooser || target === encodings) chosenEncoding = target === encodings && encodings.value;
    if (target !== pasted) preview(target === chooser || target === encodings);
  });
  pasted.addEventListener("input", () => {
    chooser.value = "";
    chosenEncoding = "utf-8";
    panel.hidden = true;
    clearTimeout(typing);
    typing = setTimeout(preview, TYPING_PAUSE, true);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => send(false).then(() => location.reload()));
  });
  preview(true); // a roster may have been pasted or chosen before this script had loaded
}
