-- A plot as SVG. Colours are attributes and each part has a class, so a page can restyle it.
local axis = require("life.plot.axis")
local escape = require("life.pictures.markup").escape
local marks = require("life.plot.marks")
local printable = require("life.text").printable

local svg = {}

local WIDTH <const>, HEIGHT <const>, PADDING <const> = 720, 400, 12
-- The reader's font is unknown, so the sizes of text allow for a wide one.
local CHARACTER <const>, LINE <const>, BAR_ROW <const> = 7.6, 20, 22

-- Most colour-blind readers can tell these colours apart, on white and on a dark page.
local COLOURS <const> =
  { "#2f7ed8", "#e2711d", "#1b9e77", "#cc5fa0", "#b8960c", "#8a6fd8", "#37b3cc", "#8a8f98" }

---The plot's box, its axes, and the elements so far.
---@class life.PlotCanvas
---@field [integer] string
---@field top number
---@field left number
---@field bottom number
---@field right number
---@field across life.Axis
---@field up life.Axis

---@param canvas life.PlotCanvas
---@param format string
local function add(canvas, format, ...)
  canvas[#canvas + 1] = format:format(...)
end

---@param canvas life.PlotCanvas
---@param x number
---@param y number
---@param text string
---@param attributes string
local function addText(canvas, x, y, text, attributes)
  add(canvas, '<text x="%.1f" y="%.1f"%s>%s</text>', x, y, attributes, escape(text))
end

---@param text string
---@param room number in pixels
---@return string
local function shortened(text, room)
  local most = math.max(math.floor(room / CHARACTER + 1e-6), 2)
  text = printable(text)
  return utf8.len(text) <= most and text or text:sub(1, utf8.offset(text, most) - 1) .. "…"
end

---@param index integer
---@return string
local function colourOf(index)
  return COLOURS[(index - 1) % #COLOURS + 1]
end

---Adds the title, the legend and the upright axis's label, and moves the box's top below them.
---@param canvas life.PlotCanvas
---@param data life.PlotData
---@param label? string
local function addHead(canvas, data, label)
  local room, x = canvas.right - PADDING, math.huge
  if data.options.title then
    local title = shortened(data.options.title, room / 1.3)
    addText(canvas, PADDING, canvas.top + 14, title, ' font-size="15" font-weight="600"')
    canvas.top = canvas.top + LINE + 6
  end
  for index, series in ipairs(data.series) do
    local entry = series.label and shortened(series.label, room - 16)
    if entry then
      local width = 16 + utf8.len(entry) * CHARACTER
      if x + width > canvas.right then
        x, canvas.top = PADDING, canvas.top + LINE
      end
      local swatch = '<rect x="%.1f" y="%.1f" width="11" height="11" rx="2" fill="%s"/>'
      add(canvas, swatch, x, canvas.top - 17, colourOf(index))
      addText(canvas, x + 16, canvas.top - 7, entry, "")
      x = x + width + 12
    end
  end
  if label then
    addText(canvas, PADDING, canvas.top + 13, shortened(label, room), "")
    canvas.top = canvas.top + LINE
  end
  canvas.top = canvas.top + 10
end

---@param canvas life.PlotCanvas
---@param place number
---@return number
local function xAt(canvas, place)
  return canvas.left + place * (canvas.right - canvas.left)
end

---@param canvas life.PlotCanvas
---@param place number
---@return number
local function yAt(canvas, place)
  return canvas.bottom - place * (canvas.bottom - canvas.top)
end

---Grid lines mark the values of y, whichever way those run.
---@param canvas life.PlotCanvas
---@param sideways boolean
local function addAxes(canvas, sideways)
  local grid, rule =
    {}, { ("M%.1f %.1fH%.1f"):format(canvas.left, canvas.bottom + 0.5, canvas.right) }
  add(canvas, '<g class="ticks" fill="#59636e" font-size="12">')
  for _, tick in ipairs(canvas.up.ticks) do
    local y = yAt(canvas, tick.at) // 1 + 0.5
    local label = shortened(tick.label, canvas.left - PADDING - 6)
    addText(canvas, canvas.left - 6, y + 4, label, ' text-anchor="end"')
    grid[#grid + 1] = not sideways and ("M%.1f %.1fH%.1f"):format(canvas.left, y, canvas.right)
      or nil
  end
  for _, tick in ipairs(canvas.across.ticks) do
    local x = xAt(canvas, tick.at) // 1 + 0.5
    local centre = math.min(x, canvas.right + PADDING - #tick.label * CHARACTER / 2)
    addText(canvas, centre, canvas.bottom + 19, tick.label, ' text-anchor="middle"')
    rule[#rule + 1] = ("M%.1f %.1fv5"):format(x, canvas.bottom)
    grid[#grid + 1] = sideways and ("M%.1f %.1fV%.1f"):format(x, canvas.top, canvas.bottom) or nil
  end
  add(canvas, '</g>\n<path class="grid" stroke="#e3e7ec" d="%s"/>', table.concat(grid))
  add(canvas, '<path class="axis" stroke="#8c959f" d="%s"/>', table.concat(rule))
end

---@param stretches life.Mark[][]
---@return string path
---@return life.Mark[] lonePoints which no line reaches
local function linePath(stretches)
  local path, lonePoints = {}, {}
  for _, stretch in ipairs(stretches) do
    lonePoints[#lonePoints + 1] = #stretch == 1 and stretch[1] or nil
    for i, mark in ipairs(stretch) do
      path[#path + 1] = ("%s%.1f %.1f"):format(i == 1 and "M" or "L", mark.u, mark.v)
      if mark.least < mark.most then
        path[#path + 1] = ("V%.1fV%.1fV%.1f"):format(mark.least, mark.most, mark.last)
      end
    end
  end
  return table.concat(path), lonePoints
end

---@param points life.Mark[]
---@return string
local function pointsPath(points)
  local path = {}
  for i, mark in ipairs(points) do
    path[i] = ("M%.1f %.1fh0"):format(mark.u, mark.v)
  end
  return table.concat(path)
end

---@param canvas life.PlotCanvas
---@param mark life.Mark
---@param offset number from the mark to the bar's edge
---@param width number
---@return string
local function uprightBar(canvas, mark, offset, width)
  local base, left = yAt(canvas, canvas.up.base), mark.u + offset
  local from, to = math.min(mark.least, base), math.max(mark.most, base)
  local start, finish = math.max(left, canvas.left), math.min(left + width, canvas.right + 1)
  return ("M%.1f %.1fV%.1fH%.1fV%.1fz"):format(start, from, to, math.max(start, finish), from)
end

---@param canvas life.PlotCanvas
---@param mark life.Mark
---@param offset number
---@param width number
---@return string
local function sidewaysBar(canvas, mark, offset, width)
  local base = xAt(canvas, canvas.across.base)
  local from, to = math.min(mark.least, base), math.max(mark.most, base)
  return ("M%.1f %.1fH%.1fv%.1fH%.1fz"):format(from, mark.u + offset, to, width, from)
end

---The series of bars share the room at each x.
---@param canvas life.PlotCanvas
---@param data life.PlotData
---@param project life.Projection
local function addBars(canvas, data, project)
  local sideways, indices = data.categories ~= nil, {}
  for index, series in ipairs(data.series) do
    indices[#indices + 1] = series.style == "bars" and index or nil
  end
  local pitch = axis.barPitch(data, function(x)
    return (project(x, 1))
  end)
  local width = math.min(0.8 * (pitch or sideways and BAR_ROW or 100), 80) / #indices
  local bar = sideways and sidewaysBar or uprightBar
  for order, index in ipairs(indices) do
    local path = {}
    for i, mark in ipairs(marks.distinct(data.series[index], data, project)) do
      path[i] = bar(canvas, mark, (order - 1 - #indices / 2) * width, math.max(width, 1))
    end
    add(canvas, '<path class="bars" fill="%s" d="%s"/>', colourOf(index), table.concat(path))
  end
end

---@param canvas life.PlotCanvas
---@param data life.PlotData
local function addSeries(canvas, data)
  local function project(x, y)
    if data.categories then
      return yAt(canvas, canvas.up.place(x)), xAt(canvas, canvas.across.place(y))
    end
    return xAt(canvas, canvas.across.place(x)), yAt(canvas, canvas.up.place(y))
  end
  addBars(canvas, data, project)
  add(canvas, '<g fill="none" stroke-linecap="round" stroke-linejoin="round">')
  local stroke = '<path class="%s" stroke="%s" stroke-width="%s" d="%s"/>'
  for index, series in ipairs(data.series) do
    if series.style == "line" then
      local path, lonePoints = linePath(marks.stretches(series, data, project))
      add(canvas, stroke, "line", colourOf(index), #series.y > 300 and 1.25 or 2, path)
      if lonePoints[1] then
        add(canvas, stroke, "points", colourOf(index), 5, pointsPath(lonePoints))
      end
    elseif series.style == "points" then
      local points = marks.distinct(series, data, project)
      add(canvas, stroke, "points", colourOf(index), #points > 500 and 3 or 7, pointsPath(points))
    end
  end
  add(canvas, "</g>")
end

---Sets the box's bottom and left, and the axes that fit it.
---@param canvas life.PlotCanvas
---@param data life.PlotData
---@param height number? that the box and all above it may take
---@return boolean isEmpty
local function layOut(canvas, data, height)
  local makeX, makeY, isEmpty = axis.makers(data)
  local makeAcross, makeUp, least = makeX, makeY, 80
  if data.categories then
    makeAcross, makeUp = makeY, makeX
    least = #data.categories * math.max(BAR_ROW, 11 * #data.series)
  end
  canvas.bottom = math.max(height or 0, canvas.top + least)
  canvas.up = makeUp(math.max((canvas.bottom - canvas.top) // 40, 2))
  local labels = math.min(axis.longestLabel(canvas.up.ticks) * CHARACTER, canvas.right / 2)
  canvas.left = math.ceil(PADDING + 6 + labels)
  canvas.across = axis.fitted(makeAcross, (canvas.right - canvas.left) / CHARACTER)
  return isEmpty
end

---What a reader is told who cannot see the plot.
---@param data life.PlotData
---@return string
local function description(data)
  local options = data.options
  local subject = options.yLabel or data.series[1].label or "values"
  return options.title
    or ("Plot of %s%s"):format(subject, options.xLabel and " by " .. options.xLabel or "")
end

---@param data life.PlotData
---@param width? integer in place of the plot's own
---@param height? integer
---@return string
function svg.draw(data, width, height)
  local options = data.options
  local acrossLabel, upLabel = options.xLabel, options.yLabel
  if data.categories then
    acrossLabel, upLabel = upLabel, acrossLabel
  end
  width = width or options.width or WIDTH
  height = options.height or not data.categories and (height or HEIGHT) or nil
  local foot = PADDING + LINE + (acrossLabel and LINE or 0)
  local canvas = { top = PADDING, left = PADDING, bottom = PADDING, right = width - PADDING - 4 }
  addHead(canvas, data, upLabel)
  local isEmpty = layOut(canvas, data, height and height - foot)
  addAxes(canvas, data.categories ~= nil)
  addSeries(canvas, data)
  local middle, centred = xAt(canvas, 0.5), ' text-anchor="middle"'
  if isEmpty then addText(canvas, middle, yAt(canvas, 0.5), "no data", centred) end
  if acrossLabel then
    local label = shortened(acrossLabel, canvas.right - canvas.left)
    addText(canvas, middle, canvas.bottom + 2 * LINE, label, centred)
  end
  height = canvas.bottom + foot
  return table.concat({
    ('<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="%d" height="%d"'):format(
      width,
      height
    )
      .. (' viewBox="0 0 %d %d" role="img"'):format(width, height)
      .. ' font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">',
    ("<title>%s</title>"):format(escape(description(data))),
    '<rect class="paper" width="100%" height="100%" fill="#fff"/>',
    table.concat(canvas, "\n"),
    "</svg>\n",
  }, "\n")
end

return svg
