// The call, import and inheritance graphs of some of a codebase's files.
import { type CancelFlag, throwIfCancelled } from "../cancel.ts";
import { hasReferences, languageNamed } from "../languages/catalog.ts";
import { type Definition, NO_DEFINITIONS, type SourceFile } from "../native/facts/index.ts";
import type { Supertype } from "../resolve/hierarchy.ts";
import { importsOf } from "../resolve/imports.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definitionOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import { type EdgeType, type Graph, GraphBuilder, type GraphType } from "./graph.ts";
import { enclosingOf } from "./naming.ts";

export interface GraphOptions {
  /** Whether to add the edges that are only `possible`. They are counted either way. */
  possible?: boolean | undefined;
  /** Turns a root-relative path into the one that the answer shows. */
  display?: (path: string) => string;
  cancel?: CancelFlag | undefined;
}

type Count = (what: string) => void;
type AddFile = (graph: GraphBuilder, file: SourceFile, resolver: Resolver, count: Count, options: GraphOptions) => void;

const addCalls: AddFile = (graph, file, { calls, rules }, count, { possible, cancel }) => {
  calls.sitesIn(file).forEach((site) => {
    throwIfCancelled(cancel);
    const callee = calls.calleeOf(site);
    const candidates = possible ? calls.possibleTargets(callee) : NO_DEFINITIONS;
    count("totalCalls");
    if (callee.resolved.length > 0) count("resolvedCalls");
    else if (calls.hasPossibleTargets(callee)) count("possibleCalls");
    else count(callee.outside.length > 0 ? "externalCalls" : "unresolvedCalls");
    if (callee.resolved.length + callee.outside.length + candidates.length === 0) return;

    const caller = enclosingOf(site);
    const from = caller ? graph.definition(rules.implementationOf?.(caller) ?? caller) : graph.file(file.path, file);
    const { line } = site;
    callee.resolved.forEach((target) => graph.link(from, graph.definition(target), "calls", line));
    callee.outside.forEach((name) => graph.link(from, graph.outside(name), "calls", line));
    candidates.forEach((target) => graph.link(from, graph.definition(target), "calls", line, "possible"));
  });
};

const addImports: AddFile = (graph, file, { imports }, count) => {
  const from = graph.file(file.path, file);
  for (const entry of importsOf(file)) {
    const { line } = entry.expression;
    const paths = imports.filesOf(entry);
    count("totalImports");
    for (const path of paths) if (path !== file.path) graph.link(from, graph.file(path), "imports", line);
    if (paths.length > 0) continue;
    const isOutside = imports.isOutside(entry);
    count(isOutside ? "externalImports" : "unresolvedImports");
    graph.link(from, graph.outside(entry.specifier, isOutside ? "external" : "unresolved"), "imports", line);
  }
};

export const edgeTypeOf = ({ form, value }: Supertype): EdgeType =>
  form === "implements" || (form === "either" && definitionOf(value)?.kind === "interface") ? "implements" : "inherits";

/** The supertypes that are written at a definition, and the type that they belong to. */
export function supertypesWrittenAt(definition: Definition, { declarations, evaluator, hierarchy }: Resolver) {
  const extended = definition.kind === "extension" ? declarations.ownerOf(definition) : undefined;
  const type = extended && !extended.file.isOutside ? extended : definition;
  // A form that starts with `_` lends members without being inheritance.
  const written = definition.supertypes.filter(({ name }) => !name.startsWith("_"));
  const supertypes = written.flatMap((expression) => {
    const found = hierarchy.written(expression);
    if (found.length === 1 && definitionOf(found[0]!.value)?.name) return found;
    // An alias for a shape, or for several types, is the only name that the supertype has.
    const { operand } = expression;
    const named = evaluator.denote(operand.kind === "generic" ? operand.operand : operand);
    const alias = named.is === "defined" ? named.definitions[0] : undefined;
    return alias?.kind === "type" && !alias.file.isOutside
      ? { form: expression.name, value: named, expression }
      : found;
  });
  return { type, supertypes };
}

const TYPE_KINDS = ["class", "interface", "struct", "enum", "trait", "module", "extension"] as const;

const addInheritance: AddFile = (graph, file, resolver, count) => {
  const { rules } = resolver;
  const tables = rules.isClass ? (["object", "variable"] as const) : [];
  for (const definition of file.definitionsOfKind([...TYPE_KINDS, "function", "type", ...tables])) {
    const implied = rules.impliedSupertypes?.(definition) ?? [];
    const { type, supertypes } = supertypesWrittenAt(definition, resolver);
    const isType =
      rules.isClass?.(definition) ??
      (definition.name && !["module", "extension", "function", "type"].includes(definition.kind));
    if (!isType && supertypes.length + implied.length === 0) continue;
    const from = graph.definition(type);
    if (isType) count("totalTypes");
    for (const supertype of supertypes) {
      const { value, expression } = supertype;
      const parent = definitionOf(value);
      const written = expression.operand.kind === "generic" ? expression.operand.operand : expression.operand;
      const to = parent
        ? graph.definition(parent)
        : value.is === "outside"
          ? graph.outside(value.name)
          : graph.outside(written.path?.join(".") ?? "(computed)", "unresolved");
      count("totalSupertypes");
      if (to.node.type === "unresolved") count("unresolvedSupertypes");
      // Lines are in the file of `from`, which an extension need not share.
      graph.link(from, to, edgeTypeOf(supertype), type.file === file ? expression.line : type.line);
    }
    for (const parent of implied) {
      count("totalSupertypes");
      graph.link(from, graph.definition(parent), parent.kind === "interface" ? "implements" : "inherits", type.line);
    }
  }
};

const KINDS: Record<GraphType, { addFile: AddFile; counts: string[] }> = {
  calls: {
    addFile: addCalls,
    counts: ["totalCalls", "resolvedCalls", "possibleCalls", "externalCalls", "unresolvedCalls"],
  },
  imports: { addFile: addImports, counts: ["totalImports", "externalImports", "unresolvedImports"] },
  inheritance: { addFile: addInheritance, counts: ["totalTypes", "totalSupertypes", "unresolvedSupertypes"] },
};

function hasNames({ language: name }: SourceFile): boolean {
  const language = languageNamed(name)!;
  return hasReferences(language) && !language.guests;
}

/** The edges that start in `paths`. They may end anywhere. */
export function buildGraph(
  codebase: Codebase,
  type: GraphType,
  paths: readonly string[],
  options: GraphOptions = {},
): Graph {
  const { addFile, counts } = KINDS[type];
  const metadata: Record<string, number> = Object.fromEntries(["totalFiles", ...counts].map((name) => [name, 0]));
  const count = (what: string) => void metadata[what]!++;
  const graph = new GraphBuilder(codebase, options.display ?? ((path) => path));
  for (const path of paths) {
    throwIfCancelled(options.cancel);
    const file = codebase.snapshot.source(path);
    const resolver = file && codebase.resolverFor(file);
    // Style sheets, and pages with no script, have only imports.
    if (!resolver || (type !== "imports" && !hasNames(file))) continue;
    count("totalFiles");
    addFile(graph, file, resolver, count, options);
    resolver.evaluator.release(file);
  }
  return graph.finish(type, metadata);
}
