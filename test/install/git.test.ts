import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { expectGraphsInPi } from "../support/graph-in-pi.ts";
import { pi } from "../support/pi.ts";
import { git, makeProject } from "../support/project.ts";

/** A folder that holds team/pi-canopy, a repository of the sources as they are now. */
function publishSources() {
  const served = makeProject();
  const repository = join(served, "team/pi-canopy");
  const files = git(packageRoot, "ls-files", "-zco", "--exclude-standard").split("\0").filter(Boolean);
  for (const file of files)
    if (existsSync(join(packageRoot, file))) cpSync(join(packageRoot, file), join(repository, file));
  git(repository, "init", "-b", "main");
  git(repository, "add", ".");
  git(repository, "commit", "-m", "Publish");
  return served;
}

/** Hands each connection to `git daemon`, which cannot pick a free port itself. */
async function serveOnLoopback(folder) {
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const daemon = spawn("git", ["daemon", "--inetd", "--export-all", `--base-path=${folder}`], {
      stdio: [socket, socket, "ignore"],
    });
    daemon.on("exit", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** A user's environment has none of this checkout's tools, nor the settings that npm passes to its scripts. */
function usersEnvironment() {
  const fromNpm = Object.keys(process.env).filter((name) =>
    /^npm_(package|lifecycle|config_local_prefix|execpath)/.test(name),
  );
  const PATH = process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":");
  return { ...Object.fromEntries(fromNpm.map((name) => [name, undefined])), PATH };
}

test("Pi installs from a git URL, builds from source, tidies up and draws graphs", async () => {
  const server = await serveOnLoopback(publishSources());
  const agent = makeProject();
  const env = { ...usersEnvironment(), PI_CODING_AGENT_DIR: agent };
  try {
    await pi(["install", `git:git://127.0.0.1:${server.address().port}/team/pi-canopy`], { env });
  } finally {
    server.close();
  }
  const installed = join(agent, "git/127.0.0.1/team/pi-canopy");
  const present = ["prebuilds", "node_modules/piscina", "node_modules/jest", "native/libraries/build"].filter((path) =>
    existsSync(join(installed, path)),
  );
  expect(present).toEqual(["prebuilds", "node_modules/piscina"]);
  await expectGraphsInPi({ from: null, env });
});
