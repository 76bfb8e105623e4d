// The definitions whose use can be judged from the code: not those that a language, framework or library calls by itself.
import { familyOf, languageNamed } from "../../languages/catalog.ts";
import { isUsedUnspelled } from "../../languages/jvm/conventions.ts";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Codebase } from "../codebase.ts";
import { partsOf, principalOf } from "../identity.ts";
import { declaringTypeOf, isConstructor } from "../inheritance.ts";
import { qualifiedName } from "../naming.ts";
import { type OutlineEntry, outlineOf } from "../outline.ts";
import type { IsTest } from "../test-code.ts";
import { visibilityOf } from "../visibility.ts";

export interface Candidate {
  definition: Definition;
  kind: string;
  family: string;
  /** The type that it is a member of. */
  type: Definition | undefined;
  /** Code in other projects could use it. */
  isPublic: boolean;
  /** Nothing outside its file can name it, not even in a string. */
  isFileLocal: boolean;
}

const words = (text: string) => new RegExp(`^(?:${text.trim().split(/\s+/).join("|")})$`);

/** Names that a runtime or standard library calls without any code spelling them. */
const IMPLICIT_NAMES: Record<string, RegExp> = {
  bash: words(`command_not_found_handle (?:setup|teardown)(?:_file|_suite)? setUp tearDown oneTime(?:SetUp|TearDown)`),
  c: words(`w?main _tmain w?WinMain DllMain _start LLVMFuzzer\\w+ Java_\\w+ JNI_\\w+ PyInit_\\w+ Init_\\w+ luaopen_\\w+
    c?r?begin c?r?end swap get (?:try_|un)?lock(?:_shared)? await_\\w+ AbslHashValue PrintTo (?:to|from)_json`),
  csharp:
    words(`Main Dispose(?:Async)? Deconstruct Get(?:Async)?Enumerator MoveNext(?:Async)? Current GetAwaiter GetResult IsCompleted
    (?:Unsafe)?OnCompleted Configure(?:Services)? Invoke(?:Async)? ShouldSerialize\\w+ Awake Start (?:Late|Fixed)?Update On[A-Z]\\w+`),
  dart: words(`main call toString hashCode noSuchMethod toJson`),
  ecmascript: words(`toString toJSON valueOf then next return throw handleEvent ng[A-Z]\\w+ \\w+Callback
    [$]{2}(?:Props|Events|Slots)`),
  elixir: words(`__\\w+__ main child_spec start_link sigil_\\w+`),
  go: words(`main init _ String GoString Format Error Unwrap Is As Len Less Swap Push Pop Read\\w* Write\\w* Close Seek
    Flush Hijack ServeHTTP RoundTrip (?:Unm|M)arshal\\w+ Gob(?:En|De)code Scan Value Timeout Temporary LogValue`),
  java: words(`main premain agentmain toString equals hashCode clone finalize serialVersionUID serialPersistentFields
    (?:read|write)Object readObjectNoData readResolve writeReplace`),
  lua: words(`__\\w+ _?init initialize new`),
  php: words(`__\\w+ jsonSerialize count getIterator offset(?:Get|Set|Exists|Unset) stream_\\w+`),
  python: words(`main __\\w+__ _[a-z][a-z_]*_ pytest_\\w+ _repr_\\w+ _ipython_\\w+`),
  ruby: words(`initialize_(?:copy|dup|clone) (?:method|respond_to|const)_missing\\?? inherited included extended prepended
    (?:append|prepend)_features extend_object (?:singleton_)?method_(?:added|removed|undefined) to_\\w+ as_json inspect
    pretty_print\\w* hash eql\\? each call coerce succ marshal_(?:dump|load) _dump _load (?:init|encode)_with
    deconstruct(?:_keys)? message ClassMethods`),
  rust: words(`main _\\w*`),
  swift: words(`main deinit subscript callAsFunction dynamicallyCall wrappedValue projectedValue CodingKeys
    error(?:Description|Code|Domain|UserInfo) failureReason recoverySuggestion helpAnchor
    appendInterpolation build(?:Block|Expression|Optional|Either|Array|PartialBlock|FinalResult|LimitedAvailability)`),
};

const PLAIN_NAME = /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*[?!]?$/u;
const MARKED_IN_SIGNATURE = /__attribute__|__declspec|\[\[|^\s*(?:export )?declare |\biota\b/;
/** Declarations of what is elsewhere, and code that is only input for tests. */
const NOT_JUDGED = /\.d\.[cm]?ts$|\.pyi$|(?:^|\/)(?:testdata|__fixtures__|(?:tests?|spec)\/fixtures)\//i;
/** Tools and routers load these by their place, and read the exports that they know. */
const LOADED_BY_PLACE = new RegExp(
  String.raw`(?:^|/)(?:pages|routes|migrations|migrate)/|\.(?:config|stories|story)\.\w+$|` +
    String.raw`(?:^|/)(?:page|layout|route|loading|error|not-found|template|middleware|\+[\w.]+|gulpfile|\.\w+rc)\.\w+$`,
  "i",
);

/** Builds choose between twins (Go's build tags, `cfg`, `#if`), so a use of one counts for all with the same key. */
export function twinKeyOf(codebase: Codebase, definition: Definition): string {
  const principal = principalOf(codebase, definition);
  const { file } = principal;
  const family = familyOf(file.language);
  const isShared = family === "go" || ((family === "c" || family === "rust") && visibilityOf(principal) !== "private");
  const place = !isShared ? file.path.replace(/\.[^/]*$/, "") : family === "c" ? "" : file.folder;
  return `${family} ${place} ${qualifiedName(codebase, principal)}`;
}

/** Rust and Python have decorators that hand the definition to nobody. Only the text tells which they are. */
const isCalledImplicitly = ({ definition }: OutlineEntry, family: string) =>
  (definition.is(Flag.decorated) && !["rust", "python", "elixir"].includes(family)) ||
  isUsedUnspelled(definition) ||
  IMPLICIT_NAMES[family]!.test(definition.name);

/** A function or class expression is used by where it stands; its name is for stack traces. */
const isExpression = (definition: Definition) =>
  definition.body
    ?.named(definition.name)
    .some(({ value }) => value?.kind === "definition" && value.definition === definition);

/** An object literal or nameless class goes wherever it is passed, and anything there may use its members. A module's exports are known. */
const isInObject = ({ parent, isCallable }: Definition) =>
  parent?.kind === "object" ? !(parent.is(Flag.hidden) && isCallable) : parent?.kind === "class" && !parent.name;

/** A class with a `main` or an annotated member is found by that. */
const holdsEntryPoint = (entry: OutlineEntry): boolean =>
  entry.members.some(
    (member) =>
      /^[mM]ain$/.test(member.definition.name) ||
      (["csharp", "java", "php"].includes(familyOf(member.definition.file.language)!) &&
        member.definition.is(Flag.decorated) &&
        !member.definition.is(Flag.override)) ||
      holdsEntryPoint(member),
  );

/** Fields and variants are also read by serializers and by number, and an initializer's call may be its whole point. */
function isJudgedValue(definition: Definition, parent: OutlineEntry | undefined, isPublic: boolean): boolean {
  const { value, file, rawSignature } = definition;
  // Where a type is declared, the facts need not keep the value.
  const isPlain = value ? !["call", "new", "unwrap"].includes(value.kind) : /^[^(]*=[^(]+$/.test(rawSignature);
  if (!isPlain || definition.hasOwner) return false;
  // C has constants only as the variants of its enums.
  if (definition.kind === "constant" && familyOf(file.language) === "c") return false;
  if (file.language === "java") return !isPublic && definition.is(Flag.static);
  // A public variable of a Python module is how frameworks are configured.
  if (file.language === "python" && isPublic) return false;
  return !parent?.definition.hasMembers && (file.language !== "cpp" || value?.kind === "literal");
}

function isJudgedKind(
  { definition, members }: OutlineEntry,
  parent: OutlineEntry | undefined,
  isPublic: boolean,
): boolean {
  const { kind, file } = definition;
  if (definition.isVariable) return isJudgedValue(definition, parent, isPublic);
  if (kind === "macro") return !/^#\s*define\s+\w+(?![\w(])/.test(definition.rawSignature);
  if (definition.isCallable || kind === "object") return true;
  // Ruby's code within a class reaches the classes nested in it without naming the outer one.
  if (file.language === "ruby" && members.some((each) => /class|module/.test(each.kind))) return false;
  // An enum may be there for its constants alone, and a nested type for a metaclass or template (`Meta`, `value_type`).
  if (kind === "enum" && familyOf(file.language) === "c") return false;
  if (parent?.definition.hasMembers && ["python", "cpp", "rust"].includes(file.language)) return false;
  return kind === "type" || (definition.hasMembers && kind !== "variant");
}

export function candidatesIn(codebase: Codebase, file: SourceFile, isTest: IsTest): Candidate[] {
  const family = familyOf(file.language);
  if (!family || languageNamed(file.language)!.depth || NOT_JUDGED.test(file.path)) return [];
  const found: Candidate[] = [];
  const consider = (entry: OutlineEntry, parent?: OutlineEntry) => {
    const { definition, kind } = entry;
    if (MARKED_IN_SIGNATURE.test(definition.rawSignature)) return;
    if (isInObject(definition) || isExpression(definition)) return;
    for (const member of entry.members) consider(member, entry);
    if (!PLAIN_NAME.test(definition.name) || definition.is(Flag.declaration | Flag.override | Flag.abstract)) return;
    if (definition.name === "default" || definition.name === "prototype") return;
    if (isCalledImplicitly(entry, family) || holdsEntryPoint(entry) || isConstructor(codebase, definition)) return;
    if (principalOf(codebase, definition) !== definition) return;
    if (codebase.resolverFor(file)?.rules.isCalledImplicitly?.(definition)) return;

    const parts = family === "c" ? partsOf(codebase, definition) : [definition];
    const visibilities = parts.map(visibilityOf);
    const isHeaderWide = family === "c" && !parent?.definition.hasMembers && /\.[hi]\w*$/i.test(file.path);
    // A script's interface adds to a global one, and the declaration of a C++ method may not have been found.
    if (!visibilities.some(Boolean) && (definition.kind === "interface" || family === "c")) return;
    // Ruby's `private` is for methods alone.
    const isHidden = visibilities.includes("private") && (family !== "ruby" || definition.isCallable);
    const isPrivate = isHidden || (definition.kind === "macro" && family === "c");
    const isPublic = isHeaderWide || (!isPrivate && visibilities.some((each) => each && each !== "internal"));
    if (!isJudgedKind(entry, parent, isPublic) || parts.some((each) => each.is(Flag.override))) return;
    // Test runners find what is visible to them.
    if (isTest(file.path, definition) && (isPublic || (["java", "swift"].includes(family) && !isPrivate))) return;
    // What a component exports are its options and properties.
    if (isPublic && (file.host || LOADED_BY_PLACE.test(file.path))) return;

    const owner = definition.hasMembers ? undefined : declaringTypeOf(codebase, definition);
    const type =
      (owner?.kind === "module" && family !== "ruby") || (owner?.kind === "object" && owner.name === "module.exports")
        ? undefined
        : owner;
    if (definition.hasOwner && (!type || (type.kind === "object" && type.name !== "prototype")) && family !== "c")
      return;
    const isFileLocal = family === "ecmascript" && isPrivate && (!type || definition.name.startsWith("#"));
    found.push({ definition, kind, family, type, isPublic, isFileLocal });
  };
  for (const entry of outlineOf(codebase, file)) consider(entry);
  return found;
}
