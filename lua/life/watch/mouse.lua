-- What the mouse does. The left button carries a piece, selects, or draws while the cursor shows.
-- Any other drag pans.
local boxes = require("life.watch.boxes")
local floating = require("life.watch.floating")
local selection = require("life.watch.selection")

local mouse = {}

---What has happened since a button went down. Places are counted from the centre of the picture.
---@class life.Gesture
---@field tool life.Tool
---@field isClick boolean whether it is the left button, and has not moved
---@field down integer
---@field right integer
---@field ink? integer the state that it draws, once it has met a cell
---@field corner? life.Box the cells on which a selection began
---@field grip? { piece: life.Piece, down: integer, right: integer } the piece as it was taken up

---What the mouse does as a button goes down, as it moves, and if it goes up without having moved.
---Each function is given the pixel under the pointer.
---@class life.Tool
---@field press? fun(viewer: life.Viewer, y: integer, x: integer)
---@field drag fun(viewer: life.Viewer, y: integer, x: integer)
---@field click? fun(viewer: life.Viewer, y: integer, x: integer)

---The first pixel of the character under the mouse.
---@param viewer life.Viewer
---@param event life.InputEvent
---@return integer y
---@return integer x
local function pixelOf(viewer, event)
  local style, camera = viewer:style(), viewer.camera
  local y, x = (event.y - 1) * style.rows, (event.x - 1) * style.columns
  return math.min(y, camera.rows - 1), math.min(x, camera.columns - 1)
end

---The first cell of a stroke decides whether it draws or erases. All are undone together.
---@param viewer life.Viewer
---@param row integer
---@param column integer
local function draw(viewer, row, column)
  local gesture, history = assert(viewer.gesture), viewer.history
  local nearestRow, nearestColumn = viewer.camera:nearestCell(row, column)
  if nearestRow ~= row or nearestColumn ~= column then return end
  local ink = gesture.ink or viewer:inkFor(row, column)
  local apply = gesture.ink and history.amend or history.edit
  apply(history, function(pattern)
    pattern:setState(row, column, ink)
  end)
  gesture.ink = ink
  if viewer.camera:shows(row, column, 1, 1) then viewer.cursor = { row, column } end
end

---A quick hand skips cells, so the places that it reports are joined by straight lines.
---@param viewer life.Viewer
---@param y integer
---@param x integer
local function drawLineTo(viewer, y, x)
  local gesture, camera = assert(viewer.gesture), viewer.camera
  local down, right = camera:offsetOf(y, x)
  local rows, columns = down - gesture.down, right - gesture.right
  local length = math.max(math.abs(rows), math.abs(columns), 1)
  for i = 1, length do
    local row = camera.row + gesture.down + math.floor(rows * i / length + 0.5)
    local column = camera.column + gesture.right + math.floor(columns * i / length + 0.5)
    draw(viewer, row, column)
  end
end

---Moves the camera, and takes the cursor along if it would be left out of the picture.
---@param viewer life.Viewer
---@param move fun(camera: life.Camera)
local function moveCamera(viewer, move)
  local camera = viewer.camera
  viewer.following = false
  move(camera)
  if viewer.cursor and not camera:shows(viewer.cursor[1], viewer.cursor[2], 1, 1) then
    viewer.cursor = { camera.row, camera.column }
  end
end

---@param viewer life.Viewer
---@param y integer
---@param x integer
---@param steps integer
local function zoom(viewer, y, x, steps)
  viewer.gesture = nil
  moveCamera(viewer, function(camera)
    camera:zoomAbout(y, x, function()
      viewer:zoom(steps)
    end)
  end)
end

---@param viewer life.Viewer
---@param y integer
---@param x integer
---@return life.Box cells under the character whose first pixel this is
local function cellsAt(viewer, y, x)
  local style = viewer:style()
  return viewer.camera:cellsUnder(y, x, style.rows, style.columns)
end

---@param viewer life.Viewer
---@param box life.Box
---@param y integer
---@param x integer
---@return boolean
local function pointsAt(viewer, box, y, x)
  for _, part in ipairs(boxes.parts(viewer:pattern(), box)) do
    if boxes.overlap(part, cellsAt(viewer, y, x)) then return true end
  end
  return false
end

---@type life.Tool
local pen = {
  press = function(viewer, y, x)
    viewer.player.playing = false
    drawLineTo(viewer, y, x)
  end,
  drag = drawLineTo,
}

---@type life.Tool
local hand = {
  drag = function(viewer, y, x)
    local gesture, down, right = assert(viewer.gesture), viewer.camera:offsetOf(y, x)
    moveCamera(viewer, function(camera)
      camera:shift(gesture.down - down, gesture.right - right)
    end)
  end,
  -- A click shows the cursor and no more, since it may have been meant only to choose the window.
  click = function(viewer, y, x)
    viewer.camera:zoomAbout(y, x, function()
      viewer:toggleEditing()
    end)
  end,
}

---@type life.Tool
local selector = {
  press = function(viewer, y, x)
    floating.place(viewer)
    viewer.player.playing, viewer.following = false, false
    viewer.gesture.corner = cellsAt(viewer, y, x)
  end,
  drag = function(viewer, y, x)
    selection.stretch(viewer, viewer.gesture.corner, cellsAt(viewer, y, x))
    selection.finish(viewer)
  end,
  click = selection.drop,
}

---Moves the floating piece, or else lifts the selected cells and moves them. The distance counts
---from where the piece was taken up, so that it stays under the pointer after an edge has held it.
---@param viewer life.Viewer
---@param y integer
---@param x integer
local function carry(viewer, y, x)
  local gesture, down, right = assert(viewer.gesture), viewer.camera:offsetOf(y, x)
  local grip = gesture.grip
    or { piece = floating.lift(viewer), down = gesture.down, right = gesture.right }
  gesture.grip = grip
  floating.moveFrom(viewer, grip.piece, down - grip.down, right - grip.right)
end

---@type life.Tool
local carrier = {
  drag = carry,
  click = function(viewer)
    if viewer.floating then return floating.place(viewer) end
    floating.lift(viewer)
  end,
}

---Brings the middle of the floating piece to the pointer.
---@type life.Tool
local fetcher = {
  press = function(viewer, y, x)
    local cells = cellsAt(viewer, y, x)
    floating.centreOn(viewer, cells.top + cells.rows // 2, cells.left + cells.columns // 2)
  end,
  drag = carry,
}

---@param viewer life.Viewer
---@param y integer
---@param x integer
---@param event life.InputEvent
---@return life.Tool
local function toolFor(viewer, y, x, event)
  local piece = viewer:piece()
  if not event.isLeft then return hand end
  if event.isModified then return selector end
  if piece then return pointsAt(viewer, piece.box, y, x) and carrier or fetcher end
  if not viewer.selection then return viewer.cursor and pen or hand end
  local hasJustBegun = viewer.corners and viewer.corners.fixed == viewer.corners.moving
  return not hasJustBegun and pointsAt(viewer, viewer.selection, y, x) and carrier or selector
end

---@type table<string, fun(viewer: life.Viewer, y: integer, x: integer, event: life.InputEvent)>
local actions = {}

function actions.press(viewer, y, x, event)
  local tool, down, right = toolFor(viewer, y, x, event), viewer.camera:offsetOf(y, x)
  viewer.gesture = { tool = tool, isClick = event.isLeft or false, down = down, right = right }
  if tool.press then tool.press(viewer, y, x) end
end

function actions.drag(viewer, y, x)
  local gesture, down, right = viewer.gesture, viewer.camera:offsetOf(y, x)
  if not gesture or down == gesture.down and right == gesture.right then return end
  gesture.isClick = false
  gesture.tool.drag(viewer, y, x)
  gesture.down, gesture.right = down, right
end

function actions.release(viewer, y, x)
  local gesture = viewer.gesture
  viewer.gesture = nil
  if gesture and gesture.isClick and gesture.tool.click then gesture.tool.click(viewer, y, x) end
end

function actions.wheelUp(viewer, y, x)
  zoom(viewer, y, x, -1)
end

function actions.wheelDown(viewer, y, x)
  zoom(viewer, y, x, 1)
end

---@param viewer life.Viewer
---@param event life.InputEvent
function mouse.handle(viewer, event)
  local camera = viewer.camera
  local isOnStatusLine = (event.y - 1) * viewer:style().rows >= camera.rows - camera.covered
  if event.mouse == "press" and isOnStatusLine then return end
  local y, x = pixelOf(viewer, event)
  actions[event.mouse](viewer, y, x, event)
end

return mouse
