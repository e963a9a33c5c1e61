// Plays one moment: its causes, the new board with its changes, and then its effects.
import * as changes from "./changes.js";
import * as marks from "./marks.js";

// Each cue of each stage, with its milliseconds.
const CAUSES = { banner: 950, sweep: 1300, beam: 380, contest: 1400 };
export const CHANGES = { move: 600, appear: 400, vanish: 500, flip: 550, turn: 500, shake: 450, burst: 600, ring: 350 };
const EFFECTS = { fly: 750, say: 350 };
const PLAYERS = { ...marks, ...changes };
const PER_WAYPOINT_MS = 130;
const UNCUED_MS = 450;
export const HOLD_MS = 450;
const READING_MS = 350;
export const SHORTEST_MS = 1000;

const timed = (cues, stage) => cues.filter(({ cue }) => cue in stage).map((cue) => ({ duration: stage[cue.cue] + PER_WAYPOINT_MS * (cue.via?.length ?? 0), ...cue }));
const lengthOf = (cues) => Math.max(0, ...cues.map(({ duration, delay = 0 }) => duration + delay));
const holdAfter = (cues) => HOLD_MS + (cues.some(({ cue }) => cue === "say") ? READING_MS : 0);
export const lengthOfMoment = ({ cues }) => Math.max(SHORTEST_MS, [CAUSES, CHANGES, EFFECTS].reduce((sum, stage) => sum + lengthOf(timed(cues, stage)), holdAfter(cues)));

// `wait` resolves to false if playing has been called off. `cued` is told each kind of cue as it starts.
export async function playMoment(moment, stage, { wait, drawBoard, drawStandings, cued }) {
  const [causes, changed, effects] = [CAUSES, CHANGES, EFFECTS].map((each) => timed(moment.cues, each));
  let left = lengthOfMoment(moment);
  const start = (cues, least = 0) => {
    for (const { cue, ...fields } of cues) PLAYERS[cue](stage, fields);
    for (const kind of new Set(cues.map(({ cue }) => cue))) cued?.(kind);
    const length = stage.still ? 0 : Math.max(least, lengthOf(cues));
    left -= length;
    return wait(length);
  };
  if (!(await start(causes))) return;
  drawBoard(moment);
  stage.measureAgain();
  if (!(await start(changed, changes.showUncued(stage, changed, { duration: UNCUED_MS }) ? UNCUED_MS : 0))) return;
  if (!(await start(effects))) return;
  drawStandings?.(moment);
  await wait(Math.max(HOLD_MS / 2, left));
}
