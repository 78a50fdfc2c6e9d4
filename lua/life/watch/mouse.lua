-- What the mouse does. The left button draws while the cursor shows; any other drag pans.
local mouse = {}

---What has happened since a button went down. Places are counted from the centre of the picture.
---@class life.Gesture
---@field draws boolean
---@field isClick boolean whether it is the left button, and has not moved
---@field down integer
---@field right integer
---@field ink? integer the state that it draws, once it has met a cell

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
---@param down integer
---@param right integer
local function drawLineTo(viewer, down, right)
  local gesture, camera = assert(viewer.gesture), viewer.camera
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

---@type table<string, fun(viewer: life.Viewer, y: integer, x: integer, isLeft: boolean)>
local actions = {}

function actions.press(viewer, y, x, isLeft)
  local down, right = viewer.camera:offsetOf(y, x)
  local draws = isLeft and viewer.cursor ~= nil
  viewer.gesture = { draws = draws, isClick = isLeft and not draws, down = down, right = right }
  if not draws then return end
  viewer.player.playing = false
  drawLineTo(viewer, down, right)
end

function actions.drag(viewer, y, x)
  local gesture, down, right = viewer.gesture, viewer.camera:offsetOf(y, x)
  if not gesture or down == gesture.down and right == gesture.right then return end
  if gesture.draws then
    drawLineTo(viewer, down, right)
  else
    moveCamera(viewer, function(camera)
      camera:shift(gesture.down - down, gesture.right - right)
    end)
  end
  gesture.down, gesture.right, gesture.isClick = down, right, false
end

---A click shows the cursor and no more, since it may have been meant only to choose the window.
function actions.release(viewer, y, x)
  local gesture = viewer.gesture
  viewer.gesture = nil
  if not (gesture and gesture.isClick) then return end
  viewer.camera:zoomAbout(y, x, function()
    viewer:toggleEditing()
  end)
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
  local isOnStatusLine = (event.y - 1) * viewer:style().rows >= viewer.camera.rows
  if event.mouse == "press" and isOnStatusLine then return end
  local y, x = pixelOf(viewer, event)
  actions[event.mouse](viewer, y, x, event.isLeft)
end

return mouse
