// Takes a command's output line by line, and hands on what a reader needs of it.
import { stripVTControlCharacters } from "node:util";
import { LINT_FINDING, type Rule, STEP_PREFIX } from "./programs.ts";
import { FAILURE, MATCHED_LENGTH } from "./selection.ts";

const FEWEST_REPEATS = 3;
// eslint-disable-next-line no-control-regex
const [CONTROL, REDRAW, ERASED] = [/[\x1b\r\b]/, /\r|\x1b\[(?:2K|[01]?G)/, /[^\b][\b]/g];

/** A line as a terminal would leave it, after any failures that were drawn over. */
function asDrawn(raw: string): string[] {
  if (!CONTROL.test(raw)) return [raw];
  const frames = raw.split(REDRAW).map((frame) => stripVTControlCharacters(frame).replace(ERASED, ""));
  const last = frames.findLastIndex((frame) => frame.trim());
  const lost = frames.slice(0, Math.max(0, last)).filter((frame) => FAILURE.test(frame.slice(0, MATCHED_LENGTH)));
  return [...new Set([...lost, frames[last] ?? ""])];
}

export class LineFilter {
  /** How many lines of each kind were left out. */
  readonly dropped = new Map<string, number>();
  /** Whether terminal codes or redrawn text were taken out of any line. */
  hasStripped = false;
  readonly #rules: readonly Rule[];
  readonly #emit: (line: string) => void;
  readonly #matches = new Map<Rule, number>();
  readonly #inSection: Set<Rule>;
  /** The headings that wait for a line worth keeping: the last of each kind. */
  readonly #headings = new Map<Rule, string>();
  readonly #messages = new Map<string, string>();
  #lastHeading: Rule | undefined;
  #previous: string | undefined;
  #repeats = 0;

  constructor(rules: readonly Rule[], emit: (line: string) => void) {
    this.#rules = rules;
    this.#emit = emit;
    this.#inSection = new Set(rules.filter(({ section }) => section && !section.from));
  }

  add(raw: string): void {
    const unterminated = raw.endsWith("\r") ? raw.slice(0, -1) : raw;
    for (const line of asDrawn(unterminated)) {
      this.hasStripped ||= line !== unterminated;
      if (this.#rules.length === 0) this.#keep(line);
      else this.#judge(line);
    }
  }

  /** A heading that nothing followed names what was running when the output ended. */
  finish(): void {
    this.#releaseHeadings();
    this.#endRepeats();
  }

  #judge(line: string): void {
    const start = line.slice(0, MATCHED_LENGTH).trimEnd();
    const rule = this.#ruleFor(start.replace(STEP_PREFIX, ""));
    if (rule?.isHeading) {
      // A heading is not marked as one, so a failure that only looks like one must not wait.
      if (rule.section && FAILURE.test(start)) return this.#keep(line);
      this.#dropHeading(rule);
      this.#headings.set((this.#lastHeading = rule), line);
    } else if (rule) {
      this.#dropHeading(this.#lastHeading);
      this.#count(rule.noun);
    } else if (line.trim()) {
      this.#releaseHeadings();
      this.#keep(line.length < MATCHED_LENGTH ? this.#withoutKnownMessage(line) : line);
    } else if (this.#previous?.trim()) this.#keep(line);
  }

  /** A lint rule's message is spelled out again only when it differs from that rule's last. */
  #withoutKnownMessage(line: string): string {
    const [, place, severity, message, rule] = LINT_FINDING.exec(line) ?? [];
    if (!rule) return line;
    const isKnown = this.#messages.get(rule) === message;
    this.#messages.set(rule, message!);
    if (isKnown) this.#count("repeated message");
    return `${place} ${severity} ${isKnown ? "" : `${message}  `}${rule}`;
  }

  #ruleFor(line: string): Rule | undefined {
    let found: Rule | undefined;
    for (const rule of this.#rules) {
      const { section } = rule;
      if (section?.from?.test(line)) this.#inSection.add(rule);
      else if (section && this.#inSection.has(rule) && section.until.test(line)) this.#inSection.delete(rule);
      else if (!found && (!section || this.#inSection.has(rule)) && rule.pattern.test(line)) found = rule;
    }
    if (!found?.keepFirst) return found;
    this.#matches.set(found, (this.#matches.get(found) ?? 0) + 1);
    return this.#matches.get(found)! > found.keepFirst ? found : undefined;
  }

  #count(noun: string, lines = 1): void {
    this.dropped.set(noun, (this.dropped.get(noun) ?? 0) + lines);
  }

  #dropHeading(rule: Rule | undefined): void {
    if (rule && this.#headings.delete(rule)) this.#count(rule.noun);
  }

  #releaseHeadings(): void {
    for (const line of this.#headings.values()) this.#keep(line);
    this.#headings.clear();
  }

  #keep(line: string): void {
    if (line === this.#previous) return void this.#repeats++;
    this.#endRepeats();
    this.#emit((this.#previous = line));
  }

  #endRepeats(): void {
    const [repeats, line] = [this.#repeats, this.#previous!];
    this.#repeats = 0;
    const mark = `[repeated ${repeats + 1} times]`;
    if (repeats >= FEWEST_REPEATS && repeats * (line.length + 1) > mark.length) {
      this.#count("repeated", repeats);
      this.#emit(mark);
    } else for (let count = 0; count < repeats; count++) this.#emit(line);
  }
}
