-- What the text of an entry means: whether it is finished, and which part gives the values to show.
local lexer = require("life.repl.lexer")

local entry = {}

---How many line breaks from the end a closing expression may begin.
local MOST_SPLITS <const> = 50

---@param code string
---@return string? problem
local function syntaxError(code)
  return select(2, load(code, "=entry", "t"))
end

---An open quote, or a method without its call, is far more often a slip than the start of more.
---@param text string
---@param problem string
---@return boolean
local function wantsMore(text, problem)
  if problem:find("unfinished string") then return text:find("\\z?%s*$") ~= nil end
  return problem:find("<eof>$") ~= nil and not problem:find("function arguments expected")
end

---Whether a text is a call that cannot be the rest of what stands before it, as `(f)()` can.
---@param text string
---@return boolean
local function isSeparateCall(text)
  return text:find("^%s*[%a_]") ~= nil and not syntaxError(text)
end

---Statements with an expression after a line break or a semicolon, as code that returns it.
---@param text string
---@param isValid boolean whether the text compiles as it is, so that its meaning must be kept
---@return string?
local function withClosingExpression(text, isValid)
  local splits = {}
  for position in text:gmatch("[;\n]()") do
    splits[#splits + 1] = position
  end
  for i = #splits, math.max(#splits - MOST_SPLITS, 1), -1 do
    local head, tail = text:sub(1, splits[i] - 1), text:sub(splits[i])
    local code = head .. "return " .. tail
    local mayBeShown = not syntaxError("return " .. tail) and (not isValid or isSeparateCall(tail))
    if mayBeShown and not syntaxError(head) and not syntaxError(code) then return code end
  end
end

---Whether a text begins with a call of a method on the last entry's value. `::` begins a label.
---@param text string
---@return boolean
function entry.goesOn(text)
  return text:find("^%s*:%s*[%a_]") ~= nil
end

---A text that goes on from the last entry, with a variable put before it. An indented line is the
---rest of a chain of calls, so a variable that the chain's first line assigned gets its result.
---@param text string
---@param variable string
---@return string
function entry.continued(text, variable)
  local isChained = variable ~= "_" and text:find("^%s")
  return (isChained and variable .. " = " or "") .. variable .. text:match(":.*")
end

---The variable or field that a text assigns, if that is all that it does.
---@param text string
---@return string?
function entry.assignedVariable(text)
  local variable, value = text:gsub("^%s*local%s", ""):match("^%s*([%a_][%w_.]*)%s*=(.*)$")
  return variable and not syntaxError("return " .. value) and variable or nil
end

---A text without the comments before and after it. Its first line keeps its indentation.
---@param text string
---@return string
function entry.withoutOuterComments(text)
  if not text:find("--", 1, true) then return text end -- Megabytes of RLE need no tokens.
  local tokens = lexer.tokens(text .. "\n")
  if #tokens == 0 then return text end
  local indent = text:sub(1, tokens[1].first - 1):reverse():match("^[ \t]*")
  return text:sub(tokens[1].first - #indent, tokens[#tokens].last)
end

---@param text string
---@return boolean
function entry.isComment(text)
  return not syntaxError(text) and #lexer.tokens(text .. "\n") == 0
end

---@param text string
---@return string code which, if the entry is wrong, fails to compile in the most telling way
---@return boolean unfinished
function entry.interpret(text)
  if entry.goesOn(text) then text = entry.continued(text, "_") end
  if text:find("^%s*=") then text = text:gsub("=", "return ", 1) end -- as lua5.4 allows
  local expression = "return " .. text
  local asExpression, asStatements = syntaxError(expression), syntaxError(text)
  if not asExpression then return expression, false end
  local mixed = withClosingExpression(text, not asStatements)
  if mixed or not asStatements then return mixed or text, false end
  local unfinished = wantsMore(text, asStatements) or wantsMore(text, asExpression)
  return text:find("^%s*[%d\"'{#]") and expression or text, unfinished
end

---Whether a text is an entry in Lua, or the start of one.
---@param text string
---@return boolean
function entry.isLua(text)
  local code, unfinished = entry.interpret(text)
  return unfinished or not syntaxError(code)
end

return entry
