-- Puts pasted text into a pattern, and says what did not go as the text would have it.
local core = require("life.core")
local life = require("life")
local reading = require("life.patterns.reading")
local sketch = require("life.terminal.sketch")
local terminal = require("life.terminal")

local paste = {}

---@class life.PasteTarget
---@field cell integer[] the row and the column
---@field isCorner boolean whether the cells' top left corner goes there, or else their middle

---@class life.PasteOutcome
---@field pattern life.Pattern
---@field bounds? integer[] of the new cells, unless they came with a whole Board
---@field message string

---Its warnings are in its info.
---@param text string
---@param rule string for a text that names none
---@return life.Pattern
local function read(text, rule)
  local _, pasted = core.catchWarnings(life.parse, text, reading.optionsFor(rule))
  if not pasted:getBounds() then error("the text has no live cells", 0) end
  return pasted
end

---Where the corner of the pasted cells goes: as near to the target as they fit.
---@param page life.Pattern
---@param pasted life.Pattern
---@param target life.PasteTarget
---@return integer row
---@return integer column
---@return boolean isMoved
local function cornerFor(page, pasted, target)
  local top, left, rows, columns = pasted:getBounds()
  local firstRow, firstColumn, lastRow, lastColumn = sketch.extent(page)
  lastRow, lastColumn = lastRow - (rows - 1), lastColumn - (columns - 1)
  if lastRow < firstRow or lastColumn < firstColumn then
    error(("the pattern, %d wide and %d high, does not fit the Board"):format(columns, rows), 0)
  end
  local wantedRow = target.cell[1] - (target.isCorner and 0 or rows // 2)
  local wantedColumn = target.cell[2] - (target.isCorner and 0 or columns // 2)
  local row = math.max(firstRow, math.min(wantedRow, lastRow))
  local column = math.max(firstColumn, math.min(wantedColumn, lastColumn))
  local isMoved = row ~= wantedRow or column ~= wantedColumn
  -- A move by an odd number of cells would turn each triangle upside down.
  if
    (row + column - top - left) % 2 == 1 and life.ruleInfo(page:getRule()).grid == "triangular"
  then
    column = column + (column < lastColumn and 1 or -1)
  end
  return row, column, isMoved
end

---@param page life.Pattern
---@param pasted life.Pattern
---@param target life.PasteTarget
---@param notes string[]
---@return integer[] bounds
local function place(page, pasted, target, notes)
  local top, left, rows, columns = pasted:getBounds()
  local row, column, isMoved = cornerFor(page, pasted, target)
  local ok, problem = pcall(page.paste, page, pasted, row - top, column - left)
  local otherRule = pasted:getRule() ~= page:getRule()
    and ("the text's rule is %s, but this is %s"):format(pasted:getRule(), page:getRule())
  if not ok then error(otherRule and problem .. "; " .. otherRule or problem, 0) end
  if isMoved then notes[#notes + 1] = "moved to fit" end
  if otherRule then notes[#notes + 1] = otherRule end
  return { row, column, rows, columns }
end

---@param page life.Pattern
---@param text string
---@param target life.PasteTarget
---@param isRuleOpen? boolean
---@return life.PasteOutcome
local function pasteInto(page, text, target, isRuleOpen)
  local pasted = read(text, page:getRule())
  local count = pasted:countAlive()
  local notes = { ("pasted %s cell%s"):format(terminal.count(count), count == 1 and "" or "s") }
  local takesRule = isRuleOpen and not page:getBounds()
  if takesRule and pasted:getRule() ~= page:getRule() then
    notes[#notes + 1] = "the rule is now " .. pasted:getRule()
  end
  local bounds
  if takesRule and core.patternType(pasted) == "Board" then
    page = pasted
  else
    page = takesRule and pasted:clone():clear() or page
    bounds = place(page, pasted, target, notes)
  end
  local warnings = pasted:getInfo().warnings
  table.move(warnings, 1, #warnings, #notes + 1, notes)
  return { pattern = page, bounds = bounds, message = table.concat(notes, "; ") }
end

---Adds the live cells of a text in any format to a page, which keeps its rule. If `isRuleOpen`, an
---empty page gives way to one with the text's rule, grid, generation and info.
---@param page life.Pattern
---@param text string
---@param target life.PasteTarget
---@param isRuleOpen? boolean
---@return life.PasteOutcome
function paste.into(page, text, target, isRuleOpen)
  local ok, result = pcall(pasteInto, page, text, target, isRuleOpen)
  if not ok then error("nothing pasted: " .. result, 0) end
  return result
end

return paste
