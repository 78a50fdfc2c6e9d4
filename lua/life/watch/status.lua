-- The lines at the bottom of the viewer: the status, a message, a question, and the keys for now.
local boxes = require("life.watch.boxes")
local floating = require("life.watch.floating")
local printable = require("life.text").printable
local prompt = require("life.watch.prompt")
local terminal = require("life.terminal")

local status = {}

---What the keys do with a selection or a piece. A narrow terminal loses the last of them.
local KEYS <const> = {
  floating = {
    "enter places",
    "esc cancels",
    "arrows move",
    "t T turn",
    "| _ flip",
    "N P step",
    "y copies",
  },
  stretching = {
    "arrows stretch",
    "v other corner",
    "m moves",
    "y copies",
    "X cuts",
    "t turns",
    "esc drops",
  },
  selected = {
    "m moves",
    "y copies",
    "X cuts",
    "V pastes",
    "t T turn",
    "| _ flip",
    "N P step",
    "esc drops",
  },
}

---@param left string
---@param right string
---@param width integer
---@return string
local function spread(left, right, width)
  return left .. (" "):rep(width - terminal.width(left) - #right) .. right
end

---The facts after the generation and the population, of which the first matter most.
---@param viewer life.Viewer
---@return string[]
local function factsOf(viewer)
  local player, camera, moment = viewer.player, viewer.camera, viewer.history:present()
  local facts, view = {}, camera:view()
  local function add(fact)
    facts[#facts + 1] = fact or nil
  end
  local speed = (player.speed < 1e6 and "%g" or "%.2g"):format(player.speed)
  local place = viewer.cursor or { camera.row, camera.column }
  add(viewer.history.update and "update " .. terminal.count(moment.updates))
  if viewer.cursor and viewer:countStates() > 2 then
    add(("state %d  pen %d"):format(viewer:stateAtCursor(), viewer.pen))
  end
  add((not player.playing and "paused " or player.lagging and "under " or "") .. speed .. "/s")
  add(("%d:%s"):format(view.magnify, terminal.count(view.scale)))
  local isPlain = not (viewer.selection or viewer.floating)
  add(isPlain and (viewer.cursor and "cursor " or "at ") .. table.concat(place, ", "))
  add((floating.isEdit(viewer) or viewer.files:lacksDrawing(moment)) and "unsaved")
  add(printable(viewer:pattern():getRule()))
  add(isPlain and viewer.cursor and (viewer:countStates() > 2 and "0-9 set" or "enter toggles"))
  add(isPlain and "v selects")
  return facts
end

---The size and the place of the floating piece or the selection.
---@param viewer life.Viewer
---@return string
local function boxText(viewer)
  local piece = viewer:piece()
  local box = piece and piece.box or viewer.selection
  if not box then return "" end
  local name = piece and "floating" or "selected"
  return (" %s %s at %d, %d "):format(name, boxes.sizeText(box), box.top, box.left)
end

---@param viewer life.Viewer
---@return string population of the page, and of the piece over it
local function populationText(viewer)
  local text, piece = "pop " .. terminal.count(viewer:pattern():countAlive()), viewer:piece()
  return piece and text .. "+" .. terminal.count(piece.cells:countAlive()) or text
end

---@param viewer life.Viewer
---@param width integer
---@param message? string
---@return string
local function statusLine(viewer, width, message)
  local pattern, hint = viewer:pattern(), "? keys "
  local text = (" gen %s  %s %s"):format(
    terminal.count(pattern:getGeneration()),
    message or populationText(viewer),
    boxText(viewer)
  )
  for _, fact in ipairs(factsOf(viewer)) do
    if terminal.width(text .. fact) + 3 + #hint <= width then text = text .. " " .. fact .. " " end
  end
  return spread(text, hint, width)
end

---The end of a long name is what the user is typing, so its start gives way.
---@param asked life.Prompt
---@param width integer
---@return string
local function promptLine(asked, width)
  local question, hint = prompt.text(asked)
  local text = " " .. printable(question)
  local excess = math.max(terminal.width(text) + #hint + 3 - width, 0)
  return spread(text:sub(utf8.offset(text, excess + 1) or 1), hint .. " ", width)
end

---@param viewer life.Viewer
---@param width integer
---@return string? line nil without a selection or a piece
local function keysLine(viewer, width)
  if viewer.prompt or viewer.camera.covered == 0 then return nil end
  local keys = viewer.floating and KEYS.floating
    or viewer.corners and KEYS.stretching
    or KEYS.selected
  local text = ""
  for _, key in ipairs(keys) do
    if #text + #key + 1 > width then break end
    text = text .. " " .. key .. " "
  end
  return spread(text, "", width)
end

---The status line, after the keys for now and a message that has no room in it.
---@param viewer life.Viewer
---@param width integer
---@return string[]
function status.lines(viewer, width)
  local lines, message = {}, viewer.message and printable(viewer.message)
  local last = viewer.prompt and promptLine(viewer.prompt, width)
    or statusLine(viewer, width, message)
  if message and (viewer.prompt or terminal.width(last) > width) then
    for i, line in ipairs(terminal.wrap(message, width - 2)) do
      lines[i] = spread(" " .. line, "", width)
    end
    last = viewer.prompt and last or statusLine(viewer, width)
  end
  lines[#lines + 1] = keysLine(viewer, width)
  lines[#lines + 1] = last
  return lines
end

return status
