// Which variable a name means. A local is in reach from its declaration on; any other name is a global.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";

export const STANDARD_LIBRARIES = new Set(
  "bit bit32 coroutine debug ffi io jit math os package string table utf8".split(" "),
);
const STANDARD_GLOBALS = new Set(
  `_ENV _G _VERSION arg assert collectgarbage dofile error getfenv getmetatable ipairs load loadfile loadstring module next
  pairs pcall print rawequal rawget rawlen rawset require select setfenv setmetatable tonumber tostring type unpack
  xpcall`.split(/\s+/),
);

/** More assignments to one variable than this are not told apart. */
const MAX_ASSIGNMENTS = 12;

const isAssignment = ({ form, hasOwner }: Definition) => !hasOwner && (form === "set" || form === "ensure");
const isOnGlobalTable = ({ owner }: Definition) => owner?.kind === "name" && owner.name === "_G";
const isLocal = (each: Definition) =>
  !each.hasOwner &&
  !isAssignment(each) &&
  each.scope.owner?.kind !== "object" &&
  (each.name !== "default" || !each.is(Flag.hidden));

/** A function that is assigned to a name is kept in the file's scope, wherever it is written. */
const scopeOf = (each: Definition) => each.body?.parent ?? each.scope;

export function functionAround(scope: Scope): Definition | undefined {
  let around: Scope | undefined = scope;
  while (around && !around.owner?.isCallable) around = around.parent;
  return around?.owner;
}

/** Whether a global is set as its file loads. */
const isAtTopLevel = (each: Definition) => !functionAround(each.body?.parent ?? each.value?.scope ?? each.scope);

const localsByScope = new WeakMap<Scope, Map<string, Definition[]>>();

function localsIn(scope: Scope): Map<string, Definition[]> {
  let locals = localsByScope.get(scope);
  if (!locals) localsByScope.set(scope, (locals = groupBy(scope.definitions.filter(isLocal), ({ name }) => name)));
  return locals;
}

/** The local's declaration, or the method whose `self` it is. */
export function declarationOf(name: string, from: Scope, position: number): Definition | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const found = localsIn(scope)
      .get(name)
      ?.findLast((each) => each.visibleFrom <= position);
    if (found) return found;
    if (name === "self" && scope.owner?.form === "method") return scope.owner;
  }
  return undefined;
}

interface Assignments {
  toLocals: Map<Definition | undefined, Definition[]>;
  toGlobals: Map<string, Definition[]>;
}

const assignedBy = (each: Definition) => declarationOf(each.name, scopeOf(each), each.start);

export class Variables {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  readonly #assignmentsIn = cached((file: SourceFile): Assignments => {
    const all = file.definitions.filter((each) => isAssignment(each) || isOnGlobalTable(each));
    const toLocals = groupBy(
      all.sort((a, b) => a.nameStart - b.nameStart),
      (each) => (each.hasOwner ? undefined : assignedBy(each)),
    );
    return { toLocals, toGlobals: groupBy(toLocals.get(undefined) ?? [], ({ name }) => name) };
  });

  /** After Lua 5.1's `module(…)`, a file's globals are the fields of its module. */
  readonly isModuleStyle = cached((file: SourceFile) =>
    file.expressions(["name"], "module").some((each) => each.is(Flag.called) && each.scope === file.top),
  );

  globalsOf(file: SourceFile, name: string): readonly Definition[] {
    return this.#assignmentsIn(file).toGlobals.get(name) ?? [];
  }

  readonly #globalsNamed = cached((name: string) =>
    this.#resolver
      .filesWith(name, "defined")
      .flatMap((file) => (this.isModuleStyle(file) ? [] : this.globalsOf(file, name))),
  );

  readonly #principalGlobal = cached((file: SourceFile) =>
    cached((name: string) => {
      const all = this.isModuleStyle(file) ? this.globalsOf(file, name) : this.#globalsNamed(name);
      const own = all.filter((each) => each.file === file && each.form !== "ensure");
      return tableAmong(all) ?? [...own, ...all].find(isAtTopLevel) ?? all[0];
    }),
  );

  /** The definition that stands for the variable that this one declares or assigns to. */
  principalOf(definition: Definition): Definition | undefined {
    const { name, file, kind, hasOwner } = definition;
    if (definition.isCallable || hasOwner || !name || kind === "field" || definition.scope.owner?.kind === "object")
      return undefined;
    const declared = isAssignment(definition) ? assignedBy(definition) : definition;
    if (!declared) return this.#principalGlobal(file)(name);
    // In `local f; function f() end` the function is what people mean.
    const [first] = declared.is(Flag.declaration) ? (this.#assignmentsIn(file).toLocals.get(declared) ?? []) : [];
    return first?.isCallable ? first : declared.name === name ? declared : undefined;
  }

  /** What sets a local, and whether all of that is in one function, where it runs in order. */
  readonly #historyOf = cached((declared: Definition) => {
    const assigned = this.#assignmentsIn(declared.file).toLocals.get(declared) ?? [];
    const home = functionAround(declared.scope);
    const all = declared.is(Flag.declaration) && assigned.length > 0 ? assigned : [declared, ...assigned];
    const isInOrder = assigned.length > 0 && assigned.every((each) => functionAround(scopeOf(each)) === home);
    return { all, home, isInOrder };
  });

  /** The definitions that may give a local its value at a place. */
  local(declared: Definition, { scope, start }: Expression): Value {
    const { all, home, isInOrder } = this.#historyOf(declared);
    const earlier = isInOrder && functionAround(scope) === home ? reaching(all, start, true) : all;
    return this.#resolver.names.follow((earlier.length > 0 ? earlier : all).slice(0, MAX_ASSIGNMENTS), "value")!;
  }

  /** With a position, for top-level code, which sees a standard function until the file has replaced it. */
  global(name: string, file: SourceFile, position = Infinity): Value {
    if (!STANDARD_GLOBALS.has(name) && !STANDARD_LIBRARIES.has(name)) return this.#globalsIn(file)(name);
    const own = this.globalsOf(file, name).filter(
      (each) => each.isCallable && isAtTopLevel(each) && each.start <= position,
    );
    return own.length > 0 ? defined(own) : outside(name);
  }

  readonly #globalsIn = cached((file: SourceFile) => cached((name: string) => this.#findGlobal(name, file)));

  #findGlobal(name: string, file: SourceFile): Value {
    const some = (definitions: readonly Definition[]) => defined(definitions.slice(0, MAX_ASSIGNMENTS));
    const all = this.#globalsNamed(name);
    const table = tableAmong(all);
    if (table) return defined([table]);
    const own = this.globalsOf(file, name);
    if (own.some(isAtTopLevel)) return some(own);
    if (all.length + own.length === 0) return outside(name);
    // Which of several files' definitions counts depends on which are loaded.
    const homes = new Set(all.filter(isAtTopLevel).map((each) => each.file));
    if (homes.size <= 1) return some(all.length > 0 ? all : own);
    const required = this.#requiredBy(file).filter((each) => homes.has(each));
    return required.length === 1 ? some(this.globalsOf(required[0]!, name)) : UNKNOWN;
  }

  readonly #requiredBy = cached((file: SourceFile) => {
    const { imports, project } = this.#resolver;
    const paths = file
      .expressions(["import"])
      .flatMap((expression) => imports.filesOf({ specifier: expression.name, expression, bindings: [] }));
    return [...new Set(paths)].flatMap((path) => project.source(path) ?? []);
  });
}

/** Where files say `T = T or {}`, they all fill one table. */
function tableAmong(globals: readonly Definition[]): Definition | undefined {
  const plain = globals.filter(({ form }) => form !== "ensure");
  if (plain.length > 1 || plain.length === globals.length) return undefined;
  return STANDARD_LIBRARIES.has(globals[0]!.name) ? undefined : (plain[0] ?? globals[0]);
}
