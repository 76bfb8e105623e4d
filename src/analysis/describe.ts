// What answers say about one definition.
import { type Definition, Flag } from "../native/facts/index.ts";
import { cleanDoc } from "./docs.ts";
import { type Visibility, visibilityOf } from "./visibility.ts";

export interface Description {
  line: number;
  endLine: number;
  signature: string;
  /** As written, with types and defaults, and without the receiver. Only for what can be called. */
  parameters?: string[];
  visibility?: Visibility;
  static?: true;
  doc?: string;
}

/** Code on one line, as a formatter with unlimited width would write it. */
export const oneLine = (code: string): string =>
  code
    .replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? "\n" : " "))
    .replace(/(?<=[([<])\n|,?\n(?=[)\]>])/g, "")
    .replaceAll("\n", " ")
    .trim();

/** At most `length` UTF-16 units, with no character split. */
export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** A string, which is captured, or a comment, which on one line would seem to swallow what follows it. */
const STRING_OR_COMMENT = /("[^"\n]*"|'[^'\n]*')|(?<=^|\s)(?:\/\/|#(?=[\s#])).*|\/\*[^]*?\*\//g;

export function signatureOf({ rawSignature, name }: Definition): string {
  return oneLine(rawSignature.replace(STRING_OR_COMMENT, "$1")).replace(/(?: ?[:;{=]){1,2}$/, "") || name;
}

/** Several names may share a type, as in Go's `a, b int`. */
const spellParameter = (parameter: Definition): string =>
  signatureOf(parameter).replace(/^[\p{L}\p{N}_]+(?:, ?[\p{L}\p{N}_]+)+(?= )/u, parameter.name || "_");

export const docOf = (definition: Definition): string => cleanDoc(definition.rawDoc);

/** `declarations` are the same thing's prototypes, which often hold its doc and its visibility. */
export function describe(definition: Definition, declarations: readonly Definition[] = []): Description {
  const { line, endLine } = definition;
  const description: Description = { line, endLine, signature: signatureOf(definition) };
  if (definition.isCallable) description.parameters = definition.parameters.map(spellParameter);
  const all = [definition, ...declarations];
  const visibility = all.map(visibilityOf).find(Boolean);
  if (visibility) description.visibility = visibility;
  if (all.some((each) => each.is(Flag.static))) description.static = true;
  const doc = all.map(docOf).find(Boolean);
  if (doc) description.doc = doc;
  return description;
}
