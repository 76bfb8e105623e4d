// Asks a relation of each target in turn.
import { MAX_GUESSES, PathFinder } from "../../analysis/call-path.ts";
import { refusalOf } from "../../analysis/coverage.ts";
import { membersOf } from "../../analysis/members.ts";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import { UserError } from "../../errors.ts";
import { hasReferences, languageNamed } from "../../languages/catalog.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { MAX_DEFINITIONS, orFailure, tooManyDefinitions } from "../navigation/targets.ts";
import type { Arguments, SubjectSummary } from "./answer.ts";
import * as relations from "./relations.ts";
import { type Subject, definitionsOf, filesNamed, symbolsNamed } from "./subjects.ts";

type Heading = Pick<SubjectSummary, "id" | "target" | "error" | "name" | "kind" | "file" | "line">;

export interface Section extends relations.Findings {
  heading: Heading;
  subjects: Subject[];
}

function headingOf(inquiry: Inquiry, target: string, subject: Subject): Heading {
  if (subject.is === "external")
    return { id: subject.names.join("."), target, name: subject.names.join("."), kind: "external" };
  if (subject.is !== "symbol") {
    const name = subject.specifier ?? inquiry.display(subject.path);
    return { id: name, target, name, kind: subject.is, ...(subject.specifier === undefined && { file: name }) };
  }
  const { definition } = subject;
  const [name, kind] = [qualifiedName(inquiry.codebase, definition), kindOf(inquiry.codebase, definition)];
  return {
    id: inquiry.spell(definition),
    target,
    name,
    kind,
    file: inquiry.display(definition.file.path),
    line: definition.line,
  };
}

/** A file that was refused has no facts, and an answer of "none" would be a guess. */
function checkParsed(inquiry: Inquiry, subject: Subject, needsUses: boolean): void {
  if (subject.is !== "file") return;
  const { snapshot } = inquiry.codebase;
  const slab = snapshot.slab(subject.path);
  const source = snapshot.source(subject.path);
  if (source && (!needsUses || hasReferences(languageNamed(source.language)))) return;
  const reason = (slab && refusalOf(slab)) ?? "names are not resolved in this kind of file";
  throw new UserError(
    `${inquiry.display(subject.path)} cannot be analysed (${reason}); only its importers${source ? " and imports" : ""} are known.`,
  );
}

class Questioner {
  readonly notes: string[] = [];
  readonly #inquiry: Inquiry;
  readonly #args: Arguments;
  readonly #paths: PathFinder;

  constructor(inquiry: Inquiry, args: Arguments) {
    this.#inquiry = inquiry;
    this.#args = args;
    this.#paths = new PathFinder(inquiry.codebase, inquiry.deadline);
  }

  #each<Some extends Subject>(target: string, subjects: Some[], ask: (subject: Some) => relations.Findings): Section[] {
    return this.#firstOf(target, subjects).map((subject) => {
      const { remarks = [], ...found } = ask(subject);
      const late = this.#inquiry.deadline.wasHit ? ["Incomplete: time ran out."] : [];
      return {
        heading: headingOf(this.#inquiry, target, subject),
        subjects: [subject],
        ...found,
        remarks: [...late, ...remarks],
      };
    });
  }

  #firstOf<Item>(target: string, meanings: Item[]): Item[] {
    if (meanings.length > MAX_DEFINITIONS) this.notes.push(tooManyDefinitions(target, meanings.length));
    return meanings.slice(0, MAX_DEFINITIONS);
  }

  ask(target: string): Section[] {
    const [inquiry, args] = [this.#inquiry, this.#args];
    const { relation = "references" } = args;
    if (relation === "importers")
      return this.#each(target, filesNamed(inquiry, target), (each) => relations.importers(inquiry, each, args.depth));
    const parsed = <Some extends Subject>(subjects: Some[]) => (
      subjects.forEach((each) => checkParsed(inquiry, each, relation !== "dependencies")),
      subjects
    );
    if (relation === "dependencies")
      return this.#each(target, parsed(filesNamed(inquiry, target)), (each) =>
        relations.dependencies(inquiry, each, args),
      );
    if (relation === "references" || relation === "callers") {
      const subjects = parsed(symbolsNamed(inquiry, target, args.external ? "add" : "offer"));
      return this.#each(target, subjects, (each) => relations.uses(inquiry, each, args, relation === "callers"));
    }
    const subjects = symbolsNamed(inquiry, target, undefined);
    const ask = relations[relation as "impact" | "callees" | "implementations"];
    return this.#each(target, relation === "impact" ? subjects : parsed(subjects), (each) => ask(inquiry, each, args));
  }

  askPath(from: string, to: string): Section[] {
    const inquiry = this.#inquiry;
    const [starts, ends] = [from, to].map((target) => symbolsNamed(inquiry, target, undefined));
    const pairs = starts!.flatMap((start) => ends!.map((end) => [start, end] as const));
    const target = `${from} → ${to}`;
    return this.#firstOf(target, pairs).map(([start, end]) => {
      const goals = new Set(
        definitionsOf(inquiry, end).flatMap((each) => [each, ...membersOf(inquiry.codebase, each)]),
      );
      const hops = this.#paths.between(relations.codeOf(inquiry, start), goals, this.#args.depth) ?? [];
      const id = [start, end].map((each) => headingOf(inquiry, target, each).id).join(" → ");
      const within = this.#args.depth === undefined ? "" : ` within depth ${this.#args.depth}`;
      const remarks =
        hops.length > 0
          ? []
          : [`Followed: calls and overrides${within}, with ${MAX_GUESSES} possible calls at most; not callbacks.`];
      return { heading: { id, target }, subjects: [start, end], findings: relations.pathFindings(hops), remarks };
    });
  }
}

const isSame = (a: Section, b: Section) =>
  a.subjects.every(
    (subject, at) => subject.is !== "symbol" || subject.definition === (b.subjects[at] as typeof subject).definition,
  );

/** One section for each definition that a target means, or for its failure, in the order of the targets. */
export function inquire(inquiry: Inquiry, args: Arguments): { sections: Section[]; notes: string[] } {
  const { targets, relation } = args;
  const questioner = new Questioner(inquiry, args);
  const sections = new Map<string, Section>();
  targets.slice(0, relation === "path" ? -1 : undefined).forEach((target, index) => {
    const failure = (error: string): Section[] => [
      { heading: { id: target, target, error }, subjects: [], findings: [] },
    ];
    const found = orFailure(
      () => (relation === "path" ? questioner.askPath(target, targets[index + 1]!) : questioner.ask(target)),
      failure,
    );
    for (const section of found) {
      const { heading } = section;
      const { id } = heading;
      // Twins may share even their line.
      for (let twin = 2; sections.has(heading.id) && !isSame(sections.get(heading.id)!, section); twin++)
        heading.id = `${id}#${twin}`;
      if (!sections.has(heading.id)) sections.set(heading.id, section);
    }
  });
  return { sections: [...sections.values()], notes: questioner.notes };
}
