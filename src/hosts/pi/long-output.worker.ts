// Compresses one command's log, which can be too long for Pi's thread.
import { parentPort, workerData } from "node:worker_threads";
import { type Output, compress } from "../../command-output/compress.ts";

void compress(workerData as Output).then((text) => parentPort!.postMessage(text));
