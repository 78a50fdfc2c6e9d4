-- life.plot, life.histogram and life.heatmap, and the Plot that they give.
local core = require("life.core")
local expect = require("life.expect")
local plotData = require("life.plot.data")

local plot = {}

---What each Plot shows, kept out of its users' reach.
---@type table<life.Plot, life.PlotData>
local contents = setmetatable({}, { __mode = "k" })

---@param value any
---@return life.PlotData? data nil if the value is no Plot
function plot.dataOf(value)
  return contents[value]
end

---@param data life.PlotData
---@param width? integer in place of the plot's own
---@param height? integer if it has none of its own
---@return string
function plot.svg(data, width, height)
  if data.rows then return require("life.plot.heatmap").svg(data, width) end
  return require("life.plot.svg").draw(data, width, height)
end

local methods = {}

---@param path string
---@return life.Plot
function methods:save(path)
  if not contents[self] then expect.fail("save is a method: write plot:save(path)") end
  expect.string(path, "path")
  local format = path:lower():match("%.(%l+)$")
  local isKnown = format == "svg" or format == "png" or format == "pdf"
  expect.that(isKnown, "the path of a plot", "a name that ends in .svg, .png or .pdf", path)
  local svg = plot.svg(contents[self])
  local bytes = format == "svg" and svg or require("life.plot.convert").fromSvg(svg, format)
  expect.call(core.writeFile, path, bytes)
  return self
end

local metatable = { __name = "Plot", __index = methods }

---@return string
function metatable:__tostring()
  local data = contents[self]
  return data.rows and require("life.plot.heatmap").text(data)
    or require("life.plot.terminal").draw(data)
end

---@param data life.PlotData
---@return life.Plot
local function newPlot(data)
  local result = setmetatable({}, metatable)
  contents[result] = data
  return result
end

---@param series any
---@param options? life.PlotOptions
---@return life.Plot
function plot.plot(series, options)
  return newPlot(plotData.ofPlot(series, expect.options(options, plotData.plotChecks)))
end

---@param values any
---@param options? life.HistogramOptions
---@return life.Plot
function plot.histogram(values, options)
  local histogram = require("life.plot.histogram")
  return newPlot(histogram.data(values, expect.options(options, histogram.checks)))
end

---@param rows any
---@param options? life.HeatmapOptions
---@return life.Plot
function plot.heatmap(rows, options)
  return newPlot(plotData.ofHeatmap(rows, expect.options(options, plotData.heatmapChecks)))
end

return plot
