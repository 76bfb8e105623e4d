// Uses that only a name connects to what was asked for.
import { familyOf } from "../languages/catalog.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import { optionsOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import type { Deadline } from "./deadline.ts";
import { enclosingOf } from "./naming.ts";
import { type Reference, inOrder, roleOf } from "./references.ts";

const isForeign = (file: SourceFile, home: SourceFile) => familyOf(file.language) !== familyOf(home.language);

type Judge = (expression: Expression) => Reference["confidence"] | undefined;

function usesOfName(codebase: Codebase, name: string, deadline: Deadline, judge: Judge): Reference[] {
  const found: Reference[] = [];
  for (const path of codebase.snapshot.pathsWith(name, "mentioned")) {
    if (deadline.isUp()) break;
    const file = codebase.snapshot.source(path);
    const resolver = file && codebase.resolverFor(file);
    for (const expression of resolver ? file.expressions(["name", "member"], name) : []) {
      const confidence = judge(expression);
      if (!confidence) continue;
      const isCall = expression.is(Flag.called) || resolver!.calls.isBareCall(expression);
      const role = isCall ? "call" : roleOf({ expression, holders: [] });
      const { start } = expression;
      found.push({ file: file!, start, name, role, confidence, enclosing: enclosingOf(expression), expression });
    }
  }
  return found.sort(inOrder);
}

const meaningsOf = (codebase: Codebase, expression: Expression) =>
  optionsOf(codebase.resolverFor(expression.file)!.evaluator.denote(expression));

/** The uses of a definition's name in other languages, as across a foreign function interface or a remote call. */
export function usesInOtherLanguages(codebase: Codebase, { name, file }: Definition, deadline: Deadline): Reference[] {
  const isLocal = (expression: Expression) =>
    meaningsOf(codebase, expression).every((each) => each.is === "defined" && each.definitions[0]!.is(Flag.local));
  return usesOfName(codebase, name, deadline, (each) =>
    isForeign(each.file, file) && !isLocal(each) ? "possible" : undefined,
  );
}

/** The functions of a name in other languages than that of `home`. */
export const functionsInOtherLanguages = ({ snapshot }: Codebase, name: string, home: SourceFile): Definition[] =>
  snapshot
    .filesDeclaring(name)
    .flatMap((file) => (isForeign(file, home) ? file.declarations(name) : []))
    .filter((each) => each.isCallable && !each.is(Flag.declaration));

/** The uses of something that the project does not define, such as `json.dumps`. */
export function usesOfExternal(codebase: Codebase, names: readonly string[], deadline: Deadline): Reference[] {
  const endsAlike = (full: string) => `.${full.replace(/::|\//g, ".")}`.endsWith(`.${names.join(".")}`);
  return usesOfName(codebase, names.at(-1) ?? "", deadline, (expression) => {
    const { declarations } = codebase.resolverFor(expression.file)!;
    const isWritten = endsAlike(expression.path?.join(".") ?? expression.name);
    let confidence: Reference["confidence"] | undefined;
    for (const meaning of meaningsOf(codebase, expression)) {
      const standard = meaning.is === "defined" && meaning.definitions.find(({ file }) => file.isOutside);
      const full = standard && `${declarations.containerOf(standard)?.name}.${standard.name}`;
      const name = meaning.is === "outside" ? meaning.name : full;
      if (name && (isWritten || endsAlike(name))) return "resolved";
      if (meaning.is === "unknown" && isWritten) confidence = "possible";
    }
    return confidence;
  });
}
