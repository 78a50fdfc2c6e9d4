-- What an expression stands for, found without running the user's code: names are looked up raw,
-- and what a call would return is taken from the manual.
local lexer = require("life.repl.lexer")
local manual = require("life.help.manual")
local members = require("life.help.members")

local referents = {}

---What an expression stands for: a value, or else a class or a method of the manual.
---@class life.Referent
---@field value? any
---@field class? life.Entry
---@field entry? life.Entry
---@field receiver? life.Referent what a method was taken from

local isOpener, isCloser = lexer.set("( [ {"), lexer.set(") ] }")
referents.isCloser = isCloser

---The position of the innermost bracket that is open before a token, and the commas since.
---@param tokens life.Token[]
---@param at integer
---@return integer? position
---@return integer commas
function referents.openBracket(tokens, at)
  local depth, commas = 0, 0
  for i = at - 1, 1, -1 do
    local text = tokens[i].text
    if isOpener[text] and depth == 0 then return i, commas end
    depth = depth + (isCloser[text] and 1 or isOpener[text] and -1 or 0)
    if text == "," and depth == 0 then commas = commas + 1 end
  end
  return nil, 0
end

---@param referent life.Referent
---@param key any
---@return life.Referent
local function memberOf(referent, key)
  if not referent.class then
    return { value = members.get(referent.value, key), receiver = referent }
  end
  return { entry = manual.methods(referent.class)[key], receiver = referent }
end

---@param callee life.Referent
---@return life.Entry?
function referents.entryOf(callee)
  return callee.entry or manual.entryOf(callee.value)
end

---@param callee life.Referent
---@return life.Referent
local function resultOf(callee)
  local entry = referents.entryOf(callee)
  local result = entry and entry.results[1]
  if not result then return {} end
  if result.type == "T" then return callee.receiver or {} end
  return { class = manual.class(result.type), value = result.type == "string" and "" or nil }
end

---What the expression that ends with a token stands for.
---@param tokens life.Token[]
---@param at integer
---@param visible table<string, any>
---@return life.Referent
function referents.resolve(tokens, at, visible)
  local token, before = tokens[at], tokens[at - 1] or {}
  if not token then return {} end
  if token.kind == "name" then
    local isMember = before.text == "." or before.text == ":"
    return memberOf(
      isMember and referents.resolve(tokens, at - 2, visible) or { value = visible },
      token.text
    )
  end
  local start = isCloser[token.text] and referents.openBracket(tokens, at)
    or token.kind == "string" and at
  if not start then return {} end
  local previous = tokens[start - 1] or {}
  if previous.kind ~= "name" and not isCloser[previous.text] then
    if token.text == ")" then return referents.resolve(tokens, at - 1, visible) end
    return { value = token.kind == "string" and "" or nil }
  end
  local subject = referents.resolve(tokens, start - 1, visible)
  if token.text ~= "]" then return resultOf(subject) end
  if start ~= at - 2 then return {} end
  local key = before.kind == "string" and before.text:sub(2, -2)
    or before.kind == "name" and members.get(visible, before.text)
    or tonumber(before.text)
  return memberOf(subject, key)
end

---What a user asks about who wants help at some place in a text: the name that the cursor touches,
---or else the innermost call that it lies in.
---@param text string
---@param cursor integer the bytes before it
---@param visible table<string, any>
---@return life.Referent
function referents.atCursor(text, cursor, visible)
  local tokens = lexer.tokens(text:sub(1, cursor) .. text:match("^[%w_]*", cursor + 1))
  local last = tokens[#tokens]
  local touchesName = last and last.kind == "name" and last.last >= cursor
  local referent = touchesName and referents.resolve(tokens, #tokens, visible) or {}
  local bracket = referents.openBracket(tokens, #tokens + 1)
  while bracket and referent.value == nil and not referent.entry do
    referent = referents.resolve(tokens, bracket - 1, visible)
    bracket = referents.openBracket(tokens, bracket)
  end
  return referent
end

return referents
