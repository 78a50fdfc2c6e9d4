-- Does the items of a search that its file does not hold yet.
--
-- Workers only compute. The caller folds each result in and notes its item as done, and saves the
-- two together, so a file always holds exactly the result of the items that it lists.
local Checkpoint = require("life.checkpoints.checkpoint")
local batches = require("life.checkpoints.batches")
local core = require("life.core")
local exact = require("life.checkpoints.exact")
local expect = require("life.expect")
local file = require("life.checkpoints.file")
local printable = require("life.text").printable
local progress = require("life.terminal.progress")
local rules = require("life.checkpoints.rules")
local spans = require("life.checkpoints.spans")
local states = require("life.checkpoints.states")
local workers = require("life.workers")

---@type life.Check
local function checkShard(shard)
  expect.that(type(shard) == "table" and #shard == 2, "shard", "a list {i, n}", shard)
  expect.integer(1, file.MOST_SHARDS)(shard[2], "the number of shards")
  expect.integer(1, shard[2])(shard[1], "the shard's number")
end

---@type table<string, life.Check>
local OPTIONS <const> = {
  name = expect.string,
  parameters = function(parameters)
    local ok, problem = pcall(exact.encode, parameters)
    if not ok then expect.fail("in the parameters, %s", problem) end
  end,
  count = expect.integer(0, file.MOST_ITEMS),
  work = expect.func,
  combine = expect.func,
  shard = checkShard,
  file = expect.string,
}

---@param state life.SearchState
---@return life.Span[]
local function pendingItems(state)
  return spans.gaps(state.done, batches.ofShard(state))
end

---@param options life.SearchOptions
---@param extras life.SearchExtras
---@return life.SearchState
local function startingState(options, extras)
  local shard = options.shard or { 1, 1 }
  local parameters, definitions = rules.define(options.parameters)
  local state = {
    name = options.name or "search",
    -- A copy, so that what is saved stays true even if the caller's table changes.
    parameters = exact.decode(exact.encode(parameters)),
    rules = definitions,
    count = math.tointeger(options.count),
    shard = { math.tointeger(shard[1]), math.tointeger(shard[2]) },
    batch = extras.batch,
    method = extras.method or 1,
    done = {},
  }
  local saved = options.file and states.read(options.file, extras, true)
  if not saved then return state end
  batches.renumber(saved, state)
  local problem = states.mismatch(saved, state)
    or states.difference("its shard", saved.shard, state.shard)
  if problem then
    expect.fail("%s belongs to another search: %s", printable(options.file), problem)
  end
  if #saved.done == 0 then return state end
  if saved.method ~= state.method and #pendingItems(saved) > 0 then
    expect.fail(
      "%s was begun by method %s, and this release counts by method %s: finish it with the release "
        .. "that began it, or start again with a new file; "
        .. "--merge with --partial prints what it holds",
      printable(options.file),
      saved.method,
      state.method
    )
  end
  state.method, state.done, state.result = saved.method, saved.done, saved.result
  return state
end

---The workers' task for the pending items, one by one.
---@param pending life.Span[]
---@param work fun(item: integer): any
---@param deliver fun(first: integer, last: integer, result: any)
---@return life.Task
local function taskOfItems(pending, work, deliver)
  local take = spans.taker(pending)
  return {
    fn = work,
    count = spans.size(pending),
    next = function()
      return (take(1))
    end,
    deliver = function(item, result)
      deliver(item, item, result)
    end,
  }
end

---Does the items in the caller, for work that uses all cores itself.
---@param task life.Task
---@param state life.SearchState
---@return boolean finished
local function runInTurn(task, state)
  for item in task.next do
    task.deliver(item, task.fn(item, state.result))
    if task.shouldStop() then return false end
  end
  return true
end

---Folds in the results of the pending items.
---@param state life.SearchState
---@param pending life.Span[]
---@param options life.SearchOptions
---@param extras life.SearchExtras
---@param checkpoint? life.Checkpoint
---@return boolean finished false if a signal came
local function doItems(state, pending, options, extras, checkpoint)
  local weight = extras.weight or 1
  local earlier, left = spans.size(state.done), spans.size(pending)
  local bar <close> = progress.resumed((earlier + left) * weight, options.name, earlier * weight)
  local notShown = 0
  local function deliver(first, last, result)
    if checkpoint then checkpoint:beginChange() end
    states.fold(state, result, options.combine)
    spans.add(state.done, first, last)
    if checkpoint then checkpoint:endChange() end
    notShown = (last - first + 1) * weight
  end
  local task = state.batch and batches.task(pending, state.batch, options.work, deliver)
    or taskOfItems(pending, options.work, deliver)
  task.seed = exact.seed({ state.name, state.parameters })
  function task.shouldStop()
    bar:add(notShown)
    notShown = 0
    if not checkpoint then return false end
    checkpoint:saveIfDue()
    return core.isSignalWaiting()
  end
  if extras.inTurn then return runInTurn(task, state) end
  return workers.run(task)
end

---@param options life.SearchOptions
---@param extras life.SearchExtras
---@return life.SearchState
local function complete(options, extras)
  local path = options.file
  local lock <close> = path and file.lock(path)
  local state = startingState(options, extras)
  local pending = pendingItems(state)
  -- These close in reverse: the work is saved, the lock goes, and a held signal ends the program.
  -- Work in turn would keep a held signal waiting for a whole item. It is saved eagerly instead.
  local _ <close> = path and not extras.inTurn and core.holdSignals()
  local _ <close> = lock
  local checkpoint <close> = path and Checkpoint.new(path, state, extras.inTurn)
  -- A file that cannot be written is better found before the work than after it.
  if checkpoint and #state.done == 0 then checkpoint:save() end
  if checkpoint and #pending > 0 then expect.call(core.checkOutput, path) end
  if not doItems(state, pending, options, extras, checkpoint) then expect.fail("interrupted") end
  return state
end

---As life.search, but gives the whole state.
---@param options life.SearchOptions
---@param extras life.SearchExtras
---@return life.SearchState
return function(options, extras)
  options = expect.options(options, OPTIONS)
  for _, key in ipairs({ "count", "work", "combine" }) do
    OPTIONS[key](options[key], key)
  end
  if options.file and not options.name then
    expect.fail("a search with a file needs a name, by which the file is known to be its own")
  end
  return workers.callClosing(complete, options, extras)
end
