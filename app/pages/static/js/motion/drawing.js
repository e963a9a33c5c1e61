// One drawing of the board, measured so that its pieces can still be found and copied once it has been replaced.

const PADDING = 4; // pixels, for strokes, which a bounding box leaves out
const NOT_COPIED = ["id", "role", "tabindex", "aria-label", "data-pick", "data-action", "data-explain", "data-key"];

export class Drawing {
  #boxes = new Map();

  // `names` are the pieces that cues will ask for. Those with a data-key are always measured.
  constructor({ layer, board }, names) {
    this.layer = layer;
    this.origin = layer.getBoundingClientRect();
    this.svg = board.querySelector(":scope > svg");
    this.toScreen = DOMMatrix.fromMatrix(this.svg?.getScreenCTM() ?? {});
    this.keyed = new Map([...(this.svg?.querySelectorAll("[data-key]") ?? [])].map((piece) => [piece.dataset.key, piece]));
    const toBoard = this.toScreen.inverse();
    for (const piece of [...this.keyed.values(), ...names.map((name) => this.find(name))]) {
      const box = piece?.getBoundingClientRect();
      if (box?.width || box?.height) this.#boxes.set(piece, transformed(box, toBoard));
    }
  }

  find(name) {
    return this.svg?.querySelector(selectorOf(name));
  }

  // Returns a piece's box in the board's own units, or undefined if it is not drawn.
  boxOf(piece) {
    return this.#boxes.get(piece);
  }

  // Returns a box in the board's units as one in the layer's pixels.
  onLayer(box) {
    return this.fromScreen(transformed(box, this.toScreen));
  }

  fromScreen({ x, y, width, height }) {
    return new DOMRect(x - this.origin.x, y - this.origin.y, width, height);
  }

  // Returns a copy of a piece of this drawing in an SVG of its own, placed as in the drawing that is `shown`.
  // The browser can move that without painting the board again. It keeps its ancestors, for their styles and transforms.
  copy(piece, shown) {
    const box = this.boxOf(piece);
    const margin = PADDING / shown.toScreen.a;
    const padded = new DOMRect(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin);
    let copy = piece.cloneNode(true);
    copy.style.visibility = "";
    for (let parent = piece; parent !== this.svg; ) {
      parent = parent.parentNode;
      const wrapper = parent.cloneNode(false);
      wrapper.append(copy);
      copy = wrapper;
    }
    for (const each of [copy, ...copy.querySelectorAll("*")]) for (const name of NOT_COPIED) each.removeAttribute(name);
    copy.setAttribute("viewBox", `${padded.x} ${padded.y} ${padded.width} ${padded.height}`);
    const { x, y, width, height } = shown.onLayer(padded);
    Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    return this.layer.appendChild(copy);
  }
}

// "NAME=VALUE" names the element with data-NAME="VALUE".
export function selectorOf(name) {
  const [attribute, value] = name.split(/=(.*)/);
  return `[data-${attribute}="${CSS.escape(value)}"]`;
}

export function middleOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

function transformed({ x, y, width, height }, matrix) {
  return DOMQuad.fromQuad({
    p1: new DOMPoint(x, y).matrixTransform(matrix),
    p2: new DOMPoint(x + width, y).matrixTransform(matrix),
    p3: new DOMPoint(x + width, y + height).matrixTransform(matrix),
    p4: new DOMPoint(x, y + height).matrixTransform(matrix),
  }).getBounds();
}
