// Traits, their impls and their associated types. An associated type is treated as one more type parameter of its trait.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Bindings, type Instance, UNKNOWN, type Value, definitionOf, instance } from "../../resolve/values.ts";
import type { Paths } from "./paths.ts";

/** The `type` of a tuple that stands for `Name = Type` among type arguments starts with this. */
export const BINDING = "=";

export const MAX_DEREFERENCES = 8;

export const takesSelf = (method: Definition) => method.body?.named("self").length === 1;
export const partsOf = (value: Value): readonly Value[] => (value.is === "intersection" ? value.parts : [value]);
const isAssociated = (definition: Definition | undefined) =>
  definition?.kind === "type" && definition.scope.owner?.kind === "trait";

/** The path of the trait in `impl Trait for …`. */
export function traitWrittenAt(block: Definition): Expression | undefined {
  const written = block.kind === "extension" ? block.supertypes[0]?.operand : undefined;
  return written?.kind === "generic" ? written.operand : written;
}

/** Traits that nearly every type may have without an impl in sight. */
const UNSEEN_TRAITS = /(^|\.)(Sized|Send|Sync|Unpin|Any|Clone|Copy|Debug|Default|Hash|(Partial)?(Eq|Ord))$/;

export class Traits {
  readonly #resolver: Resolver;
  readonly #paths: Paths;

  constructor(resolver: Resolver, paths: Paths) {
    this.#resolver = resolver;
    this.#paths = paths;
  }

  readonly #implsIn = cached((file: SourceFile) => file.definitionsOfKind(["extension"]));

  traitOf(block: Definition): Value | undefined {
    const written = block.kind === "extension" ? block.supertypes[0] : undefined;
    return written && this.#resolver.types.evaluate(written.operand);
  }

  typeParametersOf(generic: Definition, declared: readonly Definition[]): readonly Definition[] {
    const own = declared.filter(({ form }) => form !== "where");
    return generic.kind === "trait" ? [...own, ...generic.body!.definitions.filter(isAssociated)] : own;
  }

  applyType(base: Value, typeArguments: readonly Value[], standard: () => Value): Value {
    const definition = base.is === "defined" ? base.definitions[0]! : undefined;
    if (base.is === "defined" && isAssociated(definition)) {
      const known = base.bound.get(definition!);
      return known && known.is !== "unknown" ? known : { is: "typeParameter", definition: definition! };
    }
    if (definition?.kind !== "trait" || typeArguments.length === 0) return standard();
    const isBinding = (each: Value) => each.is === "tuple" && each.type.startsWith(BINDING);
    const { types } = this.#resolver;
    const bound = new Map(
      types.bind(
        definition,
        typeArguments.filter((each) => !isBinding(each)),
        new Map(),
      ),
    );
    for (const binding of typeArguments) {
      if (binding.is !== "tuple" || !isBinding(binding)) continue;
      const parameter = this.#associatedType(definition, binding.type.slice(BINDING.length));
      if (parameter) bound.set(parameter, binding.items[0] ?? UNKNOWN);
    }
    return instance(definition, bound);
  }

  #associatedType(type: Definition, name: string): Definition | undefined {
    for (const ancestor of this.#resolver.hierarchy.ancestry(type).order) {
      const found = ancestor.kind === "trait" ? ancestor.body!.named(name).find(isAssociated) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  /** Gives each implemented trait the associated types that its impl sets. */
  withAssociatedTypes(supertypes: readonly Supertype[]): Supertype[] {
    return supertypes.map((supertype) => {
      const { value, expression } = supertype;
      if (value.is !== "instance" || expression.scope.owner?.kind !== "extension") return supertype;
      const bound = new Map(value.bound);
      for (const { kind, name, type } of expression.scope.definitions) {
        const parameter = kind === "type" && type && this.#associatedType(value.type, name);
        if (parameter) bound.set(parameter, this.#resolver.types.evaluate(type));
      }
      return { ...supertype, value: instance(value.type, bound) };
    });
  }

  /** `Target`, `Item` or `Output` of a value, by the standard trait of that name. */
  associated(value: Value, name: "Target" | "Item" | "Output", trait = STANDARD_TRAITS[name]): Value | undefined {
    const { hierarchy, types } = this.#resolver;
    const parameter = definitionOf(types.prelude(trait, "type"))!.body!.named(name)[0]!;
    for (const part of value.is === "typeParameter" ? this.boundsOf(value.definition) : partsOf(value)) {
      if (part.is !== "instance" || hierarchy.distance(part.type, parameter.parent!) === undefined) continue;
      const inherited = hierarchy.ancestry(part.type).bound.get(parameter);
      return part.bound.get(parameter) ?? (inherited ? types.substitute(inherited, part.bound) : UNKNOWN);
    }
    return undefined;
  }

  /** The type arguments that members need. A type may have hundreds of impls, whose parameters are not all wanted. */
  bindingsIn(members: readonly Definition[], receiver: Instance): Bindings {
    const { hierarchy, types } = this.#resolver;
    const inherited = hierarchy.ancestry(receiver.type).bound;
    if (inherited.size === 0) return receiver.bound;
    const bound = new Map(receiver.bound);
    for (const { parent } of members) {
      for (const block of parent!.kind === "trait" ? hierarchy.ancestry(parent!).order : [parent!]) {
        for (const parameter of types.parametersOf(block)) {
          const argument = inherited.get(parameter);
          if (argument && !bound.has(parameter)) bound.set(parameter, types.substitute(argument, receiver.bound));
        }
      }
    }
    return bound;
  }

  /** With those that the `where` clauses of methods put on a parameter of their impl. */
  boundsOf(parameter: Definition): Value[] {
    const { types } = this.#resolver;
    const later = this.#laterBounds(parameter).map((clause) => types.evaluate(clause.type!));
    const isBounded = parameter.scope.named(parameter.name).some((each) => each.type);
    return [...(isBounded ? [types.boundOf(parameter)] : []), ...later].flatMap(partsOf);
  }

  readonly #laterBounds = cached(({ scope, name }: Definition) =>
    scope.definitions.flatMap((method) => {
      const clauses = method.kind === "method" ? method.body!.named(name) : [];
      return clauses.every((each) => each.form === "where" && each.type) ? clauses : [];
    }),
  );

  /** False where an impl is for other type arguments than the receiver's, as `impl Id<User>` is for an `Id<Order>`. */
  appliesTo(block: Definition, receiver: Value): boolean {
    if (block.kind !== "extension" || block.file.isOutside || receiver.is !== "instance") return true;
    return receiver.bound.size === 0 || this.mayBeSame(this.#resolver.types.selfOf(block), receiver);
  }

  /** Whether two types can be one, where a type parameter can be anything. */
  mayBeSame(a: Value, b: Value, depth = 0): boolean {
    const isOpen = (value: Value) =>
      value.is === "instance" ? value.type.kind === "trait" : value.is !== "outside" && value.is !== "tuple";
    if (isOpen(a) || isOpen(b) || depth > 3) return true;
    if (a.is === "tuple" && b.is === "tuple") {
      return (
        a.items.length === b.items.length && a.items.every((item, at) => this.mayBeSame(item, b.items[at]!, depth + 1))
      );
    }
    if (a.is === "instance" && b.is === "instance") {
      if (a.type !== b.type)
        return a.type.name === b.type.name ? a.type.scope === b.type.scope : areNumbers(a.type, b.type);
      return [...a.bound].every(([key, value]) => this.mayBeSame(value, b.bound.get(key) ?? UNKNOWN, depth + 1));
    }
    const isComputed = (value: Value) => value.is === "outside" && !/[A-Z]\w*$/.test(value.name);
    if (a.is === "outside" && b.is === "outside") return a.name === b.name || isComputed(a) || isComputed(b);
    // The result of an outside function may be any standard type.
    const [foreign, other] = a.is === "outside" ? [a, b] : [b, a];
    return isComputed(foreign) && (other.is !== "instance" || other.type.file.isOutside);
  }

  /** Whether a blanket impl over `parameter` is known to cover the receiver. */
  meetsBounds(receiver: Value, parameter: Definition): boolean {
    const { hierarchy } = this.#resolver;
    const own = receiver.is === "typeParameter" ? this.boundsOf(receiver.definition) : partsOf(receiver);
    const has = (value: Value, wanted: Value): boolean => {
      if (value.is === "outside")
        return receiver === value ? !isOurs(wanted) : wanted.is === "outside" && wanted.name === value.name;
      if (value.is !== "instance") return false;
      if (wanted.is === "instance")
        return (
          hierarchy.distance(value.type, wanted.type) !== undefined ||
          this.#standardImplementors(wanted.type).has(value.type)
        );
      // A derive may give any outside trait.
      return wanted.is === "outside";
    };
    const declared = parameter.scope
      .named(parameter.name)
      .flatMap(({ type }) => (type ? partsOf(this.#resolver.types.evaluate(type)) : []));
    return declared.every(
      (wanted) =>
        (wanted.is === "outside" && UNSEEN_TRAITS.test(wanted.name)) || own.some((value) => has(value, wanted)),
    );
  }

  readonly implsOf = cached((trait: Definition): Definition[] => {
    const { project, family } = this.#resolver;
    const files = project.filesMentioning(trait.name).filter((file) => family.includes(file));
    return files
      .flatMap(this.#implsIn)
      .filter((block) => traitWrittenAt(block)?.name === trait.name && definitionOf(this.traitOf(block)) === trait);
  });

  readonly #standardImplementors = cached(
    (trait: Definition) =>
      new Set(
        trait.file.isOutside ? [] : this.implsOf(trait).map((block) => this.#resolver.declarations.ownerOf(block)),
      ),
  );

  /** Whether the trait of an impl can lend its methods at a place, or with `anywhere` somewhere in that file. */
  isInScope(block: Definition, at: Scope, anywhere = false): boolean {
    const { types, evaluator } = this.#resolver;
    const trait = this.traitOf(block);
    if (!trait) return true;
    const isIt = (value: Value | undefined) =>
      trait.is === "outside"
        ? value?.is === "outside" && value.name === trait.name
        : definitionOf(value) === definitionOf(trait);
    const name = definitionOf(trait)?.name ?? traitWrittenAt(block)!.name;
    if (isIt(this.#paths.lexical(name, at, at.end, "type"))) return true;
    for (let owner = at.enclosing; owner; owner = owner.parent) if (isIt(this.traitOf(owner))) return true;
    const imports = this.#importsIn(at.file).filter((each) => anywhere || each.name !== name);
    if (imports.some(({ value }) => value?.name === name && isIt(types.apply(evaluator.denoteAs(value, "type"), []))))
      return true;
    return (
      anywhere &&
      imports.some(
        ({ kind, scope }) =>
          kind === "wildcard" &&
          (this.#lendsUnnamed(scope, name) || isIt(this.#paths.lexical(name, scope, scope.end, "type"))),
      )
    );
  }

  readonly #importsIn = cached((file: SourceFile) => file.definitionsOfKind(["import", "wildcard"]));

  /** A prelude module has `pub use Trait as _`. */
  #lendsUnnamed(scope: Scope, name: string): boolean {
    return scope.named("*").some(({ value }) => {
      const source = value && this.#resolver.evaluator.denoteAs(value, "type");
      const inside = source?.is === "module" ? source.file.top : definitionOf(source)?.body;
      return inside?.named("_").some((each) => each.value?.name === name && each.is(Flag.public));
    });
  }
}

const STANDARD_TRAITS = { Target: "Deref", Item: "IntoIterator", Output: "Future" };

export const isOurs = (type: Value | undefined) => type?.is === "instance" && !type.type.file.isOutside;

/** A literal number is of whichever numeric type is wanted. */
const areNumbers = (a: Definition, b: Definition) =>
  a.file.isOutside && b.file.isOutside && /^(Number [iuf]\w+|[iuf]\w+ Number)$/.test(`${a.name} ${b.name}`);
