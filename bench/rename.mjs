// Renames seeded symbols in a copy of each tree, one after another, and asks the language's own checker after each
// whether it reports anything new.
//
//   node bench/rename.mjs [--count 30] [--seed 1] TREE…
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import ts from "typescript";
import { openCodebase } from "../src/analysis/codebase.ts";
import { qualifiedName } from "../src/analysis/naming.ts";
import { outlineOf } from "../src/analysis/outline.ts";
import { createCancelFlag } from "../src/cancel.ts";
import { commitSplices } from "../src/edit/commit.ts";
import { UserError } from "../src/errors.ts";
import { ToolContext } from "../src/tools/framework/context.ts";
import { planRenameFor } from "../src/tools/rename/plan.ts";
import { Workspace } from "../src/workspace/workspace.ts";

const options = { count: { type: "string", default: "30" }, seed: { type: "string", default: "1" } };
const { values, positionals: trees } = parseArgs({ options, allowPositionals: true });

/** One program that lives on, so that only what a rename touched is checked again. */
function typescriptChecker(root, paths) {
  const settings = { strict: true, noEmit: true, skipLibCheck: true, target: "esnext", module: "preserve", types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, root);
  const host = ts.createIncrementalCompilerHost(options);
  const { getSourceFile } = host;
  const parsed = new Map();
  host.getSourceFile = (path, ...rest) => {
    const known = parsed.get(path);
    if (!known || (path.startsWith(root) && known.text !== host.readFile(path)))
      parsed.set(path, getSourceFile(path, ...rest));
    return parsed.get(path);
  };
  const files = paths.map((path) => join(root, path));
  let program;
  return () => {
    program = ts.createSemanticDiagnosticsBuilderProgram(files, options, host, program);
    return [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()].map(
      ({ file, start, code }) =>
        `${file.fileName.slice(root.length + 1)}:${file.getLineAndCharacterOfPosition(start).line + 1} TS${code}`,
    );
  };
}

const goChecker = (root) => () => {
  const { stderr, error } = spawnSync("go", ["vet", "./..."], { cwd: root, encoding: "utf8" });
  if (error) throw error;
  return stderr.match(/[\w./-]+\.go:\d+/g) ?? [];
};

/** A rename moves no line, so each gives its complaints by their places. */
const CHECKERS = { ".ts": typescriptChecker, ".go": goChecker };

const symbolsIn = (entries) => entries.flatMap(({ definition, members }) => [definition, ...symbolsIn(members)]);

async function prove(tree, scratch) {
  const root = fs.mkdtempSync(join(scratch, "tree-"));
  fs.cpSync(tree, root, { recursive: true, dereference: true });
  const workspace = new Workspace(root);
  const { files } = await openCodebase(workspace);
  const withExtension = (extension) => files.filter((path) => path.endsWith(extension));
  const [extension] = Object.keys(CHECKERS).sort((a, b) => withExtension(b).length - withExtension(a).length);
  const check = CHECKERS[extension](root, withExtension(extension));
  const known = new Set(check());
  let hasObjected = false;
  const tally = { clean: 0, refused: 0, brokeButListed: 0, brokeInSilence: 0, places: 0 };

  for (let draw = 0; tally.clean + tally.brokeButListed + tally.brokeInSilence < Number(values.count); draw++) {
    const { codebase } = await openCodebase(workspace);
    const all = withExtension(extension).flatMap((path) => {
      const file = codebase.snapshot.source(path);
      return file ? symbolsIn(outlineOf(codebase, file)) : [];
    });
    const picked = all[createHash("sha1").update(`${values.seed}:${draw}`).digest().readUInt32BE() % all.length];
    const symbol = `${picked.file.path}:${qualifiedName(codebase, picked)}@${picked.line}`;
    const newName = picked.name + (/[a-z]/.test(picked.name) ? "Anew" : "_ANEW");
    const context = new ToolContext({ cwd: root, audience: "shell", cancel: createCancelFlag() }, () => workspace);
    let plan;
    try {
      plan = await planRenameFor(context, { symbol, newName });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      tally.refused++;
      console.log(`  refused ${symbol}: ${error.message}`);
      continue;
    }
    // A checker that is not running would pass everything, so it must first object to a rename that is half done.
    const [first] = plan.files;
    if (!hasObjected && first.splices.length > 1) {
      fs.writeFileSync(first.path, first.before.spliced(first.splices.slice(1)).bytes);
      hasObjected = check().some((complaint) => !known.has(complaint));
      fs.writeFileSync(first.path, first.before.bytes);
    }
    commitSplices(context.anchors, plan.files);
    const news = check().filter((complaint) => !known.has(complaint));
    tally.places += plan.files.reduce((sum, { splices }) => sum + splices.length, 0);
    const outcome = news.length === 0 ? "clean" : plan.leftAlone.length > 0 ? "brokeButListed" : "brokeInSilence";
    tally[outcome]++;
    if (news.length === 0) continue;
    console.log(`  ${outcome} ${symbol}: ${news.slice(0, 5).join(", ")}\n${plan.summary.replace(/^/gm, "    ")}`);
    for (const { path, before } of plan.files) fs.writeFileSync(path, before.bytes);
  }
  await workspace.close();
  if (!hasObjected) throw new Error(`The checker never objected to broken code in ${tree}, so this proves nothing.`);
  console.log(`${tree} (${known.size} complaints before): ${JSON.stringify(tally)}`);
  return tally.brokeButListed + tally.brokeInSilence === 0;
}

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "canopy-rename-")));
process.env.CANOPY_CACHE_DIR = join(scratch, "cache");
try {
  if (trees.length === 0) throw new Error("Name at least one tree of TypeScript or Go.");
  for (const tree of trees) if (!(await prove(tree, scratch))) process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
