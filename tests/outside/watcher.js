// Notes a page's errors and what its playback shows, for the tests to read.
{
  // The list is in the tab's storage so that it outlasts the page.
  const note = (text) => (sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), text]));
  const describe = ({ message, filename, lineno, target }) => (message ? `${message} (${filename}:${lineno})` : `Not loaded: ${target.src ?? target.href}`);
  addEventListener("error", (event) => note(describe(event)), { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} (${reason?.stack})`));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => note(`${violatedDirective} blocks ${blockedURI}`));
  console.error = (...parts) => note(parts.join(" "));
  const plainFetch = fetch;
  window.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (response.status >= 400) note(`${response.status} from ${response.url}`);
    return response;
  };

  // For each animation: how its element has looked in the frames so far, and whether it was there to the end.
  window.watched = new Map();
  window.cutCaptions = new Set(); // those of which only the first line showed
  const watch = () => {
    const caption = document.querySelector(".playing #caption");
    const line = caption && Number.parseFloat(getComputedStyle(caption).lineHeight);
    if (caption && caption.clientHeight < 1.5 * line && caption.scrollHeight > 1.5 * line) cutCaptions.add(caption.textContent);
    for (const animation of document.querySelector(".playing #motion")?.getAnimations({ subtree: true }) ?? []) {
      const { transform, opacity } = getComputedStyle(animation.effect.target);
      const looks = (watched.get(animation)?.looks ?? new Set()).add(`${transform} ${opacity}`);
      watched.set(animation, { looks, finished: animation.playState === "finished" });
    }
    requestAnimationFrame(watch);
  };
  watch();
}
