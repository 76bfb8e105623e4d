// The attributes that facts.scm lists among a file's annotations, and what `cfg` makes of a build.
import { type Definition, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";

const attributesByFile = new WeakMap<SourceFile, (scope: Scope) => SourceFile["annotations"]>();

/** The text inside each `#[…]` before a definition. */
export function attributesOf(definition: Definition): string[] {
  if (!definition.is(Flag.decorated)) return [];
  const { file, scope, start, nameStart } = definition;
  let inScope = attributesByFile.get(file);
  if (!inScope) {
    const all = file.annotations;
    attributesByFile.set(file, (inScope = cached((wanted) => all.filter((each) => each.scope === wanted))));
  }
  return inScope(scope)
    .filter((each) => start <= each.start && each.start < nameStart)
    .map(({ text }) => text);
}

export const hasAttribute = (definition: Definition, name: string) =>
  attributesOf(definition).some((text) => text.startsWith(name));

/** What `#[path = "…"]` says, in a `cfg_attr` too. */
export const pathsOf = (module: Definition): string[] =>
  attributesOf(module).flatMap((text) => /\bpath\s*=\s*r?"([^"]*)"/.exec(text)?.[1] ?? []);

/** The build that decides between `cfg` twins: a test build for 64-bit Linux. */
const USUAL_BUILD = new Set([
  "true",
  "test",
  "debug_assertions",
  "unix",
  'panic="unwind"',
  'target_family="unix"',
  'target_os="linux"',
  'target_env="gnu"',
  'target_arch="x86_64"',
  'target_endian="little"',
  'target_pointer_width="64"',
]);

/** Whether the usual build, with these features, meets the definition's own `cfg` attributes. */
export function meetsConditions(definition: Definition, features: ReadonlySet<unknown> | undefined): boolean {
  return attributesOf(definition).every((text) => !/^cfg\s*\(/.test(text) || holds(text, features));
}

function holds(condition: string, features: ReadonlySet<unknown> | undefined): boolean {
  const open = [{ operator: "all", values: [] as boolean[] }];
  for (const [token, name, parenthesis, value] of condition.matchAll(/(\w+)\s*(?:(\()|=\s*"([^"]*)")?|\)/g)) {
    if (parenthesis) {
      open.push({ operator: name!, values: [] });
    } else if (token !== ")") {
      const isSet = USUAL_BUILD.has(value === undefined ? name! : `${name}="${value}"`) || name === "target_has_atomic";
      open.at(-1)!.values.push(name === "feature" ? features?.has(value) === true : isSet);
    } else if (open.length > 1) {
      const { operator, values } = open.pop()!;
      open
        .at(-1)!
        .values.push(operator === "any" ? values.some(Boolean) : values.every(Boolean) !== (operator === "not"));
    }
  }
  return open[0]!.values.every(Boolean);
}
