#!/usr/bin/env node
// The compile cache (Node 22 and later) covers only what loads after it is switched on, so the command is a second file.
import module from "node:module";

(module as { enableCompileCache?: () => void }).enableCompileCache?.();
void import("./command.ts");
