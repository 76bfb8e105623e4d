// The rules and the prelude of each family of languages.
import { cached } from "../resolve/memo.ts";
import type { Family } from "../resolve/resolver.ts";
import type { CreateRules } from "../resolve/rules.ts";
import * as bash from "./bash/index.ts";
import * as c from "./c/index.ts";
import { familyOf } from "./catalog.ts";
import * as csharp from "./csharp/index.ts";
import * as dart from "./dart/index.ts";
import * as ecmascript from "./ecmascript/index.ts";
import * as elixir from "./elixir/index.ts";
import * as hcl from "./formats/hcl.ts";
import * as proto from "./formats/proto.ts";
import * as styles from "./formats/styles.ts";
import * as go from "./go/index.ts";
import * as java from "./jvm/index.ts";
import * as lua from "./lua/index.ts";
import * as php from "./php/index.ts";
import { readPrelude } from "./preludes.ts";
import * as python from "./python/index.ts";
import * as ruby from "./ruby/index.ts";
import * as rust from "./rust/index.ts";
import * as swift from "./swift/index.ts";

interface FamilyModule {
  createRules: CreateRules;
  /** A source file under queries/ that declares what the standard library's types hold and give. */
  prelude?: string;
}

const MODULES: Record<string, FamilyModule> = {
  bash,
  c,
  csharp,
  dart,
  ecmascript,
  elixir,
  go,
  hcl,
  java,
  lua,
  php,
  proto,
  python,
  ruby,
  rust,
  styles,
  swift,
};

export const familyNamed = cached((name: string): Family => {
  const { createRules, prelude } = MODULES[name]!;
  return {
    name,
    createRules,
    includes: (file) => familyOf(file.language) === name,
    prelude: prelude === undefined ? undefined : readPrelude(prelude),
  };
});
