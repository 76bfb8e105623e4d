// The code to put around a pattern of ast_search so that it parses. `§` stands for the pattern.

export interface PatternSettings {
  /** Tried in order; the first in which the pattern parses decides what it means. */
  surroundings: readonly string[];
  /** Tried before those, for patterns that would parse there as something else: a keyword as a name, say. */
  preferred?: readonly [when: RegExp, surrounding: string][];
  /** By the type of node that a pattern proved to be, where the same text is another type of node. */
  also?: Readonly<Record<string, string>>;
  /** If the text before a variable ends like this, only a capitalised name parses in its place. */
  needsCapital?: RegExp;
  /** Likewise, only a string. */
  needsQuotes?: RegExp;
  /** Likewise, only a variable with its `$`. This sees the whole pattern, with `§` for the variable. */
  needsDollar?: RegExp;
  /** For these types of node a modifier is a node too, so that code with one does not match a pattern without it. */
  countsModifiers?: { types: RegExp; example: string };
}

const HANDLER: [RegExp, string] = [/^(?:catch|finally)\b/, "try {}\n§"];
const CONTROL = /^(?:if|for|while)\b/;

const ecmascript: PatternSettings = {
  surroundings: [
    "§",
    "class C {\n§\n}",
    "x = {\n§\n}",
    "switch (x) {\n§\n}",
    "§\nclass C {}",
    "type T = §",
    "interface I {\n§\n}",
    "§ {}",
  ],
  preferred: [
    HANDLER,
    [/^else\b/, "if (x) {}\n§"],
    [CONTROL, "§;"],
    [/^switch\b/, "§ {}"],
    [/^[a-z][\w-]*=[{"]/, "<a §/>"],
  ],
  needsQuotes: /\b(?:import|export)\b[^;]*\bfrom\s+$/,
  also: { labeled_statement: "x = {\n§\n}", instantiation_expression: "type T = §" },
};

const css: PatternSettings = { surroundings: ["a {\n§\n}", "§", "§ {}"] };

const c: PatternSettings = {
  surroundings: [
    "void f() {\nreturn §;\n}",
    "void f() {\n§\n}",
    "void f() {\n§;\n}",
    "§\n",
    "struct S {\n§\n};",
    "struct S {\n§;\n};",
    "§ x;",
    "void f() {\n§ {}\n}",
  ],
  preferred: [
    [/^catch\b/, "void f() {\ntry {}\n§\n}"],
    [/^else\b/, "void f() {\nif (x) {}\n§\n}"],
    [CONTROL, "void f() {\n§;\n}"],
    [/^switch\b/, "void f() {\n§ {}\n}"],
    [/;$/, "void f() {\n§\n}"],
    [/^[\w$:]+\s*[*&]+\s*[\w$]+\s*=[^=]/, "void f() {\n§;\n}"],
  ],
  also: {
    macro_statement: "§\n",
    declaration: "struct S {\n§;\n};",
    template_function: "§ x;",
    qualified_identifier: "§ x;",
  },
};

export const PATTERN_SETTINGS: Readonly<Record<string, PatternSettings>> = {
  bash: { surroundings: ["§\n", "case x in\n§\nesac\n"] },
  c,
  cpp: c,
  csharp: {
    surroundings: [
      "class C {\nvoid F() {\n§\n}\n}",
      "var x = §;",
      "class C {\nvoid F() {\n§;\n}\n}",
      "class C {\n§\n}",
      "§\n",
      "§ class C {}",
      "switch (x) {\n§\n}",
      "§ {}",
    ],
    preferred: [
      HANDLER,
      [/^(?:public|protected|private|internal|override)\b/, "class C {\n§\n}"],
      [/^\[[A-Z$][^\]]*\]$/, "§ class C {}"],
      [/^using\s+(?:static\s+)?[\w$.]+\s*;$/, "§\n"],
    ],
    also: { local_function_statement: "class C {\n§\n}", local_declaration_statement: "class C {\n§\n}" },
    countsModifiers: {
      types: /^(?:method|constructor|property|class|struct|interface|record)_declaration$/,
      example: "public or async",
    },
  },
  css,
  elixir: {
    surroundings: ["§\n", "f(§)\n", "case x do\n§\nend\n", "§\nend\n"],
    needsCapital: /\b(?:defmodule|defprotocol|defimpl|alias|import|require|use)\s+$|%$/,
  },
  dart: {
    surroundings: [
      "var v = §;",
      "void f() {\n§\n}",
      "void f() {\n§;\n}",
      "§\n",
      "§;",
      "class C {\n§\n}",
      "void f() {\nswitch (x) {\n§\n}\n}",
      "var v = f(§);",
      "§ x;",
      "§\nclass C {}",
      "void f() {\n§ {}\n}",
    ],
    preferred: [
      [/^(?:import|export|part)\b.*[^;]$/, "§;"],
      [/^(?:import|export|part)\b/, "§\n"],
      [/^(?:catch|on|finally)\b/, "void f() {\ntry {}\n§\n}"],
      [/^(?!(?:if|for|while|switch|return|final|var)\b)[\w$<>?, ]+ [\w$]+\(.*\)\s*(?:async\s*)?(?:\{|=>)/s, "§\n"],
    ],
    needsQuotes: /^(?:import|export|part)\s+$/,
    also: { function_declaration: "class C {\n§\n}" },
  },
  go: {
    surroundings: [
      "§\n",
      "func f() {\n§\n}",
      "func f() {\nswitch x {\n§\n}\n}",
      "var x §\n",
      "type T struct {\n§\n}",
      "type T interface {\n§\n}",
      "func f() {\n§ {}\n}",
    ],
    needsQuotes: /^import\s+$/,
    also: {
      expression_case: "func f() {\nselect {\n§\n}\n}",
      labeled_statement: "var x = T{§}\n",
      selector_expression: "var x §\n",
    },
  },
  less: css,
  scss: css,
  json: { surroundings: ["§", "{§}"], needsQuotes: /(?:^|[:,[{])\s*$/ },
  proto: { surroundings: ["§", "message M {\n§\n}", "service S {\n§\n}"] },
  java: {
    surroundings: ["§\n", "§;", "class C {\n§\n}", "switch (x) {\n§\n}", "§ x;", "§ class C {}", "§ {}"],
    preferred: [HANDLER],
    also: { local_variable_declaration: "class C {\n§;\n}" },
    countsModifiers: {
      types: /^(?:method|constructor|class|interface|enum|record)_declaration$/,
      example: "public or @Override",
    },
  },
  javascript: ecmascript,
  kotlin: {
    surroundings: ["§\n", "class C {\n§\n}", "when (x) {\n§\n}", "f(§)", "val x: §", "§\nclass C"],
    preferred: [HANDLER, [/^(?:companion|init|constructor)\b/, "class C {\n§\n}"]],
    countsModifiers: { types: /^(?:function|property|class|object)_declaration$/, example: "private or override" },
  },
  lua: { surroundings: ["§\n", "return §\n", "x = {\n§\n}\n", "§\nend\n"], needsQuotes: /\brequire\s+$/ },
  php: {
    surroundings: [
      "<?php\n§\n",
      "<?php\n§;",
      "<?php class C {\n§\n}",
      "<?php switch ($x) {\n§\n}",
      "<?php\n§ {}",
      "<?php [§];",
    ],
    preferred: [
      [/^(?:catch|finally)\b/, "<?php try {}\n§"],
      [/^(?:public|protected|private)\b/, "<?php class C {\n§\n}"],
    ],
    needsDollar:
      /§\s*(?:[-+*.?|&]*=(?![=>])|\+\+|--)|\bas\s+(?:\S+\s*=>\s*)?§|\b(?:function|fn|catch)\b[^()]*\([^()]*§\s*[,)]/,
    also: { function_definition: "<?php class C {\n§\n}" },
    countsModifiers: { types: /^(?:method|class)_declaration$/, example: "public or final" },
  },
  python: {
    surroundings: ["§\n", "§\ndef f(): pass\n", "{§}\n", "§: pass\n", "try: pass\n§: pass\n"],
    preferred: [
      [/^(?:except|finally)\b/, "try: pass\n§\n"],
      [/^(?:elif|else)\b/, "if x: pass\n§\n"],
    ],
  },
  ruby: {
    surroundings: ["§\n", "f(§)\n", "§\nend\n"],
    preferred: [
      [/^(?:rescue|ensure)\b/, "begin\n§\nend\n"],
      [/^(?:when|in)\b/, "case x\n§\nend\n"],
      [/^(?:elsif|else)\b/, "if x\n§\nend\n"],
    ],
    needsCapital: /\b(?:class|module)\s+(?:[\w$]*::)*$/,
  },
  rust: {
    surroundings: [
      "fn f() {\n§\n}",
      "fn f() {\n§;\n}",
      "fn f() {\nmatch x {\n§\n}\n}",
      "type T = §;",
      "struct S {\n§\n}",
      "§\nstruct S;",
      "fn f() {\n§ {}\n}",
    ],
    also: { function_signature_item: "§ {}" },
    countsModifiers: { types: /^(?:function|struct|enum|trait|const|static|type|mod)_item$/, example: "pub or async" },
  },
  scala: {
    surroundings: ["§\n", "x match {\n§\n}", "val x: §", "§\nclass C"],
    preferred: [HANDLER, [/^case\s(?!class\b|object\b)/, "x match {\n§\n}"]],
    countsModifiers: { types: /^(?:function|va[lr]|class|object|trait)_definition$/, example: "private or override" },
  },
  svelte: ecmascript,
  swift: {
    surroundings: [
      "func f() {\n§\n}",
      "§\n",
      "class C {\n§\n}",
      "switch x {\n§\n}",
      "enum E {\n§\n}",
      "protocol P {\n§\n}",
      "let x: §",
      "§\nclass C {}",
      "func f() {\n§ {}\n}",
    ],
    preferred: [
      [/^catch\b/, "do {} §"],
      [/^(?:import|protocol|public|private|fileprivate|internal|open)\b/, "§\n"],
      [/^(?:(?:override|convenience|required|static|mutating)\s|(?:de)?init\b|subscript\b)/, "class C {\n§\n}"],
    ],
    countsModifiers: { types: /^(?:function|init|class|protocol|property)_declaration$/, example: "public or @objc" },
  },
  typescript: ecmascript,
  vue: ecmascript,
};
