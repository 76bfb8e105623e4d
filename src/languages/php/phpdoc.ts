// What PHPDoc declares. Each comment is read when something first needs it.
import { groupBy } from "../../group-by.ts";
import {
  type Annotation,
  type Definition,
  type Expression,
  Flag,
  type Scope,
  type SourceFile,
} from "../../native/facts/index.ts";
import { SyntheticDefinition, SyntheticType } from "../../native/facts/synthetic.ts";
import { cached } from "../../resolve/memo.ts";
import { type DocTag, parseDocTags } from "./doc-tags.ts";
import { ARRAY, parseDocType } from "./doc-types.ts";

/** A `@var Door $door` among statements. */
export interface Assertion {
  start: number;
  /** The line on which its comment ends. */
  line: number;
  type: Expression;
}

const METHOD_NAME = /^(?:(static) )?(?:(.*?) )??(\w+) ?\(/;

export class PhpDoc {
  readonly #tagsOf = cached((definition: Definition) => (definition.hasDoc ? parseDocTags(definition.rawDoc) : []));

  #typesTagged(definition: Definition, isWanted: (tag: DocTag) => boolean): Expression[] {
    const scope = definition.body ?? definition.scope;
    return this.#tagsOf(definition)
      .filter(isWanted)
      .map(({ type }) => parseDocType(type, scope, definition.nameStart));
  }

  /** Its templates, and the names that `@phpstan-type` gives to types. */
  readonly #namesIn = cached((generic: Definition) =>
    this.#tagsOf(generic).flatMap(({ tag, type: name, rest }) => {
      if (!["template", "type", "import-type"].includes(tag) || !generic.body) return [];
      const { body, nameStart } = generic;
      const declared = new SyntheticDefinition(tag === "template" ? "typeParameter" : "type", name, body, nameStart);
      const written = tag === "type" ? rest.replace(/^=/, "") : /^(?:of|as) (.*)/.exec(rest)?.[1];
      if (written) declared.readType = () => parseDocType(written, body, nameStart);
      return [declared];
    }),
  );

  templatesOf(generic: Definition): Definition[] {
    const templates = this.#namesIn(generic).filter(({ kind }) => kind === "typeParameter");
    return templates.filter((each) => templates.find(({ name }) => name === each.name) === each);
  }

  typeNamed(name: string, from: Scope): Definition | undefined {
    for (let owner = from.enclosing; owner; owner = owner.parent) {
      const found = this.#namesIn(owner).find((each) => each.name === name);
      if (found) return found;
    }
    return undefined;
  }

  readonly returnsOf = cached(
    (callable: Definition): Expression | undefined => this.#typesTagged(callable, ({ tag }) => tag === "return")[0],
  );

  readonly typeOf = cached((definition: Definition): Expression | undefined => {
    if (!definition.isVariable) return undefined;
    const { name, kind, scope, form, start } = definition;
    const [own] = this.#typesTagged(definition, ({ tag, variable }) => tag === "var" && (variable ?? name) === name);
    const isPromoted = kind === "field" && form === "also";
    const callable = isPromoted ? scope.definitions.find((each) => each.kind === "constructor") : scope.owner;
    if (own || !callable || !(isPromoted || kind === "parameter")) return own;
    const [type] = this.#typesTagged(callable, ({ tag, variable }) => tag === "param" && variable === name);
    return type && definition.is(Flag.variadic) ? new SyntheticType("literal", ARRAY, scope, start, "", [type]) : type;
  });

  /** The supertypes with their type arguments. */
  readonly supertypesOf = cached((type: Definition): Expression[] => [
    ...this.#typesTagged(type, ({ tag }) => tag === "extends" || tag === "implements"),
    ...(this.#annotationsIn(type.file).get(type.body!) ?? []).flatMap(({ text, scope, start }) =>
      parseDocTags(text).flatMap((each) => (each.tag === "use" ? parseDocType(each.type, scope, start) : [])),
    ),
  ]);

  readonly mixinsOf = cached((type: Definition) => this.#typesTagged(type, ({ tag }) => tag === "mixin"));

  /** What `@method` and `@property` declare. Each stands on the line of its tag. */
  readonly magicMembersOf = cached((type: Definition): Definition[] => {
    const tags = this.#tagsOf(type).filter(({ tag }) => tag === "method" || tag === "property");
    if (tags.length === 0) return [];
    const { rawDoc, body, file } = type;
    const comment = file.annotations.findLast(({ start, text }) => start < type.nameStart && text === rawDoc);
    return tags.flatMap(({ tag, type: first, rest, variable, offset }) => {
      const position = comment ? comment.start + Buffer.byteLength(rawDoc.slice(0, offset)) : type.nameStart;
      const [, isStatic, result, method] = (tag === "method" && METHOD_NAME.exec(`${first} ${rest}`)) || [];
      const name = tag === "method" ? method : variable;
      if (!name) return [];
      const member = new SyntheticDefinition(method ? "method" : "field", name, body!, position, Flag.public);
      // In `@method static make()` the word is the result.
      const read = () => parseDocType(method ? (result ?? isStatic ?? "") : first, body!, position);
      member[method ? "readReturns" : "readType"] = read;
      return [member];
    });
  });

  readonly #annotationsIn = cached((file: SourceFile) => groupBy(file.annotations, ({ scope }: Annotation) => scope));

  /** By variable, in source order. */
  readonly assertionsIn = cached((scope: Scope): ReadonlyMap<string | undefined, readonly Assertion[]> => {
    const all = (this.#annotationsIn(scope.file).get(scope) ?? []).flatMap(({ text, start }) => {
      const line = scope.file.slab.lineAt(start + Buffer.byteLength(text) - 1);
      const tags = parseDocTags(text).filter(({ tag }) => tag === "var");
      return tags
        .reverse()
        .map(({ variable, type }) => ({ variable, start, line, type: parseDocType(type, scope, start) }));
    });
    return groupBy(all, ({ variable }) => variable);
  });
}
