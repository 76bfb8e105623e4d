import * as Type from "typebox";
import { listLayout, notesOnSkipped, pageOf } from "../../../src/tools/framework/list.ts";
import {
  budgetParameters,
  listSchema,
  pageParameters,
  settingsParameters,
} from "../../../src/tools/framework/parameters.ts";
import { defineTool } from "../../../src/tools/framework/tool.ts";

export default defineTool({
  name: "list_files",
  description: "Lists the files in a folder.",
  promptSnippet: "List files",
  parameters: Type.Object({
    directory: Type.Optional(Type.String()),
    ...settingsParameters,
    ...pageParameters,
    ...budgetParameters,
  }),
  unlistedParameters: ["maxFileSize"],
  outputSchema: listSchema(Type.Object({ file: Type.String() })),
  commands: [{ name: "files", summary: "List files", positionals: ["directory"], examples: ["files src"] }],

  async run(args, context) {
    const { workspace, scope, display } = context.open(args.directory);
    const { files, skipped } = await workspace.walk({ ...args, scope, cancel: context.cancel });
    const rows = files.map((file) => ({ file: display(file) }));
    return pageOf(rows, args, notesOnSkipped(skipped, display));
  },

  render: (list, view) => listLayout(list, view, (rows) => rows.map(({ file }) => file).join("\n") || "No files."),
});
