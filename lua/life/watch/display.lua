-- The frame that shows a viewer: the page, the cursor, the list of keys and the status line.
local Screen = require("life.watch.screen")
local controls = require("life.watch.controls")
local overlay = require("life.watch.overlay")
local status = require("life.watch.status")
local styles = require("life.terminal.styles")

local display = {}

local REVERSE <const>, CURSOR_INK <const> = Screen.REVERSE, "\27[38;5;226;48;5;160m"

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

---Covers a cell's characters, or the one that holds it.
---@param frame life.Frame
---@param viewer life.Viewer
---@param style life.Style
---@param row integer
---@param column integer
local function drawCursor(frame, viewer, style, row, column)
  if not viewer.camera:shows(row, column, 1, 1) then return end
  local view, state = viewer.camera:view(), viewer:pattern():getState(row, column)
  local height = math.max(view.magnify // style.rows, 1)
  local width = math.max(view.magnify // style.columns, 1)
  local text = (state == 0 and "+" or state == 1 and "#" or styles.symbol(state)):rep(width)
  local top = (row // view.scale - view.top) * view.magnify // style.rows
  local left = (column // view.scale - view.left) * view.magnify // style.columns
  for y = top + 1, top + height do
    overwrite(frame, y, left + 1, text, viewer.settings.coloured and CURSOR_INK or REVERSE)
  end
end

---@param frame life.Frame
---@param rows integer
---@param columns integer
local function drawKeys(frame, rows, columns)
  local WIDTH <const>, first, second = 80, table.unpack(controls.HELP)
  local height = math.max(#first, #second)
  local top, left = math.max((rows - height) // 2, 0), math.max((columns - WIDTH) // 2, 0)
  for i = 0, height + 1 do
    local line = (" %-39s %-39s"):format(first[i] or "", second[i] or "")
    overwrite(frame, top + i, left + 1, line, REVERSE)
  end
end

---@param viewer life.Viewer
---@param rows integer of the terminal
---@param columns integer
---@return life.Frame
function display.frame(viewer, rows, columns)
  viewer:layOut(math.max(rows - 1, 1), columns)
  local style = viewer:style()
  local frame = overlay.draw(viewer, style)
  frame.lines[rows] = table.move(frame.lines[1], 1, columns, 1, {})
  local corner = viewer.corners and viewer.corners.moving
  local cursor = corner and { corner.top, corner.left } or viewer.cursor
  if cursor then drawCursor(frame, viewer, style, cursor[1], cursor[2]) end
  if viewer.showingKeys then drawKeys(frame, rows, columns) end
  local lines = status.lines(viewer, columns)
  for i, line in ipairs(lines) do
    overwrite(frame, rows - #lines + i, 1, line, REVERSE)
  end
  return frame
end

return display
