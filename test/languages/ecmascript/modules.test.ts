import { expect, test } from "@jest/globals";
import { checkCalls, checkImports } from "../../support/fixture.ts";

test("paths are inherited through extends, and each package uses its nearest config", () =>
  checkImports(`
    //- tsconfig.base.json
    { /* shared */ "compilerOptions": { "baseUrl": "libs", "paths": { "~/*": ["*"], }, } }
    //- app/tsconfig.json
    { "extends": "../tsconfig.base" }
    //- app/main.ts
    import "~/tax";                             // => libs/tax.ts
    import "tax";                               // => libs/tax.ts
    import "~/gone";                            // => unresolved:~/gone
    import "react";                             // => external:react
    //- libs/tax.ts
    //- decoy/tax.ts
    //- other/tsconfig.json
    { "references": [{ "path": "./tsconfig.app.json" }] }
    //- other/tsconfig.app.json
    { "compilerOptions": { "paths": { "~/*": ["../decoy/*"] } } }
    //- other/main.ts
    import "~/tax";                             // => decoy/tax.ts
  `));

test("workspace packages are reached by their exports, with nothing installed or built", () =>
  checkImports(`
    //- package.json
    { "workspaces": ["packages/*"] }
    //- packages/ui/package.json
    { "name": "@shop/ui", "exports": { ".": "./src/main.ts", "./parts/*": { "import": "./dist/parts/*.js" } } }
    //- packages/ui/src/main.ts
    //- packages/ui/src/parts/knob.ts
    //- packages/old/package.json
    { "name": "old", "main": "lib/index.js" }
    //- packages/old/src/index.ts
    //- packages/app/package.json
    { "name": "app", "imports": { "#db": "./db.js" } }
    //- packages/app/db.js
    //- packages/app/main.ts
    import "@shop/ui";                          // => packages/ui/src/main.ts
    import "@shop/ui/parts/knob";               // => packages/ui/src/parts/knob.ts
    import "old";                               // => packages/old/src/index.ts
    import "#db";                               // => packages/app/db.js
    import "lodash";                            // => external:lodash
    //- test/fixtures/lodash/package.json
    { "name": "lodash" }
    //- test/fixtures/lodash/index.js
  `));

test("relative specifiers find sources, folders, package entries and other files", () =>
  checkImports(`
    //- package.json
    { "main": "entry.js" }
    //- entry.js
    //- src/a.ts
    import "./b.js";                            // => src/b.ts
    export * from "./parts";                    // => src/parts/index.tsx
    export type * from "./b";                   // => src/b.ts
    import data from "./data.json" with { type: "json" }; // => src/data.json
    import logo from "./logo.svg?url";          // => src/logo.svg
    import old = require("..");                 // => entry.js
    const lazy = () => import("./b");           // => src/b.ts
    import "./gone";                            // => unresolved:./gone
    //- src/b.ts
    //- src/parts/index.tsx
    //- src/data.json
    //- src/logo.svg
  `));

test("a broken config gives a note and the rest of the answer", async () => {
  const { notes } = await checkImports(`
    //- tsconfig.json
    { "compilerOptions": {
    //- loop/tsconfig.json
    { "extends": "./tsconfig.json" }
    //- loop/c.ts
    import "../b";                              // => b.ts
    //- a.ts
    import "./b";                               // => b.ts
    //- b.ts
  `);
  expect(notes).toEqual([
    expect.stringMatching(/^tsconfig\.json:\d+:\d+: invalid JSON/),
    "loop/tsconfig.json extends itself.",
  ]);
});

test("barrels, aliases and cycles of export * lead to the definition", () =>
  checkCalls(`
    //- core.ts
    export function mix() {}
    export default function stir() {}
    function secret() {}
    export * from "./index";
    //- index.ts
    export { mix as blend, default as stir } from "./core.js";
    export * as core from "./core";
    export * from "./core";
    export namespace tools { export function whisk() {} }
    //- anonymous.ts
    export default () => {};
    //- use.ts
    import { blend, stir, core, mix, tools, secret } from "./index";
    import anonymous from "./anonymous";
    blend();                                    // => mix
    stir();                                     // => stir
    core.mix(); mix();                          // => mix
    tools.whisk();                              // => tools.whisk
    secret();                                   // => ?secret
    anonymous();                                // => anonymous.ts:default
    (await import("./core")).mix();             // => mix
  `));

test("CommonJS exports have one definition, however they are written and read", () =>
  checkCalls(`
    //- u.js
    exports.trimEnds = function () {};
    exports.both = () => exports.trimEnds();    // => trimEnds
    const api = module.exports;
    api.late = () => {};
    //- whole.js
    module.exports = function main() {};
    module.exports.extra = () => {};
    //- table.js
    function listed() {}
    module.exports = { renamed: listed, inline() {} };
    //- v.js
    var trimEnds = require("./u").trimEnds;
    const whole = require("./whole"), { renamed, inline } = require("./table");
    trimEnds();                                 // => trimEnds
    require("./u").late();                      // => api.late
    whole();                                    // => main
    whole.extra();                              // => extra
    renamed(); inline();                        // => listed, inline
    //- w.ts
    import whole, { extra } from "./whole";
    import { inline } from "./table";
    whole(); extra(); inline();                 // => main, extra, inline
  `));

test("TypeScript's scripts share their names, and JavaScript's only may", () =>
  checkCalls(`
    //- globals.d.ts
    declare function track(): void;
    //- page.js
    function show() {}
    //- module.js
    export function hidden() {}
    //- use.js
    track();                                    // => track
    show();                                     // => ?show
    hidden();                                   // => external:hidden
  `));
