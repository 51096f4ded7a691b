import { formatBytes, formatSeconds } from "../src/format";
import type { Result, SourceLine, Status, ToPage } from "../src/messages";
import type { Preview } from "../src/protocol";
import { button, type Child, h, redraw, section, set } from "./dom";
import { chosen, link, run, send } from "./host";
import { inputsSection } from "./inputs";
import { valueCard } from "./values";

const header = h("header");
const main = h("main");
let shown: Result = { lines: [] };

function toolbar({ title, isRunning, isPinned }: Status, preview: Preview | undefined): HTMLElement {
  const facts = [
    preview?.device,
    typeof preview?.elapsed === "number" && formatSeconds(preview.elapsed),
    typeof preview?.peak_gpu_bytes === "number" && `${formatBytes(preview.peak_gpu_bytes)} GPU peak`,
  ];
  return h(
    "div.toolbar",
    link(title, "selection"),
    set(h("span.facts.quiet", isRunning ? "Evaluating…" : facts.filter(Boolean).join(" · ")), {
      role: "status",
    }),
    isRunning
      ? button("button", "Cancel", () => send({ type: "cancel" }), "run")
      : button("button", "Run again", () => run(), "run"),
    button(
      isPinned ? "button.on" : "button",
      isPinned ? "Unpin" : "Pin",
      () => send({ type: "togglePin" }),
      "pin",
    ),
  );
}

function problem({ status, message, error, locations }: Preview): Child {
  if (status === "ok") return false;
  const traceback = error?.traceback && h("pre", `${error.traceback}${error.type}: ${error.message}`);
  const banner = h(
    "div.banner.error",
    h("p", message ?? status),
    !!error?.line && locations.error && link(`Go to line ${error.line}`, "error"),
    !!traceback && section("traceback", false, ["Traceback"], traceback),
  );
  return set(banner, { role: "alert" });
}

function firstNan({ first_nan: nan }: Preview): Child {
  const where = nan?.name ? [", in ", h("code", nan.name)] : [];
  return (
    nan &&
    h("div.banner.warning", "The first NaN was made on ", link(`line ${nan.line}`, "nan"), ...where, ".")
  );
}

function output({ stdout, stderr, output_omitted: omitted }: Preview): Child {
  if (!stdout && !stderr) return false;
  return section(
    "output",
    true,
    ["Output"],
    !!stdout && h("pre.stdout", stdout),
    !!stderr && h("pre.stderr", stderr),
    omitted > 0 && h("p.quiet", `${formatBytes(omitted)} were left out.`),
  );
}

function linesThatRan(lines: SourceLine[]): Child {
  const rows = lines.map(({ label, text, isSelected }, index) =>
    h(isSelected ? "tr.selected" : "tr", h("td", link(label, index)), h("td", text)),
  );
  const title = `${lines.length} ${lines.length === 1 ? "line" : "lines"} ran`;
  return lines.length > 0 && section("lines", false, [title], h("div.scrolls", h("table.lines", ...rows)));
}

function content({ preview, lines }: Result): Child[] {
  if (!preview) return [];
  const inputs = inputsSection(preview);
  const inputsLead = preview.invented.length > 0;
  return [
    problem(preview),
    firstNan(preview),
    inputsLead && inputs,
    ...preview.values.map(valueCard),
    preview.status === "ok" && preview.values.length === 0 && h("p.quiet", "The selection bound no values."),
    output(preview),
    !inputsLead && inputs,
    linesThatRan(lines),
    ...preview.notes.map((note) => h("p.quiet", note)),
  ];
}

function welcome(): HTMLElement {
  const advice = [
    "Select some Python, or put the cursor on a line, and press ",
    h("kbd", "Shift+Alt+Enter"),
    ".",
  ];
  return h("div.welcome", h("p", ...advice), h("p.quiet", "Only what the selection depends on is run."));
}

function show({ status, result }: ToPage): void {
  document.body.classList.toggle("running", !!status?.isRunning);
  if (!status) {
    redraw(header);
    return redraw(main, welcome());
  }
  chosen.choices = status.choices;
  shown = result ?? shown;
  const failure =
    status.failure !== undefined && set(h("div.banner.error", status.failure), { role: "alert" });
  const outdated = status.isOutdated && h("div.banner.warning", "The code has changed since this ran.");
  redraw(header, toolbar(status, shown.preview), failure || outdated);
  main.classList.toggle("old", !!(failure || outdated));
  // After a failure, the choices that caused it must be there to mend.
  if (failure && !shown.preview) redraw(main, inputsSection(undefined));
  else if (result || failure) redraw(main, ...content(shown));
}

document.body.append(header, main);
window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => show(data));
send({ type: "ready" });
