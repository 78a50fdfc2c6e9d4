-- Rectangles of cells on a page, which is the pattern that the viewer shows.
--
-- A box has its top left corner on the page. On a plain torus or a tube it may run over the bottom
-- or the right edge, and then lies in two or four parts. All other edges are treated as ends, since
-- a rectangle does not stay one across a twist or a shift.
local sketch = require("life.terminal.sketch")
local terminal = require("life.terminal")

local boxes = {}

---A box is never changed, so it may be shared.
---@class life.Box
---@field top integer
---@field left integer
---@field rows integer
---@field columns integer

---@class life.BoxPart: life.Box
---@field down integer how far its corner lies from the corner of the whole box
---@field right integer

---@param top integer
---@param left integer
---@param rows integer
---@param columns integer
---@return life.Box
function boxes.new(top, left, rows, columns)
  return { top = top, left = left, rows = rows, columns = columns }
end

---@param top integer
---@param left integer
---@param bottom integer
---@param right integer
---@return life.Box box with all four edges inside
function boxes.between(top, left, bottom, right)
  return boxes.new(top, left, bottom - top + 1, right - left + 1)
end

---@param box life.Box
---@return integer top
---@return integer left
---@return integer rows
---@return integer columns
function boxes.unpack(box)
  return box.top, box.left, box.rows, box.columns
end

---@param box life.Box
---@return integer bottom
---@return integer right
function boxes.lastCell(box)
  return box.top + (box.rows - 1), box.left + (box.columns - 1)
end

---@param pattern life.Pattern
---@return life.Box? bounds of its live cells
function boxes.around(pattern)
  local top, left, rows, columns = pattern:getBounds()
  return top and boxes.new(top, left, rows, columns)
end

---@param a life.Box
---@param b life.Box
---@return life.Box smallest that holds both
function boxes.join(a, b)
  local bottomA, rightA = boxes.lastCell(a)
  local bottomB, rightB = boxes.lastCell(b)
  local top, left = math.min(a.top, b.top), math.min(a.left, b.left)
  return boxes.between(top, left, math.max(bottomA, bottomB), math.max(rightA, rightB))
end

---@param a life.Box
---@param b life.Box
---@return boolean
function boxes.overlap(a, b)
  local bottomA, rightA = boxes.lastCell(a)
  local bottomB, rightB = boxes.lastCell(b)
  return a.top <= bottomB and b.top <= bottomA and a.left <= rightB and b.left <= rightA
end

---@param box life.Box
---@return string size with the width first, as in RLE
function boxes.sizeText(box)
  return terminal.count(box.columns) .. "x" .. terminal.count(box.rows)
end

---The rows, or the columns, that a page has.
---@class life.PageSide
---@field first integer
---@field last integer
---@field size integer
---@field wraps boolean

---@param page life.Pattern
---@return life.PageSide rows
---@return life.PageSide columns
local function sidesOf(page)
  local top, left, bottom, right = sketch.extent(page)
  ---@cast page life.Board|life.Plane
  local width, height = (page:getTopology() or ""):match("^T(%d+),(%d+)$")
  local function side(first, last, girth)
    local wraps = girth ~= nil and girth ~= "0"
    return { first = first, last = last, size = last - first + 1, wraps = wraps }
  end
  return side(top, bottom, height), side(left, right, width)
end

---@param side life.PageSide
---@param first integer
---@param length integer
---@param mayWrap? boolean
---@return integer first
local function fitRun(side, first, length, mayWrap)
  if side.wraps and mayWrap then return side.first + (first - side.first) % side.size end
  return math.max(side.first, math.min(first, side.last - (length - 1)))
end

---Moves a box as little as will put it on the page.
---@param page life.Pattern
---@param box life.Box
---@param mayWrap? boolean whether it may run over an edge that wraps
---@return life.Box? fitted nil if it is larger than the page
function boxes.fit(page, box, mayWrap)
  local rows, columns = sidesOf(page)
  if box.rows > rows.size or box.columns > columns.size then return nil end
  local top = fitRun(rows, box.top, box.rows, mayWrap)
  return boxes.new(top, fitRun(columns, box.left, box.columns, mayWrap), box.rows, box.columns)
end

---@param page life.Pattern
---@param box life.Box
---@return boolean
function boxes.liesOn(page, box)
  local fitted = boxes.fit(page, box, true)
  return fitted ~= nil and fitted.top == box.top and fitted.left == box.left
end

---@param side life.PageSide
---@param first integer
---@param length integer
---@param margin integer
---@return integer first
---@return integer length
local function growRun(side, first, length, margin)
  if not side.wraps then
    local start = math.max(first - margin, side.first)
    return start, math.min(first + (length - 1) + margin, side.last) - start + 1
  end
  if length + 2 * margin > side.size then return side.first, side.size end
  return fitRun(side, first - margin, length, true), length + 2 * margin
end

---Adds a margin to a box, as far as the page reaches.
---@param page life.Pattern
---@param box life.Box
---@param margin integer
---@return life.Box
function boxes.grow(page, box, margin)
  local rows, columns = sidesOf(page)
  local top, height = growRun(rows, box.top, box.rows, margin)
  local left, width = growRun(columns, box.left, box.columns, margin)
  return boxes.new(top, left, height, width)
end

---@param side life.PageSide
---@param first integer
---@param length integer
---@return { first: integer, length: integer, offset: integer }[]
local function splitRun(side, first, length)
  local room = math.min(side.last - first + 1, length)
  return {
    { first = first, length = room, offset = 0 },
    room < length and { first = side.first, length = length - room, offset = room } or nil,
  }
end

---@param page life.Pattern
---@param box life.Box
---@return life.BoxPart[] parts none of which crosses an edge
function boxes.parts(page, box)
  local parts, rows, columns = {}, sidesOf(page)
  for _, band in ipairs(splitRun(rows, box.top, box.rows)) do
    for _, run in ipairs(splitRun(columns, box.left, box.columns)) do
      local part = boxes.new(band.first, run.first, band.length, run.length) --[[@as life.BoxPart]]
      part.down, part.right = band.offset, run.offset
      parts[#parts + 1] = part
    end
  end
  return parts
end

return boxes
