-- The output of a cell on its way to Jupyter. Text is gathered into few messages, and a flood is
-- cut. Once a cell has written its first megabyte, its text is gathered for longer, and only the
-- last lines of each gathering are kept: so a cell that prints slowly loses nothing. Of what is
-- shown, the start is kept.
local life = require("life")
local text = require("life.text")
local wire = require("life.notebook.wire")

local SECONDS_GATHERED <const>, SECONDS_GATHERED_LATER <const> = 0.05, 2
local MOST_TEXT <const>, MOST_GATHERED_LATER <const> = 1000000, 4000
local MOST_DISPLAYS <const>, MOST_DISPLAY_BYTES <const> = 1000, 64000000

---@class life.CellOutput
---@field private publish fun(kind: string, json: string)
---@field private waiting table<string, string> the text of each stream that is not yet sent
---@field private hasDropped? boolean whether text before that was left out
---@field private due? number when to send what waits
---@field private textBytes integer
---@field private displays integer
---@field private displayBytes integer
---@field private droppedDisplays integer
local Output = {}
Output.__index = Output

local STREAMS <const> = { "stdout", "stderr" }

---@param publish fun(kind: string, json: string)
---@return life.CellOutput
function Output.new(publish)
  return setmetatable({
    publish = publish,
    waiting = { stdout = "", stderr = "" },
    textBytes = 0,
    displays = 0,
    displayBytes = 0,
    droppedDisplays = 0,
  }, Output)
end

---@private
---@param stream string
---@param bytes string
function Output:send(stream, bytes)
  if bytes ~= "" then self.publish("stream", wire.encode({ name = stream, text = bytes })) end
end

---The length of a text without a character of UTF-8 whose last bytes are still to come.
---@param bytes string
---@return integer
local function wholeLength(bytes)
  local start = bytes:find("[\xC2-\xF4][\x80-\xBF]*$", -3)
  return start and not utf8.len(bytes, start) and start - 1 or #bytes
end

---Sends the text that waits.
function Output:flush()
  self.due = nil
  if self.hasDropped then self:send("stderr", "\n[Some output is left out here.]\n") end
  for _, stream in ipairs(STREAMS) do
    local bytes = self.waiting[stream]
    local length = wholeLength(bytes)
    self:send(stream, bytes:sub(1, length))
    self.waiting[stream] = bytes:sub(length + 1)
  end
  self.hasDropped = false
end

---@return number? seconds until `flush` is due, if any text waits
function Output:secondsLeft()
  return self.due and math.max(self.due - life.clock(), 0)
end

---@private
---@param stream string
---@param bytes string that come after the first megabyte
function Output:writeLater(stream, bytes)
  local gathered = self.waiting[stream] .. bytes
  if #gathered > MOST_GATHERED_LATER then
    local ending = gathered:sub(-MOST_GATHERED_LATER)
    gathered, self.hasDropped = ending:match("\n(.+)") or ending, true
  end
  self.waiting[stream] = gathered
  self.due = self.due or life.clock() + SECONDS_GATHERED_LATER
end

---@param stream "stdout"|"stderr"
---@param bytes string
function Output:write(stream, bytes)
  if self.textBytes >= MOST_TEXT then return self:writeLater(stream, bytes) end
  self.textBytes = self.textBytes + #bytes
  self.waiting[stream] = self.waiting[stream] .. bytes
  self.due = self.due or life.clock() + SECONDS_GATHERED
  if self.textBytes >= MOST_TEXT then self:flush() end
end

---Sends all the text that waits, and says how many outputs were left out.
function Output:finish()
  self:flush()
  for _, stream in ipairs(STREAMS) do
    self:send(stream, self.waiting[stream])
    self.waiting[stream] = ""
  end
  if self.droppedDisplays > 0 then
    local outputs = text.counted(self.droppedDisplays, "more output")
    self:send("stderr", ("[The cell showed %s than a cell keeps.]\n"):format(outputs))
  end
  self.droppedDisplays = 0
end

---Sends a message of the runner, after the text that came before it. Only what `life.show` gives
---can be a flood, so the cell's result, its error and its line of progress always pass.
---@param kind string
---@param json string
function Output:pass(kind, json)
  if kind == "display_data" and not json:find('"display_id":', 1, true) then
    self.displays, self.displayBytes = self.displays + 1, self.displayBytes + #json
    if self.displays > MOST_DISPLAYS or self.displayBytes > MOST_DISPLAY_BYTES then
      self.droppedDisplays = self.droppedDisplays + 1
      return
    end
  end
  if kind == "execute_result" or kind == "error" then self:finish() end
  if kind ~= "update_display_data" then self:flush() end
  self.publish(kind, json)
end

return Output
