-- The `local` statements at the top level of an entry, and how they are rewritten so that their
-- variables can be kept. Nothing added has a line break, so line numbers stay true.
local lexer = require("life.repl.lexer")

local declarations = {}

---The function that rewritten code calls with a name, and a closure that returns its variable.
declarations.KEEP = "__keepLocal"

local openers = lexer.set("function if do repeat ( [ {")
local closers = lexer.set("end until ) ] }")
local endsExpression = lexer.set(") ] } end true false nil ...")
local startsStatement = lexer.set("local function if for while do repeat return goto :: ;")

---@class life.Declaration
---@field keyword life.Token the word `local`
---@field names life.Token[]
---@field isFunction? boolean
---@field last? life.Token its last, once that is known

---@param token life.Token
---@param following life.Token
---@return boolean
local function endsStatement(token, following)
  local complete = endsExpression[token.text] or token.kind ~= "keyword" and token.kind ~= "symbol"
  return complete and (following.kind == "name" or startsStatement[following.text] == true)
end

---@param tokens life.Token[]
---@param at integer the position of `local`
---@return life.Declaration declaration without its last token, if it has an expression
local function declarationAt(tokens, at)
  local declaration = { keyword = tokens[at], names = {} }
  if tokens[at + 1].text == "function" then
    declaration.names[1], declaration.isFunction = tokens[at + 2], true
    return declaration
  end
  repeat
    table.insert(declaration.names, tokens[at + 1])
    at = at + ((tokens[at + 2] or {}).text == "<" and 5 or 2)
  until (tokens[at] or {}).text ~= ","
  declaration.last = (tokens[at] or {}).text ~= "=" and tokens[at - 1] or nil
  return declaration
end

---@param tokens life.Token[] of code that is known to compile
---@return life.Declaration[]
function declarations.find(tokens)
  local found, depth = {}, 0
  for i, token in ipairs(tokens) do
    depth = depth + (openers[token.text] and 1 or closers[token.text] and -1 or 0)
    local latest = found[#found]
    if depth == 0 and token.text == "local" then
      found[#found + 1] = declarationAt(tokens, i)
    elseif depth == 0 and latest and not latest.last then
      latest.last = (i == #tokens or endsStatement(token, tokens[i + 1])) and token or nil
    end
  end
  return found
end

---Puts the calls of KEEP after each declaration. Some names may get no new variable, and are
---assigned instead: `local a, b = f()` becomes `local __new_a, b = f(); a = __new_a`.
---@param code string
---@param found life.Declaration[]
---@param assigned table<string, any> by those names
---@return string
function declarations.rewritten(code, found, assigned)
  local parts, copied = {}, 0
  local function replace(token, text)
    parts[#parts + 1], copied = code:sub(copied + 1, token.first - 1) .. text, token.last
  end
  for _, declaration in ipairs(found) do
    local ending = ";"
    for _, token in ipairs(declaration.names) do
      local name = token.text
      if assigned[name] and declaration.isFunction then
        replace(declaration.keyword, "")
      elseif assigned[name] then
        replace(token, "__new_" .. name)
        ending = ending .. ("%s = __new_%s;"):format(name, name)
      end
      ending = ending .. ("%s(%q, function() return %s end);"):format(declarations.KEEP, name, name)
    end
    local last = assert(declaration.last).last
    parts[#parts + 1], copied = code:sub(copied + 1, last) .. ending, last
  end
  return table.concat(parts) .. code:sub(copied + 1)
end

return declarations
