// Fetches an update of the page's own address, unless it is `from` another, and unpacks it.

const TIME_OUT_MS = 15_000;

// `draft` is sent along, to be drawn as if it had been played. An empty one only makes the request a POST.
export async function fetchUpdate(query, { csrf, draft, from = location }) {
  const address = new URL(from, location);
  for (const [name, value] of Object.entries(query)) if (value !== null && value !== undefined) address.searchParams.set(name, value);
  const posted = { method: "POST", headers: { "Content-Type": "application/json", "X-CSRFToken": csrf }, body: JSON.stringify(draft) };
  const response = await fetch(address, { signal: AbortSignal.timeout(TIME_OUT_MS), ...(draft && posted) });
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  const { lines, parts, start, moments, ...rest } = await response.json();
  const markup = (runs) => runs.flatMap(([first, end]) => lines.slice(first, end)).join("\n");
  const unpacked = (frame) => ({ ...frame, board: markup(frame.board) });
  return {
    ...rest,
    parts: Object.fromEntries(Object.entries(parts).map(([id, { hash, runs }]) => [id, { hash, markup: markup(runs) }])),
    start: start && unpacked(start),
    moments: moments.map((moment) => ({ ...unpacked(moment), start: moment.start && unpacked(moment.start) })),
  };
}

// Changes the page's address without leaving it. A value of null removes the parameter.
export function setAddress(changes) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(history.state, "", address);
}
