// Previews a roster file, lets its columns be chosen, and imports it.
import { refuse, request } from "./api_forms.js";

const element = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent, ...more });

export function handleRoster(form) {
  const chooser = form.querySelector("[type=file]");
  const menus = [...form.querySelectorAll("select")];
  const button = form.querySelector("button");
  const panel = document.getElementById("roster-preview");

  function send(preview, guessing = false) {
    const columns = guessing ? [] : menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
    const query = new URLSearchParams([["preview", preview], ...columns]);
    return request(`${form.dataset.address}?${query}`, chooser.files[0], "application/octet-stream");
  }

  function show({ header, columns, entrants, problems }) {
    for (const menu of menus) {
      menu.replaceChildren(new Option("None", ""), ...header.map((heading, index) => new Option(heading, index)));
      menu.value = columns[menu.name] ?? "";
    }
    const noted = problems.map(({ row, text, blocks }) => element("li", `Row ${row}: ${text}`, { className: blocks ? "refusal" : "muted" }));
    document.getElementById("roster-problems").replaceChildren(...noted);
    form.querySelector("tbody").replaceChildren();
    for (const { row, name, email, rating, division } of entrants) {
      const cells = [row, name, email, rating, division].map((value, index) => element("td", value, { className: index === 1 ? "wide" : "" }));
      form.querySelector("tbody").insertRow().append(...cells);
    }
    const blocked = problems.some((each) => each.blocks);
    button.disabled = blocked || !entrants.length;
    button.textContent = blocked ? "Correct the file, and choose it again" : entrants.length ? "Invite them" : "Choose the column of names";
    panel.hidden = false;
  }

  async function attempt(act) {
    refuse(form, "");
    button.disabled = true;
    await act().catch((problem) => refuse(form, problem.message));
  }

  chooser.addEventListener("click", () => ((chooser.value = ""), (panel.hidden = true))); // so that the same file can be chosen again
  form.addEventListener("change", ({ target }) => {
    if (chooser.files.length) attempt(async () => show(await send(true, target === chooser)));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => (await send(false), location.reload()));
  });
}
