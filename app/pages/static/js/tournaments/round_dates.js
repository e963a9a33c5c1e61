// In the form for a tournament's terms, adds one round's date at a time, as far after the last as that was after its own.
const HOUR_MS = 3_600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;

const button = document.getElementById("add-date");
const start = button.form.elements.starts_at;
const dates = [...button.form.elements.round_dates];

// The fields' numbers know no zone, so a week later is the same time of day, even across a change of the clocks.
button.addEventListener("click", () => {
  const next = dates.find((field) => !field.value);
  const [last, before] = [start, ...dates.slice(0, dates.indexOf(next))].map((field) => field.valueAsNumber).reverse();
  if (!next) return;
  next.closest("label").hidden = false;
  const today = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - new Date().getTimezoneOffset() * 60_000;
  next.valueAsNumber = (last || today) + (last > before ? last - before : WEEK_MS);
  next.focus();
});
