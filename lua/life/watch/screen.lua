-- Turns frames into the escape sequences that draw only what has changed.

---Rows of characters, and for each character the sequence that styles it, if any does.
---@class life.Frame
---@field lines string[][]
---@field inks string[][]

---@class life.Screen
---@field private shown? life.Frame
local Screen = {}
Screen.__index = Screen

local PLAIN <const>, CLEAR <const> = "\27[0m", "\27[0m\27[2J"

---The ink for reverse video. Inks that set colours do not end it, so the screen does.
Screen.REVERSE = "\27[0;7m"

---Moving the cursor takes more bytes than writing a few unchanged characters again.
local LONGEST_GAP <const> = 3

---@return life.Screen
function Screen.new()
  return setmetatable({}, Screen)
end

---Makes the next frame be drawn whole.
function Screen:forget()
  self.shown = nil
end

---@param output string[]
---@param y integer
---@param frame life.Frame
---@param shown life.Frame
local function addChanges(output, y, frame, shown)
  local line, inks = frame.lines[y], frame.inks[y] or {}
  local oldLine, oldInks = shown.lines[y] or {}, shown.inks[y] or {}
  local cursor, ink, count = -LONGEST_GAP, nil, #output
  for x = 1, #line do
    if line[x] ~= (oldLine[x] or " ") or inks[x] ~= oldInks[x] then
      if x - cursor > LONGEST_GAP then
        count, cursor = count + 1, x
        output[count] = ("\27[%d;%dH"):format(y, x)
      end
      for at = cursor, x do
        if inks[at] ~= ink then
          local endsReverse = ink == Screen.REVERSE and inks[at]
          count, ink = count + 1, inks[at]
          output[count] = endsReverse and PLAIN .. ink or ink or PLAIN
        end
        count = count + 1
        output[count] = line[at]
      end
      cursor = x + 1
    end
  end
  if ink then output[count + 1] = PLAIN end
end

---@param frame life.Frame of the same size as the last, unless that is forgotten
---@return string
function Screen:update(frame)
  local output = { self.shown and "" or CLEAR }
  for y = 1, #frame.lines do
    addChanges(output, y, frame, self.shown or { lines = {}, inks = {} })
  end
  self.shown = frame
  return table.concat(output)
end

return Screen
