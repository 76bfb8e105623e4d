// The parts that Kotlin and Scala share. They call each other through this, as the resolver's do.
import type { Expression, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { KotlinLookup } from "../kotlin/lookup.ts";
import { ScalaLookup } from "../scala/lookup.ts";
import { Applications } from "./applications.ts";
import { Expressions } from "./expressions.ts";
import { Interop } from "./interop.ts";
import { Lambdas } from "./lambdas.ts";
import type { Lookup } from "./lookup.ts";
import { Matcher } from "./matcher.ts";
import { Sites } from "./sites.ts";
import { Subtyping } from "./subtyping.ts";

export class Jvm {
  readonly resolver: Resolver;
  readonly java: Rules;
  readonly sitesIn = cached((file: SourceFile) => new Sites(file));
  readonly interop: Interop;
  readonly subtyping: Subtyping;
  readonly matcher: Matcher;
  readonly applications: Applications;
  readonly lambdas: Lambdas;
  readonly expressions: Expressions;
  readonly #kotlin: Lookup;
  readonly #scala: Lookup;

  constructor(resolver: Resolver, java: Rules) {
    this.resolver = resolver;
    this.java = java;
    this.interop = new Interop(this);
    this.subtyping = new Subtyping(this);
    this.matcher = new Matcher(this);
    this.applications = new Applications(this);
    this.lambdas = new Lambdas(this);
    this.expressions = new Expressions(this);
    this.#kotlin = new KotlinLookup(this);
    this.#scala = new ScalaLookup(this);
  }

  lookupIn(file: SourceFile): Lookup {
    return file.language === "kotlin" ? this.#kotlin : this.#scala;
  }

  /** The whole name of the package that a path means, which in Scala may be written in part. */
  packageNamedBy(path: Expression): string | undefined {
    const { declarations, evaluator } = this.resolver;
    const value = evaluator.denote(path);
    if (value.is === "outside") return value.name;
    return value.is === "defined" ? declarations.keyOf(value.definitions[0]!) : undefined;
  }
}
