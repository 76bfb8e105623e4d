import { checkCalls, checkInheritance } from "../../support/fixture.ts";

test("a module is what its file returns", () =>
  checkCalls(`
  //- table_module.lua
  local M = { sub = {} }
  local function hidden() end
  function M.plain() hidden() end -- => hidden
  M.assigned = function() end
  M["quoted"] = function() end
  M.renamed = hidden
  function M.sub.deep() end
  return M
  //- literal.lua
  local function mix() end
  return { blend = mix, inline = function() end }
  //- callable.lua
  local function run() end
  return run
  //- barrel.lua
  return require "literal"
  //- old.lua
  module("old", package.seeall)
  function legacy() end
  //- main.lua
  local m, literal = require "table_module", require("literal")
  m.plain() -- => M.plain
  m.assigned() -- => M.assigned
  m.quoted() -- => M.quoted
  m.renamed() -- => hidden
  m.sub.deep() -- => M.sub.deep
  literal.inline() -- => inline
  require("barrel").blend() -- => mix
  local run = require "callable"
  run() -- => run
  local plain = require("table_module").plain
  plain() -- => M.plain
  local ok, safe = pcall(require, "table_module")
  safe.plain() -- => M.plain
  require("old").legacy() -- => legacy
  legacy() -- => none
  `));

test("a local is in reach from its declaration on", () =>
  checkCalls(`
  //- a.lua
  function wash() end -- [global]
  local function early() wash() end -- => wash[global]
  local function wash() wash() end -- [local] -- => wash[local]
  local function day(wash) wash() end -- => none
  do local wash = print; wash() end -- => none
  for _, wash in ipairs(list) do wash() end -- => none
  local later
  local function first() later() end -- => later[body]
  function later() end -- [body]
  local pick
  if fast then
    function pick() end -- [fast]
  else
    function pick() end -- [slow]
  end
  pick() -- => ?pick[fast], ?pick[slow]
  local insert = table.insert
  insert({}, 1) -- => external:table.insert
  local unpack = table.unpack or unpack
  unpack({}) -- => external:table.unpack, external:unpack
  //- b.lua
  wash() -- => wash[global]
  later() -- => none
  early() -- => none
  `));

test("globals are shared, and rivals are only possible unless one is required", () =>
  checkCalls(`
  //- a.lua
  Game = Game or {}
  function Game.start() end
  function draw() end
  _G.shout = function() end
  function string.trim(s) end
  function print() end
  function load_game() player = { jump = function() end } end
  //- b.lua
  Game = Game or {}
  function Game.stop() Game.start() end -- => Game.start
  function draw() end
  draw() -- => b.lua:draw
  //- c.lua
  Game.stop() -- => Game.stop
  draw() -- => ?a.lua:draw, ?b.lua:draw
  shout() -- => _G.shout
  string.trim("a") -- => string.trim
  print() -- => none
  player.jump() -- => player.jump
  //- d.lua
  require "a"
  draw() -- => a.lua:draw
  `));

const HORN = `//- horn.lua
  local Horn = {}
  Horn.__index = Horn
  function Horn.new() return setmetatable({}, Horn) end
  function Horn:ring() end
  return Horn`;

test("receivers come from constructors and fields", () =>
  checkCalls(`
  ${HORN}
  //- door.lua
  local Horn = require "horn"
  local Door = {}
  local mt = { __index = Door }
  function Door.new()
    local self = setmetatable({}, mt)
    self.horn = Horn.new()
    return self
  end
  function Door:ring()
    self.horn:ring() -- => Horn.ring
    self:shut() -- => Door.shut
  end
  function Door.shut(self) self:ring() end -- => Door.ring
  function Door.make()
    local door = { open = true }
    setmetatable(door, mt)
    return door
  end
  Door.new():ring() -- => Door.new, Door.ring
  Door.make():ring() -- => Door.make, Door.ring
  local function go(x) x:ring() end -- => ?Door.ring, ?Horn.ring
  local function pick(all, key) all[key].ring() end -- => ?Door.ring, ?Horn.ring
  local text = "a"
  text:ring() -- => none
  local function patch()
    local one = Horn.new()
    one.shut = function() end
  end
  Horn.new():shut() -- => ?Door.shut, ?patch.one.shut, Horn.new
  `));

const CLASSES = (call, edge) => `
  //- a.lua
  local Account = {}
  function Account:new(o)
    o = o or {}
    setmetatable(o, self)
    self.__index = self
    return o
  end
  function Account:pay() end
  function Account:close() end
  local Special = Account:new() ${edge("Account")}
  function Special:pay() end
  local Plain = setmetatable({}, { __index = Account }) ${edge("Account")}
  local Late = {} ${edge("Special")}
  setmetatable(Late, { __index = Special })
  local Shape = require("class")()
  function Shape:area() end
  local Square = Shape:extend() ${edge("Shape")}
  local Round = class("Round", Shape) ${edge("Shape")}
  local one = Account:new() ${edge("none")}
  Special:new():pay() ${call("Account.new, Special.pay")}
  Special:close() ${call("Account.close")}
  one:pay() ${call("Account.pay")}
  Plain:close() ${call("Account.close")}
  Late:pay() ${call("Special.pay")}
  Square():area() ${call("Shape.area, Square")}
  Round:area() ${call("Shape.area")}
`;
const mark = (targets) => `-- => ${targets}`;
const skip = () => "";

test("methods are inherited through metatables and class libraries", () => checkCalls(CLASSES(mark, skip)));
test("and those are the edges of inheritance", () => checkInheritance(CLASSES(skip, mark)));

test("LuaLS annotations give types", () =>
  checkCalls(`
  //- types.lua
  ---@class house.Sounder
  local Sounder = {}
  function Sounder:mute() end

  ---@class house.Horn : house.Sounder
  local Horn = {}
  function Horn:ring() end

  local Bell = {}
  function Bell:ring() end
  function Bell:mute() end

  ---@class Options
  ---@field horn house.Horn the horn
  ---@field spare? house.Horn[]

  //- use.lua
  ---@return house.Horn|nil
  local function find() end

  ---@param horn house.Horn
  ---@param options? Options
  ---@param name string
  ---@param other any
  local function use(horn, options, name, other)
    ---@type table<string, house.Horn>
    local all = {}
    horn:ring() -- => Horn.ring
    horn:mute() -- => Sounder.mute
    options.horn:ring() -- => Horn.ring
    for _, each in ipairs(options.spare) do each:ring() end -- => Horn.ring
    all[name]:ring() -- => Horn.ring
    find():ring() -- => Horn.ring, find
    name:ring() -- => none
    other:ring() -- => ?Bell.ring, ?Horn.ring
  end
  `));

test("cycles of modules and metatables end", () =>
  checkCalls(`
  //- a.lua
  return require "b"
  //- b.lua
  return require "a"
  //- c.lua
  local A, B = {}, {}
  setmetatable(A, { __index = B })
  setmetatable(B, { __index = A })
  function B.run() end
  A.run() -- => B.run
  A.walk() -- => none
  require("a").run() -- => ?B.run
  `));
