-- The inside of a worker: what makes a new Lua state fit to run the caller's function.
local core = require("life.core")

local worker = {}

---@class life.WorkerSettings
---@field path string
---@field cpath string
---@field globals table<string, boolean> the names of the callers' globals
---@field seed integer with an item's index, the seed of math.random
---@field byIndex boolean each item is its own index, and is not sent

---The globals of this state's callers, if it is a worker.
---@type table<string, boolean>
local callersGlobals = {}

---What this state's own workers need to know.
---@param seed integer
---@param byIndex boolean
---@return life.WorkerSettings
function worker.settings(seed, byIndex)
  local globals = {}
  for _, source in ipairs({ _G, callersGlobals }) do
    for name in next, source do
      if type(name) == "string" then globals[name] = true end
    end
  end
  return {
    path = package.path,
    cpath = package.cpath,
    globals = globals,
    seed = seed,
    byIndex = byIndex,
  }
end

---Without this, a script's global would silently be nil in its workers.
local function guardGlobals()
  for name in pairs(_G) do
    callersGlobals[name] = nil
  end
  setmetatable(_G, {
    __index = function(_, name)
      if not callersGlobals[name] then return nil end
      error(("a worker cannot see the caller's global '%s'; make it a local"):format(name), 2)
    end,
    __newindex = function(globals, name, value)
      callersGlobals[name] = nil
      rawset(globals, name, value)
    end,
  })
end

---@param makeHaltable fun(thread: thread)
local function guardCoroutines(makeHaltable)
  local create, wrap = coroutine.create, coroutine.wrap
  rawset(coroutine, "create", function(body)
    local thread = create(body)
    makeHaltable(thread)
    return thread
  end)
  rawset(coroutine, "wrap", function(body)
    local resume = wrap(body)
    makeHaltable((select(2, debug.getupvalue(resume, 1))))
    return resume
  end)
end

---The message and the frames above the worker's own.
---@param problem any
---@return string
local function withTraceback(problem)
  if core.isInterrupted() then return "interrupted" end
  local message = type(problem) == "string" and problem
    or require("life.repl.inspect").show(problem, { rows = 24, columns = 80 })
  local trace = debug.traceback(message, 2):gsub("\n\t%[C%]: in %?$", "")
  trace = trace:gsub("\n\tlife/workers/worker%.lua:[^\n]*", "")
  return (trace:gsub("\n\t%(%.%.%.tail calls%.%.%.%)$", ""):gsub("\nstack traceback:$", ""))
end

---Called by src/binding/workers/worker.c, before the caller's function arrives.
---@param settings life.WorkerSettings
---@param makeHaltable fun(thread: thread)
---@return function handler for errors
---@return fun(fn: function): fun(index: integer, item: any): any
function worker.prepare(settings, makeHaltable)
  package.path, package.cpath, callersGlobals = settings.path, settings.cpath, settings.globals
  guardGlobals()
  guardCoroutines(makeHaltable)
  local randomseed, seed, byIndex = math.randomseed, settings.seed, settings.byIndex
  local function withSeeding(fn)
    return function(index, item)
      randomseed(seed, index)
      return fn(byIndex and index or item)
    end
  end
  return withTraceback, withSeeding
end

return worker
