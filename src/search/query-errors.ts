// Says where a query is wrong and how to mend it.
import { type PlanFailure, addon } from "../native/addon.ts";
import { didYouMean, nearestNames } from "../analysis/suggest.ts";

/** The nearest valid name is given however far it is, since the user has no list to look in. */
const suggest = (word: string, names: readonly string[]) => didYouMean(nearestNames(word, names, 3, 1));

function problemOf({ kind, detail }: PlanFailure, before: string, rest: string, grammar: string): string {
  const { nodes, tokens, fields } = addon().grammarNames(grammar);
  const word = /^[\p{L}\p{N}_.-]*/u.exec(rest)![0];
  const problems: Record<PlanFailure["kind"], () => string> = {
    nodeType() {
      if (before.endsWith('"')) {
        const token = /^(?:[^"\\]|\\.)*/.exec(rest)![0];
        return `${grammar} has no token "${token}".${suggest(token, tokens)}`;
      }
      const asToken = tokens.includes(word) ? ` The keyword is written in quotes: "${word}".` : "";
      return `${grammar} has no node type "${word}".${suggest(word, nodes)}${asToken}`;
    },
    field: () => `${grammar} has no field "${word}".${suggest(word, fields)}`,
    capture: () => `the pattern has no capture @${word}.${suggest(word, before.match(/(?<=@)[\w.-]+/g) ?? [])}`,
    structure: () => `in ${grammar}, this node or field cannot stand here.`,
    predicate: () => `${detail}.`,
    limit: () => `${detail}.`,
    syntax: () => (rest.trim() ? "syntax error." : "it ends too early; is a bracket or quote not closed?"),
  };
  return problems[kind]();
}

/** A sentence with the line and column, and the line itself with a mark under that column. */
export function explainFailure(query: string, failure: PlanFailure, grammar: string) {
  const bytes = Buffer.from(query);
  const [before, rest] = [bytes.toString("utf8", 0, failure.offset), bytes.toString("utf8", failure.offset)];
  const lines = before.split("\n");
  const lead = lines.at(-1)!;
  const shown = lead.slice(-60).replaceAll("\t", " ");
  return {
    message: `line ${lines.length}, column ${lead.length + 1}: ${problemOf(failure, before, rest, grammar)}`,
    excerpt: `${shown}${rest.split(/\r?\n/, 1)[0]!.slice(0, 60)}\n${" ".repeat(shown.length)}^`,
  };
}
