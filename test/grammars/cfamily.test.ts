import { seededRandom } from "../support/random.ts";
import { captured, errorLines, outline, testCaptures, testTwins } from "./trees.ts";

const MACROS = ["macro_annotation", "macro_invocation", "preproc_line"];
const CALLEE = "(call_expression function: (_) @name)";
const inFunction = (statements: string) => `void f(void) {\n${statements}\n}`;

/** What stands in «» is missing from the twin. */
const withTwin = (marked: string): [string, string] => [marked.replace(/[«»]/g, ""), marked.replace(/«[^»]*»/g, "")];

describe.each(["c", "cpp"])("%s", (grammar) => {
  testTwins(
    grammar,
    [
      "«API_EXPORT »int «CALL »f(int a) { return a; }",
      "static int «__init »f(void) { return 0; }",
      "«KIT_API »DWORD «WINAPI »f(HANDLE h, char «__user »*p, int n« UNUSED»);",
      "BOOL «WINAPI »f(void);",
      "static bool «__must_check »IS_ERR(const void *p) {}",
      "static void «__sched notrace »__schedule(unsigned mode) {}",
      "«local »void f(void);",
      "«forceinline »Action f(void);",
      '«DEPRECATED("use g") »const char *«KIT_CALL »f(void)« __THROW __nonnull((1))»;',
      "typedef BOOL («CALLBACK »*handler)(int);",
      "struct «ALIGNED(8) »job { int x« GUARDED_BY(mu)»; DWORD y« GUARDED_BY(mu)»; };",
      "int unused« __attribute__((unused))» = 0;",
      "enum e { A« DEPRECATED» = 1,« EVENTS(AS_ENUMERATOR),» B };",
      "«KIT_BEGIN_DECLS\n»Job f(void);«\nKIT_END_DECLS»",
      "«DECLARE_FLAG(a, 1)\nDECLARE_FLAG(b, 2)\n»int x;",
      inFunction("«Py_BEGIN_ALLOW_THREADS\n»r = g();«\nPy_END_ALLOW_THREADS»"),
      "«#ifdef A\n»int f(int a) {«\n#else\nint f(void) {\n#endif»\ng(); }",
      'int a[] = {\n«#if A\n»g(),\n«#else\n»h(),\n«#endif\n#include "more.h"\n»};',
      inFunction("if (a) g();\n«#ifdef B\n»else if (b) h();\n«#endif\n»else k();"),
      '«#ifdef __cplusplus\n»extern "C" {\n«#endif\n»#ifdef A\nint f(void);\n#endif\n«#ifdef __cplusplus\n»}«\n#endif»',
    ].map(withTwin),
    MACROS,
  );
  testTwins(grammar, [[inFunction('LOG("a", g())\nh();'), inFunction('LOG("a", g());\nh();')]]);

  testCaptures(grammar, [
    [inFunction("list_for_each(a, g(b)) { h(); }"), CALLEE, ["list_for_each", "g", "h"]],
    [inFunction("if (a) FOREACH(b, c)\nh();"), "(macro_statement body: (_) @body)", ["h();"]],
    [
      inFunction("m(a, struct job, Job *, ==, .key, g());"),
      "(macro_argument) @it",
      ["struct job", "Job *", "==", ".key"],
    ],
    [inFunction("m(a * b, &c, -1, .5, sizeof d);"), "(macro_argument) @it", []],
    ["struct a { LIST_HEAD(b, c) d; };", "(field_declaration declarator: (_) @name)", ["d"]],
    ["KIT_EXTERN(int) f(void);", "(function_declarator declarator: (_) @name)", ["f"]],
    ["KIT_API int f(void) {}", "(function_definition) @whole", ["KIT_API int f(void) {}"]],
    ["BOOL\nf(void) {}\nKIT_RESULT\ng(void) {}", "(function_definition type: (_) @type)", ["BOOL", "KIT_RESULT"]],
    ["struct POINT origin; DWORD COUNT;", "(declaration declarator: (_) @name)", ["origin", "COUNT"]],
    ["#if A\nint a;\n#else\nint b;\n#endif", "(preproc_else (declaration) @it)", ["int b;"]],
    ['char *a = "#if", *b = "#endif";', "(string_content) @text", ["#if", "#endif"]],
    ["#define A b /* c */ \\\n d\nint e;", "(preproc_arg) @body", ["b /* c */ \\\n d"]],
    ['#define A "a/*"\nint b; /* c */ int d;', "(declaration) @it", ["int b;", "int d;"]],
    ["#define A '\"' /* b */\n#error 5\" long\nint c;", "(declaration) @it", ["int c;"]],
    ['TEST_CASE("a", 1) { g(); }', CALLEE, ["g"]],
    ["#define A(b, rest...) c", "(preproc_params (identifier) @name)", ["b", "rest"]],
    ["#if __has_include(<a/b.h>) ? C : D\n#endif", "(system_lib_string) @path", ["<a/b.h>"]],
  ]);

  test.each(["g()\nh();", "int a\nint b;", "a = MAX\nh();", "if (a) {"])("%j stays an error", (statements) => {
    expect(errorLines(grammar, inFunction(statements))).not.toEqual([]);
  });

  test("a long branch that cannot be parsed is an error, not left out", () => {
    const source = `#if A\nint f(int a) {\n#else\nint f(void) {\n${"g();\n".repeat(20)}#endif\n}\n`;
    expect(errorLines(grammar, source)).not.toEqual([]);
  });

  test("annotations in any combination leave a function's shape alone", () => {
    const { pick } = seededRandom(1);
    for (let round = 0; round < 200; round++) {
      const [source, twin] = withTwin(
        [
          pick(["", "«KIT_API »", "«DEPRECATED(1, 2) »", "«KIT_API\n»", "«__cold »"]),
          pick(["", "static ", "extern "]),
          pick(["int ", "Job ", "struct job *", "const char *", "size_t "]),
          pick(["", "«KIT_CALL »", "«__init »"]),
          pick(["run(void)", "run(Job *job, int n« UNUSED»)"]),
          pick(["", "« LOCKS_EXCLUDED(mu)»", "«\n  NOEXCEPT_MACRO»"]),
          pick([";", " { g(); }"]),
        ].join(""),
      );
      expect([source, outline(grammar, source, MACROS)]).toEqual([source, outline(grammar, twin)]);
    }
  });
});

describe("c alone", () => {
  testCaptures("c", [
    ["struct a { unsigned : 4; _Atomic(int) b;; };", "(field_identifier) @name", ["b"]],
    [inFunction("switch (a) { case 1 ... 3: g(); }"), CALLEE, ["g"]],
    ["int f(a) FILE *a; { return 0; }", "(function_definition (declaration) @it)", ["FILE *a;"]],
  ]);
});

describe("cpp alone", () => {
  testTwins(
    "cpp",
    [
      "class «KIT_API »Gear : public Part { void spin(); };",
      "class «KIT_API »Gear final {}; class «KIT_API »Part;",
      "class A {«\nQ_OBJECT\n»Gear f(); «KIT_API »A(int); explicit «KIT_INLINE »A(B b) {} };",
      "class A { void f() const« EXCLUSIVE_LOCKS_REQUIRED(mu_)» override; ~A()« UNLOCK_FUNCTION()» {} };",
      "class A { A()« LOCKS_EXCLUDED(mu_)»; «MOCK_METHOD(int, f, (int), (override))»; };",
      "class A { public« slots»: void f() { «emit »g(); } };",
      "«KIT_BEGIN_NAMESPACE\n»class A {};«\nKIT_END_NAMESPACE»",
      "namespace kit« KIT_VISIBILITY(default)» { «KIT_API »std::vector<int> f(); }",
      "«export »int f(); «export »namespace n {}",
      "«extern »template void f<int>();",
      "using «typename »Base::Value;",
      inFunction("auto a = new Node«*»[n];"),
    ].map(withTwin),
    MACROS,
  );
  testTwins("cpp", [
    ["export module m;\nimport std;\nint f();", "int f();", "module_declaration", "import_declaration"],
    ["class A { signals: void f(); };", "class A { public: void f(); };"],
  ]);
  testCaptures("cpp", [
    ["module;\nexport module a.b:c;\nexport import :d;", "(module_name) @name", ["a.b:c", ":d"]],
    ['import <vector>;\nimport "a.h";', "(import_declaration header: (_) @path)", ["<vector>", '"a.h"']],
    ["export { int f(); }", "(export_declaration body: (_ (_) @item))", ["int f();"]],
    [`module::Type a;\n${inFunction("module->g(); import(1);")}`, CALLEE, ["module->g", "import"]],
    ["namespace KIT_NAMESPACE {}", "(namespace_definition name: (_) @name)", ["KIT_NAMESPACE"]],
    ['TEST(A, B) { SECTION("a") { g(); } }', "(function_declarator declarator: (_) @name)", ["TEST"]],
    ["void once(Flag *flag, void (*run)());", "(parameter_declaration) @it", ["Flag *flag", "void (*run)()"]],
    ["Gear make(Part *, int);", "(parameter_declaration) @it", ["Part *", "int"]],
    ["void f(Options a = {}, Node * = 0) = delete;", "(_ default_value: (_) @value)", ["{}", "0"]],
    ["struct A { void (B::*turn)(int); };", "(field_identifier) @name", ["turn"]],
    ["template <class P = const A *, class... T> void f(T *...a);", "(_ default_type: (_) @type)", ["const A *"]],
    ["enum : unsigned { A };", "(enumerator) @name", ["A"]],
    [inFunction("a.operator->(); return operator*();"), CALLEE, ["a.operator->", "operator*"]],
    [inFunction("(a->*b)(); g(typename T::Tag());"), CALLEE, ["(a->*b)", "g", "typename T::Tag"]],
    [inFunction('g("%" PRIu64 " bytes", (a = h(), &a)); delete[] *b;'), CALLEE, ["g", "h"]],
  ]);

  test("raw strings work inside a flattened conditional", () => {
    const source = 'auto a =\n#if A\nR"x(\n#endif\n)x"\n#endif\n;\n#if B\nint b;\n#endif\n';
    expect(captured("cpp", source, "[(raw_string_content) (preproc_if)] @it")).toEqual([
      "\n#endif\n",
      "#if B\nint b;\n#endif",
    ]);
  });
});
