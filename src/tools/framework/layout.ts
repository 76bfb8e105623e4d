import { fitsWithin } from "./tokens.ts";

/** Text made of items (rows, nodes, lines), most useful first, of which any leading part can be shown. */
export interface Layout {
  size: number;
  /** The first `count` items, with `remarks`: the answer's notes and, if it is cut, where to find the rest. */
  text(count: number, remarks: string[]): string;
  /** A sentence with how much `count` items are of the total, and how to continue. */
  describeCut(count: number): string;
  /** Of the file that holds the uncut text; "txt" by default. */
  fileExtension?: string;
  /** A document that is never cut. It is printed whole, or saved where the reader could not use it as text. */
  isForPeople?: boolean;
}

export const defaultMaxTokens = 4000;

export const withRemarks = (body: string, remarks: readonly string[]) => [body, ...remarks].filter(Boolean).join("\n");

export function linesLayout(text: string): Layout {
  const lines = text.split("\n");
  return {
    size: lines.length,
    text: (count, remarks) => withRemarks(lines.slice(0, count).join("\n"), remarks),
    describeCut: (count) => `Showing ${count} of ${lines.length} lines.`,
  };
}

/** The largest count up to `most` that fits, or 0. Doubles first, so that the cost follows the result and not `most`. */
export function largestFitting(most: number, fits: (count: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= most && fits(high)) [low, high] = [high, high * 2];
  high = Math.min(high, most + 1);
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** As much of a layout as `maxTokens` allows. If it is cut, `offerWhole` gets the whole and says how to reach it. */
export async function fitToBudget(
  layout: Layout,
  notes: string[],
  maxTokens: number,
  offerWhole: (text: string) => string | Promise<string>,
): Promise<string> {
  const whole = layout.text(layout.size, notes);
  if (fitsWithin(whole, maxTokens)) return whole;

  const offer = await offerWhole(whole);
  const keptNotes = largestFitting(notes.length, (count) =>
    fitsWithin(notes.slice(0, count).join("\n"), maxTokens / 3),
  );
  const remarks = notes.slice(0, keptNotes);
  if (keptNotes < notes.length) remarks.push(`Notes left out: ${notes.length - keptNotes}.`);
  const cut = (count: number) => layout.text(count, [...remarks, `${layout.describeCut(count)} ${offer}`]);
  return cut(largestFitting(layout.size, (count) => fitsWithin(cut(count), maxTokens)));
}
