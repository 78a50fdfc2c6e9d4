-- What a find of the catalyst search is good for: what comes out of it, and what else it leaves.
local command = require("life.command")
local headings = require("life.command.headings")
local life = require("life")

---@class life.CatalystYield
---@field debris integer Objects gained or lost, apart from ships. A clean find has none.
---@field ships integer Those that leave a clean find.
---@field output string The target and those ships, in words.

---@param what string
---@param pattern life.Pattern
---@param generation integer
---@return string
local function sighting(what, pattern, generation)
  local top, left = pattern:getBounds()
  return ("%s at %d (%d,%d)"):format(what, generation, top, left)
end

---@param target life.CatalystTarget
---@param wanted life.Pattern
---@return string
local function describeTarget(target, wanted)
  local turn = target.pattern:find(wanted, { anyOrientation = true })[1].orientation
  return sighting("target " .. turn, target.pattern, target.generation)
end

---Follows a ship back to the generation from which it stands alone on its way out.
---@param ship life.Plane
---@param start life.Plane what it came from
---@return { generation: integer, text: string }
local function departure(ship, start)
  local identity, last = ship:identify(), ship:getGeneration()
  local now, first, place = start:clone(), last, ship
  for at = 0, last do
    local periods, phase = (at - last) // identity.period, (at - last) % identity.period
    local free = ship:after(phase):shifted(periods * identity.dRow, periods * identity.dColumn)
    if not now:matches(free, 0, 0) then
      first, place = last, ship
    elseif at < first then
      first, place = at, free
    end
    now:step()
  end
  local what = ("%s %s"):format(identity.name or identity.apgcode, headings.inLetters(identity))
  return { generation = first, text = sighting(what, place, first) }
end

---@param census table<string, integer>
---@param expected table<string, integer>
---@return integer
local function countDebris(census, expected)
  local debris = 0
  for key, count in pairs(census) do
    if not key:find("^xq") then debris = debris + math.abs(count - (expected[key] or 0)) end
  end
  for key, count in pairs(expected) do
    if not census[key] then debris = debris + count end
  end
  return debris
end

---@param start life.Plane
---@param catalysts life.Plane
---@param limits life.Limits
---@return life.Plane[]? ships nil if the rest is not the catalysts in their places
local function shipsBeside(start, catalysts, limits)
  local ships, rest = {}, catalysts:clone():clear()
  for _, object in ipairs(start:objects(limits)) do
    if object:identify().kind == "spaceship" then
      ships[#ships + 1] = object
    else
      rest:paste(object, 0, 0)
    end
  end
  return rest == catalysts and ships or nil
end

---@param found life.CatalystFind
---@param limits life.Limits
---@param wanted? life.Pattern the target of the search
---@param census? table<string, integer> of the find's pattern, if it is known
---@return life.CatalystYield
return function(found, limits, wanted, census)
  local catalysts = life.Plane({ rule = found.pattern:getRule() })
  for _, catalyst in ipairs(found.catalysts) do
    catalysts:paste(catalyst, 0, 0)
  end
  local start, texts, target = found.pattern, {}, found.target
  if target and wanted then
    start, census = start:after(target.generation):paste(target.pattern, 0, 0, "erase"), nil
    texts[1] = describeTarget(target, wanted)
  end
  local debris = countDebris(census or start:census(limits), catalysts:census(limits))
  local ships = debris == 0 and shipsBeside(start, catalysts, limits)
  local departures = {}
  for i, ship in ipairs(ships or {}) do
    departures[i] = departure(ship, found.pattern)
  end
  for _, left in ipairs(command.sort(departures, "generation", "text")) do
    texts[#texts + 1] = left.text
  end
  return {
    debris = ships and 0 or math.max(debris, 1),
    ships = #departures,
    output = ships and not texts[1] and "nothing" or table.concat(texts, ", "),
  }
end
