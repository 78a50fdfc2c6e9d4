-- The viewer's state, and what can be done to it. It knows no terminal, keys or mouse.
-- What is done with a selection is in selection.lua, floating.lua and clipboard.lua.
local Camera = require("life.watch.camera")
local Files = require("life.watch.files")
local History = require("life.watch.history")
local Player = require("life.watch.player")
local boxes = require("life.watch.boxes")
local core = require("life.core")
local palette = require("life.terminal.palette")
local sketch = require("life.terminal.sketch")
local styles = require("life.terminal.styles")

---The options of life.watch, and what else is known of the viewer's purpose.
---@class life.ViewerSettings: life.WatchOptions
---@field coloured? boolean
---@field isBlank? boolean whether the pattern is a blank page, to be drawn on
---@field isRuleOpen? boolean whether, while the page is empty, a paste brings its rule along
---@field file? string where to save without asking
---@field source? string the file that the pattern came from, which is offered as the name
---@field dropsResult? boolean whether the last pattern is of no use to the caller
---@field output? string the file in which the caller saves it

---@class life.Viewer
---@field history life.History
---@field files life.Files
---@field camera life.Camera
---@field player life.Player
---@field settings life.ViewerSettings
---@field braille boolean
---@field following boolean whether the camera keeps the pattern in the picture
---@field fitted? string the size of the picture that it was last fitted to
---@field cursor? integer[] the row and the column, while editing
---@field pen integer the state to draw with
---@field selection? life.Box never together with a floating piece
---@field corners? life.Corners while the selection is being stretched
---@field floating? life.Floating
---@field clipboard? life.Pattern what was last copied, cut or pasted
---@field toTerminal? string an escape sequence that waits to be sent
---@field gesture? life.Gesture while a button of the mouse is down
---@field prompt? life.Prompt while a file's name is asked for
---@field showingKeys? boolean
---@field message? string
---@field done? boolean
local Viewer = {}
Viewer.__index = Viewer

---@param pattern life.Pattern
---@param settings life.ViewerSettings
---@return life.Viewer
function Viewer.new(pattern, settings)
  local playing = settings.paused == false or settings.paused == nil and not settings.isBlank
  local viewer = setmetatable({
    history = History.new(pattern, settings.update),
    files = Files.new(pattern, settings),
    camera = Camera.new(pattern),
    player = Player.new(settings.speed, playing),
    settings = settings,
    braille = settings.style == "braille",
    following = true,
    pen = 1,
    message = settings.source and pattern:getInfo().warnings[1],
  }, Viewer)
  if settings.isBlank then viewer:openBlankPage() end
  return viewer
end

---@private
function Viewer:openBlankPage()
  local top, _, rows, columns = sketch.frame(self:pattern())
  if top then self.camera:shift(rows // 2, columns // 2) end
  self.camera:magnify(self:style().rows)
  self.cursor, self.following = { self.camera.row, self.camera.column }, false
  local file = self.settings.file
  self.message = file and not core.fileKind(file) and "new file " .. file or nil
end

---@return life.Piece? piece that floats
function Viewer:piece()
  return self.floating and self.floating.piece
end

---The page: the pattern without the floating piece. Only the history may change it.
---@return life.Pattern
function Viewer:pattern()
  local piece = self:piece()
  return piece and piece.page or self.history:present().pattern
end

---Without colour, states can be told apart only once a cell fills whole characters.
---@return life.Style
function Viewer:style()
  local coloured, colours = self.settings.coloured, palette.of(self:pattern())
  if coloured and not self.braille then return styles.shaded(colours) end
  local style = self.braille and styles.braille or styles.blocks
  if colours == palette.GREYS then return style end
  if coloured then return styles.coloured(style, colours) end
  return self.camera:view().magnify >= style.rows and styles.labelled(style) or style
end

---Tries what may fail. A failure pauses the viewer and shows in the status line.
---@param action fun(viewer: life.Viewer, ...: any)
---@param ... any
function Viewer:try(action, ...)
  local ok, problem = pcall(action, self, ...)
  if ok then return end
  problem = tostring(problem)
  -- Stock Lua turns Ctrl-C into a plain error, which only its text tells from the others.
  if problem:find("interrupted!?$") then error(problem, 0) end
  self.player.playing, self.message = false, problem:gsub("^life/.-:%d+: ", "")
end

-- Time

function Viewer:tick()
  self.player:advance(self.history)
end

function Viewer:togglePlaying()
  self.player.playing = not self.player.playing
  self.player:restart()
end

---@param factor number
function Viewer:changeSpeed(factor)
  self.player:changeSpeed(factor)
end

function Viewer:stepOnce()
  self.player.playing = false
  self.history:advance(1)
end

function Viewer:stepBack()
  self.player.playing = false
  self.message = self.history:stepBack()
end

function Viewer:returnToStart()
  self.history:returnToStart(self.player.playing)
  self.fitted = nil
  self.player:restart()
end

function Viewer:returnToDrawing()
  self.history:returnToDrawing()
  self.player.playing, self.fitted = false, nil
end

---@param direction -1|1
function Viewer:travel(direction)
  self.player.playing, self.fitted = false, nil
  local from = self.history:present().drawing
  if not self.history:travel(direction) then
    self.message = direction < 0 and "nothing to undo" or "nothing to redo"
    return
  end
  local to = self.history:present().drawing
  local edit = from ~= to and (direction < 0 and from or to)
  if not (edit and edit.selections) then return end
  self.selection, self.corners = edit.selections[direction < 0 and "before" or "after"], nil
end

-- The picture

---@param down integer
---@param right integer
function Viewer:move(down, right)
  self.following = false
  if self.cursor then
    self.cursor = self.camera:track(self.cursor, down, right)
  else
    self.camera:pan(down, right)
  end
end

---@return boolean whether a cell fills whole characters, so that the cursor can cover it
function Viewer:hasRoomForCursor()
  return self.camera:view().magnify >= self:style().rows
end

---@param steps integer
function Viewer:zoom(steps)
  self.following = false
  self.camera:zoomBy(steps)
  if not self:hasRoomForCursor() then self.cursor = nil end
end

function Viewer:fit()
  self.following, self.fitted, self.cursor = true, nil, nil
end

function Viewer:toggleStyle()
  self.braille, self.cursor = not self.braille, nil
end

---What the picture should hold: a whole Board, or a Plane's live cells and the floating piece.
---@private
---@return life.Box?
function Viewer:subject()
  local piece, top, left, rows, columns = self:piece(), sketch.frame(self:pattern())
  local box = top and boxes.new(top, left, rows, columns)
  for _, part in ipairs(piece and boxes.parts(piece.page, piece.box) or {}) do
    box = boxes.join(box or part, part)
  end
  return box
end

---A Plane that leaves the picture is centred again, with room to grow if it has become large.
---@private
function Viewer:follow()
  local camera, subject = self.camera, self:subject()
  if not subject then return end
  local top, left, rows, columns = boxes.unpack(subject)
  local size = camera.rows .. "x" .. camera.columns
  if self.fitted == size and camera:shows(top, left, rows, columns) then return end
  camera:fit(top, left, rows, columns, self.fitted == size and camera.zoom or nil)
  local view = camera:view()
  local filled = math.max(rows / view.rows, columns / view.columns) * view.magnify / view.scale
  if filled > 0.85 and core.patternType(self:pattern()) == "Plane" then camera:zoomBy(1) end
  self.fitted = size
end

---Suits the camera, the cursor, the selection and the pen to the pattern, whose rule and size may
---have changed. The last row of the picture gives way to the keys for a selection or a piece.
---@param rows integer of the picture, in characters
---@param columns integer
function Viewer:layOut(rows, columns)
  local style, camera = self:style(), self.camera
  camera.rows, camera.columns = rows * style.rows, columns * style.columns
  camera:confineTo(self:pattern())
  if self.selection and not boxes.liesOn(self:pattern(), self.selection) then
    self.selection, self.corners = nil, nil
  end
  camera.covered = (self.selection or self.floating) and rows > 1 and style.rows or 0
  if self.following then self:follow() end
  if self.cursor then self.cursor = camera:track(self.cursor, 0, 0) end
  self.pen = math.min(self.pen, self:countStates() - 1)
end

-- Editing

---The number of states that the rule has.
---@return integer
function Viewer:countStates()
  return core.ruleStates(self:pattern())
end

---Editing zooms in until a cell fills whole characters, so that the cursor can cover it.
function Viewer:toggleEditing()
  self.cursor = not self.cursor and { self.camera.row, self.camera.column } or nil
  if not self.cursor then return end
  self.player.playing, self.following = false, false
  self.camera:magnify(self:style().rows)
end

---@return integer
function Viewer:stateAtCursor()
  return self:pattern():getState(table.unpack(self.cursor))
end

---@private
---@param state integer
function Viewer:setCell(state)
  if state == self:stateAtCursor() then return end
  self.history:edit(function(pattern)
    pattern:setState(self.cursor[1], self.cursor[2], state)
  end)
  self.player:restart()
end

---Gives the cursor's cell a state, and the pen too if it is a live one.
---@param state integer
function Viewer:chooseState(state)
  if self.cursor then self:setCell(state) end
  if state > 0 and state < self:countStates() then self.pen = state end
end

---@param steps integer
function Viewer:changePen(steps)
  self.pen = (self.pen - 1 + steps) % (self:countStates() - 1) + 1
  self.message = "drawing in state " .. self.pen
end

---What the pen makes of a cell: its own state, unless the cell has that already.
---@param row integer
---@param column integer
---@return integer state
function Viewer:inkFor(row, column)
  return self:pattern():getState(row, column) == self.pen and 0 or self.pen
end

function Viewer:drawCell()
  if not self.cursor then return self:toggleEditing() end
  self:setCell(self:inkFor(table.unpack(self.cursor)))
end

function Viewer:cycleCell()
  if not self.cursor then return self:toggleEditing() end
  self:setCell((self:stateAtCursor() + 1) % self:countStates())
end

return Viewer
