import { checkImports } from "../../support/fixture.ts";

test("require searches the usual folders", () =>
  checkImports(`
  //- src/shop/init.lua
  //- src/shop/tax.lua
  //- src/shop/json.lua
  //- src/string.lua
  //- plugins/one/lua/one/setup.lua
  //- data.lua
  //- src/shop/cart.lua
  require "shop" -- => src/shop/init.lua
  local tax = require("shop.tax") -- => src/shop/tax.lua
  require "shop/tax" -- => src/shop/tax.lua
  require "json" -- => external:json
  require "string" -- => external:string
  pcall(require, "one.setup") -- => plugins/one/lua/one/setup.lua
  dofile("data.lua") -- => data.lua
  require("shop." .. name) -- => none
  //- tools/helper.lua
  //- tools/run.lua
  require "helper" -- => tools/helper.lua
  require "run" -- => external:run
  `));

test("rockspecs and LuaLS settings name other places", () =>
  checkImports(`
  //- rockspecs/shop-1.0-1.rockspec
  build = { modules = {
    ["shop.tax"] = "code/taxes.lua",
    -- ["shop.old"] = "code/taxes.lua",
  } }
  //- .luarc.json
  { // LuaLS
    "runtime": { "path": ["kept/?/main.lua"] }, "workspace.library": ["third"], }
  //- code/taxes.lua
  //- kept/pad/main.lua
  //- third/trim.lua
  //- main.lua
  require "shop.tax" -- => code/taxes.lua
  require "shop.old" -- => none
  require "pad" -- => kept/pad/main.lua
  require "trim" -- => third/trim.lua
  `));
