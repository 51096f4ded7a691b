import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

function load(name) {
  const entryPoints = [join(import.meta.dirname, "../src", name)];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

const { afterEdit, shareLines } = await load("ranges.ts");
const { formatBytes, formatNumber, glance } = await load("format.ts");

const range = (line, character, endLine = line, endCharacter = character) => ({
  start: { line, character },
  end: { line: endLine, character: endCharacter },
});

test("a range follows edits", () => {
  const selection = range(4, 4, 5, 10);
  for (const [what, replaced, text, expected] of [
    ["lines added above", range(1, 0), "a\r\nb\r\n", range(6, 4, 7, 10)],
    ["lines removed above", range(1, 0, 3, 0), "", range(2, 4, 3, 10)],
    ["indented", range(4, 0), "  ", range(4, 6, 5, 10)],
    ["a line added at its start", range(4, 4), "a\n    ", range(5, 4, 6, 10)],
    ["typed at its end", range(5, 10), " + 1", range(4, 4, 5, 14)],
    ["a line begun at its end", range(5, 10), "\n    ", selection],
    ["its tail replaced", range(5, 8, 6, 2), "xyz", range(4, 4, 5, 11)],
    ["deleted", range(3, 0, 7, 0), "", range(3, 0)],
    ["edited below", range(8, 0, 9, 0), "", selection],
  ]) {
    assert.deepEqual(afterEdit(selection, replaced, text), expected, what);
  }
});

test("a range that ends at a line's start leaves that line out", () => {
  assert(!shareLines(range(1, 0, 2, 0), range(2, 0, 2, 5)));
  assert(shareLines(range(2, 0), range(2, 4, 2, 5)));
});

test("numbers keep their size and four digits", () => {
  const shown = [0, 1234567, 0.123456, -0.000012345, 1234567.5, 1e30].map((number) => formatNumber(number));
  assert.deepEqual(shown, ["0", "1234567", "0.1235", "-1.234e-5", "1.235e+6", "1e+30"]);
  assert.deepEqual([0, 1000, 1023, 1536, 2 ** 30].map(formatBytes), [
    "0 B",
    "1000 B",
    "1023 B",
    "1.5 KiB",
    "1 GiB",
  ]);
});

test("a glance starts with what is wrong", () => {
  const tensor = { kind: "tensor", text: "T", shape: [4], mean: 0, std: 0.5, nan: 2, inf: 0 };
  assert.equal(glance(tensor), "2 NaN, mean 0, std 0.5 · [4]");
  assert.equal(glance({ ...tensor, shape: [], corner: { rows: [[0]] } }), "0");
  assert.equal(glance({ ...tensor, shape: [0], mean: null, std: null, nan: 0 }), "T");
});
