-- Locals that outlive their entry.
--
-- They are real locals, so that closures share them and life.map copies them. A variable is held as
-- a closure that returns it. An entry is compiled as a function under a declaration of the
-- variables it mentions, and its upvalues are then joined to theirs. After each `local` statement
-- at its top level, a call is put in that hands over the new variables. Nothing added has a line
-- break, so line numbers stay true.
local lexer = require("life.repl.lexer")
local members = require("life.help.members")
local standard = require("life.repl.standard")

---@class life.Scope
---@field package variables table<string, fun(): any>
---@field package standard table<string, true>
local Scope = {}
Scope.__index = Scope

local KEEP <const> = "__keepLocal"

local openers = lexer.set("function if do repeat ( [ {")
local closers = lexer.set("end until ) ] }")
local endsExpression = lexer.set(") ] } end true false nil ...")
local startsStatement = lexer.set("local function if for while do repeat return goto :: ;")

---@param value any
---@return fun(): any
local function newVariable(value)
  return function()
    return value
  end
end

---@param token life.Token
---@param following life.Token
---@return boolean
local function endsStatement(token, following)
  local complete = endsExpression[token.text] or token.kind ~= "keyword" and token.kind ~= "symbol"
  return complete and (following.kind == "name" or startsStatement[following.text] == true)
end

---The names that a `local` statement declares, and the position of its last token if it has no
---expression to wait for.
---@param tokens life.Token[]
---@param at integer the position of `local`
---@return string[] names
---@return integer? last
local function declaration(tokens, at)
  if tokens[at + 1].text == "function" then return { tokens[at + 2].text } end
  local names = {}
  repeat
    names[#names + 1] = tokens[at + 1].text
    at = at + ((tokens[at + 2] or {}).text == "<" and 5 or 2)
  until (tokens[at] or {}).text ~= ","
  return names, (tokens[at] or {}).text ~= "=" and at - 1 or nil
end

---@param code string known to compile
---@param tokens life.Token[]
---@return string
local function withLocalsCaptured(code, tokens)
  local parts, copied, depth = {}, 0, 0
  local names, last
  for i, token in ipairs(tokens) do
    depth = depth + (openers[token.text] and 1 or closers[token.text] and -1 or 0)
    if depth == 0 and token.text == "local" then
      names, last = declaration(tokens, i)
    elseif
      names
      and depth == 0
      and (i == last or not last and (i == #tokens or endsStatement(token, tokens[i + 1])))
    then
      parts[#parts + 1] = code:sub(copied + 1, token.last)
      for _, name in ipairs(names) do
        parts[#parts + 1] = (";%s(%q, function() return %s end);"):format(KEEP, name, name)
      end
      names, copied = nil, token.last
    end
  end
  return table.concat(parts) .. code:sub(copied + 1)
end

---@return life.Scope
function Scope.new()
  local self = setmetatable({ variables = {}, standard = standard.names() }, Scope)
  self.variables[KEEP] = newVariable(function(name, variable)
    if name == "_ENV" then return end
    -- A constant that the compiler has folded is no upvalue.
    self.variables[name] = debug.getupvalue(variable, 1) and variable or newVariable(variable())
  end)
  return self
end

---A standard global that may be about to be assigned becomes a local.
---@private
---@param tokens life.Token[]
function Scope:localizeStandardNames(tokens)
  for i, token in ipairs(tokens) do
    local name = token.text
    if self.standard[name] and not self.variables[name] and standard.mayBeAssigned(tokens, i) then
      self:set(name, _G[name])
    end
  end
end

---Gives the function to call after an entry has run. It turns what was assigned to standard globals
---meanwhile into locals.
---@param allowsFunctions boolean whether one function may replace another for good
---@return fun()
function Scope:protectGlobals(allowsFunctions)
  local restore = standard.restorer(self.standard, allowsFunctions)
  return function()
    local replacements = restore()
    for name, replacement in pairs(replacements) do
      self:set(name, replacement[1])
    end
  end
end

---As `load`, but the code can use the variables of earlier entries.
---@param code string
---@param chunkName string
---@return function? chunk
---@return string? problem
function Scope:load(code, chunkName)
  local compiles, problem = load(code, chunkName, "t")
  if not compiles then return nil, problem end
  local tokens = lexer.tokens(code)
  if #tokens > 0 and tokens[#tokens].open then table.remove(tokens) end
  self:localizeStandardNames(tokens)
  local names, seen = { KEEP }, {}
  for _, token in ipairs(tokens) do
    if self.variables[token.text] and not seen[token.text] then names[#names + 1] = token.text end
    seen[token.text] = true
  end
  -- A variable to close rules out a tail call, which would lose the entry's frame.
  local template = "local %s; return function(...) local __frame <close> = nil; %s\nend"
  local maker
  maker, problem = load(
    template:format(table.concat(names, ","), withLocalsCaptured(code, tokens)),
    chunkName,
    "t"
  )
  if not maker then return nil, problem end
  local chunk = maker()
  for i = 1, debug.getinfo(chunk, "u").nups do
    local variable = self.variables[debug.getupvalue(chunk, i)]
    if variable then debug.upvaluejoin(chunk, i, variable, 1) end
  end
  return chunk
end

---Assigns to a variable, declaring it if need be.
---@param name string
---@param value any
function Scope:set(name, value)
  self.variables[name] = self.variables[name] or newVariable(nil)
  debug.setupvalue(self.variables[name], 1, value)
end

---Whether a name is that of a local, or of a global that has a value.
---@param name string
---@return boolean
function Scope:has(name)
  return self.variables[name] ~= nil or members.get(_G, name) ~= nil
end

---A table of the variables' present values, which falls back on the globals.
---@return table<string, any>
function Scope:visible()
  local values = {}
  for name, variable in pairs(self.variables) do
    values[name] = variable()
  end
  return setmetatable(values, { __index = _G })
end

return Scope
