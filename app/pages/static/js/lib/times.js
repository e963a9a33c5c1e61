// Shows times in the browser's zone, to a reader whose own zone the server does not know.
const FORMAT = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

export function localiseTimes(within) {
  for (const time of within.querySelectorAll("time[data-unzoned]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", FORMAT);
  }
}
