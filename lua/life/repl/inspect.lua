-- Values as the REPL shows them. Whatever a value holds, the text is of bounded size and has no
-- character that a terminal would obey.
local core = require("life.core")
local census = require("life.repl.census")
local lexer = require("life.repl.lexer")
local members = require("life.help.members")
local palette = require("life.terminal.palette")
local printableLines = require("life.text").printableLines
local replaceControls = require("life.text").replaceControls
local sketch = require("life.terminal.sketch")
local styles = require("life.terminal.styles")
local terminal = require("life.terminal")

local inspect = {}

local MOST_ENTRIES <const> = 100 -- of one table
local MOST_VALUES <const> = 1000 -- in all
local DEEPEST <const> = 8
local LONGEST_STRING <const>, LONGEST_INNER_STRING <const> = 10000, 200
local INDENT <const> = "  "

---The size of the terminal in which a value is shown, and how to style its text.
---@class life.Display
---@field rows integer
---@field columns integer
---@field paint? life.Paint
---@field coloured? boolean whether a pattern may have the colours of its states

---@param text string
---@param longest integer
---@return string start
---@return string remark on what was left out
local function cut(text, longest)
  if #text <= longest then return text, "" end
  local start = text:sub(1, longest):gsub("[\xC2-\xF4][\x80-\xBF]*$", "")
  return start, ("... (%s bytes)"):format(terminal.count(#text))
end

inspect.cut = cut

local escapes = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param bytes string
---@return string
local function escape(bytes)
  return (
    bytes:gsub(".", function(byte)
      return escapes[byte] or ("\\x%02X"):format(byte:byte())
    end)
  )
end

---@param text string
---@param longest integer
---@return string
local function quoted(text, longest)
  local start, remark = cut(text, longest)
  local escaped = start:gsub(utf8.len(start) and '["\\]' or '["\\\x80-\xFF]', escape)
  return '"' .. replaceControls(escaped, escape) .. '"' .. remark
end

---One line that tells what a pattern is.
---@param pattern life.Pattern
---@return string
function inspect.facts(pattern)
  local kind, name = core.patternType(pattern), pattern:getInfo().name
  local top, left, rows, columns = sketch.frame(pattern)
  local facts = { type(name) == "string" and kind .. " " .. quoted(name, 60) or kind }
  if top then facts[1] = ("%s %d x %d"):format(facts[1], rows, columns) end
  if top and kind == "Plane" then facts[1] = ("%s at (%d, %d)"):format(facts[1], top, left) end
  facts[2] = pattern:getRule()
  local board = pattern --[[@as life.Board]]
  local grid = board:getTopology()
  if grid and (kind == "Plane" or board:isWrapping()) then facts[2] = facts[2] .. ":" .. grid end
  facts[3] = "generation " .. terminal.count(pattern:getGeneration())
  facts[4] = terminal.count(pattern:countAlive()) .. " alive"
  return table.concat(facts, ", ")
end

---@param pattern life.Pattern
---@param display life.Display
---@return string
local function showPattern(pattern, display)
  local facts = display.paint("bold", inspect.facts(pattern))
  local height, width = math.max(display.rows - 4, 4), math.max(display.columns, 4)
  local top, _, rows, columns = sketch.frame(pattern)
  if not top then return facts end
  local colours = palette.of(pattern)
  local coloured = display.coloured and colours ~= palette.GREYS
  local cellWidth = #colours > styles.LETTERS and 2 or 1
  if rows <= height and columns <= width // cellWidth then
    return facts
      .. "\n"
      .. (coloured and sketch.colouredText(pattern, colours) or tostring(pattern))
  end
  local style = coloured and styles.coloured(styles.braille, colours) or styles.braille
  local picture, scale = sketch.thumbnail(pattern, height, width, style)
  if scale > 1 then
    facts = facts .. display.paint("faint", ", scale 1:" .. terminal.count(scale))
  end
  return facts .. "\n" .. picture
end

local ranks = { number = 1, string = 2, boolean = 3 }

---@param a any
---@param b any
---@return boolean
local function keyPrecedes(a, b)
  if type(a) ~= type(b) then
    return (ranks[type(a)] or 9) .. type(a) < (ranks[type(b)] or 9) .. type(b)
  end
  if math.type(a) ~= math.type(b) then return math.type(a) == "integer" end
  if type(a) == "number" or type(a) == "string" then return a < b end
  if type(a) == "boolean" then return b and not a end
  return ("%p"):format(a) < ("%p"):format(b)
end

---The first keys in order, found without sorting them all.
---@param value table
---@param wanted integer
---@return any[] keys
---@return integer total
local function firstKeys(value, wanted)
  local keys, total, bound = {}, 0, nil
  local precedes = census.order(value) or keyPrecedes
  local function trim()
    table.sort(keys, precedes)
    keys, bound = table.move(keys, 1, wanted, 1, {}), keys[wanted]
  end
  for key in members.next, value do
    total = total + 1
    if bound == nil or precedes(key, bound) then keys[#keys + 1] = key end
    if #keys > 2 * wanted then trim() end
  end
  trim()
  return keys, total
end

---@param items string[]
---@param remarks table<integer, string> to follow some of the items, as comments
---@param isFlatList boolean whether several may share a line
---@param width integer
---@param taken integer the columns before the opening brace
---@return string
local function enclose(items, remarks, isFlatList, width, taken)
  if #items == 0 then return "{}" end
  local line = "{ " .. table.concat(items, ", ") .. " }"
  local needsLines = line:find("\n") or members.next(remarks)
  if not needsLines and taken + terminal.width(line) < width then return line end
  for i, item in ipairs(items) do
    items[i] = item .. "," .. (remarks[i] or "")
  end
  local body = table.concat(isFlatList and terminal.fill(items, width - #INDENT) or items, "\n")
  return "{\n" .. INDENT .. body:gsub("\n", "\n" .. INDENT) .. "\n}"
end

---The state of one walk through a value.
---@class life.Inspection: life.Display
---@field open table<table, true> the tables that are being shown
---@field left integer how many more values may be shown
local Inspection = {}
Inspection.__index = Inspection

---@param value table
---@param depth integer
---@param taken integer
---@return string
function Inspection:table(value, depth, taken)
  if self.open[value] then return self.paint("faint", "<cycle>") end
  if depth >= DEEPEST and members.next(value) ~= nil then return "{...}" end
  self.open[value] = true
  local keys, total = firstKeys(value, MOST_ENTRIES)
  local items, remarks, position, isFlatList = {}, {}, 1, true
  for _, key in ipairs(keys) do
    if self.left <= 0 then break end
    local label, item = "", rawget(value, key)
    if key == position then
      position = position + 1
    else
      label = (lexer.isName(key) and key or "[" .. self:value(key, DEEPEST, 0) .. "]") .. " = "
    end
    isFlatList = isFlatList and label == "" and ranks[type(item)] ~= nil
    items[#items + 1] = label .. self:value(item, depth + 1, terminal.width(label))
    local name = census.nameOf(key)
    remarks[#items] = name and self.paint("faint", " -- " .. name)
  end
  if total > #items then
    items[#items + 1] = self.paint("faint", ("... %s more"):format(terminal.count(total - #items)))
  end
  self.open[value] = nil
  return enclose(items, remarks, isFlatList, self.columns - depth * #INDENT, taken)
end

---@param value any
---@param depth integer
---@param taken integer
---@return string
function Inspection:value(value, depth, taken)
  self.left = self.left - 1
  if type(value) == "string" then
    return self.paint("green", quoted(value, depth > 0 and LONGEST_INNER_STRING or LONGEST_STRING))
  elseif type(value) == "function" then
    return require("life.help.functions").signature(value)
  elseif core.patternType(value) then
    return depth > 0 and "<" .. inspect.facts(value) .. ">" or showPattern(value, self)
  elseif type(value) == "table" or type(value) == "userdata" then
    local hasText = rawget(debug.getmetatable(value) or {}, "__tostring")
    if type(value) == "table" and not hasText then return self:table(value, depth, taken) end
    return printableLines(table.concat({ cut(tostring(value), LONGEST_STRING) }))
  end
  return self.paint("cyan", tostring(value))
end

---A string of several lines is shown as those lines; other strings are quoted.
---@param value any
---@param display life.Display
---@return string
function inspect.show(value, display)
  if type(value) == "string" and value:find("\n.") then
    local text = table.concat({ cut(value, LONGEST_STRING) })
    if printableLines(text) == text then return (text:gsub("\n$", "")) end
  end
  local inspection = {
    rows = display.rows,
    columns = display.columns,
    coloured = display.coloured,
    open = {},
    left = MOST_VALUES,
  }
  inspection.paint = display.paint or function(_, text)
    return text
  end
  return setmetatable(inspection, Inspection):value(value, 0, 0)
end

return inspect
