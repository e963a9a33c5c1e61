// Steps through the replays. The address says where the reader is, as #match=ID&event=NUMBER.
const [replay, matches, fault, stage, seek] = ["replay", "matches", "fault", "stage", "seek"].map(byId);
let shown = null; // only one match is ever unpacked
let addressing;

function byId(id) {
  return document.getElementById(id);
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

function draw(index) {
  seek.value = Math.max(0, Math.min(index, shown.frames.length - 1));
  const { event, pieces } = shown.frames[seek.value];
  const frame = document.createElement("template");
  frame.innerHTML = pieces.map((number) => shown.pieces[number]).join(""); // escaped when it was drawn
  for (const part of [...frame.content.children]) byId(part.id).replaceWith(part);
  seek.ariaValueText = `Event ${event}`;
  return event;
}

// Browsers refuse a flood of changes to the address, which a dragged slider or a held key would make.
function go(index) {
  const address = `#${new URLSearchParams({ match: matches.value, event: draw(index) })}`;
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", address), 100);
}

async function followAddress() {
  clearTimeout(addressing);
  const address = location.hash;
  const wanted = new URLSearchParams(address.slice(1));
  const id = wanted.get("match") ?? matches.options[0].value;
  matches.value = id;
  const match = matches.selectedOptions[0]?.dataset ?? { fault: "This report has no such match." };
  shown = null;
  const unpacked = match.fault ? null : await unpack(match.frames);
  if (address !== location.hash) return; // overtaken while unpacking
  shown = unpacked;
  fault.textContent = match.fault;
  fault.hidden = Boolean(shown);
  stage.hidden = !shown;
  if (shown) {
    stage.className = match.game;
    seek.max = shown.frames.length - 1;
    // A routine event has no frame, so the one before it stands in. With no event named, the end is shown.
    draw(shown.frames.findLastIndex(({ event }) => event <= Number(wanted.get("event") ?? Infinity)));
  }
  if (wanted.has("match")) replay.scrollIntoView();
}

function step(by) {
  if (shown) go(seek.valueAsNumber + by);
}

for (const button of stage.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => step(Number(button.dataset.step)));
}
seek.addEventListener("input", () => step(0));
matches.addEventListener("change", () => (location.hash = new URLSearchParams({ match: matches.value })));
// A link to the address that is already open fires no hashchange.
addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && followAddress());
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const scrolls = event.target.matches(".tabulated") && event.target.scrollWidth > event.target.clientWidth;
  if (!by || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(by);
});
replay.hidden = false;
followAddress();
