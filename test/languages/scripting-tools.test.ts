// Elixir, Lua and Bash through the tools that are not graphs.
import { isTestPath } from "../../src/analysis/test-code.ts";
import { replaceSymbol, session } from "../edit/session.ts";
import { runTool } from "../support/canopy.ts";
import { filesOf } from "../support/fixture.ts";
import { makeProject } from "../support/project.ts";
import { check as checkRename } from "../support/rename.ts";

const FILES = filesOf(`
  //- horn.ex
  defmodule House.Horn do
    @doc ~S"""
    Rings it.
    """
    # Louder, one day.
    @spec ring(integer) :: :ok
    def ring(0), do: :ok
    def ring(times), do: wait(times)
    def ring(_, _), do: :ok
    # Waits.
    defp wait(_), do: :ok
    @spec spare() :: :ok
    defp spare, do: :ok
  end
  //- server.ex
  defmodule House.Server do
    use GenServer
    def handle_info(_, state), do: {House.Horn.ring(1), state}
  end
  //- horn.lua
  local Horn = {}
  --- Rings it.
  -- @param times a number
  function Horn:ring(times) end -- loudly
  --[[ Waits. ]]
  local function spare() end
  function Horn:__tostring() end
  function love.draw() Horn:ring() end
  return Horn
  //- horn.sh
  #!/bin/sh
  # Rings it.
  # shellcheck disable=SC2034
  horn::ring() { :; }
  spare() { :; }
  trap 'horn::ring; exit' INT
  export LANG=C
  do_start() { :; }
  do_$1
`);

const ask = async (tool, args) => (await runTool(tool, args, makeProject(FILES))).answer;

test("docs are cleaned, and visibility is told", async () => {
  const { classes, functions } = await ask("tree_sitter_analyze", { directory: ".", format: "json" });
  const documented = [...classes.flatMap(({ methods }) => methods), ...functions].filter(({ doc }) => doc);
  expect(documented.map(({ signature, visibility, doc }) => [signature, visibility, doc])).toEqual([
    ["def ring(0)", "public", "Rings it."],
    ["defp wait(_)", "private", "Waits."],
    ["function Horn:ring(times)", "public", "Rings it.\n@param times a number"],
    ["local function spare()", "private", "Waits."],
    ["horn::ring()", "public", "Rings it."],
  ]);
});

test.each([
  ["House.Horn.ring/1", "horn.ex", 5, 8],
  ["House.Horn.ring/2", "horn.ex", 9, 9],
  ["horn::ring", "horn.sh", 4, 4],
  ["Horn:__tostring", "horn.lua", 7, 7],
])("%s is a symbol", async (target, file, startLine, endLine) => {
  expect((await ask("code_show", { targets: [target] })).results).toMatchObject([{ file, startLine, endLine }]);
});

test("a function calls what any of its clauses does", async () => {
  const { results } = await ask("code_refs", { relation: "callees", targets: ["House.Horn.ring/1"] });
  expect(results).toMatchObject([{ file: "horn.ex", line: 8 }]);
});

test("callbacks, metamethods and traps are not unused", async () => {
  const { results } = await ask("code_map", { view: "unused" });
  expect(results.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(["horn.ex:13", "horn.lua:6", "horn.sh:5"]);
});

test.each(["lib/a_test.exs", "lua/a_spec.lua", "a.bats"])("%s is a test", (path) =>
  expect(isTestPath(path)).toBe(true),
);

test.each([
  ["horn.ex", "wait", "  # Waits.\n  defp wait(_), do: :ok\n"],
  ["horn.lua", "Horn.ring", "--- Rings it.\n-- @param times a number\nfunction Horn:ring(times) end -- loudly\n"],
  ["horn.sh", "horn::ring", "# Rings it.\n# shellcheck disable=SC2034\nhorn::ring() { :; }\n"],
])("%s: %s is replaced with its doc", async (path, symbol, old) => {
  const editing = session(FILES[path], path);
  await editing.read({ symbol });
  await editing.edit(replaceSymbol(symbol, old.replace(/Waits|Rings it/, "New")));
  expect(editing.text()).toBe(FILES[path].replace(old, old.replace(/Waits|Rings it/, "New")));
});

test.each([
  ["elixir", "def ring($$$A), do: $B", [7, 8, 9]],
  ["elixir", "$M.ring($X)", [3]],
  ["elixir", "use $M", [2]],
  ["lua", "$X:ring($$$)", [8]],
  ["lua", "local function $F() end", [6]],
  ["bash", "trap $ACTION INT", [6]],
  ["bash", "$F() { $$$BODY; }", [4, 5, 8]],
])("the %s pattern %s", async (lang, pattern, lines) => {
  expect((await ask("ast_search", { lang, pattern })).results.map(({ line }) => line)).toEqual(lines);
});

test("an Elixir function is renamed in its clauses, specs, imports and captures", () =>
  checkRename(
    "Horn.ring",
    "blow!",
    `
    //- a.ex
    defmodule Horn do
      @spec «ring»(integer) :: :ok
      def «ring»(0), do: :ok
      def «ring»(ring), do: ring |> «ring»()
      def ring?, do: false
    end
    defmodule Door do
      import Horn, only: [«ring»: 1]
      def knock, do: {&Horn.«ring»/1, «ring»(1), Other.ring(1)}
    end
    `,
  ));

test("an Elixir module is renamed wherever its last name is written", () =>
  checkRename(
    "House.Horn",
    "Bugle",
    `
    //- a.ex
    defmodule House.«Horn» do
      defstruct []
    end
    defmodule House.«Horn».Valve do
      alias House.{«Horn», Door}
      @spec make(«Horn».t()) :: Door.t()
      def make(%«Horn»{}), do: {House.«Horn».Valve, Car.Horn}
    end
    `,
  ));

test("a Lua global is renamed in all files, also if only a function sets it", () =>
  checkRename(
    "player",
    "hero",
    `
    //- a.lua
    function start() «player» = {} end
    //- b.lua
    function stop() «player» = nil end
    print(«player»)
    local function other(player) player = 1 end
    `,
  ));

test("a shell function is renamed where it is sourced", () =>
  checkRename(
    "lib.sh:log::info",
    "log::say",
    `
    //- lib.sh
    «log::info»() { :; }
    //- run.sh
    . ./lib.sh
    «log::info» a
    //- other.sh
    log::info() { :; }
    log::info b
    `,
  ));
