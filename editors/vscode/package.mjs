// Usage: node package.mjs PROGRAM OUTPUT.vsix
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const here = import.meta.dirname;
const [program, output] = process.argv.slice(2).map((path) => resolve(path));
const stage = mkdtempSync(join(tmpdir(), "tensorls-vsix-"));

function licencesOf(bundledFiles) {
  const packages = new Set(
    bundledFiles.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const texts = [...packages].map((folder) => {
    const name = readdirSync(join(here, folder)).find((file) => /^licen[sc]e/i.test(file));
    return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(here, folder, name), "utf8")}`;
  });
  return texts.join("\n\n");
}

try {
  const common = { absWorkingDir: here, bundle: true, minify: true, outdir: join(stage, "dist") };
  const forNode = { platform: "node", external: ["vscode"], metafile: true };
  const { metafile } = await build({ ...common, ...forNode, entryPoints: ["src/extension.ts"] });
  writeFileSync(join(stage, "dist/LICENSES.txt"), licencesOf(Object.keys(metafile.inputs)));
  await build({ ...common, entryPoints: ["panel/panel.ts", "panel/panel.css"] });
  cpSync(program, join(stage, "bin/tensorls"), { dereference: true });
  cpSync(join(here, "../../LICENSE"), join(stage, "LICENSE"));
  for (const name of ["package.json", "README.md"]) cpSync(join(here, name), join(stage, name));
  await createVSIX({
    cwd: stage,
    packagePath: output,
    target: `${process.platform}-${process.arch}`,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(stage, { recursive: true });
}
