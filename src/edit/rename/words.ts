// Which words can be names in each family of languages.
import { UserError } from "../../errors.ts";

const setOf = (words: string) => new Set(words.split(/\s+/));

const C_KEYWORDS = `alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern
  false float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert struct
  switch thread_local true typedef typeof union unsigned void volatile while NULL`;

const KEYWORDS: Record<string, ReadonlySet<string>> = {
  bash: setOf("case coproc do done elif else esac fi for function if in select then time until while"),
  c: setOf(C_KEYWORDS),
  cpp: setOf(`${C_KEYWORDS} and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl
    concept const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new
    noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast template this
    throw try typeid typename using virtual wchar_t xor xor_eq`),
  csharp:
    setOf(`abstract as base bool break byte case catch char checked class const continue decimal default delegate do double
    else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock
    long namespace new null object operator out override params private protected public readonly ref return sbyte sealed
    short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
    virtual void volatile while`),
  ecmascript:
    setOf(`arguments await break case catch class const continue debugger default delete do else enum eval export
    extends false finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof undefined var void while with yield`),
  elixir: setOf("_ after and catch do else end false fn in nil not or rescue true when"),
  dart: setOf(`assert await break case catch class const continue default do else enum extends false final finally for if in
    is new null rethrow return super switch this throw true try var void while with yield`),
  go: setOf(`_ break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var nil true false iota`),
  java: setOf(`_ abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while yield`),
  kotlin:
    setOf(`_ as break class continue do else false for fun if in interface is null object package return super this
    throw true try typealias typeof val var when while`),
  lua: setOf(`and break do else elseif end false for function goto if in local nil not or repeat return then true until
    while`),
  php: setOf(`abstract and array as break callable case catch class clone const continue declare default do echo else elseif
    empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn for foreach function global
    goto if implements include include_once instanceof insteadof interface isset list match namespace new or print private
    protected public readonly require require_once return static switch this throw trait try unset use var while xor yield`),
  python:
    setOf(`False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`),
  ruby: setOf(`BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module next
    nil not or redo rescue retry return self super then true undef unless until when while yield`),
  rust: setOf(`_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn
    for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true
    try type typeof unsafe unsized use virtual where while yield`),
  scala:
    setOf(`_ abstract case catch class def do else enum export extends false final finally for forSome given if implicit
    import lazy match new null object override package private protected return sealed super then this throw trait true try
    type val var while with yield`),
  swift:
    setOf(`_ Any Self as associatedtype await break case catch class continue default defer deinit do else enum extension
    fallthrough false fileprivate for func guard if import in init inout internal is let nil operator private protocol
    public repeat rethrows return self static struct subscript super switch throw throws true try typealias var where while`),
};
const RESERVED_TYPE_NAMES: Record<string, ReadonlySet<string>> = {
  ecmascript: setOf("any bigint boolean never number object string symbol unknown"),
  java: setOf("var record sealed permits"),
  php: setOf("bool false float int iterable mixed never null object parent self string true void"),
};

/** Keywords only in some places, and names elsewhere. */
const SOFT_KEYWORDS: Record<string, ReadonlySet<string>> = {
  c: setOf("define defined elif endif error final ifdef ifndef include override pragma undef"),
  csharp:
    setOf(`add and ascending async await by descending dynamic equals extension file from get global group init into join let
    nameof not on or orderby partial record remove required scoped select set var when where with yield`),
  ecmascript:
    setOf(`abstract any as asserts async boolean declare from get infer is keyof meta module namespace never number
    object of override readonly require satisfies set string symbol target type unique unknown using`),
  java: setOf("exports module open opens permits provides record requires sealed to uses var when with"),
  python: setOf("case match type"),
  rust: setOf("default raw union"),
};

/** Whether the word may stand in code without being a name. */
export const mayBeSyntax = (word: string, family: string) =>
  KEYWORDS[family === "c" ? "cpp" : family]!.has(word) || SOFT_KEYWORDS[family]?.has(word) === true;

const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** A name without the marks that its uses may lack or that only tell its sort: `@a` and `a=` in Ruby, `~A` in C++. */
export const wordOf = (name: string) => name.replace(/^(?:@@?|~ ?)|(?<=\w)(?<!^operator)=$/g, "");

export function isSpellable(word: string, family: string): boolean {
  const bare = {
    bash: word.replace(/(?<=\w)[-:.]+(?=\w)/g, "_"),
    elixir: word.replace(/[?!]$/, ""),
    ecmascript: word.replace(/^#/, "").replaceAll("$", "_"),
    dart: word.replaceAll("$", "_"),
    java: word.replaceAll("$", "_"),
    ruby: word.replace(/^\$|[?!]$/g, ""),
  }[family];
  return IDENTIFIER.test(bare ?? word);
}

export interface Naming {
  family: string;
  /** Of every file that the name is written in. */
  languages: ReadonlySet<string>;
  areAllMembers: boolean;
  areAllMethods: boolean;
  isType: boolean;
}

export function checkNewWord(old: string, word: string, naming: Naming): void {
  const { family, languages } = naming;
  const refuse = (why: string) => {
    throw new UserError(`${JSON.stringify(word)} ${why}.`);
  };
  const differIn = (mark: RegExp) => mark.test(old) !== mark.test(word);
  if (word === old) refuse("is its name already");
  if (!isSpellable(word, family) || (/[?!]$|[-:.]/.test(word) && !naming.areAllMethods))
    refuse("is not a valid name here");
  const mayBeKeyword = (family === "ecmascript" || family === "php") && naming.areAllMembers;
  const isKeyword = [...languages].some((language) => (KEYWORDS[language] ?? KEYWORDS[family]!).has(word));
  if (!mayBeKeyword && isKeyword) refuse("is a reserved word");
  if (naming.isType && RESERVED_TYPE_NAMES[family]?.has(word)) refuse("cannot name a type");
  if (family === "ecmascript" && differIn(/^#/)) refuse("would change whether it is private: keep the # as it is");
  if (family === "python" && word.startsWith("__") && differIn(/^__/)) refuse("would be mangled or special in Python");
  if (family === "elixir" && differIn(/^\p{Lu}/u))
    refuse("is another sort of name in Elixir, where a capital starts a module's");
  if (family === "ruby" && (differIn(/^\$/) || (!naming.areAllMethods && differIn(/^\p{Lu}/u))))
    refuse("is another sort of name in Ruby, where the first character tells a constant or global from a variable");
}

/** The offsets at which `word` stands as a whole word. */
export function offsetsOf(bytes: Buffer, word: string, family: string): number[] {
  const letter = family === "ecmascript" || family === "java" ? "[\\p{ID_Continue}$]" : "\\p{ID_Continue}";
  // `#a` is not `a`, and neither are `$a` and `a?`. An escape such as `\n` ends a word.
  const mark = { ecmascript: "|\\.#$", ruby: "|\\$$" }[family] ?? "";
  const before = new RegExp(`(?<!\\\\)${letter}$${mark}`, "u");
  const after = new RegExp(`^${letter}${family === "ruby" || family === "elixir" ? "|^[?!](?!=)" : ""}`, "u");
  const length = Buffer.byteLength(word);
  const offsets: number[] = [];
  for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + length)) {
    const isJoined =
      before.test(bytes.toString("utf8", Math.max(0, at - 4), at)) ||
      after.test(bytes.toString("utf8", at + length, at + length + 4));
    if (!isJoined) offsets.push(at);
  }
  return offsets;
}
