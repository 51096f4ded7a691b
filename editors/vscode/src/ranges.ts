import type { Position, Range } from "./protocol";

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** A range that ends at the start of a line does not cover that line. */
export function lastLine({ start, end }: Range): number {
  return end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
}

export function shareLines(a: Range, b: Range): boolean {
  return a.start.line <= lastLine(b) && b.start.line <= lastLine(a);
}

/** Where a range is after `text` has replaced `replaced`. What is typed at its end becomes part of it. */
export function afterEdit(range: Range, replaced: Range, text: string): Range {
  const lines = text.split("\n");
  const added = lines.length - 1;
  const textEnd = {
    line: replaced.start.line + added,
    character: (added ? 0 : replaced.start.character) + (lines[added]?.length ?? 0),
  };
  const move = (position: Position, ifReplaced: Position): Position => {
    if (compare(position, replaced.start) < 0) return position;
    if (compare(position, replaced.end) < 0) return ifReplaced;
    const shift = position.line === replaced.end.line ? textEnd.character - replaced.end.character : 0;
    return { line: position.line + textEnd.line - replaced.end.line, character: position.character + shift };
  };
  const startsAfter = compare(replaced.start, range.end) === 0 && added > 0;
  return {
    start: move(range.start, replaced.start),
    end: startsAfter ? range.end : move(range.end, textEnd),
  };
}
