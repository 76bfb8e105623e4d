// One target under libFuzzer, started by scripts/fuzz.mjs. After the target's name come a folder for the inputs on which
// it throws, and libFuzzer's arguments.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addon } from "../../src/native/addon.ts";
import { TARGETS } from "./targets.ts";

const [name, findings, ...flags] = process.argv.slice(2);
const places = new Set();

addon().fuzz([name, ...flags], async (input, done) => {
  try {
    await TARGETS[name].run(input);
  } catch (error) {
    // Unlike a native fault, this need not end the run.
    if (places.size < places.add(/^ +at .*/m.exec(error.stack)?.[0]).size) {
      writeFileSync(join(findings, `thrown-${places.size}`), input);
      console.error(error, JSON.stringify(input.toString("latin1")));
    }
  }
  done();
});
