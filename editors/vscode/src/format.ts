import type { Value } from "./protocol";

/** Whole numbers in full, others to the given significant digits. */
export function formatNumber(number: number, digits = 4): string {
  if (Number.isSafeInteger(number)) return String(number);
  const rounded = Number(number.toPrecision(digits));
  const size = Math.abs(rounded);
  return size < 1e-4 || size >= 1e6 ? rounded.toExponential() : String(rounded);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function formatBytes(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${formatNumber(bytes / 1024 ** power, 3)} ${units[power]}`;
}

export function formatSeconds(seconds: number): string {
  return seconds < 1 ? `${formatNumber(seconds * 1000, 3)} ms` : `${formatNumber(seconds, 3)} s`;
}

/** For the end of a line. What only a run can tell comes first, since the line may be cut off. */
export function glance({ kind, text, shape, mean, std, nan, inf, corner }: Value): string {
  if (kind !== "tensor" || !shape) return text;
  const only = corner?.rows[0]?.[0];
  if (shape.length === 0 && only !== undefined)
    return typeof only === "number" ? formatNumber(only) : String(only);
  const facts = [
    nan && `${formatCount(nan)} NaN`,
    inf && `${formatCount(inf)} Inf`,
    typeof mean === "number" && `mean ${formatNumber(mean, 3)}`,
    typeof std === "number" && `std ${formatNumber(std, 3)}`,
  ].filter(Boolean);
  return facts.length ? `${facts.join(", ")} · [${shape.map((size) => size ?? "?").join(", ")}]` : text;
}
