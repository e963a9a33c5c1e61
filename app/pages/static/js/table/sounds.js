// Quiet sounds, made on the spot. A browser allows them only after the first tap or key.
import { setting } from "./panels.js";

const VOLUME = 0.04;
// Each note: its wave, its first and last pitch in hertz, and when it starts and ends in seconds.
const SOUNDS = {
  turn: [["sine", 660, 660, 0, 0.14], ["sine", 880, 880, 0.13, 0.36]],
  move: [["triangle", 300, 220, 0, 0.09]],
  beam: [["sawtooth", 900, 240, 0, 0.16]],
  burst: [["sawtooth", 130, 35, 0, 0.4]],
  contest: [["square", 210, 170, 0, 0.04], ["square", 260, 200, 0.08, 0.12], ["square", 190, 150, 0.17, 0.21]],
  fly: [["sine", 990, 1320, 0, 0.14]],
  sweep: [["triangle", 90, 260, 0, 0.8]],
};
let audio;

// Safari lets sound start only during a tap or a key, and stops it again when the phone is locked.
for (const type of ["click", "keydown"]) {
  window.addEventListener(type, ({ isTrusted }) => {
    if (!isTrusted || !setting("sounds")) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

export function playSound(name) {
  if (!SOUNDS[name] || !setting("sounds") || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [type, from, to, start, end] of SOUNDS[name]) {
    const [note, gain] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
    note.frequency.setValueAtTime(from, audio.currentTime + start).exponentialRampToValueAtTime(to, audio.currentTime + end);
    gain.gain.setValueAtTime(VOLUME, audio.currentTime + start).exponentialRampToValueAtTime(0.001, audio.currentTime + end);
    note.connect(gain).connect(audio.destination);
    note.start(audio.currentTime + start);
    note.stop(audio.currentTime + end);
  }
}
