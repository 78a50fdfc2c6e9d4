-- life.plot and life.heatmap, and the Plot that both give.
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
  expect.that(path:lower():find("%.svg$"), "the path of a plot", "a name that ends in .svg", path)
  expect.call(core.writeFile, path, plot.svg(contents[self]))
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

---@param rows any
---@param options? life.HeatmapOptions
---@return life.Plot
function plot.heatmap(rows, options)
  return newPlot(plotData.ofHeatmap(rows, expect.options(options, plotData.heatmapChecks)))
end

return plot
