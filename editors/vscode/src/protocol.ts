// The parts of docs/protocol.md and docs/previews.md that the extension uses.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface Choices {
  sizes?: Record<string, number>;
  inputs?: Record<string, string>;
  slices?: Record<string, number[]>;
}

export type Selection = Location & Choices;

export interface Slice {
  index: number[];
  sizes: number[];
}

export interface Histogram {
  min: number;
  max: number;
  counts: number[];
}

export interface Corner {
  slice: string;
  rows: (number | string | boolean)[][];
  more_rows: boolean;
  more_columns: boolean;
}

export interface Image {
  kind: "heatmap" | "picture";
  slice: string;
  width: number;
  height: number;
  step: number;
  min: number;
  max: number;
  png: string;
}

export interface Value {
  name: string;
  kind: "tensor" | "container" | "module" | "object";
  type: string;
  text: string;
  line?: number;
  shape?: (number | null)[];
  bytes?: number;
  min?: number | null;
  max?: number | null;
  mean?: number | null;
  std?: number | null;
  nan?: number;
  inf?: number;
  histogram?: Histogram;
  corner?: Corner;
  image?: Image;
  slice?: Slice;
  items?: Value[];
  length?: number;
  parameters?: number;
  trainable?: number;
  note?: string;
}

export interface Preview extends Location {
  version: number;
  summary: string;
  locations: { ran: Location[]; error: Location | null; nan: Location | null };
  status: string;
  message: string | null;
  error: { type: string; message: string; line: number | null; traceback: string } | null;
  values: Value[];
  stdout: string;
  stderr: string;
  output_omitted: number;
  invented: { name: string; source: string; text: string }[];
  sizes: Record<string, number>;
  notes: string[];
  first_nan: { line: number; name: string | null } | null;
  device: string | null;
  elapsed: number | null;
  peak_gpu_bytes: number | null;
}

export type PinEvent = Location & { pin: number } & (
    | { state: "running" | "moved" | "removed" }
    | { state: "done"; preview: Preview }
    | { state: "failed"; message: string }
  );
