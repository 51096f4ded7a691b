// Usage: node screenshot.mjs OUTPUT.png [THEME]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Editor, eventually, installed } from "./editor.mjs";

const [output, theme = "Default Dark Modern"] = process.argv.slice(2);
const source = readFileSync(join(import.meta.dirname, "../../../examples/attention.py"), "utf8");

function placeOf(text) {
  const lines = source.slice(0, source.indexOf(text)).split("\n");
  return [lines.length, lines.at(-1).length + 1];
}

const editor = new Editor();
try {
  await editor.start({
    files: { "attention.py": source },
    trusted: true,
    view: { viewport: { width: 1400, height: 740 }, deviceScaleFactor: 1.25 },
    browserEnvironment: { FONTCONFIG_FILE: join(import.meta.dirname, "fonts.conf") },
    settings: {
      "tensorls.python": installed("torch/bin/python"),
      "workbench.colorTheme": theme,
      "workbench.activityBar.location": "hidden",
      "breadcrumbs.enabled": false,
      "editor.fontFamily": "JetBrains Mono",
      "editor.fontSize": 13,
      "editor.lineHeight": 20,
      "editor.inlayHints.maximumLength": 0,
      "editor.scrollBeyondLastLine": false,
      "editor.hover.above": false,
      "editor.lightbulb.enabled": "off",
      "editor.occurrencesHighlight": "off",
      "editor.stickyScroll.enabled": false,
    },
  });
  const { page } = editor;
  await editor.open("attention.py");
  await editor.command("View: Close Primary Side Bar");
  await editor.line(/grid:/).waitFor();
  await editor.goTo(...placeOf("mixed ="));
  await page.keyboard.press("Shift+Alt+Enter");
  await editor.panel.getByLabel("Next: Axis 1 of mixed").click();
  await editor.panel.getByAltText("Heat map of mixed[0, 1").waitFor();
  await editor.panel.getByText("Corner of mixed").click();

  const sash = await page.locator(".part.editor .monaco-sash.vertical").first().boundingBox();
  await page.mouse.move(sash.x + sash.width / 2, 300);
  await page.mouse.down();
  await page.mouse.move(910, 300);
  await page.mouse.up();
  await page.mouse.move(0, 0);

  await editor.goTo(...placeOf("merged.mean"));
  await editor.hover(/Tensor/);
  await eventually(async () => assert((await editor.results()).length));
  await page.screenshot({ path: output });
} finally {
  await editor.stop();
}
