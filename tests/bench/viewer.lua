-- The viewer's own work for a frame: one step, the picture and the escape sequences that draw it.
local Screen = require("life.watch.screen")
local Viewer = require("life.watch.viewer")
local display = require("life.watch.display")
local measure = require("bench.measure")

return function(row)
  for _, size in ipairs({ { 24, 80 }, { 60, 200 } }) do
    for _, style in ipairs({ "blocks", "braille" }) do
      row(("2048 x 2048 soup, %s, %d x %d"):format(style, size[2], size[1]), function()
        local soup = life.Board(2048, 2048):randomize({ seed = 1 })
        local viewer, screen = Viewer.new(soup, { style = style, coloured = true }), Screen.new()
        local seconds = measure.each(30, function(count)
          for _ = 1, count do
            viewer:tick()
            screen:update(display.frame(viewer, size[1], size[2]))
          end
        end)
        return ("%s, %.0f frames/s"):format(measure.asTime(seconds), 1 / seconds)
      end)
    end
  end
end
