-- The output of a cell on its way to Jupyter. Text is gathered into few messages, and a flood is
-- cut: of text the start and the end are kept, and of what is shown the start.
local life = require("life")
local text = require("life.text")
local wire = require("life.notebook.wire")

local SECONDS_GATHERED <const> = 0.05
local MOST_TEXT <const>, KEPT_AT_END <const> = 1000000, 4000
local MOST_DISPLAYS <const>, MOST_DISPLAY_BYTES <const> = 1000, 64000000

---@class life.CellOutput
---@field private publish fun(kind: string, json: string)
---@field private waiting table<string, string> the text of each stream that is not yet sent
---@field private endings table<string, string> the last of each stream's text that was cut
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
    endings = { stdout = "", stderr = "" },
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
  for _, stream in ipairs(STREAMS) do
    local bytes = self.waiting[stream]
    local length = wholeLength(bytes)
    self:send(stream, bytes:sub(1, length))
    self.waiting[stream] = bytes:sub(length + 1)
  end
end

---@return number? seconds until `flush` is due, if any text waits
function Output:secondsLeft()
  return self.due and math.max(self.due - life.clock(), 0)
end

---@param stream "stdout"|"stderr"
---@param bytes string
function Output:write(stream, bytes)
  local room = math.max(MOST_TEXT - self.textBytes, 0)
  local isFirstCut = self.textBytes <= MOST_TEXT and #bytes > room
  self.textBytes = self.textBytes + #bytes
  self.waiting[stream] = self.waiting[stream] .. bytes:sub(1, room)
  self.endings[stream] = (self.endings[stream] .. bytes:sub(room + 1)):sub(-KEPT_AT_END)
  self.due = self.due or life.clock() + SECONDS_GATHERED
  if not isFirstCut then return end
  self:flush()
  self.waiting = { stdout = "", stderr = "" }
  self:send("stderr", "\n[The output is cut here. Its last lines follow when the cell ends.]\n")
end

---Sends the end of the text that was cut, and says what was left out.
function Output:finish()
  for _, stream in ipairs(STREAMS) do
    local ending = self.endings[stream]
    if #ending == KEPT_AT_END then ending = ending:match("\n(.+)") or ending end
    self:send(stream, self.waiting[stream] .. ending)
    self.waiting[stream], self.endings[stream] = "", ""
  end
  if self.droppedDisplays > 0 then
    local outputs = text.counted(self.droppedDisplays, "more output")
    self:send("stderr", ("[The cell showed %s than a cell keeps.]\n"):format(outputs))
  end
  self.due, self.droppedDisplays = nil, 0
end

---Sends a message of the runner, after the text that came before it. Only what `life.show` gives
---can be a flood, so the cell's result, its error and its line of progress always pass.
---@param kind string
---@param json string
function Output:pass(kind, json)
  if kind == "execute_result" or kind == "error" then self:finish() end
  self:flush()
  if kind == "display_data" and not json:find('"display_id":', 1, true) then
    self.displays, self.displayBytes = self.displays + 1, self.displayBytes + #json
    if self.displays > MOST_DISPLAYS or self.displayBytes > MOST_DISPLAY_BYTES then
      self.droppedDisplays = self.droppedDisplays + 1
      return
    end
  end
  self.publish(kind, json)
end

return Output
