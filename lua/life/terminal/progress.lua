-- Progress on one line: a bar, or the time so far if the total is unknown.
local core = require("life.core")
local expect = require("life.expect")
local life = require("life")
local printable = require("life.text").printable

local progress = {}

---Seconds between drawings. Work that ends sooner draws nothing.
local INTERVAL <const> = 0.2
local WIDTH <const> = 20

---Wrapping is off while the line is written, so that a narrow terminal cuts it and does not scroll.
local LINE <const> = "\r\27[?7l%s\27[K\27[?7h\r"

---What draws the line, if it is not the last one of a terminal. A notebook's kernel sets it.
---@type fun(text: string?)?
progress.drawElsewhere = nil

---@param text string? nil to erase the line
local function draw(text)
  if progress.drawElsewhere then return progress.drawElsewhere(text) end
  io.stderr:write(text and LINE:format(text) or "\r\27[K")
end

---@param amount number
---@return string
local function brief(amount)
  for _, unit in ipairs({ "", "k", "M", "G" }) do
    if amount < 999.5 then return ("%.3g%s"):format(amount, unit) end
    amount = amount / 1000
  end
  return ("%.3gT"):format(amount)
end

---@param seconds number
---@return string
local function duration(seconds)
  if seconds >= 48 * 3600 then return brief(seconds / 86400) .. " days" end
  local whole = math.ceil(seconds)
  if whole < 3600 then return ("%d:%02d"):format(whole // 60, whole % 60) end
  return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
end

---@param label string?
---@param done number
---@param total number
---@param rate number for each second
---@return string
function progress.line(label, done, total, rate)
  local share = total > 0 and math.min(done / total, 1) or 1
  local filled = math.floor(share * WIDTH)
  local parts = {
    ("[%s%s] %3d%%"):format(("#"):rep(filled), ("-"):rep(WIDTH - filled), math.floor(share * 100)),
    brief(done) .. "/" .. brief(total),
  }
  if rate > 0 then
    parts[3], parts[4] = brief(rate) .. "/s", duration(math.max(total - done, 0) / rate) .. " left"
  end
  return (label and printable(label) .. " " or "") .. table.concat(parts, "  ")
end

---@class life.ProgressState: life.Progress
---@field total number
---@field label? string
---@field done number
---@field earlier number what was done before the bar began, and is no part of the rate
---@field start number
---@field due number when to draw next
---@field drawn? boolean
local Bar = { __name = "Progress" }
Bar.__index = Bar

local checkAmount = expect.number(0, math.huge)

---@param self any
local function checkSelf(self)
  expect.that(getmetatable(self) == Bar, "self", "a bar (call its methods with a colon)", self)
end

---@param amount? number
---@return life.Progress
function Bar:add(amount)
  checkSelf(self)
  if amount ~= nil then checkAmount(amount, "n") end
  self.done = self.done + (amount or 1)
  local now = life.clock()
  if now >= self.due then
    local rate = (self.done - self.earlier) / (now - self.start)
    draw(progress.line(self.label, self.done, self.total, rate))
    self.due, self.drawn = now + INTERVAL, true
  end
  if self.done >= self.total then self:close() end
  return self
end

---@param bar life.ProgressState
---@param seconds number since the work began
---@param label string
function progress.showTime(bar, seconds, label)
  if bar.due == math.huge then return end
  draw(printable(label) .. ", " .. duration(seconds // 1))
  bar.drawn = true
end

function Bar:close()
  checkSelf(self)
  if self.drawn then draw(nil) end
  self.due, self.drawn = math.huge, false
end
Bar.__close = Bar.close

---A bar for work of which a part is done already.
---@param total number
---@param label string?
---@param earlier number
---@return life.Progress
function progress.resumed(total, label, earlier)
  local shown = core.isTerminal(io.stderr) and os.getenv("TERM") ~= "dumb" and not core.isWorker()
  local now = life.clock()
  local bar = { total = total, label = label, done = earlier, earlier = earlier, start = now }
  bar.due = (progress.drawElsewhere or shown) and now + INTERVAL or math.huge
  return setmetatable(bar, Bar)
end

---A line for `showTime`, as the iterators of src/binding/searches/ use it.
---@return life.Progress
function progress.endless()
  return progress.resumed(math.huge, nil, 0)
end

---@param total number
---@param label? string
---@return life.Progress
function progress.progress(total, label)
  expect.that(
    math.type(total) and total >= 0 and total < math.huge,
    "total",
    "a number from 0 up",
    total
  )
  if label ~= nil then expect.string(label, "label") end
  return progress.resumed(total, label, 0)
end

return progress
