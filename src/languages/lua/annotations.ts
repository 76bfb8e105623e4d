// The types that LuaLS comments declare: `@class`, `@field`, `@type`, `@param` and `@return`.
import { groupBy } from "../../group-by.ts";
import type { Definition, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { NOTHING, UNKNOWN, type Value, instance, outside, union } from "../../resolve/values.ts";

/** The name of the marks that the queries leave for `@class` and `@field`. */
const MARK = "@class";
const CLASS =
  /^\s*---\s*@class\s+(?:\(\w+\)\s*)?([\w.-]+)(?:<[^>\n]*>)?[ \t]*(?::[ \t]*([\w.-]+(?:[ \t]*,[ \t]*[\w.-]+)*))?/m;
const FIELD = /^---\s*@field\s+(?:(?:public|private|protected|package)\s+)?(\w+)\??\s+(.*)/;
/** Up to the first space that is outside angle brackets and not beside a bar. */
const WRITTEN_TYPE = /^(?:<[^>]*>|\s*\|\s*|\S)+/;
const PRIMITIVES = new Set(["string", "number", "integer", "boolean", "thread", "userdata", "file*"]);

interface AnnotatedClass {
  name: string;
  /** The table that the comment stands on, or else the comment's mark. */
  type: Definition;
  parents: string[];
  /** The text that starts with each field's type. */
  fields: Map<string, string>;
}

export const isMark = ({ name }: Definition) => name === MARK;

const tagOf = ({ rawDoc }: Definition, tag: string) =>
  rawDoc.includes("@") ? new RegExp(String.raw`^\s*---\s*@${tag}\s+(.*)`, "m").exec(rawDoc)?.[1] : undefined;

/** The last class of a comment is that of the definition below it. */
export function classNameOf({ rawDoc }: Definition): string | undefined {
  return rawDoc.includes(MARK)
    ? rawDoc
        .split("\n")
        .map((line) => CLASS.exec(line)?.[1])
        .findLast(Boolean)
    : undefined;
}

function classesIn(file: SourceFile): AnnotatedClass[] {
  const marks = file.top.named(MARK);
  const documented = marks.length === 0 ? [] : file.definitions.filter((each) => !isMark(each) && each.name);
  const tables = new Map(documented.map((each) => [classNameOf(each), each]));
  const classes: AnnotatedClass[] = [];
  for (const mark of marks) {
    const text = mark.value?.detail ?? "";
    const [, name, parents] = CLASS.exec(text) ?? [];
    const [, field, type] = FIELD.exec(text) ?? [];
    if (name)
      classes.push({
        name,
        type: tables.get(name) ?? mark,
        parents: parents?.split(/\s*,\s*/) ?? [],
        fields: new Map(),
      });
    else if (field) classes.at(-1)?.fields.set(field, type!);
  }
  return classes;
}

export class Annotations {
  readonly #resolver: Resolver;
  readonly #classesIn = cached((file: SourceFile) => new Map(classesIn(file).map((each) => [each.type, each])));
  #byName: Map<string, AnnotatedClass[]> | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #named(name: string): AnnotatedClass[] {
    this.#byName ??= groupBy(
      this.#resolver.filesWith(MARK, "declared").flatMap((file) => [...this.#classesIn(file).values()]),
      (each) => each.name,
    );
    return this.#byName.get(name) ?? [];
  }

  #instanceOf(name: string, from: SourceFile): Value {
    const all = this.#named(name).map(({ type }) => type);
    const tables = all.filter((each) => !isMark(each));
    const candidates = tables.length > 0 ? tables : all;
    const type = candidates.length === 1 ? candidates[0] : candidates.find(({ file }) => file === from);
    return type ? instance(type) : UNKNOWN;
  }

  /** A value of the type that a text starts with. */
  #valueOf(text: string | undefined, from: SourceFile): Value | undefined {
    const written = text && WRITTEN_TYPE.exec(text)?.[0];
    if (!written || /[({]/.test(written)) return undefined;
    const value = union(
      written.split(/\|(?![^<]*>)/).map((option) => this.#option(option.trim().replace(/[?,]$/, ""), from)),
    );
    return value.is === "unknown" || value.is === "nothing" ? undefined : value;
  }

  #option(written: string, from: SourceFile): Value {
    const element = /^(.+)\[\]$/.exec(written)?.[1] ?? /^table<[^,<]+,\s*(.+)>$/.exec(written)?.[1];
    if (element) return { is: "tuple", type: "table", items: [this.#valueOf(element, from) ?? UNKNOWN] };
    if (written === "nil" || written === "false") return NOTHING;
    return PRIMITIVES.has(written) ? outside(written) : this.#instanceOf(written.replace(/<.*/, ""), from);
  }

  /** Of a variable, a field or a parameter. */
  typeOf(definition: Definition): Value | undefined {
    const { kind, name, scope, file } = definition;
    if (kind !== "parameter") return this.#valueOf(tagOf(definition, "type"), file);
    return scope.owner && /^\w+$/.test(name)
      ? this.#valueOf(tagOf(scope.owner, `param\\s+${name}\\??`), file)
      : undefined;
  }

  resultOf(callable: Definition): Value | undefined {
    return this.#valueOf(tagOf(callable, "return"), callable.file);
  }

  /** What `@field` declares for a type or one of its ancestors. */
  fieldOf(type: Definition, name: string): Value | undefined {
    for (const each of this.#resolver.hierarchy.ancestry(type).order) {
      const written = this.#classesIn(each.file).get(each)?.fields.get(name);
      if (written) return this.#valueOf(written, each.file);
    }
    return undefined;
  }

  parentsOf(type: Definition): Value[] {
    const parents = this.#classesIn(type.file).get(type)?.parents ?? [];
    return parents.map((name) => this.#instanceOf(name, type.file));
  }

  /** The types that may name this one as a parent. */
  mayExtend(type: Definition): Definition[] {
    const name = this.#classesIn(type.file).get(type)?.name;
    if (name === undefined || this.#named(name).length === 0) return [];
    return [...this.#byName!.values()].flat().flatMap((each) => (each.parents.includes(name) ? each.type : []));
  }
}
