import * as vscode from "vscode";
import { Decorations } from "./decorations";
import { Interpreter } from "./interpreter";
import { Panel } from "./panelHost";
import { Previews } from "./previews";
import type { Position, Selection } from "./protocol";
import { Server } from "./server";
import * as settings from "./settings";
import { selectDevice, StatusBar } from "./statusBar";

let runningServer: Server | undefined;

function activeSelection(): Selection | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "python") return undefined;
  const plain = ({ line, character }: Position): Position => ({ line, character });
  const { start, end } = editor.selection;
  return { uri: editor.document.uri.toString(), range: { start: plain(start), end: plain(end) } };
}

async function explainTrust(): Promise<void> {
  const message = "Evaluation runs this workspace's code, so it is off until you trust the workspace.";
  if (await vscode.window.showWarningMessage(message, "Manage Workspace Trust")) {
    await vscode.commands.executeCommand("workbench.trust.manage");
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions } = context;
  const log = vscode.window.createOutputChannel("tensorls", { log: true });
  const server = new Server(context, new Interpreter(subscriptions, log), log);
  const previews = new Previews(subscriptions, server);
  const panel = new Panel(context, previews);
  const statusBar = new StatusBar(subscriptions, server, previews);
  subscriptions.push(log, new Decorations(previews));

  const evaluate = async (selection: Selection | undefined, isPinned: boolean): Promise<void> => {
    if (!vscode.workspace.isTrusted) return void explainTrust();
    if (!selection) return void vscode.window.showInformationMessage("Select some Python code first.");
    const started = previews.start(selection, isPinned);
    if (settings.opensPanel()) panel.show();
    await started;
  };
  server.onCommand = (command, commandArguments, next): unknown => {
    if (command !== "tensorls.evaluate" && command !== "tensorls.pin") return next(command, commandArguments);
    return evaluate(commandArguments[0] as Selection | undefined, command === "tensorls.pin");
  };

  const commands: Record<string, () => unknown> = {
    evaluateSelection: () => evaluate(activeSelection(), false),
    pinSelection: () => evaluate(activeSelection(), true),
    unpinAll: () => server.execute("tensorls.unpin"),
    cancelEvaluation: () => server.execute("tensorls.cancel"),
    clearResults: () => previews.clearResults(),
    showPreview: () => panel.show(),
    selectDevice,
    restartPreviewWorker: () => server.execute("tensorls.restartWorker"),
    restartServer: () => server.restart(),
    showLogs: () => log.show(),
    showMenu: () => statusBar.showMenu(),
  };
  for (const [name, run] of Object.entries(commands)) {
    subscriptions.push(vscode.commands.registerCommand(`tensorls.${name}`, run));
  }

  runningServer = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}
