---@meta life
-- Settings
--
-- `life` is a global in the host, and `require("life")` gives the same module there and in stock
-- Lua 5.4. Threads and memory are set for the whole process.

---The module.
---@class life
---@field version string The release, such as "2.0.0".
---@field kernel string The kernel in use: "portable", "avx2" or "avx512". The environment variable `LIFE_KERNEL` forces one.
life = {}

---Reads a monotonic wall clock. Only the difference between two readings has a meaning.
---```lua
---local start = life.clock()
---life.Board(512, 512):randomize():step(100)
---print(("%.1f ms"):format(1000 * (life.clock() - start)))
---```
---@return number seconds
function life.clock() end

---Sets how many threads may work at once. Cells and counts do not depend on it, but a search in a box may
---give other finds first.
---```lua
---life.setThreads(1)
---print(life.getThreads()) --> 1
---```
---@param count integer
function life.setThreads(count) end

---Tells how many threads may work at once: by default, the cores that the process may use.
---```lua
---print(life.getThreads() >= 1) --> true
---```
---@return integer
function life.getThreads() end

---Sets the one memory budget of all patterns, caches and workers. A request that cannot fit is an
---error that gives both sizes.
---```lua
---life.setMemoryLimit(512 << 20)
---print((pcall(life.Board, 100000, 100000))) --> false
---```
---@param bytes integer
function life.setMemoryLimit(bytes) end

---Tells the memory budget: by default, half of what the process may use.
---```lua
---print(life.getMemoryLimit() >> 20, "MiB")
---```
---@return integer bytes
function life.getMemoryLimit() end

return life
