// The chunks of local search, named and sized as the contract wants them.
import { extensionOf, languageNamed } from "../../languages/catalog.ts";
import { chunkFile, factsOf, textOfChunk } from "../chunks.ts";
import type { Chunk } from "./contract.ts";
import type { SharedFile } from "./shareable.ts";

const MAX_CHARACTERS = 12_000;
const MAX_NAME_LENGTH = 500;

/** What other clients call the languages that we do not parse. The rest go by their extension. */
const LANGUAGE_NAMES = new Map(
  Object.entries({
    ex: "elixir",
    exs: "elixir",
    kt: "kotlin",
    cs: "csharp",
    "c#": "csharp",
    gql: "graphql",
    md: "markdown",
    yml: "yaml",
  }),
);

/** The `lang` for a language's name or extension. */
export function wireLanguage(word: string): string {
  const name = word.toLowerCase().replace(/^\./, "");
  return languageNamed(name)?.name ?? LANGUAGE_NAMES.get(name) ?? (name.slice(0, 64) || "text");
}

/** At least one, or the backend would never learn the file's hash. */
export function wireChunks(repo: string, { path, hash, text }: SharedFile): Chunk[] {
  const facts = factsOf(path, text);
  const lang = facts?.language ?? wireLanguage(extensionOf(path));
  const found = chunkFile(text, facts);
  const chunks = found.length > 0 ? found : [{ name: "", startLine: 1, endLine: text.lineCount }];
  const used = new Set<string>();
  return chunks.flatMap((chunk) => {
    const { startLine, endLine } = chunk;
    const name = chunk.name.slice(-MAX_NAME_LENGTH);
    const symbol = !name ? `${path}#L${startLine}-${endLine}` : used.has(name) ? `${name}@L${startLine}` : name;
    used.add(symbol);
    const whole = textOfChunk(text, chunk).replace(/\r\n?/g, "\n").replace(/\n$/, "");
    let line = startLine;
    return (whole.match(new RegExp(`.{1,${MAX_CHARACTERS}}`, "gsu")) ?? []).map((piece, index) => {
      const lineStart = Math.min(line, endLine);
      line += piece.split("\n").length - 1;
      // Backends on PostgreSQL cannot store NUL.
      const content = piece.replaceAll("\0", "\uFFFD");
      const unique = index === 0 ? symbol : `${symbol}#chars${index + 1}`;
      return { repo, path, symbol: unique, lang, content, fileHash: hash, lineStart, lineEnd: Math.min(line, endLine) };
    });
  });
}
