// Puts the parts of the extension together. They only describe tools and pass calls on: the work is done in other threads.
import { type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { createRequire } from "node:module";
import { BroadcastChannel } from "node:worker_threads";
import { newAnswerFolder, removeAnswerFolder } from "../../tools/framework/answer-files.ts";
import { listedParameters, needsNoIndex, readCatalogue } from "../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../tools/framework/tool.ts";
import { compressBashResult } from "./bash-results.ts";
import { EngineThread } from "../shared/engine-thread.ts";
import { guidanceFor } from "../shared/guidance.ts";
import { registerNu } from "./nu.ts";
import { Nudger } from "./nudges.ts";
import type { OverrideHost } from "./overrides/host.ts";
import { registerOverrides } from "./overrides/register.ts";
import { renderResult, rendererOfCall, tell } from "./rendering.ts";
import { type SettingsOf, trackSettings } from "./settings.ts";
import { registerSlashCommand } from "./slash-command.ts";

const STATUS_KEY = "canopy";
/** As in search/embedding/background.ts, which is too heavy to import here. */
const EMBEDDING_CHANNEL = "canopy-embedding";

const asContent = (text: string) => ({ content: [{ type: "text" as const, text }], details: {} });

function registerTool(pi: ExtensionAPI, tool: ToolDescription, host: OverrideHost): void {
  const { name, description, promptSnippet, outputSchema } = tool;
  pi.registerTool({
    name,
    label: name,
    description,
    promptSnippet,
    parameters: listedParameters(tool),
    outputSchema,
    renderCall: rendererOfCall(name),
    renderResult,
    async execute(_id, args, signal, onUpdate, { cwd, ui, sessionManager }) {
      let showsStatus = false;
      const onProgress = (message: string) => {
        showsStatus = true;
        ui.setStatus(STATUS_KEY, `canopy: ${message}`);
        onUpdate?.(asContent(message));
      };
      const request = { tool: name, args, cwd, reader: sessionManager.getSessionId(), answerFolder: host.answerFolder };
      const { text, failed, json } = await host
        .threadFor(tool, args)
        .call(request, { signal, onProgress })
        .finally(() => showsStatus && ui.setStatus(STATUS_KEY, undefined));
      return { ...asContent(text), isError: failed, ...(json && { structuredContent: JSON.parse(json) as never }) };
    },
  });
}

/** Compresses what bash printed, and adds nudges. Calls themselves are never looked at, so none is blocked or changed. */
function amendResults(pi: ExtensionAPI, settingsOf: SettingsOf): void {
  const nudger = new Nudger();
  pi.on("tool_result", async (event, ctx) => {
    const { toolName: tool, input, content, structuredContent, isError, parentToolCallId } = event;
    const last = content.at(-1);
    // The result of a nested call goes to a script, which takes it for data.
    if (parentToolCallId || last?.type !== "text") return undefined;
    const settings = settingsOf(ctx);
    let { text } = last;
    if (tool === "bash" && settings.isOn("compress"))
      text = (await compressBashResult(event, text, ctx.signal)) ?? text;
    const nudge =
      !isError && settings.isOn("nudges") && nudger.nudgeFor({ tool, input, output: text }, pi.getActiveTools());
    if (nudge) text += text.endsWith("\n") ? nudge : `\n${nudge}`;
    return text === last.text
      ? undefined
      : { content: [...content.slice(0, -1), { ...last, text }], structuredContent };
  });
}

/** Embedding goes on after the search that started it has returned. */
function showEmbeddingProgress(pi: ExtensionAPI): void {
  let channel: BroadcastChannel | undefined;
  pi.on("tool_execution_start", ({ toolName }, { ui }) => {
    if (toolName !== "search_codebase" || channel) return;
    channel = new BroadcastChannel(EMBEDDING_CHANNEL);
    channel.unref();
    channel.onmessage = (event) => ui.setStatus(EMBEDDING_CHANNEL, (event as { data: string }).data || undefined);
  });
  pi.on("session_shutdown", () => {
    channel?.close();
    channel = undefined;
  });
}

export function accompany(pi: ExtensionAPI): void {
  const tools = readCatalogue().filter((tool) => !tool.commandOnly);
  const ownTools = tools.filter((tool) => !tool.overridesPi);
  const [indexThread, singleFileThread] = [new EngineThread(), new EngineThread()];
  const answerFolder = newAnswerFolder();
  const settingsOf = trackSettings(pi);
  const host: OverrideHost = {
    tools,
    answerFolder,
    threadFor: (tool, args) => (needsNoIndex(tool, args) ? singleFileThread : indexThread),
    isOn: (name, ctx) => settingsOf(ctx).isOn(name),
    tell,
  };

  for (const tool of ownTools) registerTool(pi, tool, host);
  registerSlashCommand(pi, settingsOf, {
    toolNames: ownTools.map(({ name }) => name),
    cacheStatus: async (cwd) =>
      (await singleFileThread.call({ tool: "status", args: { brief: true }, cwd, answerFolder })).text,
  });
  pi.on("session_start", async (_event, ctx) => {
    for (const problem of settingsOf(ctx).problems) tell(ctx, `pi-canopy: ${problem}`, "warning");
    if (settingsOf(ctx).isOn("nu")) await registerNu(pi);
  });
  pi.on("before_agent_start", ({ systemPromptOptions }, ctx) => {
    const guidance = settingsOf(ctx).isOn("guidance") && guidanceFor(pi.getActiveTools());
    if (guidance) systemPromptOptions.sections.canopy = guidance;
  });
  showEmbeddingProgress(pi);
  amendResults(pi, settingsOf);
  // After that, so that their notices are added to results that are already compressed.
  registerOverrides(pi, host);

  if (process.env.PI_CODEBASE_API_URL) {
    const { joinTeam } = createRequire(import.meta.url)("./team-companion.js") as typeof import("./team-companion.ts");
    const search = async (query: string, cwd: string) =>
      (await indexThread.call({ tool: "search_codebase", args: { query }, cwd, answerFolder })).text;
    joinTeam(pi, { agentFolder: getAgentDir(), search, tell });
  }

  pi.on("session_shutdown", async () => {
    await Promise.all([indexThread.close(), singleFileThread.close()]);
    await removeAnswerFolder(answerFolder);
  });
}
