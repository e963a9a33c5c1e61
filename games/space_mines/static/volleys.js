// Plays the combat a volley at a time. It plays by itself the first time that this browser sees it.

const PAUSE = { shots: 1500, none: 700 };

export function playVolleys(table, svg) {
  const { volleys } = table.data; // the standing before the first volley, then after each
  const all = (selector) => table.root.querySelectorAll(selector);
  const last = volleys.length - 1;
  let timer;

  function show(step) {
    const ended = step === "end";
    const number = ended ? last : Number(step);
    svg.classList.toggle("stepping", !ended);
    for (const volley of all("[data-volley]")) volley.classList.toggle("shown", volley.dataset.volley === String(step));
    for (const ship of all("[data-lost-in]")) ship.classList.toggle("lost", ship.dataset.lostIn <= number);
    for (const button of all("[data-show]")) button.ariaPressed = button.dataset.show === String(step);
    all("[data-minerals]").forEach((cell, seat) => (cell.textContent = volleys[number].minerals[seat]));
    all("[data-losses]").forEach((cell, seat) => (cell.textContent = volleys[number].losses[seat]));
    all("#volley-text")[0].textContent = ended
      ? "Hollow ships were destroyed. Press a number to see that volley again."
      : volleys[number].text;
  }

  function play(number = 0) {
    if (number > last) return stop("end");
    show(number);
    const fired = svg.querySelector(`[data-volley="${number}"] .shot`);
    timer = setTimeout(play, fired ? PAUSE.shots : PAUSE.none, number + 1);
  }

  function stop(step) {
    clearTimeout(timer);
    table.remember("watched", true);
    table.suspense(false);
    show(step);
  }

  for (const button of all("[data-show]")) table.on(button, "click", () => stop(button.dataset.show));
  table.on(all("[data-play]")[0], "click", () => (stop(0), play()));
  table.signal.addEventListener("abort", () => clearTimeout(timer));

  if (table.recall("watched") || table.facts.reviewing) return show("end");
  table.suspense(true);
  play();
}
