import * as vscode from "vscode";
import type { Previews } from "./previews";
import type { Server } from "./server";
import * as settings from "./settings";

const DEVICE_PATTERN = /^(auto|cpu|mps|cuda(:\d+)?)$/;

interface MenuItem extends vscode.QuickPickItem {
  command?: string;
}

const SEPARATOR: MenuItem = { label: "", kind: vscode.QuickPickItemKind.Separator };

function createItem(id: string, name: string, command: string): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Right, 100);
  item.name = name;
  item.command = command;
  return item;
}

function deviceLabel(): string {
  return DEVICE_PATTERN.test(settings.device()) ? settings.device() : "invalid device";
}

export async function selectDevice(): Promise<void> {
  const numbered = { label: "cuda:N", description: "One of several GPUs" };
  const choices = [
    { label: "auto", description: "A GPU if there is one" },
    { label: "cpu" },
    { label: "cuda", description: "The first NVIDIA GPU" },
    numbered,
    { label: "mps", description: "Apple's GPU" },
  ];
  const choice = await vscode.window.showQuickPick(choices, {
    placeHolder: `Where evaluations run (now ${deviceLabel()})`,
  });
  if (choice !== numbered) return choice && settings.setDevice(choice.label);
  const index = await vscode.window.showInputBox({
    prompt: "The GPU's number, from 0",
    validateInput: (text) => (/^\d+$/.test(text) ? null : "Give a whole number."),
  });
  if (index) await settings.setDevice(`cuda:${index}`);
}

export class StatusBar {
  private readonly menu = createItem("menu", "tensorls", "tensorls.showMenu");
  private readonly cancel = createItem("cancel", "tensorls: Cancel", "tensorls.cancelEvaluation");

  constructor(
    subscriptions: vscode.Disposable[],
    private readonly server: Server,
    private readonly previews: Previews,
  ) {
    this.cancel.text = "$(debug-stop) Cancel";
    this.cancel.tooltip = "Cancel the evaluation";
    const events = [
      server.onDidChangeState,
      previews.onDidChange,
      vscode.workspace.onDidChangeConfiguration,
      vscode.window.onDidChangeVisibleTextEditors,
    ];
    subscriptions.push(this.menu, this.cancel, ...events.map((event) => event(() => this.update())));
    this.update();
  }

  async showMenu(): Promise<void> {
    const trust = {
      label: "$(shield) Trust This Workspace…",
      description: "Evaluation is off until then",
      command: "workbench.trust.manage",
    };
    const items: MenuItem[] = [
      ...(vscode.workspace.isTrusted ? this.previewItems() : [trust]),
      SEPARATOR,
      { label: "$(debug-restart) Restart Server", command: "tensorls.restartServer" },
      { label: "$(output) Show Logs", command: "tensorls.showLogs" },
    ];
    const choice = await vscode.window.showQuickPick(items, { placeHolder: "tensorls" });
    if (choice?.command) await vscode.commands.executeCommand(choice.command);
  }

  private previewItems(): MenuItem[] {
    const { isBusy, pinCount } = this.previews;
    return [
      isBusy && { label: "$(debug-stop) Cancel Evaluation", command: "tensorls.cancelEvaluation" },
      { label: "$(play) Evaluate Selection", command: "tensorls.evaluateSelection" },
      {
        label: "$(pin) Pin Selection",
        description: "Runs again as you edit",
        command: "tensorls.pinSelection",
      },
      pinCount > 0 && { label: "$(close) Remove All Pins", command: "tensorls.unpinAll" },
      { label: "$(graph) Show Preview Panel", command: "tensorls.showPreview" },
      { label: "$(chip) Select Device…", description: deviceLabel(), command: "tensorls.selectDevice" },
      {
        label: "$(refresh) Restart Preview Worker",
        description: "Imports libraries afresh",
        command: "tensorls.restartPreviewWorker",
      },
    ].filter((item) => item !== false);
  }

  private describe(): [text: string, tooltip: string] {
    if (this.server.state === "starting") return ["$(loading~spin) tensorls", "The server is starting"];
    if (this.server.state === "stopped") return ["$(error) tensorls", "The server is not running"];
    if (!vscode.workspace.isTrusted)
      return ["$(shield) tensorls", "Evaluation is off in an untrusted workspace"];
    const pins = this.previews.pinCount ? ` $(pinned) ${this.previews.pinCount}` : "";
    return [`$(symbol-array) tensorls: ${deviceLabel()}${pins}`, "Pin, choose a device, restart, show logs"];
  }

  private update(): void {
    [this.menu.text, this.menu.tooltip] = this.describe();
    const seesPython = vscode.window.visibleTextEditors.some(
      ({ document }) => document.languageId === "python",
    );
    this.menu[seesPython || this.previews.pinCount ? "show" : "hide"]();
    this.cancel[this.previews.isBusy ? "show" : "hide"]();
  }
}
