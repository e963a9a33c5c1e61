// A bid has two parts, so it needs a script: a card that is tapped, and a price that is stepped up or down.
export function mount(table) {
  if (!table.prompt) return;
  const { min, max } = table.field("price");
  const cards = [...table.root.querySelectorAll("[data-card]")];
  const find = (id) => table.root.querySelector(id);
  let tapped = cards.find((each) => Number(each.dataset.card) === table.draft?.card);
  let price = table.draft?.price ?? Math.floor(max / 3);

  function show() {
    for (const each of cards) each.ariaPressed = each === tapped;
    find("#price").value = price;
    const hint = table.prompt.answered ? "" : "Tap one of your cards.";
    table.stage(tapped ? { type: "bid", card: Number(tapped.dataset.card), price } : null, hint);
  }

  function onTap(target, change) {
    table.on(target, "click", () => {
      change();
      show();
    });
  }

  for (const each of cards) onTap(each, () => (tapped = each));
  onTap(find("#lower"), () => (price = Math.max(min, price - 1)));
  onTap(find("#raise"), () => (price = Math.min(max, price + 1)));
  show();
}
