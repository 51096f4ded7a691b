import * as vscode from "vscode";
import type { Place, SourceLine } from "./messages";
import type { Choices, Location, Preview, Range, Selection } from "./protocol";
import { afterEdit, lastLine, shareLines } from "./ranges";

export function documentOf(uri: string): vscode.TextDocument | undefined {
  const wanted = vscode.Uri.parse(uri).toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}

type RanLine = SourceLine & { location: Location };

/** "12", or "[3] 12" in the third cell of a notebook. */
export function lineLabel(uri: string, line: number): string {
  const document = documentOf(uri);
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  const cell = cells.find((candidate) => candidate.document === document);
  return cell ? `[${cell.index + 1}] ${line + 1}` : `${line + 1}`;
}

/** A selection that was evaluated or pinned, and what is known of its result. It follows edits. */
export class Evaluation {
  isRunning = false;
  isPinned = false;
  /** The text has changed since it ran. A pin is never outdated: the server runs it again. */
  isOutdated = false;
  pinId?: number;
  preview?: Preview;
  /** Why there is no new preview. */
  failure?: string;
  /** The lines that ran, as they read then. */
  lines: RanLine[] = [];

  constructor(
    readonly document: vscode.TextDocument,
    public range: Range,
    public choices: Choices,
  ) {}

  get uri(): string {
    return this.document.uri.toString();
  }

  get selection(): Selection {
    return { uri: this.uri, range: this.range, ...this.choices };
  }

  locate(place: Place): Location | null | undefined {
    if (place === "selection") return this.selection;
    return typeof place === "number" ? this.lines[place]?.location : this.preview?.locations[place];
  }

  overlaps(other: Evaluation): boolean {
    return this.document === other.document && shareLines(this.range, other.range);
  }

  /** Keeps the sizes and inputs chosen for these lines, and their result until there is a new one. */
  succeed({ choices: { sizes, inputs }, range, preview, lines }: Evaluation): void {
    this.choices = { sizes, inputs, ...this.choices };
    if (range.start.line !== this.range.start.line || lastLine(range) !== lastLine(this.range)) return;
    [this.preview, this.lines] = structuredClone([preview, lines] as const); // Edits move their ranges.
  }

  begin(): void {
    this.isRunning = true;
    this.isOutdated = false;
    this.failure = undefined;
  }

  unpin(): void {
    this.isPinned = this.isRunning = false;
    this.pinId = undefined;
    this.isOutdated = this.preview?.version !== this.document.version;
  }

  fail(message: string): void {
    this.isRunning = false;
    this.failure = message;
  }

  finish(preview: Preview): void {
    this.isRunning = false;
    this.failure = undefined;
    this.preview = preview;
    if (preview.version === this.document.version) this.range = preview.range;
    else preview.locations = { ran: [], error: null, nan: null }; // They point into text that is gone.
    this.lines = preview.locations.ran.flatMap((location) => this.linesAt(location));
  }

  followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    // The cells of a notebook share their path.
    if (document.uri.path !== this.document.uri.path) return;
    this.isOutdated = !this.isPinned;
    const { error, nan } = this.preview?.locations ?? {};
    const places = [this, error, nan, ...this.lines.map((line) => line.location)];
    const moving = places.filter((place): place is Location => !!place && documentOf(place.uri) === document);
    for (const { range, text } of contentChanges) {
      for (const item of moving) item.range = afterEdit(item.range, range, text);
    }
  }

  private linesAt({ uri, range }: Location): RanLine[] {
    const document = documentOf(uri);
    const lines: RanLine[] = [];
    if (!document) return lines;
    for (let line = range.start.line; line <= Math.min(lastLine(range), document.lineCount - 1); line++) {
      const { text } = document.lineAt(line);
      const whole = { start: { line, character: 0 }, end: { line, character: text.length } };
      const isSelected = document === this.document && shareLines(whole, this.range);
      lines.push({ location: { uri, range: whole }, label: lineLabel(uri, line), text, isSelected });
    }
    return lines;
  }
}
