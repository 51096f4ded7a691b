import * as vscode from "vscode";
import { ErrorCodes, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { documentOf, Evaluation } from "./evaluation";
import type { Choices, PinEvent, Preview, Selection } from "./protocol";
import type { Server } from "./server";
import { messageOf } from "./text";

function failureText(error: unknown): string {
  const code = error instanceof ResponseError ? error.code : undefined;
  if (code === LSPErrorCodes.RequestCancelled) return "Cancelled";
  return code === ErrorCodes.PendingResponseRejected
    ? "The server stopped before it answered."
    : messageOf(error);
}

/** The window's evaluations and pins. Decorations, the panel and the status bar draw what is here. */
export class Previews {
  /** Oldest first. */
  evaluations: Evaluation[] = [];
  /** The one in the panel. */
  current?: Evaluation;
  private readonly requests = new Map<Evaluation, vscode.CancellationTokenSource>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(
    subscriptions: vscode.Disposable[],
    private readonly server: Server,
  ) {
    subscriptions.push(
      this.changed,
      server.onDidChangePin((event) => this.followPin(event)),
      server.onDidChangeState(() => this.endPins()),
      vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
      vscode.workspace.onDidCloseTextDocument((closed) => this.forget(({ document }) => document === closed)),
    );
  }

  get isBusy(): boolean {
    return this.evaluations.some(({ isRunning }) => isRunning);
  }

  get pinCount(): number {
    return this.evaluations.filter(({ isPinned }) => isPinned).length;
  }

  async start({ uri, range, ...choices }: Selection, isPinned: boolean): Promise<void> {
    const document = documentOf(uri);
    if (!document) return;
    const evaluation = new Evaluation(document, range, choices);
    const earlier = this.evaluations.findLast((old) => old.overlaps(evaluation));
    if (earlier) evaluation.succeed(earlier);
    evaluation.isPinned = isPinned;
    this.forget((old) => old.overlaps(evaluation) && (isPinned || !old.isPinned));
    this.evaluations.push(evaluation);
    this.current = evaluation;
    await this.run(evaluation);
  }

  async runCurrent(choices: Choices): Promise<void> {
    if (!this.current) return;
    this.current.choices = choices;
    if (!this.requests.has(this.current)) await this.run(this.current);
  }

  async togglePin(): Promise<void> {
    if (this.current?.isPinned) this.releasePin(this.current);
    else if (this.current) await this.start(this.current.selection, true);
    this.changed.fire();
  }

  clearResults(): void {
    this.forget(({ isPinned }) => !isPinned);
  }

  private async run(evaluation: Evaluation): Promise<void> {
    const request = new vscode.CancellationTokenSource();
    this.requests.set(evaluation, request);
    try {
      // Choices made meanwhile wait their turn: cancelling would cost the warm worker.
      for (let sent; sent !== evaluation.choices && !request.token.isCancellationRequested;) {
        sent = evaluation.choices;
        evaluation.begin();
        this.changed.fire();
        await this.send(evaluation, request.token);
      }
    } catch (error) {
      evaluation.isPinned = false;
      evaluation.fail(failureText(error));
    } finally {
      this.requests.delete(evaluation);
      request.dispose();
      this.changed.fire();
    }
  }

  private async send(evaluation: Evaluation, token: vscode.CancellationToken): Promise<void> {
    const { selection } = evaluation;
    if (!evaluation.isPinned) {
      return evaluation.finish(await this.server.execute<Preview>("tensorls.evaluate", selection, token));
    }
    evaluation.pinId = undefined; // The server is about to report the end of the pin that this replaces.
    evaluation.pinId = (await this.server.execute<{ pin: number }>("tensorls.pin", selection)).pin;
    if (!evaluation.isPinned) this.releasePin(evaluation); // It was given up meanwhile.
  }

  private releasePin(evaluation: Evaluation): void {
    const pin = evaluation.pinId;
    evaluation.unpin();
    // This fails only if the server has gone, and the pin with it.
    if (pin !== undefined) this.server.execute("tensorls.unpin", { pin }).catch(() => {});
  }

  private followPin(event: PinEvent): void {
    const evaluation = this.evaluations.find(({ pinId }) => pinId === event.pin);
    if (!evaluation) return;
    if (event.state === "running") evaluation.begin();
    if (event.state === "done") evaluation.finish(event.preview);
    if (event.state === "failed") evaluation.fail(event.message);
    if (event.state === "moved") evaluation.range = event.range;
    if (event.state === "removed") evaluation.unpin();
    this.changed.fire();
  }

  /** A server that has just started or stopped holds none. */
  private endPins(): void {
    for (const evaluation of this.evaluations) if (evaluation.pinId !== undefined) evaluation.unpin();
    this.changed.fire();
  }

  private followEdit(event: vscode.TextDocumentChangeEvent): void {
    if (event.document.languageId !== "python" || !event.contentChanges.length || !this.evaluations.length)
      return;
    for (const evaluation of this.evaluations) evaluation.followEdit(event);
    this.forget((old) => old.isOutdated && !old.isRunning && old !== this.current);
  }

  private forget(isOver: (evaluation: Evaluation) => boolean): void {
    const over = this.evaluations.filter(isOver);
    this.evaluations = this.evaluations.filter((evaluation) => !over.includes(evaluation));
    for (const evaluation of over) {
      this.requests.get(evaluation)?.cancel();
      this.releasePin(evaluation);
    }
    if (this.current && !this.evaluations.includes(this.current)) this.current = this.evaluations.at(-1);
    this.changed.fire();
  }
}
