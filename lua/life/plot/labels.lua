-- The options x and y of a heat map, as a label for each column or row, and ticks for those that
-- have room. Columns and rows keep one size, however the values are spaced.
local axis = require("life.plot.axis")
local text = require("life.text")

local labels = {}

local LONGEST <const>, SHORTEST <const> = 24, 6

---@param value number
---@param digits integer
---@return string
local function spell(value, digits)
  local whole = math.abs(value + 0.0) < 1e15 and math.tointeger(value)
  if whole or math.type(value) == "integer" then return tostring(whole or value) end
  local beforePoint = math.abs(value) < 1e15 and #tostring(math.floor(math.abs(value))) or 0
  return ("%." .. math.max(digits, beforePoint + 1) .. "g"):format(value)
end

---Numbers get four digits, or as many more as it takes to tell neighbours apart.
---@param values number[]
---@param digits integer
---@return string[]
local function numerals(values, digits)
  local list = {}
  for i, value in ipairs(values) do
    list[i] = spell(value, digits)
    if list[i] == list[i - 1] and value ~= values[i - 1] and digits < 17 then
      return numerals(values, digits + 1)
    end
  end
  return list
end

---@param values number[]|string[]
---@return string[]
function labels.of(values)
  if type(values[1]) == "number" then return numerals(values, 4) end
  local list = {}
  for i, name in ipairs(values) do
    list[i] = text.shortened(name --[[@as string]], LONGEST)
  end
  return list
end

---@param list string[]
---@return integer characters
function labels.longest(list)
  local longest = 0
  for _, label in ipairs(list) do
    longest = math.max(longest, utf8.len(label) or #label)
  end
  return longest
end

---Where to begin, so that labels a stride apart are round: 500 and 1000, not 100 and 600.
---@param list string[]
---@param stride integer
---@return integer
local function roundestStart(list, stride)
  local best, fewest = 1, math.huge
  for start = 1, math.min(stride, #list) do
    local digits, count = 0, 0
    for i = start, #list, stride do
      digits, count = digits + (tonumber(list[i]) and #list[i]:gsub("[^1-9]", "") or 0), count + 1
    end
    if digits / count < fewest then
      best, fewest = start, digits / count
    end
  end
  return best
end

---Ticks at the middles of evenly spaced columns or rows.
---@param list string[]
---@param room number for how many labels
---@return life.Tick[]
function labels.ticks(list, room)
  local ticks, stride = {}, math.ceil(axis.roundStep(math.max(#list / room, 1)))
  for i = roundestStart(list, stride), #list, stride do
    ticks[#ticks + 1] = { at = (i - 0.5) / #list, label = list[i] }
  end
  return ticks
end

---Ticks for columns. A name cannot be guessed from its neighbours as a number can, so names are
---shortened if all then have room.
---@param list string[]
---@param characters number the length of the axis
---@return life.Tick[]
function labels.ticksAcross(list, characters)
  local most, fitted = math.floor(characters / #list) - 1, {}
  for i, label in ipairs(list) do
    fitted[i] = most >= SHORTEST and not tonumber(label) and text.shortened(label, most) or label
  end
  return labels.ticks(fitted, characters / (labels.longest(fitted) + 1))
end

return labels
