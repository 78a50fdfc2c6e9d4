-- Patterns drawn in characters, at any scale.
--
-- A view is a grid of pixels. Each pixel covers `scale` cells each way, or else each cell covers
-- `magnify` pixels. A character holds two pixels as half blocks, or eight as braille dots.
local core = require("life.core")

local sketch = {}

---@class life.View
---@field top integer the first pixel's row, in units of `scale` cells
---@field left integer
---@field rows integer in pixels
---@field columns integer
---@field scale integer
---@field magnify integer

---The count of a pixel that lies off the Board, or beyond the Plane's coordinates.
local OUTSIDE <const> = -1

local FARTHEST <const> = (1 << 62) - 1

---Where cells may lie, with all four edges inside.
---@param pattern life.Pattern
---@return integer top
---@return integer left
---@return integer bottom
---@return integer right
function sketch.extent(pattern)
  if core.patternType(pattern) == "Plane" then return -FARTHEST, -FARTHEST, FARTHEST, FARTHEST end
  ---@cast pattern life.Board
  return 0, 0, pattern:getRows() - 1, pattern:getColumns() - 1
end

---What a picture should show: a whole Board, or a Plane's bounds.
---@param pattern life.Pattern
---@return integer? top nil for an empty Plane
---@return integer left
---@return integer rows
---@return integer columns
function sketch.frame(pattern)
  if core.patternType(pattern) == "Plane" then return pattern:getBounds() end
  ---@cast pattern life.Board
  return 0, 0, pattern:getRows(), pattern:getColumns()
end

---@param counts number[] of the pixels from `first` on that lie in the extent
---@param first integer
---@param view life.View
---@return number[]
local function pixelRow(counts, first, view)
  local line, offset, magnify = {}, view.left - first + 1, view.magnify
  for x = 0, view.columns - 1 do
    line[x + 1] = counts[offset + x // magnify] or OUTSIDE
  end
  return line
end

---The live cells under each pixel, as a list of rows.
---@param pattern life.Pattern
---@param view life.View
---@return number[][]
function sketch.pixels(pattern, view)
  local scale, magnify = view.scale, view.magnify
  local top, left, bottom, right = sketch.extent(pattern)
  top, left = math.max(view.top, top // scale), math.max(view.left, left // scale)
  bottom = math.min(view.top + (view.rows - 1) // magnify, bottom // scale)
  right = math.min(view.left + (view.columns - 1) // magnify, right // scale)
  local lines, columns = {}, right - left + 1
  if top <= bottom and left <= right then
    local raster =
      core.rasterize(pattern, top * scale, left * scale, scale, bottom - top + 1, columns)
    local format = ("f"):rep(columns)
    for row = top, bottom do
      local counts = { format:unpack(raster, (row - top) * format:packsize() + 1) }
      counts[columns + 1] = nil
      lines[row] = pixelRow(counts, left, view)
    end
  end
  local pixels, outside = {}, pixelRow({}, left, view)
  for y = 0, view.rows - 1 do
    pixels[y + 1] = lines[view.top + y // magnify] or outside
  end
  return pixels
end

---A way to draw pixels. `draw` gives a list of rows of characters, and for each character the
---escape sequence that colours it, if the style has colours.
---@class life.Style
---@field rows integer the pixels in a character
---@field columns integer
---@field draw fun(pixels: number[][]): string[][], string[][]?

local BEYOND <const> = "░"

local dots = { [0] = " " }
for bits = 1, 255 do
  dots[bits] = utf8.char(0x2800 + bits)
end

---Far out, nearly every pixel of a soup has a live cell. So a dot is set only where there are no
---fewer than its character has on average, which keeps both the texture and a lone glider.
---@type life.Style
sketch.braille = {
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
sketch.blocks = {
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

---Of the 256 colours: black, a dark blue, and the greys that a live pixel can have, up to white.
local DEAD <const>, EDGE <const>, GREYS <const> = 16, 17, { 241, 243, 245, 247, 249, 251, 253, 231 }

local inks = setmetatable({}, {
  __index = function(known, pair)
    known[pair] = ("\27[38;5;%d;48;5;%dm"):format(pair >> 8, pair & 255)
    return known[pair]
  end,
})

---@param pixels number[][]
---@return fun(count: number): integer colour
local function shader(pixels)
  local peak = 1
  for _, row in ipairs(pixels) do
    peak = math.max(peak, table.unpack(row))
  end
  return function(count)
    if count <= 0 then return count == 0 and DEAD or EDGE end
    return GREYS[math.ceil(count / peak * #GREYS)]
  end
end

---Half blocks on black, brighter where a pixel has more live cells.
---@type life.Style
sketch.shaded = {
  rows = 2,
  columns = 1,
  draw = function(pixels)
    local lines, colours, shade = {}, {}, shader(pixels)
    for y = 1, #pixels, 2 do
      local line, ink, below = {}, {}, pixels[y + 1]
      for x, count in ipairs(pixels[y]) do
        local upper, lower = shade(count), shade(below[x])
        local bits = (count > 0 and 1 or 0) + (below[x] > 0 and 2 or 0)
        if bits == 2 then
          line[x], ink[x] = "▄", inks[lower << 8 | upper]
        elseif upper ~= lower then
          line[x], ink[x] = "▀", inks[upper << 8 | lower]
        elseif bits == 3 then
          line[x], ink[x] = "█", inks[upper << 8 | DEAD]
        else
          line[x], ink[x] = " ", inks[GREYS[#GREYS] << 8 | upper]
        end
      end
      lines[#lines + 1], colours[#colours + 1] = line, ink
    end
    return lines, colours
  end,
}

---The next scale up: 1, 2, 3, 4, 6, 8, 12 and so on, and from 64 only the powers of two, which
---HashLife draws fastest.
---@param scale integer
---@return integer
function sketch.coarser(scale)
  if scale == 1 or scale >= 64 then return scale * 2 end
  return scale % 3 == 0 and scale // 3 * 4 or scale // 2 * 3
end

sketch.COARSEST = 1 << 62

---How many pixels a run of cells touches.
---@param first integer
---@param length integer
---@param scale integer
---@return integer
function sketch.span(first, length, scale)
  return (first + (length - 1)) // scale - first // scale + 1
end

---A picture of the pattern's frame in braille, scaled down until it fits.
---@param pattern life.Pattern not an empty Plane
---@param height integer in characters
---@param width integer
---@return string picture
---@return integer scale
function sketch.thumbnail(pattern, height, width)
  local style, scale = sketch.braille, 1
  local top, left, rows, columns = sketch.frame(pattern)
  ---@cast top integer
  while
    sketch.span(top, rows, scale) > height * style.rows
    or sketch.span(left, columns, scale) > width * style.columns
  do
    scale = sketch.coarser(scale)
  end
  local lines = style.draw(sketch.pixels(pattern, {
    top = top // scale,
    left = left // scale,
    rows = math.ceil(sketch.span(top, rows, scale) / style.rows) * style.rows,
    columns = math.ceil(sketch.span(left, columns, scale) / style.columns) * style.columns,
    scale = scale,
    magnify = 1,
  }))
  local texts = {}
  for i, line in ipairs(lines) do
    texts[i] = table.concat(line):gsub(" +$", "")
  end
  return table.concat(texts, "\n"), scale
end

return sketch
