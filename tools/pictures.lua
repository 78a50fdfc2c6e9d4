-- Makes the manual's pictures. Usage: life tools/pictures.lua PAGE, where PAGE is a report.
local chromium = require("chromium")
local life = require("life")

local reportPath = assert(arg[1])

-- Once the stream has left the window, every period looks the same, and the loop has no seam.
local gun = life.pattern("gosper-gun"):after(120)
life.animate(
  gun,
  "docs/gun.gif",
  { generations = 30, window = { -2, -2, 24, 44 }, cellSize = 12, fps = 15 }
)

chromium.open(reportPath, "--screenshot=docs/report.png", "--window-size=840,748")

---@param rule string
---@param density number
---@param generations integer
---@return life.Board
local function soup(rule, density, generations)
  local board = life.Board(60, 60, { rule = rule, wrapping = true })
  return board:randomize({ density = density, seed = 1 }):after(generations)
end

life.defineRule("Fire", {
  states = 4,
  colors = { [0] = "#f4efe4", "#2a8a3a", "#f60", "#555" },
  counts = function(state, n)
    return state == 1 and (n[2] > 0 and 2 or 1) or state > 1 and 3 or 0
  end,
})
local forest = life.Board(60, 60, { rule = "Fire" }):randomize({ density = 0.52, seed = 1 })

local panels = {
  { "Generations: Star Wars", soup("Star Wars", 0.3, 25) },
  { "A rule in Lua: a forest fire", forest:setState(30, 30, 2):after(21) },
  { "Range 5: Bosco's rule", soup("Bosco", 0.5, 4) },
  { "Identified: a p20 rake", life.pattern("space-rake"):after(100), { -25, 16, 60, 60 } },
}

-- A report of one row, shown without its title and its foot.
local gallery, galleryPath = life.report(""), reportPath .. ".gallery.html"
for _, panel in ipairs(panels) do
  gallery:pattern(panel[2], { caption = panel[1], cellSize = 3, window = panel[3] })
end
gallery:save(galleryPath)
local style = [[
<style>
h1, footer { display: none } body { padding: 0 8px } .row { gap: 8px; margin: 8px 0 }
</style>]]
assert(io.open(galleryPath, "a")):write(style):close()
chromium.open(galleryPath, "--screenshot=docs/gallery.png", "--window-size=760,224")
