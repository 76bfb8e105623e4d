import { expect, test } from "@jest/globals";
import { checkImports } from "../../support/fixture.ts";

test("an include is sought beside the file, then by the end of its path", () =>
  checkImports(`
    //- src/main.c
    #include "util.h" // => src/util.h
    #include "../shared/log.h" // => shared/log.h
    #include <kit/api.h> // => include/kit/api.h
    #include "kit\\api.h" // => include/kit/api.h
    #include "table.inc" // => src/table.inc
    #include "missing.h" // => unresolved:missing.h
    //- src/util.h
    //- src/table.inc
    //- other/util.h
    //- shared/log.h
    //- include/kit/api.h
    //- tools/include/kit/api.h
  `));

test("equally good matches are not guessed between", () =>
  checkImports(`
    //- drivers/disk.c
    #include <asm/io.h> // => none
    //- arch/arm/boot.c
    #include <asm/io.h> // => arch/arm/include/asm/io.h
    //- arch/arm/include/asm/io.h
    //- arch/x86/include/asm/io.h
  `));

test("a system header is not a project file of the same name", () =>
  checkImports(`
    //- src/main.cc
    #include <string.h> // => none
    #include <sys/types.h> // => none
    #include <version> // => none
    #include "string.h" // => src/string.h
    //- src/string.h
    //- compat/sys/types.h
    //- version
  `));

test("a macro may name the header", () =>
  checkImports(`
    //- main.c
    #define SETTINGS_H "conf/settings.h"
    #include SETTINGS_H // => conf/settings.h
    //- conf/settings.h
  `));

test.each([
  [
    "compile_commands.json",
    `{"directory": ".", "file": "app/main.c", "command": "cc -I \\"b dir\\" -Ia -c app/main.c"}`,
  ],
  ["build/compile_commands.json", `{"directory": ".", "file": "../app/main.c", "arguments": ["cc", "-I../b dir"]}`],
])("%s gives the search path", (path, command) =>
  checkImports(`
    //- ${path}
    [${command}, /* edited */]
    //- app/main.c
    #include <conf.h> // => b dir/conf.h
    //- a/conf.h
    //- b dir/conf.h
  `),
);

test.each(["[{", "{}", `[{"file": 3}]`])("the broken database %s gives a note and the rest", async (text) => {
  const { notes } = await checkImports(`
    //- compile_commands.json
    ${text}
    //- main.c
    #include "a.h" // => a.h
    //- a.h
  `);
  expect(notes.join()).toContain("compile_commands.json");
});

test("a using directive is no import", () =>
  checkImports(`
    //- a.hpp
    namespace kit {}
    //- main.cc
    #include "a.hpp" // => a.hpp
    using namespace kit; // => none
  `));
