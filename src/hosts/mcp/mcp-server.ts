// The tools over the Model Context Protocol, on standard input and output. Bundled into a file of its own.
import { type CallToolResult, Server, type ServerContext, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../../package.json" with { type: "json" };
import { causeOf } from "../../errors.ts";
import { listedParameters } from "../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../tools/framework/tool.ts";
import { guidanceFor } from "../shared/guidance.ts";
import { RootedSession } from "../shared/rooted-session.ts";

export interface McpOptions {
  root: string;
  /** Whether to offer the tools that change files. */
  write: boolean;
}

// No output schema: clients pass structured content to the model in place of the text, and it knows no token budget.
const listing = (tool: ToolDescription): Tool => ({
  name: tool.name,
  title: tool.promptSnippet,
  description: tool.description,
  inputSchema: listedParameters(tool) as object as Tool["inputSchema"],
  annotations: {
    readOnlyHint: !tool.changesFiles,
    destructiveHint: tool.changesFiles === true,
    idempotentHint: !tool.changesFiles,
    openWorldHint: tool.mayUseNetwork === true,
  },
});

function progressReporter({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  if (progressToken === undefined) return undefined;
  return (message: string) => {
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

function createServer(session: RootedSession, { write }: McpOptions): Server {
  const offered = session.tools.filter(({ commandOnly, changesFiles }) => !commandOnly && (write || !changesFiles));
  const names = offered.map(({ name }) => name);
  const about = { name: manifest.name, version: manifest.version };
  const server = new Server(about, { capabilities: { tools: {} }, instructions: guidanceFor(names) });
  const result = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: "text", text }], isError });

  server.setRequestHandler("tools/list", () => ({ tools: offered.map(listing) }));
  server.setRequestHandler("tools/call", async ({ params: { name, arguments: args = {} } }, context) => {
    if (!names.includes(name)) {
      const isWithheld = session.tools.some((tool) => tool.name === name && !tool.commandOnly);
      return result(isWithheld ? `${name} needs \`canopy mcp --write\`.` : `There is no tool named ${name}.`, true);
    }
    const options = { signal: context.mcpReq.signal, onProgress: progressReporter(context) };
    return session.call(name, args, "text", options).then(
      ({ text, failed }) => result(text, failed),
      (error) => result(causeOf(error), true),
    );
  });
  return server;
}

/** Serves until the client closes its end, or ends the process. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const session = new RootedSession(options.root);
  const connection = serveStdio(() => createServer(session, options));
  await new Promise((stop) => {
    process.stdin.once("close", stop).once("end", stop);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  });
  await connection.close();
  await session.close();
}
