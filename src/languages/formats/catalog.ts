// Markup, style sheets, schemas, data and prose. docs/languages/formats.md says how far each is read.
import type { Language } from "../catalog.ts";

const SCRIPTS = { family: "ecmascript", guests: [".js", ".ts", ".tsx"] };

export const FORMATS: readonly Language[] = [
  { name: "css", extensions: [".css"], family: "styles", depth: "imports" },
  {
    name: "hcl",
    extensions: [".tf", ".tfvars", ".tofu", ".hcl"],
    aliases: ["terraform"],
    family: "hcl",
    depth: "references",
  },
  { name: "html", extensions: [".html", ".htm", ".shtml", ".xhtml"], ...SCRIPTS },
  {
    name: "json",
    extensions: [".json", ".jsonc", ".webmanifest", ".code-workspace"],
    fileNames: [".babelrc", ".swcrc"],
    depth: "outline",
  },
  { name: "less", extensions: [".less"], family: "styles", depth: "imports" },
  { name: "markdown", extensions: [".md", ".markdown", ".mdx"], depth: "outline" },
  { name: "proto", extensions: [".proto"], aliases: ["protobuf"], family: "proto", depth: "references" },
  { name: "scss", extensions: [".scss"], family: "styles", depth: "imports" },
  { name: "sql", extensions: [".sql"], depth: "outline" },
  { name: "svelte", extensions: [".svelte"], ...SCRIPTS },
  { name: "toml", extensions: [".toml"], fileNames: ["pipfile"], depth: "outline" },
  { name: "vue", extensions: [".vue"], ...SCRIPTS },
  { name: "yaml", extensions: [".yaml", ".yml"], depth: "outline" },
];
