// The scripts in Vue, Svelte and HTML files.
import { describe, expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "../../support/canopy.ts";
import { checkCalls, checkImports, filesOf } from "../../support/fixture.ts";
import { makeProject } from "../../support/project.ts";

const UTIL = `
    //- util.ts
    export function format(x) {}
    export class Door { ring() {} }`;

describe("Vue", () => {
  test("a template calls the names of <script setup>, unless it binds them itself", () =>
    checkCalls(`${UTIL}
    //- A.vue
    <template>
      <p :title="format(1)">{{ 1 < 2 }}</p> // => format
      <p @click="door.ring(); save()" /> // => Door.ring, save
      <p :key="format()" v-for="(format, at) in rows" /> // => none
      <List #row="{ save }">{{ save() }}</List> // => none
      <p v-pre>{{ save() }}</p> // => none
      <!-- {{ save() }} --> // => none
    </template>
    <script setup lang="ts">
    import { Door, format } from "./util";
    const door: Door = make();
    function save(): void {
      format(door); // => format
    }
    </script>
    <docs>{{ save() }}</docs> // => none
    `));

  test("without setup, a template and `this` see the options and not the script's names", () =>
    checkCalls(`${UTIL}
    //- A.vue
    <template>
      <a @click="go()" /> // => methods.go
      <a @click="local()" /> // => ?local
    </template>
    <script>
    function local() {}
    export default {
      methods: { go() {} },
      mounted() {
        this.go(); // => methods.go
        return <i class="a" />;
      },
    };
    </script>
    `));

  test("other files call what a component exports, and its names are not global", () =>
    checkCalls(`
    //- A.vue
    <script lang="ts">
    export function shared(x: number) {}
    </script>
    //- B.vue
    <script lang="ts">
    function own() {}
    </script>
    //- main.ts
    import { shared } from "./A.vue";
    shared(1); // => shared
    own(); // => none
    `));
});

test("Svelte's blocks bind names, and its expressions call the script's", () =>
  checkCalls(`${UTIL}
    //- A.svelte
    <script>
      import { format } from "./util";
      function load() {}
    </script>
    {#each load() as format, at} // => load
      {format()} // => none
    {/each}
    {#await load() then format} // => load
      {format()} // => none
    {/await}
    {#snippet row(x)}
      <a on:click={() => format(x)} use:load>a</a> // => format, load
    {/snippet}
    {@render row(1)} // => row
    `));

test("a page's scripts share their names with its handlers, and see those of the scripts that it loads", () =>
  checkCalls(`
    //- boot.js
    function boot() {}
    //- other.js
    function boot() {}
    //- index.html
    <script src="boot.js"></script>
    <script type="text/template">start()</script> // => none
    <BODY onload="start()"> // => start
    <SCRIPT>function start() { boot() }</SCRIPT> // => boot.js:boot
    <script type="module">start()</script> // => start
    `));

test("script, link and style elements are imports", () =>
  checkImports(`
    //- public/logo.css
    //- src/main.js
    import A from "./A"; // => src/A.vue
    //- src/_vars.scss
    //- app/static/app/a.js
    //- index.html
    <script type="module" src="/src/main.js?v=2"></script> // => src/main.js
    <link href=/logo.css rel=stylesheet> // => public/logo.css
    <link rel="canonical" href="src/main.js"> // => none
    <script src="https://example.org/main.js"></script> // => external:https://example.org/main.js
    <script src="gone.js"></script> // => unresolved:gone.js
    <script src="{% static 'app/a.js' %}"></script> // => app/static/app/a.js
    <script src="{% static "app/a.js" %}"></script> // => app/static/app/a.js
    <link rel="stylesheet" href="{% static "app/a.js" %}"> // => app/static/app/a.js
    //- src/A.vue
    <script src="./main.js"></script> // => src/main.js
    <style lang="scss">
    @use "./vars"; // => src/_vars.scss
    /* @use "./vars"; */ // => none
    </style>
    `));

describe("the tools", () => {
  const project = () =>
    makeProject(
      filesOf(`${UTIL}
    //- A.vue
    <template>
      <my-row v-focus>é {{ format(1) }}</my-row>
    </template>
    <script setup lang="ts">
    import { format } from "./util";
    const vFocus = {};
    function MyRow() { return format(2) }
    function dead() {}
    </script>
    //- B.svelte
    <script>
      export let size;
      const count = 1;
      let value;
    </script>
    <Row {value}>{$count}</Row>
    `),
    );
  const places = ({ answer }) => answer.results.map(({ file, line, column, text }) => [file, line, column, text]);
  const CALLS = [
    ["A.vue", 2, 24, "format(1)"],
    ["A.vue", 7, 27, "format(2)"],
  ];

  test.each(["vue", "ts"])("patterns match at the true place with the language %s", async (lang) => {
    expect(places(await runTool("ast_search", { pattern: "format($X)", lang }, project()))).toEqual(CALLS);
  });

  test("patterns match no code that only joins the pieces", async () => {
    expect(places(await runTool("ast_search", { pattern: "$F()", lang: "svelte" }, project()))).toEqual([]);
  });

  test("a query runs on whichever of the markup and the script it fits", async () => {
    const query = (text: string) => runTool("tree_sitter_query", { file: "A.vue", query: text }, project());
    expect(places(await query("(call_expression) @call"))).toEqual(CALLS);
    expect(places(await query("(interpolation) @it"))).toEqual([["A.vue", 2, 21, "{{ format(1) }}"]]);
  });

  test("what a template spells otherwise, and a component's properties, are not unused", async () => {
    const { answer } = await runTool("code_map", { view: "unused" }, project());
    expect(answer.results.filter(({ file }) => file !== "util.ts").map(({ name }) => name)).toEqual(["dead"]);
  });

  test("a rename reaches the template, and lists where that spells the name otherwise", async () => {
    const root = project();
    await runTool("rename", { symbol: "util.ts:format", newName: "show", write: true }, root);
    expect(readFileSync(join(root, "A.vue"), "utf8").match(/show|format/g)).toEqual(["show", "show", "show"]);
    const { text } = await runTool("rename", { symbol: "MyRow", newName: "Line" }, root);
    expect(text).toMatch(/<my-row.*a template's spelling/);
    const shorthand = await runTool("rename", { symbol: "B.svelte:value", newName: "amount" }, root);
    expect(shorthand.text).toMatch(/Check 1 place[^]*<Row \{value\}>/);
  });
});
