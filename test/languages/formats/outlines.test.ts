// What each format defines, and that data and prose stay out of the way of code.
import { describe, expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../../../src/tools/framework/engine.ts";
import { runTool } from "../../support/canopy.ts";
import { checkCalls, openFiles } from "../../support/fixture.ts";
import { makeProject, makeRepository, writeFiles } from "../../support/project.ts";

const OUTLINES: [path: string, text: string, rows: string[]][] = [
  [
    "a.md",
    "---\ntitle: x\n---\nTop\n===\n\n### Deep\n\n```\n# code\n```\n\nNext\n---\n\ntext\n\n# End",
    ["section Top 4-16", "section Top.Deep 7-11", "section Top.Next 13-16", "section End 18-18"],
  ],
  [
    "a.json",
    '{\n  // Why\n  "a": {\n    "b:c": [{ "d": 1 }],\n  },\n}\n',
    ["key a 3-5", "key a.b:c 4-4", "key a.b:c.d 4-4"],
  ],
  [
    "a.yml",
    "jobs:\n  - name: Build\n    run: |\n      a: 1\n\n# Next\nlast: 1\n---\n'more': 2\n",
    [
      "key jobs 1-4",
      "item jobs.Build 2-4",
      "key jobs.Build.name 2-2",
      "key jobs.Build.run 3-4",
      "key last 7-7",
      "key more 9-9",
    ],
  ],
  ["a.toml", "[tool.a]\nx = 1\n\n# Next\n[[b]]\n", ["table tool.a 1-2", "key tool.a.x 2-2", "table b 5-5"]],
  [
    "postgres.sql",
    `\\set a 1\nCREATE TABLE IF NOT EXISTS "app"."users" (\n  key varchar(9) DEFAULT '\\',\n  PRIMARY KEY (key)\n);\n` +
      "COPY users FROM stdin;\nit's\n\\.\ncreate index on users (key);\nGRANT CREATE TABLE TO a;\n" +
      "CREATE OR REPLACE FUNCTION f() RETURNS int AS $a$\n  CREATE TABLE inner_one ($$;\n$a$ LANGUAGE sql;\n",
    ["table app.users 2-5", "column app.users.key 3-3", "function f 11-13"],
  ],
  [
    "mysql.sql",
    "# It's\nCREATE TABLE `t` (\n  a int COMMENT 'dogs\\' bowl',\n  KEY by_a (a)\n);\nDELIMITER $$\n" +
      "CREATE DEFINER=`a`@`b` PROCEDURE p()\nBEGIN\n  IF 1 THEN SELECT CASE 1 WHEN 1 THEN 2 END; END IF;\nEND$$\n" +
      "DELIMITER ;\nCREATE VIEW v AS SELECT 1;\n",
    ["table t 2-5", "column t.a 3-3", "procedure p 7-10", "view v 12-12"],
  ],
  [
    "server.sql",
    "CREATE TABLE [dbo].[my users] ([id] int)\nGO\nCREATE UNIQUE INDEX i ON t (a)\n-- Next\nCREATE TRIGGER g BEGIN\n  a;\nEND\n",
    ["table dbo.my users 1-1", "column dbo.my users.id 1-1", "index i 3-3", "trigger g 5-7"],
  ],
  [
    "a.proto",
    "message A {\n  oneof x { int32 b = 1 [(o).p = { q: 1 }]; }\n  enum E { ONE = 1; }\n}\nservice S { rpc Get(A) returns (A); }\n",
    ["message A 1-4", "field A.b 2-2", "enum A.E 3-3", "constant A.E.ONE 3-3", "service S 5-5", "rpc S.Get 5-5"],
  ],
  [
    "a.tf",
    'variable "a" {}\nlocals { b = 1 }\ndata "t" "c" {\n}\nterraform {}\n',
    ["block var.a 1-1", "local local.b 2-2", "resource data.t.c 3-4", "block terraform 5-5"],
  ],
  [
    "a.scss",
    "$a: (b: 1) !default; // c\n@mixin m($x...) { &:hover { #{$x}-top: { y: 1 } } }\n@function f($x) { @return $x }\n",
    ["variable $a 1-1", "mixin m 2-2", "function f 3-3"],
  ],
  [
    "a.less",
    '@a: ~"b";\n.m(@x; @y: 2) when (@x > 0) { .n() !important; }\n.@{a} { b: c }\n',
    ["variable @a 1-1", "mixin .m 2-2"],
  ],
];

test.each(OUTLINES)("the outline of %s", async (path, text, rows) => {
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const { answer } = await runTool("code_map", { view: "outline", paths: [path] }, makeProject({ [path]: saved }));
    const spell = ({ kind, name, qualifiedName = name, line, endLine }) =>
      `${kind} ${qualifiedName} ${line}-${endLine}`;
    expect({ rows: answer.results.map(spell), notes: answer.notes }).toEqual({ rows, notes: [] });
  }
});

describe("data and prose", () => {
  const FILES = {
    "app.py": "def timeout(): pass\ndef users_of(): pass\n",
    "package.json": '{\n  "timeout": 1,\n  "scripts": {\n    "build:native": "make",\n    "test": "jest"\n  }\n}\n',
    "README.md": "# App\n\n## Note: `run` it\n\nold\n\n## Last\n",
    "db/schema.sql": "CREATE TABLE app.users (\n  id int\n);\n",
  };
  const places = ({ answer }) => answer.results.map(({ file, line }) => `${file}:${line}`);

  test("are not in the index", async () => {
    const { snapshot, parsed } = await openFiles(FILES);
    expect([snapshot.files.sources, parsed]).toEqual([["app.py"], 1]);
  });

  test("are shown by symbol, whatever signs that holds, and by a bare name only if no code has it", async () => {
    const targets = ["package.json:scripts.build:native", "README.md:Note: run it", "users", "timeout"];
    expect(places(await runTool("code_show", { targets }, makeProject(FILES)))).toEqual([
      "package.json:4",
      "README.md:3",
      "db/schema.sql:1",
      "app.py:1",
    ]);
  });

  test("are as fresh as their files", async () => {
    const [root, engine] = [makeProject(FILES), new Engine()];
    const show = async () => places(await runTool("code_show", { targets: ["schema.sql:users"] }, root, engine));
    expect(await show()).toEqual(["db/schema.sql:1"]);
    writeFiles(root, { "db/schema.sql": `\n${FILES["db/schema.sql"]}` });
    expect(await show()).toEqual(["db/schema.sql:2"]);
  });

  test("come after code in a search for symbols, and not at all if code has the name", async () => {
    const search = (query: string) => runTool("search_codebase", { query, mode: "symbol" }, makeProject(FILES));
    expect(places(await search("users"))).toEqual(["app.py:2", "db/schema.sql:1"]);
    expect(places(await search("timeout"))).toEqual(["app.py:1"]);
  });

  test("count in a folder only if it holds nothing else", async () => {
    const outline = (path: string) => runTool("code_map", { view: "outline", paths: [path] }, makeProject(FILES));
    expect(places(await outline("."))).toEqual(["app.py:1", "app.py:2"]);
    expect(places(await outline("db"))).toEqual(["db/schema.sql:1", "db/schema.sql:2"]);
  });

  test("are edited by symbol", async () => {
    const root = makeProject(FILES);
    const edits = [{ replace_symbol: { symbol: "Note: run it", new_body: "## Note\n\nnew" } }];
    await runTool("edit", { path: "README.md", edits }, root);
    expect(readFileSync(join(root, "README.md"), "utf8")).toBe("# App\n\n## Note\n\nnew\n\n## Last\n");
  });
});

describe("a script with no extension", () => {
  test("is in the language of its first line", async () => {
    const firstLines = {
      a: "#!/usr/bin/python3.11 -u",
      b: "#!/usr/bin/env -S NODE_ENV=test node --no-warnings\r",
      c: "#! /usr/bin/env ruby",
      d: "#!/usr/bin/perl",
      e: "python",
      Rakefile: "",
    };
    const { answer } = await runTool("code_map", { view: "files" }, makeProject(firstLines));
    expect(Object.fromEntries(answer.results.map(({ file, language }) => [file, language]))).toEqual({
      a: "python",
      b: "javascript",
      c: "ruby",
      Rakefile: "ruby",
    });
  });

  test("is in the graphs", () =>
    checkCalls(`
    //- lib.py
    def run(): pass
    //- tool
    #!/usr/bin/env python3
    from lib import run
    run()  # => run
    `));

  test("joins and leaves the index as its first line changes", async () => {
    const body = "\nfrom lib import run\nrun()\n";
    const [root, engine] = [makeProject({ "lib.py": "def run(): pass\n", tool: body }), new Engine()];
    const callers = async (firstLine: string) => {
      writeFiles(root, { tool: firstLine + body });
      return (await runTool("code_refs", { relation: "callers", targets: ["run"] }, root, engine)).answer.total;
    };
    expect([await callers(""), await callers("#!/bin/python"), await callers("#!/bin/perl")]).toEqual([0, 1, 0]);
  });

  test("is reviewed as code", async () => {
    const root = makeRepository({ tool: "#!/bin/python\ndef run(): pass\n" });
    writeFiles(root, { tool: "#!/bin/python\ndef run(fast): pass\n" });
    expect((await runTool("code_review", {}, root)).text).toContain("def run(fast)");
  });
});
