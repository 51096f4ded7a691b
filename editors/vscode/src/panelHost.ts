import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";
import { type Evaluation, lineLabel } from "./evaluation";
import type { FromPage, Result, Status, ToPage } from "./messages";
import type { Previews } from "./previews";
import type { Location } from "./protocol";
import { lastLine } from "./ranges";

/** Holds no text of the user's: the page gets that in messages, and adds it as text nodes. */
function pageHtml(webview: vscode.Webview, files: vscode.Uri): string {
  const nonce = randomUUID();
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(files, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <link rel="stylesheet" href="${address("panel.css")}">
    <title>Tensor Preview</title>
  </head>
  <body><script nonce="${nonce}" src="${address("panel.js")}"></script></body>
</html>`;
}

function statusOf(evaluation: Evaluation): Status {
  const { uri, range, isRunning, isPinned, isOutdated, failure, choices } = evaluation;
  const last = lastLine(range) > range.start.line ? `–${lastLine(range) + 1}` : "";
  const title = `${posix.basename(evaluation.document.uri.path)}:${lineLabel(uri, range.start.line)}${last}`;
  return { title, isRunning, isPinned, isOutdated, failure, choices };
}

function resultOf({ preview, lines }: Evaluation): Result {
  if (!preview) return { lines };
  const [stdout, stderr] = [
    stripVTControlCharacters(preview.stdout),
    stripVTControlCharacters(preview.stderr),
  ];
  return { preview: { ...preview, stdout, stderr }, lines };
}

async function reveal({ uri, range: { start, end } }: Location): Promise<void> {
  const target = vscode.Uri.parse(uri);
  const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.path === target.path);
  await vscode.window.showTextDocument(target, {
    viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}

/** The extension's side of the preview panel. The page is under panel/. */
export class Panel {
  private panel?: vscode.WebviewPanel;
  /** The preview that the page has, or the evaluation that has none yet. */
  private sent?: object;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly previews: Previews,
  ) {
    context.subscriptions.push(
      previews.onDidChange(() => this.update()),
      { dispose: (): unknown => this.panel?.dispose() },
    );
  }

  show(): void {
    if (this.panel) return this.panel.visible ? undefined : this.panel.reveal(undefined, true);
    const files = vscode.Uri.joinPath(this.context.extensionUri, "dist");
    this.panel = vscode.window.createWebviewPanel(
      "tensorls.preview",
      "Tensor Preview",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [files] },
    );
    this.panel.onDidDispose(() => (this.panel = undefined));
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    this.panel.webview.html = pageHtml(this.panel.webview, files);
  }

  private update(): void {
    // A hidden page is unloaded, and says `ready` when it is back.
    if (!this.panel?.visible) return;
    const { current } = this.previews;
    const source = current?.preview ?? current;
    const result = current && source !== this.sent ? resultOf(current) : undefined;
    const message: ToPage = { status: current && statusOf(current), result };
    this.sent = source;
    void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        this.sent = undefined;
        return this.update();
      case "run":
        return this.previews.runCurrent(message.choices);
      case "togglePin":
        return this.previews.togglePin();
      case "cancel":
        return vscode.commands.executeCommand("tensorls.cancelEvaluation");
      case "reveal": {
        const location = this.previews.current?.locate(message.place);
        if (location) await reveal(location);
      }
    }
  }
}
