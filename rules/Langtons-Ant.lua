-- Christopher Langton's ant (1986). It turns right on a white cell and left on a black one, flips
-- the cell's colour, and steps forward. Ants that step onto the same cell vanish.
--
-- The states are 0 for white and 1 for black; 2 to 5 for an ant on white that faces north, east,
-- south or west; and 6 to 9 for the same on black.
local NORTH <const>, EAST <const>, SOUTH <const>, WEST <const> = 0, 1, 2, 3
local FIRST_ANT <const> = 2

---The way that the ant in a cell leaves it, or nil if there is none.
---@param state integer
---@return integer?
local function departure(state)
  if state < FIRST_ANT then return nil end
  local isOnWhite = state < FIRST_ANT + 4
  return (state - FIRST_ANT + (isOnWhite and 1 or -1)) % 4
end

---@param state integer
---@return integer
local function nextColour(state)
  if state < FIRST_ANT then return state end
  return state < FIRST_ANT + 4 and 1 or 0
end

local colors = { [0] = "#fff", "#222" }
for state = FIRST_ANT, 9 do
  colors[state] = "#d22"
end

return {
  states = 10,
  neighborhood = "vonNeumann",
  colors = colors,
  cells = function(state, north, east, south, west)
    local arrivals, heading = 0, NORTH
    for way, from in pairs({ [SOUTH] = north, [WEST] = east, [NORTH] = south, [EAST] = west }) do
      if departure(from) == way then
        arrivals, heading = arrivals + 1, way
      end
    end
    local colour = nextColour(state)
    return arrivals == 1 and FIRST_ANT + 4 * colour + heading or colour
  end,
}
