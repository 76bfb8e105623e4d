// The lines to show when even the filtered output is too long: its end, then failures from anywhere, then their context.

/** Patterns see no more of a line, so that none can take long. */
export const MATCHED_LENGTH = 500;

export const FAILURE = new RegExp(
  String.raw`\b(?:FAIL(?:ED|URE)?|ERR(?:OR)?|FATAL|[Ee]rror|[Ff]atal|[Ff]ail(?:ed|ure)|panic(?:ked)?|Traceback|Killed|Aborted)\b|` +
    String.raw`\w(?:Error|Exception)\b|[Aa]ssertion|undefined (?:reference|symbol)|Segmentation fault|\*\*\* |` +
    String.raw`[Nn]o such |not found|[Pp]ermission denied|^ *(?:[✕×✖✗●] |not ok |E {3})`,
);
const LOCATION = /\w\.\w{1,5}(?::\d+|\(\d+,\d+\)|", line \d+)/;
const TOTALS = /\b\d+ (?:passed|passing|failing|tests?|examples?|problems?|errors?|warnings?)\b|^Tests?\b.*\d/;

/** Lower is kept sooner. */
const Rank = { end: 0, failure: 1, detail: 2, context: 3, place: 4, other: 5 };
const LINES_AT_END = 20;
const LINES_BEFORE = 5;
const LINES_AFTER = 15;
const LONGEST_LINE = 2000;
/** What the mark of a gap costs. */
const GAP_LENGTH = 24;

interface Line {
  number: number;
  text: string;
  rank: number;
}

/** Holds a few times its budget at most, however much is added. */
export class Selection {
  /** Lines that tell of a failure, and for which there was no room. */
  lostFailures = 0;
  readonly #budget: number;
  #lines: Line[] = [];
  #count = 0;
  #length = 0;
  #lastFailure = -Infinity;

  /** In characters. */
  constructor(budget: number) {
    this.#budget = budget;
  }

  add(text: string): void {
    const number = this.#count++;
    const start = text.slice(0, MATCHED_LENGTH);
    const isNear = number - this.#lastFailure <= LINES_AFTER;
    let rank = isNear ? Rank.context : Rank.other;
    if (FAILURE.test(start)) {
      rank = Rank.failure;
      this.#lastFailure = number;
      for (const line of this.#lines.slice(-LINES_BEFORE))
        line.rank = Math.min(line.rank, line.rank === Rank.place ? Rank.detail : Rank.context);
    } else if (TOTALS.test(start)) rank = Rank.detail;
    else if (LOCATION.test(start)) rank = isNear ? Rank.detail : Rank.place;
    this.#lines.push({ number, text, rank });
    this.#length += text.length + 1;
    if (this.#length > 4 * this.#budget) this.#cutTo(2 * this.#budget);
  }

  /** Whether any line that came before the last `lines` tells of a failure. */
  hasFailureBefore(lines: number): boolean {
    return this.#lines.some(({ number, rank }) => rank === Rank.failure && number < this.#count - lines);
  }

  text(): string {
    if (this.#length > this.#budget) this.#cutTo(this.#budget);
    const gapBefore = (number: number, previous = -1) =>
      number - previous > 1 ? `[… ${number - previous - 1} lines]\n` : "";
    return this.#lines.map(({ number, text }, at) => gapBefore(number, this.#lines[at - 1]?.number) + text).join("\n");
  }

  #cutTo(budget: number): void {
    const byRank = Object.values(Rank).map((): Line[] => []);
    let roomAtEnd = budget / 4;
    for (const line of this.#lines.toReversed()) {
      if (line.text.length > LONGEST_LINE)
        line.text = `${line.text.slice(0, LONGEST_LINE / 2)} … ${line.text.slice(3 - LONGEST_LINE / 2)}`;
      const isAtEnd = line.number >= this.#count - LINES_AT_END && (roomAtEnd -= line.text.length) > 0;
      byRank[isAtEnd ? Rank.end : line.rank]!.push(line);
    }
    const kept = new Set<number>();
    this.#length = 0;
    byRank.forEach((lines, rank) => {
      let isFull = false;
      // The first failure is often the cause of the rest. Of other lines, the last say most.
      for (const { number, text } of rank === Rank.end || rank === Rank.other ? lines : lines.reverse()) {
        const cost = text.length + 1 + (kept.has(number - 1) || kept.has(number + 1) ? 0 : GAP_LENGTH);
        isFull ||= this.#length + cost > budget;
        if (isFull && rank === Rank.failure) this.lostFailures++;
        if (isFull) continue;
        this.#length += cost;
        kept.add(number);
      }
    });
    this.#lines = this.#lines.filter(({ number }) => kept.has(number));
  }
}
