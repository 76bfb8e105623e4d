import { EngineThread } from "../../src/hosts/shared/engine-thread.ts";
import { scratchFolder } from "./corpora.mjs";

/** Until then, a file system with coarse timestamps could hide a change, and nothing is trusted. */
export const SETTLING_MS = 3000;

/** Calls tools as Pi does: on an engine in a worker thread, timed from the caller's side. */
export async function withEngine(cwd, cache, use) {
  process.env.CANOPY_CACHE_DIR = cache;
  const thread = new EngineThread();
  const answerFolder = scratchFolder();
  try {
    return await use(async (tool, args) => {
      const started = performance.now();
      const { text, failed, json } = await thread.call({ tool, args, cwd, answerFolder, reader: "bench" });
      if (failed) throw new Error(`${tool} ${JSON.stringify(args)} failed: ${text}`);
      return { ms: performance.now() - started, text, json };
    });
  } finally {
    await thread.close();
  }
}
