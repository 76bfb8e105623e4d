// Builds the addon under a sanitizer, and gives the environment in which Node loads that build.
import { execFileSync } from "node:child_process";
import { availableParallelism, machine } from "node:os";
import { join } from "node:path";
import { nodeGypEnvironment } from "./node-gyp.mjs";
import { projectRoot } from "./paths.mjs";

const RUNTIMES = { address: "asan", thread: "tsan" };
const clang = process.env.CLANG ?? "clang";

/** `address` also has UndefinedBehaviorSanitizer and libFuzzer. Needs the libraries that any build leaves. */
export function instrumentedEnvironment(kind) {
  if (!(kind in RUNTIMES)) throw new Error(`There is no sanitizer "${kind}". Choose address or thread.`);
  const out = `.instrumented/${kind}`;
  const headers = join(nodeGypEnvironment().npm_package_config_node_gyp_nodedir, "include/node");
  const settings = [`KIND=${kind}`, `OUT=${out}`, `NODE_HEADERS=${headers}`, `CLANG=${clang}`];
  execFileSync("make", ["-sk", `-j${availableParallelism()}`, "-f", "test/instrumented/Makefile", ...settings], {
    cwd: projectRoot,
    stdio: "inherit",
  });
  const runtime = `-print-file-name=libclang_rt.${RUNTIMES[kind]}-${machine()}.so`;
  return {
    ...process.env,
    // node-gyp-build looks there in place of the package.
    PI_CANOPY_PREBUILD: join(projectRoot, out),
    LD_PRELOAD: execFileSync(clang, [runtime], { encoding: "utf8" }).trim(),
    // Node never frees what lives as long as the process; the soak looks for leaks.
    ASAN_OPTIONS: "detect_leaks=0:abort_on_error=1:quarantine_size_mb=64",
    UBSAN_OPTIONS: "print_stacktrace=1",
    TSAN_OPTIONS: "halt_on_error=1:ignore_noninstrumented_modules=1:report_signal_unsafe=0",
  };
}
