// Pi's entry. It only registers what the catalogue describes and passes calls on: all work happens in other threads.
import { CONFIG_DIR_NAME, type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { createRequire } from "node:module";
import { join } from "node:path";
import { causeOf } from "../../errors.ts";
import { packageRoot } from "../../package-root.ts";
import { newAnswerFolder, removeAnswerFolder } from "../../tools/framework/answer-files.ts";
import { listedParameters, readCatalogue } from "../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../tools/framework/tool.ts";
import type { Host } from "./companion.ts";
import { EngineThread } from "./engine-thread.ts";
import { registerOverrides } from "./overrides/register.ts";
import { renderResult } from "./rendering.ts";

const STATUS_KEY = "canopy";

const asContent = (text: string) => ({ content: [{ type: "text" as const, text }], details: {} });

const tell: Host["tell"] = (ctx, message, level) =>
  ctx.hasUI ? ctx.ui.notify(message, level) : console.error(message);

const loadBundle = (name: string): unknown => createRequire(import.meta.url)(join(packageRoot, "dist", name));

/** An extension that throws while loading would stop Pi, so a checkout that was never built only warns. */
function loadBuilt(pi: ExtensionAPI) {
  try {
    const tools = readCatalogue().filter((tool) => !tool.commandOnly);
    return { tools, companion: loadBundle("companion.js") as typeof import("./companion.ts") };
  } catch (error) {
    const warning = `pi-canopy is not built (dist/: ${causeOf(error).split("\n")[0]}). Run npm ci in ${packageRoot}.`;
    pi.on("session_start", (_event, ctx) => tell(ctx, warning, "warning"));
    return undefined;
  }
}

const needsNoIndex = ({ singleFile }: ToolDescription, args: Record<string, unknown>) =>
  typeof singleFile === "object" ? Object.entries(singleFile).every(([key, value]) => args[key] === value) : singleFile;

export default function canopy(pi: ExtensionAPI): void {
  const built = loadBuilt(pi);
  if (!built) return;
  const indexThread = new EngineThread();
  const singleFileThread = new EngineThread();
  const answerFolder = newAnswerFolder();
  const threadFor = (tool: ToolDescription, args: Record<string, unknown>) =>
    needsNoIndex(tool, args) ? singleFileThread : indexThread;
  const ownTools = built.tools.filter((tool) => !tool.overridesPi);

  for (const tool of ownTools) {
    const { name, description, promptSnippet, outputSchema } = tool;
    pi.registerTool({
      name,
      label: name,
      description,
      promptSnippet,
      parameters: listedParameters(tool),
      outputSchema,
      renderResult,
      async execute(_id, args, signal, onUpdate, { cwd, ui, sessionManager }) {
        let showsStatus = false;
        const onProgress = (message: string) => {
          showsStatus = true;
          ui.setStatus(STATUS_KEY, `canopy: ${message}`);
          onUpdate?.(asContent(message));
        };
        const { text, failed, json } = await threadFor(tool, args)
          .call({ tool: name, args, cwd, reader: sessionManager.getSessionId(), answerFolder }, { signal, onProgress })
          .finally(() => showsStatus && ui.setStatus(STATUS_KEY, undefined));
        return { ...asContent(text), isError: failed, ...(json && { structuredContent: JSON.parse(json) as never }) };
      },
    });
  }

  const { isOn } = built.companion.accompany(pi, {
    agentFolder: getAgentDir(),
    projectFolderName: CONFIG_DIR_NAME,
    toolNames: ownTools.map(({ name }) => name),
    cacheStatus: async (cwd) => (await singleFileThread.call({ tool: "status", args: {}, cwd, answerFolder })).text,
    tell,
  });
  if (process.env.PI_CODEBASE_API_URL) {
    const { joinTeam } = loadBundle("team-companion.js") as typeof import("./team-companion.ts");
    const search = async (query: string, cwd: string) =>
      (await indexThread.call({ tool: "search_codebase", args: { query }, cwd, answerFolder })).text;
    joinTeam(pi, { agentFolder: getAgentDir(), search, tell });
  }
  // Last, so that its notices are added to results that are already compressed.
  registerOverrides(pi, { tools: built.tools, answerFolder, threadFor, isOn, tell });

  pi.on("session_shutdown", async () => {
    await Promise.all([indexThread.close(), singleFileThread.close()]);
    await removeAnswerFolder(answerFolder);
  });
}
