-- Makes a piece of what is pasted, and says what did not go as the text would have it.
local Piece = require("life.watch.piece")
local boxes = require("life.watch.boxes")
local core = require("life.core")
local life = require("life")
local reading = require("life.patterns.reading")

local paste = {}

---@class life.PasteTarget
---@field cell integer[] the row and the column
---@field isCorner boolean whether the cells' top left corner goes there, or else their middle

---@class life.PasteOutcome
---@field piece life.Piece
---@field pasted life.Pattern as it was read
---@field bringsBoard? boolean whether the piece's page is the text's own Board
---@field notes string[]

---Its warnings are in its info.
---@param text string
---@param rule string for a text that names none
---@return life.Pattern
local function read(text, rule)
  local _, pasted = core.catchWarnings(life.parse, text, reading.optionsFor(rule))
  if not pasted:getBounds() then error("the text has no live cells", 0) end
  return pasted
end

---@param page life.Pattern
---@param pasted life.Pattern
---@param target life.PasteTarget
---@param notes string[]
---@return life.Piece
local function pieceAt(page, pasted, target, notes)
  local _, _, rows, columns = pasted:getBounds()
  local row = target.cell[1] - (target.isCorner and 0 or rows // 2)
  local column = target.cell[2] - (target.isCorner and 0 or columns // 2)
  local ok, piece = pcall(Piece.new, page, pasted, row, column)
  local otherRule = pasted:getRule() ~= page:getRule()
    and ("the text's rule is %s, but this is %s"):format(pasted:getRule(), page:getRule())
  if not ok then error(otherRule and piece .. "; " .. otherRule or piece, 0) end
  local fitted = assert(boxes.fit(page, boxes.new(row, column, rows, columns)))
  if fitted.top ~= row or fitted.left ~= column then notes[#notes + 1] = "moved to fit" end
  if otherRule then notes[#notes + 1] = otherRule end
  return piece
end

---@param page life.Pattern
---@param source string|life.Pattern
---@param target life.PasteTarget
---@param isRuleOpen? boolean
---@return life.PasteOutcome
local function pasteOver(page, source, target, isRuleOpen)
  local isText, notes = type(source) == "string", {}
  local pasted = isText and read(source --[[@as string]], page:getRule()) or source
  ---@cast pasted life.Pattern
  local takesRule = isText and isRuleOpen and not page:getBounds()
  if takesRule and pasted:getRule() ~= page:getRule() then
    notes[#notes + 1] = "the rule is now " .. pasted:getRule()
  end
  local bringsBoard = takesRule and core.patternType(pasted) == "Board"
  if takesRule then page = pasted:clone():clear() end
  if bringsBoard then target = { cell = { pasted:getBounds() }, isCorner = true } end
  local piece = pieceAt(page, pasted, target, notes)
  local warnings = isText and pasted:getInfo().warnings or {}
  table.move(warnings, 1, #warnings, #notes + 1, notes)
  return { piece = piece, pasted = pasted, bringsBoard = bringsBoard, notes = notes }
end

---Lays live cells over a page, which keeps its rule. If `isRuleOpen`, an empty page gives way to
---one with a text's rule, grid, generation and info.
---@param page life.Pattern
---@param source string|life.Pattern a text in any format, or the cells themselves
---@param target life.PasteTarget
---@param isRuleOpen? boolean
---@return life.PasteOutcome
function paste.over(page, source, target, isRuleOpen)
  local ok, result = pcall(pasteOver, page, source, target, isRuleOpen)
  if not ok then error("nothing pasted: " .. result, 0) end
  return result
end

return paste
