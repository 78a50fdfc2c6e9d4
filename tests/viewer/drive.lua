-- Uses a viewer without a terminal:
--
--   drive(viewer, "e x space")
--   drive(viewer, { { text = "3o!" }, { mouse = "press", isLeft = true, y = 1, x = 1 } })
--
-- There is a frame before and after each key or event, and the last is returned as text.
local controls = require("life.watch.controls")
local display = require("life.watch.display")

local function eventsOf(keys)
  local events = {}
  for key in keys:gmatch("%S+") do
    events[#events + 1] = { key = key == "space" and " " or key }
  end
  return events
end

return function(viewer, input, rows, columns)
  local frame = display.frame(viewer, rows or 24, columns or 80)
  for _, event in ipairs(type(input) == "string" and eventsOf(input) or input) do
    controls.handle(viewer, event)
    frame = display.frame(viewer, rows or 24, columns or 80)
  end
  local lines = {}
  for y, line in ipairs(frame.lines) do
    lines[y] = table.concat(line)
  end
  return table.concat(lines, "\n")
end
