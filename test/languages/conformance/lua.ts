export default `
  //- horn.lua
  local Sounder = {} -- [sounder]
  Sounder.__index = Sounder
  function Sounder:ring() end
  local Horn = setmetatable({}, Sounder) -- [subtype]
  Horn.__index = Horn
  function Horn.new() return setmetatable({}, Horn) end
  function Horn:ring() end -- [ring]
  local Bell = {}
  function Bell:ring() end -- [decoy]
  return Horn
  //- door.lua
  local Horn = require("horn") -- [import]
  local Door = {}
  function Door:knock()
    local horn = Horn.new()
    horn:ring() -- [call]
  end
`;
