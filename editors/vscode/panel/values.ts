import { formatBytes, formatCount, formatNumber, glance } from "../src/format";
import type { Value } from "../src/protocol";
import { cornerTable, histogram, image } from "./charts";
import { button, type Child, h, section } from "./dom";
import { chosen, lookUp } from "./host";
import { chooseSlice, sliceControls } from "./slices";

function statistics(value: Value): HTMLElement | false {
  const entry = (
    label: string,
    number: number | null | undefined,
    format: (number: number) => string,
  ): Child => {
    if (typeof number !== "number") return false;
    const isBad = (label === "NaN" || label === "Inf") && number > 0;
    return h(isBad ? "div.bad" : "div", h("dt", label), h("dd", format(number)));
  };
  const entries = [
    ...(["min", "max", "mean", "std"] as const).map((key) => entry(key, value[key], formatNumber)),
    entry("NaN", value.nan, formatCount),
    entry("Inf", value.inf, formatCount),
    entry("parameters", value.parameters, formatCount),
    entry("trainable", value.trainable, formatCount),
    entry("size", value.bytes, formatBytes),
  ].filter(Boolean);
  return entries.length > 0 && h("dl.statistics", ...entries);
}

function data({ name, kind, corner, image, slice, line }: Value): Child {
  if (corner?.rows.length) {
    const isWhole = !corner.more_rows && !corner.more_columns;
    const title = `${isWhole ? "Elements" : "Corner"} of ${name}${slice ? corner.slice : ""}`;
    return section(`data ${name}`, isWhole || !image, [title], cornerTable(corner));
  }
  const canBeFetched = kind === "tensor" && line === undefined && !lookUp(chosen.choices.slices, name);
  return (
    canBeFetched && button("button.link", "Run again for its elements", () => chooseSlice(name, []), name)
  );
}

function items({ items = [], length = 0 }: Value): Child {
  const rows = items.map((item) => {
    const content = body(item).filter(Boolean);
    return content.length
      ? section(`item ${item.name}`, false, title(item), ...content)
      : h("p", ...title(item));
  });
  const more = length > items.length && h("p.quiet", `and ${formatCount(length - items.length)} more`);
  return items.length > 0 && h("div.items", ...rows, more);
}

function title({ name, text, nan, inf }: Value): Child[] {
  return [h(nan || inf ? "code.name.bad" : "code.name", name), h("code.type", text)];
}

function body(value: Value): Child[] {
  const { shape, corner } = value;
  if (shape?.length === 0 && corner) return [h("code.scalar", glance(value))];
  const isShortRow =
    shape?.every((size) => size === 1) || (shape?.length === 1 && corner?.more_columns === false);
  const plots = [
    value.image && image(value.name, value.image),
    !isShortRow && value.histogram && histogram(value.histogram),
  ].filter(Boolean);
  return [
    statistics(value),
    !!value.note && h("p.quiet", value.note),
    plots.length > 0 && h("div.plots", ...plots),
    sliceControls(value),
    data(value),
    items(value),
  ];
}

export function valueCard(value: Value): HTMLElement {
  return h("article", h("h2", ...title(value)), ...body(value));
}
