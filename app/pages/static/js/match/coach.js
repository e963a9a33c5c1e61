// The coach: looks at each move before it is sent, and holds a bad one back until the player has chosen.
import { ask } from "../lib/api.js";
import { recall, remember } from "../lib/memory.js";
import { sentence } from "../table/names.js";
import { setAddress } from "../table/updates.js";

const root = document.getElementById("table");
const [box, notice] = ["coach", "warning"].map((id) => document.getElementById(id));

// Returns a function that says whether a move may be sent, or null where there can be no coach.
export function handleCoach(facts) {
  if (!box) return null;
  const slot = `${facts().match}:coach`;
  let warnedOf = null;

  function turn(isOn) {
    box.checked = isOn;
    remember(slot, isOn || null);
  }

  turn(Boolean(recall(slot)) || new URL(location).searchParams.has("coach"));
  setAddress({ coach: null });
  box.addEventListener("change", () => turn(box.checked));
  root.addEventListener("click", ({ target }) => {
    if (target.closest("#start-coach")) turn(true);
    if (target.closest("#warning button, #board, #act, #buttons")) notice.hidden = true;
    if (target.closest("#play-anyway")) document.getElementById("confirm").click();
  });

  return async (move) => {
    if (!box.checked || JSON.stringify(move) === warnedOf) return true;
    // A coach who cannot be asked must not stop the game.
    const { warning } = await ask(facts(), "/warnings", move).catch(() => ({}));
    if (!warning) return true;
    warnedOf = JSON.stringify(move);
    notice.querySelector("span").replaceChildren(...sentence(warning));
    notice.hidden = false;
    return false;
  };
}
