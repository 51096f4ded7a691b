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

const MARKUP = `<img src=x onerror="document.title='hit'"><b>bold</b> "; color: red`;

const FILES = {
  ".vscode/settings.json": WORKSPACE_SETTINGS,
  planted: `#!/bin/sh\ntouch '${inWorkspace("planted ran")}'\n`,
  "faults.py": `import torch
label = "🔥🔥🔥"; rows = torch.ones(3, 4)
flat = rows.T.view(12)
`,
  "marker.py": `marked = open(${JSON.stringify(inWorkspace("marker ran"))}, "w").write("yes")\n`,
  "values.py": `import torch
grid = torch.arange(24.0).reshape(2, 3, 4)
unrelated = open("absent")
doubled = grid * 2
ratio = grid / grid
`,
  "layer.py": `import torch

class Gate(torch.nn.Module):
    def forward(self, x):
        B, T, C = x.shape
        gated = x * x.sigmoid()
        return gated
`,
  "markup.py": `import torch
text = r"""${MARKUP}"""
if text:
    named = {text: torch.ones(2)}
    print(text)
    raise ValueError(text)
`,
  "endless.py": `import pathlib, time
if True:
    pathlib.Path(${JSON.stringify(inWorkspace("endless began"))}).touch()
    while True:
        time.sleep(0.1)
`,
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
      editor.losePatience();
      throw error;
    }
  });
}

function choosePython(path, others = {}) {
  editor.write({
    ".vscode/settings.json": { ...WORKSPACE_SETTINGS, "python.defaultInterpreterPath": path, ...others },
  });
}

async function evaluate(line) {
  await editor.goTo(line);
  await editor.page.keyboard.press("Shift+Alt+Enter");
}

const showsResult = (pattern) =>
  eventually(async () => assert.match((await editor.results()).join("\n"), pattern));
const panelText = (selector, text) => editor.panel.locator(selector, { hasText: text }).first().waitFor();

async function enter(label, text) {
  await editor.panel.getByLabel(label, { exact: true }).fill(text);
  await editor.panel.getByLabel(label, { exact: true }).press("Enter");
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
  // The light bulb's own request for fixes may cancel this one.
  await eventually(async () => {
    await editor.command("Auto Fix");
    await editor.line("reshape").waitFor({ timeout: 5000 });
  });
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

scenario("the key binding shows a result on its line and in the panel", async () => {
  await editor.open("values.py");
  await evaluate(4);
  await showsResult(/^⇒ mean 23, std 13.8 · \[2, 3, 4\]$/);
  await panelText("dl", /min0max46mean23std13.84NaN0Inf0size96 B/);
  assert(await editor.panel.locator(".histogram .bin").count());
  const heatMap = editor.panel.getByAltText("Heat map of doubled[0, :, :]");
  await eventually(async () => assert.equal(await heatMap.evaluate((image) => image.naturalWidth), 4));
  assert.deepEqual(await editor.panel.locator(".lines .link").allTextContents(), ["1", "2", "4"]);
});

scenario("the panel steps through slices", async () => {
  await editor.panel.getByLabel("Next: Axis 0 of doubled").click();
  await editor.panel.getByAltText("Heat map of doubled[1, :, :]").waitFor();
  await panelText(".corner tr", "24262830");
});

scenario("the context menu evaluates, and an edit outdates the result", async (page) => {
  await editor.line("ratio").getByText("ratio").click({ button: "right" });
  await editor.contextMenu("Evaluate Selection");
  await showsResult(/^⇒ mean 23.*\n⇒ 1 NaN, mean 1/);
  await panelText(".banner", "The first NaN was made on line 5");
  await editor.goTo(2);
  await page.keyboard.press("Enter");
  await showsResult(/^$/);
  await panelText(".banner", "The code has changed");
  await editor.panel.getByRole("button", { name: "Run again" }).click();
  await panelText(".banner", "The first NaN was made on line 6");
});

scenario("a pin from the status bar follows edits", async (page) => {
  await editor.goTo(5);
  await editor.menu("Pin Selection");
  await showsResult(/^pinned ⇒ mean 23,/);
  await editor.goTo(3, 99);
  await page.keyboard.insertText(" + 100");
  await showsResult(/^pinned ⇒ mean 223,/);
  await panelText("dl", "min200");
  await editor.panel.getByLabel("Next: Axis 0 of doubled").click();
  await panelText(".corner tr", "224226228230");
  await editor.panel.getByRole("button", { name: "Unpin" }).click();
  await showsResult(/^⇒ mean 223,/);
});

scenario("a lens previews an uncalled forward, whose sizes and inputs can be set", async (page) => {
  await editor.open("layer.py");
  await page.locator(".codelens-decoration a", { hasText: "Preview" }).first().click();
  await panelText("h2", /gatedTensor\[/);
  await enter("Size B", "11");
  await panelText("h2", /gatedTensor\[11, /);
  await enter("Expression for x", "torch.absent()");
  await panelText(".banner.error", "absent");
  await enter("Expression for x", "torch.zeros(1, 2, 3)");
  await showsResult(/mean 0, std 0 · \[1, 2, 3\]/);
});

scenario("names, output and errors stay text", async () => {
  await editor.open("markup.py");
  await evaluate(3);
  await panelText(".banner.error", `ValueError: ${MARKUP}`);
  await panelText(".stdout", MARKUP);
  await panelText(".name", "named['<img src=x");
  assert.equal(await editor.panel.locator("main img, main b").count(), 0);
  await showsResult(/ValueError: <img src=x .*"; color: red/);
  const policy = await editor.panel.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none'; script-src 'nonce-[^' ]+';/);
});

scenario("an endless loop is cancelled from the status bar", async (page) => {
  await editor.open("endless.py");
  await evaluate(2);
  await eventually(() => assert(existsSync(inWorkspace("endless began"))));
  await page.locator("[id='tensorls.tensorls.cancel']").click();
  await showsResult(/^⇒ Cancelled$/);
});

scenario("a notebook's cell is previewed after a restart", async (page) => {
  await editor.menu("Restart Server");
  await editor.open("cells.ipynb");
  await editor
    .line(/gram:\s\[5,\s5\]/)
    .getByText("gram")
    .click();
  await page.keyboard.press("Shift+Alt+Enter");
  await showsResult(/^⇒ mean 24, std 0 · \[5, 5\]/);
  assert.deepEqual(await editor.panel.locator(".lines .link").allTextContents(), ["[1] 2", "[1] 3", "[3] 1"]);
});

scenario("a device that is absent is an error", async (page) => {
  await editor.menu("Select Device");
  await editor.pick("cuda:N");
  await page.locator(".quick-input-message", { hasText: "number" }).waitFor();
  await page.keyboard.type("99\n");
  await editor.status.getByText("cuda:99").waitFor();
  await editor.panel.getByRole("button", { name: "Run again" }).click();
  await panelText(".banner.error", "cuda:99");
});

scenario("the workspace's server path and launcher were never run", async () => {
  await editor.menu("Show Logs");
  await editor
    .line(/Starting\s.*extensions.tensorls/)
    .first()
    .waitFor();
  assert(!existsSync(inWorkspace("planted ran")));
});
