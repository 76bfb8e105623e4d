#!/usr/bin/env node
import { join } from "node:path";
import { packageRoot } from "../../package-root.ts";
import { runWithCodeCache } from "./code-cache.ts";

// Each command runs other functions, and so has a cache of its own.
const args = process.argv.slice(2);
const command = /^[a-z]+$/.test(args[0] ?? "") ? args[0]! : "other";
const isHelp = args.includes("--help") || args.includes("-h");
runWithCodeCache(join(packageRoot, "dist/command.js"), isHelp ? "help" : command);
