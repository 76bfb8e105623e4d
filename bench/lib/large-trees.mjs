import { copyOf } from "./corpora.mjs";

/** Trees of over 500,000 lines, with symbols that have from a few callers to hundreds, and a file to edit. */
export const LARGE_TREES = [
  {
    name: "java-base",
    copy: () => copyOf("java-base"),
    symbols: ["Preconditions.checkFromToIndex", "ArraysSupport.newLength", "ZoneOffset.ofTotalSeconds"],
    edited: "java/util/ArrayDeque.java",
  },
  {
    name: "six corpora in one",
    copy: () => copyOf("python-django", "js-webpack", "ruby-activerecord", "ts-effect", "ts-zod", "java-net-http"),
    symbols: ["import_string", "Compilation.emitAsset", "Utils.getDebugLogger"],
    edited: "python-django/django/core/paginator.py",
  },
];
