// What names mean in a Vue template and on a page, beyond the rules of their scripts' language.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf } from "../../resolve/values.ts";
import type { Links } from "./links.ts";

/** The options whose members a Vue component has as its own. */
const SECTIONS = ["methods", "computed", "components"];

/** The object in `export default {…}` or `export default defineComponent({…})`. */
function optionsOf(file: SourceFile): Definition | undefined {
  const [exported] = file.top.named("default");
  if (exported?.kind === "object") return exported;
  const argument = exported?.value?.kind === "call" ? exported.value.arguments[0] : undefined;
  return argument?.kind === "definition" ? argument.definition : undefined;
}

function outermostBlockOf(scope: Scope): Scope {
  let block = scope;
  while (block.parent?.parent) block = block.parent;
  return block;
}

export class Components {
  readonly #resolver: Resolver;
  readonly #links: Links;

  constructor(resolver: Resolver, links: Links) {
    this.#resolver = resolver;
    this.#links = links;
  }

  /** Where the template starts, if it sees the component's options and not the script's names. */
  readonly #closedTemplateOf = cached(({ annotations }: SourceFile) =>
    annotations.some(({ text }) => text === "setup")
      ? -1
      : (annotations.find(({ text }) => text === "template")?.start ?? -1),
  );

  readonly #scriptsOf = cached((page: SourceFile) =>
    page
      .expressions(["import"])
      .flatMap((expression) => (expression.detail === "script" ? this.#links.filesOf(expression) : []))
      .flatMap((path) => this.#resolver.project.source(path) ?? []),
  );

  /** `lexical` is what the scopes around the name give. Undefined if the language's own rules go on. */
  lookup({ name, scope, file }: Expression, use: Use, lexical: Value | undefined): Value | undefined {
    if (file.host === "html") return lexical ?? this.#onPage(file, name, use);
    if (scope.id === 0 || outermostBlockOf(scope).start !== this.#closedTemplateOf(file)) return lexical;
    for (let block = scope; block.parent; block = block.parent) if (block.named(name).length > 0) return lexical;
    return this.#option(file, name) ?? (lexical && UNKNOWN);
  }

  /** `this.save` in one option, where another defines `save`. */
  member(receiver: Value, name: string): Value | undefined {
    const object = definitionOf(receiver);
    const options = object?.kind === "object" && object.file.host === "vue" && optionsOf(object.file);
    const isComponent =
      options && (object === options || (object.parent === options && [...SECTIONS, "watch"].includes(object.name)));
    return isComponent ? this.#option(object.file, name) : undefined;
  }

  #option(file: SourceFile, name: string): Value | undefined {
    const sections = optionsOf(file)?.body?.definitions.filter((each) => SECTIONS.includes(each.name));
    const found = sections?.flatMap(({ body }) => body?.named(name) ?? []);
    return found?.length ? defined(found) : undefined;
  }

  /** The top-level names of the scripts that a page loads are its globals, and the last one wins. */
  #onPage(page: SourceFile, name: string, use: Use): Value | undefined {
    const script = this.#scriptsOf(page).findLast((each) => each.top.named(name).length > 0 && isClassicScript(each));
    return script && this.#resolver.names.lexical(name, script.top, Infinity, use);
  }
}

/** Neither an ES module, a CommonJS one nor a component, so that its top-level names are global. */
export const isClassicScript = ({ top, host }: SourceFile) =>
  (!host || host === "html") && !top.definitions.some((each) => each.is(Flag.exported) || each.kind === "import");

/** How a template may write a name: `MyButton` as `my-button`, `vFocus` as `v-focus`, a Svelte store with a `$`. */
export function templateSpellingOf(name: string, host: string | undefined): string | undefined {
  if (host === "svelte") return `$${name}`;
  return host === "vue" && /\B[A-Z]/.test(name) ? name.replace(/\B[A-Z]/g, "-$&").toLowerCase() : undefined;
}
