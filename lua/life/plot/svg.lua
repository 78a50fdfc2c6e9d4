-- A plot's series as SVG.
local Canvas = require("life.plot.canvas")
local axis = require("life.plot.axis")
local marks = require("life.plot.marks")

local svg = {}

local HEIGHT <const>, BAR_ROW <const>, PARTED_BIN <const> = 400, 22, 5

-- Most colour-blind readers can tell these colours apart, on white and on a dark page.
local COLOURS <const> =
  { "#2f7ed8", "#e2711d", "#1b9e77", "#cc5fa0", "#b8960c", "#8a6fd8", "#37b3cc", "#8a8f98" }
local ERROR_ON_BAR <const> = "#1f2328"

---@param index integer
---@return string
local function colourOf(index)
  return COLOURS[(index - 1) % #COLOURS + 1]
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
  local base, left = canvas:yAt(canvas.up.base), mark.u + offset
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
  local base = canvas:xAt(canvas.across.base)
  local from, to = math.min(mark.least, base), math.max(mark.most, base)
  return ("M%.1f %.1fH%.1fv%.1fH%.1fz"):format(from, mark.u + offset, to, width, from)
end

---They have no caps, since one that is cut by a limit goes on beyond it. Many of them make a pale
---band.
---@param canvas life.PlotCanvas
---@param bars life.Mark[]
---@param offset number from a mark to its error bar
---@param colour string
---@param sideways boolean
local function addErrorBars(canvas, bars, offset, colour, sideways)
  if not bars[1] then return end
  local path = {}
  for i, mark in ipairs(bars) do
    path[i] = sideways and ("M%.1f %.1fH%.1f"):format(mark.least, mark.u + offset, mark.most)
      or ("M%.1f %.1fV%.1f"):format(mark.u + offset, mark.least, mark.most)
  end
  local element = '<path class="error" stroke="%s" stroke-width="1.5" opacity="%s" d="%s"/>'
  canvas:add(element, colour, #bars > 100 and 0.3 or 1, table.concat(path))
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
    canvas:add('<path class="bars" fill="%s" d="%s"/>', colourOf(index), table.concat(path))
    local errorBars = marks.errorBars(data.series[index], data, project)
    addErrorBars(canvas, errorBars, (order - 0.5 - #indices / 2) * width, ERROR_ON_BAR, sideways)
  end
end

---The bars of a histogram touch, and a pale line parts those that are wide enough. Each is at least
---a pixel wide and high, so that a lone value shows beside a million.
---@param canvas life.PlotCanvas
---@param data life.PlotData
---@param project life.Projection
local function addBins(canvas, data, project)
  local base, bars, partings, before = canvas:yAt(canvas.up.base), {}, {}, nil
  for i, bin in ipairs(marks.bins(data.series[1], data, project)) do
    local left, top = bin.left // 1, math.min(bin.v, base - 1)
    local right = math.max(bin.right // 1, left + 1)
    bars[i] = ("M%.1f %.1fV%.1fH%.1fV%.1fz"):format(left, base, top, right, base)
    if before and before.right == bin.left and bin.right - bin.left >= PARTED_BIN then
      partings[#partings + 1] = ("M%.1f %.1fV%.1f"):format(
        left + 0.5,
        base,
        math.max(before.v, top)
      )
    end
    before = bin
  end
  canvas:add('<path class="bars" fill="%s" d="%s"/>', colourOf(1), table.concat(bars))
  canvas:add('<path class="partings" stroke="#fff" opacity="0.5" d="%s"/>', table.concat(partings))
end

---@param canvas life.PlotCanvas
---@param data life.PlotData
local function addSeries(canvas, data)
  local function project(x, y)
    if data.categories then
      return canvas:yAt(canvas.up.place(x)), canvas:xAt(canvas.across.place(y))
    end
    return canvas:xAt(canvas.across.place(x)), canvas:yAt(canvas.up.place(y))
  end
  local add = data.series[1].edges and data.series[1].style == "bars" and addBins or addBars
  add(canvas, data, project)
  canvas:add('<g fill="none" stroke-linecap="round" stroke-linejoin="round">')
  local stroke = '<path class="%s" stroke="%s" stroke-width="%s" d="%s"/>'
  for index, series in ipairs(data.series) do
    if series.style ~= "bars" then
      addErrorBars(canvas, marks.errorBars(series, data, project), 0, colourOf(index), false)
    end
    if series.style == "line" then
      local path, lonePoints = linePath(marks.stretches(series, data, project))
      canvas:add(stroke, "line", colourOf(index), #series.y > 300 and 1.25 or 2, path)
      if lonePoints[1] then
        canvas:add(stroke, "points", colourOf(index), 5, pointsPath(lonePoints))
      end
    elseif series.style == "points" then
      local points = marks.distinct(series, data, project)
      canvas:add(stroke, "points", colourOf(index), #points > 500 and 3 or 7, pointsPath(points))
    end
  end
  canvas:add("</g>")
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
  canvas:setUp(makeUp(math.max((canvas.bottom - canvas.top) // 40, 2)))
  canvas.across = axis.fitted(makeAcross, (canvas.right - canvas.left) / Canvas.CHARACTER)
  return isEmpty
end

---What a reader is told who cannot see the plot.
---@param data life.PlotData
---@return string
local function description(data)
  local options = data.options
  if data.series[1].edges then
    return options.title or ("Histogram of %s"):format(options.xLabel or "values")
  end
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
  width = width or options.width or Canvas.WIDTH
  height = options.height or not data.categories and (height or HEIGHT) or nil
  local canvas, legend = Canvas.new(width), {}
  for index, series in ipairs(data.series) do
    legend[index] = { label = series.label, colour = colourOf(index) }
  end
  canvas:addHead(options.title, legend, upLabel)
  local isEmpty = layOut(canvas, data, height and height - Canvas.footHeight(acrossLabel))
  canvas:addAxes(data.categories and "upright" or "level")
  addSeries(canvas, data)
  return canvas:finish(description(data), acrossLabel, isEmpty)
end

return svg
