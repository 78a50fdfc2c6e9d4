-- What resuming and merging both do with the state of a search: read it, compare it, add to it.
local exact = require("life.checkpoints.exact")
local expect = require("life.expect")
local file = require("life.checkpoints.file")
local printable = require("life.text").printable
local rules = require("life.checkpoints.rules")

local states = {}

---@param what string such as "its count"
---@param a any
---@param b any
---@return string? sentence such as "its count is 3, not 4"; nil if they are equal
function states.difference(what, a, b)
  a, b = exact.encode(a), exact.encode(b)
  if a == b then return nil end
  return printable(("%s is %s, not %s"):format(what, a:sub(1, 80), b:sub(1, 80)))
end

---@param a life.SearchState
---@param b life.SearchState
---@return string? how the first's search differs from the second's
function states.mismatch(a, b)
  local parameters, otherRule = rules.compare(a, b)
  local found = states.difference("its name", a.name, b.name) or otherRule
  if type(parameters) == "table" and type(b.parameters) == "table" then
    for key, value in pairs(b.parameters) do
      local what = ("its parameter '%s'"):format(key)
      found = found
        or type(key) == "string" and states.difference(what, parameters[key], value)
        or nil
    end
  end
  return found
    or states.difference("its set of parameters", parameters, b.parameters)
    or states.difference("its count", a.count, b.count)
    or states.difference("its batch", a.batch, b.batch)
end

---What a command adds to life.search and life.merge.
---@class life.SearchExtras
---@field name? string which the files that are merged must have
---@field weight? number what an item counts as on the progress bar
---@field method? integer by default 1
---@field batch? integer with it, `work` takes the first and the last of a run of items
---@field inTurn? boolean with it, `work` runs in the caller, and also takes the result so far
---@field upgrade? fun(parameters: any) brings those of an older file up to date

---@param path string
---@param extras life.SearchExtras
---@param mayBeNew? boolean
---@return life.SearchState?
function states.read(path, extras, mayBeNew)
  local state = file.read(path, mayBeNew)
  if state and extras.upgrade and type(state.parameters) == "table" then
    extras.upgrade(state.parameters)
  end
  return state
end

---Adds a result to the state's. A work that returned nothing adds nothing.
---@param state life.SearchState
---@param result any
---@param combine fun(a: any, b: any): any
function states.fold(state, result, combine)
  if result == nil then return end
  if state.result ~= nil then
    result = combine(state.result, result)
    if result == nil then
      expect.fail("combine must return the combined result, but returned nil")
    end
  end
  state.result = result
end

return states
