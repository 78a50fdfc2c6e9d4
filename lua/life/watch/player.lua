-- The viewer's clock: when to step, and how far.
--
-- A frame's step is capped by what has proved quick, so that keys are answered at any speed.
local life = require("life")

---@class life.Player
---@field speed number the generations a second that are asked for
---@field playing boolean
---@field lagging boolean whether the last step fell short of that speed
---@field private due number the time of the next frame
---@field private longestStride integer the most generations that the next frame may step
local Player = {}
Player.__index = Player

local FRAME_RATE <const> = 32
local QUICK_SECONDS <const> = 0.08

Player.SLOWEST, Player.FASTEST = 0.25, 2.0 ^ 60

---@param speed? number
---@param playing boolean
---@return life.Player
function Player.new(speed, playing)
  local player = setmetatable({ speed = speed or FRAME_RATE, playing = playing }, Player)
  player:restart()
  return player
end

---The generations in a frame, and the seconds.
---@private
---@return integer
---@return number
function Player:pace()
  local stride = math.ceil(self.speed / FRAME_RATE)
  return stride, stride / self.speed
end

---Forgets what was learnt about a pattern that has been replaced or changed.
function Player:restart()
  self.longestStride, self.lagging = 1, false
  self.due = life.clock() + select(2, self:pace())
end

---@param factor number
function Player:changeSpeed(factor)
  self.speed = math.max(Player.SLOWEST, math.min(self.speed * factor, Player.FASTEST))
  self.due = math.min(self.due, life.clock() + select(2, self:pace()))
end

---@return number? seconds until the next frame; nil while paused
function Player:wait()
  return self.playing and math.max(self.due - life.clock(), 0) or nil
end

---Steps by one frame.
---@param history life.History
function Player:advance(history)
  local wanted, interval = self:pace()
  local stride, start = math.min(wanted, self.longestStride), life.clock()
  history:advance(stride)
  local now = life.clock()
  local quick = now - start < QUICK_SECONDS
  if quick then
    self.longestStride = 2 * stride
  elseif now - start > 4 * QUICK_SECONDS then
    self.longestStride = math.max(stride // 2, 1)
  end
  self.lagging = not quick and now - start > interval
  self.due = math.max(self.due + interval, now)
end

return Player
