// The process that downloads and embeds in the background. It ends with the engine that started it.
import { constants, setPriority } from "node:os";
import { causeOf } from "../../errors.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { Job, Report } from "./background.ts";
import { embedWorkspace } from "./embed-workspace.ts";

const REPORT_EVERY_MS = 500;

async function run({ root, ...options }: Job): Promise<Report> {
  let reportedAt = 0;
  const onProgress = (progress: string) => {
    if (Date.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = Date.now();
    process.send!({ progress } satisfies Report);
  };
  try {
    setPriority(constants.priority.PRIORITY_LOW);
    await embedWorkspace(new Workspace(root), { ...options, onProgress });
    return {};
  } catch (error) {
    return { problem: causeOf(error) };
  }
}

process.on("disconnect", () => process.exit());
process.once("message", (job: Job) => void run(job).then((report) => process.send!(report, () => process.exit())));
