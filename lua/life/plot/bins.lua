-- The bins of a histogram: where their edges lie, and how many values each holds.
--
-- A bin holds the values from its left edge up to, but without, its right edge. The last bin holds
-- its right edge too. As in axis.lua, differences are taken of halves, which cannot overflow.
local axis = require("life.plot.axis")

local bins = {}

-- A plot in a terminal has room for about this many bars.
local MOST_DEFAULT_BINS <const> = 60
-- Whole numbers that span less than this get a bin each.
local NARROW_SPAN <const> = 30
-- Below this, floats hold every whole number and the halves between them.
local EXACT <const> = 1e12

---How many bins suit the values: the greater of the numbers that the rules of Sturges and of
---Freedman and Diaconis give, as in NumPy.
---@param sorted number[] of which the first and the last differ
---@return number
local function suitableCount(sorted)
  local count = #sorted
  local quartileSpan = sorted[math.ceil(count * 0.75)] / 2 - sorted[math.ceil(count * 0.25)] / 2
  local span = sorted[count] / 2 - sorted[1] / 2
  local bySpread = quartileSpan > 0 and span / quartileSpan * count ^ (1 / 3) / 2 or 0
  return math.max(math.log(count, 2) + 1, bySpread)
end

---The round width that is nearest to the one that suits the values.
---@param sorted number[]
---@return number
local function roundWidth(sorted)
  local count = math.min(suitableCount(sorted) * 1.5, MOST_DEFAULT_BINS)
  return axis.roundStep(sorted[#sorted] / count - sorted[1] / count)
end

---The multiples of a width that enclose two values. Each is the float that its decimal numeral
---means, so that the value 0.3 lies on the edge 3 * 0.1 and not below it.
---@param low number
---@param high number
---@param width number
---@return number[]
local function multiples(low, high, width)
  local edges = {}
  for i = math.floor(low / width) - 1, math.ceil(high / width) + 1 do
    local edge = axis.finite(tonumber(("%.15g"):format(axis.finite(i * width))) + 0.0)
    edges[edge <= low and 1 or #edges + 1] = edge
    if edge >= high then break end
  end
  return edges
end

---Every bin spans as many whole numbers as the others. A bin for one number has it in the middle.
---@param sorted number[]
---@return number[]
local function wholeEdges(sorted)
  local low, high = sorted[1], sorted[#sorted]
  local width = high - low < NARROW_SPAN and 1 or math.max(roundWidth(sorted), 1)
  local edges = multiples(low, high + 1, width)
  for i, edge in ipairs(width == 1 and edges or {}) do
    edges[i] = edge - 0.5
  end
  return edges
end

---The exponents of the edges are round. For whole numbers the edges are then rounded up, since a
---bin between 1 and 2 could hold nothing.
---@param sorted number[]
---@param isWhole boolean
---@return number[]
local function logEdges(sorted, isWhole)
  local exponents, edges = {}, {}
  for i, value in ipairs(sorted) do
    exponents[i] = math.log(value, 10)
  end
  local last = isWhole and math.log(sorted[#sorted] + 0.5, 10) or exponents[#exponents]
  for i, exponent in ipairs(multiples(exponents[1], last, roundWidth(exponents))) do
    local edge = math.max(axis.finite(10 ^ exponent), 0x1p-1074)
    edges[i] = isWhole and math.ceil(edge) + 0.0 or edge
  end
  return edges
end

---A range for bins that are all of one width. It is wider than the values if those are all alike.
---@param low number
---@param high number
---@param log? boolean
---@return number low
---@return number high
---@return boolean areAlike
local function spread(low, high, log)
  if log then
    if high / low > 1 + 1e-9 then return low, high, false end
    return math.max(low / 2, 0x1p-1074), axis.finite(high * 2), true
  elseif low == high and low % 1 == 0 and math.abs(low) < EXACT then
    return low - 0.5, high + 0.5, true
  end
  local from, to = axis.widened(low, high)
  return math.min(from, low), math.max(to, high), from ~= low or to ~= high
end

---Makes the edges enclose two values and rise strictly, whatever rounding has done to them.
---@param edges number[]
---@param low number
---@param high number
---@return number[]
local function mended(edges, low, high)
  local rising = { math.min(edges[1], low) }
  edges[#edges] = math.max(edges[#edges], high)
  for i = 2, #edges do
    if edges[i] > rising[#rising] then rising[#rising + 1] = edges[i] end
  end
  return rising
end

---Edges for a number of bins that are equally wide on the axis.
---@param count integer
---@param low number
---@param high number
---@param log? boolean
---@return number[]
function bins.evenEdges(count, low, high, log)
  low, high = spread(low, high, log)
  local from, to = log and math.log(low, 10) or low, log and math.log(high, 10) or high
  local edges = { low }
  for i = 1, count - 1 do
    local at = 2 * (from / 2 + (to / 2 - from / 2) / count * i)
    edges[i + 1] = math.min(tonumber(("%.15g"):format(log and 10 ^ at or at)) + 0.0, high)
  end
  edges[count + 1] = high
  return mended(edges, low, high)
end

---Round edges that suit the values.
---@param sorted number[] at least one
---@param isWhole boolean whether all are whole numbers
---@param log? boolean
---@return number[]
function bins.defaultEdges(sorted, isWhole, log)
  local low, high = sorted[1], sorted[#sorted]
  local from, to, areAlike = spread(low, high, log)
  if areAlike and log then return { from, to } end
  if areAlike then -- An empty bin on each side keeps the one bar from filling the plot.
    return mended(
      { axis.finite(from - (to - from)), from, to, axis.finite(to + (to - from)) },
      low,
      high
    )
  end
  isWhole = isWhole and math.max(-low, high) < EXACT
  local edges = log and logEdges(sorted, isWhole)
    or isWhole and wholeEdges(sorted)
    or multiples(low, high, roundWidth(sorted))
  return mended(edges, low, high)
end

---How many values lie in each bin. Those beyond the outer edges lie in none.
---@param sorted number[]
---@param edges number[]
---@return integer[]
function bins.counts(sorted, edges)
  local counts, bin = {}, 1
  for i = 1, #edges - 1 do
    counts[i] = 0
  end
  for _, value in ipairs(sorted) do
    while bin < #counts and value >= edges[bin + 1] do
      bin = bin + 1
    end
    if value >= edges[1] and value <= edges[#edges] then counts[bin] = counts[bin] + 1 end
  end
  return counts
end

return bins
