// A Pi extension that stands in for the model. Each prompt is a JSON step; what happened goes into a report file.
import { fauxAssistantMessage, fauxProvider, fauxToolCall } from "@earendil-works/pi-ai";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const milliseconds = ({ user, system }) => (user + system) / 1000;

/** Processor time stands in for time on the clock, which says little on a busy machine. */
function watchForStalls() {
  let last = milliseconds(process.threadCpuUsage());
  let longest = 0;
  const sample = () => {
    const now = milliseconds(process.threadCpuUsage());
    [last, longest] = [now, Math.max(longest, now - last)];
  };
  const timer = setInterval(sample, 1).unref();
  return () => (clearInterval(timer), sample(), longest);
}

export default function scriptedModel(pi) {
  const report = { steps: [], tools: [] };
  let step, stopWatching, cpuAtCancel;

  const model = fauxProvider({ provider: "scripted", models: [{ id: "model" }] });
  const respond = ({ messages }) =>
    fauxAssistantMessage(
      messages.at(-1).role === "user" ? step.calls.map(([name, args]) => fauxToolCall(name, args)) : "Done.",
    );
  model.setResponses(Array(200).fill(respond));
  pi.registerProvider(model.provider);

  pi.on("before_agent_start", ({ prompt }) => {
    report.steps.push((step = { ...JSON.parse(prompt), results: [], progress: [] }));
    report.tools = pi.getAllTools().filter(({ name }) => pi.getActiveTools().includes(name));
  });
  pi.on("tool_call", (_event, ctx) => {
    if (step.cancelAfterMs) setTimeout(() => cancel(ctx), step.cancelAfterMs).unref();
    stopWatching ??= watchForStalls();
  });
  function cancel(ctx) {
    cpuAtCancel = process.cpuUsage();
    ctx.abort();
  }
  pi.on("tool_execution_update", ({ partialResult }, ctx) => {
    step.progress.push(...partialResult.content.map(({ text }) => text));
    if (step.cancelOnProgress) cancel(ctx);
  });
  pi.on("tool_execution_end", ({ toolName, result, isError }, ctx) => {
    if (step.cancelOnResult) cancel(ctx);
    if (stopWatching) step.longestStallMs = stopWatching();
    stopWatching = undefined;
    const { text } = result.content[0];
    const file = /Everything is in ([^"\n]+)/.exec(text)?.[1];
    const whole = file && { path: file, lines: existsSync(file) && readFileSync(file, "utf8").split("\n").length };
    step.results.push({ tool: toolName, text, isError, structured: result.structuredContent, whole });
  });
  pi.on("agent_end", async () => {
    if (!cpuAtCancel) return;
    await delay(500);
    step.cpuAfterCancelMs = milliseconds(process.cpuUsage(cpuAtCancel));
    cpuAtCancel = undefined;
  });
  pi.on("session_shutdown", () => writeFileSync(process.env.SCRIPTED_MODEL_REPORT, JSON.stringify(report)));
}
