// Chooses a settler and a row of buttons, lights where the settler can go, and stages its move.
import { panning } from "./panning.js";
import { planning } from "./planning.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const part = (id) => document.getElementById(id);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function mount(table) {
  const rocks = new Map(all("[data-asteroid]").map((rock) => [rock.dataset.asteroid, rock]));
  const lookAt = panning(table, rocks);
  const planningSeat = document.querySelector("[data-orders-of]")?.dataset.ordersOf; // a review or a study has none
  const seat = planningSeat ?? String(table.prompt?.seat);
  const settlers = table.data.settlers.filter((each) => String(each.seat) === seat);
  if (!settlers.length) return;

  const numbered = (number) => settlers.find((each) => each.number === number);
  const planner = planning(table, rocks, show, () => turnTo("common"));
  const finder = part("find");
  let staged = table.draft ?? null;
  let settler = numbered(staged?.settler) ?? numbered(planner.unfinished) ?? settlers.find((each) => each.due) ?? settlers[0];
  const stagedButton = () => all("[data-move]").find((button) => same(JSON.parse(button.dataset.move), staged));
  const wasPlanning = !staged && planner.unfinished === settler.number;
  let wanted = wasPlanning ? "plan" : (stagedButton()?.dataset.rows ?? "common");
  const isPlanning = () => wanted === "plan" || !settler.due;

  function stage(action, hint = "") {
    staged = action;
    if (table.prompt) table.stage(action, hint);
    for (const button of all("[data-move]")) button.ariaPressed = button === stagedButton();
    for (const [name, rock] of rocks) rock.classList.toggle("staged", staged?.to === name);
  }

  function makeMove(action) {
    stage(action);
    if (table.prompt) table.choose(action);
  }

  function show() {
    const planRow = planner.show(settler.number, isPlanning());
    const row = isPlanning() ? planRow : wanted;
    for (const [name, rock] of rocks) {
      const offered = !isPlanning() && Object.hasOwn(settler.moves, name);
      rock.classList.toggle("offered", offered);
      rock.classList.toggle("dangerous", offered && settler.moves[name]);
    }
    for (const each of all("#act :is([data-of], [data-rows])")) {
      const { of = settler.number, rows = row } = each.dataset;
      each.hidden = Number(of) !== settler.number || !rows.split(" ").includes(row);
    }
    if (row === "plan" && !settler.due) part("row-back").hidden = true;
    if (planner.isEmpty()) for (const each of [part("plan-back"), part("plan-shelters").parentNode, part("plan-start")]) each.hidden = true;
    if (settlers.length === 1) for (const button of all("[data-switches]")) button.hidden = true;
    for (const ship of all("#belt [data-settler]")) ship.classList.toggle("active", Number(ship.dataset.settler) === settler.number);
    // The pressed button may have gone with its row, and a keyboard must not lose its place.
    if (document.activeElement.matches(".operations [hidden]")) all(".operations > button:not([hidden], :disabled)").at(-1)?.focus();
  }

  function turnTo(row) {
    wanted = row;
    stage(null);
    show();
  }

  function choose(name) {
    planner.choose(name);
    if (isPlanning()) return;
    if (Object.hasOwn(settler.moves, name)) makeMove({ type: "travel", settler: settler.number, to: name });
    else stage(null, name === settler.at ? "" : `${name} is more than one move away.${planningSeat ? " A plan can take you there." : ""}`);
  }

  for (const [name, rock] of rocks) table.on(rock, "click", () => choose(name));
  // A ship stands beside its asteroid, and a tap on it is meant for that one.
  for (const ships of all("[data-visits]")) table.on(ships, "click", () => rocks.has(ships.dataset.visits) && choose(ships.dataset.visits));
  for (const button of all("[data-move]")) table.on(button, "click", () => makeMove(JSON.parse(button.dataset.move)));
  for (const button of all("[data-refusal]")) table.on(button, "click", () => stage(null, button.dataset.refusal));
  table.onSingleTap(part("row-more"), () => turnTo("more"));
  table.onSingleTap(part("row-plan"), () => turnTo("plan"));
  table.onSingleTap(part("row-back"), () => (part("errand-go").hidden ? turnTo("common") : planner.choose(null)));
  for (const button of all("[data-switches]")) {
    table.on(button, "click", () => {
      settler = settlers[(settlers.indexOf(settler) + 1) % settlers.length];
      if (finder) lookAt(settler.at);
      turnTo(wanted);
      part(`settler-${settler.number}`).focus();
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
  if (!planningSeat) part("row-plan").remove();
  show();
  stage(staged);
}
