---@meta life.core
-- The types of the private C functions, by which lua-language-server checks the Lua half's calls.
-- The program does not embed this file. The contracts stand above the functions, in the C files.

---@class life.core
local core = {}

---@type table
core.rangeMetatable = {}

---@type string[]
core.orientations = {}

-- Calls and interrupts

---@param fn function|table which may be a class
---@return boolean ok, any result, boolean lackedMemory
function core.try(fn, ...) end

---@param fn function
---@param handler fun(problem: any): any
---@return boolean ok, any ...
function core.guard(fn, handler, ...) end

---@return boolean
function core.isInterrupted() end

---@param flag boolean
function core.setInterrupted(flag) end

---@class life.Hold: userdata
---@field __close function

---@return life.Hold
function core.holdSignals() end

---@return boolean
function core.isSignalWaiting() end

---@return integer bytes
function core.memoryUsed() end

-- Patterns and rules

---@param value any
---@return "Board"|"Plane"|nil
function core.patternType(value) end

---@generic P: life.Pattern
---@param pattern P
---@return P
function core.unmarked(pattern) end

---@param rule string
---@param pattern life.Pattern
---@return life.Board
function core.blankBoard(rule, pattern) end

---Where cells may lie, with all four edges inside.
---@param pattern life.Pattern
---@return integer top
---@return integer left
---@return integer bottom
---@return integer right
function core.extent(pattern) end

---@param text string
---@return life.Board|life.Plane
function core.parseQuietly(text) end

---@param text string
---@return string?
function core.formatOf(text) end

---@param pattern life.Pattern
---@return integer
function core.ruleStates(pattern) end

---@param rule string
---@return string? text, string? fingerprint
function core.ruleDefinition(rule) end

---@param text string
---@return string rule
function core.adoptRule(text) end

-- Pictures

---@param pattern life.Pattern
---@param options? life.PictureOptions
---@return string bytes
function core.png(pattern, options) end

---@param subject life.Pattern
---@param nextFrame life.Frames
---@param options? life.PictureOptions
---@return string bytes
function core.gif(subject, nextFrame, options) end

---@param pattern life.Pattern
---@param top integer
---@param left integer
---@param scale integer
---@param rows integer
---@param columns integer
---@param withStates? boolean
---@return string counts, string states
function core.rasterize(pattern, top, left, scale, rows, columns, withStates) end

---@param pattern life.Pattern
---@param options? life.PictureOptions
---@return string colours, boolean ruleHasColours
function core.palette(pattern, options) end

-- Files and text

---@param path string
---@return string?
function core.embedded(path) end

---@param prefix string
---@return string[]
function core.embeddedPaths(prefix) end

---@param path string
---@return "file"|"folder"|"other"|nil
function core.fileKind(path) end

---@param path string
---@return string?
function core.fileStamp(path) end

---@param path string
---@return string
function core.readText(path) end

---@param path string
---@param text string
function core.writeFile(path, text) end

---@param path string
---@param isPattern? boolean
function core.checkOutput(path, isPattern) end

---@param path string
---@return { isImage: boolean, keepsRule: boolean }? format
function core.formatFor(path) end

---@param path string
---@return life.Hold lock, string outcome
function core.lockFile(path) end

---@param text string
---@return string hexadecimal
function core.sha256(text) end

---@param word string
---@param list string[]
---@return string?
function core.nearestWord(word, list) end

-- The terminal

---@param file file*
---@return boolean
function core.isTerminal(file) end

---@param file file*
---@return integer? rows, integer? columns
function core.terminalSize(file) end

---@param fn fun(read: life.ReadBytes, write: fun(text: string))
---@param after fun(hasReturned: boolean, isKilled: boolean)
---@return boolean hadTerminal
function core.withScreen(fn, after) end

---@param fn function
---@return string warnings, any result
function core.catchWarnings(fn, ...) end

-- Workers

---@class life.WorkerGroup: userdata

---@param size integer
---@param settings life.WorkerSettings
---@param fn function
---@return life.WorkerGroup
function core.startWorkers(size, settings, fn) end

---@param group life.WorkerGroup
---@param index integer
---@param item any
function core.sendItem(group, index, item) end

---@param group life.WorkerGroup
---@return boolean
function core.hasRoomForItem(group) end

---@param group life.WorkerGroup
---@return integer ready, integer? failedIndex, string problem
function core.awaitResults(group) end

---@param group life.WorkerGroup
---@return integer index, any result
function core.receiveResult(group) end

---@return boolean
function core.isWorker() end

return core
