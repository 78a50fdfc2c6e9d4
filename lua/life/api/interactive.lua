---@meta
-- The viewer and help
--
-- All work in scripts as well as in the REPL. docs/viewer.md lists the viewer's keys.

---@class life.WatchOptions
---@field speed? number Generations a second, from 0.25 up. Default 32.
---@field paused? boolean Whether to wait before the first step. A blank page does by default.
---@field style? "blocks"|"braille" Two pixels to a character, which is the default, or eight.
---@field update? fun(pattern: life.Pattern) Called in place of each step, to change the pattern as it likes. An error in it pauses the viewer and is shown there.

---Shows a copy of a pattern in a full-screen viewer, where `?` lists the keys and `q` quits.
---Without a pattern it opens a blank Plane to draw on, and the options may come first. It is an
---error if standard output is not a terminal.
---```lua
---local soup = life.Board(200, 200, { wrapping = true }):randomize()
---local function noisy(board)
---  board:step()
---  board:setAlive(math.random(0, 199), math.random(0, 199))
---end
---local later = life.watch(soup, { speed = 8, update = noisy })
---print(later:getGeneration())
---```
---@generic T: life.Pattern
---@param pattern? T
---@param options? life.WatchOptions
---@return T copy As it was when the viewer closed, with any edits.
---@overload fun(options?: life.WatchOptions): life.Plane
function life.watch(pattern, options) end

---Shows values now, as the REPL or a notebook shows the values of an entry. In a script or a worker
---it prints the REPL's text.
---```lua
---life.show({ a = 1 }, "text") --> { a = 1 }	"text"
---life.show(life.pattern("glider"))
---```
---@param ... any
function life.show(...) end

---Prints the manual's entry for a name, a topic, a function or an object; with no argument, a tour.
---In the REPL it is also the global `help`.
---```lua
---life.help("step")
---life.help(life.Board(8, 8))
---```
---@param topic? any
function life.help(topic) end
