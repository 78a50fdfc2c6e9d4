-- What each key does, and who else gets the user's input.
local Viewer = require("life.watch.viewer")
local clipboard = require("life.watch.clipboard")
local floating = require("life.watch.floating")
local mouse = require("life.watch.mouse")
local prompt = require("life.watch.prompt")
local selection = require("life.watch.selection")

local controls = {}

---What `?` shows, in two columns of at most 39 characters. It fits a terminal of 80 by 24.
controls.HELP = {
  {
    "space        play or pause",
    "n .   p ,    one generation on, back",
    "+ -          faster, slower",
    "arrows hjkl  pan, or move the cursor",
    "with shift   eight times as far",
    "i o   ] [    zoom in, out",
    "f            fit, and keep in view",
    "b            braille or blocks",
    "e            show or hide the cursor",
    "enter x      next state for its cell",
    "0 to 9       that state for its cell",
    "d     c C    draw; change the pen",
    "mouse        draw or pan; wheel zooms",
    "z            back to the last edit",
    "r            reset to the start",
    "u U          undo, redo",
    "s S          save, save as",
    "?            these keys",
    "q esc        quit",
  },
  {
    "v  a       select with the arrows; all",
    "ctrl-drag  select; so do v and a drag",
    "y  X       copy, cut",
    "delete     clear the selected cells",
    "V          paste the last copy",
    "paste RLE  it floats at the cursor",
    "",
    "These make the selected cells float:",
    "m  drag    move",
    "t T  > <   turn right, left",
    "|  _       flip left-right, top-bottom",
    "N  P       one generation on, back",
    "",
    "While a piece floats:",
    "arrows     move it, as a drag does",
    "enter      place it, as a click on it",
    "space      place it and play",
    "esc        cancel it; then deselect",
  },
}

---How many times as far an arrow goes with Shift.
local LEAP <const> = 8

---@param viewer life.Viewer
local function showKeys(viewer)
  viewer.showingKeys = true
end

---Ends one thing at a time: the floating piece, the selection, the cursor, and then the viewer.
---@param viewer life.Viewer
local function escape(viewer)
  if viewer.floating then return floating.cancel(viewer) end
  if viewer.selection then return selection.drop(viewer) end
  viewer.done, viewer.cursor = not viewer.cursor, nil
end

---@param viewer life.Viewer
local function enter(viewer)
  if viewer.floating then return floating.place(viewer) end
  if viewer.corners then return selection.finish(viewer) end
  viewer:cycleCell()
end

---@param viewer life.Viewer
---@param down integer
---@param right integer
local function move(viewer, down, right)
  if viewer.floating then return floating.move(viewer, down, right) end
  if viewer.corners then return selection.moveCorner(viewer, down, right) end
  viewer:move(down, right)
end

---@param viewer life.Viewer
local function quit(viewer)
  viewer.done = true
end

---For each key, a function of the viewer and its further arguments. These keys leave a piece
---floating, or end that in their own way.
---@type table<string, any[]>
local actions = {
  ["+"] = { Viewer.changeSpeed, 2 },
  ["-"] = { Viewer.changeSpeed, 0.5 },
  ["?"] = { showKeys },
  ["|"] = { floating.turn, "leftRight" },
  _ = { floating.turn, "topBottom" },
  b = { Viewer.toggleStyle },
  c = { Viewer.changePen, 1 },
  C = { Viewer.changePen, -1 },
  f = { Viewer.fit },
  i = { Viewer.zoom, -1 },
  m = { floating.lift },
  N = { floating.step, 1 },
  o = { Viewer.zoom, 1 },
  P = { floating.step, -1 },
  q = { quit },
  t = { floating.turn, "right" },
  T = { floating.turn, "left" },
  u = { floating.travel, -1 },
  U = { floating.travel, 1 },
  V = { clipboard.pasteAgain },
  X = { clipboard.cut },
  y = { clipboard.copy },
  delete = { clipboard.delete },
  enter = { enter },
  escape = { escape },
}
for arrow, way in pairs({
  left = { "h", 0, -1 },
  down = { "j", 1, 0 },
  up = { "k", -1, 0 },
  right = { "l", 0, 1 },
}) do
  local letter, down, right = table.unpack(way)
  actions[arrow], actions[arrow:upper()] =
    { move, down, right }, { move, LEAP * down, LEAP * right }
  actions[letter], actions[letter:upper()] = actions[arrow], actions[arrow:upper()]
end
actions["="], actions["]"], actions["["] = actions["+"], actions.i, actions.o
actions[">"], actions["<"], actions.backspace = actions.t, actions.T, actions.delete

---These keys work on the whole pattern, so a floating piece is placed first.
---@type table<string, any[]>
local pageActions = {
  [" "] = { Viewer.togglePlaying },
  a = { selection.all },
  d = { Viewer.drawCell },
  e = { Viewer.toggleEditing },
  n = { Viewer.stepOnce },
  p = { Viewer.stepBack },
  r = { Viewer.returnToStart },
  s = { prompt.save },
  S = { prompt.saveAs },
  v = { selection.begin },
  x = { Viewer.cycleCell },
  z = { Viewer.returnToDrawing },
}
pageActions["."], pageActions[","] = pageActions.n, pageActions.p
for state = 0, 9 do
  pageActions[tostring(state)] = { Viewer.chooseState, state }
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
  if event.text then
    return (viewer.prompt and prompt.paste or clipboard.paste)(viewer, event.text)
  end
  if not key or wasShowingKeys and (key == "?" or key == "escape") then return end
  if viewer.prompt then return prompt.press(viewer, key) end
  if pageActions[key] then floating.place(viewer) end
  if pageActions[key] and key ~= "v" then selection.finish(viewer) end
  local action = pageActions[key] or actions[event.isModified and key:upper() or key]
  if action then action[1](viewer, table.unpack(action, 2)) end
end

---@param viewer life.Viewer
---@param event life.InputEvent
function controls.handle(viewer, event)
  viewer:try(handle, event)
end

return controls
