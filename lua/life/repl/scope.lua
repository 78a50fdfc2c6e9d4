-- Locals that outlive their entry.
--
-- They are real locals, so that closures share them and life.map copies them. A variable is held as
-- a closure that returns it. An entry is compiled as a function under a declaration of the
-- variables it mentions, and its upvalues are then joined to theirs. After each `local` statement
-- at its top level, a call is put in that hands over the new variables.
--
-- A notebook's cell can be edited and run again. It then assigns to the variables that it declared
-- before, so that the functions of other cells see the new values.
local declarations = require("life.repl.declarations")
local lexer = require("life.repl.lexer")
local members = require("life.help.members")
local standard = require("life.repl.standard")

---@alias life.Variables table<string, fun(): any>

---@class life.Scope
---@field package variables life.Variables
---@field package cells table<string, life.Variables> what each cell has declared, by its identifier
---@field package cell? life.Variables those of the present cell
---@field package standard table<string, true>
local Scope = {}
Scope.__index = Scope

---@param value any
---@return fun(): any
local function newVariable(value)
  return function()
    return value
  end
end

---@return life.Scope
function Scope.new()
  local self = setmetatable({ variables = {}, cells = {}, standard = standard.names() }, Scope)
  self.variables[declarations.KEEP] = newVariable(function(name, variable)
    if name == "_ENV" then return end
    -- A constant that the compiler has folded is no upvalue.
    self.variables[name] = debug.getupvalue(variable, 1) and variable or newVariable(variable())
    if self.cell then self.cell[name] = self.variables[name] end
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

---Says which cell of a notebook the next entries come from.
---@param id? string nil if that is not known
function Scope:enterCell(id)
  self.cell = id and (self.cells[id] or {})
  if id then self.cells[id] = self.cell end
end

---@private
---@param code string
---@param tokens life.Token[]
---@param chunkName string
---@param reused life.Variables those that the code's declarations assign to
---@return function? chunk
---@return string? problem
function Scope:compile(code, tokens, chunkName, reused)
  local names, seen = { declarations.KEEP }, {}
  for _, token in ipairs(tokens) do
    if self.variables[token.text] and not seen[token.text] then names[#names + 1] = token.text end
    seen[token.text] = true
  end
  -- A variable to close rules out a tail call, which would lose the entry's frame.
  local template = "local %s; return function(...) local __frame <close> = nil; %s\nend"
  local body = declarations.rewritten(code, declarations.find(tokens), reused)
  local maker, problem = load(template:format(table.concat(names, ","), body), chunkName, "t")
  if not maker then return nil, problem end
  local chunk = maker()
  for i = 1, debug.getinfo(chunk, "u").nups do
    local name = debug.getupvalue(chunk, i)
    local variable = reused[name] or self.variables[name]
    if variable then debug.upvaluejoin(chunk, i, variable, 1) end
  end
  return chunk
end

---The present cell's variables that its code can assign to and keep its meaning. The code must
---declare such a name once, and use no earlier variable of that name, as `local n = n + 1` does.
---@private
---@param tokens life.Token[]
---@param chunk function the code, compiled with new variables
---@return life.Variables
function Scope:reusable(tokens, chunk)
  local reused, seen = {}, {}
  for _, declaration in ipairs(self.cell and declarations.find(tokens) or {}) do
    for _, token in ipairs(declaration.names) do
      local name = token.text
      reused[name], seen[name] = not seen[name] and self.cell[name] or nil, true
    end
  end
  for i = 1, debug.getinfo(chunk, "u").nups do
    reused[debug.getupvalue(chunk, i)] = nil
  end
  return reused
end

---As `load`, but the code can use the variables of earlier entries.
---@param code string
---@param chunkName string
---@return function? chunk
---@return string? problem
function Scope:load(code, chunkName)
  local chunk, problem = load(code, chunkName, "t")
  if not chunk then return nil, problem end
  local tokens = lexer.tokens(code)
  if #tokens > 0 and tokens[#tokens].open then table.remove(tokens) end
  self:localizeStandardNames(tokens)
  chunk, problem = self:compile(code, tokens, chunkName, {})
  if not chunk then return nil, problem end
  local reused = self:reusable(tokens, chunk)
  return members.next(reused) and self:compile(code, tokens, chunkName, reused) or chunk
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
