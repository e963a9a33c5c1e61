// Chooses a settler, lights where it can go, and stages its move.
import { planning } from "./planning.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function mount(table) {
  const svg = document.getElementById("belt");
  const viewport = table.viewport(svg, { widest: table.data.widest, narrowest: 400 });
  const seat = document.getElementById("orders")?.dataset.seat; // a review has none
  const settlers = table.data.settlers.filter((each) => String(each.seat) === seat);
  for (const tab of all("[data-switches]")) tab.hidden = !settlers.some((each) => each.number === Number(tab.dataset.switches));
  if (!settlers.length) return;

  const rocks = new Map(all("[data-asteroid]").map((rock) => [rock.dataset.asteroid, rock]));
  const numbered = (number) => settlers.find((each) => each.number === number);
  const planner = planning(table, rocks);
  let staged = table.draft ?? null;
  let settler = numbered(staged?.settler) ?? numbered(planner.unfinished) ?? settlers.find((each) => each.due) ?? settlers[0];

  function stage(action, hint = "Tap a lit asteroid to travel, or choose an operation.") {
    staged = action;
    if (table.prompt) table.stage(action, settler.due ? hint : "This settler cannot move now, but you can queue a plan.");
    for (const button of all("[data-move]")) button.ariaPressed = same(JSON.parse(button.dataset.move), staged);
    for (const [name, rock] of rocks) rock.classList.toggle("staged", staged?.to === name);
  }

  function show() {
    for (const [name, rock] of rocks) {
      const offered = Object.hasOwn(settler.moves, name);
      rock.classList.toggle("offered", offered);
      rock.classList.toggle("dangerous", offered && settler.moves[name]);
    }
    for (const group of all("[data-of]")) group.hidden = Number(group.dataset.of) !== settler.number;
    for (const tab of all("[data-switches]")) tab.ariaPressed = Number(tab.dataset.switches) === settler.number;
    for (const ship of all("[data-settler]")) ship.classList.toggle("active", Number(ship.dataset.settler) === settler.number);
    planner.switchTo(settler.number);
  }

  function choose(name) {
    planner.choose(name);
    if (Object.hasOwn(settler.moves, name)) stage({ type: "travel", settler: settler.number, to: name });
    else if (staged?.to) stage(null);
  }

  function lookAt(name) {
    const { e: x, f: y } = rocks.get(name).transform.baseVal[0].matrix;
    viewport.centre(x, y);
  }

  for (const [name, rock] of rocks) table.on(rock, "click", () => choose(name));
  for (const button of all("[data-move]")) table.on(button, "click", () => stage(JSON.parse(button.dataset.move)));
  for (const button of all("[data-refusal]")) table.on(button, "click", () => stage(null, button.dataset.refusal));
  const finder = document.getElementById("find");
  for (const tab of all("[data-switches]")) {
    table.on(tab, "click", () => {
      settler = numbered(Number(tab.dataset.switches));
      if (finder) lookAt(settler.at);
      show();
      stage(null);
    });
  }
  if (finder) {
    table.on(finder, "change", () => {
      if (!finder.value) return;
      lookAt(finder.value);
      choose(finder.value);
      table.explain(rocks.get(finder.value));
    });
  }
  show();
  stage(staged);
}
