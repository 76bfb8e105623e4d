// Which line of a changed file is which line of the old one. A diff must pick one answer where several fit, as when
// one of two equal lines is deleted; this gives none, since an edit on the wrong twin is worse than a refusal.
import { encode } from "./encodings.ts";
import type { Splice, TextFile } from "./text-file.ts";

/** For each old line number, the new one, or 0 if the line is gone, changed, or cannot be told from another. */
export type LineMap = Int32Array;

/** The lines strictly between two pairs that are known to match. */
interface Gap {
  oldAfter: number;
  oldBefore: number;
  newAfter: number;
  newBefore: number;
}

const MAX_DEPTH = 8;

/** A lone brace or a blank line says nothing about where it belongs. */
const isDistinctive = (line: string) => /[\w\x80-\xff]/.test(line);

export function followLines(before: TextFile, after: TextFile): LineMap {
  const [old, now] = [
    ["", ...before.exactLines()],
    ["", ...after.exactLines()],
  ];
  const map = new Int32Array(old.length);

  function tally({ oldAfter, oldBefore, newAfter, newBefore }: Gap) {
    const counts = new Map<string, { old: number; now: number; at: number }>();
    for (let line = oldAfter + 1; line < oldBefore; line++) {
      const count = counts.get(old[line]!);
      if (count) count.old++;
      else counts.set(old[line]!, { old: 1, now: 0, at: 0 });
    }
    for (let line = newAfter + 1; line < newBefore; line++) {
      const count = counts.get(now[line]!);
      if (count) [count.now, count.at] = [count.now + 1, line];
    }
    return (line: number) => counts.get(old[line]!)!;
  }

  function match(gap: Gap, depth: number): void {
    const { oldAfter, oldBefore, newAfter, newBefore } = gap;
    if (oldBefore - oldAfter < 2 || newBefore - newAfter < 2) return;
    const countOf = tally(gap);
    const landmarks: number[] = [];
    for (let line = oldAfter + 1; line < oldBefore && depth < MAX_DEPTH; line++) {
      const count = countOf(line);
      if (count.old !== 1 || count.now !== 1 || !isDistinctive(old[line]!)) continue;
      map[line] = count.at;
      landmarks.push(line);
    }
    if (landmarks.length > 0) return matchBetween(landmarks, gap, depth);

    // Equal lines at either end match, unless the gap has gained or lost a twin of theirs.
    const pair = (line: number, other: number) => {
      if (old[line] !== now[other]) return false;
      if (countOf(line).old === countOf(line).now) map[line] = other;
      return true;
    };
    const shorter = Math.min(oldBefore - oldAfter, newBefore - newAfter) - 1;
    let leading = 0;
    while (leading < shorter && pair(oldAfter + leading + 1, newAfter + leading + 1)) leading++;
    for (let back = 1; back <= shorter - leading && pair(oldBefore - back, newBefore - back);) back++;
  }

  /** Only landmarks that are neighbours in both files enclose the same place; others have moved apart. */
  function matchBetween(landmarks: number[], gap: Gap, depth: number): void {
    const olds = [gap.oldAfter, ...landmarks, gap.oldBefore];
    const news = [gap.newAfter, ...landmarks.map((line) => map[line]!), gap.newBefore];
    const sorted = Int32Array.from(news).sort();
    const successors = new Map(Array.from(sorted, (line, i) => [line, sorted[i + 1]]));
    for (let i = 1; i < olds.length; i++) {
      if (successors.get(news[i - 1]!) !== news[i]) continue;
      match({ oldAfter: olds[i - 1]!, oldBefore: olds[i]!, newAfter: news[i - 1]!, newBefore: news[i]! }, depth + 1);
    }
  }

  match({ oldAfter: 0, oldBefore: old.length, newAfter: 0, newBefore: now.length }, 0);
  return map;
}

/** The same for a change of our own, where nothing has to be inferred. */
export function followSplices(before: TextFile, after: TextFile, splices: readonly Splice[]): LineMap {
  const map = new Int32Array(before.lineCount + 1);
  let [next, shift] = [0, 0];
  for (let line = 1; line < map.length; line++) {
    const [start, end] = [before.startOf(line), before.endOf(line)];
    for (; next < splices.length && splices[next]!.end <= start; next++) {
      const splice = splices[next]!;
      shift += encode(splice.text, before.dataEncoding).length - (splice.end - splice.start);
    }
    // A splice may start where the text of a line ends, but on a blank line that would be the whole of it.
    if (next < splices.length && splices[next]!.start < Math.max(end, start + 1)) continue;
    const moved = after.lineAt(start + shift);
    const isWhole = after.startOf(moved) === start + shift && after.endOf(moved) === end + shift;
    if (isWhole && after.hasLine(moved)) map[line] = moved;
  }
  return map;
}
