import { formatCount, formatNumber } from "../src/format";
import type { Corner, Histogram, Image } from "../src/protocol";
import { h, set } from "./dom";

const IMAGE_HEIGHT = 168;
const [NARROWEST, WIDEST] = [0.8, 4];

function clamp(number: number, low: number, high: number): number {
  return Math.min(Math.max(number, low), high);
}

function scale(min: number, middle: string, max: number): HTMLElement {
  return h("figcaption", h("span", formatNumber(min, 3)), h("span", middle), h("span", formatNumber(max, 3)));
}

export function histogram({ min, max, counts }: Histogram): HTMLElement {
  const tallest = Math.max(...counts, 1);
  const edge = (index: number): string => formatNumber(min + ((max - min) * index) / counts.length, 3);
  const bins = counts.map((count, index) => {
    const bar = h("div");
    bar.style.height = count ? `max(2px, ${(100 * count) / tallest}%)` : "0";
    return set(h("div.bin", bar), { title: `${edge(index)} to ${edge(index + 1)}: ${formatCount(count)}` });
  });
  const bars = set(h("div.bars", ...bins), { role: "img", "aria-label": "Histogram" });
  return h("figure.histogram", bars, scale(min, "all elements", max));
}

export function image(name: string, { kind, png, width, height, step, min, max, slice }: Image): HTMLElement {
  const isPicture = kind === "picture";
  const alt = `${isPicture ? "Picture" : "Heat map"} of ${name}${slice}`;
  const title = step > 1 ? `${alt}, sampled at steps of ${step}` : alt;
  const picture = set(h("img"), { src: `data:image/png;base64,${png}`, alt, title });
  const ratio = isPicture ? width / height : clamp(width / height, NARROWEST, WIDEST);
  picture.style.aspectRatio = String(ratio);
  const legend = [!isPicture && h("div.colors"), scale(min, step > 1 ? "sampled" : "", max)];
  const figure = h("figure.image", picture, ...legend);
  figure.style.width = `${IMAGE_HEIGHT * clamp(ratio, 1, 1.6)}px`;
  return figure;
}

export function cornerTable({ rows, more_rows, more_columns }: Corner): HTMLElement {
  const cell = (item: number | string | boolean): HTMLElement => {
    if (typeof item === "boolean") return h("td", item ? "True" : "False");
    return typeof item === "number"
      ? h("td", formatNumber(item))
      : h(/nan|inf/.test(item) ? "td.bad" : "td", item);
  };
  const body = rows.map((row) => h("tr", ...row.map(cell), more_columns && h("td.quiet", "…")));
  const more = more_rows && h("tr", ...(rows[0] ?? []).map(() => h("td.quiet", "⋮")));
  return h("div.scrolls", h("table.corner", ...body, more));
}
