// Who may use a definition: what its modifiers say, else its language's convention.
import { languageNamed } from "../languages/catalog.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../native/facts/index.ts";

/** `internal` is wider than private but not public: a Java package, a Rust crate. */
export type Visibility = "public" | "protected" | "private" | "internal";

const MODIFIERS = ["private", "protected", "internal", "public"] as const;

const publicIf = (condition: boolean): Visibility => (condition ? "public" : "private");

const isCommonJsExport = ({ owner, name }: Definition) =>
  /^(?:module\.)?exports\b/.test([...(owner?.path ?? []), name].join("."));

function namesHandedOn(value: Expression | undefined): string[] {
  if (value?.kind === "name") return [value.name];
  if (value?.kind !== "definition") return [];
  return [value.definition.name];
}

const exportsByFile = new WeakMap<SourceFile, ReadonlySet<string>>();

/** The top-level names that a module exports, also apart from their definitions: `export { a }`, `exports.b = a`. */
function exportedNames(file: SourceFile): ReadonlySet<string> {
  let names = exportsByFile.get(file);
  if (!names) {
    const exported = file.top.definitions.filter((each) => each.is(Flag.exported) || isCommonJsExport(each));
    const members = exported
      .map((each) => (each.value?.kind === "definition" ? each.value.definition : each))
      .flatMap((each) => (each.kind === "object" ? (each.body?.definitions ?? []) : []));
    names = new Set([
      ...exported.map(({ name }) => name),
      ...[...exported, ...members].flatMap(({ value }) => namesHandedOn(value)),
    ]);
    exportsByFile.set(file, names);
  }
  return names;
}

function ecmascript(definition: Definition): Visibility | undefined {
  const { name, parent, file } = definition;
  if (parent?.hasMembers || definition.hasOwner) return publicIf(!name.startsWith("#"));
  const exported = exportedNames(file);
  // A script's names are global, and a module may export in ways that only running it shows.
  return parent || exported.size === 0 ? undefined : publicIf(exported.has(name));
}

function c(definition: Definition): Visibility | undefined {
  const { parent } = definition;
  // The declaration in the class has the say.
  if (definition.hasOwner) return undefined;
  if (parent?.hasMembers) return publicIf(parent.kind !== "class");
  return publicIf(!definition.is(Flag.static) && !(parent?.kind === "namespace" && !parent.name));
}

function rust({ parent }: Definition): Visibility {
  const implementsTrait = parent?.kind === "extension" && parent.supertypes.length > 0;
  return publicIf(implementsTrait || ["trait", "enum", "variant"].includes(parent?.kind ?? ""));
}

const CONVENTIONS: Record<string, (definition: Definition) => Visibility | undefined> = {
  c,
  cpp: c,
  javascript: ecmascript,
  typescript: ecmascript,
  go: ({ name }) => publicIf(/^\p{Lu}/u.test(name)),
  java: ({ parent, kind }) => (parent?.kind === "interface" || kind === "variant" ? "public" : "internal"),
  python: ({ name }) => publicIf(!name.startsWith("_") || /^__.+__$/.test(name)),
  rust,
};

/** Undefined where the file does not tell. */
export function visibilityOf(definition: Definition): Visibility | undefined {
  const written = MODIFIERS.find((modifier) => definition.is(Flag[modifier]));
  if (written || definition.is(Flag.exported)) return written ?? "public";
  const language = languageNamed(definition.file.language);
  const convention = CONVENTIONS[definition.file.language];
  return convention
    ? convention(definition)
    : language && !language.depth
      ? (language.defaultVisibility ?? "public")
      : undefined;
}
