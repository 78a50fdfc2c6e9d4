-- Reads a PATTERN argument, and puts it in the rule that --rule gives.
local core = require("life.core")
local life = require("life")
local printable = require("life.text").printable
local reading = require("life.patterns.reading")

local patternArgument = {}

---By rule, a pattern that has it. A file's own rule lasts only as long as some pattern does, and
---commands hand rules on as strings.
---@type table<string, life.Pattern>
local ruleHolders = {}

---A file wins over a name that is spelt the same.
---@param text string
---@param options life.LoadOptions
---@return life.Pattern
local function findPattern(text, options)
  if text == "-" then return life.parse(assert(io.read("a")), options) end
  local kind = core.fileKind(text)
  if kind and kind ~= "folder" then return life.load(text, options) end
  if reading.spellsCells(text) then return life.parse(text, options) end
  if text:find("[./]") then return life.load(text, options) end
  return life.pattern(text)
end

---A warning from reading means that the pattern is not all that its file holds.
---@param text string the PATTERN argument
---@param pattern life.Pattern
---@param outputs string[]
local function protectInput(text, pattern, outputs)
  local input = pattern:getInfo().warnings[1]
    and core.fileStamp(text == "-" and "/dev/stdin" or text)
  for _, output in ipairs(outputs) do
    if input and input == core.fileStamp(output) then
      local message = "%s is not replaced, since something in it was lost or guessed in reading; "
        .. "write to another file"
      error(message:format(printable(output)), 0)
    end
  end
end

---@param grid life.Board or a tube or strip, whose middle is the cell (0, 0)
---@return number rows infinite along a tube
---@return number columns
---@return integer middleRow
---@return integer middleColumn
local function sizeAndMiddle(grid)
  if core.patternType(grid) == "Board" then
    return grid:getRows(), grid:getColumns(), grid:getRows() // 2, grid:getColumns() // 2
  end
  local columns, rows = grid:getTopology():match("(%d+),(%d+)")
  return rows == "0" and math.huge or rows + 0, columns == "0" and math.huge or columns + 0, 0, 0
end

---@param pattern life.Pattern
---@param rule string with a grid suffix
---@return life.Board
local function onGrid(pattern, rule)
  local board = core.blankBoard(rule, pattern)
  for key, value in pairs(pattern:getInfo()) do
    board:getInfo()[key] = value
  end
  local top, left, rows, columns = pattern:getBounds()
  if not top then return board end
  local gridRows, gridColumns, middleRow, middleColumn = sizeAndMiddle(board)
  if rows > gridRows or columns > gridColumns then
    error(("the pattern, %d wide and %d high, does not fit %s"):format(columns, rows, rule), 0)
  end
  return board:paste(pattern, middleRow - rows // 2 - top, middleColumn - columns // 2 - left)
end

---Raises an error if something was lost in reading, and the command is to replace that file.
---@param text string
---@param options life.LoadOptions
---@param outputs string[] the files that the command will write
---@return life.Pattern
function patternArgument.read(text, options, outputs)
  local pattern = findPattern(text, options)
  protectInput(text, pattern, outputs)
  local own = pattern:getRule()
  ruleHolders[own] = ruleHolders[own] or life.Board(1, 1, { rule = own })
  return pattern
end

---The pattern itself with its rule changed, or a new one if its cells must move to fit a grid.
---@param pattern life.Pattern
---@param rule? string
---@return life.Pattern
function patternArgument.inRule(pattern, rule)
  if not rule then return pattern end
  if not rule:find(":") then return pattern:setRule(rule) end
  -- What is on a grid already stays where it lies, if the new grid allows that.
  local isOnGrid = (pattern --[[@as life.Plane]]):getTopology() ~= nil
  if isOnGrid and pcall(pattern.setRule, pattern, rule) then return pattern end
  return onGrid(pattern, rule)
end

return patternArgument
