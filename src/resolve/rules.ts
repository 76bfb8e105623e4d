// What a family of languages tells the resolver. All is optional but the way to find a module.
import type { Definition, Expression, Scope, SourceFile } from "../native/facts/index.ts";
import type { Callee } from "./calls.ts";
import type { Supertype } from "./hierarchy.ts";
import type { Import } from "./imports.ts";
import type { Resolver } from "./resolver.ts";
import type { Defined, Value } from "./values.ts";

/** How a name is used, for languages that keep types, functions and values apart. */
export type Use = "value" | "call" | "type";

/** A hook that wraps the resolver's own way, which `standard` runs. */
type Around<Arguments extends unknown[], Result> = (...args: [...Arguments, standard: () => Result]) => Result;

export interface Rules {
  // Modules

  /** What an `import` expression stands for: a module, a namespace, something outside, or unknown. */
  module(specifier: Expression): Value;
  /** The files that an import loads. The standard way gives the file of its module or of the definition it names. */
  importedFiles?: Around<[entry: Import], readonly string[]>;
  /** Whether other files see a top-level definition, or through a wildcard import. By default they see all. */
  isExported?(definition: Definition): boolean;
  /** The key of the namespace that a file's top-level definitions belong to. By default a file keeps them. */
  namespaceOf?(file: SourceFile): string | undefined;
  /** Whether all definitions of this one's qualified name are one thing, as Ruby's classes and C++ namespaces are. */
  isOpen?(definition: Definition): boolean;
  /** Where only some types are written in several parts: all those of a type, the one that stands for it first. */
  partsOf?(type: Definition): readonly Definition[];
  /** Whether `A.f` may be defined in another file than `A`. */
  attachesAcrossFiles?: boolean;
  /** What a definition with an owner expression is a member of, where the value of that does not settle it. */
  ownerOf?(definition: Definition): Definition | undefined;
  /** The dotted name of a module, where it is not just that of its owners and its own. */
  fullNameOf?(definition: Definition): string | undefined;
  /** Of the definitions of one name in a namespace, those that a file means. */
  visibleFrom?(definitions: readonly Definition[], file: SourceFile): readonly Definition[];
  /** The name in the prelude of something outside, such as `List` for `java.util.List`. */
  preludeName?(outsideName: string): string | undefined;

  // Names and members

  /** Whether a definition can be what a use means. By default any can. */
  fits?(definition: Definition, use: Use): boolean;
  /** Whether a bare name may mean a member of an enclosing type, inherited ones too. */
  implicitSelf?: boolean;
  /** Whether a type and its instances have separate members. */
  separateStatics?: boolean;
  /** Whether definitions of one name replace each other as the code runs, and members may appear at run time. */
  dynamic?: boolean;
  /** Whether functions and types answer to their names in any letter case. The queries flag such files `caseless`. */
  ignoresCase?: boolean;
  /** Names of a scope that its facts do not list. */
  extraName?(scope: Scope, name: string, use: Use): Value | undefined;
  /** The meaning of a `name` expression. */
  lookup?: Around<[name: Expression, use: Use], Value>;
  /** The meaning of a `member` expression, where that depends on its place, as with extension functions. */
  lookupMember?: Around<[member: Expression, use: Use], Value>;
  /** Other names that mean a definition without an import saying so, such as `getSize` for a property. */
  spellingsOf?(definition: Definition): readonly string[];
  /** The member of a receiver that is not a union; undefined if it has none. */
  member?: Around<[receiver: Value, name: string, use: Use, from: SourceFile], Value | undefined>;
  /** The `unwrap` operation that gives what a receiver hands missing members on to, as Rust's `Deref` does. */
  forwardsBy?: string;

  // Types

  /** Any expression's value. */
  evaluate?: Around<[expression: Expression], Value>;
  /** The value that reading a variable or property gives. */
  read?: Around<[definition: Definition], Value>;
  /** A type expression's value with type arguments, or with none. */
  applyType?: Around<[base: Value, typeArguments: readonly Value[]], Value>;
  /**
   * For each `unwrap` operation, chains of members to try in order. A method in a chain is called; an empty chain
   * leaves the value as it is. `item` falls back to `element`.
   */
  unwrap?: Readonly<Record<string, readonly (readonly string[])[]>>;
  /** Declarations that the facts lack, such as those in JSDoc. */
  typeOf?(definition: Definition): Expression | undefined;
  returnsOf?(definition: Definition): Expression | undefined;
  typeParametersOf?: Around<[definition: Definition], readonly Definition[]>;
  supertypesOf?: Around<[type: Definition], readonly Supertype[]>;
  /** Supertypes that are not written down, for the inheritance graph alone. */
  impliedSupertypes?(type: Definition): readonly Definition[];
  /** The types that have this one as an implied supertype, where the rules can list them. */
  impliedSubtypes?(type: Definition): readonly Definition[];
  /** The order in which to search a type and its ancestors. By default depth first, left to right. */
  linearize?(type: Definition, supertypes: readonly Supertype[]): readonly Definition[];
  /** Whether an object, variable or module serves as a class, in a language that declares none. */
  isClass?(definition: Definition): boolean;
  /** Whether types get members and supertypes from `extension` blocks, as from Rust's `impl`. */
  hasExtensions?: boolean;
  /** The members that one stands in for on a type's instances, where names and parameter types do not settle that. */
  overridden?(member: Definition, type: Definition): readonly Definition[];

  // Calls

  /** Whether what is written like a call is one, and not a type as in `@spec f(list(t))`. By default it is. */
  isCall?(site: Expression): boolean;
  /** Whether a framework may call a definition without any code naming it, so that it is not reported as unused. */
  isCalledImplicitly?(definition: Definition): boolean;
  /** Whether naming a method calls it. */
  callsWithoutParentheses?: boolean;
  /** Where only some files have such calls: tells which names and members of this one are. */
  bareCallTest?(file: SourceFile): ((reference: Expression) => boolean) | undefined;
  /** The member that `new` runs. By default a type's definitions of kind `constructor`. */
  constructorName?: string;
  /** The member that calling an instance runs. */
  callOperator?: string;
  /** In place of `callOperator`, where the family's languages name it differently and `callee` finds it. */
  isCallOperator?(member: Definition): boolean;
  /** The one method that a lambda implements where this type is expected. */
  functionalMember?(type: Value): Value | undefined;
  /** `first` takes the first overload that fits, `best` the cheapest. Without it, a name's functions are not overloads. */
  overloads?: "first" | "best";
  /** The functions that a call may run, where costs cannot express a language's choice. */
  choose?: Around<[callee: Defined, call: Expression | undefined], readonly Definition[]>;
  /** A call's arguments in the order of the function's parameters, where labels or defaults can change it. */
  argumentsFor?(callable: Definition, call: Expression): readonly Expression[];
  /** Whether a method's overloads include those of the ancestors. */
  inheritsOverloads?: boolean;
  /** What passing an argument costs: 0 if exact, Infinity if impossible, undefined if there is no telling. */
  conversionCost?: Around<[argument: Value, parameter: Value], number | undefined>;
  /** The definition that a graph shows for a declaration or an overload's signature. */
  implementationOf?(declaration: Definition): Definition | undefined;
  /** What calling a function gives, in terms of its own type parameters. */
  resultOf?: Around<[callable: Definition], Value>;
  /** What a call reaches. */
  callee?: Around<[call: Expression], Callee>;
  /** The value of a call whose callee is known. */
  call?: Around<[callee: Defined, call: Expression | undefined], Value>;
}

export type CreateRules = (resolver: Resolver) => Rules;
