-- Runs entries, for the REPL and for notebooks alike. It keeps what lasts from one entry to the
-- next: the locals, `_`, and the value that a line beginning with a colon goes on from.
local Scope = require("life.repl.scope")
local core = require("life.core")
local entries = require("life.repl.entry")
local files = require("life.repl.files")
local hints = require("life.help.hints")
local life = require("life")
local members = require("life.help.members")
local pasted = require("life.repl.pasted")
local trace = require("life.repl.trace")

---Whoever is told what came of an entry.
---@class life.Audience
---@field show fun(self: any, values: table) the values are as from table.pack
---@field fail fun(self: any, failure: life.Failure)
---@field remark fun(self: any, text: string)

---@class life.Evaluator
---@field scope life.Scope
---@field count integer the entries of Lua so far, by which errors name them
---@field private audience life.Audience
---@field private subject? string the variable that holds the last entry's value, if it had one
local Evaluator = {}
Evaluator.__index = Evaluator

---@param audience life.Audience
---@return life.Evaluator
function Evaluator.new(audience)
  local evaluator = setmetatable({ scope = Scope.new(), count = 0, audience = audience }, Evaluator)
  if rawget(_G, "help") == nil then rawset(_G, "help", life.help) end
  return evaluator
end

---Calls a function, and reports its failure or the interrupt that stopped it.
---@private
---@param mayPatch boolean whether it may replace standard functions with its own
---@param action function
---@return table? results as from table.pack
function Evaluator:attempt(mayPatch, action, ...)
  local restoreGlobals = self.scope:protectGlobals(mayPatch)
  local results = table.pack(core.guard(action, function(problem)
    restoreGlobals()
    return (trace.capture(problem, self.scope:visible()))
  end, ...))
  restoreGlobals()
  if results[1] then return table.pack(table.unpack(results, 2, results.n)) end
  -- The failure is a string if there was no memory for the handler.
  local failure = type(results[2]) == "table" and results[2]
    or { message = results[2], frames = {} }
  failure.isInterrupt = core.isInterrupted()
  core.setInterrupted(false)
  self.audience:fail(failure)
end

function Evaluator:runStartupFile()
  local path = files.userPath("XDG_CONFIG_HOME", ".config", "life/init.lua")
  if not path or not core.fileKind(path) then return end
  local chunk, problem = loadfile(path)
  if chunk then
    self:attempt(true, chunk)
  else
    self.audience:fail({ message = assert(problem), frames = {} })
  end
end

---Reports code that does not compile.
---@private
---@param entry string
---@param code string
---@return function?
function Evaluator:compile(entry, code)
  self.count = self.count + 1
  local chunkName = "=input#" .. self.count
  trace.entries[chunkName] = entry
  local chunk, problem = self.scope:load(code, chunkName)
  if chunk then return chunk end
  local line = entry:find("\n") and assert(problem):match("^input#%d+:(%d+):")
  local place = line and ("line %s: "):format(line) or ""
  local message = place .. trace.withoutPlace(assert(problem))
  self.audience:fail({ message = hints.explainSyntax(message, entry, tonumber(line)), frames = {} })
end

---A closing semicolon hides an entry's values. So does a closing `io.write`, whose value is only
---the stream that it wrote to.
---@param entry string
---@param results table
---@return boolean
local function isHidden(entry, results)
  local last = entries.withoutOuterComments(entry):sub(-1)
  local isStream = rawequal(results[1], io.stdout) or rawequal(results[1], io.stderr)
  return last == ";" or isStream and results.n == 1 and not last:find("[%w_]")
end

---@private
---@param entry string
---@param chunk function
---@param ... any its arguments
---@return table? results
function Evaluator:evaluate(entry, chunk, ...)
  local namesGlobals = entry:find("%f[%w_]_G%f[^%w_]") ~= nil
  local results = self:attempt(namesGlobals, chunk, ...)
  local note = results and chunk ~= life.parse and hints.missingField(entry, self.scope:visible())
  if results and results.n > 0 then
    if results[1] ~= nil then self.scope:set("_", results[1]) end
    if not isHidden(entry, results) then
      self:attempt(false, self.audience.show, self.audience, results)
    end
  end
  if note then self.audience:remark(note) end
  return results
end

---@private
---@param text string an entry in Lua
---@return table? results
function Evaluator:runLua(text)
  local word = entries.withoutOuterComments(text):match("^%s*(%l+)$")
  local isHelp = word and rawequal(members.get(self.scope:visible(), word), life.help)
  local chunk = self:compile(text, isHelp and word .. "()" or (entries.interpret(text)))
  return chunk and self:evaluate(text, chunk)
end

---@param text string an entry, or its first lines
---@return boolean
function Evaluator:isPattern(text)
  return pasted.isPattern(text, self.scope)
end

---Runs a whole entry. A line that goes on from the last and fails may be typed again.
---@param text string
function Evaluator:run(text)
  text = text:match("^.*%S")
  if not text or entries.isComment(text) then return end
  local bare, results, following = entries.withoutOuterComments(text), nil, nil
  if not entries.goesOn(bare) then
    self.subject = nil
    local pattern, code = pasted.patternIn(text, self.scope)
    if pattern then
      results, following = self:evaluate(pattern, life.parse, pattern), code
    else
      results = self:runLua(text)
    end
  elseif self.subject then
    bare = entries.continued(bare, self.subject)
    results = self:runLua(bare)
  else
    local message = "a line that begins with ':' goes on from the last entry, which gave no value"
    self.audience:fail({ message = message, frames = {} })
  end
  if results then self.subject = results[1] ~= nil and "_" or entries.assignedVariable(bare) end
  if results and following then self:run(following) end
end

return Evaluator
