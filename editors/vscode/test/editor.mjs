// Runs real VS Code: code-server on loopback, shown in headless Chromium.
import { createVSIX } from "@vscode/vsce";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

let patienceMs = Number(process.env.TENSORLS_PATIENCE_MS ?? 180_000);
const EXTENSION = dirname(import.meta.dirname);
const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "extensions.ignoreRecommendations": true,
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "files.autoSave": "off",
  "git.enabled": false,
};

export function installed(path) {
  const full = join(process.env.TENSORLS_ENVS ?? join(homedir(), ".cache/tensorls/envs"), path);
  assert(existsSync(full), `${full} is missing: run scripts/test-frameworks`);
  return full;
}

/** Repeats `attempt` until it stops throwing. */
export async function eventually(attempt) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

async function packageExtensions(folder) {
  assert(process.env.TENSORLS, "TENSORLS must name the program");
  const [ours, python] = [join(folder, "tensorls.vsix"), join(folder, "python.vsix")];
  execFileSync(process.execPath, [join(EXTENSION, "package.mjs"), process.env.TENSORLS, ours]);
  await createVSIX({
    cwd: join(import.meta.dirname, "python-extension"),
    packagePath: python,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
  return [ours, python];
}

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("code-server ended before it listened");
}

export class Editor {
  root = mkdtempSync(join(tmpdir(), "tensorls-vscode-"));
  workspace = join(this.root, "my project");

  async start({ files, settings = {}, trusted = false, view = {}, browserEnvironment = {} }) {
    writeFiles(this.workspace, files);
    writeFiles(this.root, { "user/User/settings.json": { ...QUIET_SETTINGS, ...settings } });
    const address = await this.#startServer(trusted);
    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
      ],
      env: { ...process.env, ...browserEnvironment },
    });
    this.page = await this.browser.newPage({ viewport: { width: 1400, height: 900 }, ...view });
    this.page.setDefaultTimeout(patienceMs);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.workspace)}`);
  }

  async #startServer(trusted) {
    const node = installed("vscode/bin/node");
    const command = [installed("vscode/share/code-server/out/node/entry.js")];
    command.push(
      "--user-data-dir",
      join(this.root, "user"),
      "--extensions-dir",
      join(this.root, "extensions"),
    );
    const env = { HOME: this.root, PATH: "/usr/bin:/bin", EXTENSIONS_GALLERY: "{}" };
    const installs = (await packageExtensions(this.root)).flatMap((vsix) => ["--install-extension", vsix]);
    execFileSync(node, [...command, ...installs], { env });
    command.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
    command.push("--disable-telemetry", "--disable-update-check", "--disable-proxy");
    if (trusted) command.push("--disable-workspace-trust");
    this.server = spawn(node, command, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    process.once("exit", () => this.#killServer());
    const address = await addressOf(this.server);
    this.server.stdout.resume();
    return address;
  }

  #killServer() {
    if (this.server?.exitCode !== null || this.server.signalCode !== null) return false;
    return process.kill(-this.server.pid, "SIGKILL");
  }

  async stop() {
    await this.browser?.close();
    if (this.#killServer()) await once(this.server, "exit");
    rmSync(this.root, { recursive: true, maxRetries: 5 });
  }

  /** For use after a failure, which later tests are likely to share. */
  losePatience() {
    patienceMs = 20_000;
    this.page.setDefaultTimeout(patienceMs);
  }

  write(files) {
    writeFiles(this.workspace, files);
  }

  /** Chooses an entry of the open quick pick. */
  async pick(label) {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  async #quickInput(text) {
    const input = this.page.locator(".quick-input-box input");
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await input.fill(text, { timeout: 3000 });
    });
  }

  async command(title) {
    await this.#quickInput(`>${title}`);
    await this.pick(title);
  }

  async open(name) {
    // A new file makes the explorer reuse its rows, so a click may land on another name.
    await eventually(async () => {
      await this.page.keyboard.press("Control+1");
      await this.page.getByRole("treeitem", { name, exact: false }).first().dblclick();
      await this.page.locator(".tab.active", { hasText: name }).waitFor({ timeout: 10_000 });
    });
  }

  async goTo(line, column = 1) {
    await this.page.locator(".editor-group-container .tab.active").first().click();
    await this.#quickInput(`:${line}:${column}`);
    await this.pick(new RegExp(`line ${line}\\b`));
  }

  /** The hover at the cursor, once it matches. */
  async hover(pattern) {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: pattern }).first();
    await eventually(async () => {
      await this.page.keyboard.press("Control+K");
      await this.page.keyboard.press("Control+I");
      await hover.waitFor({ timeout: 3000 });
    });
    return hover;
  }

  /** A line of code as it is shown, with its inlay hints. */
  line(text) {
    return this.page.locator(".view-line", { hasText: text });
  }

  /** The results at the ends of lines, from the top. VS Code draws them as generated content. */
  results() {
    return this.page.locator(".view-line span[class*=TextEditorDecorationType]").evaluateAll((spans) =>
      spans
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((span) => getComputedStyle(span, "::after").content)
        .filter((content) => content !== "none")
        .map((content) => JSON.parse(content)),
    );
  }

  get status() {
    return this.page.locator("[id='tensorls.tensorls.menu']");
  }

  async menu(label) {
    await this.status.click();
    await this.pick(label);
  }

  async contextMenu(label) {
    const entry = this.page.getByRole("menuitem", { name: label });
    // A menu ignores clicks for a moment after it opens.
    await entry.hover();
    await this.page.keyboard.press("Enter");
  }

  get panel() {
    return this.page.frameLocator("iframe.webview[src*=tensorls]").frameLocator("#active-frame");
  }

  notification(text) {
    return this.page.locator(".notification-list-item", { hasText: text }).first();
  }
}
