-- The piece that floats over the viewer's page, from a paste or the selection until it is placed.
--
-- The history is not touched meanwhile. So cancelling only has to forget the piece, and placing it
-- is one edit, however often it was moved. Until then, undo goes through the piece's own changes.
local Piece = require("life.watch.piece")
local boxes = require("life.watch.boxes")
local selection = require("life.watch.selection")

local floating = {}

---@class life.Floating
---@field piece life.Piece
---@field done life.Piece[] the piece before each change that can be undone, from the oldest
---@field undone life.Piece[] the piece after each change that can be redone, from the newest
---@field lifted? life.Piece as it was taken from the page, unless it was pasted
---@field isMoving? boolean whether the last change was a move, which another move continues
---@field selection? life.Box what was selected before
---@field cursor? integer[] where the cursor was, which is hidden meanwhile

local MOST_CHANGES <const> = 100

---Makes a piece float.
---@param viewer life.Viewer
---@param piece life.Piece
function floating.begin(viewer, piece)
  local selected, cursor = viewer.selection, viewer.cursor
  viewer.floating = { piece = piece, done = {}, undone = {}, selection = selected, cursor = cursor }
  viewer.selection, viewer.corners, viewer.cursor = nil, nil, nil
  viewer.player.playing = false
end

---Lifts the selected cells, unless a piece floats already.
---@param viewer life.Viewer
---@return life.Piece
function floating.lift(viewer)
  if not viewer.floating then
    local piece = selection.piece(viewer):lifted()
    floating.begin(viewer, piece)
    viewer.floating.lifted = piece
  end
  return assert(viewer:piece())
end

---@param viewer life.Viewer
---@return boolean whether placing the piece would be an edit
function floating.isEdit(viewer)
  local piece = viewer:piece()
  return piece ~= nil and not (viewer.floating.lifted and piece:equals(viewer.floating.lifted))
end

-- Changing the piece

---@param viewer life.Viewer
---@param piece life.Piece
---@param isMove? boolean
local function show(viewer, piece, isMove)
  local state = assert(viewer.floating)
  if not (isMove and state.isMoving) then table.insert(state.done, state.piece) end
  if #state.done > MOST_CHANGES then table.remove(state.done, 1) end
  state.piece, state.undone, state.isMoving, viewer.following = piece, {}, isMove, false
end

---@param viewer life.Viewer
---@param piece life.Piece
---@return boolean isWhole whether all of it is in the picture
---@return boolean isSeen whether any of it is
local function visibility(viewer, piece)
  local camera, isWhole, isSeen = viewer.camera, true, false
  local picture = camera:cellsUnder(0, 0, math.max(camera.rows - camera.covered, 1), camera.columns)
  for _, part in ipairs(boxes.parts(piece.page, piece.box)) do
    isWhole = isWhole and camera:shows(boxes.unpack(part))
    isSeen = isSeen or boxes.overlap(picture, part)
  end
  return isWhole, isSeen
end

---The picture scrolls with a piece that would leave it. It stays still for one that was partly out
---of it already, since the user may be lining up a corner of something large.
---@param viewer life.Viewer
---@param before life.Piece
local function keepInView(viewer, before)
  local camera, piece = viewer.camera, assert(viewer:piece())
  local box = piece.box
  if visibility(viewer, before) and not visibility(viewer, piece) then
    camera:centreOn(
      camera.row + (box.top - before.box.top),
      camera.column + (box.left - before.box.left)
    )
  end
  if select(2, visibility(viewer, piece)) then return end
  camera:centreOn(box.top + box.rows // 2, box.left + box.columns // 2)
end

---@param viewer life.Viewer
---@param piece life.Piece
local function showMoved(viewer, piece)
  if not piece:equals(assert(viewer:piece())) then show(viewer, piece, true) end
end

---Puts the middle of the piece as near to a cell as it fits.
---@param viewer life.Viewer
---@param row integer
---@param column integer
function floating.centreOn(viewer, row, column)
  local piece = floating.lift(viewer)
  local top, left, rows, columns = boxes.unpack(piece.box)
  showMoved(viewer, piece:moved(row - (top + rows // 2), column - (left + columns // 2)))
end

---Puts the piece where another would be after a move by cells, or by pixels if those are larger.
---@param viewer life.Viewer
---@param from life.Piece
---@param down integer
---@param right integer
function floating.moveFrom(viewer, from, down, right)
  local camera = viewer.camera
  showMoved(viewer, from:moved(camera:cellsIn(down), camera:cellsIn(right)))
end

---@param viewer life.Viewer
---@param down integer
---@param right integer
function floating.move(viewer, down, right)
  local before = floating.lift(viewer)
  floating.moveFrom(viewer, before, down, right)
  if rawequal(viewer:piece(), before) then viewer.message = "the piece is at the edge" end
  keepInView(viewer, before)
end

---@param viewer life.Viewer
---@param change fun(piece: life.Piece, ...: any): life.Piece
---@param ... any
local function apply(viewer, change, ...)
  local before = floating.lift(viewer)
  show(viewer, change(before, ...))
  keepInView(viewer, before)
end

---@param viewer life.Viewer
---@param turn life.Turn
function floating.turn(viewer, turn)
  apply(viewer, Piece.turned, turn)
end

---@param viewer life.Viewer
---@param direction -1|1
function floating.step(viewer, direction)
  apply(viewer, direction > 0 and Piece.advanced or Piece.rewound)
  if assert(viewer:piece()):stride() == 1 then return end
  viewer.message = "two generations, since the background strobes"
end

-- Ending

---@param viewer life.Viewer
---@param selected? life.Box
---@param cursor? integer[] where the cursor goes, if it showed before and there is room for it
local function finish(viewer, selected, cursor)
  local camera, hadCursor = viewer.camera, viewer.floating.cursor ~= nil
  viewer.floating, viewer.selection = nil, selected
  if not (hadCursor and cursor and viewer:hasRoomForCursor()) then return end
  local isSeen = camera:shows(cursor[1], cursor[2], 1, 1)
  viewer.cursor = isSeen and cursor or { camera.row, camera.column }
end

---Forgets the piece. One that was lifted is back where it lay.
---@param viewer life.Viewer
function floating.cancel(viewer)
  finish(viewer, viewer.floating.selection, viewer.floating.cursor)
end

---Makes the piece's page the pattern, with these cells on it.
---@param viewer life.Viewer
---@param cells? life.Plane
---@param selected? life.Box
local function commit(viewer, cells, selected)
  local page = viewer:pattern()
  local isShared = rawequal(page, viewer.history:present().pattern)
  viewer.history:edit(function(copy)
    page = isShared and copy or page
    return cells and page:paste(cells, 0, 0) or page
  end, { before = viewer.floating.selection, after = selected })
  viewer.player:restart()
end

---Adds the piece to the page, if one floats, and selects it.
---@param viewer life.Viewer
function floating.place(viewer)
  local piece = viewer:piece()
  if not piece then return end
  if floating.isEdit(viewer) then commit(viewer, piece:inPlace(), piece.box) end
  finish(viewer, piece.box, { piece.box.top, piece.box.left })
end

---Takes the piece away. One that was lifted is gone from the page.
---@param viewer life.Viewer
function floating.delete(viewer)
  if viewer.floating.lifted then commit(viewer, nil, viewer.floating.selection) end
  floating.cancel(viewer)
end

---Undoes or redoes a change of the piece, or else an edit. Undoing the paste or the lift itself
---leaves the latest piece in the history, so that redo can bring it back.
---@param viewer life.Viewer
---@param direction -1|1
function floating.travel(viewer, direction)
  local state = viewer.floating
  if not state then return viewer:travel(direction) end
  local before, from, to = state.piece, state.done, state.undone
  if direction > 0 then
    from, to = to, from
  end
  if from[1] then
    table.insert(to, before)
    state.piece, state.isMoving = table.remove(from), false
    return keepInView(viewer, before)
  end
  if direction > 0 then error("nothing to redo", 0) end
  state.piece = state.undone[1] or before
  if not floating.isEdit(viewer) then return floating.cancel(viewer) end
  commit(viewer, state.piece:inPlace(), state.piece.box)
  floating.cancel(viewer)
  viewer:travel(-1)
end

return floating
