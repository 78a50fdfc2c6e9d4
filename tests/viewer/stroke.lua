-- Presses a button at the first of some places { y, x }, drags it through the rest, and lets go:
--
--   stroke(viewer, "left", { 1, 1 }, { 3, 5 })
--
-- The button is "left", "right", or "ctrl" for the left one with that key held.
local drive = require("viewer.drive")

return function(viewer, button, ...)
  local events = {}
  for i, place in ipairs({ ... }) do
    events[i] = {
      mouse = i == 1 and "press" or "drag",
      isLeft = button ~= "right",
      isModified = button == "ctrl",
      y = place[1],
      x = place[2],
    }
  end
  events[#events + 1] = { mouse = "release", y = events[#events].y, x = events[#events].x }
  return drive(viewer, events)
end
