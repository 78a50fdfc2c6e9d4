-- The way that a spaceship flies, as a point of the compass. North is up.
local headings = {}

---@param ship life.Identity
---@param points string[] the words for north, south, west and east
---@return string
local function spell(ship, points)
  local north, south, west, east = table.unpack(points)
  local vertical = ship.dRow < 0 and north or ship.dRow > 0 and south or ""
  local horizontal = ship.dColumn < 0 and west or ship.dColumn > 0 and east or ""
  return vertical .. horizontal
end

---Such as "northwest".
---@param ship life.Identity
---@return string
function headings.inWords(ship)
  return spell(ship, { "north", "south", "west", "east" })
end

---Such as "NW".
---@param ship life.Identity
---@return string
function headings.inLetters(ship)
  return spell(ship, { "N", "S", "W", "E" })
end

return headings
