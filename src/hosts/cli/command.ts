import { Argument, Command as Parser, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { createCancelFlag } from "../../cancel.ts";
import { UserError, causeOf } from "../../errors.ts";
import { newAnswerFolder } from "../../tools/framework/answer-files.ts";
import { readCatalogue } from "../../tools/framework/catalogue.ts";
import type { Surroundings } from "../../tools/framework/context.ts";
import { Engine } from "../../tools/framework/engine.ts";
import type { Tool, ToolDescription } from "../../tools/framework/tool.ts";
import { loadTool } from "../../tools/index.ts";
import { checked } from "../shared/checked-arguments.ts";
import { declareArguments, parseJsonArgument } from "./arguments.ts";
import { paintAnswer, paintHelp } from "./colour.ts";
import { tuneCompilerForShortRun } from "./compiler-tuning.ts";
import { addTeamCommands } from "./team-commands.ts";
import { isTerminal, printAnswer, printError, showProgress } from "./terminal.ts";

function onProgress(message: string): void {
  // A tool that reports progress has much to do.
  tuneCompilerForShortRun();
  showProgress(message);
}

async function answer(parser: Parser, tool: Tool, args: Record<string, unknown>, audience: Surroundings["audience"]) {
  const { json, root } = parser.optsWithGlobals<{ json?: boolean; root?: string }>();
  const engine = new Engine({ isForOneUse: true });
  try {
    // Nothing sets the flag: with no handler for it, Ctrl-C ends the process at once, native threads included.
    const surroundings = { cwd: process.cwd(), root, audience, cancel: createCancelFlag(), onProgress };
    const outcome = await engine.run(tool, args, surroundings);
    if (outcome.failed) process.exitCode = 1;
    const answerFolder = audience === "model" || isTerminal() ? newAnswerFolder() : undefined;
    if (json) printAnswer(outcome.json());
    else printAnswer(await outcome.text(answerFolder), audience === "shell" ? paintAnswer : undefined);
  } finally {
    await engine.close();
  }
}

const examplesHelp = (examples: string[]) =>
  examples.length > 0 ? ["\nExamples:", ...examples.map((example) => `  canopy ${example}`)].join("\n") : "";

function buildProgram(catalogue: ToolDescription[]): Parser {
  const program = new Parser("canopy")
    .description("Code intelligence: graphs, navigation, search, review and renaming, with no build and no server.")
    .option("--json", "print the whole answer as JSON, with no token budget")
    .option("--root <folder>", "the workspace (default: the git work tree, else the folder given)")
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: (text) => printAnswer(text.trimEnd(), paintHelp) })
    .exitOverride();

  const isCommandFirst = catalogue.some(({ commands }) => commands.some(({ name }) => name === process.argv[2]));
  for (const tool of catalogue) {
    for (const command of tool.commands) {
      const parser = program.command(command.name).description(command.summary);
      // Declaring the flags of all commands would take milliseconds.
      if (isCommandFirst && command.name !== process.argv[2]) continue;
      const collectArguments = declareArguments(parser, tool, command);
      parser.addHelpText("after", examplesHelp(command.examples ?? []));
      parser.action(async () => answer(parser, await loadTool(tool.name), collectArguments(), "shell"));
    }
  }

  const call: Parser = program
    .command("call")
    .description("Run a tool with the arguments that Pi would pass, and print what the model would see")
    .addArgument(new Argument("<tool>", "the tool").choices(catalogue.map(({ name }) => name)))
    .argument("[arguments]", "a JSON object", "{}")
    .action(async (name: string, json: string) => {
      const tool = await loadTool(name);
      await answer(call, tool, await checked(tool, parseJsonArgument(json)), "model");
    });

  program
    .command("mcp")
    .description("Serve the tools to other agents and editors, over MCP on standard input and output")
    .argument("[directory]", "the root, outside which no path is read (default: the working directory)")
    .option("--write", "also offer edit and write")
    .addHelpText("after", examplesHelp(["mcp ~/work/shop --write"]))
    .action(async (directory: string | undefined, { write = false }: { write?: boolean }) => {
      const root = directory ?? program.opts<{ root?: string }>().root ?? ".";
      const { serveMcp } = await import("../mcp/mcp-server.ts");
      // Its file has error classes of its own.
      await serveMcp({ root, write }).catch((error) => Promise.reject(new UserError(causeOf(error))));
    });

  addTeamCommands(program);

  const firstExamples = catalogue.flatMap((tool) => tool.commands[0]?.examples?.slice(0, 1) ?? []);
  return program.addHelpText("after", examplesHelp(firstExamples));
}

/** Runs the command line of this process, and sets its exit status: 0 answered, 1 failed, 2 wrong usage. */
async function runCommandLine(): Promise<void> {
  try {
    await buildProgram(readCatalogue()).parseAsync();
  } catch (error) {
    // Commander has printed its own message, or the help that was asked for.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else if (!(error instanceof UserError)) throw error;
    else {
      printError(error.message);
      process.exitCode = error.exitStatus;
    }
  }
}

void runCommandLine();
