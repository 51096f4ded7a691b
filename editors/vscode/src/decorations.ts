import * as vscode from "vscode";
import { documentOf, type Evaluation } from "./evaluation";
import { glance } from "./format";
import type { Previews } from "./previews";
import type { Location, Preview, Value } from "./protocol";
import { lastLine, shareLines } from "./ranges";
import { oneLine } from "./text";

const LONGEST_RESULT = 160;
const COLORS = {
  value: "charts.blue",
  problem: "editorError.foreground",
  quiet: "editorCodeLens.foreground",
};

interface Result {
  uri: string;
  line: number;
  text: string;
  tone: keyof typeof COLORS;
}

/** What each line bound. Lines are counted from the selection's start, which edits may have moved. */
function valueResults({ uri, range }: Location, preview: Preview, tone: Result["tone"]): Result[] {
  const byLine = new Map<number, Value[]>();
  for (const value of preview.values) {
    const offset = value.line === undefined ? Infinity : value.line - 1 - preview.range.start.line;
    const line = Math.min(range.start.line + Math.max(offset, 0), lastLine(range));
    byLine.set(line, [...(byLine.get(line) ?? []), value]);
  }
  return [...byLine].map(([line, values]) => {
    const texts = values.map((value) => (values.length > 1 ? `${value.name}: ` : "") + glance(value));
    return { uri, line, text: texts.join("; "), tone };
  });
}

function resultsOf({ selection, preview, failure, isRunning, isOutdated }: Evaluation): Result[] {
  const at = ({ uri, range }: Location, text: string, tone: Result["tone"]): Result[] => [
    { uri, line: lastLine(range), text, tone },
  ];
  if (isOutdated) return [];
  if (failure !== undefined) return at(selection, failure, "problem");
  if (isRunning) {
    return preview?.values.length
      ? valueResults(selection, preview, "quiet")
      : at(selection, "evaluating…", "quiet");
  }
  if (!preview) return [];
  const values = valueResults(selection, preview, "value");
  if (preview.status === "ok") return values.length ? values : at(selection, preview.summary, "value");
  const { error } = preview.locations;
  const isInSelection = error?.uri === selection.uri && shareLines(error.range, selection.range);
  const places = [error, isInSelection ? null : selection].filter((place) => place !== null);
  return [...values, ...places.flatMap((place) => at(place, preview.summary, "problem"))];
}

function atEndOf(line: vscode.TextLine, { text, tone }: Result, isPinned: boolean): vscode.DecorationOptions {
  const characters = [...oneLine(text)];
  const shown =
    characters.slice(0, LONGEST_RESULT).join("") + (characters.length > LONGEST_RESULT ? "…" : "");
  const after = {
    contentText: `${isPinned ? "pinned " : ""}⇒ ${shown}`,
    color: new vscode.ThemeColor(COLORS[tone]),
  };
  return { range: new vscode.Range(line.range.end, line.range.end), renderOptions: { after } };
}

/** Draws each result at the end of its line, and a bar beside the lines that the panel's evaluation ran. */
export class Decorations {
  private readonly result = vscode.window.createTextEditorDecorationType({ after: { margin: "0 0 0 2ch" } });
  private readonly ran = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    borderColor: new vscode.ThemeColor(COLORS.value),
  });
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly previews: Previews) {
    const events = [previews.onDidChange, vscode.window.onDidChangeVisibleTextEditors];
    this.listeners = events.map((event) => event(() => this.draw()));
  }

  dispose(): void {
    for (const part of [this.result, this.ran, ...this.listeners]) part.dispose();
  }

  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.languageId !== "python") continue;
      editor.setDecorations(this.result, this.resultsIn(editor.document));
      editor.setDecorations(this.ran, this.linesRunIn(editor.document));
    }
  }

  private resultsIn(document: vscode.TextDocument): vscode.DecorationOptions[] {
    const newestByLine = new Map<number, vscode.DecorationOptions>();
    for (const evaluation of this.previews.evaluations) {
      for (const result of resultsOf(evaluation)) {
        const { uri, line } = result;
        if (documentOf(uri) !== document || line >= document.lineCount) continue;
        newestByLine.set(line, atEndOf(document.lineAt(line), result, evaluation.isPinned));
      }
    }
    return [...newestByLine.values()];
  }

  private linesRunIn(document: vscode.TextDocument): vscode.Range[] {
    const { current } = this.previews;
    if (!current || current.isOutdated) return [];
    return current.lines
      .filter(({ location }) => documentOf(location.uri) === document)
      .map(({ location: { range } }) => new vscode.Range(range.start.line, 0, range.start.line, 0));
  }
}
