-- Splits Lua source into tokens. It takes any text, finished or not, and leaves judging it to Lua.
local lexer = {}

---@class life.Token
---@field kind "name"|"keyword"|"number"|"string"|"comment"|"symbol"
---@field text string
---@field first integer
---@field last integer
---@field open? boolean a string or a comment that the source ends in

---@param words string separated by spaces
---@return table<string, true>
function lexer.set(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

lexer.keywords = lexer.set([[and break do else elseif end false for function goto if in local nil
  not or repeat return then true until while]])

local longSymbols = lexer.set("... .. :: == ~= <= >= << >> //")

---@param source string
---@param first integer the position of the opening bracket
---@return integer? last nil if it is never closed
local function longBracketEnd(source, first)
  local level = source:match("^%[(=*)%[", first)
  return select(2, source:find("]" .. level .. "]", first, true))
end

---@param source string
---@param first integer the position of the opening quote
---@return integer? last nil if it is never closed
local function quoteEnd(source, first)
  local stops = "[\\" .. source:sub(first, first) .. "]"
  local at = source:find(stops, first + 1)
  while at and source:sub(at, at) == "\\" do
    at = source:find(stops, at + 2)
  end
  return at
end

---@param source string
---@param at integer
---@return string kind
---@return integer? last nil if the source ends first
local function scan(source, at)
  local name = source:match("^[A-Za-z_][A-Za-z0-9_]*", at)
  if name then return lexer.keywords[name] and "keyword" or "name", at + #name - 1 end
  if source:find("^%.?%d", at) then return "number", select(2, source:find("^[%w.]+", at)) end
  if source:find("^[\"']", at) then return "string", quoteEnd(source, at) end
  if source:find("^%[=*%[", at) then return "string", longBracketEnd(source, at) end
  if source:find("^%-%-%[=*%[", at) then return "comment", longBracketEnd(source, at + 2) end
  if source:find("^%-%-", at) then return "comment", (source:find("\n", at, true)) end
  for last = math.min(at + 2, #source), at + 1, -1 do
    if longSymbols[source:sub(at, last)] then return "symbol", last end
  end
  return "symbol", at
end

---Comments are left out, except one that the source ends in.
---@param source string
---@return life.Token[]
function lexer.tokens(source)
  local tokens, first = {}, source:find("%S")
  while first do
    local kind, found = scan(source, first)
    local last = found or #source
    if kind ~= "comment" or not found then
      local text = source:sub(first, last)
      tokens[#tokens + 1] =
        { kind = kind, text = text, first = first, last = last, open = not found }
    end
    first = source:find("%S", last + 1)
  end
  return tokens
end

---@param text any
---@return boolean
function lexer.isName(text)
  return type(text) == "string"
    and text:find("^[A-Za-z_][A-Za-z0-9_]*$") ~= nil
    and not lexer.keywords[text]
end

return lexer
