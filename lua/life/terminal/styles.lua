-- Ways to draw pixels as characters: two to a character as half blocks, or eight as braille dots.
local palette = require("life.terminal.palette")

local styles = {}

---@alias life.DrawPixels
---| fun(pixels: number[][], states: integer[][], given?: integer[][]): string[][], string[][]?

---`draw` takes rows of the live cells under each pixel, and rows of their states if `seesStates`.
---It gives rows of characters, and if the style has colours the escape sequence for each. If
---`takesColours`, some pixels may be given a colour in place of their own, by row and column.
---@class life.Style
---@field rows integer the pixels in a character
---@field columns integer
---@field seesStates? boolean
---@field takesColours? boolean
---@field draw life.DrawPixels

---The count of a pixel that lies off the Board, or beyond the Plane's coordinates.
local OUTSIDE <const> = -1
styles.OUTSIDE = OUTSIDE

local BEYOND <const> = "░"

local dots = { [0] = " " }
for bits = 1, 255 do
  dots[bits] = utf8.char(0x2800 + bits)
end

---Far out, nearly every pixel of a soup has a live cell. So a dot is set only where there are no
---fewer than its character has on average, which keeps both the texture and a lone glider.
---@type life.Style
styles.braille = {
  rows = 4,
  columns = 2,
  draw = function(pixels)
    local lines = {}
    for y = 1, #pixels, 4 do
      local line, p, q, r, s = {}, table.unpack(pixels, y, y + 3)
      for x = 1, #p, 2 do
        local a, b, c, d, e, f, g, h =
          p[x], q[x], r[x], p[x + 1], q[x + 1], r[x + 1], s[x], s[x + 1]
        local mean = (a + b + c + d + e + f + g + h) / 8
        local least = mean > 1 and mean or 1
        local bits = (a >= least and 1 or 0)
          + (b >= least and 2 or 0)
          + (c >= least and 4 or 0)
          + (d >= least and 8 or 0)
          + (e >= least and 16 or 0)
          + (f >= least and 32 or 0)
          + (g >= least and 64 or 0)
          + (h >= least and 128 or 0)
        line[#line + 1] = mean == OUTSIDE and BEYOND or dots[bits]
      end
      lines[#lines + 1] = line
    end
    return lines
  end,
}

local halves = { [0] = " ", "▀", "▄", "█" }

---@type life.Style
styles.blocks = {
  rows = 2,
  columns = 1,
  draw = function(pixels)
    local lines = {}
    for y = 1, #pixels, 2 do
      local line, below = {}, pixels[y + 1]
      for x, upper in ipairs(pixels[y]) do
        local bits = (upper > 0 and 1 or 0) + (below[x] > 0 and 2 or 0)
        line[x] = upper + below[x] == 2 * OUTSIDE and BEYOND or halves[bits]
      end
      lines[#lines + 1] = line
    end
    return lines
  end,
}

---The states that RLE writes with one letter.
styles.LETTERS = 24

---One character for a live state: its letter in RLE, or a star if it has two.
---@param state integer
---@return string
function styles.symbol(state)
  return state <= styles.LETTERS and string.char(("A"):byte() + state - 1) or "*"
end

---The lowest state of a live cell under a character, or 0.
---@param states integer[][]
---@param style life.Style
---@param line integer
---@param place integer
---@return integer
local function stateUnder(states, style, line, place)
  local lowest = 0
  for y = (line - 1) * style.rows + 1, line * style.rows do
    for x = (place - 1) * style.columns + 1, place * style.columns do
      local state = states[y][x]
      if state > 0 and (lowest == 0 or state < lowest) then lowest = state end
    end
  end
  return lowest
end

---A style like another, but for what `change` makes of each character and the state under it.
---@param style life.Style
---@param change fun(character: string, state: integer): string, string?
---@return life.Style
local function byState(style, change)
  local function draw(pixels, states)
    local lines, inks = style.draw(pixels, states), {}
    for y, line in ipairs(lines) do
      inks[y] = {}
      for x, character in ipairs(line) do
        line[x], inks[y][x] = change(character, stateUnder(states, style, y, x))
      end
    end
    return lines, inks
  end
  return { rows = style.rows, columns = style.columns, seesStates = true, draw = draw }
end

---Gives each character of a style the colour of its state.
---@param style life.Style
---@param colours life.Palette
---@return life.Style
function styles.coloured(style, colours)
  return byState(style, function(character, state)
    return character, palette.ink(colours, state)
  end)
end

---Shows the states above 1 as their symbols. It suits cells that fill whole characters.
---@param style life.Style
---@return life.Style
function styles.labelled(style)
  return byState(style, function(character, state)
    return state > 1 and styles.symbol(state) or character
  end)
end

local DEAD <const>, EDGE <const> = palette.DEAD, palette.EDGE

---@param pixels number[][]
---@param colours life.Palette
---@return fun(count: number, state: integer?): integer colour
local function shader(pixels, colours)
  local peak = 1
  for _, row in ipairs(pixels) do
    peak = math.max(peak, table.unpack(row))
  end
  return function(count, state)
    if count <= 0 then return count == 0 and DEAD or EDGE end
    local shades = colours[state or 1]
    return shades[math.ceil(count / peak * #shades)]
  end
end

---Half blocks on black, brighter where a pixel has more live cells.
---@param colours life.Palette
---@return life.Style
function styles.shaded(colours)
  local inks, brightest = palette.inks, colours[1][#colours[1]]
  local function draw(pixels, states, given)
    local lines, lineInks, shade = {}, {}, shader(pixels, colours)
    given = given or {}
    for y = 1, #pixels, 2 do
      local line, ink, below = {}, {}, pixels[y + 1]
      local upperStates, lowerStates = states[y] or {}, states[y + 1] or {}
      local upperGiven, lowerGiven = given[y] or {}, given[y + 1] or {}
      for x, count in ipairs(pixels[y]) do
        local upper = upperGiven[x] or shade(count, upperStates[x])
        local lower = lowerGiven[x] or shade(below[x], lowerStates[x])
        local bits = (count > 0 and 1 or 0) + (below[x] > 0 and 2 or 0)
        if bits == 2 then
          line[x], ink[x] = "▄", inks[lower << 8 | upper]
        elseif upper ~= lower then
          line[x], ink[x] = "▀", inks[upper << 8 | lower]
        elseif bits == 3 then
          line[x], ink[x] = "█", inks[upper << 8 | DEAD]
        else
          line[x], ink[x] = " ", inks[brightest << 8 | upper]
        end
      end
      lines[#lines + 1], lineInks[#lineInks + 1] = line, ink
    end
    return lines, lineInks
  end
  return { rows = 2, columns = 1, seesStates = #colours > 1, takesColours = true, draw = draw }
end

return styles
