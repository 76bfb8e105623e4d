// The programs that are compared, each as the words of a command. The peers are installed outside the project.
import { join } from "node:path";
import { projectRoot } from "../../scripts/lib/paths.mjs";
import { keptFolder } from "./corpora.mjs";

export const PEERS = { codegraph: "@colbymchenry/codegraph@1.6.1", astGrep: "@ast-grep/cli@0.51.3" };

export const peerEnvironment = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

const installed = (spec) =>
  join(
    keptFolder(`peer-${spec}`, (run) => run("npm", "install", "--prefix", "out", "--ignore-scripts", spec)),
    "node_modules",
  );

// Each peer's own program, without the Node script that npm puts before it: that start-up would count against it.
const platform = `${process.platform}-${process.arch}`;
export const codegraph = (...args) => [
  join(installed(PEERS.codegraph), `@colbymchenry/codegraph-${platform}/bin/codegraph`),
  ...args,
];
export const astGrep = (...args) => [
  join(installed(PEERS.astGrep), `@ast-grep/cli-${platform}${process.platform === "linux" ? "-gnu" : ""}/ast-grep`),
  ...args,
];

export const canopyPath = join(projectRoot, "dist/cli.js");
export const canopy = (...args) => [process.execPath, canopyPath, ...args];
export const ripgrep = (...args) => ["rg", "--no-config", ...args];
