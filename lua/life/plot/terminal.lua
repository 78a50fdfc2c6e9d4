-- A plot as plain text. One series is drawn in Braille dots, eight to a character. Several get a
-- symbol each, since the text has no colours: it may go to a file as well as to a terminal.
local axis = require("life.plot.axis")
local marks = require("life.plot.marks")
local printable = require("life.text").printable

local terminal = {}

local WIDTH <const>, ROWS_WANTED <const>, LONGEST_NAME <const> = 78, 15, 28
local FEW_POINTS <const> = 100 -- so few would be hard to see as single dots
local SYMBOLS <const> = { "•", "×", "o", "+", "#", "*", "=", "%" }
local BRAILLE <const>, DOTS <const> =
  0x2800, { [0] = 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 }

---@param value number
---@return integer
local function round(value)
  return math.floor(value + 0.5)
end

---@param text string valid UTF-8
---@param width integer
---@return string
local function alignRight(text, width)
  if utf8.len(text) > width then return text:sub(1, utf8.offset(text, width) - 1) .. "…" end
  return (" "):rep(width - utf8.len(text)) .. text
end

---@param data life.PlotData
---@param index integer
---@return string?
local function symbolOf(data, index)
  local series = data.series[index]
  local isSparse = #series.y <= (series.style == "points" and FEW_POINTS or 1)
    and series.style ~= "bars"
  return (#data.series > 1 or isSparse) and SYMBOLS[(index - 1) % #SYMBOLS + 1] or nil
end

---@alias life.Dot fun(u: number, v: number)

---A function that sets dots in rows of characters, or overwrites the character with a symbol.
---@param rows table<integer, integer>[] code points, by columns from 1
---@param symbol? string
---@return life.Dot
local function dotSetter(rows, symbol)
  return function(u, v)
    u, v = math.floor(u), math.floor(v)
    local row, column = rows[v // 4 + 1], u // 2 + 1
    row[column] = symbol and utf8.codepoint(symbol)
      or (row[column] or BRAILLE) | DOTS[v % 4 * 2 + u % 2]
  end
end

---@param dot life.Dot
---@param u0 number
---@param v0 number
---@param u1 number
---@param v1 number
local function drawSegment(dot, u0, v0, u1, v1)
  local steps = math.ceil(math.max(math.abs(u1 - u0), math.abs(v1 - v0), 1))
  for i = 0, steps do
    dot(u0 + (u1 - u0) * i / steps, v0 + (v1 - v0) * i / steps)
  end
end

---@param dot life.Dot
---@param stretch life.Mark[]
local function drawStretch(dot, stretch)
  for i, mark in ipairs(stretch) do
    local before = stretch[i - 1]
    if before then drawSegment(dot, before.u, before.last, mark.u, mark.v) end
    drawSegment(dot, mark.u, mark.least, mark.u, mark.most)
  end
end

---@param dot life.Dot
---@param mark life.Mark
---@param base number the v at which bars begin
---@param halfWidth number
local function drawBar(dot, mark, base, halfWidth)
  for u = mark.u - halfWidth, mark.u + halfWidth do
    drawSegment(dot, u, math.min(mark.least, base), u, math.max(mark.most, base))
  end
end

---The ticks of y fall on the second dot of a character's four, level with the mark beside them.
---@param data life.PlotData
---@param x life.Axis
---@param y life.Axis
---@param rowCount integer
---@param columns integer
---@return table<integer, integer>[] rows
local function drawSeries(data, x, y, rowCount, columns)
  local rows = {}
  for i = 1, rowCount do
    rows[i] = {}
  end
  local width, height = 2 * columns - 1, 4 * (rowCount - 1)
  local function project(xValue, yValue)
    return 0.5 + x.place(xValue) * width, 1.5 + (1 - y.place(yValue)) * height
  end
  local base = 1.5 + (1 - y.base) * height
  local halfBar = math.min((axis.barPitch(data, x.place) or 0.2) * width * 0.3, 5) // 1
  for index, series in ipairs(data.series) do
    local symbol = symbolOf(data, index)
    local dot, errorDot = dotSetter(rows, symbol), dotSetter(rows, symbol and "│")
    for _, mark in ipairs(marks.errorBars(series, data, project)) do
      drawSegment(errorDot, mark.u, mark.least, mark.u, mark.most)
    end
    if series.style == "line" then
      for _, stretch in ipairs(marks.stretches(series, data, project)) do
        drawStretch(dot, stretch)
      end
    elseif series.style == "bars" and series.edges then
      for _, bin in ipairs(marks.bins(series, data, project)) do
        for u = bin.left // 1, math.max(bin.left // 1, bin.right // 1 - 1) do
          drawSegment(dot, u, bin.v, u, base)
        end
      end
    else
      for _, mark in ipairs(marks.distinct(series, data, project)) do
        dot(mark.u, mark.v)
        if series.style == "bars" then drawBar(dot, mark, base, halfBar) end
      end
    end
  end
  return rows
end

---@param row table<integer, integer>
---@param columns integer
---@return string
local function spellRow(row, columns)
  local characters = {}
  for column = 1, columns do
    characters[column] = utf8.char(row[column] or 32)
  end
  return table.concat(characters)
end

---Adds the line under the plot, the ticks' labels and the axis's own.
---@param lines string[]
---@param ticks life.Tick[]
---@param label? string
---@param indent integer
---@param columns integer
local function addBottomAxis(lines, ticks, label, indent, columns)
  local rule, labels = {}, ""
  for column = 1, columns do
    rule[column] = "─"
  end
  for _, tick in ipairs(ticks) do
    local column = round(tick.at * (2 * columns - 1)) // 2 + 1
    local start = math.min(indent + 1 + column - #tick.label // 2, WIDTH + 2 - #tick.label)
    rule[column] = "┬"
    if start > #labels then labels = labels .. (" "):rep(start - #labels) .. tick.label end
  end
  lines[#lines + 1] = (" "):rep(indent) .. " └" .. table.concat(rule)
  lines[#lines + 1] = labels
  if label then
    label = printable(label)
    lines[#lines + 1] = (" "):rep(indent + 2 + (columns - utf8.len(label)) // 2) .. label
  end
end

---@param lines string[]
---@param data life.PlotData
---@param makeX life.AxisMaker
---@param makeY life.AxisMaker
local function addChart(lines, data, makeX, makeY)
  local y, labels = makeY(5), {}
  local intervals = math.max(#y.ticks - 1, 1)
  local rowCount = round((ROWS_WANTED - 1) / intervals) * intervals + 1
  for _, tick in ipairs(y.ticks) do
    labels[round((1 - tick.at) * (rowCount - 1)) + 1] = tick.label
  end
  local indent = axis.longestLabel(y.ticks)
  local columns = WIDTH - indent - 2
  local x = axis.fitted(makeX, columns)
  lines[#lines + 1] = data.options.yLabel and printable(data.options.yLabel)
  for i, row in ipairs(drawSeries(data, x, y, rowCount, columns)) do
    local margin = alignRight(labels[i] or "", indent) .. (labels[i] and " ┤" or " │")
    lines[#lines + 1] = margin .. spellRow(row, columns)
  end
  addBottomAxis(lines, x.ticks, data.options.xLabel, indent, columns)
end

---Draws an error bar on from the end of a bar, on whichever side it reaches past that.
---@param bar string spaces, and then its symbols
---@param from integer
---@param to integer
---@return string
local function withErrorBar(bar, from, to)
  local start, finish = #bar:match("^ *"), utf8.len(bar)
  local before = math.max(start - from, 0)
  return (" "):rep(start - before)
    .. ("─"):rep(before)
    .. bar:sub(start + 1)
    .. ("─"):rep(to - finish)
end

---Bars that have names lie on their sides, one line for each name and series.
---@param lines string[]
---@param data life.PlotData
---@param makeX life.AxisMaker
---@param makeY life.AxisMaker
local function addNamedBars(lines, data, makeX, makeY)
  local indent = math.min(axis.longestLabel(makeX(0).ticks), LONGEST_NAME)
  local columns, bars = WIDTH - indent - 2, {}
  local y = axis.fitted(makeY, columns)
  local function project(place, value)
    return place, y.place(value)
  end
  for index, series in ipairs(data.series) do
    for _, mark in ipairs(marks.distinct(series, data, project)) do
      local from = round(math.min(mark.least, y.base) * columns)
      local to = round(math.max(mark.most, y.base) * columns)
      local bar = (" "):rep(from) .. (symbolOf(data, index) or "▇"):rep(to - from)
      bars[(mark.u - 1) * #data.series + index] = bar
    end
    for _, mark in ipairs(marks.errorBars(series, data, project)) do
      local line = (mark.u - 1) * #data.series + index
      bars[line] =
        withErrorBar(bars[line] or "", round(mark.least * columns), round(mark.most * columns))
    end
  end
  lines[#lines + 1] = data.options.xLabel and printable(data.options.xLabel)
  for i = 0, #data.categories * #data.series - 1 do
    local name = i % #data.series == 0 and printable(data.categories[i // #data.series + 1]) or ""
    lines[#lines + 1] = alignRight(name, indent) .. " │" .. (bars[i + 1] or "")
  end
  addBottomAxis(lines, y.ticks, data.options.yLabel, indent, columns)
end

---@param lines string[]
---@param data life.PlotData
local function addLegend(lines, data)
  local line = ""
  for index, series in ipairs(data.series) do
    local entry = series.label
      and ("%s %s"):format(symbolOf(data, index) or "⠤", printable(series.label))
    if entry and line ~= "" and utf8.len(line .. entry) + 3 > WIDTH then
      lines[#lines + 1], line = line, ""
    end
    line = entry and line .. "   " .. entry or line
  end
  lines[#lines + 1] = line ~= "" and line or nil
end

---@param data life.PlotData
---@return string
function terminal.draw(data)
  local lines = { data.options.title and printable(data.options.title) }
  local makeX, makeY, isEmpty = axis.makers(data)
  if isEmpty then
    lines[#lines + 1] = "(no data)"
  else
    local add = data.categories and addNamedBars or addChart
    add(lines, data, makeX, makeY)
    addLegend(lines, data)
  end
  return (table.concat(lines, "\n"):gsub(" +%f[\n\0]", ""))
end

return terminal
