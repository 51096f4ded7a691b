// What passes between the extension and the page in its preview panel.
import type { Choices, Preview } from "./protocol";

export interface SourceLine {
  label: string;
  text: string;
  isSelected: boolean;
}

export interface Status {
  title: string;
  isRunning: boolean;
  isPinned: boolean;
  isOutdated: boolean;
  failure?: string;
  choices: Choices;
}

export interface Result {
  preview?: Preview;
  lines: SourceLine[];
}

export interface ToPage {
  /** Absent when nothing has been evaluated. */
  status?: Status;
  /** Absent when it has not changed: its pictures are large. */
  result?: Result;
}

/** A number is an index into `Result.lines`. */
export type Place = "selection" | "error" | "nan" | number;

export type FromPage =
  | { type: "ready" | "togglePin" | "cancel" }
  | { type: "run"; choices: Choices }
  | { type: "reveal"; place: Place };
