-- What `life find` has found: as plain data that is saved and merged, and as text.
local command = require("life.command")

local finds = {}

---@class life.FindRow
---@field apgcode? string
---@field name? string
---@field cells integer
---@field rle string

---@class life.PartialShip
---@field length integer In rows.
---@field text string Its RLE, with a comment.

---The result of some parts of a search.
---@class life.FindResult
---@field rows table<string, life.FindRow> By apgcode, since two parts may find the same ship.
---@field met table<integer, "ships"|"fleets"> By the number of each band that is not empty.
---@field partsDone table<integer, integer> By the number of each band that was begun.
---@field partial? life.PartialShip The longest.

---What is looked for, in words.
---@param query life.PatternSearchOptions
---@return string
function finds.kindOf(query)
  if query.dRow == 0 then
    return query.period == 1 and "still life" or ("period %d oscillator"):format(query.period)
  end
  local distance = query.dRow == 1 and "" or query.dRow
  local direction = query.dColumn == 0 and " orthogonal" or " diagonal"
  if query.dColumn ~= 0 and query.dColumn ~= query.dRow then
    distance, direction = ("(%d,%d)"):format(query.dRow, query.dColumn), ""
  end
  return ("%sc/%d%s spaceship"):format(distance, query.period, direction)
end

---@param found life.Pattern
---@param query life.PatternSearchOptions
---@return string
function finds.titledRle(found, query)
  local pattern = found:normalized()
  pattern:getInfo().name = found:identify().name
  pattern:getInfo().comments =
    { finds.kindOf(query) .. ", " .. command.counted(found:countAlive(), "cell") }
  return pattern:encode("rle")
end

---@return life.FindResult
function finds.none()
  return { rows = {}, met = {}, partsDone = {} }
end

---@param found life.Pattern
---@return string key in the `rows` of a result
---@return life.FindRow
function finds.rowOf(found)
  local is, rle = found:identify(), command.cells(found)
  local row = { apgcode = is.apgcode, name = is.name, cells = found:countAlive(), rle = rle }
  return is.apgcode or rle, row
end

---@param result life.FindResult
---@return integer
function finds.count(result)
  local count = 0
  for _ in pairs(result.rows) do
    count = count + 1
  end
  return count
end

---@param a? life.PartialShip
---@param b? life.PartialShip
---@return life.PartialShip?
function finds.longer(a, b)
  return b and (not a or b.length > a.length) and b or a
end

---Adds the second result to the first.
---@param a life.FindResult
---@param b life.FindResult
---@return life.FindResult
function finds.combine(a, b)
  for key, row in pairs(b.rows) do
    if not a.rows[key] or row.rle < a.rows[key].rle then a.rows[key] = row end
  end
  for band, what in pairs(b.met) do
    if a.met[band] ~= "ships" then a.met[band] = what end
  end
  for band, count in pairs(b.partsDone) do
    a.partsDone[band] = (a.partsDone[band] or 0) + count
  end
  a.partial = finds.longer(a.partial, b.partial)
  return a
end

return finds
