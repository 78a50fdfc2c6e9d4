-- The colours of a pattern's states in a terminal, out of the 256 that all of them have. They are
-- those of a picture on black, and are drawn on black whatever the terminal's own background is.
local core = require("life.core")

local palette = {}

---Black, and a dark blue for what lies off a Board.
palette.DEAD, palette.EDGE = 16, 17

---For each live state, its colours from the dimmest to the brightest.
---@alias life.Palette integer[][]

---@type life.Palette
palette.GREYS = { { 241, 243, 245, 247, 249, 251, 253, 231 } }

local BRIGHTNESSES <const> = { 0.7, 0.85, 1 }

local DARK_GREY <const> = 237

---From 16 on, the colours are a cube. Its levels of red, green and blue are 0, and 95 to 255 by 40.
---@param value number of red, green or blue
---@return integer level
local function nearestLevel(value)
  return value < 48 and 0 or math.max(math.floor((value - 35) / 40), 1)
end

---The nearest colour that a live cell may have.
---@param red number
---@param green number
---@param blue number
---@return integer
local function nearestColour(red, green, blue)
  local r, g, b = nearestLevel(red), nearestLevel(green), nearestLevel(blue)
  local inCube = 16 + 36 * r + 6 * g + b
  return inCube == palette.DEAD and DARK_GREY or inCube == palette.EDGE and inCube + 1 or inCube
end

---@param pattern life.Pattern
---@return life.Palette palette which is GREYS if the rule has two states and no colours of its own
function palette.of(pattern)
  local bytes, isGiven = core.palette(pattern, { dead = "#000" })
  if #bytes == 2 * 3 and not isGiven then return palette.GREYS end
  local colours = {}
  for state = 1, #bytes // 3 - 1 do
    local red, green, blue = bytes:byte(3 * state + 1, 3 * state + 3)
    colours[state] = {}
    for i, share in ipairs(BRIGHTNESSES) do
      colours[state][i] = nearestColour(red * share, green * share, blue * share)
    end
  end
  return colours
end

---The escape sequences that set a colour on a background, under `colour << 8 | background`.
---@type table<integer, string>
palette.inks = setmetatable({}, {
  __index = function(known, pair)
    known[pair] = ("\27[38;5;%d;48;5;%dm"):format(pair >> 8, pair & 255)
    return known[pair]
  end,
})

---The escape sequence for a character that shows a state, on black.
---@param colours life.Palette
---@param state integer
---@return string
function palette.ink(colours, state)
  local shades = colours[state]
  return palette.inks[(shades and shades[#shades] or palette.GREYS[1][1]) << 8 | palette.DEAD]
end

return palette
