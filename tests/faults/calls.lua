-- A small, sound call of every public function, for the specs that spoil one thing about each.
--
-- A call is { name, arguments... }, with the name as in the manual. `endless` is the place of an
-- argument for which a huge number is legal, and only takes long. `subjects` are for a
-- method that would refuse those of its class. Paths are relative.
local calls = {}

local function soup()
  return life
    .Board(70, 70)
    :randomize({ seed = 1, density = 0.04 })
    :paste(life.parse("3o$bo!"), 9, 9)
end

local function cornerOfBlock()
  return life.parse("2o$o!")
end

local function blockAndTrail()
  return life.parse("x = 5, y = 2, rule = LifeHistory\nACB.D$2A!")
end

local function eaterAndGlider()
  return life.pattern("eater"):paste(life.pattern("glider"), -5, -5)
end

local function double(n)
  return 2 * n
end

local GRID <const> = { { true, true }, { true, false } }
local LIMITS <const> = { generations = 60 }
local SMALL <const> = { generations = 2, size = 24 }

---Makers of what methods are called on, by class.
calls.subjects = {
  Board = { soup },
  Plane = {
    function()
      return soup():toPlane():setEngine("tiles"):after(1)
    end,
    function()
      return soup():toPlane():setEngine("hashlife"):after(64)
    end,
  },
  RuleRange = {
    function()
      return life.rules("B3/S23", "B36/S238")
    end,
  },
  Plot = {
    function()
      return life.plot({ 1, 2 })
    end,
  },
  Animation = {
    function()
      return life.animate(life.pattern("glider"), SMALL)
    end,
  },
  Report = {
    function()
      return life.report("")
    end,
  },
  Progress = {
    function()
      return life.progress(2)
    end,
  },
}
calls.subjects.Pattern = { soup, table.unpack(calls.subjects.Plane) }

local block, glider = life.pattern("block"), life.pattern("glider")

local function fleet()
  return life.pattern("lwss"):paste(glider, 20, 0):paste(block, -9, 0)
end

---The files that the calls read.
function calls.writeFiles()
  for _, name in ipairs({ "in.rle", "in.cells", "in.lif", "in.mc.gz" }) do
    glider:save(name)
  end
  glider:save("in.png", { cellSize = 1 })
  life.search({ name = "a", count = 2, work = double, combine = math.max, file = "in.json" })
  life.saveTable("in.csv", { { a = "x,y", b = 0.5 } })
  life.saveTable("rows.json", { { a = "x,y", b = 0.5 } })
  local rule <close> = assert(io.open("in.rule", "w"))
  rule:write("@RULE In\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n")
  rule:write("var a={1,2}\n0,a,0,0,0,a\n")
end

-- stylua: ignore
calls.list = {
  { "Pattern:setAlive", 69, 69 }, { "Pattern:setDead", 9, 10 }, { "Pattern:isAlive", 1, 1 },
  { "Pattern:getState", 1, 1 }, { "Pattern:setState", 1, 1, 1 }, { "Pattern:countStates" }, { "Pattern:withStates", { 1 } },
  { "Pattern:countAlive" }, { "Pattern:countNeighbors", 1, 1 }, { "Pattern:willLive", 1, 1 },
  { "Pattern:step", 100, endless = 1 }, { "Pattern:after", 100, endless = 1 }, { "Pattern:clone" },
  { "Pattern:getGeneration" }, { "Pattern:getRule" }, { "Pattern:setRule", "B2-a/S12" },
  { "Pattern:getBounds" }, { "Pattern:cells" }, { "Pattern:clear" }, { "Pattern:getInfo" },
  { "Pattern:paste", soup():toPlane(), 0, 0, "xor" },
  { "Pattern:paste", soup():cropped(0, 0, 60, 60), 3, 3, "and" },
  { "Pattern:cropped", 5, 5, 50, 50 }, { "Pattern:transformed", "rotate90" },
  { "Pattern:find", block }, { "Pattern:hash", { anyOrientation = true } },
  { "Pattern:tostring" }, { "Pattern:toString" }, { "Pattern:toBoard", 2 }, { "Pattern:toPlane" },
  { "Pattern:encode", "rle" }, { "Pattern:encode", "cells" }, { "Pattern:encode", "life106" },
  { "Pattern:encode", "mc" }, { "Pattern:encode", "csv" }, { "Pattern:encode", "svg", { size = 24 } },
  { "Pattern:save", "out.rle.gz" }, { "Pattern:save", "out.png", { size = 24 } },
  { "Pattern:identify", LIMITS }, { "Pattern:lifespan", LIMITS },
  { "Pattern:orientations" }, { "Pattern:normalized" }, { "Pattern:symmetry" }, { "Pattern:components", 9 },
  { "Pattern:matches", block, 1, 1 }, { "Pattern:overlaps", block, 1, 1 },
  { "Pattern:find", life.parse("3o!"), { anyOrientation = true, anyPhase = true } },
  { "Pattern:replace", block, life.parse("o$bo!"), { anyOrientation = true } },
  { "Pattern:replace", block, life.parse("o$bo!"), {}, subjects = { blockAndTrail } },
  { "Pattern:identify", LIMITS, subjects = { blockAndTrail } },
  { "Pattern:grown", 2, endless = 1 }, { "Pattern:envelope", 2, endless = 1 },
  { "Pattern:rewound", 9, endless = 1, subjects = { fleet } },
  { "Pattern:conduit", { generations = 600 }, subjects = { eaterAndGlider } },
  { "life.Plane.fromCells", { { 0, 0 }, { -99, 5, 2 } }, { rule = "/2/3", engine = "tiles" } },
  { "Pattern:populations", 5, endless = 1 }, { "Pattern:ruleRange", 3, "lifelike", endless = 1 },

  { "Board:toTable" }, { "Board:getRows" }, { "Board:getColumns" }, { "Board:isWrapping" },
  { "Board:setWrapping", true }, { "Board:setTopology", "K70*,70" }, { "Board:getTopology" },
  { "Plane:getTopology" },
  { "Board:randomize", { seed = "s", density = 0.3 } }, { "Board:readPattern", "in.cells" },
  { "Plane:shifted", 7, -7 }, { "Plane:setEngine", "auto" },
  { "Pattern:census", LIMITS }, { "Pattern:objects", LIMITS },

  { "life.Board.new", 3, 3, { rule = "B3/S23", wrapping = true } }, { "life.Board.fromTable", GRID },
  { "life.Board.readPattern", "in.cells" }, { "life.readPattern", "in.cells" },
  { "life.Plane.new", { rule = "B36/S23", engine = "tiles" } },
  { "life.load", "in.rle" }, { "life.load", "in.cells" }, { "life.load", "in.lif" },
  { "life.load", "in.mc.gz" }, { "life.parse", "xq4_153" }, { "life.parse", "\xFF\xFEo\0!\0" },
  { "life.parse", "x = 1, y = 1, rule = B3/S23:T9,9\no!" },
  { "life.parse", "#MCell 4.20\n#RULE /2/3\n#BOARD 9x9\n#D text\n#L AB\n" },
  { "life.parse", "rule = Own\nAB!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n" },
  { "life.parse", "# text\n0,1\n\n1,1\n" }, { "life.load", "in.png" },
  { "life.pattern", "glider" }, { "life.patterns" },
  { "life.showGeneration", GRID }, { "life.numberOfNeighbours", GRID, 0, 0 },
  { "life.nextGeneration", GRID },

  { "life.ruleInfo", "WireWorld" }, { "life.loadRule", "in.rule" },
  { "life.defineRule", "Spoilt", { states = 3, neighborhood = "vonNeumann", colors = { "#06c" }, cells = math.max } },
  { "life.rule", "23/3" }, { "life.rules", "B3/S23", "B36/S23", "isotropic" },
  { "RuleRange:count" }, { "RuleRange:contains", "Life" }, { "RuleRange:each" },
  { "RuleRange:sample", 2, "s", endless = 1 },

  { "life.soup", "1", "D8_1" },
  { "life.searchSoups", { seed = "s", count = 3, first = 1, symmetry = "C1", rule = "Life" }, endless = "count" },
  { "life.searchRules", glider, { generations = 4, part = { 1, 1 }, target = glider, rules = life.rules("B3/S23", "B36/S238") }, endless = "generations" },
  { "life.searchPatterns", { rows = 2, columns = 3, period = 1, dRow = 0, invariantUnder = { "identity" }, minPopulation = 1, dead = life.Plane(),
    distinct = true, part = { 1, 1 }, seconds = 60 } },
  { "life.searchPatterns", { width = 3, period = 2, dRow = 1, gutter = true, single = true, partials = true, part = { 1, 1 } } },
  { "Pattern:predecessor", { generations = 1, margin = 0, maxPopulation = 9, seconds = 60 }, subjects = { cornerOfBlock } },
  { "Pattern:isOrphan", { generations = 1 }, subjects = { cornerOfBlock } },
  { "life.searchCatalysts", glider, { catalysts = { block }, count = 1, generations = 6, recovery = 2, stable = 1, window = { 0, 0, 9, 9 },
    target = block, part = { 1, 1 } }, endless = "generations" },
  { "life.map", { glider, { "a", life.rules("lifelike") } }, function(item) return { item, block } end, endless = 1 },
  { "life.search", { name = "a", count = 2, shard = { 1, 1 }, parameters = {}, work = double, combine = math.max }, endless = "count" },
  { "life.merge", { "in.json" }, math.max },
  { "life.progress", 2, "" }, { "Progress:add", 1 }, { "Progress:close" },

  { "life.animate", glider, "out.gif", SMALL, endless = "generations" },
  { "life.animate", glider, SMALL, endless = "generations" }, { "Animation:save", "out.gif" },
  { "life.histogram", { 2 }, { title = "", logX = true } },
  { "life.loadTable", "in.csv", { header = true } }, { "life.loadTable", "rows.json" }, { "Plot:save", "out.png" },
  { "life.heatmap", { { 1, 2 } }, { title = "", x = { 1, 2 }, y = { "a" }, min = -2, max = 9 } },
  { "life.saveTable", "out.json", { { a = block } }, { columns = { "a" } } },
  { "life.plot", { x = { 1 }, y = { 2 }, error = { 1 } }, { title = "", width = 300, minX = 0, maxY = 9 } }, { "Plot:save", "out.svg" },
  { "life.report", "" }, { "Report:heading", "" }, { "Report:text", "", { code = true } },
  { "Report:table", { { block } } }, { "Report:pattern", block, { size = 24 } },
  { "Report:animation", glider, SMALL, endless = "generations" }, { "Report:plot", { 1 } },
  { "Report:save", "out.html" },

  { "life.clock" }, { "life.getThreads" }, { "life.getMemoryLimit" },
}

---Those that need a terminal or print, or would change the settings under the specs' feet.
calls.omitted = { "life.watch", "life.help", "life.show", "life.setThreads", "life.setMemoryLimit" }

---Runs an iterator to its end, since much of a call's work may be there.
local function drained(result, ...)
  if type(result) ~= "function" then return result, ... end
  local count = 0
  for _ in result do
    count = count + 1
  end
  return count
end

---Calls `visit(call, perform, make)` for each call and each kind of subject. `make()` gives a fresh
---subject, or nil for a plain function, and `perform(subject, arguments...)` makes the call.
function calls.each(visit)
  local manual = require("life.help.manual")
  for _, call in ipairs(calls.list) do
    local class, method = call[1]:match("^(%w+):(%w+)$")
    for _, make in ipairs(call.subjects or calls.subjects[class] or { function() end }) do
      local fn = class and make()[method] or manual.valueAt(call[1])
      visit(call, function(subject, ...)
        if class then return drained(fn(subject, ...)) end
        return drained(fn(...))
      end, make)
    end
  end
end

return calls
