// One target under libFuzzer, started by scripts/fuzz.mjs. The arguments after the target's name are libFuzzer's.
import { addon } from "../../src/native/addon.ts";
import { TARGETS } from "./targets.ts";

const [name, ...flags] = process.argv.slice(2);
addon().fuzz([name, ...flags], async (input, done) => {
  try {
    await TARGETS[name].run(input);
  } catch (error) {
    console.error(error);
    // libFuzzer saves the input when it gets this signal.
    return process.kill(process.pid, "SIGABRT");
  }
  done();
});
