-- life.search and life.merge: a fold over numbered items that can be stopped, resumed and split.
--
-- Workers only compute. The caller folds each result in and notes its item as done, and saves the
-- two together, so a file always holds exactly the result of the items that it lists.
local Checkpoint = require("life.search.checkpoint")
local core = require("life.core")
local counted = require("life.text").counted
local exact = require("life.search.exact")
local expect = require("life.expect")
local file = require("life.search.file")
local methods = require("life.search.methods")
local printable = require("life.text").printable
local progress = require("life.terminal.progress")
local spans = require("life.search.spans")
local workers = require("life.workers")

local search = {}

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

---@param a any
---@param b any
---@return string? what of the first pair that differs, in words
local function difference(what, a, b)
  a, b = exact.encode(a), exact.encode(b)
  if a == b then return nil end
  return printable(("%s is %s, not %s"):format(what, a:sub(1, 80), b:sub(1, 80)))
end

---@param a life.SearchState
---@param b life.SearchState
---@return string? how the first's search differs from the second's
local function mismatch(a, b)
  local found = difference("its name", a.name, b.name)
  if type(a.parameters) == "table" and type(b.parameters) == "table" then
    for key, value in pairs(b.parameters) do
      local what = ("its parameter '%s'"):format(key)
      found = found or type(key) == "string" and difference(what, a.parameters[key], value) or nil
    end
  end
  return found
    or difference("its set of parameters", a.parameters, b.parameters)
    or difference("its count", a.count, b.count)
end

---@param options life.SearchOptions
---@param method integer
---@return life.SearchState
local function startingState(options, method)
  local shard = options.shard or { 1, 1 }
  local state = {
    name = options.name or "search",
    -- A copy, so that what is saved stays true even if the caller's table changes.
    parameters = exact.decode(exact.encode(options.parameters)),
    count = math.tointeger(options.count),
    shard = { math.tointeger(shard[1]), math.tointeger(shard[2]) },
    methods = { method },
    done = {},
  }
  local saved = options.file and file.read(options.file, true)
  if not saved then return state end
  local problem = mismatch(saved, state) or difference("its shard", saved.shard, state.shard)
  if problem then
    expect.fail("%s belongs to another search: %s", printable(options.file), problem)
  end
  return #saved.done > 0 and saved or state
end

---Adds a result to the state's. A work that returned nothing adds nothing.
---@param state life.SearchState
---@param result any
---@param combine fun(a: any, b: any): any
local function fold(state, result, combine)
  if result == nil then return end
  if state.result ~= nil then
    result = combine(state.result, result)
    if result == nil then
      expect.fail("combine must return the combined result, but returned nil")
    end
  end
  state.result = result
end

---Folds in the results of the pending items.
---@param state life.SearchState
---@param pending life.Span[]
---@param options life.SearchOptions
---@param weight number
---@param checkpoint? life.Checkpoint
---@return boolean finished false if a signal came
local function doItems(state, pending, options, weight, checkpoint)
  local earlier, left = spans.size(state.done), spans.size(pending)
  local bar <close> = progress.resumed((earlier + left) * weight, options.name, earlier * weight)
  local notShown = 0
  return workers.run({
    fn = options.work,
    count = left,
    nextIndex = spans.each(pending),
    seed = exact.seed({ state.name, state.parameters }),
    deliver = function(index, result)
      if checkpoint then checkpoint:beginChange() end
      fold(state, result, options.combine)
      spans.add(state.done, index, index)
      if checkpoint then checkpoint:endChange() end
      notShown = weight
    end,
    shouldStop = function()
      bar:add(notShown)
      notShown = 0
      if not checkpoint then return false end
      checkpoint:saveIfDue()
      return core.isSignalWaiting()
    end,
  })
end

---What a command adds to the options of life.search.
---@class life.SearchExtras
---@field weight? number what an item counts as on the progress bar
---@field method? integer see life.search.methods

---@param options life.SearchOptions
---@param extras life.SearchExtras
---@return life.SearchState
local function complete(options, extras)
  local path, method = options.file, extras.method or methods.FIRST
  local lock <close> = path and file.lock(path)
  local state = startingState(options, method)
  local pending = spans.gaps(state.done, spans.ofShard(state.count, state.shard))
  if #pending > 0 then state.methods = methods.union(state.methods, { method }) end
  methods.warnOfMix(state.methods)
  -- These close in reverse: the work is saved, the lock goes, and a held signal ends the program.
  local _ <close> = path and core.holdSignals()
  local _ <close> = lock
  local checkpoint <close> = path and Checkpoint.new(path, state)
  -- A file that cannot be written is better found before the work than after it.
  if checkpoint and #state.done == 0 then checkpoint:save() end
  if checkpoint and #pending > 0 then expect.call(core.checkOutput, path) end
  if not doItems(state, pending, options, extras.weight or 1, checkpoint) then
    expect.fail("interrupted")
  end
  return state
end

---As life.search, but gives the whole state.
---@param options life.SearchOptions
---@param extras life.SearchExtras
---@return life.SearchState
function search.run(options, extras)
  options = expect.options(options, OPTIONS)
  for _, key in ipairs({ "count", "work", "combine", options.file and "name" }) do
    OPTIONS[key](options[key], key)
  end
  return workers.callClosing(complete, options, extras)
end

---@param options life.SearchOptions
---@return any
function search.search(options)
  return search.run(options, {}).result
end

---@param joined life.SearchState
local function warnOfGaps(joined)
  local gaps, texts = spans.gaps(joined.done, 1, joined.count), {}
  if #gaps == 0 then return end
  for i = 1, math.min(#gaps, 3) do
    texts[i] = gaps[i][1] == gaps[i][2] and gaps[i][1] or gaps[i][1] .. " to " .. gaps[i][2]
  end
  local list = table.concat(texts, ", ") .. (#gaps > #texts and ", ..." or "")
  local missing = spans.size(gaps)
  local message = "the result is incomplete: %d of %s %s missing (%s)"
  warn(message:format(missing, counted(joined.count, "item"), missing == 1 and "is" or "are", list))
end

---Names the first of the earlier files that has an item of this one.
---@param earlier { path: string, done: life.Span[] }[]
---@param path string
---@param done life.Span[]
local function failOverlap(earlier, path, done)
  for _, part in ipairs(earlier) do
    local item = spans.firstShared(part.done, done)
    if item then expect.fail("%s and %s overlap: both hold item %d", part.path, path, item) end
  end
end

---As life.merge, but gives the whole state. It holds one file's result at a time.
---@param paths string[]
---@param combine fun(a: any, b: any): any
---@param name? string the name that the search must have
---@return life.SearchState
function search.join(paths, combine, name)
  expect.that(type(paths) == "table" and #paths > 0, "paths", "a list of one or more files", paths)
  expect.func(combine, "combine")
  local joined, parts = nil, {}
  for i = 1, #paths do
    expect.string(paths[i], "a path")
    local part, path = assert(file.read(paths[i])), printable(paths[i])
    joined = joined
      or {
        name = name or part.name,
        parameters = part.parameters,
        count = part.count,
        methods = {},
        done = {},
      }
    local problem = mismatch(part, joined)
    if problem then expect.fail("%s belongs to another search: %s", path, problem) end
    if spans.firstShared(joined.done, part.done) then failOverlap(parts, path, part.done) end
    for _, span in ipairs(part.done) do
      spans.add(joined.done, span[1], span[2])
    end
    if #part.done > 0 then joined.methods = methods.union(joined.methods, part.methods) end
    parts[i] = { path = path, done = part.done }
    fold(joined, part.result, combine)
  end
  warnOfGaps(joined)
  methods.warnOfMix(joined.methods)
  return joined
end

---@param paths string[]
---@param combine fun(a: any, b: any): any
---@return any result
---@return any parameters
function search.merge(paths, combine)
  local joined = search.join(paths, combine)
  return joined.result, joined.parameters
end

return search
