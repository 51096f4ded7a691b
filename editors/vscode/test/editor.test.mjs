// One window serves every test, in order: it starts untrusted, and is trusted half-way.
import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Editor, eventually, installed } from "./editor.mjs";

const editor = new Editor();
const inWorkspace = (name) => join(editor.workspace, name);

const codeCell = (source) => ({
  cell_type: "code",
  source,
  metadata: {},
  outputs: [],
  execution_count: null,
});

const WORKSPACE_SETTINGS = {
  "tensorls.server.path": inWorkspace("planted"),
  "tensorls.previews.launcher": `sh '${inWorkspace("planted")}'`,
};

const FILES = {
  ".vscode/settings.json": WORKSPACE_SETTINGS,
  planted: `#!/bin/sh\ntouch '${inWorkspace("planted ran")}'\n`,
  "faults.py": `import torch
label = "🔥🔥🔥"; rows = torch.ones(3, 4)
flat = rows.T.view(12)
`,
  "marker.py": `marked = open(${JSON.stringify(inWorkspace("marker ran"))}, "w").write("yes")\n`,
  "library.py": "from only_here import make\ntable = make()\n",
  "other-environment/pyvenv.cfg": "",
  "other-environment/lib/python3.12/site-packages/only_here.py":
    "import torch\ndef make():\n    return torch.ones(7, 9)\n",
  "cells.ipynb": {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: "python" } },
    cells: [
      codeCell("%matplotlib inline\nimport torch\nweights = torch.full((5, 6), 2.0)"),
      { cell_type: "markdown", source: "Some prose", metadata: {} },
      codeCell("gram = weights @ weights.T"),
      codeCell("weights @ weights"),
    ],
  },
};

/** A test that leaves a screenshot if it fails. */
function scenario(name, steps) {
  test(name, async () => {
    try {
      await editor.page.keyboard.press("Escape");
      await steps(editor.page);
    } catch (error) {
      const folder = process.env.TENSORLS_SCREENSHOTS ?? "screenshots";
      mkdirSync(folder, { recursive: true });
      await editor.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
      throw error;
    }
  });
}

function choosePython(path, others = {}) {
  editor.write({
    ".vscode/settings.json": { ...WORKSPACE_SETTINGS, "python.defaultInterpreterPath": path, ...others },
  });
}

before(async () => {
  await editor.start({ files: FILES });
  chmodSync(inWorkspace("planted"), 0o755);
});
after(() => editor.stop());

scenario("an untrusted workspace gets hints and hovers from the bundled program", async () => {
  await editor.open("faults.py");
  await editor.line(/rows:\s\[3,\s4\]\s=/).waitFor();
  await editor.goTo(3, 9);
  await editor.hover(/Tensor\[3, 4\] float32/);
});

scenario("a quick fix mends a diagnostic", async (page) => {
  await page.locator(".squiggly-error").first().waitFor();
  await editor.goTo(3, 16);
  await editor.hover(/contiguous/);
  await page.keyboard.press("Escape");
  await editor.command("Auto Fix");
  await editor.line(/flat:\s\[12\]\s=\srows\.T\.reshape\(12\)/).waitFor();
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
});

scenario("a notebook's cells share a scope", async (page) => {
  await editor.open("cells.ipynb");
  await editor.line(/gram:\s\[5,\s5\]/).waitFor();
  await page
    .locator(".code-cell-row", { hasText: /^\W*weights\s@\sweights/ })
    .locator(".squiggly-error")
    .waitFor();
});

scenario("an untrusted workspace runs nothing", async (page) => {
  await editor.open("marker.py");
  await editor.goTo(1);
  await page.keyboard.press("Shift+Alt+Enter");
  await editor.notification("off until you trust").waitFor();
  assert(!existsSync(inWorkspace("marker ran")));
});

scenario("trust brings the Python extension, whose interpreter is followed", async (page) => {
  choosePython(inWorkspace("other-environment"));
  await editor.menu("Trust This Workspace");
  await page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await eventually(async () => assert.match(await editor.status.innerText(), /tensorls: auto/));
  await page.getByRole("button", { name: "Close Modal Editor" }).click();
  await editor.open("library.py");
  await editor.line(/table:\s\[7,\s9\]/).waitFor();
  choosePython(installed("torch/bin/python"));
  await editor.line(/table\s=\smake/).waitFor();
});

scenario("a setting reaches the server, and its complaints stay text", async () => {
  await editor.open("faults.py");
  await editor.line(/rows:\s\[3,\s4\]/).waitFor();
  choosePython(installed("torch/bin/python"), { "tensorls.inlayHints": "off" });
  await editor.line(/rows\s=\storch/).waitFor();
  choosePython("/no/[Click](command:workbench.action.closeAllEditors)");
  const complaint = editor.notification("cannot use");
  assert.match(await complaint.innerText(), /\[Click\].?\(command:/);
  assert.equal(await complaint.locator(".notification-list-item-message a").count(), 0);
  choosePython(installed("torch/bin/python"));
  await editor.command("Notifications: Clear All Notifications");
});

scenario("the workspace's server path and launcher were never run", () => {
  assert(!existsSync(inWorkspace("planted ran")));
});
