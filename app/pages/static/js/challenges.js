// In the form for a new match, a seat for a named player asks for the name.
function show() {
  for (const name of document.querySelectorAll("[name=challenged]")) {
    const box = name.closest(".challenged");
    const menu = box.previousElementSibling.querySelector("select");
    box.hidden = menu.disabled || menu.value !== "player";
    name.required = !box.hidden;
  }
}

document.addEventListener("change", () => setTimeout(show));
window.addEventListener("pageshow", () => setTimeout(show));
show();
