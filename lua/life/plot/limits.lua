-- The options minX, maxX, minY and maxY. The series are cut to them before anything is drawn, so
-- the drawings need no clipping, and an axis with no limit fits what is left.
local axis = require("life.plot.axis")
local expect = require("life.expect")

local limits = {}

local GAP <const> = 0 / 0

---@alias life.Interval { low: number, high: number, log?: boolean }

---Checks the limits of one axis, and gives what lies between them.
---@param options life.PlotOptions
---@param letter "X"|"Y"
---@return life.Interval
function limits.intervalOf(options, letter)
  local min, max, log = "min" .. letter, "max" .. letter, options["log" .. letter]
  for _, key in ipairs({ min, max }) do
    expect.that(
      not log or (options[key] or 1) > 0,
      key,
      "positive on a logarithmic axis",
      options[key]
    )
  end
  local low, high = options[min] or -math.huge, options[max] or math.huge
  expect.that(low < high, max, ("greater than %s, which is %s"):format(min, low), high)
  return { low = low, high = high, log = log }
end

---@param value number
---@param interval life.Interval
---@return number
local function clamped(value, interval)
  return math.min(math.max(value, interval.low), interval.high)
end

---The value that lies a share of the way between two, as the axis shows them.
---@param from number
---@param to number
---@param share number
---@param interval life.Interval
---@return number
local function along(from, to, share, interval)
  if share == 0 or share == 1 then return clamped(share == 0 and from or to, interval) end
  return clamped(
    interval.log and from ^ (1 - share) * to ^ share or from * (1 - share) + to * share,
    interval
  )
end

---The shares of the way between two values at which it enters the interval, and leaves it.
---@param from number
---@param to number
---@param interval life.Interval
---@return number enters above `leaves` if it never is inside
---@return number leaves
local function crossings(from, to, interval)
  local function scaled(value)
    return interval.log and value > 0 and math.log(value) or value / 2
  end
  local start, length = scaled(from), scaled(to) - scaled(from)
  if length == 0 then return clamped(from, interval) == from and 0 or 2, 1 end
  local atLow, atHigh =
    (scaled(interval.low) - start) / length, (scaled(interval.high) - start) / length
  return math.max(math.min(atLow, atHigh), 0), math.min(math.max(atLow, atHigh), 1)
end

---A line ends where it crosses a limit, and has a gap until it comes back.
---@param series life.PlotSeries
---@param data life.PlotData
---@param across life.Interval
---@param up life.Interval
local function cutLine(series, data, across, up)
  local x, y, keptX, keptY = series.x, series.y, {}, {}
  local function keep(xValue, yValue)
    keptX[#keptX + 1], keptY[#keptY + 1] = xValue, yValue
  end
  for to = 1, #y do
    local from = to > 1 and axis.isShown(series, to - 1, data) and to - 1 or to
    local enters, leaves = 1.0, 0.0
    if axis.isShown(series, to, data) then
      local entersX, leavesX = crossings(x[from], x[to], across)
      local entersY, leavesY = crossings(y[from], y[to], up)
      enters, leaves = math.max(entersX, entersY), math.min(leavesX, leavesY)
    end
    local function keepAt(share)
      keep(along(x[from], x[to], share, across), along(y[from], y[to], share, up))
    end
    if enters <= leaves then
      if enters > 0 then keepAt(enters) end
      keepAt(leaves)
    end
    if enters > leaves or leaves < 1 then keep(GAP, GAP) end
  end
  series.x, series.y = keptX, keptY
end

---A point outside is left out. A bar is shortened.
---@param series life.PlotSeries
---@param data life.PlotData
---@param across life.Interval
---@param up life.Interval
local function cutMarks(series, data, across, up)
  for i, y in ipairs(series.y) do
    local isKept = axis.isShown(series, i, data)
      and clamped(series.x[i], across) == series.x[i]
      and (series.style == "bars" or clamped(y, up) == y)
    series.y[i] = isKept and clamped(y, up) or GAP
  end
end

---Checks the limits, and cuts the series to them.
---@param data life.PlotData
function limits.apply(data)
  local options = data.options --[[@as life.PlotOptions]]
  if not (options.minX or options.maxX or options.minY or options.maxY) then return end
  if data.categories and (options.minX or options.maxX) then
    expect.fail("minX and maxX need numbers in x, not names")
  end
  local across, up = limits.intervalOf(options, "X"), limits.intervalOf(options, "Y")
  for _, series in ipairs(data.series) do
    local cut = series.style == "line" and cutLine or cutMarks
    cut(series, data, across, up)
    if series.errorBars then cutMarks(series.errorBars, data, across, up) end
  end
end

return limits
