import { homedir } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { Interpreter } from "./interpreter";
import type { PinEvent } from "./protocol";
import * as settings from "./settings";
import { messageOf, withoutLinks } from "./text";

const LOG_LEVELS = { debug: "info", info: "info", warning: "warn", error: "error" } as const;

/** Copies the server's log, whose lines read `DATE TIME LEVEL: TEXT`. Its own option has filtered them. */
function copyLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on("line", (line) => {
    const [, level = "error", text = line] = /^\S+ \S+ (debug|info|warning|error): (.*)/.exec(line) ?? [];
    log[LOG_LEVELS[level as keyof typeof LOG_LEVELS]](text);
  });
}

function showMessage({ type, message }: lsp.ShowMessageParams): void {
  const text = withoutLinks(message);
  if (type === lsp.MessageType.Error) void vscode.window.showErrorMessage(text);
  else if (type === lsp.MessageType.Warning) void vscode.window.showWarningMessage(text);
  else void vscode.window.showInformationMessage(text);
}

/** The `tensorls server` process: keeps it running, with the present settings. */
export class Server {
  private client?: lsp.LanguageClient;
  private transition = Promise.resolve();
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly pinChanged = new vscode.EventEmitter<PinEvent>();
  readonly onDidChangeState = this.stateChanged.event;
  readonly onDidChangePin = this.pinChanged.event;
  /** Takes over the server's commands, which code lenses and code actions carry. */
  onCommand?: lsp.Middleware["executeCommand"];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly interpreter: Interpreter,
    private readonly log: vscode.LogOutputChannel,
  ) {
    context.subscriptions.push(
      this.stateChanged,
      this.pinChanged,
      interpreter.onDidChange(() => this.sendSettings()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(`${settings.SECTION}.server`)) void this.restart();
        else if (event.affectsConfiguration(settings.SECTION)) this.sendSettings();
      }),
    );
  }

  get state(): "starting" | "running" | "stopped" {
    if (this.client?.state === lsp.State.Running) return "running";
    return this.client?.state === lsp.State.Starting ? "starting" : "stopped";
  }

  restart(): Promise<void> {
    this.transition = this.stop().then(() => this.start());
    return this.transition;
  }

  stop(): Promise<void> {
    this.transition = this.transition
      .then(() => (this.state === "running" ? this.client?.dispose() : undefined))
      .catch((error) => this.log.warn("The server did not stop in good order:", error));
    return this.transition;
  }

  async execute<T>(command: string, argument?: object, token?: vscode.CancellationToken): Promise<T> {
    await this.transition;
    if (!this.client || this.state === "stopped") {
      throw new Error("The server is not running. Restart it from the status bar.");
    }
    const params = { command, arguments: argument ? [argument] : [] };
    return (await this.client.sendRequest(lsp.ExecuteCommandRequest.type, params, token)) as T;
  }

  private async start(): Promise<void> {
    const command = settings.serverPath() || this.context.asAbsolutePath("bin/tensorls");
    this.client = this.createClient(command);
    this.log.info(`Starting ${command}`);
    try {
      await this.client.start();
    } catch (error) {
      const remedy = "Set `tensorls.server.path` to a working program, or clear it to use the bundled one.";
      showMessage({ type: lsp.MessageType.Error, message: `tensorls: ${messageOf(error)}. ${remedy}` });
    }
  }

  private createClient(command: string): lsp.LanguageClient {
    // Not started in the workspace, so that a relative path never names a program that came with it.
    const program = {
      command,
      args: ["server", "--log-level", settings.logLevel()],
      options: { cwd: homedir() },
    };
    const client = new lsp.LanguageClient("tensorls", "tensorls", program, {
      documentSelector: [
        { language: "python", scheme: "file" },
        { language: "python", scheme: "untitled" },
        { language: "python", notebook: "*" },
      ],
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      stdioOptions: { stdout: copyLog, stderr: copyLog },
      initializationOptions: () => ({
        ...settings.serverSettings(this.interpreter.path),
        allowEvaluation: vscode.workspace.isTrusted,
        showsPreviews: true,
      }),
      middleware: { executeCommand: this.onCommand },
    });
    client.onNotification(lsp.ShowMessageNotification.type, showMessage);
    client.onNotification("tensorls/pin", (event: PinEvent) => this.pinChanged.fire(event));
    client.onDidChangeState(() => {
      this.sendSettings(); // They may have changed while the server started.
      this.stateChanged.fire();
    });
    return client;
  }

  private sendSettings(): void {
    if (this.state !== "running") return;
    const params = { settings: { tensorls: settings.serverSettings(this.interpreter.path) } };
    this.client
      ?.sendNotification(lsp.DidChangeConfigurationNotification.type, params)
      .catch((error) => this.log.warn("The settings were not sent:", error));
  }
}
