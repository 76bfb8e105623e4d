// One way to read a pattern: its syntax tree within some surrounding code, as goals for the addon's matcher.
import { type Goal, type Literal, type SyntaxNode, addon } from "../../native/addon.ts";
import { GoalKind } from "../../native/search.ts";
import { type Spelling, asWritten, isGap, variableSpelled } from "./spelling.ts";

const ANONYMOUS = -1;
/** Tokens that are spelled one way only. Quotes and brackets are not: one token may stand for several kinds. */
const DISTINCT_TOKEN = /^(?:\w+|[-+*/<>=!&|?.:^]{2,})$/;
/** Here a semicolon only parts statements, as a line break may. */
const STATEMENT_LIST = /^(?:block|block_body|body_statement|statement_list)$/;
const OPERATOR_AT_END = /(?:[-+*/%=&|^.<!~]|[-=\s]>|::)$/;

export interface Reading {
  /** Of the node that the pattern is; "" for several in a row. */
  type: string;
  goals: Goal[];
  literals: Literal[];
  /** Text with what looks like a variable in it, but is only a part of one token. */
  verbatim: string[];
}

interface Tree extends SyntaxNode {
  children: Tree[];
}

export class ParsedPattern {
  readonly #spelling: Spelling;
  readonly #bytes: Buffer;
  readonly #nodes: Tree[];
  /** The pattern's range in the bytes. */
  readonly #start: number;
  readonly #end: number;

  constructor(grammar: string, surrounding: string, spelling: Spelling) {
    const [before, after] = surrounding.split("§") as [string, string];
    const code = before + spelling.code + after;
    this.#spelling = spelling;
    this.#bytes = Buffer.from(code);
    this.#start = before.length;
    this.#end = this.#bytes.length - after.length;
    this.#nodes = (addon().syntaxNodes(grammar, code) ?? []).map((node) => ({ ...node, children: [] }));
    for (const node of this.#nodes.slice(1)) this.#nodes[node.parent]!.children.push(node);
  }

  get isClean(): boolean {
    return !this.#nodes.some(({ error }) => error);
  }

  /** Whether the only errors are missing semicolons, and variables where no name may stand. */
  get isNearlyClean(): boolean {
    const isVariable = (node: Tree) => this.#variableAt(node) ?? this.#variableAt(this.#nodes[node.parent]!);
    return this.#nodes.every((node) => !node.error || node.type === ";" || isVariable(node));
  }

  /** Undefined if the pattern is not one node or a row of siblings, but mixes with what surrounds it. */
  reading(): Reading | undefined {
    const covering = this.#nodes.filter(({ start, end }) => start <= this.#start && end >= this.#end);
    const innermost = covering.at(-1);
    if (!innermost) return undefined;
    // The surroundings may add a body, but not the operand that a pattern lacks.
    const isCompleted = covering.length > 1 && /[^\s;,]/.test(this.#text({ start: this.#end, end: innermost.end }));
    if (isCompleted && OPERATOR_AT_END.test(this.#spelling.code)) return undefined;
    let roots = [innermost];
    if (innermost.start < this.#start || covering.length === 1 || STATEMENT_LIST.test(innermost.type)) {
      const within = innermost.children.filter((child) => this.#isInPattern(child));
      if (
        within.some(({ start, end }) => start < this.#start || this.#text({ start: this.#end, end }).trim().length > 1)
      )
        return undefined;
      if (within.every(({ named, type }) => named || type === ";")) roots = within.filter(({ named }) => named);
      else if (innermost.start < this.#start) return undefined;
    }
    const reading: Reading = { type: roots.length === 1 ? roots[0]!.type : "", goals: [], literals: [], verbatim: [] };
    const top = this.#addGoal(reading, GoalKind.branch, 0);
    // Gaps at the ends of a row of siblings say nothing.
    const isCode = (node: Tree) => !isGap(this.#variableAt(node) ?? "");
    for (const root of roots.slice(roots.findIndex(isCode), roots.findLastIndex(isCode) + 1))
      this.#add(reading, root, 0);
    top.after = reading.goals.length;
    return reading.goals.length > 1 ? reading : undefined;
  }

  #text({ start, end }: Pick<SyntaxNode, "start" | "end">): string {
    return this.#bytes.toString("utf8", start, end);
  }

  #variableAt(node: Tree): string | undefined {
    return variableSpelled(this.#text({ start: node.start, end: Math.min(node.end, this.#end) }), this.#spelling);
  }

  #isInPattern(node: Tree): boolean {
    const { start, end, named } = node;
    return start < this.#end && end > this.#start && (named ? start < end : this.#text(node).trim() !== "");
  }

  #addGoal({ goals }: Reading, kind: number, parent: number, symbol = 0, text = ""): Goal {
    goals.push({ kind, symbol, parent, after: goals.length + 1, text, binder: ANONYMOUS });
    return goals.at(-1)!;
  }

  #addVariable(reading: Reading, variable: string, parent: number): void {
    const kind = isGap(variable) ? GoalKind.gap : variable.startsWith("$$") ? GoalKind.anyNode : GoalKind.namedNode;
    const name = variable.replace(/^\$+/, "");
    const goal = this.#addGoal(reading, kind, parent, 0, name);
    if (!name || name.startsWith("_")) return;
    goal.binder = reading.goals.findIndex((other) => other.kind >= GoalKind.namedNode && other.text === name);
  }

  #add(reading: Reading, node: Tree, parent: number): void {
    const variable = this.#variableAt(node);
    if (variable) return this.#addVariable(reading, variable, parent);
    if (!node.named) {
      const { type: text } = node;
      this.#addGoal(reading, GoalKind.token, parent, node.symbol, text);
      if (text === this.#text(node) && DISTINCT_TOKEN.test(text))
        reading.literals.push({ text, isWord: /\w/.test(text) });
    } else if (node.children.length === 0 || this.#hasOwnText(node)) this.#addLeaf(reading, node, parent);
    else this.#addBranch(reading, node, parent);
  }

  /** Whether it has text that is in none of its children, as a string with an escape in it may. */
  #hasOwnText({ start, end, children }: Tree): boolean {
    const starts = [start, ...children.map((child) => child.end)];
    const between = starts.map((from, index) => this.#text({ start: from, end: children[index]?.start ?? end }));
    return between.some((text) => /\S/.test(text.replaceAll("\\\n", "")));
  }

  #addLeaf(reading: Reading, node: Tree, parent: number): void {
    const text = asWritten(this.#text(node), this.#spelling);
    if (text !== this.#text(node)) reading.verbatim.push(text);
    this.#addGoal(reading, GoalKind.leaf, parent, node.symbol, text);
    const isWord = /identifier$|^constant$/.test(node.type) && /^\w+$/.test(text);
    for (const word of text.match(/\S+/g) ?? []) reading.literals.push({ text: word, isWord });
  }

  #addBranch(reading: Reading, node: Tree, parent: number): void {
    const index = reading.goals.length;
    const goal = this.#addGoal(reading, GoalKind.branch, parent, node.symbol);
    let position = node.start;
    for (const child of node.children.filter((each) => this.#isInPattern(each))) {
      for (const { offset, variable } of this.#spelling.omitted) {
        const at = this.#start + offset;
        if (position <= at && at < child.start) this.#addVariable(reading, variable, index);
      }
      position = child.end;
      const last = reading.goals.at(-1)!;
      // A gap takes its own separator, so that it can be empty.
      const followsGap = last.kind === GoalKind.gap && last.parent === index;
      if (child.type === "," ? followsGap : child.type === ";" && (followsGap || STATEMENT_LIST.test(node.type)))
        continue;
      this.#add(reading, child, index);
    }
    goal.after = reading.goals.length;
  }
}
