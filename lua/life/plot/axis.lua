-- Axes: the range that holds the data, round ticks on it, and where a value falls.
--
-- Any finite floats are allowed, so differences are taken of halves, which cannot overflow.
local grouped = require("life.text").grouped

local axis = {}

---@class life.Tick
---@field at number from 0 to 1 along the axis
---@field label string

---@class life.Axis
---@field place fun(value: number): number from 0 to 1, for a value that the axis can show
---@field ticks life.Tick[]
---@field base number the place where bars begin

---@class life.Extent
---@field low number above `high` if there are no values
---@field high number
---@field whole boolean every value is a whole number
---@field log? boolean
---@field min? number where the axis must begin
---@field max? number where it must end

local LARGEST <const> = 0x1.fffffffffffffp1023

---Whether a value is finite, and for a logarithmic axis also positive.
---@param value number
---@param log? boolean
---@return boolean
function axis.canShow(value, log)
  return value <= LARGEST and value >= -LARGEST and (value > 0 or not log)
end

---The nearest finite number.
---@param value number
---@return number
function axis.finite(value)
  return math.min(math.max(value, -LARGEST), LARGEST)
end

---Whether point i has a place on both axes. One that has not leaves a gap.
---@param series life.PlotSeries
---@param i integer
---@param data life.PlotData
---@return boolean
function axis.isShown(series, i, data)
  local options = data.options
  return axis.canShow(series.x[i], options.logX) and axis.canShow(series.y[i], options.logY)
end

---@return life.Extent
function axis.newExtent()
  return { low = math.huge, high = -math.huge, whole = true }
end

---@param extent life.Extent
---@param value number
function axis.include(extent, value)
  if value < extent.low then extent.low = value + 0.0 end
  if value > extent.high then extent.high = value + 0.0 end
  if value % 1 ~= 0 then extent.whole = false end
end

---The least distance between two bars, as `scale` measures it, or nil if there are not two.
---@param data life.PlotData
---@param scale fun(x: number): number
---@return number?
function axis.barPitch(data, scale)
  local places, pitch = {}, nil
  for _, series in ipairs(data.series) do
    for i, x in ipairs(series.style == "bars" and series.x or {}) do
      if axis.isShown(series, i, data) then places[#places + 1] = scale(x) end
    end
  end
  table.sort(places)
  for i = 2, #places do
    local gap = places[i] - places[i - 1]
    if gap > 0 and gap < (pitch or math.huge) then pitch = gap end
  end
  return pitch
end

---@param data life.PlotData
---@return life.Extent x
---@return life.Extent y
---@return boolean hasBars
local function measure(data)
  local options = data.options
  local x, y = axis.newExtent(), axis.newExtent()
  x.log, x.min, x.max = options.logX, options.minX, options.maxX
  y.log, y.min, y.max = options.logY, options.minY, options.maxY
  local function includeSeries(series)
    local isAnyShown = false
    for i = 1, #series.y do
      if axis.isShown(series, i, data) then
        axis.include(x, series.x[i])
        axis.include(y, series.y[i])
        isAnyShown = true
      end
    end
    return isAnyShown
  end
  local hasBars = false
  for _, series in ipairs(data.series) do
    hasBars = includeSeries(series) and series.style == "bars" or hasBars
    if series.errorBars then includeSeries(series.errorBars) end
    if series.edges and series.edges[1] then
      axis.include(x, series.edges[1])
      axis.include(x, series.edges[#series.edges])
      x.whole = series.isWhole and x.high - x.low >= 1 or false
    end
  end
  return x, y, hasBars
end

---Pulls the ends apart if floats cannot tell places between them.
---@param low number
---@param high number
---@return number low
---@return number high
function axis.widened(low, high)
  if low > high then return 0, 1 end
  local size = math.max(-low, high)
  if high / 2 - low / 2 > math.max(size * 1e-13, 1e-300) then return low, high end
  local room = size < 1e-290 and 1 or size / 10
  return math.max(low - room, low >= 0 and 0 or -LARGEST), math.min(high + room, LARGEST)
end

---The least of 1, 2 or 5 times a power of ten that is not below `rough`.
---@param rough number
---@return number
function axis.roundStep(rough)
  local power = 10.0 ^ math.floor(math.log(rough, 10))
  for _, factor in ipairs({ 1, 2, 5 }) do
    if power * factor >= rough * (1 - 1e-9) then return math.min(power * factor, 1e308) end
  end
  return math.min(power * 10, 1e308)
end

---@param value number
---@param step number the value is a multiple of it, and needs no finer digits
---@param size number of the largest value on the axis, so that all labels have one form
---@return string
local function spell(value, step, size)
  if value == 0 then return "0" end
  local lastDigit = math.floor(math.log(step, 10) + 1e-9)
  if size < 1e-4 or (size >= 1e7 and lastDigit > 3) then
    local digits = math.floor(math.log(math.abs(value), 10) + 1e-9) - lastDigit
    local mantissa, exponent = ("%." .. digits .. "e"):format(value):match("^(.*)e(.*)$")
    return mantissa:gsub("(%.%d-)0*$", "%1"):gsub("%.$", "") .. "e" .. tonumber(exponent)
  end
  local numeral = ("%." .. math.max(0, -lastDigit) .. "f"):format(value)
  return size >= 1e4 and grouped(numeral) or numeral
end

---@param low number
---@param high number
---@return fun(value: number): number
local function between(low, high)
  local start, length = low / 2, high / 2 - low / 2
  return function(value)
    return (value / 2 - start) / length
  end
end

---The ends of an axis: its limits where it has them, unless floats cannot tell places between
---those.
---@param min? number
---@param max? number
---@param low number
---@param high number
---@return number low
---@return number high
local function limited(min, max, low, high)
  local from, to = axis.widened(min or low, max or high)
  if from == (min or low) and to == (max or high) then return from + 0.0, to + 0.0 end
  return low, high
end

---@param low number
---@param high number
---@param step number
---@param place fun(value: number): number
---@return life.Tick[]
local function evenTicks(low, high, step, place)
  local ticks = {}
  for i = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) do
    local label = spell(i * step, step, math.max(-low, high))
    ticks[#ticks + 1] = { at = place(i * step), label = label }
  end
  return ticks
end

---@param extent life.Extent
---@param intervals integer the most that there is room for
---@param rounded boolean whether the ends move out to ticks
---@return life.Axis
function axis.linear(extent, intervals, rounded)
  local low, high = limited(extent.min, extent.max, axis.widened(extent.low, extent.high))
  local step = math.max(axis.roundStep(high / intervals - low / intervals), extent.whole and 1 or 0)
  if rounded then
    low = math.max(math.floor(low / step + 1e-9) * step, -LARGEST)
    high = math.min(math.ceil(high / step - 1e-9) * step, LARGEST)
    low, high = limited(extent.min, extent.max, low, high)
  end
  local place = between(low, high)
  local base = math.min(math.max(place(0), 0), 1)
  return { place = place, ticks = evenTicks(low, high, step, place), base = base }
end

---A logarithmic axis ends at powers of ten, unless it has limits.
---@param extent life.Extent
---@param intervals integer
---@return life.Axis
local function logAxis(extent, intervals)
  local first, last = 0, 1
  if extent.low <= extent.high then
    first = math.floor(math.log(extent.low, 10))
    last = math.max(math.ceil(math.log(extent.high, 10)), first + 1)
  end
  local stride = math.ceil(axis.roundStep((last - first) / intervals))
  first, last = first // stride * stride, -(-last // stride) * stride
  local min = extent.min and math.log(extent.min, 10)
  local max = extent.max and math.log(extent.max, 10)
  local from, to = limited(min, max, first, last)
  local along, ticks = between(from, to), {}
  local factors = 3 * (to - from) <= intervals and { 1, 2, 5 } or { 1 }
  for power = first, last, stride do
    for _, factor in ipairs(factors) do
      local isShort = first >= -4 and last <= 6
      local label = isShort and spell(factor * 10.0 ^ power, 10.0 ^ power, 10.0 ^ last)
      local at = along(power + math.log(factor, 10))
      if at > -1e-9 and at < 1 + 1e-9 then
        ticks[#ticks + 1] = { at = at, label = label or factor .. "e" .. power }
      end
    end
  end
  local function place(value)
    return along(math.log(value, 10))
  end
  if #ticks < 2 and to - from < 2 and to - from > 1e-9 and math.abs(from) < 290 then
    local low, high = 10 ^ from, 10 ^ to -- between two powers of ten, the ticks are even
    ticks = evenTicks(low, high, axis.roundStep((high - low) / math.min(intervals, 4)), place)
  end
  return { place = place, ticks = ticks, base = 0 }
end

---Makes an extent begin and end at its limits, where it has them.
---@param extent life.Extent
function axis.reachLimits(extent)
  if extent.min then axis.include(extent, extent.min) end
  if extent.max then axis.include(extent, extent.max) end
  extent.low = math.max(extent.low, extent.min or -math.huge)
  extent.high = math.min(extent.high, extent.max or math.huge)
end

---Bars stand on zero, or on a logarithmic axis on a power of ten below them all.
---@param y life.Extent
local function makeRoomBelowBars(y)
  axis.include(y, y.log and math.max(y.low * 0.9, 0x1p-1074) or 0)
end

---The outer bars need half the distance between two bars beside them, unless they have edges.
---@param x life.Extent
---@param data life.PlotData
local function makeRoomBesideBars(x, data)
  if x.log or data.series[1].edges then return end
  local half = axis.barPitch(data, function(value)
    return value / 2
  end) or 1
  x.low, x.high = math.max(x.low - half, -LARGEST), math.min(x.high + half, LARGEST)
end

---@param names string[]
---@return life.Axis
local function categoryAxis(names)
  local place, ticks = between(#names + 0.5, 0.5), {}
  for i, name in ipairs(names) do
    ticks[i] = { at = place(i), label = name }
  end
  return { place = place, ticks = ticks, base = 0 }
end

---@param ticks life.Tick[]
---@return integer characters
function axis.longestLabel(ticks)
  local longest = 0
  for _, tick in ipairs(ticks) do
    longest = math.max(longest, utf8.len(tick.label) or #tick.label)
  end
  return longest
end

---@alias life.AxisMaker fun(intervals: integer): life.Axis

---An axis that runs across, with as many ticks as have room for their labels.
---@param make life.AxisMaker
---@param characters number its length
---@return life.Axis
function axis.fitted(make, characters)
  for intervals = math.max(math.floor(characters / 8), 3), 3, -1 do
    local made = make(intervals)
    local ticks = made.ticks
    if #ticks < 2 or (ticks[2].at - ticks[1].at) * characters >= axis.longestLabel(ticks) + 2 then
      return made
    end
  end
  return make(2)
end

---How to make the two axes with a given number of intervals, and whether there is nothing to show.
---@param data life.PlotData
---@return life.AxisMaker x
---@return life.AxisMaker y
---@return boolean isEmpty
function axis.makers(data)
  local x, y, hasBars = measure(data)
  if hasBars then
    makeRoomBelowBars(y)
    makeRoomBesideBars(x, data)
  end
  local isEmpty = y.low > y.high
  axis.reachLimits(x)
  axis.reachLimits(y)
  local function makeX(intervals)
    if data.categories then return categoryAxis(data.categories) end
    return x.log and logAxis(x, intervals) or axis.linear(x, intervals, false)
  end
  local function makeY(intervals)
    return y.log and logAxis(y, intervals) or axis.linear(y, intervals, true)
  end
  return makeX, makeY, isEmpty
end

return axis
