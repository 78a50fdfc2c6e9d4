-- The frame that shows a viewer: the pattern, the cursor, the list of keys and the status line.
local controls = require("life.watch.controls")
local printable = require("life.text").printable
local prompt = require("life.watch.prompt")
local sketch = require("life.terminal.sketch")
local styles = require("life.terminal.styles")
local terminal = require("life.terminal")

local display = {}

local REVERSE <const>, CURSOR_INK <const> = "\27[0;7m", "\27[38;5;226;48;5;160m"

---Writes over a frame, as far as it reaches.
---@param frame life.Frame
---@param y integer
---@param x integer
---@param text string of characters that are one column wide
---@param ink string
local function overwrite(frame, y, x, text, ink)
  local line, inks = frame.lines[y] or {}, frame.inks[y] or {}
  frame.inks[y] = inks
  for character in text:gmatch(utf8.charpattern) do
    if line[x] then
      line[x], inks[x] = character, ink
    end
    x = x + 1
  end
end

---@param left string
---@param right string
---@param width integer
---@return string
local function spread(left, right, width)
  return left .. (" "):rep(width - terminal.width(left) - #right) .. right
end

---@param frame life.Frame
---@param viewer life.Viewer
---@param style life.Style
local function drawCursor(frame, viewer, style)
  local view, row, column = viewer.camera:view(), table.unpack(viewer.cursor)
  local height, width = view.magnify // style.rows, view.magnify // style.columns
  local state = viewer:stateAtCursor()
  local text = (state == 0 and "+" or state == 1 and "#" or styles.symbol(state)):rep(width)
  local top, left = (row - view.top) * height, (column - view.left) * width
  for y = top + 1, top + height do
    overwrite(frame, y, left + 1, text, viewer.settings.coloured and CURSOR_INK or REVERSE)
  end
end

---@param frame life.Frame
---@param rows integer
---@param columns integer
local function drawKeys(frame, rows, columns)
  local WIDTH <const>, help = 41, controls.HELP
  local top, left = math.max((rows - #help) // 2, 0), math.max((columns - WIDTH) // 2, 0)
  for i = 0, #help + 1 do
    overwrite(frame, top + i, left + 1, spread("  " .. (help[i] or ""), "", WIDTH), REVERSE)
  end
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
  add((viewer.cursor and "cursor " or "at ") .. table.concat(place, ", "))
  add(viewer.files:lacksDrawing(moment) and "unsaved")
  add(printable(moment.pattern:getRule()))
  add(viewer.cursor and (viewer:countStates() > 2 and "0-9 set" or "enter toggles"))
  return facts
end

---@param viewer life.Viewer
---@param width integer
---@param message? string
---@return string
local function statusLine(viewer, width, message)
  local pattern, hint = viewer:pattern(), "? keys "
  local text = (" gen %s  %s "):format(
    terminal.count(pattern:getGeneration()),
    message or ("pop " .. terminal.count(pattern:countAlive()))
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

---The status line, after a message that has no room in it.
---@param viewer life.Viewer
---@param width integer
---@return string[]
local function bottomLines(viewer, width)
  local message = viewer.message and printable(viewer.message)
  local last = viewer.prompt and promptLine(viewer.prompt, width)
    or statusLine(viewer, width, message)
  if not message or not viewer.prompt and terminal.width(last) <= width then return { last } end
  local lines = terminal.wrap(message, width - 2)
  for i, line in ipairs(lines) do
    lines[i] = spread(" " .. line, "", width)
  end
  lines[#lines + 1] = viewer.prompt and last or statusLine(viewer, width)
  return lines
end

---@param viewer life.Viewer
---@param rows integer of the terminal
---@param columns integer
---@return life.Frame
function display.frame(viewer, rows, columns)
  viewer:layOut(math.max(rows - 1, 1), columns)
  local style = viewer:style()
  local frame = sketch.draw(viewer:pattern(), viewer.camera:view(), style)
  frame.lines[rows] = table.move(frame.lines[1], 1, columns, 1, {})
  if viewer.cursor then drawCursor(frame, viewer, style) end
  if viewer.showingKeys then drawKeys(frame, rows, columns) end
  local lines = bottomLines(viewer, columns)
  for i, line in ipairs(lines) do
    overwrite(frame, rows - #lines + i, 1, line, REVERSE)
  end
  return frame
end

return display
