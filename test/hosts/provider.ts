// A model provider on loopback that speaks OpenAI's protocol, to see the very requests that Pi sends.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pi } from "../support/pi.ts";
import { makeProject, writeFiles } from "../support/project.ts";

/** A prompt that is a JSON list of a tool's name and arguments makes the model call it. */
function replyTo({ messages }) {
  const { role, content } = messages.at(-1);
  const prompt = role === "user" ? (content[0].text ?? content) : "";
  if (!prompt.startsWith("[")) return { delta: { content: "Done." }, finish_reason: "stop" };
  const [name, args] = JSON.parse(prompt);
  const call = {
    index: 0,
    id: `call${messages.length}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  };
  return { delta: { tool_calls: [call] }, finish_reason: "tool_calls" };
}

/** Runs Pi with these arguments. `agentFiles` go into its global folder. */
export async function requestsOf(args: string[], { cwd = makeProject(), env = {}, agentFiles = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(await json(request));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `data: ${JSON.stringify({ choices: [{ index: 0, ...replyTo(requests.at(-1)) }] })}\n\ndata: [DONE]\n\n`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const local = {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    api: "openai-completions",
    apiKey: "none",
    models: [{ id: "model" }],
  };
  const agentFolder = makeProject(agentFiles);
  writeFiles(agentFolder, { "models.json": JSON.stringify({ providers: { local } }) });
  try {
    const options = { cwd, env: { ...env, PI_OFFLINE: "1", PI_CODING_AGENT_DIR: agentFolder } };
    const { stderr } = await pi(["-p", "--no-session", "--model", "local/model", ...args], options);
    const results = requests
      .at(-1)
      ?.messages.filter(({ role }) => role === "tool")
      .map(({ content }) => content);
    return { requests, results, stderr };
  } finally {
    server.close();
  }
}
