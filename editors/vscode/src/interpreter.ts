import type { PythonExtension } from "@vscode/python-extension";
import { isAbsolute } from "node:path";
import * as vscode from "vscode";

/** Follows the interpreter that the Python extension has for the folder of the file being edited. */
export class Interpreter {
  private api?: PythonExtension;
  private folder?: vscode.Uri;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  path?: string;

  constructor(
    private readonly subscriptions: vscode.Disposable[],
    private readonly log: vscode.LogOutputChannel,
  ) {
    subscriptions.push(
      this.changed,
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.extensions.onDidChange(() => void this.connect()),
    );
    void this.connect();
  }

  private async connect(): Promise<void> {
    try {
      const api = await vscode.extensions.getExtension<PythonExtension>("ms-python.python")?.activate();
      if (!api || this.api) return;
      this.subscriptions.push(api.environments.onDidChangeActiveEnvironmentPath(() => this.update()));
      this.api = api;
      this.update();
    } catch (error) {
      this.log.warn("Cannot follow the Python extension:", error);
    }
  }

  private update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId === "python") {
      const owner = vscode.workspace.notebookDocuments.find(({ uri }) => uri.path === document.uri.path);
      // A library's file belongs to no folder, and keeps the interpreter that led to it.
      this.folder = vscode.workspace.getWorkspaceFolder((owner ?? document).uri)?.uri ?? this.folder;
    }
    const active = this.api?.environments.getActiveEnvironmentPath(this.folder).path;
    // Until something is chosen the answer is the bare word `python`.
    const path = active && isAbsolute(active) ? active : undefined;
    if (path === this.path) return;
    this.path = path;
    this.log.info(`The Python extension's interpreter is ${path ?? "not chosen"}`);
    this.changed.fire();
  }
}
