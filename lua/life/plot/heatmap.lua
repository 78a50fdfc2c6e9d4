-- A heat map as SVG and as text. The first row is at the top, and an axis without labels counts
-- from 0, as cells do. Where values outnumber pixels or characters, each of those shows the mean of
-- a block of values.
local Canvas = require("life.plot.canvas")
local axis = require("life.plot.axis")
local labels = require("life.plot.labels")
local printable = require("life.text").printable

local heatmap = {}

-- Five colours of viridis, whose lightness rises evenly, so that it also reads in grey.
local STOPS <const> = { 0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725 }
local LEVELS <const>, TALLEST <const>, KEY_GAP <const>, KEY_WIDTH <const> = 64, 520, 14, 12
local LABEL_HEIGHT <const> = 20
local SHADES <const>, TEXT_SIDE <const> = { "·", "░", "▒", "▓", "█" }, 40

---@param data life.PlotData
---@return life.Extent extent of the scale, which is empty if no value is finite
local function extentOf(data)
  local extent = axis.newExtent()
  for _, row in ipairs(data.rows) do
    for _, value in ipairs(row) do
      if axis.canShow(value) then axis.include(extent, value) end
    end
  end
  extent.min, extent.max = data.options.min, data.options.max
  if extent.low <= extent.high then axis.reachLimits(extent) end
  if extent.max == 0 and extent.low == 0 then extent.low = -1 end -- An axis would widen it upwards.
  return extent
end

---For each block of values, the level of their mean, from 1 to `levels`, or false if none is
---finite. A mean beyond an end of the scale has the level of that end.
---@param rows number[][]
---@param tall integer the rows of a block
---@param wide integer its columns
---@param scale life.Axis
---@param levels integer
---@return (integer|false)[][]
local function levelsOf(rows, tall, wide, scale, levels)
  local function levelAt(top, left)
    local sum, count = 0, 0
    for i = top, math.min(top + tall - 1, #rows) do
      for j = left, math.min(left + wide - 1, #rows[i]) do
        local value = rows[i][j]
        if axis.canShow(value) then
          sum, count = sum + axis.finite(scale.place(value)) / (tall * wide), count + 1
        end
      end
    end
    if count == 0 then return false end
    local place = math.min(math.max(sum * (tall * wide / count), 0), 1)
    return math.min(math.floor(place * levels) + 1, levels)
  end
  local result = {}
  for top = 1, #rows, tall do
    local line = {}
    for left = 1, #rows[top], wide do
      line[#line + 1] = levelAt(top, left)
    end
    result[#result + 1] = line
  end
  return result
end

---@param level integer
---@return string
local function colourOf(level)
  local place = (level - 1) / (LEVELS - 1) * (#STOPS - 1)
  local stop = math.min(math.floor(place), #STOPS - 2)
  local colour = 0
  for shift = 0, 16, 8 do
    local from, to = STOPS[stop + 1] >> shift & 255, STOPS[stop + 2] >> shift & 255
    colour = colour | math.floor(from + (to - from) * (place - stop) + 0.5) << shift
  end
  return ("#%06x"):format(colour)
end

---Fills a box with squares: a path for each level, in which neighbours in a row are one rectangle.
---@param canvas life.PlotCanvas
---@param levels (integer|false)[][]
---@param box { top: number, left: number, bottom: number, right: number }
local function addSquares(canvas, levels, box)
  local paths = {}
  for i, row in ipairs(levels) do
    local start = 1
    for j, level in ipairs(row) do
      if level and level ~= row[j + 1] then
        paths[level] = paths[level] or {}
        table.insert(paths[level], ("M%d %dv1H%dv-1"):format(start - 1, i - 1, j))
      end
      if level ~= row[j + 1] then start = j + 1 end
    end
  end
  local group =
    '<g class="heat" shape-rendering="crispEdges" transform="matrix(%.4f 0 0 %.4f %.1f %.1f)">'
  canvas:add(
    group,
    (box.right - box.left) / #levels[1],
    (box.bottom - box.top) / #levels,
    box.left,
    box.top
  )
  for level = 1, LEVELS do
    if paths[level] then
      canvas:add('<path fill="%s" d="%s"/>', colourOf(level), table.concat(paths[level]))
    end
  end
  canvas:add("</g>")
end

---The colour scale, to the right of the box.
---@param canvas life.PlotCanvas
---@param scale life.Axis
local function addKey(canvas, scale)
  local levels, left = {}, canvas.right + KEY_GAP
  for i = 1, LEVELS do
    levels[i] = { LEVELS + 1 - i }
  end
  addSquares(
    canvas,
    levels,
    { top = canvas.top, left = left, bottom = canvas.bottom, right = left + KEY_WIDTH }
  )
  canvas:add('<g class="ticks" fill="#59636e" font-size="12">')
  for _, tick in ipairs(scale.ticks) do
    canvas:addText(left + KEY_WIDTH + 6, canvas:yAt(tick.at) + 4, tick.label, "")
  end
  canvas:add("</g>")
end

---An axis that numbers rows or columns from 0, with its ticks at their middles.
---@param count integer
---@return life.AxisMaker
local function numbering(count)
  return function(intervals)
    return axis.linear({ low = -0.5, high = count - 0.5, whole = true }, intervals, false)
  end
end

---Sets the box and its axes. Without a height, values are squares if the box is then neither too
---flat nor too narrow.
---@param canvas life.PlotCanvas
---@param data life.PlotData
---@param keyRoom number
local function layOut(canvas, data, keyRoom)
  local rows, columns = math.max(#data.rows, 1), math.max(#(data.rows[1] or {}), 1)
  -- The room at the left is that of the longest label, whichever ticks there will be.
  local up = axis.linear({ low = rows - 1, high = rows, whole = true }, 1, false)
  up.ticks = data.rowLabels and labels.ticks(data.rowLabels, rows) or up.ticks
  canvas:setUp(up)
  local left, room = canvas.left, math.max(canvas.right - keyRoom - canvas.left, 40)
  local height = math.min(math.max(room * rows / columns, 120), TALLEST) // 1
  local width = math.min(math.max(height * columns / rows, 120), room) // 1
  if data.options.height then
    height, width =
      math.max(data.options.height - Canvas.footHeight(data.options.xLabel) - canvas.top, 80),
      room // 1
  end
  up.ticks = data.rowLabels and labels.ticks(data.rowLabels, height / LABEL_HEIGHT)
    or numbering(rows)(height // 40).ticks
  for _, tick in ipairs(up.ticks) do
    tick.at = 1 - tick.at
  end
  canvas.left, canvas.right, canvas.bottom = left, left + width, canvas.top + height
  local characters, named = width / Canvas.CHARACTER, data.columnLabels
  canvas.across = axis.fitted(numbering(columns), characters)
  if named then canvas.across.ticks = labels.ticksAcross(named, characters) end
end

---@param data life.PlotData
---@param width? integer in place of its own
---@return string
function heatmap.svg(data, width)
  local options, rows, extent = data.options, assert(data.rows), extentOf(data)
  local canvas, isEmpty =
    Canvas.new(width or options.width or Canvas.WIDTH), extent.low > extent.high
  canvas:addHead(options.title, {}, options.yLabel)
  local longest = axis.longestLabel(axis.linear(extent, 8, false).ticks)
  layOut(canvas, data, KEY_GAP + KEY_WIDTH + 6 + longest * Canvas.CHARACTER)
  if not isEmpty then
    local height = canvas.bottom - canvas.top
    local scale = axis.linear(extent, math.min(math.max(height // 30, 3), 8), false)
    local tall, wide = math.ceil(#rows / height), math.ceil(#rows[1] / (canvas.right - canvas.left))
    addSquares(canvas, levelsOf(rows, tall, wide, scale, LEVELS), canvas)
    addKey(canvas, scale)
  end
  canvas:addAxes()
  return canvas:finish(options.title or "Heat map", options.xLabel, isEmpty)
end

---The labels of the columns, each from where the shade of its column begins.
---@param named string[]
---@param wide integer the columns in a block
---@param side integer the characters for a block
---@return string
local function labelLine(named, wide, side)
  local stride, parts = math.ceil((labels.longest(named) + 1) / side), {}
  for column = 1, #named, stride * wide do
    local label = named[column]
    parts[#parts + 1] = label .. (" "):rep(stride * side - utf8.len(label))
  end
  return table.concat(parts)
end

---Adds the shades and the labels beside them. A value takes two characters, which makes it about
---square, or more if that lets every column have its label.
---@param lines string[]
---@param data life.PlotData
---@param scale life.Axis
---@return integer tall the rows in a block
---@return integer wide its columns
local function addShades(lines, data, scale)
  local rows, down, across = assert(data.rows), data.rowLabels, data.columnLabels
  local indent = down and labels.longest(down) + 1 or 0
  local labelled = across and math.max(labels.longest(across) + 1, 2) or 2
  local room = 2 * TEXT_SIDE - indent
  local side = labelled * #rows[1] <= room and labelled or 2
  if side < labelled then room = room - labelled end -- The last label may pass the last shade.
  local tall, wide = math.ceil(#rows / TEXT_SIDE), math.ceil(#rows[1] / (room // side))
  for i, row in ipairs(levelsOf(rows, tall, wide, scale, #SHADES)) do
    local label = down and down[(i - 1) * tall + 1] .. " " or ""
    local shades = { (" "):rep(indent - utf8.len(label)) .. label }
    for j, level in ipairs(row) do
      shades[j + 1] = (SHADES[level] or " "):rep(side)
    end
    lines[#lines + 1] = table.concat(shades):gsub(" +$", "")
  end
  if across then
    lines[#lines + 1] = (" "):rep(indent) .. labelLine(across, wide, side):gsub(" +$", "")
  end
  return tall, wide
end

---@param data life.PlotData
---@return string
function heatmap.text(data)
  local options, extent = data.options, extentOf(data)
  local lines = { options.title and printable(options.title) }
  if extent.low > extent.high then
    lines[#lines + 1] = "(no data)"
    return table.concat(lines, "\n")
  end
  lines[#lines + 1] = options.yLabel and printable(options.yLabel)
  local tall, wide = addShades(lines, data, axis.linear(extent, 2, false))
  lines[#lines + 1] = options.xLabel and printable(options.xLabel)
  local means = tall * wide > 1
      and ("; each square is the mean of %d by %d values"):format(tall, wide)
    or ""
  lines[#lines + 1] = ("%.4g %s %.4g%s"):format(
    extent.low,
    table.concat(SHADES),
    extent.high,
    means
  )
  return table.concat(lines, "\n")
end

return heatmap
