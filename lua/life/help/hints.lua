-- What to try after a slip: a misspelt name, a word of another program, or a chain through `step`.
--
-- Indexing a missing method must give nil, so nothing can be said until Lua fails to call it. A
-- hint goes by Lua's message alone, which has the name but not the value that lacked it.
local core = require("life.core")
local foreign = require("life.help.foreign")
local lexer = require("life.repl.lexer")
local life = require("life")
local members = require("life.help.members")

local hints = {}

local PROGRAM_HINT <const> =
  'life.help "golly" lists what stands for the calls of Golly and lifelib'
local STEP_HINT <const> =
  "if it came from step, which changes the pattern itself, p:after(n) gives a later copy"

---What patterns have in place of the operators that other programs give them.
local OPERATORS <const> = {
  ["perform arithmetic on"] = "try p:paste(other, row, column)",
  ["perform bitwise operation on"] = "try p:paste(other, row, column, mode)",
  ["get length of"] = "try p:countAlive()",
  call = "try p:shifted(dRow, dColumn) or p:transformed(name)",
}

---Python's syntax: how it looks in a line whose tokens are joined by spaces, and what Lua has.
local PYTHON_SYNTAX <const> = {
  { "^#", "a comment begins with --" },
  { "[%d)}] #", "a comment begins with --" },
  { "! =", "'not equal' is ~=" },
  { "[-+*/] =", "write x = x + 1 in full" },
  { "[=(,] %[", "a list is written { 1, 2, 3 }" },
  { "^for .* in range %(", "a loop is written for i = 1, 10 do ... end" },
  { "^def ", "a function is written function f(x) ... end" },
  { "^import ", "life is loaded already, and require loads other modules" },
}

---The name that was likeliest meant: the word with two letters swapped, with "get" before it or
---with more after it, or else one that begins alike and is spelt nearly the same.
---@param word string
---@param names string[]
---@return string?
function hints.nearest(word, names)
  if #word < 3 then return nil end
  local lower, alike, longer = word:lower(), {}, nil
  local variants = { [lower] = true, ["get" .. lower] = true }
  for i = 1, #lower - 1 do
    variants[lower:sub(1, i - 1) .. lower:sub(i, i + 1):reverse() .. lower:sub(i + 2)] = true
  end
  for _, name in ipairs(names) do
    local other = name:lower()
    if name ~= word then
      if variants[other] then return name end
      if other:sub(1, #lower) == lower and (not longer or #name < #longer) then longer = name end
      if other:byte() == lower:byte() then alike[#alike + 1] = name end
    end
  end
  return longer or core.nearestWord(word, alike)
end

---@param name string
---@param owners any[]
---@return string? hint
---@return string? meant the member of one of the owners that it names
local function spellingHint(name, owners)
  local names = {}
  for _, owner in ipairs(owners) do
    for key in pairs(members.all(owner)) do
      if key == name then return nil end
      names[key] = true
    end
  end
  local meant = hints.nearest(name, members.sortedKeys(names))
  return meant and ("did you mean '%s'?"):format(meant), meant
end

---For a name that may be another program's word, or a misspelt member of one of the owners.
---@param name string
---@param owners any[]
---@return string?
local function wordHint(name, owners)
  local spelling, meant = spellingHint(name, owners)
  local call = foreign.callFor(name)
  -- A misspelling that leads to the same call, as setrule does, is best told as one.
  if not call or meant and call:find("[:.]" .. meant .. "%(") then return spelling end
  return "for a pattern, try " .. call
end

---@param name string
---@return string?
local function methodHint(name)
  local board, plane = life.Board(1, 1), life.Plane()
  local onBoard, onPlane = members.get(board, name), members.get(plane, name)
  if onBoard and onPlane then return nil end
  if onBoard then return "only a Board has it: see toBoard" end
  if onPlane then return "only a Plane has it: see toPlane" end
  return wordHint(name, { board, plane, life.report(""), life.rules("lifelike"), string })
end

---@param name string
---@return string?
local function fieldHint(name)
  if members.get(life.Plane(), name) then
    return ("patterns have it as a method: try p:%s()"):format(name)
  end
  return wordHint(name, { life, life.Board, life.Plane, math, string, table, io, os })
end

---@param name string
---@param known? table<string, any>
---@return string?
local function globalHint(name, known)
  if life[name] then return ("did you mean 'life.%s'?"):format(name) end
  if core.formatOf(name) == "an apgcode" then return ('try life.parse("%s")'):format(name) end
  if foreign.programs[name] then return PROGRAM_HINT end
  return spellingHint(name, { _G, known }) or wordHint(name, {})
end

---A note on the first field that some code reads from a pattern, such as `p.population`. There are
---none, but it must stay nil and no error, since scripts tell values apart by what they have.
---@param code string
---@param variables table<string, any>
---@return string?
function hints.missingField(code, variables)
  local tokens = lexer.tokens(code)
  for i = 1, #tokens - 2 do
    if tokens[i].text == "function" or tokens[i].text == "for" then break end -- names may be new
    local isField = tokens[i + 1].text == "." and (tokens[i - 1] or {}).text ~= "."
    local owner, name = isField and members.get(variables, tokens[i].text), tokens[i + 2].text
    local kind = core.patternType(owner)
    local hint = kind
      and not members.get(owner, name)
      and wordHint(name, { life.Board(1, 1), life.Plane() })
    if hint then return ("a %s has no field '%s'; %s"):format(kind, name, hint) end
  end
end

---For an error that comes of a variable with a standard name, as after `table = {}`.
---@param message string
---@param known? table<string, any>
---@return string?
local function hiddenNameHint(message, known)
  local variable = message:match("%(upvalue '([%w_]+)'%)$")
  local field = message:match("call a nil value %(field '([%w_]+)'%)$")
  for name, value in pairs(known or {}) do
    local global = rawget(_G, name)
    local isLibrary = global ~= nil and package.loaded[name] == global
    local isMeant = name == variable and (isLibrary or type(global) == "function")
      or field and isLibrary and members.get(global, field)
    if isMeant and not rawequal(value, global) then
      return ("your variable hides the global '%s'; %s = _G.%s undoes that"):format(
        name,
        name,
        name
      )
    end
  end
end

---@param message string
---@param known? table<string, any>
---@return string?
local function hintFor(message, known)
  local wrongArgument = message:match("Plane, got (%l+)$")
  if
    message:find("index a boolean value")
    or wrongArgument == "true"
    or wrongArgument == "false"
  then
    return STEP_HINT
  end
  local action, kind = message:match("attempt to ([%a ]+) an? ([%w.]+) value")
  if kind and (kind:find("Plane$") or kind:find("Board$")) then return OPERATORS[action] end
  local role, name = message:match(" a nil value %((%a+) '([%w_]+)'%)$")
  if role == "global" then return globalHint(name, known) end
  if role == "method" then return methodHint(name) end
  return role == "field" and fieldHint(name) or nil
end

---Adds a hint to the message of a syntax error, if its line is written as in Python.
---@param message string
---@param code string
---@param lineNumber? number by default the first
---@return string
function hints.explainSyntax(message, code, lineNumber)
  local nextLine, line, words = code:gmatch("[^\n]*"), nil, {}
  for _ = 1, lineNumber or 1 do
    line = nextLine()
  end
  for i, token in ipairs(lexer.tokens(line or "")) do
    words[i] = (token.kind == "string" or token.kind == "comment") and token.kind or token.text
  end
  for _, syntax in ipairs(PYTHON_SYNTAX) do
    if table.concat(words, " "):find(syntax[1]) then return message .. "; in Lua, " .. syntax[2] end
  end
  return message
end

---Adds a hint to an error's message, if there is one to give.
---@param message string
---@param known? table<string, any> variables that could have been meant, beside the globals
---@return string
function hints.explain(message, known)
  if foreign.programs[message:match("module '(%a%a%a+)' not found")] then
    return message:match("^[^\n]*found") .. "; " .. PROGRAM_HINT
  end
  local hint = hiddenNameHint(message, known) or hintFor(message, known)
  return hint and message .. "; " .. hint or message
end

return hints
