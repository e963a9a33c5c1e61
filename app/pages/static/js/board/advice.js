// Draws a move that was not made onto the board: rings around pieces, an arrow between two, or an outline.

export function shape(name, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

export function drawAdvice(svg, advice) {
  const unit = svg.viewBox.baseVal.width / 100;
  const find = (piece) => {
    const [name, value] = piece.split(/=(.*)/);
    return svg.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
  };
  const middle = (piece) => {
    const { x, y, width, height } = piece.getBBox();
    const toBoard = svg.getScreenCTM().inverse().multiply(piece.getScreenCTM());
    return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toBoard);
  };

  for (const { piece, label, start, outline } of advice?.marks ?? []) {
    const target = piece && find(piece);
    if (outline) drawOutline(shape("g", { class: "advice" }, svg), outline);
    if (!target) continue;
    target.dispatchEvent(new Event("advised", { bubbles: true })); // a board may have to bring it into view
    if (start && find(start)) drawArrow(shape("g", { class: "advice" }, svg), middle(find(start)), middle(target), unit);
    drawRing(target, label, unit);
  }
}

function drawOutline(group, points) {
  const { x, y, width, height } = shape("polygon", { points }, group).getBBox();
  shape("circle", { cx: x + width / 2, cy: y + height / 2, r: Math.max(width, height), class: "halo" }, group);
  group.dispatchEvent(new CustomEvent("outlined", { bubbles: true, detail: { x, y, width, height } }));
}

export function drawArrow(group, from, to, unit) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 2 * unit;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M${2 * unit} 0H${length}m${-2 * unit} ${-1.6 * unit}l${2 * unit} ${1.6 * unit}l${-2 * unit} ${1.6 * unit}`;
  shape("path", { d, transform: `translate(${from.x} ${from.y}) rotate(${angle})` }, group);
}

// Draws a ring around a piece. The ring joins the piece's parent,
// to lie above its neighbours and to be hidden or moved along with them.
export function drawRing(target, label, unit) {
  const { x, y, width, height } = target.getBBox();
  const group = shape("g", { class: "advice", transform: target.getAttribute("transform") ?? "" }, target.parentNode);
  shape("rect", { x, y, width, height, rx: unit }, group);
  if (!label) return;
  const size = Math.max(2 * unit, Math.min(4.6 * unit, 0.42 * height, (1.4 * width) / label.length));
  const drop = height > 4 * size ? -0.7 * size : size / 6; // a tall piece has room for it inside
  const text = shape("text", { x: x + width / 2, y: y + height + drop }, group);
  text.textContent = label;
  text.style.fontSize = `${size}px`; // an attribute would lose to the board's own style for text
}
