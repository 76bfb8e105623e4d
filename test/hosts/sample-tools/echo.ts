import * as Type from "typebox";
import { stringEnum } from "../../../src/tools/framework/parameters.ts";
import { defineTool } from "../../../src/tools/framework/tool.ts";

export default defineTool({
  name: "echo",
  description: "Repeats its arguments.",
  singleFile: true,
  parameters: Type.Object({
    targets: Type.Array(Type.String()),
    relation_type: Type.Optional(stringEnum(["callers", "callees"])),
    language: Type.Optional(Type.String()),
    depth: Type.Optional(Type.Integer({ minimum: 1, maximum: 9 })),
    noTests: Type.Optional(Type.Boolean()),
  }),
  commands: [
    { name: "echo", summary: "Echo", positionals: ["targets"], aliases: { language: "lang" } },
    {
      name: "callers",
      summary: "Echo",
      positionals: ["targets"],
      preset: { relation_type: "callers" },
      omit: ["depth"],
    },
  ],
  run: (args) => ({ args, notes: [] }),
  render: ({ args }) => args.targets.join("\n"),
  failed: ({ args }) => args.targets.includes("unknown"),
});
