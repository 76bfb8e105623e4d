// One task in a thread of its own, so that neither Pi's thread nor a tool's ever waits for it.
import { parentPort, workerData } from "node:worker_threads";
import { loadTeamClient } from "./merge.ts";
import type { Task } from "./team-client.ts";

const post = (message: unknown) => parentPort?.postMessage(message);

void loadTeamClient()
  .then(({ perform }) => perform(workerData as Task, post))
  .then(post);
