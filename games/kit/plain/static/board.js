// Turns the prompt's question into controls, one group for each field.
const MOST_BUTTONS = 16;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const label = (name) => (name === "type" ? "Action" : name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));

function inWords(value) {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "object" ? Object.values(value).map(inWords).join(" ") : String(value).replaceAll("_", " ");
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, isPressed, onclick) => element("button", { type: "button", ariaPressed: isPressed, onclick }, text);

// Typing must not draw the controls again, which would close a phone's keyboard.
function numberBox(name, value, min, max, set) {
  const oninput = ({ target }) => set(target.value === "" ? undefined : Math.trunc(target.valueAsNumber), false);
  return element("input", { type: "number", inputMode: min < 0 ? "" : "numeric", ariaLabel: name, min, max, value: value ?? "", oninput });
}

// Each kind of field has its controls, its value if nothing is chosen, and says whether a value will do.
const KINDS = {
  one_of: {
    initial: ({ values }) => (values.length === 1 ? values[0] : undefined),
    accepts: ({ values }, value) => values.some((each) => same(each, value)),
    controls({ name, values, refused = [] }, value, set, explain) {
      if (values.length > MOST_BUTTONS) {
        const options = values.map((each) => element("option", { selected: same(each, value) }, inWords(each)));
        const onchange = ({ target }) => set(values[target.selectedIndex - 1]);
        return [element("select", { ariaLabel: label(name), onchange }, element("option", {}, "Choose…"), ...options)];
      }
      const distinct = values.filter((each, index) => values.findIndex((other) => same(each, other)) === index);
      const closed = refused.slice(0, MOST_BUTTONS).map(({ value: each, reason }) => Object.assign(button(inWords(each), null, () => explain(reason)), { ariaDisabled: true }));
      return [...distinct.map((each) => button(inWords(each), same(each, value), () => set(each))), ...closed];
    },
  },
  range: {
    initial: ({ min, max }) => (min === max ? min : undefined),
    accepts: ({ min, max }, value) => Number.isInteger(value) && min <= value && value <= max,
    hint: ({ min, max }) => (max - min < MOST_BUTTONS ? "" : `${min} to ${max}`),
    controls({ name, min, max }, value, set) {
      if (max - min >= MOST_BUTTONS) return [numberBox(label(name), value, min, max, set)];
      return Array.from({ length: max - min + 1 }, (_, step) => button(min + step, value === min + step, () => set(min + step)));
    },
  },
  some_of: {
    initial: () => [],
    accepts: ({ min, max }, value) => Array.isArray(value) && min <= value.length && value.length <= max,
    hint: ({ min, max }) => (min === max ? `choose ${min}` : `choose ${min} to ${max}`),
    controls({ items, max }, value, set) {
      const unclaimed = new Map(value.entries());
      return items.map((item) => {
        const [place] = [...unclaimed].find(([, each]) => same(each, item)) ?? [];
        unclaimed.delete(place);
        const isTaken = place !== undefined;
        const made = button(inWords(item), isTaken, () => set(isTaken ? value.filter((_, index) => index !== place) : [...value, item].slice(-max)));
        if (isTaken) made.append(element("sup", {}, place + 1));
        return made;
      });
    },
  },
  allocation: {
    initial: () => ({}),
    accepts: ({ total }, value) => Object.values(value).reduce((sum, each) => sum + each, 0) <= total,
    hint: ({ total }) => `up to ${total} in all`,
    controls({ limits }, value, set) {
      const shares = { ...value };
      return Object.entries(limits).map(([place, most]) => {
        const share = (number) => {
          shares[place] = number;
          set(Object.fromEntries(Object.entries(shares).filter(([, each]) => each)), false);
        };
        return element("label", {}, inWords(place), numberBox(inWords(place), shares[place], 0, most, share));
      });
    },
  },
};

// The fields that can be filled so far, each with its value, and the first that has none.
function walk(question, chosen) {
  const steps = [];
  let fields = question.fields;
  while (fields.length) {
    const [field, ...rest] = fields;
    const kind = KINDS[field.kind];
    const isKept = field.name in chosen && (field.kind !== "one_of" || kind.accepts(field, chosen[field.name]));
    const value = isKept ? chosen[field.name] : kind.initial(field);
    steps.push({ field, kind, value, isSet: value !== undefined && kind.accepts(field, value) });
    fields = field.then ? (field.then[field.values.findIndex((each) => same(each, value))] ?? []) : rest;
  }
  return { steps, open: steps.find(({ isSet }) => !isSet)?.field };
}

export function mount(table) {
  const box = table.root.querySelector("#plain-controls");
  if (!box || !table.prompt) return;
  const { prompt } = table;
  const kept = table.recall("plain");
  let chosen = table.draft ?? (kept?.prompt === prompt.id && !prompt.drafted && !prompt.answered ? kept.chosen : {});
  const add = element("button", { type: "button", onclick: () => table.stage(action()) }, "Add to the draft");
  const action = () => Object.fromEntries(walk(prompt.question, chosen).steps.map(({ field, value }) => [field.name, value]));

  function stage() {
    const { open } = walk(prompt.question, chosen);
    add.disabled = Boolean(open);
    table.stage(open || prompt.drafted ? null : action(), open && !prompt.answered ? `Choose the ${label(open.name).toLowerCase()}.` : "");
  }

  function group({ field, kind, value }) {
    const set = (next, drawAgain = true) => {
      chosen = { ...(field.name === "type" ? {} : chosen), [field.name]: next };
      table.remember("plain", { prompt: prompt.id, chosen });
      if (drawAgain) draw();
      stage();
    };
    const legend = [label(field.name), kind.hint?.(field)].filter(Boolean).join(": ");
    const explain = (reason) => setTimeout(table.explain, 0, box, reason); // after the tap has closed any other note
    return element("fieldset", { name: field.name }, element("legend", {}, legend), ...kind.controls(field, value, set, explain));
  }

  function draw() {
    const controls = () => [...box.querySelectorAll("button, select, input")];
    const focused = controls().indexOf(document.activeElement);
    const { steps } = walk(prompt.question, chosen);
    const isObvious = ({ field }) => field.name === "type" && field.values.length === 1 && !field.refused && steps.length > 1;
    box.replaceChildren(...steps.filter((step) => !isObvious(step)).map(group), ...(prompt.drafted ? [add] : []));
    controls()[focused]?.focus();
  }

  draw();
  stage();
}
