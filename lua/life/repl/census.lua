-- What makes a census readable when it is shown. It is a plain table, known only by its keys.
local core = require("life.core")
local life = require("life")
local members = require("life.help.members")

local census = {}

---No object with a name has a longer code or period.
local LONGEST_CODE <const>, LONGEST_PERIOD <const> = 200, 100

---@param key any
---@return boolean
local function isApgcode(key)
  return type(key) == "string" and key:find("^x[spq]%d+_[%w_]+$") ~= nil
end

---The object that a key names, as it would be in Life.
---@param key any
---@return life.Pattern?
local function objectOf(key)
  local isValid, object = pcall(core.parseQuietly, isApgcode(key) and key)
  return isValid and object or nil
end

---A picture of the object that a key names. A code for more states has a layer for each bit of a
---cell's number, and what a number means depends on the rule, which a census does not say. But 1
---always means state 1, so all the other states are drawn as one.
---@param key any
---@return life.Pattern?
function census.pictureOf(key)
  if not isApgcode(key) or not key:find("_.*_") then return objectOf(key) end
  local picture, state = life.Plane.new({ rule = "/2/3" }), 1
  for layer in key:gmatch("_(%w*)") do
    local cells = objectOf("xp2_" .. layer) -- The prefix of a still life would state a population.
    if not cells then return nil end
    for row, column in cells:cells() do
      picture:setState(row, column, state)
    end
    state = 2
  end
  return picture
end

---The name that an apgcode has in Life, since a census does not say what its rule was.
---@param key any
---@return string?
function census.nameOf(key)
  local object = isApgcode(key) and #key <= LONGEST_CODE and objectOf(key)
  local found = object and object:identify({ generations = 4 * LONGEST_PERIOD }) or {}
  return found.apgcode == key and found.name or nil
end

---The order of a census's keys, the commonest first; nil for any other table.
---@param value table
---@return (fun(a: string, b: string): boolean)?
function census.order(value)
  local hasApgcode = false
  for key, count in members.next, value do
    if type(key) ~= "string" or math.type(count) ~= "integer" then return nil end
    hasApgcode = hasApgcode or isApgcode(key)
  end
  return hasApgcode
      and function(a, b)
        return value[a] > value[b] or value[a] == value[b] and a < b
      end
    or nil
end

return census
