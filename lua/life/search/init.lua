-- life.search and life.merge: a fold over numbered items that can be stopped, resumed and split.
--
-- Workers only compute. The caller folds each result in and notes its item as done, and saves the
-- two together, so a file always holds exactly the result of the items that it lists.
local core = require("life.core")
local workers = require("life.workers")
local exact = require("life.search.exact")
local expect = require("life.expect")
local file = require("life.search.file")
local life = require("life")
local progress = require("life.terminal.progress")
local spans = require("life.search.spans")
local tabular = require("life.tabular")

local search = {}

---Saves are this many seconds apart, or further if they would take more than their share of time.
local SAVE_INTERVAL <const>, SAVE_SHARE <const> = 2, 0.2

---@type life.Check
local function checkFunction(value, name)
  expect.that(type(value) == "function", name, "a function", value)
end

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
  work = checkFunction,
  combine = checkFunction,
  shard = checkShard,
  file = expect.string,
}

---@param a any
---@param b any
---@return string? what of the first pair that differs, in words
local function difference(what, a, b)
  a, b = exact.encode(a), exact.encode(b)
  if a == b then return nil end
  return tabular.printable(("%s is %s, not %s"):format(what, a:sub(1, 80), b:sub(1, 80)))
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
---@return life.SearchState
local function startingState(options)
  local shard = options.shard or { 1, 1 }
  local state = {
    name = options.name or "search",
    -- A copy, so that what is saved stays true even if the caller's table changes.
    parameters = exact.decode(exact.encode(options.parameters)),
    count = math.tointeger(options.count),
    shard = { math.tointeger(shard[1]), math.tointeger(shard[2]) },
    done = {},
  }
  local saved = options.file and file.read(options.file, true)
  if not saved then return state end
  local problem = mismatch(saved, state) or difference("its shard", saved.shard, state.shard)
  if problem then
    expect.fail("%s belongs to another search: %s", tabular.printable(options.file), problem)
  end
  return saved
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

---Keeps a state's file up to date, and saves once more when it is closed.
---@class life.Checkpoint
---@field path string
---@field state life.SearchState
---@field due number
---@field unsaved? boolean there is new work, and the state is whole
local Checkpoint = {}
Checkpoint.__index = Checkpoint

function Checkpoint:save()
  local start = life.clock()
  if core.isSignalWaiting() then core.setInterrupted(false) end -- or patterns would not encode
  file.write(self.path, self.state)
  self.unsaved = false
  self.due = start + math.max(SAVE_INTERVAL, (life.clock() - start) / SAVE_SHARE)
end

---@return boolean mustStop
function Checkpoint:tend()
  local mustStop = core.isSignalWaiting()
  if self.unsaved and (mustStop or life.clock() >= self.due) then self:save() end
  return mustStop
end

function Checkpoint:__close()
  if self.unsaved then self:save() end
end

---Does the items that the state lacks.
---@param state life.SearchState
---@param options life.SearchOptions
---@param weight number
---@return boolean finished false if a signal came, and the program has outlived it
local function complete(state, options, weight)
  local pending = spans.gaps(state.done, spans.ofShard(state.count, state.shard))
  local earlier, left = spans.size(state.done), spans.size(pending)
  local _ <close> = options.file and core.holdSignals()
  local checkpoint <close> = options.file
    and setmetatable({ path = options.file, state = state, due = 0 }, Checkpoint)
  -- A file that cannot be written is better found before the work than after it.
  if checkpoint and earlier == 0 then checkpoint:save() end
  local bar <close> = progress.resumed((earlier + left) * weight, options.name, earlier * weight)
  local fresh = 0
  return workers.run({
    fn = options.work,
    count = left,
    nextIndex = spans.each(pending),
    seed = tonumber(core.sha256(exact.encode({ state.name, state.parameters })):sub(1, 16), 16),
    deliver = function(index, result)
      if checkpoint then checkpoint.unsaved = false end -- a combine that fails may leave it torn
      fold(state, result, options.combine)
      spans.add(state.done, index, index)
      if checkpoint then checkpoint.unsaved = true end
      fresh = weight
    end,
    shouldStop = function()
      bar:add(fresh)
      fresh = 0
      return checkpoint ~= nil and checkpoint:tend()
    end,
  })
end

---As life.search, with an item counting as `weight` on the progress bar.
---@param options life.SearchOptions
---@param weight number
---@return any
function search.run(options, weight)
  options = expect.options(options, OPTIONS)
  for _, key in ipairs({ "count", "work", "combine", options.file and "name" }) do
    OPTIONS[key](options[key], key)
  end
  local state = startingState(options)
  if not workers.callClosing(complete, state, options, weight) then expect.fail("interrupted") end
  return state.result
end

---@param options life.SearchOptions
---@return any
function search.search(options)
  return search.run(options, 1)
end

---@param joined life.SearchState
local function warnOfGaps(joined)
  local gaps, texts = spans.gaps(joined.done, 1, joined.count), {}
  if #gaps == 0 then return end
  for i = 1, math.min(#gaps, 3) do
    texts[i] = gaps[i][1] == gaps[i][2] and gaps[i][1] or gaps[i][1] .. " to " .. gaps[i][2]
  end
  local list = table.concat(texts, ", ") .. (#gaps > #texts and ", ..." or "")
  local message = "the result is incomplete: %d of %d items are missing (%s)"
  warn(message:format(spans.size(gaps), joined.count, list))
end

---As life.merge, but gives the whole state. It holds one file's result at a time.
---@param paths string[]
---@param combine fun(a: any, b: any): any
---@param name? string the name that the search must have
---@return life.SearchState
function search.join(paths, combine, name)
  expect.that(type(paths) == "table" and #paths > 0, "paths", "a list of one or more files", paths)
  checkFunction(combine, "combine")
  local joined, parts = nil, {}
  for i = 1, #paths do
    expect.string(paths[i], "a path")
    local part, path = assert(file.read(paths[i])), tabular.printable(paths[i])
    joined = joined
      or { name = name or part.name, parameters = part.parameters, count = part.count, done = {} }
    local problem = mismatch(part, joined)
    if problem then expect.fail("%s belongs to another search: %s", path, problem) end
    for j = 1, spans.firstShared(joined.done, part.done) and i - 1 or 0 do
      local item = spans.firstShared(parts[j].done, part.done)
      if item then
        expect.fail("%s and %s overlap: both hold item %d", parts[j].path, path, item)
      end
    end
    for _, span in ipairs(part.done) do
      spans.add(joined.done, span[1], span[2])
    end
    parts[i] = { path = path, done = part.done }
    fold(joined, part.result, combine)
  end
  warnOfGaps(joined)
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
