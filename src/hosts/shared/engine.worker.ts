import { parentPort } from "node:worker_threads";
import { UserError } from "../../errors.ts";
import { Engine } from "../../tools/framework/engine.ts";
import { loadTool } from "../../tools/index.ts";
import { checked } from "./checked-arguments.ts";
import { CALLERS, CHANGES, type Progress, type Reply, type Request } from "./protocol.ts";
import { structuredAnswer } from "./structured-answer.ts";

const engine = new Engine();
const onProgress = (progress: string) => parentPort?.postMessage({ progress } satisfies Progress);

export async function call({ tool: name, args, answerFolder, isUnchecked, wants, ...where }: Request): Promise<Reply> {
  try {
    const surroundings = { ...where, audience: wants === "answer" ? "shell" : "model", onProgress } as const;
    if (name === CHANGES) return { text: engine.noticeOfChanges(surroundings) ?? "", failed: false };
    const tool = name === CALLERS ? (await import("../../tools/files/callers.ts")).asTool : await loadTool(name);
    const outcome = await engine.run(tool, isUnchecked ? await checked(tool, args) : args, surroundings);
    if (wants === "answer" && !outcome.failed) return { text: "", failed: false, json: outcome.json() };
    const json = tool.outputSchema && !wants ? await structuredAnswer(outcome.answer, answerFolder) : undefined;
    const details = tool.details?.(outcome.answer);
    const { failed, uncheckedChange } = outcome;
    return { text: await outcome.text(answerFolder), failed, json, details, uncheckedChange };
  } catch (error) {
    // Anything else is a fault of ours that may have left the index half changed: the host then replaces this thread.
    if (!(error instanceof UserError)) throw error;
    return { text: error.message, failed: true };
  }
}

export const close = () => engine.close();
