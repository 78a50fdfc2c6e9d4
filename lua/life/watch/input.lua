-- Turns the terminal's bytes into keys, moves of the mouse and pasted text.
--
-- Bytes arrive in pieces of any size, so whatever has begun is waited for. Most terminals put
-- brackets around pasted text. From the others it is told by its looks: it comes all at once, and
-- holds what no run of the viewer's keys does.
local core = require("life.core")
local life = require("life")

---Exactly one of `key`, `mouse`, `text` and `problem` is set.
---@class life.InputEvent
---@field key? string a byte, or up, down, left, right, enter, escape, backspace or delete
---@field isModified? boolean whether Shift, Alt or Ctrl is held, for an arrow or the mouse
---@field mouse? "press"|"drag"|"release"|"wheelUp"|"wheelDown"
---@field isLeft? boolean whether the mouse's button is the left one
---@field y? integer the character under the mouse, from 1
---@field x? integer
---@field text? string what was pasted
---@field problem? string why a paste was dropped

---Gives the bytes that came within so many seconds, and whether the screen must be drawn anew; or
---nil once the terminal is gone.
---@alias life.ReadBytes fun(seconds?: number): string?, boolean?

---@class life.Input
---@field private read life.ReadBytes
---@field private pending string bytes that have been read but not decoded
---@field private disturbed boolean
local Input = {}
Input.__index = Input

---How long to wait for more: after what may be a whole key, after what is plainly unfinished, and
---between the brackets of a paste.
local KEY_SECONDS <const>, UNFINISHED_SECONDS <const>, PASTE_SECONDS <const> = 0.05, 0.5, 5

local PASTE_START <const>, PASTE_END <const> = "\27[200~", "\27[201~"

local arrows = { A = "up", B = "down", C = "right", D = "left" }
local keyNames = {
  ["\r"] = "enter",
  ["\n"] = "enter",
  ["\27"] = "escape",
  ["\b"] = "backspace",
  ["\127"] = "backspace",
  ["\27[3~"] = "delete",
}

---The ends of rows and the comments of RLE, and prose.
local SIGNS_OF_TEXT <const> = { ".[$!#]", "[$!#].", "%a%a%p? %a%a+%p? %a%a" }

---@param read life.ReadBytes
---@return life.Input
function Input.new(read)
  return setmetatable({ read = read, pending = "", disturbed = false }, Input)
end

---@private
---@param seconds number
---@return string bytes empty if none came in time
function Input:await(seconds)
  while true do
    local bytes, disturbed = self.read(seconds)
    self.disturbed = self.disturbed or disturbed or false
    if bytes ~= "" or not disturbed then return bytes or "" end
  end
end

---@private
---@param seconds number
---@return boolean whether more bytes are now pending
function Input:extend(seconds)
  local bytes = self:await(seconds)
  self.pending = self.pending .. bytes
  return bytes ~= ""
end

---Takes the pending bytes, and those that follow, as pasted text.
---@private
---@param timeout fun(latest: string): number the seconds of silence that end it, after these bytes
---@param terminator string
---@return life.InputEvent
---@return boolean isTerminated
function Input:gather(timeout, terminator)
  local pieces, room = {}, life.getMemoryLimit() // 8
  local function keep(count)
    room = room - count
    if room >= 0 then pieces[#pieces + 1] = self.pending:sub(1, count) end
    self.pending = self.pending:sub(count + 1)
  end
  local stop
  repeat
    stop = self.pending:find(terminator, 1, true)
    local seconds = timeout(self.pending)
    keep(stop and stop - 1 or math.max(#self.pending - #terminator, 0))
  until stop or not self:extend(seconds)
  if not stop then keep(#self.pending) end
  local tooLong = room < 0 and { problem = "the pasted text is too long for the memory limit" }
  return tooLong or { text = table.concat(pieces) }, stop ~= nil
end

---@private
---@return life.InputEvent
function Input:takeBracketed()
  local event, isWhole = self:gather(function()
    return PASTE_SECONDS
  end, PASTE_END)
  self.pending = self.pending:sub(#PASTE_END + 1)
  return isWhole and event or { problem = "the paste broke off, so nothing was pasted" }
end

---@param code integer xterm's, in which bits 0 and 1 are the button, 2 to 4 the keys that
---are held, 5 motion and 6 the wheel
---@param x integer
---@param y integer
---@param isRelease boolean
---@return life.InputEvent?
local function mouseEvent(code, x, y, isRelease)
  local button = code & 3
  if code >= 128 or code & 64 ~= 0 and button > 1 then return nil end
  local action = code & 64 ~= 0 and (button == 0 and "wheelUp" or "wheelDown")
    or (isRelease or button == 3) and "release"
    or (code & 32 ~= 0 and "drag" or "press")
  return { mouse = action, isLeft = button == 0, isModified = code & 28 ~= 0 or nil, y = y, x = x }
end

---@param sequence string
---@return life.InputEvent? event nil for a sequence that means nothing here
local function decodeSequence(sequence)
  local code, x, y, final = sequence:match("^\27%[<(%d%d?%d?);(%d%d?%d?%d?);(%d%d?%d?%d?)([Mm])$")
  if code then return mouseEvent(code + 0, x + 0, y + 0, final == "m") end
  if sequence:find("^\27%[M...$") then -- from a terminal that cannot report in decimal
    code, x, y = sequence:byte(4, 6)
    return x > 32 and y > 32 and mouseEvent(code - 32, x - 32, y - 32, false) or nil
  end
  local key = #sequence > 2 and arrows[sequence:sub(-1)] or keyNames[sequence]
  return key and { key = key, isModified = sequence:find(";[2-8]%u$") and true }
end

---@private
---@return life.InputEvent?
function Input:takeSequence()
  while self.pending:find("^\27[[O]?[ -?]*$") or self.pending:find("^\27%[M.?.?$") do
    if self.pending:find("^\27[ -?]") then break end -- Alt and a key
    if not self:extend(#self.pending == 1 and KEY_SECONDS or UNFINISHED_SECONDS) then break end
  end
  local sequence = self.pending:match("^\27%[M..?.?")
    or self.pending:match("^\27[[O][ -?]*[@-~]?")
    or self.pending:match("^\27[^\27]?")
  self.pending = self.pending:sub(#sequence + 1)
  if sequence == PASTE_START then return self:takeBracketed() end
  return decodeSequence(sequence)
end

---@param bytes string
---@return boolean
local function looksLikeText(bytes)
  for _, sign in ipairs(SIGNS_OF_TEXT) do
    if bytes:find(sign) then return true end
  end
  -- Keys such as `3o` or `xx` could be a pattern too, so it must be a line, or have a sign.
  return (bytes:find("..[\r\n]") or bytes:find("x.*%d_") or bytes:find("x ?=")) ~= nil
    and core.formatOf(bytes) ~= nil
end

---@param latest string
---@return number seconds
local function patienceWithoutBrackets(latest)
  return latest:find("!%s*$") and KEY_SECONDS or UNFINISHED_SECONDS
end

---Takes the bytes before the next escape sequence.
---@private
---@param events life.InputEvent[]
function Input:takePlain(events)
  local mayBeginText = self.pending:find("^[%s%d%ubox#!$.*=@,;]+$")
  if mayBeginText then self:extend(KEY_SECONDS / 2) end
  local bytes = self.pending:match("^[^\27]+")
  if looksLikeText(bytes) then
    events[#events + 1] = self:gather(patienceWithoutBrackets, "\27")
    return
  end
  self.pending = self.pending:sub(#bytes + 1)
  for byte in bytes:gmatch(".") do
    events[#events + 1] = { key = keyNames[byte] or byte }
  end
end

---Waits for the user.
---@param seconds? number by default without end
---@return life.InputEvent[]? events nil once the terminal is gone
---@return boolean? disturbed whether the screen must be drawn anew
function Input:poll(seconds)
  local bytes, disturbed = self.read(seconds)
  if not bytes then return nil end
  self.pending, self.disturbed = bytes, disturbed or false
  local events = {}
  while self.pending ~= "" do
    if self.pending:find("^\27") then
      events[#events + 1] = self:takeSequence()
    else
      self:takePlain(events)
    end
  end
  return events, self.disturbed
end

return Input
