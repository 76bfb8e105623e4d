// Types that JavaScript declares in JSDoc comments. Each comment is read when something first needs it.
import {
  type Annotation,
  type Definition,
  type Expression,
  Flag,
  NO_DEFINITIONS,
  type Scope,
  type SourceFile,
} from "../../native/facts/index.ts";
import { SyntheticDefinition, SyntheticType } from "../../native/facts/synthetic.ts";
import { cached } from "../../resolve/memo.ts";
import { type DocTag, parseDocTags } from "./doc-tags.ts";
import { parseDocType } from "./doc-types.ts";

const NO_TAGS: readonly DocTag[] = [];

const templateNames = ({ rest }: DocTag) => /^\[?[\w$]+(?:\s*,\s*[\w$]+)*/.exec(rest)?.[0].match(/[\w$]+/g) ?? [];

function typed(definition: SyntheticDefinition, { type }: DocTag, scope = definition.scope): SyntheticDefinition {
  if (type !== undefined) definition.readType = () => parseDocType(type, scope, definition.nameStart);
  return definition;
}

/** `@typedef` and `@callback`, each with the tags that follow it and the comment's templates. */
function declaredIn({ text, start, scope }: Annotation): Definition[] {
  const tags = parseDocTags(text);
  const isAscii = Buffer.byteLength(text) === text.length;
  const positionOf = ({ offset }: DocTag) => start + (isAscii ? offset : Buffer.byteLength(text.slice(0, offset)));
  const declared: SyntheticDefinition[] = [];
  let shape: SyntheticDefinition | undefined;
  for (const tag of tags) {
    const position = positionOf(tag);
    if (tag.tag === "typedef" || tag.tag === "callback") {
      const alias = typed(new SyntheticDefinition("type", tag.name, scope, position, Flag.exported), tag);
      for (const template of tags.filter((each) => each.tag === "template")) {
        for (const name of templateNames(template)) typed(alias.add("typeParameter", name, position), template);
      }
      const hasShape = tag.tag === "callback" || /^(object)?$/i.test(tag.type ?? "");
      const own = hasShape
        ? new SyntheticDefinition(
            tag.tag === "callback" ? "function" : "object",
            "",
            alias.body,
            position,
            Flag.declaration,
          )
        : undefined;
      if (own) alias.readType = () => new SyntheticType("definition", "", alias.body, position, own);
      else typed(alias, tag, alias.body);
      shape = own;
      declared.push(alias);
    } else if (tag.tag === "import") {
      declared.push(...importedBy(tag, scope, position));
    } else if (shape && (tag.tag === "property" || tag.tag === "param") && !tag.name.includes(".")) {
      typed(shape.add(tag.tag === "param" ? "parameter" : "field", tag.name, position, Flag.optional), tag);
    } else if (shape && tag.tag === "returns") {
      const { body } = shape;
      shape.readReturns = () => parseDocType(tag.type ?? "", body, position);
    }
  }
  return declared;
}

/** `@import { A, B as C } from "m"` and `@import A from "m"`, as the typedefs that they abbreviate. */
function importedBy(tag: DocTag, scope: Scope, position: number): SyntheticDefinition[] {
  const specifier = /from\s*(["'][^"']*["'])/.exec(tag.rest)?.[1];
  if (!specifier) return [];
  const entries = tag.type?.split(",").map((entry) => entry.match(/[\w$]+/g) ?? []) ?? [["default", tag.name]];
  return entries.map((words) =>
    typed(new SyntheticDefinition("type", words.at(-1) ?? "", scope, position), {
      ...tag,
      type: `import(${specifier}).${words[0]}`,
    }),
  );
}

const isDocumented = (definition: Definition | undefined) =>
  definition?.hasDoc === true && definition.file.language === "javascript";

export class JsDoc {
  readonly #parsedTagsOf = cached((definition: Definition) => {
    const tags = parseDocTags(definition.rawDoc);
    return tags.some(({ tag }) => tag === "typedef" || tag === "callback") ? NO_TAGS : tags;
  });

  /** The tags that speak of the definition, and not of a typedef in the same comment. */
  #ownTags(definition: Definition): readonly DocTag[] {
    return isDocumented(definition) ? this.#parsedTagsOf(definition) : NO_TAGS;
  }

  readonly typedefsOf = cached((file: SourceFile): ReadonlyMap<string, Definition> => {
    const annotations = file.language === "javascript" ? file.annotations : [];
    return new Map(annotations.flatMap(declaredIn).map((typedef) => [typedef.name, typedef]));
  });

  templatesOf(generic: Definition): readonly Definition[] {
    return isDocumented(generic) ? this.#templatesOf(generic) : NO_DEFINITIONS;
  }

  readonly #templatesOf = cached((generic: Definition): readonly Definition[] =>
    this.#ownTags(generic)
      .filter(({ tag }) => tag === "template")
      .flatMap((tag) =>
        templateNames(tag).map((name) =>
          typed(new SyntheticDefinition("typeParameter", name, generic.body!, generic.start), tag),
        ),
      ),
  );

  /** The type in the definition's first tag of that name. */
  tagged(definition: Definition, name: string): Expression | undefined {
    const type = this.#ownTags(definition).find(({ tag }) => tag === name)?.type;
    return type === undefined ? undefined : parseDocType(type, definition.body ?? definition.scope, definition.start);
  }

  readonly returnsOf = (callable: Definition) => (isDocumented(callable) ? this.#returnsOf(callable) : undefined);

  readonly #returnsOf = cached((callable: Definition) => {
    return (
      this.tagged(callable, "returns") ?? (callable.kind === "property" ? this.tagged(callable, "type") : undefined)
    );
  });

  readonly typeOf = (definition: Definition) =>
    isDocumented(definition) || (definition.kind === "parameter" && isDocumented(definition.scope.owner))
      ? this.#typeOf(definition)
      : undefined;

  readonly #typeOf = cached((definition: Definition): Expression | undefined => {
    if (definition.kind === "parameter") return this.#parameterType(definition) ?? this.tagged(definition, "type");
    // The comment before a destructuring is not about each part, and one before `(a).b = …` is a cast of `a`.
    const isPart =
      definition.isVariable &&
      definition.kind !== "field" &&
      definition.value &&
      definition.value.start <= definition.nameStart;
    let root = definition.owner;
    while (root?.kind === "member") root = root.operand;
    return isPart || root?.kind === "annotated" ? undefined : this.tagged(definition, "type");
  });

  #parameterType(parameter: Definition): Expression | undefined {
    const callable = parameter.scope.owner;
    const tags = callable ? this.#ownTags(callable).filter(({ tag }) => tag === "param") : NO_TAGS;
    if (tags.length === 0) return undefined;
    const tag = parameter.name
      ? tags.find(({ name }) => name === parameter.name)
      : tags.filter(({ name }) => !name.includes("."))[callable!.parameters.indexOf(parameter)];
    if (tag?.type === undefined) return undefined;
    const { scope, start } = parameter;
    // `@param {object} options` followed by `@param {T} options.key`
    const parts = tags.filter(
      ({ name, type }) =>
        type !== undefined && name.startsWith(`${tag.name}.`) && name.lastIndexOf(".") === tag.name.length,
    );
    if (parts.length > 0) {
      return parseDocType(
        `{${parts.map(({ name, type }) => `${name.slice(tag.name.length + 1)}: ${type}`).join(", ")}}`,
        scope,
        start,
      );
    }
    return parseDocType(tag.type.startsWith("...") ? `Array<${tag.type}>` : tag.type, scope, start);
  }

  /** The type that a comment before parentheses casts to. */
  castOf({ name: comment, scope, start }: Expression): Expression | undefined {
    const type = parseDocTags(comment).find(({ tag }) => tag === "type")?.type;
    return type === undefined || type === "const" ? undefined : parseDocType(type, scope, start);
  }
}
