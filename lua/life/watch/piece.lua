-- Live cells that lie over a page without being part of it.
--
-- A piece is never changed: moving, turning or advancing it gives another. Its box is tight around
-- its cells and always lies on the page. All work is done by the methods of whole patterns, so a
-- piece may be as large as any Plane.
local boxes = require("life.watch.boxes")
local core = require("life.core")
local life = require("life")
local sketch = require("life.terminal.sketch")

---@class life.Piece
---@field page life.Pattern what lies under it
---@field box life.Box
---@field cells life.Plane with the corner of the box at (0, 0)
---@field private placedCells? life.Plane what `inPlace` gave
local Piece = {}
Piece.__index = Piece

---@alias life.Turn "right"|"left"|"leftRight"|"topBottom"

---Hexagons and triangles have no quarter turn, and the mirrors of the hexagonal grid are diagonal
---when it is drawn as squares.
---@type table<string, table<life.Turn, string>>
local ORIENTATIONS <const> = {
  square = {
    right = "rotate90",
    left = "rotate270",
    leftRight = "flipColumns",
    topBottom = "flipRows",
  },
  hexagonal = {
    right = "rotate180",
    left = "rotate180",
    leftRight = "transpose",
    topBottom = "antitranspose",
  },
  triangular = {
    right = "rotate180",
    left = "rotate180",
    leftRight = "flipColumns",
    topBottom = "flipRows",
  },
}

---The cells of a piece count from 0, so they have half of a Plane's coordinates.
local LONGEST_SIDE <const> = 1 << 62

---Finding the objects in more cells than this would keep the keys waiting.
local MOST_REWOUND <const> = 2000

---@param page life.Pattern
---@return life.RuleInfo
local function ruleOf(page)
  return life.ruleInfo(page:getRule())
end

---An empty Plane for a page's cells. If the page's rule runs on no Plane, one with as many states
---stands in.
---@param page life.Pattern
---@return life.Plane
local function planeFor(page)
  local ok, plane = pcall(life.Plane.new, { rule = page:getRule() })
  return ok and plane or life.Plane.new({ rule = "/2/" .. core.ruleStates(page) })
end

---@param page life.Pattern
---@param pattern life.Pattern with live cells
---@return life.Plane cells with the corner of their bounds at (0, 0)
---@return life.Box bounds
local function cornered(page, pattern)
  local bounds = assert(boxes.around(pattern))
  return planeFor(page):paste(pattern, -bounds.top, -bounds.left), bounds
end

---On a triangular grid, a move by an odd number of cells would turn each triangle upside down.
---@param box life.Box
---@return integer
local function parityOf(box)
  return (box.top + box.left) % 2
end

---How a piece is put on its page.
---@class life.Fitting
---@field parity integer that its box must have on a triangular grid
---@field lean? integer the way to go by one column for that; by default, a second time goes back
---@field staysWhole? boolean whether it must not run over an edge that wraps

---Makes a piece as near to the wanted box as it fits.
---@param page life.Pattern
---@param cells life.Plane
---@param wanted life.Box
---@param fitting life.Fitting
---@return life.Piece
local function fitted(page, cells, wanted, fitting)
  local nearest = boxes.fit(page, wanted, not fitting.staysWhole) or wanted
  local lean = fitting.lean or nearest.left % 2 == 0 and 1 or -1
  local isTriangular = ruleOf(page).grid == "triangular"
  for _, right in ipairs({ 0, lean, -lean }) do
    local tried = boxes.new(nearest.top, nearest.left + right, nearest.rows, nearest.columns)
    local box = boxes.fit(page, tried, not fitting.staysWhole)
    if box and (not isTriangular or parityOf(box) == fitting.parity) then
      return setmetatable({ page = page, box = box, cells = cells }, Piece)
    end
  end
  local size = ("%d wide and %d high"):format(wanted.columns, wanted.rows)
  local edges = core.patternType(page) == "Board" and "the Board" or "between the edges"
  error(("the pattern, %s, does not fit %s"):format(size, edges), 0)
end

---Makes a piece of cells whose (0, 0) lies at a cell of the page.
---@param page life.Pattern
---@param pattern life.Pattern with live cells
---@param row integer
---@param column integer
---@return life.Piece
local function lyingAt(page, pattern, row, column)
  local cells, bounds = cornered(page, pattern)
  local box = boxes.new(row + bounds.top, column + bounds.left, bounds.rows, bounds.columns)
  return fitted(page, cells, box, { parity = parityOf(box) })
end

---Makes a piece of another pattern's live cells, with their corner as near to a cell as they fit.
---@param page life.Pattern
---@param pattern life.Pattern with live cells
---@param row integer
---@param column integer
---@return life.Piece
function Piece.new(page, pattern, row, column)
  local cells, bounds = cornered(page, pattern)
  local box = boxes.new(row, column, bounds.rows, bounds.columns)
  return fitted(page, cells, box, { parity = parityOf(bounds), lean = 1, staysWhole = true })
end

---Makes a piece of the live cells that a pattern has in a box, in the same place over a page.
---@param page life.Pattern
---@param pattern life.Pattern of the page's size and grid
---@param box life.Box
---@return life.Piece? piece nil if there are none
function Piece.copiedFrom(page, pattern, box)
  if math.max(box.rows, box.columns) > LONGEST_SIDE then
    error("a piece cannot be more than 2^62 cells across", 0)
  end
  local cells = planeFor(page)
  for _, part in ipairs(boxes.parts(page, box)) do
    cells:paste(pattern:cropped(boxes.unpack(part)), part.down, part.right)
  end
  return cells:getBounds() and lyingAt(page, cells, box.top, box.left)
end

---The same piece, over a copy of its page from which its cells are erased.
---@return life.Piece
function Piece:lifted()
  local page = self.page:clone():paste(self:inPlace(), 0, 0, "erase")
  local piece = { page = page, box = self.box, cells = self.cells, placedCells = self.placedCells }
  return setmetatable(piece, Piece)
end

---@return life.Plane cells with the coordinates that they have on the page
function Piece:inPlace()
  if self.placedCells then return self.placedCells end
  local placed, parts = planeFor(self.page), boxes.parts(self.page, self.box)
  for _, part in ipairs(parts) do
    local cells = #parts == 1 and self.cells
      or self.cells:cropped(part.down, part.right, part.rows, part.columns)
    placed:paste(cells, part.top, part.left)
  end
  self.placedCells = placed
  return placed
end

---@return life.Plane cells in one part near (0, 0), where each triangle keeps its direction
function Piece:alone()
  local isTriangular = ruleOf(self.page).grid == "triangular"
  return self.cells:shifted(0, isTriangular and parityOf(self.box) or 0)
end

---@param other life.Piece
---@return boolean whether both have the same cells in the same place
function Piece:equals(other)
  local isThere = self.box.top == other.box.top and self.box.left == other.box.left
  return isThere and self.cells == other.cells
end

---@param down integer
---@param right integer
---@return life.Piece
function Piece:moved(down, right)
  local box = self.box
  local wanted = boxes.new(box.top + down, box.left + right, box.rows, box.columns)
  local lean = right > 0 and 1 or right < 0 and -1 or nil
  return fitted(self.page, self.cells, wanted, { parity = parityOf(box), lean = lean })
end

---Turns or flips it about its middle. Rounding is toward zero, so that turns do not make it wander.
---@param turn life.Turn
---@return life.Piece
function Piece:turned(turn)
  local box, orientation = self.box, ORIENTATIONS[ruleOf(self.page).grid][turn]
  local cells, bounds = cornered(self.page, self.cells:transformed(orientation))
  local excess = box.rows - bounds.rows
  local down = excess < 0 and -(-excess // 2) or excess // 2
  local wanted = boxes.new(box.top + down, box.left - down, bounds.rows, bounds.columns)
  -- A triangle that is mirrored from top to bottom must land on a cell of the other direction.
  local parity = parityOf(box) + parityOf(bounds) + (orientation == "flipColumns" and 0 or 1)
  return fitted(self.page, cells, wanted, { parity = parity % 2 })
end

---The generations in one step of a piece. Where the background strobes, that is two, since a piece
---must agree with its page about the background.
---@return integer
function Piece:stride()
  return ruleOf(self.page).strobes and 2 or 1
end

---The next generation of the piece, as if it were alone between the page's edges.
---@return life.Piece
function Piece:advanced()
  local page, generations = self.page, self:stride()
  local alone = page:clone():clear():paste(self:inPlace(), 0, 0)
  alone:step(generations)
  ---@cast page life.Board|life.Plane
  local isTwisted = (page:getTopology() or ""):find("[KCS+-]")
  local reach = isTwisted and boxes.between(sketch.extent(page))
    or boxes.grow(page, self.box, generations * ruleOf(page).radius)
  return Piece.copiedFrom(page, alone, reach)
    or error("the piece would die out in its next generation", 0)
end

---The generation before, which only spaceships, oscillators and still lifes are sure to have.
---@return life.Piece
function Piece:rewound()
  local cells = self:alone()
  if cells:countAlive() <= MOST_REWOUND and cells:getRule() == self.page:getRule() then
    local ok, earlier = pcall(cells.rewound, cells, self:stride())
    local _, left = cells:getBounds()
    if ok then return lyingAt(self.page, earlier, self.box.top, self.box.left - left) end
    if not tostring(earlier):find("cannot rewind") then error(earlier, 0) end
  end
  error("only small periodic objects can be taken back; u undoes N", 0)
end

return Piece
