-- The option --seconds of `life find`. It holds for all parts together, while each part is a call
-- of life.searchPatterns that knows only the seconds left to it.
local life = require("life")

local deadline = {}

---Plain data, so that it can cross to workers.
---@class life.Deadline
---@field seconds? integer As the user gave them.
---@field time number By life.clock.

---@param seconds? integer nil for no limit
---@return life.Deadline
function deadline.after(seconds)
  return { seconds = seconds, time = life.clock() + (seconds or math.huge) }
end

---@param limit life.Deadline
---@return number
function deadline.secondsLeft(limit)
  return math.max(limit.time - life.clock(), 0)
end

---Raises the error of a part. If the time is up, the message names the user's limit instead.
---@param limit life.Deadline
---@param problem any
function deadline.raise(limit, problem)
  if deadline.secondsLeft(limit) > 0 then error(problem, 0) end
  error(("the search did not end within %d seconds"):format(limit.seconds), 0)
end

return deadline
