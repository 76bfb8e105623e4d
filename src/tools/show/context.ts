// What surrounds a symbol or a file.
import { callsFrom } from "../../analysis/callees.ts";
import { shorten, signatureOf } from "../../analysis/describe.ts";
import { type Use, usesThroughDispatch } from "../../analysis/dispatch.ts";
import type { Confidence } from "../../analysis/graph.ts";
import { partsOf } from "../../analysis/identity.ts";
import { impactOf } from "../../analysis/impact.ts";
import { importersOf, importsIn } from "../../analysis/importers.ts";
import { ancestorsOf, overriddenBy, overridesOf, subtypesOf } from "../../analysis/inheritance.ts";
import { isContainer, membersOf } from "../../analysis/members.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { outlineOf } from "../../analysis/outline.ts";
import { callsTo, referencesTo } from "../../analysis/references.ts";
import { isType, typesUsedBy } from "../../analysis/types-used.ts";
import { hasReferences, languageNamed } from "../../languages/catalog.ts";
import type { Definition } from "../../native/facts/index.ts";
import { definitionOf } from "../../resolve/values.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { CONTEXT_LISTS, type Context, type Related } from "./answer.ts";

const SIGNATURE_WIDTH = 120;
/** Tests further away say little about this symbol; code_refs' impact has them all. */
const TEST_DEPTH = 3;

function place(inquiry: Inquiry, definition: Definition, confidence: Confidence = "resolved"): Related {
  const { file, line } = definition;
  return { name: qualifiedName(inquiry.codebase, definition), file: inquiry.display(file.path), line, confidence };
}

const signed = (inquiry: Inquiry, definition: Definition): Related => ({
  ...place(inquiry, definition),
  signature: shorten(signatureOf(definition), SIGNATURE_WIDTH),
});

/** In production code; those in tests have a list of their own. */
function sites(inquiry: Inquiry, uses: readonly Use[]): Related[] {
  const found = new Map<string, Related>();
  for (const { file, start, enclosing, confidence, role } of uses) {
    const line = file.slab.lineAt(start);
    const key = `${line} ${file.path}`;
    if (role === "import" || found.has(key) || inquiry.isTest(file.path, enclosing)) continue;
    found.set(key, {
      ...(enclosing && { name: qualifiedName(inquiry.codebase, enclosing) }),
      file: inquiry.display(file.path),
      ...inquiry.lines.site(file.path, line, start, found.size < CONTEXT_LISTS.callers),
      confidence,
    });
  }
  return [...found.values()];
}

function callees(inquiry: Inquiry, definition: Definition): Related[] {
  const found = new Map<Definition | string, Related>();
  const calls = callsFrom(inquiry.codebase, definition).filter(({ targets }) => targets.length > 0);
  for (const { targets, confidence, name } of calls.sort(
    (a, b) => Number(a.confidence === "possible") - Number(b.confidence === "possible"),
  )) {
    if (targets.length > 1) found.set(name, { name, confidence });
    else if (!found.has(targets[0]!)) found.set(targets[0]!, place(inquiry, targets[0]!, confidence));
  }
  return [...found.values()];
}

function tests(inquiry: Inquiry, definition: Definition): Related[] {
  const { codebase, deadline, isTest } = inquiry;
  const options = { isTest, deadline, maxDepth: TEST_DEPTH, overrides: false, members: false };
  return impactOf(codebase, [definition], options)
    .affected.filter((each) => each.isTest)
    .map(({ symbol, file, site, confidence }) =>
      symbol
        ? place(inquiry, symbol, confidence)
        : { file: inquiry.display(file.path), line: file.slab.lineAt(site.start), confidence },
    );
}

/** The project's at any distance, then those of its own that lie outside. */
function supertypes(inquiry: Inquiry, type: Definition): Related[] {
  const { codebase } = inquiry;
  const written = codebase.resolverFor(type.file)!.hierarchy.supertypesOf(type);
  const outside = written.flatMap(({ value, form, expression: { operand } }) => {
    const parent = definitionOf(value);
    const name =
      value.is === "outside"
        ? value.name
        : (parent?.name ?? (operand.kind === "generic" ? operand.operand : operand).path?.join("."));
    return name && !form.startsWith("_") && (parent?.file.isOutside ?? true) ? { name } : [];
  });
  return [...ancestorsOf(codebase, type).flatMap((each) => (each.name ? place(inquiry, each) : [])), ...outside];
}

const hasTypeContext = (inquiry: Inquiry, definition: Definition) =>
  isContainer(definition) || membersOf(inquiry.codebase, definition).length > 0;

export function contextOfSymbol(inquiry: Inquiry, definition: Definition): Context {
  const { codebase, deadline } = inquiry;
  if (!hasReferences(languageNamed(definition.file.language))) return {};
  const places = (definitions: readonly Definition[]) => definitions.map((each) => place(inquiry, each));
  const context: Context = {};
  const add = (name: keyof Context, entries: Related[]) => entries.length > 0 && (context[name] = entries);
  add(
    "declarations",
    partsOf(codebase, definition)
      .slice(1)
      .map((each) => signed(inquiry, each)),
  );
  if (hasTypeContext(inquiry, definition)) {
    context.members = membersOf(codebase, definition).map((each) => signed(inquiry, each));
    context.supertypes = supertypes(inquiry, definition);
    context.subtypes = places(subtypesOf(codebase, definition, deadline).map(({ type }) => type));
    if (!definition.isCallable) return context;
  }
  add("overrides", places(overriddenBy(codebase, definition, deadline).map(({ member }) => member)));
  add("implementations", places(overridesOf(codebase, definition, deadline)));
  context.types = typesUsedBy(codebase, definition).map((each) => signed(inquiry, each));
  const isCalled = definition.isCallable && definition.kind !== "property";
  if (isCalled) context.callers = sites(inquiry, usesThroughDispatch(codebase, definition, deadline, callsTo));
  const uses = usesThroughDispatch(codebase, definition, deadline, referencesTo);
  if (!isCalled) context.uses = sites(inquiry, uses);
  else
    add(
      "uses",
      sites(
        inquiry,
        uses.filter(({ role, confidence }) => role !== "call" && confidence === "resolved"),
      ),
    );
  if (!isType(definition)) context.callees = callees(inquiry, definition);
  context.tests = tests(inquiry, definition);
  return context;
}

export function contextOfFile(inquiry: Inquiry, path: string): Context {
  const { codebase, deadline } = inquiry;
  const files = (paths: string[]) => [...new Set(paths)].map((each) => ({ file: inquiry.display(each) }));
  const importers = files(importersOf(codebase, [path], deadline).map(({ file }) => file.path));
  const source = codebase.snapshot.source(path);
  if (!source || !codebase.resolverFor(source)) return { importers };
  return {
    members: outlineOf(codebase, source).map(({ definition }) => signed(inquiry, definition)),
    importers,
    dependencies: files(importsIn(codebase, path).flatMap(({ loads }) => loads)),
  };
}
