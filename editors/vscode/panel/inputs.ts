import type { Preview } from "../src/protocol";
import { button, field, h, section } from "./dom";
import { chosen, lookUp, run } from "./host";

/** An empty field gives the choice back to the server. */
function withEntry<T>(record: Record<string, T> = {}, name: string, value: T | undefined): Record<string, T> {
  const entries = Object.entries(record).filter(([key]) => key !== name);
  return Object.fromEntries(value === undefined ? entries : [...entries, [name, value]]);
}

// Both forget the slices, which other shapes may lack.
function setSize(name: string, size: number | undefined): void {
  run({ sizes: withEntry(chosen.choices.sizes, name, size), slices: {} });
}

function setInput(name: string, expression: string): void {
  run({ inputs: withEntry(chosen.choices.inputs, name, expression.trim() || undefined), slices: {} });
}

function sizeField([name, value]: [string, number]): HTMLElement {
  const input = field(`Size ${name}`, { type: "number", min: 0, value }, ({ value }) =>
    setSize(name, value ? Number(value) : undefined),
  );
  return h("label", h("code", name), input);
}

function inputRow(name: string, invented?: Preview["invented"][number]): HTMLElement[] {
  const own = lookUp(chosen.choices.inputs, name);
  const attributes = { value: own ?? invented?.source ?? "", class: own === undefined ? "invented" : "" };
  const input = field(`Expression for ${name}`, attributes, ({ value }) => setInput(name, value));
  return [h("code", name), h("div", input, invented && h("code.quiet", invented.text))];
}

function newInputField(): HTMLElement {
  const attributes = {
    placeholder: "Set a parameter: name = expression",
    pattern: String.raw`\s*\p{ID_Continue}+\s*=.+`,
    title: "A name, = and a Python expression",
  };
  return field("New input", attributes, ({ value }) => {
    const equals = value.indexOf("=");
    if (value) setInput(value.slice(0, equals).trim(), value.slice(equals + 1));
  });
}

/** Choices that the preview lacks are shown too, so that one which broke the run can be mended. */
export function inputsSection(preview: Preview | undefined): HTMLElement {
  const { sizes = {}, inputs = {} } = chosen.choices;
  const invented = new Map(preview?.invented.map((input) => [input.name, input]));
  const names = [...new Set([...invented.keys(), ...Object.keys(inputs)])];
  const sizeFields = Object.entries({ ...preview?.sizes, ...sizes }).map(sizeField);
  const hasChoices = Object.keys({ ...sizes, ...inputs }).length > 0;
  const reset =
    hasChoices && button("button.link", "Reset", () => run({ sizes: {}, inputs: {}, slices: {} }));
  return section(
    names.length ? "invented inputs" : "inputs",
    names.length > 0 || hasChoices,
    [names.length ? "Invented inputs" : "Inputs"],
    (sizeFields.length > 0 || hasChoices) && h("div.sizes", ...sizeFields, reset),
    h("div.inputs", ...names.flatMap((name) => inputRow(name, invented.get(name)))),
    invented.size === 0 && newInputField(),
  );
}
