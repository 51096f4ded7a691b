import { homedir } from "node:os";
import * as vscode from "vscode";

export const SECTION = "tensorls";

function read<T>(key: string): T {
  // package.json gives every key a default.
  return vscode.workspace.getConfiguration(SECTION).get<T>(key) as T;
}

function expandHome(path: string): string {
  return path.replace(/^(~(?=\/|$)|\$\{userHome\})/, () => homedir());
}

function expandPath(path: string): string {
  // The server starts relative paths at the first workspace folder.
  return expandHome(path).replace(/^\$\{workspaceFolder\}/, ".");
}

/** The settings of docs/protocol.md. `chosenPython` is the Python extension's interpreter. */
export function serverSettings(chosenPython: string | undefined): object {
  return {
    python: expandPath(read<string>("python")) || (chosenPython ?? null),
    catalogs: read<string[]>("catalogs").map(expandPath),
    hover: read("hover"),
    inlayHints: read("inlayHints"),
    previews: Object.fromEntries(
      ["device", "launcher", "timeout", "memoryLimit", "outputLimit", "codeLens"].map((key) => [
        key,
        read(`previews.${key}`),
      ]),
    ),
  };
}

export const serverPath = (): string => expandHome(read("server.path"));
export const logLevel = (): string => read("server.logLevel");
export const opensPanel = (): boolean => read("previews.openPanel");
export const device = (): string => read("previews.device");

export async function setDevice(name: string): Promise<void> {
  const configuration = vscode.workspace.getConfiguration(SECTION);
  const isGlobal = configuration.inspect("previews.device")?.workspaceValue === undefined;
  await configuration.update("previews.device", name, isGlobal);
}
