---@meta
-- Files
--
-- Patterns are read from RLE, plaintext, Life 1.05 and 1.06, Xlife's lists, dblife, MCell, macrocell,
-- apgcodes and grids of numbers, gzipped or not, and from PNG. A reader's doubts give Lua warnings,
-- which `getInfo` keeps. docs/formats.md tells what is forgiven without one.

---@class life.LoadOptions
---@field rule? string The rule of a text that names none, such as an apgcode or a grid of numbers. By default B3/S23.
---@field marks? boolean With `false`, a History, Super or Investigator file is read as two states.

---Reads a file, whose format is told from its content. It gives a Plane, or a Board for a rule
---with a grid suffix, for a grid of numbers (CSV), and for a PNG with a pixel to each cell.
---A file that is malformed, cut short or no pattern at all is an error that names the file and line.
---```lua
---life.pattern("acorn"):save("acorn.rle")
---print(life.load("acorn.rle"):countAlive()) --> 7
---```
---@param path string
---@param options? life.LoadOptions
---@return life.Pattern
function life.load(path, options) end

---Reads a pattern from a string, as `life.load` does from a file.
---```lua
---print(life.parse("bo$2bo$3o!") == life.parse(".O\n..O\nOOO")) --> true
---print(life.parse("xs4_33", { rule = "HighLife" }):getRule()) --> B36/S23
---```
---@param text string
---@param options? life.LoadOptions
---@return life.Pattern
function life.parse(text, options) end

---Gives a new Plane with a bundled pattern, whose corner is at (0, 0). Letter case, spaces and
---punctuation in the name do not matter, and the full name in its info works too.
---```lua
---print(life.pattern("Gosper gun"):getInfo().author) --> Bill Gosper, 1970
---```
---@param name string
---@return life.Plane
function life.pattern(name) end

---Lists the names of the bundled patterns, in alphabetical order.
---```lua
---print(life.patterns()[1]) --> acorn
---```
---@return string[]
function life.patterns() end

---Reads a picture as a new Board. A line that starts with `!` is a comment and every other line a
---row, in which `O` is alive and any other character dead. The Board is as wide as the longest row.
---It warns of a mark that may be meant as alive, and of a file that is meant for `life.load`.
---```lua
---life.pattern("glider"):save("glider.txt")
---print(life.readPattern("glider.txt"):getRows()) --> 3
---```
---@param path string
---@return life.Board
function life.readPattern(path) end

---The same as `life.readPattern`.
---```lua
---life.pattern("blinker"):save("blinker.txt")
---print(life.Board.readPattern("blinker.txt")) --> OOO
---```
---@param path string
---@return life.Board
function life.Board.readPattern(path) end

---@class life.Board
local Board = {}

---Replaces the Board's size, cells and info with a file's, read as by `life.readPattern`. The
---generation becomes 0; the rule and the wrapping stay. After an error the Board is as it was.
---```lua
---life.pattern("blinker"):save("blinker.txt")
---local board = life.Board(8, 8, { rule = "HighLife" })
---print(board:readPattern("blinker.txt"):getColumns()) --> 3
---```
---@param path string
---@return life.Board self
function Board:readPattern(path) end

---@class life.Pattern
local Pattern = {}

---Gives the pattern as the text of a file. RLE and macrocell keep everything; macrocell also suits
---patterns that are too large to list. Plaintext and CSV warn if they drop a rule or joined edges.
---Plaintext and Life 1.06 refuse a rule of more than two states.
---```lua
---print(life.parse("3o!"):encode()) --> 3o!
---print(life.parse("obo!"):encode("csv")) --> 1,0,1
---```
---@param format? "rle"|"cells"|"life106"|"mc"|"csv"|"svg" By default RLE.
---@param options? life.PictureOptions For `svg` only.
---@return string
function Pattern:encode(format, options) end

---Writes a file in the format of its extension: `.rle`, `.cells`, `.txt`, `.lif`, `.mc` or `.csv`,
---each also with `.gz`, or a picture as `.png` or `.svg`. The file is replaced in one step, so after
---an error the old one is whole. It warns if the format drops the rule, or if Golly would misread it.
---```lua
---life.pattern("gosper-gun"):after(1000000):save("gun.mc.gz")
---print(life.load("gun.mc.gz"):getGeneration()) --> 1000000
---```
---@generic P: life.Pattern
---@param self P
---@param path string
---@param options? life.PictureOptions For pictures only.
---@return P self
function Pattern:save(path, options) end
