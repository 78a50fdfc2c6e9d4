-- Completes the module that the C half has made. What is written in Lua loads at its first use, so
-- that start-up pays for none of it.
local life = ...

---The public functions that are written in Lua, and the module that has each under the same name.
local homes = {
  animate = "life.animate",
  help = "life.help",
  map = "life.crew",
  merge = "life.search",
  nextGeneration = "life.generations",
  numberOfNeighbours = "life.generations",
  pattern = "life.catalogue",
  patterns = "life.catalogue",
  plot = "life.plot",
  progress = "life.progress",
  report = "life.report",
  search = "life.search",
  showGeneration = "life.generations",
  watch = "life.watch",
}

for name, home in pairs(homes) do
  life[name] = function(...)
    return require(home)[name](...)
  end
end

return life
