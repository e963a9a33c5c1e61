// Sets the home page's boards in motion while they are on the screen.
import { playMoment } from "./motion/moment.js";
import { Stage } from "./motion/stage.js";
import { fetchUpdate } from "./table/updates.js";

const BETWEEN_MS = 700;
const button = document.getElementById("pause-covers");
const inView = new Set();
const playing = new Set();
const updates = new Map();
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;

const mayPlay = (cover) => inView.has(cover) && !isPaused && !document.hidden;

async function play(cover) {
  const place = { board: cover.querySelector(".picture"), layer: cover.querySelector(".motion") };
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(() => resolve(mayPlay(cover)), milliseconds));
  const drawBoard = ({ board }) => {
    place.board.innerHTML = board;
    place.board.firstElementChild.style.setProperty("--pixel", 1 / place.board.firstElementChild.getScreenCTM().a);
  };
  if (!updates.has(cover)) updates.set(cover, await fetchUpdate({}, { from: cover.dataset.motion }));
  const { moments } = updates.get(cover);
  for (let index = 0; moments.length && mayPlay(cover); index = (index + 1) % moments.length) {
    const moment = moments[index];
    if (moment.start) drawBoard(moment.start);
    if (moment.start && !(await wait(BETWEEN_MS))) return;
    const stage = new Stage(moment.cues, 1, place);
    cover.querySelector(".cover-caption").textContent = moment.caption;
    await playMoment(moment, stage, { wait, drawBoard });
    stage.clear();
  }
}

function playAll() {
  button.textContent = isPaused ? "Set the boards in motion" : "Stop the boards";
  for (const cover of inView) {
    if (playing.has(cover) || !mayPlay(cover)) continue;
    playing.add(cover);
    // A board that cannot be fetched stays as it is.
    play(cover).catch(() => {}).finally(() => playing.delete(cover));
  }
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    playAll();
  },
  { threshold: 0.6 },
);
for (const cover of document.querySelectorAll("[data-motion]")) observer.observe(cover);
document.addEventListener("visibilitychange", playAll);
button.addEventListener("click", () => {
  isPaused = !isPaused;
  playAll();
});
button.hidden = false;
