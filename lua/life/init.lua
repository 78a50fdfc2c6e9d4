-- Completes the module that the C half has made. What is written in Lua loads at its first use, so
-- that start-up pays for none of it.
local life, boardMethods, planeMethods = ...

---The public functions that are written in Lua, and the module that has each under the same name.
local modules = {
  animate = "life.pictures.animate",
  heatmap = "life.plot",
  help = "life.help",
  histogram = "life.plot",
  loadTable = "life.text.load",
  map = "life.workers",
  merge = "life.checkpoints",
  nextGeneration = "life.patterns.generations",
  numberOfNeighbours = "life.patterns.generations",
  pattern = "life.patterns.catalogue",
  patterns = "life.patterns.catalogue",
  plot = "life.plot",
  progress = "life.terminal.progress",
  report = "life.report",
  saveTable = "life.text.save",
  search = "life.checkpoints",
  show = "life.repl.show",
  showGeneration = "life.patterns.generations",
  watch = "life.watch",
}

for name, module in pairs(modules) do
  life[name] = function(...)
    return require(module)[name](...)
  end
end

local function conduit(...)
  return require("life.patterns.conduit").conduit(...)
end
boardMethods.conduit, planeMethods.conduit = conduit, conduit

return life
