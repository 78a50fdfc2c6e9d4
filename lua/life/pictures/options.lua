-- The options of a single picture, which animations and the figures of a report also take, and
-- what a page needs to know of a picture.
local core = require("life.core")
local counted = require("life.text").counted
local expect = require("life.expect")

local options = {}

---Their values are checked where they are read, in src/binding/images.c.
---@type table<string, life.Check>
options.checks = {}
for _, key in ipairs({ "size", "cellSize", "window", "margin", "grid", "alive", "dead" }) do
  options.checks[key] = expect.anything
end

---The picture's own options among others. The two sizes stand in if neither is given.
---@param given table
---@param size integer
---@param cellSize integer
---@return life.PictureOptions
function options.pick(given, size, cellSize)
  local picked = {}
  for key in pairs(options.checks) do
    picked[key] = given[key]
  end
  if picked.size == nil and picked.cellSize == nil then
    picked.size, picked.cellSize = size, cellSize
  end
  return picked
end

---Whether the picture has only default colours, which a dark page may invert.
---@param pattern life.Pattern
---@param given table its options
---@return boolean
function options.hasDefaultColours(pattern, given)
  local _, ruleHasColours = core.palette(pattern)
  return not (ruleHasColours or given.alive or given.dead or type(given.grid) == "string")
end

---What a reader is told who cannot see the picture.
---@param pattern life.Pattern
---@return string
function options.describe(pattern)
  local name = pattern:getInfo().name
  local _, _, rows, columns = pattern:getBounds()
  local subject = type(name) == "string" and name or "a pattern"
  if not rows then return subject .. " with no live cells" end
  local cells = counted(pattern:countAlive(), "live cell")
  return ("%s with %s in %d by %d"):format(subject, cells, rows, columns)
end

return options
