// Plays moments at the table one after another, each with its caption.
import { ignoreThisPress, pressEnded } from "../lib/presses.js";
import { sentence } from "../table/names.js";
import { fill } from "../table/parts.js";
import { playSound } from "../table/sounds.js";
import * as marks from "./marks.js";
import { CHANGES, HOLD_MS, lengthOfMoment, playMoment, SHORTEST_MS } from "./moment.js";
import { Stage } from "./stage.js";

const SUMMARY_MS = 2500;
// A backlog is played faster, to be over in about this long, but never too fast to follow.
const LIVE_MS = 16_000;
const CATCHING_UP_MS = 10_000;
const FASTEST = 2.2;
const FASTEST_IF_MAJOR = 1.2; // except when catching up, which has its summary

const caption = document.getElementById("caption");
const digest = document.getElementById("digest");

export class Playback {
  #root;
  #ended;
  #queue = [];
  #speed = 1;
  #run = null; // the token of the playback under way. Each step checks that it is still the current one
  #stage = null;
  #lastCaption = "";

  constructor(root, ended) {
    this.#root = root;
    this.#ended = ended;
    document.getElementById("skip").addEventListener("click", () => this.finish());
    document.addEventListener("visibilitychange", () => document.hidden && this.finish());
    // The board changes under the finger, so the tap that ends a playback must do nothing else.
    root.addEventListener("pointerdown", ({ target }) => {
      if (!this.isRunning || !target.closest(".board, #act, #buttons, #call")) return;
      ignoreThisPress();
      this.finish();
    });
  }

  get isRunning() {
    return Boolean(this.#run);
  }

  say(text) {
    caption.replaceChildren(...sentence(text));
  }

  add({ start, moments, summary }, briefly) {
    this.#queue.push(...moments.map((moment) => ({ ...moment, fastest: moment.major && !briefly ? FASTEST_IF_MAJOR : FASTEST })));
    this.#lastCaption = moments.at(-1).caption;
    const time = briefly ? CATCHING_UP_MS - (summary.length ? SUMMARY_MS : 0) : LIVE_MS;
    this.#speed = Math.max(1, Math.min(FASTEST, this.#queue.reduce((sum, moment) => sum + lengthOfMoment(moment), 0) / time));
    if (!this.#run) this.#playAll(start, summary);
  }

  // Says what happened, and rings where, without taking the board from the player.
  mention(moments) {
    if (!moments.length) return;
    this.say(moments.map((moment) => moment.caption).slice(-2).join(" "));
    this.#stage?.clear();
    const cues = moments.flatMap((moment) => moment.cues);
    const stage = new Stage(cues, 1);
    this.#stage = stage;
    for (const { piece, at, end } of cues) marks.ring(stage, { at: piece ?? at ?? end, duration: CHANGES.ring });
    setTimeout(() => this.#stage === stage && stage.clear(), SHORTEST_MS);
  }

  finish() {
    if (!this.#run) return;
    this.#run = null;
    this.#queue = [];
    this.#stage?.clear();
    digest.hidden = true;
    this.say(this.#lastCaption);
    this.#ended();
  }

  async #playAll(start, summary) {
    const run = {};
    const wait = async (milliseconds) => {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      return this.#run === run;
    };
    this.#run = run;
    this.#stage?.clear();
    this.#root.classList.add("playing");
    this.#root.classList.remove("loading");
    try {
      drawBoard(start);
      drawStandings(start);
      if (summary.length) showDigest(summary);
      if (summary.length && !(await wait(SUMMARY_MS))) return;
      digest.hidden = true;
      while (this.#run === run && this.#queue.length) {
        const moment = this.#queue.shift();
        const speed = Math.min(this.#speed, moment.fastest);
        await this.#play(moment, speed, (milliseconds) => wait(milliseconds / speed));
        if (!this.#queue.length) await pressEnded();
      }
    } finally {
      if (this.#run === run) this.finish(); // even a cue that fails must not keep the player from the board
    }
  }

  async #play(moment, speed, wait) {
    this.#stage?.clear();
    if (moment.start) {
      this.say("Later…");
      drawBoard(moment.start);
      drawStandings(moment.start);
      if (!(await wait(HOLD_MS))) return;
    }
    this.#stage = new Stage(moment.cues, speed);
    this.say(moment.caption);
    await playMoment(moment, this.#stage, { wait, drawBoard, drawStandings, cued: playSound });
  }
}

function drawBoard({ board, stage }) {
  fill(document.getElementById("board"), board);
  fill(document.getElementById("stage"), stage);
  const svg = document.querySelector("#board > svg");
  svg?.style.setProperty("--pixel", 1 / svg.getScreenCTM().a);
}

function drawStandings({ standings }) {
  document.querySelectorAll("#seats .standing").forEach((cell, seat) => {
    fill(cell, standings[seat]);
  });
}

function showDigest(lines) {
  const item = (line) => {
    const made = document.createElement("li");
    made.append(...sentence(line));
    return made;
  };
  digest.querySelector("ul").replaceChildren(...lines.map(item));
  digest.hidden = false;
}
