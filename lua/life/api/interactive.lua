---@meta
-- The viewer and help
--
-- Both work in scripts as well as in the REPL. docs/viewer.md lists the viewer's keys.

---@class life.WatchOptions
---@field speed? number Generations a second, from 0.25 up. Default 32.
---@field paused? boolean Whether to wait before the first step.
---@field style? "blocks"|"braille" Two pixels to a character, which is the default, or eight.

---Shows a copy of a pattern in a full-screen viewer, where `?` lists the keys and `q` quits. It is
---an error if standard output is not a terminal.
---```lua
---local soup = life.Board(200, 200, { wrapping = true }):randomize()
---local later = life.watch(soup, { speed = 8 })
---print(later:getGeneration())
---```
---@generic T: life.Pattern
---@param pattern T
---@param options? life.WatchOptions
---@return T copy As it was when the viewer closed, with any edits.
function life.watch(pattern, options) end

---Prints the manual's entry for a name, a topic, a function or an object; with no argument, a tour.
---In the REPL it is also the global `help`.
---```lua
---life.help("step")
---life.help(life.Board(8, 8))
---```
---@param topic? any
function life.help(topic) end
