---@meta life
-- Work on all cores and many machines
--
-- A worker is a Lua state of its own, with one thread as with many. Plain data, patterns, ranges and
-- Lua functions are copied across, as upvalues too. Modules and their functions cross by name.
-- Reading a global that only the caller has is an error, and changing an upvalue has no defined
-- effect. docs/experiments.md tells the whole of it.

---Applies a function to each item of a list, or to 1 to n, on all threads. It gives the first result
---for each item, in order, with false for nil. An error stops the rest, and is raised with the item
---and its traceback. `math.random` is seeded for each item, from one draw in the caller and the
---item's index.
---```lua
---local board = life.Board(64, 64):randomize({ seed = 1 })
---local populations = life.map({ "B3/S23", "B36/S23", "B/S" }, function(rule)
---  return board:clone():setRule(rule):after(100):countAlive()
---end)
---print(#populations, populations[3]) --> 3	0
---```
---@param items any[]|integer
---@param fn fun(item: any): any
---@return any[]
function life.map(items, fn) end

---What `life.search` takes.
---@class life.SearchOptions
---@field count integer The number of items.
---@field work fun(item: integer): any Runs in a worker. If it returns nil, the item adds nothing.
---@field combine fun(a: any, b: any): any Joins two results. It must be associative and commutative, and may change and return `a`.
---@field name? string The search's name; needed with `file`.
---@field parameters? any Plain data that says which search this is. A file is resumed or merged only with the same.
---@field shard? integer[] `{ i, n }` does only the i-th of n parts, from 1.
---@field file? string Where to save the work, and to resume from. One that another search is using is refused.

---Runs `work(1)` to `work(count)` as `life.map` does, with a progress bar, and folds the results with
---`combine`. With `file` it saves every few seconds, on SIGINT and on SIGTERM, and the same call
---resumes from there. `math.random` is seeded from the name, the parameters and the item, so an item
---draws the same numbers whatever the threads, shards and interruptions.
---```lua
---local sum = life.search({
---  name = "squares",
---  count = 100,
---  work = function(n) return n * n end,
---  combine = function(a, b) return a + b end,
---  file = "squares.json",
---})
---print(sum) --> 338350
---```
---@param options life.SearchOptions
---@return any result nil if no item gave one
function life.search(options) end

---Joins the files of a search's shards. It refuses files that overlap or come from different
---searches or methods. If work is missing, it warns and gives what there is.
---```lua
---local function square(n) return n * n end
---local function add(a, b) return a + b end
---for i = 1, 2 do
---  life.search({
---    name = "squares", parameters = { power = 2 }, count = 100, work = square, combine = add,
---    shard = { i, 2 }, file = i .. ".json",
---  })
---end
---local sum, parameters = life.merge({ "1.json", "2.json" }, add)
---print(sum, parameters.power) --> 338350	2
---```
---@param paths string[]
---@param combine fun(a: any, b: any): any
---@return any result
---@return any parameters
function life.merge(paths, combine) end

---A progress bar.
---@class life.Progress
local Progress = {}

---Makes a bar with the rate and the time left. It shows on standard error, if that is a terminal,
---and goes away when the total is reached or it is closed.
---```lua
---local board = life.Board(256, 256):randomize()
---local bar <close> = life.progress(100, "stepping")
---for _ = 1, 100 do
---  board:step(10)
---  bar:add(1)
---end
---```
---@param total number
---@param label? string
---@return life.Progress
function life.progress(total, label) end

---Counts work as done.
---```lua
---life.progress(10):add(4):add(6)
---```
---@param n? number 1 by default
---@return life.Progress self
function Progress:add(n) end

---Removes the bar before its total is reached. A `<close>` variable does the same.
---```lua
---life.progress(10):add(4):close()
---```
function Progress:close() end
