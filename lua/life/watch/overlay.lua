-- Draws the page with the selection or the floating piece on it.
--
-- Both get an outline, in the characters around them: a single line for the selection and a double
-- one for the piece. Colour adds a tinted background, and tells the piece's cells from the page's.
-- Without colour, the piece's cells are hatched once each fills whole characters.
local Screen = require("life.watch.screen")
local boxes = require("life.watch.boxes")
local palette = require("life.terminal.palette")
local sketch = require("life.terminal.sketch")

local overlay = {}

---@class life.Look
---@field line integer the colour of the outline
---@field tint integer the colour of dead cells
---@field strokes string[][] the characters of the outline's top, sides and bottom

---@type life.Look
local SELECTED <const> = {
  line = 75,
  tint = 24,
  strokes = { { "┌", "─", "┐" }, { "│", "", "│" }, { "└", "─", "┘" } },
}

---@type life.Look
local FLOATING <const> = {
  line = 120,
  tint = 22,
  strokes = { { "╔", "═", "╗" }, { "║", "", "║" }, { "╚", "═", "╝" } },
}

---How a cell of the piece is drawn, and one that would replace a live cell of the page.
local PIECE_COLOUR <const>, CLASH_COLOUR <const> = 120, 196
local PIECE_MARK <const>, CLASH_MARK <const> = "▒", "!"

local WHITE <const> = 231

local isBlank = { [" "] = true, ["░"] = true }
local isSolid = { ["█"] = true, ["⣿"] = true }

---One frame in the making.
---@class life.Painting
---@field view life.View
---@field style life.Style
---@field look life.Look
---@field isColoured? boolean
---@field hasLargeCells boolean whether a cell fills whole characters
---@field colours table<integer, integer[]> for the pixels that do not have their usual one

---The pixels that a run of cells touches, counted from 1. An end that lies out of the picture is
---given as one that lies a few characters out of it.
---@param first integer
---@param length integer
---@param start integer the view's top or left
---@param size integer the view's rows or columns
---@param view life.View
---@return integer firstPixel
---@return integer lastPixel
local function pixelsOf(first, length, start, size, view)
  local MARGIN <const> = 16
  local function offset(cell)
    return math.max(start - MARGIN, math.min(cell // view.scale, start + size + MARGIN)) - start
  end
  return offset(first) * view.magnify + 1, (offset(first + (length - 1)) + 1) * view.magnify
end

---@param view life.View
---@param part life.Box
---@return integer[] edges the top, left, bottom and right pixels
local function edgesOf(view, part)
  local top, bottom = pixelsOf(part.top, part.rows, view.top, view.rows, view)
  local left, right = pixelsOf(part.left, part.columns, view.left, view.columns, view)
  return { top, left, bottom, right }
end

---@param painting life.Painting
---@param y integer of a pixel
---@param x integer
---@return integer line of its character
---@return integer place
local function characterOf(painting, y, x)
  return (y - 1) // painting.style.rows + 1, (x - 1) // painting.style.columns + 1
end

---@param painting life.Painting
---@param pixels number[][]
---@param edges integer[]
local function tintDeadPixels(painting, pixels, edges)
  for y = math.max(edges[1], 1), math.min(edges[3], painting.view.rows) do
    local colours = painting.colours[y] or {}
    painting.colours[y] = colours
    for x = math.max(edges[2], 1), math.min(edges[4], painting.view.columns) do
      if pixels[y][x] == 0 then colours[x] = painting.look.tint end
    end
  end
end

---Adds the piece to the page's pixels. With more than two states, its cells keep their colours.
---Rows may be shared among the pixels of a cell, so each is copied before it changes.
---@param painting life.Painting
---@param piece life.Piece
---@param pixels number[][]
---@param states integer[][]
local function addPiece(painting, piece, pixels, states)
  local view, seesStates = painting.view, painting.style.seesStates
  local counts, pieceStates = sketch.pixels(piece:inPlace(), view, seesStates)
  local colour = not (seesStates and painting.isColoured) and PIECE_COLOUR or nil
  for y, colours in pairs(painting.colours) do
    pixels[y] = table.move(pixels[y], 1, view.columns, 1, {})
    states[y] = states[y] and table.move(states[y], 1, view.columns, 1, {})
    for x, count in ipairs(counts[y]) do
      if count > 0 then
        colours[x] = view.scale == 1 and pixels[y][x] > 0 and CLASH_COLOUR or colour
        pixels[y][x] = pixels[y][x] + count
        if seesStates then states[y][x] = pieceStates[y][x] end
      end
    end
  end
end

---Marks the character that holds a pixel of the piece, for a style that cannot colour pixels.
---@param painting life.Painting
---@param frame life.Frame
---@param colour integer of the pixel
---@param line integer
---@param place integer
local function markCharacter(painting, frame, colour, line, place)
  local characters, inks = frame.lines[line], frame.inks[line]
  if painting.isColoured then
    local clashes = inks[place] == palette.inks[CLASH_COLOUR << 8 | FLOATING.tint]
    if not clashes then inks[place] = palette.inks[colour << 8 | FLOATING.tint] end
  elseif painting.hasLargeCells and colour == CLASH_COLOUR then
    characters[place] = CLASH_MARK
  elseif painting.hasLargeCells and isSolid[characters[place]] then
    characters[place] = PIECE_MARK
  end
end

---@param painting life.Painting
---@param frame life.Frame
local function markPiece(painting, frame)
  for y, colours in pairs(painting.colours) do
    for x, colour in pairs(colours) do
      if colour ~= FLOATING.tint then
        markCharacter(painting, frame, colour, characterOf(painting, y, x))
      end
    end
  end
end

---A character of an outline.
---@class life.Stroke
---@field line integer
---@field place integer
---@field character string
---@field isFree boolean whether no live cell is drawn there

---Over a large live cell, a stroke is in reverse video, so that the cell can still be seen.
---@param painting life.Painting
---@param frame life.Frame
---@param stroke life.Stroke
local function drawStroke(painting, frame, stroke)
  local inks, place = frame.inks[stroke.line], stroke.place
  frame.lines[stroke.line][place] = stroke.character
  if painting.hasLargeCells and not stroke.isFree then
    inks[place] = Screen.REVERSE
  elseif painting.isColoured then
    local background = stroke.isFree and tonumber((inks[place] or ""):match("48;5;(%d+)m$"))
    inks[place] = palette.inks[painting.look.line << 8 | (background or palette.DEAD)]
  end
end

---An outline gives way to live cells, unless less than half of it would be left.
---@param painting life.Painting
---@param frame life.Frame
---@param strokes life.Stroke[]
local function drawOutline(painting, frame, strokes)
  local free = 0
  for _, stroke in ipairs(strokes) do
    if stroke.isFree then free = free + 1 end
  end
  for _, stroke in ipairs(strokes) do
    if stroke.isFree or 2 * free < #strokes then drawStroke(painting, frame, stroke) end
  end
end

---Draws the outline of a part, and tints its characters if the style has not tinted its pixels.
---@param painting life.Painting
---@param frame life.Frame
---@param edges integer[]
local function drawBox(painting, frame, edges)
  local top, left = characterOf(painting, edges[1], edges[2])
  local bottom, right = characterOf(painting, edges[3], edges[4])
  local tint = painting.isColoured and not painting.style.takesColours and painting.look.tint
  local strokes = {}
  for line = math.max(top - 1, 1), math.min(bottom + 1, #frame.lines) do
    local characters = painting.look.strokes[line < top and 1 or line > bottom and 3 or 2]
    local inks = frame.inks[line]
    for place = math.max(left - 1, 1), math.min(right + 1, #frame.lines[line]) do
      local character = characters[place < left and 1 or place > right and 3 or 2]
      if character ~= "" then
        local isFree = isBlank[frame.lines[line][place]]
        table.insert(
          strokes,
          { line = line, place = place, character = character, isFree = isFree }
        )
      elseif tint then
        local colour = tonumber((inks[place] or ""):match("38;5;(%d+)")) or WHITE
        inks[place] = palette.inks[colour << 8 | tint]
      end
    end
  end
  drawOutline(painting, frame, strokes)
end

---@param viewer life.Viewer
---@param style life.Style
---@return life.Frame
function overlay.draw(viewer, style)
  local page, piece, view = viewer:pattern(), viewer:piece(), viewer.camera:view()
  local box = piece and piece.box or viewer.selection
  if not box then return sketch.draw(page, view, style) end
  ---@type life.Painting
  local painting = {
    view = view,
    style = style,
    look = piece and FLOATING or SELECTED,
    isColoured = viewer.settings.coloured,
    hasLargeCells = viewer:hasRoomForCursor(),
    colours = {},
  }
  local parts, pixels, states = {}, sketch.pixels(page, view, style.seesStates)
  for i, part in ipairs(boxes.parts(page, box)) do
    parts[i] = edgesOf(view, part)
    tintDeadPixels(painting, pixels, parts[i])
  end
  if piece then addPiece(painting, piece, pixels, states) end
  local lines, inks = style.draw(pixels, states, painting.colours)
  local frame = { lines = lines, inks = inks or {} }
  for line = 1, #lines do
    frame.inks[line] = frame.inks[line] or {}
  end
  if piece and not style.takesColours then markPiece(painting, frame) end
  for _, edges in ipairs(parts) do
    drawBox(painting, frame, edges)
  end
  return frame
end

return overlay
