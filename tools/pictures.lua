-- Makes the pictures of the README. Usage: life tools/pictures.lua PAGE, where PAGE is a report.
local chromium = require("chromium")
local life = require("life")

-- Once the stream has left the window, every period looks the same, and the loop has no seam.
local gun = life.pattern("gosper-gun"):after(120)
life.animate(
  gun,
  "docs/gun.gif",
  { generations = 30, window = { -2, -2, 24, 44 }, cellSize = 12, fps = 15 }
)

chromium.open(assert(arg[1]), "--screenshot=docs/report.png", "--window-size=840,748")
