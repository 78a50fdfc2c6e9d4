-- What each key does, and who else gets the user's input.
local Viewer = require("life.watch.viewer")
local mouse = require("life.watch.mouse")
local prompt = require("life.watch.prompt")

local controls = {}

---What `?` shows. It fits a terminal of 24 rows.
controls.HELP = {
  "space        play or pause",
  "n .   p ,    one generation on, back",
  "+ -          faster, slower",
  "arrows hjkl  pan, or move the cursor",
  "i o   ] [    zoom in, out",
  "f            fit, and keep in view",
  "b            braille or blocks",
  "e            show or hide the cursor",
  "enter x      next state for its cell",
  "0 to 9       that state for its cell",
  "d     c C    draw; change the pen",
  "mouse        draw or pan; wheel zooms",
  "paste RLE    it lands at the cursor",
  "z            back to the last edit",
  "r            reset to the start",
  "u U          undo, redo",
  "s S          save, save as",
  "?            these keys",
  "q esc        quit",
}

---@param viewer life.Viewer
local function showKeys(viewer)
  viewer.showingKeys = true
end

---@param viewer life.Viewer
local function hideCursorOrQuit(viewer)
  viewer.done, viewer.cursor = not viewer.cursor, nil
end

---@param viewer life.Viewer
local function quit(viewer)
  viewer.done = true
end

---For each key, a function of the viewer and its further arguments.
---@type table<string, any[]>
local actions = {
  [" "] = { Viewer.togglePlaying },
  ["+"] = { Viewer.changeSpeed, 2 },
  ["-"] = { Viewer.changeSpeed, 0.5 },
  ["?"] = { showKeys },
  b = { Viewer.toggleStyle },
  c = { Viewer.changePen, 1 },
  C = { Viewer.changePen, -1 },
  d = { Viewer.drawCell },
  e = { Viewer.toggleEditing },
  f = { Viewer.fit },
  i = { Viewer.zoom, -1 },
  n = { Viewer.stepOnce },
  o = { Viewer.zoom, 1 },
  p = { Viewer.stepBack },
  q = { quit },
  r = { Viewer.returnToStart },
  s = { prompt.save },
  S = { prompt.saveAs },
  u = { Viewer.travel, -1 },
  U = { Viewer.travel, 1 },
  z = { Viewer.returnToDrawing },
  up = { Viewer.move, -1, 0 },
  down = { Viewer.move, 1, 0 },
  left = { Viewer.move, 0, -1 },
  right = { Viewer.move, 0, 1 },
  enter = { Viewer.cycleCell },
  escape = { hideCursorOrQuit },
}
actions.h, actions.j, actions.k, actions.l = actions.left, actions.down, actions.up, actions.right
actions["."], actions[","], actions["="] = actions.n, actions.p, actions["+"]
actions["]"], actions["["], actions.x = actions.i, actions.o, actions.enter
for state = 0, 9 do
  actions[tostring(state)] = { Viewer.chooseState, state }
end

---@param viewer life.Viewer
---@param event life.InputEvent
local function handleMouse(viewer, event)
  if viewer.prompt then return end
  if event.mouse ~= "release" then viewer.message = nil end
  if not viewer.showingKeys then return mouse.handle(viewer, event) end
  viewer.showingKeys = event.mouse ~= "press"
end

---@param viewer life.Viewer
---@param event life.InputEvent
local function handle(viewer, event)
  if event.mouse then return handleMouse(viewer, event) end
  local key, wasShowingKeys = event.key, viewer.showingKeys
  viewer.message, viewer.showingKeys, viewer.gesture = event.problem, false, nil
  if event.text then return (viewer.prompt and prompt.paste or Viewer.paste)(viewer, event.text) end
  if not key or wasShowingKeys and (key == "?" or key == "escape") then return end
  if viewer.prompt then return prompt.press(viewer, key) end
  local action = actions[key]
  if action then action[1](viewer, table.unpack(action, 2)) end
end

---@param viewer life.Viewer
---@param event life.InputEvent
function controls.handle(viewer, event)
  viewer:try(handle, event)
end

return controls
