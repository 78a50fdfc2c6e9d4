-- A pattern that is typed or pasted where Lua is expected: where it begins and ends. life.parse
-- reads it.
--
-- What is also Lua, such as `xq4_153` or `O.O`, is a pattern only if it has names and none of them
-- is a variable. A paste that the terminal marks comes as one piece, but anything else comes line
-- by line, and its end must be told from its text:
--
--   #C comments and the header     until the first runs
--   runs                           until the !
--   #C comments, and a @RULE       which are taken only if they are there already
--   rows of any other format       until an empty line, or the end of a paste
--   an apgcode                     is one line
--
-- A line of Lua that could not belong to the part in hand ends the pattern, and is the next entry.
local core = require("life.core")
local isLua = require("life.repl.entry").isLua
local lexer = require("life.repl.lexer")
local withoutOuterComments = require("life.repl.entry").withoutOuterComments

local pasted = {}

---What web pages and forums put before a line.
local WRAPPERS <const> =
  { "\u{FEFF}", "\u{A0}", "\u{200B}", "^%s*Code:%s*Select all", "^%s*%[code%]" }

---@param line string
---@return string
local function bare(line)
  for _, wrapper in ipairs(WRAPPERS) do
    line = line:gsub(wrapper, "")
  end
  return line:match("%S.*") or ""
end

---@param line string bare
---@return boolean
local function isHeader(line)
  return (line:find("^x *= *%d+ *, *y *=") or line:find("^#CXRLE")) ~= nil
end

---Whether a line has the shape of one in a rule file. Many of those are also Lua.
---@param line string bare
---@return boolean
local function isRuleLine(line)
  line = line:gsub("#.*", "")
  return (
    line:find('^["/]')
    or line:find("^num_%a+ *=")
    or line:find("^[%d%s]*$")
    or line:find("^[%w_%s{}]+,[%w_%s{},]+$")
  ) ~= nil
end

---Slips in Lua that would pass for RLE or a picture: `b!=1`, `0b101`, `x = 3 3` and a lone sign.
---@param line string bare
---@return boolean
local function isSlip(line)
  return not isHeader(line) and (line:find("=") or line:find("^0b") or line:find("^.%s*$")) ~= nil
end

---What `life.parse` would take the first line that is no comment for. If there are only comments so
---far, they must look like those of a pattern, and not like a slip with Lua's length operator.
---@param text string
---@return string?
local function formatOf(text)
  local hasComment = false
  for line in text:gmatch("[^\r\n]+") do
    local rest = bare(line)
    local format = not isSlip(rest) and core.formatOf(rest)
    if isHeader(rest) or format then return format or "RLE" end
    if rest:find("^[^#!]") then return nil end
    hasComment = hasComment
      or rest:find("^#[CcNOPRr#]?[%s#]") ~= nil
      or rest:find("^!%u") ~= nil
      or line:find("Select all") ~= nil
  end
  return hasComment and "comments" or nil
end

---A keyword in other letters is no unknown name, or Python's `True` would be a grid of one cell.
---@param text string
---@param scope life.Scope
---@return boolean
local function hasOnlyUnknownNames(text, scope)
  local hasName = false
  for _, token in ipairs(lexer.tokens(text)) do
    if lexer.keywords[token.text:lower()] or token.kind == "name" and scope:has(token.text) then
      return false
    end
    hasName = hasName or token.kind == "name"
  end
  return hasName
end

---@param text string an entry
---@param scope life.Scope
---@return boolean
function pasted.isPattern(text, scope)
  if not formatOf(text) then return false end
  return not isLua(text) or hasOnlyUnknownNames(text, scope) and (pcall(core.parseQuietly, text))
end

---@alias life.PastedPart "headings"|"runs"|"end"|"description"|"rule"|"rows"|"apgcode"

---The part that the pattern is in after one more line, or nil if the line is not its own.
---@param part life.PastedPart
---@param line string bare
---@return life.PastedPart?
local function partAfter(part, line)
  local format = part == "headings" and formatOf(line)
  if part == "apgcode" then return nil end
  if format == "an apgcode" then return "apgcode" end
  if format and format ~= "RLE" and format ~= "comments" then return "rows" end
  if part == "rows" then
    local isRow = not line:find("=") and (core.formatOf(line) or "an apgcode") ~= "an apgcode"
    return line ~= "" and (isRow or not isLua(line)) and part or nil
  end
  if line == "" then return part end
  if part == "description" then
    return (line:find("^@TABLE") or line:find("^@TREE")) and "rule" or part
  elseif part == "rule" then
    return not isHeader(line) and (isRuleLine(line) or not isLua(line)) and part or nil
  elseif part == "end" then
    if line:find("^@RULE") then return "description" end
    -- LifeViewer's scripts, #C [[ ... ]], happen to be Lua.
    return line:find("^#C%s") and (line:find("^#C%s+%[%[") or not isLua(line)) and part or nil
  end
  if line:find("^#") or part == "headings" and line:find("^!.") then return part end
  if line:find("!") and not isLua(line) then return "end" end
  if isHeader(line) or line:find("^rule *= *%w") then return part end
  return (line:find("^[%w.$]+%s*$") or not isLua(line)) and "runs" or nil
end

---@class life.LineSource
---@field readLine fun(self: any): string?
---@field hasMore fun(self: any): boolean whether a line can be read without asking a person for it

---Reads the rest of the pattern that a text begins.
---@param text string
---@param source life.LineSource
---@return string pattern
---@return string? following a line that was read, and is no part of it
function pasted.readRest(text, source)
  local lines, part = { text }, "headings"
  for line in text:gmatch("[^\r\n]+") do
    part = partAfter(part, bare(line)) or part
  end
  if part == "apgcode" then return text end
  -- A person is asked for more while the ! is missing, or if the first row came alone, and can
  -- decline with an empty line.
  local isTyped = part == "rows" and not text:find("\n") and not source:hasMore()
  local mayAsk = not (part == "runs" and text:find("\n"))
  while mayAsk and (isTyped or part == "headings" or part == "runs") or source:hasMore() do
    local line = source:readLine()
    local following = line and partAfter(part, bare(line))
    if not following then return table.concat(lines, "\n"), line end
    lines[#lines + 1], part, mayAsk = line, following, line ~= ""
  end
  return table.concat(lines, "\n")
end

---Splits a text that came in one piece into the pattern that it begins with and the Lua after it.
---Prose after a pattern stays with it.
---@param text string
---@param scope life.Scope
---@return string pattern
---@return string? code
local function split(text, scope)
  local source = { readLine = text:gmatch("[^\n]*") }
  function source.hasMore()
    return true
  end
  local pattern, following = pasted.readRest(source.readLine(), source)
  local code = following and text:sub(#pattern + 2)
  local isCode = code
    and isLua(code)
    and (code:find("[(=]") or not hasOnlyUnknownNames(code, scope))
  if isCode then return pattern, code end
  return text
end

---The pattern that a whole entry begins with, if any. Lua's comments around the entry are left
---out, unless they can be read as part of the pattern, as the row `--O` can.
---@param entry string
---@param scope life.Scope
---@return string? pattern
---@return string? code that follows it
function pasted.patternIn(entry, scope)
  local text = withoutOuterComments(entry)
  if text ~= entry and pasted.isPattern(entry, scope) then
    local pattern, code = split(entry, scope)
    if pcall(core.parseQuietly, pattern) then return pattern, code end
  end
  if formatOf(text) ~= "comments" and pasted.isPattern(text, scope) then
    return split(text, scope)
  end
end

return pasted
