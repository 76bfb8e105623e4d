// Well-known templates from outside the standard library that hold values as one of its own does.
import type { Definition, SourceFile } from "../../native/facts/index.ts";

const LIKE_STANDARD: readonly (readonly [RegExp, string])[] = [
  [/^(?:boost|std\.tr1)\.(?:shared|scoped|intrusive)_ptr$|^Q(?:Shared|Scoped)?Pointer$/, "shared_ptr"],
  [/^(?:boost|absl)\.optional$|^absl\.StatusOr$|^std\.expected$/, "optional"],
  [/^absl\.(?:InlinedVector|FixedArray|Span)$|^Q(?:List|Vector)$|^std\.pmr\.vector$|^gsl\.span$/, "vector"],
  [/^(?:absl\.(?:flat_hash|node_hash|btree)|(?:boost|std\.tr1)\.unordered)_map$/, "map"],
  [/^(?:absl\.(?:flat_hash|node_hash|btree)|(?:boost|std\.tr1)\.unordered)_set$/, "set"],
];

/** The prelude's template that stands in for one from outside. */
export function standInFor(outsideName: string, prelude: SourceFile): Definition | undefined {
  const name = LIKE_STANDARD.find(([pattern]) => pattern.test(outsideName))?.[1];
  return name === undefined ? undefined : prelude.declarations(name).find((each) => each.hasMembers);
}
