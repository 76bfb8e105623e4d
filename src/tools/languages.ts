import * as Type from "typebox";
import { LANGUAGES } from "../languages/catalog.ts";
import { groupsOf } from "../search/groups.ts";
import { listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";

export default defineTool({
  name: "tree_sitter_languages",
  description: "List the supported languages with their extensions and capture groups.",
  promptSnippet: "Supported languages and capture groups",
  parameters: Type.Object({ ...pageParameters, ...budgetParameters }),
  unlistedParameters: ["limit", "offset", "maxTokens"],
  singleFile: true,
  commands: [{ name: "languages", summary: "List languages, extensions and capture groups" }],

  run: (args) =>
    pageOf(
      LANGUAGES.map((language) => ({
        name: language.name,
        extensions: language.extensions,
        groups: groupsOf(language),
      })),
      args,
    ),

  render: (list, view) =>
    listLayout(list, view, (rows) =>
      rows.map(({ name, extensions, groups }) => `${name} (${extensions.join(" ")}): ${groups.join(", ")}`).join("\n"),
    ),
});
