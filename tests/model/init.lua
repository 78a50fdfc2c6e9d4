-- Boards and Planes, cell by cell and with no tricks: what the fast paths are tested against.
-- The methods have the names and meanings of the real ones, and expect sound arguments.
local grid = require("model.grid")
local rule = require("model.rule")

local Model = {}
Model.__index = Model

local LIFE <const> = rule.parse("B3/S23")
local NO_CELLS <const> = {}

---An empty Plane, or with a grid suffix a Board.
function Model.new(suffix)
  local surface = suffix and grid.parse(suffix)
  return setmetatable({ live = {}, rule = LIFE, generation = 0, grid = surface }, Model)
end

---The model of a real pattern as it is now.
function Model.of(pattern)
  local model = Model.new(pattern.getTopology and pattern:getTopology()):setRule(pattern:getRule())
  model.generation = pattern:getGeneration()
  for row, column in pattern:cells() do
    model:setAlive(row, column)
  end
  return model
end

function Model:setRule(text)
  self.rule = rule.parse(text)
  return self
end

function Model:setTopology(suffix)
  self.grid = grid.parse(suffix)
  return self
end

function Model:getGeneration()
  return self.generation
end

-- Cells

function Model:has(row, column)
  if not self.grid then return true end
  return row >= 0 and row < self.grid.rows.size and column >= 0 and column < self.grid.columns.size
end

function Model:isAlive(row, column)
  return (self.live[row] or NO_CELLS)[column] == true
end

function Model:setAlive(row, column)
  self.live[row] = self.live[row] or {}
  self.live[row][column] = true
  return self
end

function Model:setDead(row, column)
  if self.live[row] then self.live[row][column] = nil end
  return self
end

function Model:clear()
  self.live = {}
  return self
end

local function sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

function Model:cells()
  return coroutine.wrap(function()
    for _, row in ipairs(sortedKeys(self.live)) do
      for _, column in ipairs(sortedKeys(self.live[row])) do
        coroutine.yield(row, column)
      end
    end
  end)
end

function Model:countAlive()
  local count = 0
  for _ in self:cells() do
    count = count + 1
  end
  return count
end

function Model:getBounds()
  local top, left, bottom, right
  for row, column in self:cells() do
    top, bottom = top or row, row
    left, right = math.min(left or column, column), math.max(right or column, column)
  end
  if not top then return nil end
  return top, left, bottom - top + 1, right - left + 1
end

---The whole of a Board, or the bounds of a Plane.
function Model:frame()
  if not self.grid then return self:getBounds() end
  return 0, 0, self.grid.rows.size, self.grid.columns.size
end

function Model:__tostring()
  local top, left, rows, columns = self:frame()
  local lines = {}
  for row = 1, rows or 0 do
    local line = {}
    for column = 1, columns do
      line[column] = self:isAlive(top + row - 1, left + column - 1) and "O" or "."
    end
    lines[row] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

function Model:sameCells(other)
  for row, column in self:cells() do
    if not other:isAlive(row, column) then return false end
  end
  return self:countAlive() == other:countAlive()
end

-- Generations

function Model:neighbourhood(row, column)
  local cells = 0
  for r = row - 1, row + 1 do
    for c = column - 1, column + 1 do
      local atRow, atColumn = r, c
      if not self:has(r, c) then
        atRow, atColumn = grid.locate(self.grid, r, c)
      end
      cells = cells << 1 | (atRow and self:isAlive(atRow, atColumn) and 1 or 0)
    end
  end
  return cells
end

function Model:countNeighbors(row, column)
  return rule.countBits(self:neighbourhood(row, column) & self.rule.ring)
end

function Model:willLive(row, column)
  return self.rule.lives[self:neighbourhood(row, column)]
end

---Each live cell tells the nine places around it.
local function tellAround(heard, row, column)
  local bit = 1
  for r = row - 1, row + 1 do
    local line = heard[r] or {}
    heard[r] = line
    for c = column - 1, column + 1 do
      line[c] = (line[c] or 0) | bit
      bit = bit << 1
    end
  end
end

---On a Board every cell has a say, since B0 rules give birth from nothing, and the edges have
---neighbours elsewhere.
local function completeGrid(self, heard)
  local rows, columns = self.grid.rows.size, self.grid.columns.size
  for row = 0, rows - 1 do
    heard[row] = heard[row] or {}
    for column = 0, columns - 1 do
      local atEdge = row == 0 or row == rows - 1 or column == 0 or column == columns - 1
      heard[row][column] = atEdge and self:neighbourhood(row, column) or heard[row][column] or 0
    end
  end
end

local function stepOnce(self)
  local heard = {}
  for row, line in pairs(self.live) do
    for column in pairs(line) do
      tellAround(heard, row, column)
    end
  end
  if self.grid then completeGrid(self, heard) end
  self:clear()
  for row, line in pairs(heard) do
    for column, cells in pairs(line) do
      if self.rule.lives[cells] and self:has(row, column) then self:setAlive(row, column) end
    end
  end
  self.generation = self.generation + 1
end

function Model:step(generations)
  local before = self:clone()
  for _ = 1, generations or 1 do
    stepOnce(self)
  end
  return not self:sameCells(before)
end

function Model:after(generations)
  local copy = self:clone()
  copy:step(generations)
  return copy
end

-- Shapes

---A new model on a grid, or none, with each live cell where `move` puts it, if anywhere.
function Model:mapped(surface, move)
  local image = Model.new()
  image.rule, image.generation, image.grid = self.rule, self.generation, surface
  for fromRow, fromColumn in self:cells() do
    local row, column = move(fromRow, fromColumn)
    if row then image:setAlive(row, column) end
  end
  return image
end

local function moveBy(dRow, dColumn)
  return function(row, column)
    return row + dRow, column + dColumn
  end
end

---A grid of another size, which wraps if this one does.
local function resized(self, rows, columns)
  local wraps = self.grid and self.grid.surface ~= "P"
  return grid.parse(("%s%d,%d"):format(wraps and "T" or "P", columns, rows))
end

function Model:clone()
  return self:mapped(self.grid, moveBy(0, 0))
end

function Model:shifted(dRow, dColumn)
  return self:mapped(nil, moveBy(dRow, dColumn))
end

function Model:toPlane()
  return self:shifted(0, 0)
end

function Model:toBoard(margin)
  if self.grid and margin == 0 then return self:clone() end
  local top, left, rows, columns = self:frame()
  local surface = resized(self, (rows or 1) + 2 * margin, (columns or 1) + 2 * margin)
  return self:mapped(surface, moveBy(margin - (top or 0), margin - (left or 0)))
end

function Model:cropped(top, left, rows, columns)
  return self:mapped(self.grid and resized(self, rows, columns), function(row, column)
    row, column = row - top, column - left
    if row >= 0 and row < rows and column >= 0 and column < columns then return row, column end
  end)
end

---Each turn as the matrix that multiplies (row, column).
Model.turns = {
  identity = { 1, 0, 0, 1 },
  rotate90 = { 0, 1, -1, 0 },
  rotate180 = { -1, 0, 0, -1 },
  rotate270 = { 0, -1, 1, 0 },
  flipRows = { -1, 0, 0, 1 },
  flipColumns = { 1, 0, 0, -1 },
  transpose = { 0, 1, 1, 0 },
  antitranspose = { 0, -1, -1, 0 },
}
Model.turnNames = sortedKeys(Model.turns)

---A Board comes out with dead edges or as a plain torus.
function Model:transformed(name)
  local a, b, c, d = table.unpack(Model.turns[name])
  local function turn(row, column)
    return a * row + b * column, c * row + d * column
  end
  if not self.grid then return self:mapped(nil, turn) end
  local farRow, farColumn = turn(self.grid.rows.size - 1, self.grid.columns.size - 1)
  local surface = resized(self, math.abs(farRow) + 1, math.abs(farColumn) + 1)
  local back = moveBy(-math.min(farRow, 0), -math.min(farColumn, 0))
  return self:mapped(surface, function(row, column)
    return back(turn(row, column))
  end)
end

---Whether every live cell of `other` would land inside.
function Model:fits(other, atRow, atColumn)
  for row, column in other:cells() do
    if not self:has(row + atRow, column + atColumn) then return false end
  end
  return true
end

function Model:paste(other, atRow, atColumn, mode)
  local before = self:clone()
  other = other:shifted(atRow, atColumn)
  if mode == "and" then self:clear() end
  for row, column in other:cells() do
    local was = before:isAlive(row, column)
    local outcomes = { ["or"] = true, xor = not was, ["and"] = was, erase = false }
    self[outcomes[mode or "or"] and "setAlive" or "setDead"](self, row, column)
  end
  return self
end

---Ignores how a Board's edges are joined.
function Model:find(other)
  local plane, places = self:toPlane(), {}
  local firstRow, firstColumn = other:cells()()
  local shape = other:toPlane()
  local function isAt(dRow, dColumn)
    for row, column in shape:cells() do
      if plane:neighbourhood(row + dRow, column + dColumn) ~= shape:neighbourhood(row, column) then
        return false
      end
    end
    return true
  end
  for row, column in self:cells() do
    local place = { row = row - firstRow, column = column - firstColumn }
    if isAt(place.row, place.column) then places[#places + 1] = place end
  end
  return places
end

return Model
