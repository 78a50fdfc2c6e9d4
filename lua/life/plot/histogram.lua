-- Checks what a script gives to life.histogram, and makes it a series with a point for each bin.
local bins = require("life.plot.bins")
local expect = require("life.expect")
local limits = require("life.plot.limits")
local plotData = require("life.plot.data")

local histogram = {}

local MOST_BINS <const> = 10000

---@type life.Check
local function checkBins(value, name)
  if type(value) == "table" then return end
  local count = math.type(value) and math.tointeger(value)
  local wanted = ("an integer from 1 to %d, or a list of edges"):format(MOST_BINS)
  expect.that(count and count >= 1 and count <= MOST_BINS, name, wanted, value)
end

histogram.checks = expect.joined(plotData.plotChecks, { bins = checkBins })

---A copy, as floats, of a list of finite numbers.
---@param list any
---@param name string
---@param isPositive? boolean whether they must be
---@return number[]
local function readNumbers(list, name, isPositive)
  expect.that(type(list) == "table", name, "a list of numbers", list)
  local numbers = plotData.copyList(list, name, "number")
  for i, value in ipairs(numbers) do
    numbers[i] = value + 0.0
    local wanted = (value ~= value or math.abs(numbers[i]) == math.huge) and "a finite number"
      or isPositive and value <= 0 and "positive on a logarithmic axis"
    if wanted then expect.that(false, ("%s[%d]"):format(name, i), wanted, value) end
  end
  return numbers
end

---@param given table
---@param log? boolean
---@return number[]
local function readEdges(given, log)
  local edges = readNumbers(given, "bins", log)
  if #edges < 2 then expect.fail("bins must have at least 2 edges, got %d", #edges) end
  for i = 2, #edges do
    if edges[i] <= edges[i - 1] then
      expect.that(false, ("bins[%d]"):format(i), "greater than the edge before it", given[i])
    end
  end
  return edges
end

---Unless the edges are given, they are chosen for the values within the limits of x.
---@param sorted number[]
---@param across life.Interval
---@param options life.HistogramOptions
---@return number[] edges none if there is nothing to show
---@return boolean isWhole whether those values are all whole numbers
local function chooseEdges(sorted, across, options)
  local shown, isWhole, given = {}, true, options.bins
  for _, value in ipairs(sorted) do
    if value >= across.low and value <= across.high then
      shown[#shown + 1], isWhole = value, isWhole and value % 1 == 0
    end
  end
  if type(given) == "table" then return readEdges(given, across.log), isWhole and #shown > 0 end
  if not shown[1] then return {}, false end
  if not given then return bins.defaultEdges(shown, isWhole, across.log), isWhole end
  local low, high = options.minX or shown[1], options.maxX or shown[#shown]
  return bins.evenEdges(given // 1, low + 0.0, high + 0.0, across.log), isWhole
end

---@param values any
---@param options life.HistogramOptions
---@return life.PlotData
function histogram.data(values, options)
  local across = limits.intervalOf(options, "X")
  local sorted = readNumbers(values, "values", options.logX and not options.minX)
  table.sort(sorted)
  local edges, isWhole = chooseEdges(sorted, across, options)
  local series = { x = {}, y = {}, style = options.style or "bars", edges = {}, isWhole = isWhole }
  for i, count in ipairs(edges[1] and bins.counts(sorted, edges) or {}) do
    local left, right = math.max(edges[i], across.low), math.min(edges[i + 1], across.high)
    if left < right then
      local bin = #series.y + 1
      local middle = across.log and math.sqrt(left) * math.sqrt(right) or left / 2 + right / 2
      series.x[bin], series.y[bin] = math.min(math.max(middle, left), right), count
      series.edges[bin], series.edges[bin + 1] = left, right
    end
  end
  local data = { series = { series }, options = options }
  limits.apply(data)
  return data
end

return histogram
