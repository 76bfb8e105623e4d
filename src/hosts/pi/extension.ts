// Pi's entry. It only registers what the catalogue describes and passes calls on: all work happens in other threads.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { causeOf } from "../../errors.ts";
import { packageRoot } from "../../package-root.ts";
import { newAnswerFolder, removeAnswerFolder } from "../../tools/framework/answer-files.ts";
import { listedParameters, readCatalogue } from "../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../tools/framework/tool.ts";
import { EngineThread } from "./engine-thread.ts";

const asContent = (text: string) => ({ content: [{ type: "text" as const, text }], details: {} });

/** An extension that throws while loading would stop Pi, so a checkout that was never built only warns. */
function offeredTools(pi: ExtensionAPI): ToolDescription[] {
  try {
    return readCatalogue().filter((tool) => !tool.commandOnly);
  } catch (error) {
    const warning = `pi-canopy is not built (dist/tools.json: ${causeOf(error)}). Run npm ci in ${packageRoot}.`;
    pi.on("session_start", (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(warning, "warning") : console.error(warning)));
    return [];
  }
}

export default function canopy(pi: ExtensionAPI): void {
  const indexThread = new EngineThread();
  const singleFileThread = new EngineThread();
  const answerFolder = newAnswerFolder();

  for (const tool of offeredTools(pi)) {
    const { name, description, promptSnippet, outputSchema } = tool;
    const thread = tool.singleFile ? singleFileThread : indexThread;
    pi.registerTool({
      name,
      label: name,
      description,
      promptSnippet,
      parameters: listedParameters(tool),
      outputSchema,
      async execute(_id, args, signal, onUpdate, { cwd }) {
        const onProgress = (message: string) => onUpdate?.(asContent(message));
        const { text, failed, json } = await thread.call(
          { tool: name, args, cwd, answerFolder },
          { signal, onProgress },
        );
        return { ...asContent(text), isError: failed, ...(json && { structuredContent: JSON.parse(json) as never }) };
      },
    });
  }

  pi.on("session_shutdown", async () => {
    await Promise.all([indexThread.close(), singleFileThread.close()]);
    await removeAnswerFolder(answerFolder);
  });
}
