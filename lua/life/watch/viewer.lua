-- The viewer's state, what keys do to it, and the frame that shows it. It knows no terminal.
local Camera = require("life.watch.camera")
local Player = require("life.watch.player")
local core = require("life.core")
local palette = require("life.terminal.palette")
local printable = require("life.text").printable
local sketch = require("life.terminal.sketch")
local styles = require("life.terminal.styles")
local terminal = require("life.terminal")

---@class life.Viewer
---@field original life.Pattern
---@field pattern life.Pattern
---@field camera life.Camera
---@field player life.Player
---@field coloured boolean
---@field palette life.Palette
---@field braille boolean
---@field following boolean whether the camera keeps the pattern in the picture
---@field fitted? string the size of the picture that it was last fitted to
---@field cursor? integer[] the row and the column, while editing
---@field showingKeys? boolean
---@field message? string
---@field done? boolean
local Viewer = {}
Viewer.__index = Viewer

local REVERSE <const>, CURSOR_INK <const> = "\27[0;7m", "\27[38;5;226;48;5;160m"

---@param pattern life.Pattern
---@param options life.WatchOptions
---@param coloured boolean
---@return life.Viewer
function Viewer.new(pattern, options, coloured)
  return setmetatable({
    original = pattern,
    pattern = pattern:clone(),
    camera = Camera.new(pattern),
    player = Player.new(options.speed, not options.paused),
    coloured = coloured,
    palette = palette.of(pattern),
    braille = options.style == "braille",
    following = true,
  }, Viewer)
end

---The number of states that the rule has.
---@return integer
function Viewer:countStates()
  return #self.palette + 1
end

---Without colour, states can be told apart only once a cell fills whole characters.
---@return life.Style
function Viewer:style()
  if self.coloured and not self.braille then return styles.shaded(self.palette) end
  local style = self.braille and styles.braille or styles.blocks
  if self.palette == palette.GREYS then return style end
  if self.coloured then return styles.coloured(style, self.palette) end
  return self.camera:view().magnify >= style.rows and styles.labelled(style) or style
end

---Tries a change that may fail, for want of memory or of coordinates. A failure pauses the viewer
---and shows in the status line.
---@param change function
function Viewer:try(change, ...)
  local ok, problem = pcall(change, ...)
  if ok then return end
  -- Stock Lua turns Ctrl-C into a plain error, which only its text tells from the others.
  if problem:find("interrupted!?$") then error(problem, 0) end
  self.player.playing, self.message = false, problem:gsub("^life/.-:%d+: ", "")
end

function Viewer:tick()
  self:try(self.player.advance, self.player, self.pattern)
end

-- Keys

function Viewer:togglePlaying()
  self.player.playing = not self.player.playing
  self.player:restart()
end

function Viewer:stepOnce()
  self.player.playing = false
  self:try(self.pattern.step, self.pattern)
end

---@param factor number
function Viewer:changeSpeed(factor)
  self.player:changeSpeed(factor)
end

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

---@param steps integer
function Viewer:zoom(steps)
  self.following = false
  self.camera:zoomBy(steps)
  if self.camera:view().magnify < self:style().rows then self.cursor = nil end
end

function Viewer:fit()
  self.following, self.fitted, self.cursor = true, nil, nil
end

function Viewer:reset()
  self:try(function()
    self.pattern, self.fitted = self.original:clone(), nil
  end)
  self.player:restart()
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
  return self.pattern:getState(table.unpack(self.cursor))
end

---@param state integer
function Viewer:setCell(state)
  if not self.cursor then return end
  self:try(self.pattern.setState, self.pattern, self.cursor[1], self.cursor[2], state)
  self.player:restart()
end

function Viewer:cycleCell()
  if not self.cursor then return self:toggleEditing() end
  self:setCell((self:stateAtCursor() + 1) % self:countStates())
end

function Viewer:toggleStyle()
  self.braille, self.cursor = not self.braille, nil
end

function Viewer:showKeys()
  self.showingKeys = true
end

function Viewer:back()
  self.done, self.cursor = not self.cursor, nil
end

function Viewer:quit()
  self.done = true
end

---For each key, a method and its arguments.
---@type table<string, any[]>
local actions = {
  [" "] = { Viewer.togglePlaying },
  ["+"] = { Viewer.changeSpeed, 2 },
  ["-"] = { Viewer.changeSpeed, 0.5 },
  ["?"] = { Viewer.showKeys },
  b = { Viewer.toggleStyle },
  e = { Viewer.toggleEditing },
  f = { Viewer.fit },
  i = { Viewer.zoom, -1 },
  n = { Viewer.stepOnce },
  o = { Viewer.zoom, 1 },
  q = { Viewer.quit },
  r = { Viewer.reset },
  up = { Viewer.move, -1, 0 },
  down = { Viewer.move, 1, 0 },
  left = { Viewer.move, 0, -1 },
  right = { Viewer.move, 0, 1 },
  enter = { Viewer.cycleCell },
  escape = { Viewer.back },
}
actions.h, actions.j, actions.k, actions.l = actions.left, actions.down, actions.up, actions.right
actions["."], actions["="], actions.x = actions.n, actions["+"], actions.enter
actions["]"], actions["["] = actions.i, actions.o
for state = 0, 9 do
  actions[tostring(state)] = { Viewer.setCell, state }
end

local KEYS <const> = {
  "",
  "space        play or pause",
  "n .          one generation",
  "+ -          faster, slower",
  "arrows hjkl  pan, or move the cursor",
  "i o  ] [     zoom in, out",
  "f            fit, and keep in view",
  "r            reset to the start",
  "e            show or hide the cursor",
  "enter x      next state for its cell",
  "0 to 9       that state for its cell",
  "b            braille or blocks",
  "?            these keys",
  "q esc        quit",
  "",
}

---@param key string a character, or up, down, left, right, enter or escape
function Viewer:press(key)
  local wasShowingKeys = self.showingKeys
  self.message, self.showingKeys = nil, false
  if wasShowingKeys and (key == "?" or key == "escape") then return end
  local action = actions[key]
  if action then action[1](self, table.unpack(action, 2)) end
end

-- Drawing

---A Plane that leaves the picture is centred again, with room to grow if it has become large.
---@private
function Viewer:follow()
  local camera, top, left, rows, columns = self.camera, sketch.frame(self.pattern)
  local size = camera.rows .. "x" .. camera.columns
  if not top or self.fitted == size and camera:shows(top, left, rows, columns) then return end
  camera:fit(top, left, rows, columns, self.fitted == size and camera.zoom or nil)
  local view = camera:view()
  local filled = math.max(rows / view.rows, columns / view.columns) * view.magnify / view.scale
  if filled > 0.85 and core.patternType(self.pattern) == "Plane" then camera:zoomBy(1) end
  self.fitted = size
end

---The facts that fit, of which the first matter most.
---@private
---@param width integer
---@return string
function Viewer:status(width)
  local player, view = self.player, self.camera:view()
  local speed = player.speed < 1e6 and ("%g"):format(player.speed) or ("%.2g"):format(player.speed)
  local place = self.cursor or { self.camera.row, self.camera.column }
  local facts = {
    "gen " .. terminal.count(self.pattern:getGeneration()),
    self.message or ("pop " .. terminal.count(self.pattern:countAlive())),
    (not player.playing and "paused " or player.lagging and "under " or "") .. speed .. "/s",
    ("%d:%s"):format(view.magnify, terminal.count(view.scale)),
    (self.cursor and "cursor " or "at ") .. table.concat(place, ", "),
    self.pattern:getRule(),
  }
  local text, hint = "", self.cursor and "enter toggles  ? keys " or "? keys "
  if self.cursor and self:countStates() > 2 then
    table.insert(facts, 3, "state " .. self:stateAtCursor())
    hint = "0-9 set  ? keys "
  end
  for i, fact in ipairs(facts) do
    if i <= 2 or #text + #fact + 3 + #hint <= width then text = text .. " " .. fact .. " " end
  end
  return text .. (" "):rep(width - #text - #hint) .. hint
end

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

---@private
---@param frame life.Frame
function Viewer:drawCursor(frame)
  local view, style, row, column = self.camera:view(), self:style(), table.unpack(self.cursor)
  local height, width = view.magnify // style.rows, view.magnify // style.columns
  local state = self:stateAtCursor()
  local text = (state == 0 and "+" or state == 1 and "#" or styles.symbol(state)):rep(width)
  local top, left = (row - view.top) * height, (column - view.left) * width
  for y = top + 1, top + height do
    overwrite(frame, y, left + 1, text, self.coloured and CURSOR_INK or REVERSE)
  end
end

---@param frame life.Frame
---@param rows integer
---@param columns integer
local function drawKeys(frame, rows, columns)
  local WIDTH <const> = 41
  local top, left = math.max((rows - #KEYS) // 2, 0), math.max((columns - WIDTH) // 2, 0)
  for i, line in ipairs(KEYS) do
    overwrite(frame, top + i, left + 1, ("  " .. line .. (" "):rep(WIDTH)):sub(1, WIDTH), REVERSE)
  end
end

---@param rows integer of the terminal
---@param columns integer
---@return life.Frame
function Viewer:frame(rows, columns)
  local style, camera = self:style(), self.camera
  camera.rows, camera.columns = math.max(rows - 1, 1) * style.rows, columns * style.columns
  if self.following then self:follow() end
  if self.cursor then camera:track(self.cursor, 0, 0) end
  local frame = sketch.draw(self.pattern, camera:view(), self:style())
  if self.cursor then self:drawCursor(frame) end
  if self.showingKeys then drawKeys(frame, rows, columns) end
  frame.lines[rows] = table.move(frame.lines[1], 1, columns, 1, {})
  overwrite(frame, rows, 1, printable(self:status(columns)), REVERSE)
  return frame
end

return Viewer
