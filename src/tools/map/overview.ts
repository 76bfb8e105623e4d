import { posix } from "node:path";
import { shorten, signatureOf } from "../../analysis/describe.ts";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import { type Overview, overviewOf } from "../../analysis/overview/index.ts";
import { UserError } from "../../errors.ts";
import { type Layout, withRemarks } from "../framework/layout.ts";
import { notesOnSkipped } from "../framework/list.ts";
import type { View } from "../framework/tool.ts";
import { Inquiry } from "../navigation/inquiry.ts";
import { counted, firstFew } from "../structural/notes.ts";
import { namedSignature } from "./outline-text.ts";
import { type Answerer, DEFAULT_DEPTH, type MapArguments } from "./view.ts";

export interface OverviewRow extends Omit<Overview, "centralSymbols"> {
  directory: string;
  /** All files, source or not. */
  files: number;
  centralSymbols: { file: string; line: number; name: string; kind: string; signature: string; users: number }[];
}

/** How many central files and symbols the text shows. Its other lists are in proportion. */
const DEFAULT_LIMIT = 12;
const SIGNATURE_WIDTH = 110;

export const overview: Answerer<OverviewRow> = async ({ context, args, path, displayFor }) => {
  const inquiry = await Inquiry.open(context, { ...args, directory: path });
  const { codebase, target, files, isTest, deadline } = inquiry;
  const display = displayFor(target);
  const { scope } = target;
  if (target.isFile) throw new UserError(`${display(scope)} is a file. Ask for its outline, or give a folder.`);
  const found = overviewOf(codebase, { scope, paths: files, depth: args.depth ?? DEFAULT_DEPTH, isTest, deadline });
  const limit = args.limit ?? DEFAULT_LIMIT;
  const row: OverviewRow = {
    directory: display(scope),
    files: files.length,
    ...found,
    folders: found.folders.map((each) => ({ ...each, path: display(each.path) })),
    entryPoints: found.entryPoints.map((each) => ({ ...each, file: display(each.file) })),
    centralFiles: found.centralFiles.slice(0, limit).map((each) => ({ ...each, file: display(each.file) })),
    centralSymbols: found.centralSymbols.slice(0, limit).map(({ definition, users }) => ({
      file: display(definition.file.path),
      line: definition.line,
      name: qualifiedName(codebase, definition),
      kind: kindOf(codebase, definition),
      signature: shorten(signatureOf(definition), SIGNATURE_WIDTH),
      users,
    })),
    dependencies: found.dependencies.map((each) => ({ ...each, from: display(each.from), to: display(each.to) })),
    cycles: found.cycles.map((each) => ({ files: each.files.map(display), cycle: each.cycle.map(display) })),
  };
  const refused = files.filter((each) => (codebase.snapshot.summary(each)?.status ?? "parsed") !== "parsed");
  const folders = inquiry.skipped.filter(({ file }) => file.endsWith("/") && !file.endsWith("__pycache__/"));
  const notes = [...inquiry.notes(), ...notesOnSkipped(folders, display)];
  if (refused.length > 0) notes.push(`Not parsed (too large, minified or binary): ${firstFew(refused.map(display))}`);
  return { rows: [row], notes };
};

const size = (lines: number) => (lines < 1000 ? `${lines}` : `${(lines / 1000).toFixed(lines < 10_000 ? 1 : 0)}k`);

function section(heading: string, lines: readonly string[], total = lines.length): string[] {
  const rest = total > lines.length ? [` … ${total - lines.length} more`] : [];
  return lines.length > 0 ? [`${heading}:`, ...lines.map((line) => ` ${line}`), ...rest] : [];
}

/** The largest, in order of path. A folder is no smaller than those in it, so it is shown whenever they are. */
function folderLines({ folders }: OverviewRow, most: number): string[] {
  const shown = new Set([...folders].sort((a, b) => b.lines - a.lines || a.depth - b.depth).slice(0, most));
  const outer: string[] = [];
  return folders
    .filter((each) => shown.has(each))
    .map(({ path, depth, files, lines }) => {
      outer[depth] = path;
      const name = depth > 1 ? posix.relative(`/${outer[depth - 1]}`, `/${path}`) : path;
      return `${" ".repeat(depth - 1)}${name}/ ${files}, ${size(lines)}`;
    });
}

function dependencyLines(dependencies: OverviewRow["dependencies"]): string[] {
  const byFolder = new Map<string, string[]>();
  for (const { from, to, files } of dependencies) byFolder.set(from, [...(byFolder.get(from) ?? []), `${to} ${files}`]);
  return [...byFolder].map(([from, targets]) => `${from} -> ${targets.join(", ")}`);
}

function cycleLine({ files, cycle }: OverviewRow["cycles"][number]): string {
  return (
    [...cycle, cycle[0]].join(" -> ") +
    (files.length > cycle.length ? ` (tangled with ${files.length - cycle.length} more)` : "")
  );
}

/** `most` is the length of the lists of central files and symbols. */
function overviewText(row: OverviewRow, most: number): string {
  const { languages, testFiles, entryPoints, dependencies, cycles } = row;
  const sources = languages.map(
    ({ language, files, lines }) => `${language} ${counted(files, "file")}, ${size(lines)} lines`,
  );
  const tests = testFiles > 0 ? ` (${testFiles} of tests)` : "";
  const [few, many] = [Math.ceil(most / 2), most * 2];
  const shownDependencies = dependencies.slice(0, many);
  const byFolder = dependencyLines(shownDependencies);
  const symbols = row.centralSymbols.slice(0, most);
  return [
    `${row.directory}: ${counted(row.files, "file")}${tests}. ${sources.join("; ") || "No source in a known language"}.`,
    ...section("Folders (source files, lines)", folderLines(row, many), row.folders.length),
    ...section(
      "Entry points",
      entryPoints.slice(0, few).map(({ file, line, reason }) => `${file}${line > 1 ? `:${line}` : ""} (${reason})`),
      entryPoints.length,
    ),
    ...section(
      "Central files (files that use it)",
      row.centralFiles.slice(0, most).map(({ file, users }) => `${file} ${users}`),
    ),
    ...section(
      "Central symbols",
      symbols.map(
        ({ file, line, name, kind, signature }) =>
          `${file}:${line} ${namedSignature(
            name
              .split(".")
              .slice(/method|field|variant/.test(kind) ? -2 : -1)
              .join("."),
            signature,
          )}`,
      ),
    ),
    ...section(
      "Dependencies between folders (using files)",
      byFolder,
      byFolder.length + dependencies.length - shownDependencies.length,
    ),
    ...section("Import cycles", cycles.slice(0, few).map(cycleLine), cycles.length),
  ].join("\n");
}

/** Under a tight budget every list gets shorter, and none is lost. */
export function overviewLayout(rows: readonly OverviewRow[], { args }: View<MapArguments>): Layout {
  const limit = args.limit ?? DEFAULT_LIMIT;
  return {
    size: limit,
    text: (count, remarks) => withRemarks(rows.map((row) => overviewText(row, count)).join("\n\n"), remarks),
    describeCut: (count) => `Lists are cut to about ${count} of ${limit} rows.`,
  };
}
