-- Copying, cutting and pasting.
--
-- The viewer's own clipboard holds a pattern of any size. The terminal's is sent RLE by the escape
-- sequence OSC 52. Terminals do not answer that, and few let a program read their clipboard.
local boxes = require("life.watch.boxes")
local floating = require("life.watch.floating")
local markup = require("life.pictures.markup")
local paste = require("life.watch.paste")
local selection = require("life.watch.selection")
local terminal = require("life.terminal")

local clipboard = {}

---This keeps the sequence under 100,000 bytes, since terminals silently drop long ones.
local MOST_BYTES <const> = 74000

---More cells than this are not even encoded, which could take hours.
local MOST_CELLS <const> = 1000000

---@param cells life.Plane
---@return string
local function countOf(cells)
  local count = cells:countAlive()
  return ("%s cell%s"):format(terminal.count(count), count == 1 and "" or "s")
end

---@param cells life.Plane
---@param rule string the page's, which is not that of the cells if it runs on no Plane
---@return string? rle nil if it is too long for the terminal
local function rleOf(cells, rule)
  if cells:countAlive() > MOST_CELLS then return nil end
  local rle = cells:encode("rle"):gsub("rule = [^\n]*", function()
    return cells:getRule() ~= rule and "rule = " .. rule or nil
  end, 1)
  return #rle <= MOST_BYTES and rle or nil
end

---@param viewer life.Viewer
---@param verb string for the message
local function keep(viewer, verb)
  local piece = viewer:piece() or selection.piece(viewer)
  local cells = piece:alone()
  local rle = rleOf(cells, piece.page:getRule())
  viewer.clipboard, viewer.corners = cells, nil
  viewer.toTerminal = rle and ("\27]52;c;%s\a"):format(markup.base64(rle))
  local note = rle and "V pastes" or "too large for the terminal's clipboard, but V pastes"
  viewer.message = ("%s %s; %s"):format(verb, countOf(cells), note)
end

---Copies the floating piece, or else the selected cells.
---@param viewer life.Viewer
function clipboard.copy(viewer)
  keep(viewer, "copied")
end

---Removes the floating piece, or else the selected cells, and leaves the clipboard as it is.
---@param viewer life.Viewer
function clipboard.delete(viewer)
  floating.lift(viewer)
  floating.delete(viewer)
end

---@param viewer life.Viewer
function clipboard.cut(viewer)
  keep(viewer, "cut")
  clipboard.delete(viewer)
end

---Makes cells float at the cursor, or else in the middle of the picture, and brings them into view.
---@param viewer life.Viewer
---@param source string|life.Pattern a text in any format, or the cells themselves
function clipboard.paste(viewer, source)
  floating.place(viewer)
  local camera = viewer.camera
  local target =
    { cell = viewer.cursor or { camera.row, camera.column }, isCorner = viewer.cursor ~= nil }
  local outcome = paste.over(viewer:pattern(), source, target, viewer.settings.isRuleOpen)
  local piece = outcome.piece
  floating.begin(viewer, piece)
  table.insert(outcome.notes, 1, "pasted " .. countOf(piece.cells))
  viewer.clipboard, viewer.message = outcome.pasted, table.concat(outcome.notes, "; ")
  if outcome.bringsBoard then return viewer:fit() end
  local top, left, rows, columns = boxes.unpack(piece.box)
  if camera:shows(top, left, rows, columns) then return end
  camera:fit(top, left, rows, columns, camera.zoom)
  if not viewer:hasRoomForCursor() then viewer:fit() end
end

---Pastes what was last copied, cut or pasted.
---@param viewer life.Viewer
function clipboard.pasteAgain(viewer)
  if viewer.clipboard then return clipboard.paste(viewer, viewer.clipboard) end
  viewer.message = "nothing was copied here; the terminal's own paste key brings RLE"
end

return clipboard
