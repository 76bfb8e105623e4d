import * as Type from "typebox";
import { shorten } from "../analysis/describe.ts";
import { commitSplices } from "../edit/commit.ts";
import { type List, listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { inquiryParameters } from "./navigation/inquiry.ts";
import { type PlannedRename, leftAloneHeading, leftAloneLines, planRenameFor } from "./rename/plan.ts";

const LINE_WIDTH = 200;

/** A line as the rename leaves it, or with `reason` one that it leaves alone. */
interface Row {
  file: string;
  line: number;
  text: string;
  confidence: "resolved" | "possible";
  reason?: string;
}

interface RenameAnswer extends List<Row> {
  subject: string;
  written: boolean;
  files: string[];
  leftAlone: number;
}

function changedLines({ files }: PlannedRename): Row[] {
  return files.flatMap(({ shown, moveTo, before, after, splices }) =>
    [...new Set(splices.map(({ start }) => before.lineAt(start)))].map((line): Row => {
      const text = shorten(after.line(line).trim(), LINE_WIDTH);
      return { file: moveTo?.shown ?? shown, line, text, confidence: "resolved" };
    }),
  );
}

export default defineTool({
  name: "rename",
  description: "Renames a symbol across the project.",
  commandOnly: true,
  changesFiles: true,
  parameters: Type.Object({
    symbol: Type.String({ description: "name, Owner.name, path:name or function.parameter, with @line among twins" }),
    newName: Type.String(),
    write: Type.Optional(Type.Boolean({ description: "change the files; without it, only show what would change" })),
    ...inquiryParameters,
    directory: Type.Optional(Type.String({ description: "the project, or the folder that defines the symbol" })),
    ...pageParameters,
    ...budgetParameters,
  }),
  commands: [
    {
      name: "rename",
      summary: "Rename a symbol with its overrides, references and imports",
      positionals: ["symbol", "newName", "directory"],
      omit: ["testPath"],
      examples: ["rename Door.ring chime", "rename src/door.py:open_door unlock --write"],
    },
  ],

  async run(args, context): Promise<RenameAnswer> {
    const plan = await planRenameFor(context, args);
    if (args.write) {
      context.beginChanges();
      commitSplices(context.anchors, plan.files);
    }
    const doubts = plan.leftAlone.map((row): Row => ({ ...row, confidence: "possible" }));
    return {
      subject: plan.subject,
      written: args.write === true,
      files: plan.files.map(({ shown, moveTo }) => moveTo?.shown ?? shown),
      leftAlone: doubts.length,
      // What needs a look comes first, so that no budget hides it.
      ...pageOf([...doubts, ...changedLines(plan)], args, plan.notes),
    };
  },

  render: (answer, view) =>
    listLayout(answer, view, (rows) => {
      const doubts = rows.flatMap(({ reason, ...row }) => (reason ? { ...row, reason } : []));
      const changes = rows.slice(doubts.length);
      return [
        `${answer.written ? "Renamed" : "Would rename"} ${answer.subject}`,
        ...(answer.written ? [] : [`Add ${view.spell("write")} to apply it.`]),
        ...(doubts.length > 0 ? [leftAloneHeading(answer.leftAlone), ...leftAloneLines(doubts)] : []),
        ...(doubts.length > 0 && changes.length > 0 ? ["New lines:"] : []),
        ...changes.flatMap(({ file, line, text }, at) => [
          ...(file === changes[at - 1]?.file ? [] : [file]),
          `  ${line}|${text}`,
        ]),
      ].join("\n");
    }),
});
