import * as Type from "typebox";
import { throwIfCancelled } from "../../../src/cancel.ts";
import { listLayout, pageOf } from "../../../src/tools/framework/list.ts";
import { budgetParameters, listSchema, stringEnum } from "../../../src/tools/framework/parameters.ts";
import { defineTool } from "../../../src/tools/framework/tool.ts";

const createCounter = () => ({ calls: 0 });

/** Every way a call can go. `count` answers with how many calls this engine has seen, which shows whether it is new. */
export default defineTool({
  name: "misbehave",
  description: "Misbehaves.",
  parameters: Type.Object({ how: stringEnum(["count", "spin", "hang", "exit", "bug", "flood"]), ...budgetParameters }),
  outputSchema: listSchema(Type.Object({ text: Type.String() })),
  commands: [{ name: "misbehave", summary: "Misbehave", positionals: ["how"] }],

  run({ how }, context) {
    const calls = ++context.open().workspace.state(createCounter).calls;
    if (how === "spin" || how === "hang") context.progress("Working");
    if (how === "spin") for (;;) throwIfCancelled(context.cancel);
    if (how === "hang") for (;;);
    if (how === "exit") process.exit(3);
    if (how === "bug") throw new TypeError("a bug");
    const row = (_: unknown, i: number) => ({ text: `row ${i} of a very long answer` });
    return pageOf(how === "flood" ? Array.from({ length: 300_000 }, row) : [{ text: `call ${calls}` }], {});
  },

  render: (list, view) => listLayout(list, view, (rows) => rows.map(({ text }) => text).join("\n")),
});
