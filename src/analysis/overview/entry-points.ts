// Where a project starts: what its manifests name, and what its languages run.
import { join, posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import type { Snapshot } from "../../index/snapshot.ts";
import { familyOf } from "../../languages/catalog.ts";
import { Manifests, objectIn } from "../../languages/ecmascript/manifests.ts";
import { folderOf, joinPath } from "../../languages/paths.ts";
import { sourceBehind } from "../../languages/ecmascript/specifiers.ts";
import { Cargo } from "../../languages/rust/cargo.ts";
import { type Expression, Flag } from "../../native/facts/index.ts";
import { SourceText } from "../../workspace/source-text.ts";

export interface EntryPoint {
  file: string;
  line: number;
  reason: string;
}

const at = (file: string | undefined, reason: string, line = 1): EntryPoint[] => (file ? [{ file, line, reason }] : []);

const leavesOf = (value: unknown): string[] =>
  typeof value === "string"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(leavesOf)
      : [];

function ofPackages(snapshot: Snapshot): EntryPoint[] {
  const manifests = new Manifests(snapshot);
  return snapshot.filesNamed("package.json").flatMap((path) => {
    const owner = manifests.packageAt(folderOf(path));
    if (!owner) return [];
    const start = leavesOf(objectIn(owner.content.scripts).start).flatMap(
      (line) => line.match(/[\w./-]+\.[cm]?[jt]sx?\b/) ?? [],
    );
    const fields = {
      bin: owner.content.bin,
      start,
      main: owner.content.main,
      module: owner.content.module,
      exports: owner.content.exports,
    };
    return Object.entries(fields).flatMap(([field, value]) =>
      leavesOf(value)
        .filter((target) => !/\*|\.json$|\.d\.[cm]?ts$/.test(target))
        .flatMap((target) => at(sourceBehind(snapshot, manifests, owner, target), `package.json ${field}`)),
    );
  });
}

function scriptsInPyproject(text: string): [name: string, target: unknown][] {
  const { project, tool } = parseToml(text);
  const tables = [objectIn(project).scripts, objectIn(project)["gui-scripts"], objectIn(objectIn(tool).poetry).scripts];
  return tables.flatMap((table) => Object.entries(objectIn(table)));
}

function ofPythonScripts(snapshot: Snapshot): EntryPoint[] {
  return snapshot.filesNamed("pyproject.toml").flatMap((manifest) =>
    (snapshot.manifest(manifest, scriptsInPyproject) ?? []).flatMap(([name, target]) => {
      const [module = "", called = ""] = String(target).split(":");
      const stems = ["", "src"].map((root) => joinPath(folderOf(manifest), root, module.trim().replaceAll(".", "/")));
      const file = stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]).find((path) => snapshot.has(path));
      return at(file, `script ${name}`, file ? snapshot.source(file)?.declarations(called.trim())[0]?.line : 1);
    }),
  );
}

function ofCrates(snapshot: Snapshot): EntryPoint[] {
  const cargo = new Cargo(snapshot);
  const libraries = snapshot
    .filesNamed("Cargo.toml")
    .flatMap((path) => cargo.packageAround(folderOf(path))?.library ?? []);
  return libraries.filter((path) => snapshot.has(path)).flatMap((path) => at(path, "crate root"));
}

function ofMainFunctions(snapshot: Snapshot): EntryPoint[] {
  return snapshot.filesDeclaring("main").flatMap((file) => {
    const family = familyOf(file.language) ?? "";
    if (!["c", "dart", "go", "java", "rust"].includes(family)) return [];
    const main = file
      .declarations("main")
      .find((each) => each.isCallable && (family === "java" || (!each.parent && !each.hasOwner)));
    return main ? at(file.path, "main function", main.line) : [];
  });
}

/** A static `Main`, or the statements of a Program.cs that stand for one. */
function ofDotnetPrograms(snapshot: Snapshot): EntryPoint[] {
  const mains = snapshot
    .filesDeclaring("Main")
    .flatMap((file) => (file.language === "csharp" ? file.declarations("Main") : []))
    .filter((each) => each.kind === "method" && each.is(Flag.static));
  const runsAtTop = (path: string) =>
    snapshot
      .source(path)
      ?.expressions(["call"])
      .some(({ scope }) => scope.id === 0);
  return [
    ...mains.flatMap(({ file, line }) => at(file.path, "main function", line)),
    ...snapshot
      .filesNamed("Program.cs")
      .filter(runsAtTop)
      .flatMap((path) => at(path, "top-level statements")),
  ];
}

function ofMainAttributes(snapshot: Snapshot): EntryPoint[] {
  return ["main", "UIApplicationMain", "NSApplicationMain"].flatMap((name) =>
    snapshot.filesMentioning(name).flatMap((file) => {
      const attribute =
        file.language === "swift" && file.expressions(["name"], name).find((each) => each.is(Flag.type));
      return attribute ? at(file.path, `@${name}`, attribute.line) : [];
    }),
  );
}

/** Each name, and the line in which it asks whether the file is being run. */
const GUARDS: Record<string, RegExp> = {
  __name__: /^if\b.*__main__/,
  __FILE__: /^\s*if\b.*\$(?:0|PROGRAM_NAME)/,
  main: /\b(?:require|import\.meta)\.main\b/,
};

function ofGuards(snapshot: Snapshot): EntryPoint[] {
  const lineOf = ({ file, start }: Expression) => {
    try {
      const text = SourceText.read(join(snapshot.root, file.path), Infinity);
      const line = text.lineAround(start);
      return text.bytes.toString("utf8", line.start, line.end);
    } catch {
      return "";
    }
  };
  return Object.entries(GUARDS).flatMap(([name, guard]) =>
    snapshot.filesMentioning(name).flatMap((file) => {
      const found = file
        .expressions(["name", "member"], name)
        .find((each) => !each.scope.enclosing && guard.test(lineOf(each)));
      return found ? at(file.path, "runs as a script", found.line) : [];
    }),
  );
}

const CONVENTIONS: [RegExp, string][] = [
  [/(?:^|\/)__main__\.py$/, "python -m"],
  [/(?:^|\/)main\.swift$/, "runs as a script"],
  [/(?:^|\/)config\.ru$/, "web application"],
  [/(?:^|\/)lib\/[^/]+\/application\.ex$/, "OTP application"],
  [/^(?:src\/)?(?:main|init)\.lua$|^plugin\/[^/]+\.lua$|^(?:main|run|install|entrypoint)\.sh$/, "by its name"],
  [/^(?:(?:src|lib)\/)?(?:index|main|app|server|cli)\.(?:[cm]?[jt]sx?|py|rb)$/, "by its name"],
];

function ofConventions(snapshot: Snapshot, scope: string): EntryPoint[] {
  return snapshot.files.sources.flatMap((path) => {
    const inScope = scope ? path.slice(scope.length + 1) : path;
    const reason = CONVENTIONS.find(([pattern]) => pattern.test(inScope))?.[1];
    if (reason) return at(path, reason);
    const application = /(?:^|\/)[wa]sgi\.py$/.test(path) && snapshot.source(path)?.top.named("application")[0];
    if (application) return at(path, "web application", application.line);
    const stem =
      /^(?:(?:src|lib)\/)?[^/]+(?=\/__init__\.py$)|^(?:lib\/)?[^/]+(?=\.rb$)/.test(inScope) &&
      path.replace(/\.rb$/, "");
    const isRoot =
      stem && (stem === path ? !snapshot.has(posix.join(path, "../../__init__.py")) : snapshot.hasFolder(stem));
    return isRoot ? at(path, "package root") : [];
  });
}

/** One for each file in the scope, those that a manifest names first. */
export function entryPointsOf(snapshot: Snapshot, scope: string): EntryPoint[] {
  const finders = [
    ofPackages,
    ofPythonScripts,
    ofCrates,
    ofMainFunctions,
    ofDotnetPrograms,
    ofMainAttributes,
    ofGuards,
    ofConventions,
  ];
  const byFile = new Map<string, EntryPoint>();
  for (const entry of finders.flatMap((find) => find(snapshot, scope))) {
    if ((!scope || entry.file.startsWith(`${scope}/`)) && !byFile.has(entry.file)) byFile.set(entry.file, entry);
  }
  return [...byFile.values()];
}
