-- life.search and life.merge: a fold over numbered items that can be stopped, resumed and split.
-- Commands call run.lua and merging.lua themselves, since they need the whole state.
local merging = require("life.checkpoints.merging")
local rules = require("life.checkpoints.rules")
local run = require("life.checkpoints.run")

local checkpoints = {}

---@param options life.SearchOptions
---@return any
function checkpoints.search(options)
  return run(options, {}).result
end

---@param paths string[]
---@param combine fun(a: any, b: any): any
---@return any result
---@return any parameters
function checkpoints.merge(paths, combine)
  local joined = merging.join(paths, combine, {})
  local gaps = merging.describeGaps(joined)
  if gaps then warn(gaps) end
  return joined.result, rules.usableParameters(joined)
end

return checkpoints
