-- Checks what a script gives to life.plot and life.heatmap, and copies it into the form that is
-- drawn.
local counted = require("life.text").counted
local expect = require("life.expect")
local labels = require("life.plot.labels")
local limits = require("life.plot.limits")

local data = {}

---@class life.PlotSeries
---@field x number[]
---@field y number[]
---@field label? string
---@field style "line"|"points"|"bars"
---@field errorBars? life.PlotSeries the ends of each error bar, as two points with the same x
---@field edges? number[] of a histogram's bins: point i lies between edges i and i + 1
---@field isWhole? boolean whether a histogram counts whole numbers, and so wants whole ticks

---@class life.PlotData
---@field series life.PlotSeries[] empty for a heat map
---@field categories? string[] if x was given as names; an x is then a place in this list
---@field rows? number[][] the values of a heat map
---@field columnLabels? string[] of a heat map that has the option x
---@field rowLabels? string[] of one that has y
---@field options life.PlotOptions|life.HeatmapOptions

local checkStyle = expect.oneOf("line", "points", "bars")

---@type life.Check
local function checkList(value, name)
  expect.that(type(value) == "table", name, "a list", value)
end

---@type life.Check
local function checkFinite(value, name)
  expect.that(math.type(value) and math.abs(value) < math.huge, name, "a finite number", value)
end

local frameChecks = {
  title = expect.string,
  xLabel = expect.string,
  yLabel = expect.string,
  width = expect.integer(240, 10000),
  height = expect.integer(160, 10000),
}

data.heatmapChecks =
  expect.joined(frameChecks, { x = checkList, y = checkList, min = checkFinite, max = checkFinite })

data.plotChecks = expect.joined(frameChecks, {
  style = checkStyle,
  logX = expect.boolean,
  logY = expect.boolean,
  minX = checkFinite,
  maxX = checkFinite,
  minY = checkFinite,
  maxY = checkFinite,
})

local fieldChecks =
  { x = checkList, y = checkList, error = checkList, label = expect.string, style = checkStyle }

---A copy of a list that has no holes, no other keys and items of one type.
---@param list table
---@param name string
---@param itemType "number"|"string"|"table"
---@return any[]
function data.copyList(list, name, itemType)
  if rawget(list, 0) ~= nil then expect.fail("%s must count from 1, not from 0", name) end
  local copy = {}
  for _ in pairs(list) do
    local item = list[#copy + 1]
    if type(item) ~= itemType then
      expect.that(false, ("%s[%d]"):format(name, #copy + 1), "a " .. itemType, item)
    end
    copy[#copy + 1] = item
  end
  return copy
end

---@param name string of the series
---@param field string
---@param length integer
---@param wanted integer
local function failLength(name, field, length, wanted)
  expect.fail("%s has %s of %s and %d of y", name, counted(length, "value"), field, wanted)
end

---@param count integer
---@return integer[]
local function countFromZero(count)
  local list = {}
  for i = 1, count do
    list[i] = i - 1
  end
  return list
end

---The least value that a logarithmic axis must show for these error bars, rounded down to where the
---axis would begin. A bar that reaches 0 goes down to there.
---@param ends number[]
---@param options life.PlotOptions
---@return number
local function logFloor(ends, options)
  local least = options.minY or math.huge
  for _, value in ipairs(ends) do
    if value > 0 and value < least then least = value end
  end
  return least < math.huge and 10.0 ^ math.floor(math.log(least, 10)) or 1
end

---@param series life.PlotSeries
---@param halfWidths number[]
---@param name string
---@param options life.PlotOptions
---@return life.PlotSeries
local function errorBars(series, halfWidths, name, options)
  if #halfWidths ~= #series.y then failLength(name, "error", #halfWidths, #series.y) end
  local x, ends = {}, {}
  for i, half in ipairs(halfWidths) do
    if half < 0 then expect.that(false, ("%s.error[%d]"):format(name, i), "at least 0", half) end
    if series.y[i] > 0 or not options.logY then
      local last = #x
      x[last + 1], ends[last + 1] = series.x[i], series.y[i] + 0.0 - half
      x[last + 2], ends[last + 2] = series.x[i], series.y[i] + 0.0 + half
    end
  end
  local floor = options.logY and logFloor(ends, options)
  for i, value in ipairs(floor and ends or {}) do
    if value <= 0 then ends[i] = floor end
  end
  return { x = x, y = ends, style = "bars" }
end

---@param given any
---@param name string
---@param options life.PlotOptions
---@return life.PlotSeries
local function readSeries(given, name, options)
  expect.that(type(given) == "table", name, "a list of numbers or a table with a list y", given)
  local isPlain = given[1] ~= nil or next(given) == nil
  local fields = isPlain and { y = given }
    or expect.options(given, fieldChecks, "field of a series")
  checkList(fields.y, name .. ".y")
  local y = data.copyList(fields.y, isPlain and name or name .. ".y", "number")
  local isNamed = fields.x and type(fields.x[1]) == "string"
  local x = fields.x and data.copyList(fields.x, name .. ".x", isNamed and "string" or "number")
  if x and #x ~= #y then failLength(name, "x", #x, #y) end
  local style = fields.style or options.style or isNamed and "bars" or "line"
  expect.that(not isNamed or style == "bars", "the style for names in x", "'bars'", style)
  local series = { x = x or countFromZero(#y), y = y, label = fields.label, style = style }
  local halfWidths = fields.error and data.copyList(fields.error, name .. ".error", "number")
  series.errorBars = halfWidths and errorBars(series, halfWidths, name, options)
  return series
end

---Replaces each name in x by its place among the names, in the order of their first use.
---@param allSeries life.PlotSeries[]
---@return string[]? categories
local function numberCategories(allSeries)
  local names, places, hasNumbers = {}, {}, false
  for _, series in ipairs(allSeries) do
    hasNumbers = hasNumbers or type(series.x[1]) == "number"
    for i, name in ipairs(type(series.x[1]) == "string" and series.x or {}) do
      if not places[name] then
        names[#names + 1] = name
        places[name] = #names
      end
      series.x[i] = places[name]
    end
    local barsAt = series.errorBars and series.errorBars.x or {}
    for i, x in ipairs(barsAt) do
      barsAt[i] = places[x] or x
    end
  end
  if #names > 0 and hasNumbers then expect.fail("x must be names in every series or in none") end
  return names[1] and names
end

---@param given any
---@param options life.PlotOptions
---@return life.PlotData
function data.ofPlot(given, options)
  local allSeries = {}
  if type(given) == "table" and type(given[1]) == "table" then
    for _ in pairs(given) do
      local i = #allSeries + 1
      allSeries[i] = readSeries(given[i], ("series[%d]"):format(i), options)
    end
  else
    allSeries[1] = readSeries(given, "series", options)
  end
  for i, series in ipairs(allSeries) do
    series.label = series.label or #allSeries > 1 and "series " .. i or nil
  end
  local plotted =
    { series = allSeries, categories = numberCategories(allSeries), options = options }
  limits.apply(plotted)
  return plotted
end

---@param values? table
---@param name "x"|"y"
---@param count integer
---@param noun string what there are `count` of
---@return string[]?
local function readLabels(values, name, count, noun)
  if not values then return nil end
  local copy = data.copyList(values, name, type(values[1]) == "string" and "string" or "number")
  if #copy ~= count then
    expect.fail(
      "%s has %s, but the heat map has %s",
      name,
      counted(#copy, "value"),
      counted(count, noun)
    )
  end
  for i, value in ipairs(type(copy[1]) == "number" and copy or {}) do
    checkFinite(value, ("%s[%d]"):format(name, i))
  end
  return copy[1] and labels.of(copy)
end

---@param given any
---@param options life.HeatmapOptions
---@return life.PlotData
function data.ofHeatmap(given, options)
  expect.that(type(given) == "table", "rows", "a list of lists of numbers", given)
  local rows = data.copyList(given, "rows", "table")
  for i, row in ipairs(rows) do
    rows[i] = data.copyList(row, ("rows[%d]"):format(i), "number")
    if #rows[i] ~= #rows[1] then
      expect.fail(
        "rows[%d] must have as many values as rows[1], which is %d, not %d",
        i,
        #rows[1],
        #rows[i]
      )
    end
  end
  local min, max = options.min or -math.huge, options.max or math.huge
  expect.that(min < max, "max", ("greater than min, which is %s"):format(min), max)
  return {
    series = {},
    rows = rows,
    columnLabels = readLabels(options.x, "x", #(rows[1] or {}), "column"),
    rowLabels = readLabels(options.y, "y", #rows, "row"),
    options = options,
  }
end

return data
