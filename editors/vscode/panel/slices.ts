import type { Slice, Value } from "../src/protocol";
import { button, type Child, field, h, set } from "./dom";
import { chosen, lookUp, run } from "./host";

const picturesShownByChannel = new Set<string>();

export function chooseSlice(name: string, index: number[]): void {
  run({ slices: { ...chosen.choices.slices, [name]: index } });
}

function stepper(label: string, size: number, start: number, onStep: (index: number) => void): HTMLElement {
  const input = field(
    label,
    { type: "number", min: 0, max: size - 1, value: start, required: "" },
    ({ value }) => onStep(Number(value)),
  );
  input.style.width = `${String(size).length + 2}ch`;
  const step = (sign: string, by: number, word: string): HTMLElement => {
    const move = (): void => {
      input.value = input.defaultValue = String((Number(input.defaultValue) + by + size) % size);
      onStep(Number(input.value));
    };
    return set(button("button.step", sign, move, `${word} ${label}`), { "aria-label": `${word}: ${label}` });
  };
  return h(
    "span.stepper",
    step("‹", -1, "Previous"),
    input,
    step("›", 1, "Next"),
    h("span.quiet", `of ${size}`),
  );
}

/** With an index for its channel axis, the server draws a picture as a heat map. */
function channelSwitch(name: string, slice: Slice, index: number[], isPicture: boolean): Child {
  if (slice.sizes.at(-1) !== 3 || !(isPicture || picturesShownByChannel.has(name))) return false;
  const change = (): void => {
    picturesShownByChannel.add(name);
    chooseSlice(name, isPicture ? [...index, 0] : index.slice(0, -1));
  };
  return button("button.link", isPicture ? "By channel" : "As a picture", change, `channels ${name}`);
}

export function sliceControls({ name, slice, image }: Value): Child {
  if (!slice) return false;
  const isPicture = image?.kind === "picture";
  const sizes = isPicture ? slice.sizes.slice(0, -1) : slice.sizes;
  const wanted = lookUp(chosen.choices.slices, name) ?? [];
  const index = sizes.map((size, axis) => Math.min(wanted[axis] ?? slice.index[axis] ?? 0, size - 1));
  const steppers = sizes.map((size, axis) =>
    stepper(`Axis ${axis} of ${name}`, size, index[axis] ?? 0, (position) => {
      index[axis] = position;
      chooseSlice(name, [...index]);
    }),
  );
  const channels = channelSwitch(name, slice, index, isPicture);
  const hasChoice = channels || sizes.some((size) => size > 1);
  return hasChoice && h("div.slices", h("span.quiet", "Slice"), ...steppers, channels);
}
