// Models copy `LINE:HASH|` along with a line. Real text can look the same, and must stay.
import { type Snapshot, anchorFrom, shortHash } from "./snapshot.ts";

/** With the `+` that it has in an edit's diff. */
const PREFIX = /^\+?(\d{1,9}):([0-9a-f]{3})\|/;
const PREFIX_IN_FILE = /^\d{1,9}:[0-9a-f]{3}\|/m;

function prefixOf(line: string, snapshot: Snapshot | undefined) {
  const match = PREFIX.exec(line);
  if (!match) return undefined;
  const [prefix, number, hash] = match as unknown as [string, string, string];
  const rest = line.slice(prefix.length);
  const isKnown = snapshot?.lineOf(anchorFrom(number, hash)) !== undefined;
  return { rest, hash, isOurs: isKnown || shortHash(rest.replace(/\r$/, "")) === parseInt(hash, 16) };
}

/** For text that goes into a file. A made-up anchor counts only at the start, in a file that has no such lines. */
export function withoutPastedPrefixes(text: string, snapshot: Snapshot): string {
  const lines = text.split("\n");
  const prefixes = lines.map((line) => prefixOf(line, snapshot));
  // `12:300|` is more likely data than an anchor.
  const isMadeUp = /[a-f]/.test(prefixes[0]?.hash ?? "") && !PREFIX_IN_FILE.test(snapshot.text.data.toString("latin1"));
  const isPaste = isMadeUp || prefixes[0]?.isOurs;
  return lines
    .map((line, at) => (prefixes[at] && (isPaste || prefixes[at].isOurs) ? prefixes[at].rest : line))
    .join("\n");
}

/** For a whole file, which loses its prefixes only if it is plainly a copy of what `read` showed. */
export function withoutListing(content: string, snapshot: Snapshot | undefined): string {
  if (!PREFIX.test(content)) return content;
  const lines = content.split("\n");
  const prefixes = lines.map((line) => prefixOf(line, snapshot));
  const ours = prefixes.filter((prefix) => prefix?.isOurs).length;
  if (2 * ours < lines.filter((line) => line.trim()).length) return content;
  return lines.map((line, at) => prefixes[at]?.rest ?? line).join("\n");
}
