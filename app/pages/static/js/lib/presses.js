// Tracks the press of a finger, a mouse button or the space bar, from its start until its click has been handled.
// A browser drops the click if its target is replaced, moved or scrolled away meanwhile. So any change to the page
// that the player did not just ask for, such as a redrawing or a late answer, first awaits `pressEnded()`.

const LONGEST_WAIT_FOR_CLICK_MS = 500;
const DRAG_DISTANCE = 30; // well beyond what any browser still takes for a tap
const DOUBLE_TAP_MS = 400;

let press = null;
let timer;
let ignoredPress = null;
let lastClick = null;
let actedOn = null;

// Returns the element that is being pressed, or null.
export function pressedElement() {
  return press?.event.target ?? null;
}

// Resolves when nothing is being pressed.
export async function pressEnded() {
  if (press) await new Promise((resolve) => press.waiting.push(resolve));
}

// Drops the click of the press that is under way.
export function ignoreThisPress() {
  ignoredPress = press;
}

// Drops the second half of a double tap. Call it when a click has done something that must not be done twice,
// or that puts something else under the finger.
export function ignoreSecondTap() {
  actedOn = lastClick;
}

function filterClick(event) {
  const { detail, clientX, clientY, timeStamp, isTrusted } = event;
  if (!isTrusted || !detail) return;
  // Not every browser counts taps as it counts clicks, and on iOS only the press says that a finger made it.
  const { pointerType } = press?.event ?? event;
  const isSecond = actedOn && (detail > 1 || pointerType === "touch") && timeStamp - actedOn.timeStamp < DOUBLE_TAP_MS;
  if ((press && press === ignoredPress) || (isSecond && Math.hypot(clientX - actedOn.clientX, clientY - actedOn.clientY) < DRAG_DISTANCE)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    [lastClick, actedOn] = [event, null];
  }
}

function begin(event) {
  clearTimeout(timer);
  press = { event, waiting: press?.waiting ?? [] };
}

// Even with no delay, the timer lets the page's own listeners run first.
function end(delay = 0) {
  if (!press) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    const { waiting } = press;
    press = null;
    for (const resolve of waiting) resolve();
  }, delay);
}

// A mouse clicks as it is released. A tap's click comes later, and is aimed at whatever then lies under the finger.
function release({ pointerType, clientX, clientY }) {
  if (!press) return;
  const distance = Math.hypot(clientX - press.event.clientX, clientY - press.event.clientY);
  end(pointerType !== "mouse" && distance < DRAG_DISTANCE ? LONGEST_WAIT_FOR_CLICK_MS : 0);
}

const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });

// A slider redraws the page while it is held, and the release of a menu may never be reported.
listen("pointerdown", (event) => event.target.closest("input[type=range], select") || begin(event));
listen("pointerup", release);
listen("keydown", (event) => event.key === " " && event.target.matches("button, summary") && begin(event));
listen("keyup", () => press?.event.type === "keydown" && end());
for (const type of ["click", "pointercancel", "contextmenu"]) listen(type, () => end());
listen("click", filterClick);
window.addEventListener("blur", () => end());

// Some browsers do not report the release of a scroll bar.
listen("pointermove", ({ pointerType, buttons }) => {
  if (pointerType === "mouse" && !buttons && press?.event.pointerType === "mouse") end();
});
