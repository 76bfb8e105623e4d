import type { Static, TObject, TSchema } from "typebox";
import type { ToolContext } from "./context.ts";
import type { Layout } from "./layout.ts";

/** A tool's whole answer, as `--json` prints it: plain data, never cut. */
export interface Answer {
  /** What the reader should know besides: what was skipped, partial or uncertain. */
  notes: string[];
}

/** A way to run a tool from the shell. Parameters that are neither positional nor preset become `--kebab-case` flags. */
export interface Command<Parameter extends string = string> {
  name: string;
  summary: string;
  /** In order. One that the schema makes optional may be left out; a list comes last and takes all the rest. */
  positionals?: Parameter[];
  /** Arguments that this command fixes. */
  preset?: Partial<Record<Parameter, unknown>>;
  /** Further spellings of flags, such as `{ language: "lang" }`. */
  aliases?: Partial<Record<Parameter, string>>;
  /** The tool's parameters that mean nothing for this command. */
  omit?: Parameter[];
  /** For the help, without the leading `canopy`. */
  examples?: string[];
}

/** What hosts know of a tool without loading it. The bundler saves this as JSON, so it is plain data. */
export interface ToolDescription<Parameters extends TObject = TObject> {
  name: string;
  /** Sent with every request to the model, as the parameters and the snippet are: each word costs. */
  description: string;
  /** The tool's line in Pi's system prompt, which does not list a tool without one. */
  promptSnippet?: string;
  /** Further lines for Pi's system prompt. Only overrides have them. */
  promptGuidelines?: string[];
  parameters: Parameters;
  /** If given, Pi's scripts receive the answer itself and not its text. */
  outputSchema?: TSchema;
  commands: Command<Extract<keyof Parameters["properties"], string>>[];
  /** Optional parameters that the model is not told of. They remain flags, and work if passed. */
  unlistedParameters?: Extract<keyof Parameters["properties"], string>[];
  /** Takes the place of Pi's own tool of this name, unless it is switched off or another extension has done so. */
  overridesPi?: boolean;
  changesFiles?: boolean;
  mayUseNetwork?: boolean;
  /** Not offered to models at all. */
  commandOnly?: boolean;
  /** Needs no index, and so runs on a thread of its own in Pi and never waits for indexing. Or only with these arguments. */
  singleFile?: boolean | Partial<Record<Extract<keyof Parameters["properties"], string>, unknown>>;
}

export interface View<Arguments> {
  args: Arguments;
  /** A parameter as the reader would write it: `offset=50` for a model, `--offset 50` in a shell. */
  spell: (parameter: string, value?: string | number) => string;
}

export interface Tool<
  Parameters extends TObject = TObject,
  Result extends Answer = Answer,
> extends ToolDescription<Parameters> {
  /** Throws a UserError for whatever the user can mend. */
  run(args: Static<Parameters>, context: ToolContext): Result | Promise<Result>;
  /** The text for the model, without the notes. A string is cut between lines; a layout says how to cut itself. */
  render(answer: Result, view: View<Static<Parameters>>): string | Layout;
  /** Whether an answer, though shown, counts as a failure: one of several symbols was not found, say. */
  failed?(answer: Result): boolean;
  /** For an override: the `details` that Pi's renderer for the built-in tool reads. Keep them small. */
  details?(answer: Result): object | undefined;
  /** The budget of a call that names none, if not the usual one. Infinity for a tool that cuts its own text. */
  defaultMaxTokens?: number;
  /** Turns other shapes of the arguments into the schema's, before they are checked. */
  prepareArguments?(given: Record<string, unknown>): Record<string, unknown>;
}

/** Infers the types of a tool's arguments and answer. */
export function defineTool<Parameters extends TObject, Result extends Answer>(tool: Tool<Parameters, Result>) {
  return tool;
}
