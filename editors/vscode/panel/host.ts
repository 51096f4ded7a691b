import type { FromPage, Place } from "../src/messages";
import type { Choices } from "../src/protocol";
import { button } from "./dom";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const vscode = acquireVsCodeApi();

/** The sizes, inputs and slices asked for. They may be ahead of the preview on show. */
export const chosen: { choices: Choices } = { choices: {} };

export function send(message: FromPage): void {
  vscode.postMessage(message);
}

export function run(changes: Choices = {}): void {
  chosen.choices = { ...chosen.choices, ...changes };
  send({ type: "run", choices: chosen.choices });
}

export function link(label: string, place: Place): HTMLElement {
  return button("button.link", label, () => send({ type: "reveal", place }), `link ${place}`);
}

/** A Python name may be `constructor`, which every object inherits. */
export function lookUp<T>(record: Record<string, T> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
