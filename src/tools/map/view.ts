// What the views of code_map share: their arguments, and the way each takes several paths.
import { posix } from "node:path";
import picomatch from "picomatch";
import * as Type from "typebox";
import { CancelledError, UserError } from "../../errors.ts";
import type { Target, ToolContext } from "../framework/context.ts";
import { budgetParameters, pageParameters, stringEnum } from "../framework/parameters.ts";
import { DEFAULT_TIMEOUT_SECONDS, inquiryParameters } from "../navigation/inquiry.ts";

export const DEFAULT_DEPTH = 2;

const { testPath, timeout, excludeDirs, maxFileSize } = inquiryParameters;

export const mapParameters = Type.Object({
  view: Type.Optional(stringEnum(["overview", "files", "outline", "unused"])),
  paths: Type.Optional(Type.Array(Type.String())),
  depth: Type.Optional(Type.Integer({ minimum: 0 })),
  glob: Type.Optional(Type.String()),
  language: Type.Optional(Type.String()),
  only: Type.Optional(Type.Array(stringEnum(["public", "undocumented"]))),
  format: Type.Optional(stringEnum(["text", "json"])),
  testPath,
  timeout,
  excludeDirs,
  maxFileSize,
  ...pageParameters,
  ...budgetParameters,
});
export type MapArguments = Type.Static<typeof mapParameters>;

export interface Part<Row> {
  rows: Row[];
  notes: string[];
}

/** Answers for one path, or for the workspace. `displayFor` gives the function that spells the answer's paths. */
export type Answerer<Row> = (request: {
  context: ToolContext;
  args: MapArguments;
  path: string | undefined;
  displayFor: (target: Target) => Target["display"];
}) => Promise<Part<Row>>;

/** In order, within one deadline. Among several paths, one that fails is reported and the rest are answered. */
export async function answerEach<Row>(context: ToolContext, args: MapArguments, answer: Answerer<Row>) {
  const paths = args.paths?.length ? [...new Set(args.paths)] : [undefined];
  const started = Date.now();
  const parts: Part<Row>[] = [];
  const errors: { path: string; message: string }[] = [];
  for (const path of paths) {
    // A command's paths start at the folder given, which would not tell several folders apart.
    const displayFor = ({ display, scope }: Target) =>
      paths.length > 1 && display(scope) === "."
        ? (file: string) => posix.join(context.display(context.resolve(path!)), display(file))
        : display;
    const timeout = Math.max(0, (args.timeout ?? DEFAULT_TIMEOUT_SECONDS) - (Date.now() - started) / 1000);
    try {
      parts.push(await answer({ context, args: { ...args, timeout }, path, displayFor }));
    } catch (error) {
      if (paths.length === 1 || !(error instanceof UserError) || error instanceof CancelledError) throw error;
      errors.push({ path: path!, message: error.message });
    }
  }
  const notes = [...errors.map(({ message }) => message), ...parts.flatMap((part) => part.notes)];
  return { rows: parts.flatMap((part) => part.rows), notes: [...new Set(notes)], errors };
}

/** Rows under a heading each time that `headingOf` changes. */
export function underHeadings<Row>(
  rows: readonly Row[],
  headingOf: (row: Row) => string,
  write: (row: Row) => string,
): string {
  const lines: string[] = [];
  let current = "";
  for (const row of rows) {
    const heading = headingOf(row);
    if (heading !== current) lines.push((current = heading));
    lines.push(write(row));
  }
  return lines.join("\n");
}

export const pathInScope = (path: string, scope: string) => (scope && path.slice(scope.length + 1)) || path;

/** A glob without a slash fits a name at any depth. One with a slash starts at the scope, or as paths are shown. */
export function globTest(
  glob: string | undefined,
  scope: string,
  display: Target["display"],
): (path: string) => boolean {
  const [, negation, pattern] = /^(!?)(?:\.\/)?(.*)$/s.exec(glob?.trim() ?? "")!;
  if (!pattern) return () => true;
  const matches = picomatch(pattern.endsWith("/") ? `${pattern}**` : pattern, {
    dot: true,
    basename: !pattern.includes("/"),
  });
  return (path) => (matches(pathInScope(path, scope)) || matches(display(path))) === !negation;
}
