-- What part of a pattern the viewer shows, and how large.
local boxes = require("life.watch.boxes")
local sketch = require("life.terminal.sketch")

---@class life.Camera
---@field row integer the cell at the centre
---@field column integer
---@field zoom integer a position in `zooms`
---@field rows integer the size of the picture, in pixels
---@field columns integer
---@field covered integer the rows of pixels at the bottom that lie under a line of text
---@field private extent integer[] as from sketch.extent
local Camera = {}
Camera.__index = Camera

---From the nearest to the farthest.
---@type { scale: integer, magnify: integer }[]
local zooms = {}
for _, magnify in ipairs({ 8, 4, 2, 1 }) do
  zooms[#zooms + 1] = { scale = 1, magnify = magnify }
end
while zooms[#zooms].scale < sketch.COARSEST do
  zooms[#zooms + 1] = { scale = sketch.coarser(zooms[#zooms].scale), magnify = 1 }
end

local NEAREST_FIT <const> = 3

---@param pattern life.Pattern
---@return life.Camera
function Camera.new(pattern)
  local camera = { row = 0, column = 0, zoom = NEAREST_FIT, rows = 1, columns = 1, covered = 0 }
  setmetatable(camera, Camera):confineTo(pattern)
  return camera
end

---Keeps the centre where the pattern may have cells.
---@param pattern life.Pattern
function Camera:confineTo(pattern)
  self.extent = { sketch.extent(pattern) }
  self:centreOn(self.row, self.column)
end

---@param row integer
---@param column integer
function Camera:centreOn(row, column)
  self.row, self.column = self:nearestCell(row, column)
end

---@param row integer
---@param column integer
---@return integer row of the nearest cell that exists
---@return integer column
function Camera:nearestCell(row, column)
  local top, left, bottom, right = table.unpack(self.extent)
  return math.max(top, math.min(row, bottom)), math.max(left, math.min(column, right))
end

---@return life.View
function Camera:view()
  local scale, magnify = zooms[self.zoom].scale, zooms[self.zoom].magnify
  return {
    top = self.row // scale - self.rows // magnify // 2,
    left = self.column // scale - self.columns // magnify // 2,
    rows = self.rows,
    columns = self.columns,
    scale = scale,
    magnify = magnify,
  }
end

---Whether all of a rectangle of cells is in the picture.
---@param top integer
---@param left integer
---@param rows integer
---@param columns integer
---@return boolean
function Camera:shows(top, left, rows, columns)
  local view = self:view()
  local bottom, right = top + (rows - 1), left + (columns - 1)
  return top // view.scale >= view.top
    and left // view.scale >= view.left
    and bottom // view.scale < view.top + (view.rows - self.covered) // view.magnify
    and right // view.scale < view.left + view.columns // view.magnify
end

---Centres on a rectangle, and takes the nearest zoom that shows it, from `nearest` on.
---@param top integer
---@param left integer
---@param rows integer
---@param columns integer
---@param nearest? integer
function Camera:fit(top, left, rows, columns, nearest)
  self.row, self.column = top + rows // 2, left + columns // 2
  self.zoom = nearest or NEAREST_FIT
  while self.zoom < #zooms and not self:shows(top, left, rows, columns) do
    self.zoom = self.zoom + 1
  end
end

---@param steps integer positive to zoom out
function Camera:zoomBy(steps)
  self.zoom = math.max(1, math.min(self.zoom + steps, #zooms))
end

---Zooms in, if need be, until a cell is so many pixels wide.
---@param pixels integer
function Camera:magnify(pixels)
  while zooms[self.zoom].magnify < pixels do
    self.zoom = self.zoom - 1
  end
end

---A coordinate that moves by pixels and stops at the ends, with no sum that could overflow.
---@param from integer
---@param pixels integer
---@param scale integer
---@param least integer
---@param most integer
---@return integer
local function moved(from, pixels, scale, least, most)
  if pixels > (most - from) // scale then return most end
  if -pixels > (from - least) // scale then return least end
  return from + pixels * scale
end

---Moves by cells, or by pixels if those are larger.
---@param down integer
---@param right integer
function Camera:shift(down, right)
  local scale, extent = zooms[self.zoom].scale, self.extent
  self.row = moved(self.row, down, scale, extent[1], extent[3])
  self.column = moved(self.column, right, scale, extent[2], extent[4])
end

---Moves by eighths of the picture.
---@param down integer
---@param right integer
function Camera:pan(down, right)
  local magnify = zooms[self.zoom].magnify
  local height, width = self.rows // magnify // 8, self.columns // magnify // 8
  self:shift(down * math.max(height, 1), right * math.max(width, 1))
end

---How far a pixel is from the centre, as `shift` counts.
---@param y integer from 0
---@param x integer
---@return integer down
---@return integer right
function Camera:offsetOf(y, x)
  local magnify = zooms[self.zoom].magnify
  return y // magnify - self.rows // magnify // 2, x // magnify - self.columns // magnify // 2
end

---The cells in a distance as `shift` counts it, but no more than can be added to a coordinate.
---@param pixels integer
---@return integer
function Camera:cellsIn(pixels)
  return moved(0, pixels, zooms[self.zoom].scale, -sketch.COARSEST, sketch.COARSEST)
end

---The cells that share a pixel with one that exists.
---@param row integer
---@param column integer
---@return life.Box
function Camera:pixelAround(row, column)
  local scale = zooms[self.zoom].scale
  local top, left = row - row % scale, column - column % scale
  local bottom, right = self:nearestCell(top + (scale - 1), left + (scale - 1))
  top, left = self:nearestCell(top, left)
  return boxes.between(top, left, bottom, right)
end

---The cells under a rectangle of pixels, or else the nearest that exist.
---@param y integer from 0
---@param x integer
---@param rows integer
---@param columns integer
---@return life.Box
function Camera:cellsUnder(y, x, rows, columns)
  local scale, extent = zooms[self.zoom].scale, self.extent
  local function under(down, right)
    local row = moved(self.row, down, scale, extent[1], extent[3])
    return self:pixelAround(row, moved(self.column, right, scale, extent[2], extent[4]))
  end
  local last = under(self:offsetOf(y + rows - 1, x + columns - 1))
  return boxes.join(under(self:offsetOf(y, x)), last)
end

---Changes the zoom, while what is under a pixel stays there.
---@param y integer
---@param x integer
---@param zoom fun()
function Camera:zoomAbout(y, x, zoom)
  self:shift(self:offsetOf(y, x))
  zoom()
  local down, right = self:offsetOf(y, x)
  self:shift(-down, -right)
end

---The cell that lies some cells from another, or the nearest that exists. If it is out of the
---picture, the camera moves along.
---@param cell integer[]
---@param down integer
---@param right integer
---@return integer[]
function Camera:track(cell, down, right)
  local row, column = self:nearestCell(cell[1] + down, cell[2] + right)
  if not self:shows(row, self.column, 1, 1) then self.row = row end
  if not self:shows(self.row, column, 1, 1) then self.column = column end
  return { row, column }
end

return Camera
