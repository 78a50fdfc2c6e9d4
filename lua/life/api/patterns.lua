---@meta
-- Patterns
--
-- A pattern is a Board, which is a fixed grid, or a Plane, which is unbounded. Cells are (row,
-- column), counted from 0, with rows growing downward. A method that changes a pattern returns it,
-- except `step`. A pattern made from another keeps its rule, its generation and a copy of its info.
--
-- A cell has a state, from 0 to one less than its rule has. Every state but 0 is live.

---What Boards and Planes share. `a == b` holds when two patterns have the same type and the same
---states, and if they are Boards the same size; rule and generation do not count.
---@class life.Pattern
local Pattern = {}

---Gives a cell state 1. A cell outside a Board is an error, whether or not the Board wraps.
---```lua
---print(life.Board(1, 4):setAlive(0, 1):setAlive(0, 2)) --> .OO.
---```
---@generic T
---@param self T
---@param row integer
---@param column integer
---@return T self
function Pattern.setAlive(self, row, column) end

---Makes a cell dead.
---```lua
---print(life.Board(1, 4):randomize({ density = 1 }):setDead(0, 1)) --> O.OO
---```
---@generic T
---@param self T
---@param row integer
---@param column integer
---@return T self
function Pattern.setDead(self, row, column) end

---Tells whether a cell is live.
---```lua
---local board = life.Board(3, 3):setAlive(1, 2)
---print(board:isAlive(1, 2), board:isAlive(2, 1)) --> true false
---```
---@param row integer
---@param column integer
---@return boolean
function Pattern:isAlive(row, column) end

---Tells a cell's state.
---```lua
---local glider = life.pattern("glider"):setRule("Star Wars")
---print(glider:after(1):getState(0, 1)) --> 2
---```
---@param row integer
---@param column integer
---@return integer
function Pattern:getState(row, column) end

---Sets a cell's state. One that the rule lacks is an error.
---```lua
---print(life.Plane({ rule = "Brian's Brain" }):setState(0, 0, 2):getState(0, 0)) --> 2
---```
---@generic T
---@param self T
---@param row integer
---@param column integer
---@param state integer
---@return T self
function Pattern.setState(self, row, column, state) end

---Counts the cells in each live state that occurs.
---```lua
---local counts = life.pattern("glider"):setRule("Star Wars"):after(1):countStates()
---print(counts[1], counts[2]) --> 7 3
---```
---@return table<integer, integer>
function Pattern:countStates() end

---Makes a new pattern in which each live state that the map has is replaced.
---```lua
---local later = life.pattern("glider"):setRule("Star Wars"):after(1)
---print(later:withStates({ [2] = 0 }):countAlive()) --> 7
---```
---@generic T
---@param self T
---@param map table<integer, integer>
---@return T
function Pattern.withStates(self, map) end

---Counts the live cells: the population.
---```lua
---print(life.pattern("glider"):countAlive()) --> 5
---```
---@return integer population A float past 2^63.
function Pattern:countAlive() end

---Counts the neighbours of a cell that its rule counts, under the pattern's topology: state 1 in
---Generations and long-range rules, the states that a marked rule takes for alive, and otherwise
---all live ones.
---```lua
---print(life.pattern("glider"):countNeighbors(1, 1)) --> 5
---```
---@param row integer
---@param column integer
---@return integer
function Pattern:countNeighbors(row, column) end

---Tells whether a cell will be live in the next generation.
---```lua
---print(life.pattern("glider"):willLive(1, 0)) --> true
---```
---@param row integer
---@param column integer
---@return boolean
function Pattern:willLive(row, column) end

---Advances the pattern in place. One long step is much faster than many short ones. After an error
---or Ctrl-C the pattern is whole, and `getGeneration` tells how far it came. A lack of memory
---leaves it where it began.
---```lua
---local glider = life.pattern("glider")
---print(glider:step(400)) --> true
---print(glider:getBounds()) --> 100 100 3 3
---```
---@param generations? integer Default 1.
---@return boolean changed Whether any cell now differs from before the call.
function Pattern:step(generations) end

---Makes a new pattern that is some generations on, and leaves this one as it is.
---```lua
---local glider = life.pattern("glider")
---print(glider:after(4) == glider:shifted(1, 1)) --> true
---```
---@generic T
---@param self T
---@param generations integer
---@return T
function Pattern.after(self, generations) end

---Makes a copy that changes independently.
---```lua
---local glider = life.pattern("glider")
---local copy = glider:clone():setDead(0, 1)
---print(glider:countAlive(), copy:countAlive()) --> 5 4
---```
---@generic T
---@param self T
---@return T
function Pattern.clone(self) end

---Tells the generation. Stepping advances it, and reading a pattern sets it.
---```lua
---print(life.pattern("glider"):after(30):getGeneration()) --> 30
---```
---@return integer
function Pattern:getGeneration() end

---Tells the rule, in its canonical spelling and without a grid suffix.
---```lua
---print(life.Board(8, 8):getRule()) --> B3/S23
---```
---@return string
function Pattern:getRule() end

---Sets the rule, in any spelling that `life.rule` takes. On a Board it may have a grid suffix
---of the Board's size. A cell whose state the new rule lacks is an error, and nothing changes.
---```lua
---print(life.Board(8, 8):setRule("HighLife"):getRule()) --> B36/S23
---```
---@generic T
---@param self T
---@param rule string
---@return T self
function Pattern.setRule(self, rule) end

---Finds the bounding box of the live cells. With none, it returns nil.
---```lua
---print(life.Board(9, 9):setAlive(2, 3):setAlive(4, 8):getBounds()) --> 2 3 3 6
---```
---@return integer? top
---@return integer left
---@return integer rows
---@return integer columns
function Pattern:getBounds() end

---Iterates over the live cells in reading order. Changing the pattern meanwhile is an error.
---```lua
---for row, column in life.pattern("glider"):cells() do
---  print(row, column)
---end
---```
---@return fun(): integer, integer, integer iterator Gives the row, the column and the state.
function Pattern:cells() end

---Makes every cell dead. The rule and the generation stay.
---```lua
---print(life.pattern("glider"):clear():countAlive()) --> 0
---```
---@generic T
---@param self T
---@return T self
function Pattern.clear(self) end

---Blends in another pattern, with its (0, 0) at the given cell. If a live cell would miss a Board,
---or has a state that the rule lacks, that is an error and nothing changes. "or" overwrites with the
---other's live cells. "and" keeps, and "erase" clears, the cells where the other is live. "xor" clears
---where both are, and is otherwise "or".
---```lua
---local glider = life.pattern("glider")
---local board = life.Board(20, 20):paste(glider, 0, 0):paste(glider, 10, 5)
---print(board:countAlive()) --> 10
---```
---@generic T
---@param self T
---@param other life.Pattern
---@param row integer
---@param column integer
---@param mode? "or"|"xor"|"and"|"erase" Default "or".
---@return T self
function Pattern.paste(self, other, row, column, mode) end

---Makes a new pattern of the cells in a rectangle, whose corner becomes (0, 0).
---```lua
---print(life.pattern("glider"):cropped(2, 0, 1, 3)) --> OOO
---```
---@generic T
---@param self T
---@param top integer
---@param left integer
---@param rows integer
---@param columns integer
---@return T
function Pattern.cropped(self, top, left, rows, columns) end

---Makes a new pattern, turned or mirrored. A Board turns as a whole grid and a Plane about cell
---(0, 0). "rotate90" is clockwise: it takes (r, c) to (c, -r). "flipRows" swaps top and bottom.
---Turning and stepping commute only where the rule has that symmetry. In a hexagonal rule they do so
---just for "rotate180", "transpose" and "antitranspose".
---```lua
---local row = life.Board(1, 3):setAlive(0, 0)
---print(row:transformed("flipColumns")) --> ..O
---```
---@generic T
---@param self T
---@param name "identity"|"rotate90"|"rotate180"|"rotate270"|"flipRows"|"flipColumns"|"transpose"|"antitranspose"
---@return T
function Pattern.transformed(self, name) end

---@class life.HashOptions
---@field anyOrientation? boolean Ignore the eight orientations too.

---Hashes the live cells and their states, wherever they lie. The values may change between releases.
---```lua
---local glider = life.pattern("glider")
---print(glider:hash() == glider:after(4):hash()) --> true
---```
---@param options? life.HashOptions
---@return integer
function Pattern:hash(options) end

---Draws a whole Board, or a Plane's bounding box, with `O` for a live cell and `.` for a dead one.
---An empty Plane gives "". `tostring(p)` and `print(p)` do the same.
---```lua
---print(life.Board(1, 3):setAlive(0, 1):tostring()) --> .O.
---```
---@return string
function Pattern:tostring() end

---The same as `tostring`.
---```lua
---print(life.Board(1, 3):setAlive(0, 1):toString()) --> .O.
---```
---@return string
function Pattern:toString() end

---Makes a Board of a Plane's bounding box, or of a whole Board, with dead cells around it. Under B0,
---a Plane's cells and background become true states. On a triangular grid there may be one more
---column on the left, so that each triangle keeps its direction.
---```lua
---local board = life.pattern("glider"):toBoard(10)
---print(board:getRows(), board:getColumns()) --> 23 23
---```
---@param margin? integer The dead cells on each side. Default 0.
---@return life.Board
function Pattern:toBoard(margin) end

---Makes a Plane with the same cells. Under B0, it has those that differ from its background.
---```lua
---local soup = life.Board(16, 16):randomize({ seed = 1 }):toPlane()
---print(soup:after(1000):getBounds())
---```
---@return life.Plane
function Pattern:toPlane() end

---@class life.Info
---@field name? string
---@field author? string
---@field comments string[]
---@field warnings string[] The warnings that reading the pattern gave.

---Gives the pattern's own table of notes, which may be changed. Saving keeps the name, the author
---and the comments where the format can.
---```lua
---local board = life.Board(8, 8)
---board:getInfo().name = "Empty room"
---print(board:clone():getInfo().name) --> Empty room
---```
---@return life.Info
function Pattern:getInfo() end

---A fixed grid. Unless it wraps, everything outside it is dead, in B0 rules too.
---@class life.Board: life.Pattern
local Board = {}

---@class life.BoardOptions
---@field rule? string Default "B3/S23".
---@field wrapping? boolean Default false.

---@class life.BoardClass
---@overload fun(rows: integer, columns: integer, options?: life.BoardOptions): life.Board
life.Board = {}

---Makes a Board of dead cells. `life.Board(...)` is the same call.
---```lua
---local board = life.Board.new(20, 30, { rule = "B36/S23", wrapping = true })
---print(board:getTopology()) --> T30,20
---```
---@param rows integer From 1 to 2^31 - 1, as are the columns.
---@param columns integer
---@param options? life.BoardOptions
---@return life.Board
function life.Board.new(rows, columns, options) end

---Makes a Board from lists of equal length, one for each row.
---```lua
---print(life.Board.fromTable({ { true, false, true } })) --> O.O
---```
---@param rows (boolean|integer)[][] States, or booleans for 0 and 1.
---@param options? life.BoardOptions
---@return life.Board
function life.Board.fromTable(rows, options) end

---Gives the cells as a list of rows. Lists count from 1, so cell (r, c) is at `[r + 1][c + 1]`.
---```lua
---print(life.Board(2, 2):setAlive(0, 1):toTable()[1][2]) --> true
---```
---@return boolean[][]|integer[][] rows Integers if the rule has more than two states.
function Board:toTable() end

---Tells the height.
---```lua
---print(life.Board(20, 30):getRows()) --> 20
---```
---@return integer
function Board:getRows() end

---Tells the width.
---```lua
---print(life.Board(20, 30):getColumns()) --> 30
---```
---@return integer
function Board:getColumns() end

---Makes the edges wrap around, as on a torus, or stop. Wrapping is modulo, so on a Board 1 or 2
---cells wide a neighbour counts more than once.
---```lua
---local board = life.Board(5, 5):setAlive(0, 0)
---print(board:setWrapping(true):countNeighbors(4, 4)) --> 1
---```
---@param wrapping boolean
---@return life.Board self
function Board:setWrapping(wrapping) end

---Tells whether the edges wrap around.
---```lua
---print(life.Board(5, 5):isWrapping()) --> false
---```
---@return boolean
function Board:isWrapping() end

---Joins the edges as a grid suffix of Golly's says: a plane `P30,20`, a torus `T30,20`, a shifted
---torus `T30+5,20`, a Klein bottle `K30*,20`, a cross-surface `C30,20` or a sphere `S30`. The width
---comes first, and the size must be the Board's.
---```lua
---print(life.Board(20, 30):setTopology("K30*,20"):isWrapping()) --> true
---```
---@param suffix string
---@return life.Board self
function Board:setTopology(suffix) end

---Tells how the edges join, as a grid suffix.
---```lua
---print(life.Board(20, 30):getTopology()) --> P30,20
---```
---@return string
function Board:getTopology() end

---@class life.RandomizeOptions
---@field density? number The chance that a cell is live. Default 0.5.
---@field seed? integer|string 1 equals "1". By default it is drawn from `math.random`.

---Replaces every cell with a random 0 or 1. A seed gives the same cells on every machine, kernel and
---release: the generator is SplitMix64, started from the 64-bit FNV-1a hash of the seed's text.
---```lua
---local a = life.Board(64, 64):randomize({ density = 0.3, seed = 7 })
---local b = life.Board(64, 64):randomize({ density = 0.3, seed = "7" })
---print(a == b) --> true
---```
---@param options? life.RandomizeOptions
---@return life.Board self
function Board:randomize(options) end

---An unbounded grid, whose coordinates may be negative and lie within 2^62 of the origin.
---@class life.Plane: life.Pattern
local Plane = {}

---@class life.PlaneOptions
---@field rule? string Default "B3/S23".
---@field engine? "auto"|"tiles"|"hashlife" See `setEngine`.

---@class life.PlaneClass
---@overload fun(options?: life.PlaneOptions): life.Plane
life.Plane = {}

---Makes an empty Plane. `life.Plane(...)` is the same call.
---```lua
---local plane = life.Plane.new({ rule = "HighLife" }):setAlive(-5, 1 << 40)
---print(plane:getBounds()) --> -5 1099511627776 1 1
---```
---@param options? life.PlaneOptions
---@return life.Plane
function life.Plane.new(options) end

---Makes a new Plane with every cell moved.
---```lua
---print(life.pattern("glider"):shifted(-10, 20):getBounds()) --> -10 20 3 3
---```
---@param dRow integer
---@param dColumn integer
---@return life.Plane
function Plane:shifted(dRow, dColumn) end

---Chooses how the Plane is stepped, which changes only the speed. "tiles" suits chaos, "hashlife"
---suits long runs of regular patterns, and "auto", the default, moves between them.
---```lua
---local glider = life.pattern("glider"):setEngine("hashlife")
---print((glider:after(1 << 40):getBounds())) --> 274877906944
---```
---@param name "auto"|"tiles"|"hashlife"
---@return life.Plane self
function Plane:setEngine(name) end

---Gives the grid suffix of a tube or a strip, or nil on the whole plane.
---```lua
---print(life.Plane({ rule = "B3/S23:T12,0" }):getTopology()) --> T12,0
---```
---@return string?
function Plane:getTopology() end
