// The definitions that Kotlin and Scala use without any code spelling their names.
import { type Definition, Flag } from "../../native/facts/index.ts";
import { isData, isOperatorFunction, isScala } from "./shapes.ts";

/** Calls, patterns, assignments and `for` are rewritten to these. */
const SCALA_SYNTAX =
  /^(?:apply|update|unapply(?:Seq)?|map|flatMap|foreach|withFilter|(?:select|apply|update)Dynamic\w*)$/;

export function isCalledBySyntax(definition: Definition): boolean {
  if (definition.kind !== "method" && definition.kind !== "function") return false;
  if (isScala(definition)) return definition.kind === "method" && SCALA_SYNTAX.test(definition.name);
  return definition.file.language === "kotlin" && isOperatorFunction(definition);
}

/** Scala's implicits, Kotlin's platform twins, and programs. */
function isFoundByCompiler({ file, rawSignature, supertypes }: Definition): boolean {
  if (file.language === "kotlin") return /^[^(]*\b(?:actual|expect|external)\s/.test(rawSignature);
  return (
    /^[^(]*\b(?:implicit|given)\s/.test(rawSignature) || supertypes.some(({ operand }) => /App$/.test(operand.name))
  );
}

export function isUsedUnspelled(definition: Definition): boolean {
  if (definition.file.language !== "kotlin" && !isScala(definition)) return false;
  // A data class's properties are read by `equals`, patterns and serializers.
  const isComponent = definition.form === "parameter" && definition.parent !== undefined && isData(definition.parent);
  const isCompanion =
    definition.hasMembers && (definition.is(Flag.static) || definition.scope.named(definition.name).length > 1);
  return isComponent || isCompanion || isCalledBySyntax(definition) || isFoundByCompiler(definition);
}
