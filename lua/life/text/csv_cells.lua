-- What the text of a cell in CSV means. The writer and the reader share this, so that each undoes
-- what the other does.
local cells = {}

local NAN <const> = math.abs(0 / 0) -- which prints without a sign

-- Spreadsheets, pandas and R spell these in their own ways.
-- stylua: ignore
local WORDS <const> = {
  ["true"] = true, True = true, TRUE = true, ["false"] = false, False = false, FALSE = false,
  nan = NAN, NaN = NAN, inf = math.huge, Inf = math.huge,
  ["-inf"] = -math.huge, ["-Inf"] = -math.huge,
}

---The number or boolean that a cell without quotes stands for. A numeral that would lose something
---is text: 007, an integer beyond 64 bits, or 1e999.
---@param cell string
---@return number|boolean|nil value nil for text
function cells.valueOf(cell)
  if WORDS[cell] ~= nil then return WORDS[cell] end
  local number = not cell:find("[^%d.eE+-]") and not cell:find("^[+-]?0%d") and tonumber(cell)
  if not number then return nil end
  local isExact = math.type(number) == "integer"
    or cell:find("[.eE]") and math.abs(number) < math.huge
  return isExact and number or nil
end

---@param cell string
---@return boolean
function cells.needsQuotes(cell)
  return (cell:find('[",;\t\r\n]') or cell:find("^ ") or cell:find(" $")) ~= nil
    or cells.valueOf(cell) ~= nil
end

---Apostrophes before a formula count too, so that text which has one of its own keeps it.
---@param cell string
---@return boolean
local function isLikeFormula(cell)
  return (cell:find("^'*%s*[=+@-]") or cell:find("^'*[\t\r\n]")) ~= nil
end

---A spreadsheet would run text that begins like a formula, so that gets an apostrophe.
---@param cell string
---@return string
function cells.guarded(cell)
  return isLikeFormula(cell) and "'" .. cell or cell
end

---@param cell string
---@return string
function cells.unguarded(cell)
  return cell:find("^'") and isLikeFormula(cell) and cell:sub(2) or cell
end

return cells
