import { fillBasket, setTerms } from "./basket.js";
import { planMission } from "./mission.js";

export function mount(table) {
  const { mode } = table.data;
  showTabs(table);
  if (mode === "investing") fillBasket(table);
  if (mode === "investing" || mode === "lending") setTerms(table);
  if (mode === "launching") planMission(table);
}

// A phone shows one panel at a time. Each new decision opens on the panel that it needs.
function showTabs(table) {
  const board = table.root.querySelector("#console");
  const tabs = [...board.querySelectorAll("[data-tab]")];
  const decision = table.prompt?.id ?? "watching";
  const show = (name) => {
    board.dataset.showing = name;
    for (const tab of tabs) tab.ariaPressed = tab.dataset.tab === name;
    table.remember("tab", { decision, name });
  };
  for (const tab of tabs) table.on(tab, "click", () => show(tab.dataset.tab));
  table.on(board, "advised", ({ target }) => show(target.closest(".sheet.research") ? "research" : "space"));
  const kept = table.recall("tab");
  show(kept?.decision === decision ? kept.name : board.dataset.showing);
}
