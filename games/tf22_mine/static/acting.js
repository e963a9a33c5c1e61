// Spending ore: take a crew or a freighter in hand and tap where it goes, or tap a card to see its three turnings.
import { onPlaces, placesOf } from "./places.js";

const IDLE = "Tap your crew, a card or a freighter.";

// Sets a property only if it differs, since even an idle write has the browser style or lay out the element again.
function update(target, name, value) {
  if (target[name] !== value) target[name] = value;
}

function writePrice(place, way) {
  if (way) update(place.querySelector(".price text").firstChild, "data", String(way.cost));
}

// Lights a place if a `way` leads there.
function mark(place, way, isChosen) {
  place.classList.toggle("offered", Boolean(way));
  place.classList.toggle("secret", way?.actions.some(({ type }) => type === "jump") ?? false);
  update(place, "ariaPressed", String(isChosen));
  update(place, "ariaLabel", `${way ? `For ${way.cost} ore: ` : ""}${place.dataset.explain}`);
  writePrice(place, way);
}

const outOfReach = (card) => `That piece cannot reach ${card} this turn. You can turn the card instead.`;

export function spendOre(table) {
  const { pieces } = table.data;
  const places = placesOf(table);
  const mine = table.root.querySelector("#board .mine");
  const turnings = table.root.querySelector("#turnings");
  const buttons = [...table.root.querySelectorAll("[data-piece]")];
  const placeOf = (name) => places.find((place) => place.dataset.place === name);
  let held = null; // a piece's id
  let chosen = null; // a place
  let drafted = false;

  function show(id, place, offersTurnings = true) {
    [held, chosen] = [id, place];
    const reach = pieces[id]?.reach ?? {};
    for (const each of places) mark(each, reach[each.dataset.place], each === place);
    for (const button of buttons) button.ariaPressed = button.dataset.piece === id;
    mine.classList.toggle("aiming", Object.keys(reach).length > 0);
    const template = offersTurnings && place ? document.getElementById(`turnings-${place.dataset.place}`) : null;
    turnings.replaceChildren(template?.content.cloneNode(true) ?? "");
    turnings.hidden = !template;
    table.stage(null, pieces[id]?.hint ?? (template ? `Choose how to turn ${place.dataset.place}.` : IDLE));
    if (place && !id && !template) table.explain(place); // an empty station, with which nothing can be done
  }

  // Adds actions to the draft. Until the board is redrawn it shows the position before them, so it takes no more.
  function draft(actions) {
    if (drafted) return;
    drafted = true;
    chosen?.focus({ preventScroll: true }); // the button that was pressed is about to go
    for (const action of actions) table.stage(action);
  }

  // Tapping a place again steps through the pieces on it, and then lets go.
  onPlaces(table, places, (place) => {
    const way = pieces[held]?.reach[place.dataset.place];
    if (way) {
      chosen = place;
      return draft(way.actions);
    }
    const here = Object.keys(pieces).filter((id) => pieces[id].place === place.dataset.place);
    if (place !== chosen) {
      const wasAiming = mine.classList.contains("aiming");
      show(here[0] ?? null, place);
      if (wasAiming && !held && !turnings.hidden) table.stage(null, outOfReach(place.dataset.place));
      return;
    }
    const next = here[here.indexOf(held) + 1];
    show(next ?? null, next ? place : null);
  });

  for (const button of buttons) {
    const id = button.dataset.piece;
    table.on(button, "click", () => (id === held ? show(null, null) : show(id, placeOf(pieces[id].place), false)));
  }
  table.on(table.root, "click", ({ target }) => {
    const work = target.closest("[data-work]")?.dataset.work;
    if (work) draft([JSON.parse(work)]);
  });
  table.on(table.root, "keydown", ({ key }) => key === "Escape" && show(null, null));

  // A turning under the pointer or the focus is previewed in the mine itself.
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    table.on(turnings, type, ({ target }) => {
      mine.querySelector(".tried")?.remove();
      const card = ["pointerover", "focusin"].includes(type) && target.closest("button")?.querySelector(".mine-card").cloneNode(true);
      if (!card) return;
      card.classList.add("tried");
      chosen.querySelector(".mine-card").after(card);
    });
  }
  show(null, null);
  // The first crew is the likeliest to be taken in hand, so its prices wait unseen.
  const [first] = Object.values(pieces);
  for (const place of places) writePrice(place, first.reach[place.dataset.place]);
}
