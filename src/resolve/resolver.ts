import type { NameRole } from "../index/name-table.ts";
import type { Project } from "../index/project.ts";
import type { SourceFile } from "../native/facts/index.ts";
import { Calls } from "./calls.ts";
import { Declarations } from "./declarations.ts";
import { Evaluator } from "./evaluator.ts";
import { Hierarchy } from "./hierarchy.ts";
import { Imports } from "./imports.ts";
import { Inference } from "./inference.ts";
import { Members } from "./members.ts";
import { Recursion } from "./memo.ts";
import { Names } from "./names.ts";
import { Overloads } from "./overloads.ts";
import type { CreateRules, Rules } from "./rules.ts";
import { Types } from "./types.ts";
import { Unwrapper } from "./unwrap.ts";
import { Variables } from "./variables.ts";

export interface Family {
  name: string;
  createRules: CreateRules;
  includes(file: SourceFile): boolean;
  /** Declares the standard library's containers and wrappers. */
  prelude: SourceFile | undefined;
}

/**
 * Resolves one family of languages in one snapshot, on demand. It is only memos: a new snapshot gets a new resolver.
 * The parts call each other through it, and so do a language's rules.
 */
export class Resolver {
  readonly project: Project;
  readonly family: Family;
  readonly rules: Rules;
  readonly recursion = new Recursion();

  readonly names = new Names(this);
  readonly declarations = new Declarations(this);
  readonly members = new Members(this);
  readonly hierarchy = new Hierarchy(this);
  readonly evaluator = new Evaluator(this);
  readonly variables = new Variables(this);
  readonly types = new Types(this);
  readonly unwrapper = new Unwrapper(this);
  readonly inference = new Inference(this);
  readonly overloads = new Overloads(this);
  readonly calls = new Calls(this);
  readonly imports = new Imports(this);

  constructor(project: Project, family: Family) {
    this.project = project;
    this.family = family;
    this.rules = family.createRules(this);
  }

  /** The family's files that hold a name, in path order. No others are loaded. */
  filesWith(name: string, role: NameRole): SourceFile[] {
    const { family, project } = this;
    return project
      .pathsWith(name, role)
      .flatMap((path) => (project.familyAt(path) === family.name && project.source(path)) || []);
  }
}
