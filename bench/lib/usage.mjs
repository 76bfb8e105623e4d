import { readFileSync, readdirSync } from "node:fs";

/** What this process holds now, by Linux's count. */
export function usage() {
  globalThis.gc?.();
  const threads = /^Threads:\s+(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"))[1];
  return [Math.round(process.memoryUsage.rss() / 2 ** 20), Number(threads), readdirSync("/proc/self/fd").length];
}

/** As an extension of Pi: `/again` reloads, and `/usage` reports. */
export default function commands(pi) {
  pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
  pi.registerCommand("usage", { handler: () => console.error(`usage ${JSON.stringify(usage())}`) });
}
