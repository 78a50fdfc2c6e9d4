-- A conduit in words, for `life identify` and `life report`.
local headings = require("life.command.headings")

local conduits = {}

---@param ship life.Identity
---@return string
local function describeShip(ship)
  return ("%s heading %s"):format(ship.name or ship.apgcode or "spaceship", headings.inWords(ship))
end

---@param input life.Identity
---@param output life.Identity
---@return string
local function describeTurn(input, output)
  local along = input.dRow * output.dRow + input.dColumn * output.dColumn
  local across = input.dColumn * output.dRow - input.dRow * output.dColumn
  if across == 0 then return along > 0 and "straight on" or "turned back" end
  local degrees = math.deg(math.atan(math.abs(across), along))
  return ("turned %.0f degrees %s"):format(degrees, across > 0 and "right" or "left")
end

---@class life.ConduitWords
---@field circuit string
---@field input string
---@field outputs string
---@field repeatTime string

---@param found life.Conduit
---@return life.ConduitWords
function conduits.describe(found)
  local input, outputs = found.input:identify(), {}
  for i, ship in ipairs(found.outputs) do
    local output = ship:identify()
    outputs[i] = ("%s (%s)"):format(describeShip(output), describeTurn(input, output))
  end
  table.sort(outputs)
  return {
    circuit = found.period == 1 and "still, and restored"
      or ("period %d, and restored"):format(found.period),
    input = describeShip(input),
    outputs = outputs[1] and table.concat(outputs, ", ") or "nothing",
    repeatTime = found.repeatTime and found.repeatTime .. " generations between inputs"
      or "none: a second input fails, however late",
  }
end

return conduits
