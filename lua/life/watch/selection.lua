-- The rectangle that is selected in the viewer, and how it is stretched.
--
-- It is stretched between two corners, each of which is what a pixel or a character covered when
-- it was chosen. So at any zoom it holds all the cells that seem to be in it.
local Piece = require("life.watch.piece")
local boxes = require("life.watch.boxes")

local selection = {}

---@class life.Corners
---@field fixed life.Box
---@field moving life.Box

---@param viewer life.Viewer
---@param fixed life.Box
---@param moving life.Box
function selection.stretch(viewer, fixed, moving)
  viewer.corners, viewer.selection = { fixed = fixed, moving = moving }, boxes.join(fixed, moving)
  viewer.player.playing, viewer.following = false, false
  if viewer.cursor and viewer.camera:shows(moving.top, moving.left, 1, 1) then
    viewer.cursor = { moving.top, moving.left }
  end
end

---Moves the moving corner by cells, or by pixels if those are larger.
---@param viewer life.Viewer
---@param down integer
---@param right integer
function selection.moveCorner(viewer, down, right)
  local camera, corners = viewer.camera, assert(viewer.corners)
  local from = { corners.moving.top, corners.moving.left }
  local cell = camera:track(from, camera:cellsIn(down), camera:cellsIn(right))
  selection.stretch(viewer, corners.fixed, camera:pixelAround(cell[1], cell[2]))
end

---Begins a selection at the cursor, or else in the middle of the picture. While one is being
---stretched, it makes the other corner the moving one.
---@param viewer life.Viewer
function selection.begin(viewer)
  local camera, corners = viewer.camera, viewer.corners
  if corners then
    camera:track({ corners.fixed.top, corners.fixed.left }, 0, 0)
    return selection.stretch(viewer, corners.moving, corners.fixed)
  end
  local corner = camera:pixelAround(table.unpack(viewer.cursor or { camera.row, camera.column }))
  selection.stretch(viewer, corner, corner)
end

---Ends the stretching, and keeps the selection.
---@param viewer life.Viewer
function selection.finish(viewer)
  viewer.corners = nil
end

---@param viewer life.Viewer
function selection.drop(viewer)
  viewer.selection, viewer.corners = nil, nil
end

---@param viewer life.Viewer
function selection.all(viewer)
  viewer.selection = boxes.around(viewer:pattern()) or error("there are no cells to select", 0)
  viewer.corners, viewer.player.playing = nil, false
end

---A copy of the selected cells, where they lie. It is an error if there are none.
---@param viewer life.Viewer
---@return life.Piece
function selection.piece(viewer)
  local page, box = viewer:pattern(), viewer.selection
  if not box then error("nothing is selected; v selects, and a selects all", 0) end
  return Piece.copiedFrom(page, page, box) or error("the selection has no live cells", 0)
end

return selection
