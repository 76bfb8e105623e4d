// Classes made of a function and its prototype, and what `this` is outside a class.
import { type Definition, Flag, type Scope } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, definitionOf } from "../../resolve/values.ts";
import type { JsDoc } from "./jsdoc.ts";

/** What `A.prototype = …`, `inherits(A, B)` and the like give a type. An object literal only lends its members. */
export function prototypesOf(type: Definition, { declarations, types, variables }: Resolver): Supertype[] {
  if (type.file.declarations("prototype").length === 0) return [];
  return declarations.ownMembers(type, "prototype").flatMap((prototype) => {
    const value = types.apply(variables.contentOf(prototype), []);
    const form = definitionOf(value)?.kind === "object" ? "_prototype" : "extends";
    return prototype.owner && value.is !== "nothing"
      ? { form, value, expression: prototype.value ?? prototype.owner }
      : [];
  });
}

/** `this` where it is not simply an instance of the enclosing class; undefined where it is. */
export function unusualThis(scope: Scope, resolver: Resolver, jsDoc: JsDoc): Value | undefined {
  const { declarations, inference, types } = resolver;
  let giver = scope.enclosing;
  while (giver && (giver.is(Flag.closure) || giver.kind === "object")) giver = giver.parent;
  if (!giver?.isCallable) return undefined;
  const declared = giver.body!.named("this")[0]?.type ?? jsDoc.tagged(giver, "this");
  if (declared && declared.kind !== "self") return types.evaluate(declared);

  const expected = giver.name ? undefined : inference.signatureOf(inference.expectedOf(giver));
  const receiver = expected?.definitions[0]!.body?.definitions.find((each) => each.is(Flag.receiver))?.type;
  if (receiver) return types.substitute(types.evaluate(receiver), expected.bound, expected.receiver);

  const container = declarations.containerOf(giver);
  if (!container?.hasMembers && !giver.hasOwner)
    return /^_*[A-Z]/.test(giver.name) || giver.name === "module.exports" ? types.selfOf(giver) : UNKNOWN;
  const constructor = container?.name === "prototype" ? declarations.ownerOf(container) : undefined;
  return constructor && types.selfOf(constructor);
}
