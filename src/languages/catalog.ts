// Which language a file is in, and which grammar and queries read it.
import { FORMATS } from "./formats/catalog.ts";

export interface Language {
  name: string;
  /** Lower case, with the dot. */
  extensions: readonly string[];
  /** Whole names of files that are in it whatever their extension, in lower case. */
  fileNames?: readonly string[];
  /** The programs that a `#!` line may name for it, without a version. */
  interpreters?: readonly string[];
  /** Other names that users give it. */
  aliases?: readonly string[];
  /** Languages of one family resolve across each other, by one set of rules. None for data and prose. */
  family?: string;
  /** How far it is read, if not as code. The index leaves out those with only an outline. */
  depth?: "outline" | "imports" | "references";
  /** The extensions of the languages that its `_embedding.scm` finds in it. */
  guests?: readonly string[];
  /** Its grammar, if that is not named like it. */
  grammar?: string;
  /** Paths of its tests, beyond the folders and names that all languages use. */
  testFiles?: RegExp;
  /** Of a definition that has no modifier, unless analysis/visibility.ts knows a convention. By default public. */
  defaultVisibility?: "private" | "internal";
  /** The grammar for each extension whose grammar is not named like the language. */
  grammars?: Readonly<Record<string, string>>;
  /** Files with this extension are in another language if that RE2 expression is found in them. */
  ambiguous?: { extension: string; language: string; when: string };
}

const CPP_IN_HEADER = [
  String.raw`(?m)^[ \t]*(?:inline\s+)?namespace(?:\s+[\w:]+)?\s*\{`,
  String.raw`^[ \t]*(?:class|enum\s+class)\s+(?:\w+(?:\([^)\n]*\))?\s+)?\w+\s*(?:final\s*)?[:{;]`,
  String.raw`^[ \t]*struct\s+\w+\s*(?:final\s*)?:\s*\w`,
  String.raw`^[ \t]*template\s*<`,
  String.raw`^[ \t]*(?:public|private|protected)\s*:\s*$`,
  String.raw`^[ \t]*using\s+(?:namespace\s+[\w:]+\s*;|\w+\s*=|\w+::)`,
  String.raw`^[ \t]*#\s*include\s*<[a-z_]+>`,
  String.raw`^[ \t]*(?:virtual|constexpr|explicit)\s+[\w:<>*&~ ]+\(`,
  String.raw`^[ \t]*(?:\w[\w<>*&, ()]*)?\b(?:std::\w|\)\s*const\s*[;{])`,
  String.raw`^[ \t]*(?:\w[\w<>*, ()]*)?\(\)\s*const\s*[;{]`,
  String.raw`^\w[\w<>*&, ()]*(?:\w::~?\w+\(|[(,] ?const \w+ ?& ?\w+[,)])`,
].join("|");

const CODE: readonly Language[] = [
  {
    name: "bash",
    extensions: [".sh", ".bash", ".bats"],
    fileNames: [".bashrc", ".bash_profile", ".bash_aliases", ".bash_logout", ".profile", "pkgbuild"],
    interpreters: ["bash", "sh", "dash", "ash", "bats"],
    aliases: ["shell"],
    family: "bash",
    testFiles: /\.bats$/,
  },
  {
    name: "c",
    extensions: [".c", ".h"],
    family: "c",
    ambiguous: { extension: ".h", language: "cpp", when: CPP_IN_HEADER },
  },
  {
    name: "cpp",
    extensions: [".cpp", ".hpp", ".cc", ".hh", ".cxx", ".hxx", ".ipp", ".inl", ".tpp", ".cppm", ".ixx"],
    aliases: ["c++"],
    family: "c",
  },
  {
    name: "csharp",
    extensions: [".cs", ".csx"],
    aliases: ["c#"],
    family: "csharp",
    grammar: "c_sharp",
    testFiles: /[a-z\d]Tests?\.cs$|\.\w*Tests?\//,
  },
  { name: "dart", extensions: [".dart"], interpreters: ["dart"], family: "dart", testFiles: /(?:^|\/)test_driver\// },
  { name: "elixir", extensions: [".ex", ".exs"], interpreters: ["elixir"], family: "elixir", testFiles: /_test\.exs$/ },
  { name: "go", extensions: [".go"], aliases: ["golang"], family: "go" },
  { name: "java", extensions: [".java"], family: "java" },
  {
    name: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    interpreters: ["node", "nodejs"],
    family: "ecmascript",
  },
  {
    name: "kotlin",
    extensions: [".kt", ".kts"],
    family: "java",
    testFiles: /[a-z\d](?:Tests?|TestCase|Spec|IT)\.kt$|(?:^|\/)src\/\w+Test\//,
  },
  {
    name: "lua",
    extensions: [".lua"],
    interpreters: ["lua", "luajit", "resty"],
    family: "lua",
    testFiles: /[._]spec\.lua$/,
  },
  {
    name: "php",
    extensions: [".php", ".phtml"],
    interpreters: ["php"],
    family: "php",
    testFiles: /(?:Test|TestCase|Cest)\.php$/,
  },
  { name: "python", extensions: [".py", ".pyw", ".pyi"], interpreters: ["python", "pypy", "uv"], family: "python" },
  {
    name: "ruby",
    extensions: [".rb", ".rake", ".gemspec", ".ru"],
    fileNames: ["rakefile", "gemfile", "guardfile", "capfile", "vagrantfile", "podfile", "fastfile", "brewfile"],
    interpreters: ["ruby", "jruby"],
    family: "ruby",
  },
  { name: "rust", extensions: [".rs"], family: "rust" },
  {
    name: "scala",
    extensions: [".scala", ".sc", ".sbt"],
    family: "java",
    testFiles: /[a-z\d](?:Tests?|Spec|Suite|IT)\.scala$|\.test\.scala$|(?:^|\/)src\/it\//,
  },
  {
    name: "swift",
    extensions: [".swift"],
    interpreters: ["swift"],
    family: "swift",
    testFiles: /(?:^|\/)\w*Tests\/|(?:Tests?|Spec)\.swift$/,
    defaultVisibility: "internal",
  },
  {
    name: "typescript",
    extensions: [".ts", ".tsx", ".mts", ".cts"],
    interpreters: ["deno", "bun", "ts-node", "tsx"],
    family: "ecmascript",
    grammars: { ".tsx": "tsx" },
  },
];

export const LANGUAGES: readonly Language[] = [...CODE, ...FORMATS].sort((a, b) => (a.name < b.name ? -1 : 1));

const byName = new Map(LANGUAGES.map((language) => [language.name, language]));
const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language])));

const byFileName = new Map(LANGUAGES.flatMap((language) => (language.fileNames ?? []).map((each) => [each, language])));

export const extensionOf = (path: string) => /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? "";

/** By its name alone. The addon has the last word on an ambiguous file: see `Slab.language`. */
export const languageOfPath = (path: string): Language | undefined =>
  byExtension.get(extensionOf(path)) ?? byFileName.get(path.slice(path.lastIndexOf("/") + 1).toLowerCase());

/** By name, alias or extension, in any letter case. */
export function languageNamed(word: string): Language | undefined {
  const name = word.toLowerCase();
  return (
    byName.get(name) ??
    byExtension.get(name.startsWith(".") ? name : `.${name}`) ??
    LANGUAGES.find((language) => language.aliases?.includes(name))
  );
}

export const grammarOf = (language: Language, extension: string): string =>
  language.grammars?.[extension] ?? language.grammar ?? language.name;

export const familyOf = (language: string): string | undefined => byName.get(language)?.family;

/** Data or prose, which is parsed only when a question needs it. */
export const isDocument = (path: string): boolean => languageOfPath(path)?.depth === "outline";

/** Whether the uses of its definitions are known. */
export const hasReferences = (language: Language | undefined): boolean =>
  language !== undefined && (language.depth ?? "references") === "references";
