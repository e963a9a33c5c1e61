// Opens and closes popovers in a browser that has none of its own, such as Safari 16.

// iOS reports no click on a part of the page that does nothing, so a press elsewhere is what closes one.
document.addEventListener("pointerdown", ({ target }) => target.closest("[popover], [popovertarget]") || closeAll());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeAll());
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[popovertarget]");
  if (opener) document.getElementById(opener.getAttribute("popovertarget")).classList.toggle("open");
});

function closeAll() {
  for (const popover of document.querySelectorAll("[popover].open")) popover.classList.remove("open");
}
