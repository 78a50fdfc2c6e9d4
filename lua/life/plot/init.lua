-- life.plot: reads the series and options into a Plot. The drawing is in life/plot/.
local core = require("life.core")
local expect = require("life.expect")

local plot = {}

---@class life.PlotSeries
---@field x number[]
---@field y number[]
---@field label? string
---@field style "line"|"points"|"bars"

---@class life.PlotData
---@field series life.PlotSeries[]
---@field categories? string[] if x was given as names; an x is then a place in this list
---@field options life.PlotOptions

---What each Plot shows, kept out of its users' reach.
---@type table<life.Plot, life.PlotData>
local contents = setmetatable({}, { __mode = "k" })

local checkStyle = expect.oneOf("line", "points", "bars")

---@type life.Check
local function checkList(value, name)
  expect.that(type(value) == "table", name, "a list", value)
end

plot.optionChecks = {
  title = expect.string,
  xLabel = expect.string,
  yLabel = expect.string,
  style = checkStyle,
  logX = expect.boolean,
  logY = expect.boolean,
  width = expect.integer(240, 10000),
  height = expect.integer(160, 10000),
}

local fieldChecks = { x = checkList, y = checkList, label = expect.string, style = checkStyle }

---A copy of a list that has no holes, no other keys and items of one type.
---@param list table
---@param name string
---@param itemType "number"|"string"
---@return any[]
local function copyList(list, name, itemType)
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

---@param count integer
---@return integer[]
local function countFromZero(count)
  local list = {}
  for i = 1, count do
    list[i] = i - 1
  end
  return list
end

---@param given any
---@param name string
---@param style? string
---@return life.PlotSeries
local function readSeries(given, name, style)
  expect.that(type(given) == "table", name, "a list of numbers or a table with a list y", given)
  local isPlain = given[1] ~= nil or next(given) == nil
  local fields = isPlain and { y = given }
    or expect.options(given, fieldChecks, "field of a series")
  checkList(fields.y, name .. ".y")
  local y = copyList(fields.y, isPlain and name or name .. ".y", "number")
  local isNamed = fields.x and type(fields.x[1]) == "string"
  local x = fields.x and copyList(fields.x, name .. ".x", isNamed and "string" or "number")
  if x and #x ~= #y then expect.fail("%s has %d values of x and %d of y", name, #x, #y) end
  style = fields.style or style or isNamed and "bars" or "line"
  expect.that(not isNamed or style == "bars", "the style for names in x", "'bars'", style)
  return { x = x or countFromZero(#y), y = y, label = fields.label, style = style }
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
  end
  if #names > 0 and hasNumbers then expect.fail("x must be names in every series or in none") end
  return names[1] and names
end

---@param given any
---@param options life.PlotOptions
---@return life.PlotData
function plot.read(given, options)
  local allSeries = {}
  if type(given) == "table" and type(given[1]) == "table" then
    for _ in pairs(given) do
      local i = #allSeries + 1
      allSeries[i] = readSeries(given[i], ("series[%d]"):format(i), options.style)
    end
  else
    allSeries[1] = readSeries(given, "series", options.style)
  end
  for i, series in ipairs(allSeries) do
    series.label = series.label or #allSeries > 1 and "series " .. i or nil
  end
  return { series = allSeries, categories = numberCategories(allSeries), options = options }
end

---@param value any
---@return life.PlotData? data nil if the value is no Plot
function plot.dataOf(value)
  return contents[value]
end

local methods = {}

---@param path string
---@return life.Plot
function methods:save(path)
  if not contents[self] then expect.fail("save is a method: write plot:save(path)") end
  expect.string(path, "path")
  expect.that(path:lower():find("%.svg$"), "the path of a plot", "a name that ends in .svg", path)
  expect.call(core.writeFile, path, require("life.plot.svg").draw(contents[self]))
  return self
end

local metatable = { __name = "Plot", __index = methods }

---@return string
function metatable:__tostring()
  return require("life.plot.terminal").draw(contents[self])
end

---@param series any
---@param options? life.PlotOptions
---@return life.Plot
function plot.plot(series, options)
  local result = setmetatable({}, metatable)
  contents[result] = plot.read(series, expect.options(options, plot.optionChecks))
  return result
end

return plot
