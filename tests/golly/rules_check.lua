-- Random rules and topologies against Golly. It shows B0 rules as a Plane does, so it cannot judge
-- them on a Board.
-- SEED=N draws other cases.
local Folder = require("support.folder")
local Model = require("model")
local bgolly = require("golly.bgolly")
local draw = require("support.draw")
local ruleTable = require("support.rule_table")

local function cellsOf(pattern)
  local cells, top, left = {}, pattern:getBounds()
  for row, column, state in pattern:cells() do
    cells[#cells + 1] = ("%d %d %d"):format(row - top, column - left, state)
  end
  return cells
end

---Compares a soup of all the rule's states on a torus and on both engines of a Plane. `theirs` has
---Golly's `algorithm`, and perhaps another `rule` for it and a rule `file`. Gives its spelling.
local function compareStates(rule, theirs)
  local soup, generations, name, spelling =
    ruleTable.soup(14, 17, rule), math.random(30), theirs.rule or rule, nil
  for grid, patterns in pairs({
    [":T17,14"] = { soup },
    [""] = { soup:toPlane():setEngine("tiles"), soup:toPlane():setEngine("hashlife") },
  }) do
    local files = {
      ["in"] = bgolly.rleOfStates(soup, name .. grid),
      [name:gsub("/", "_") .. ".rule"] = theirs.file,
    }
    local expected
    expected, spelling = bgolly.runStates(files, generations, theirs.algorithm)
    for _, pattern in ipairs(patterns) do
      assert.same(expected, cellsOf(pattern:after(generations)), (theirs.file or rule) .. grid)
    end
  end
  return spelling:match("[^:]*")
end

---Golly 3.3 has no letters for hexagonal rules, but a table can say the same.
local function hexagonalTable(births, survivals)
  local rings = { o = "110000", m = "101000", p = "100100" }
  local threes = { o = "111000", m = "110100", p = "101010" }
  local lines =
    { "@RULE Hex\n@TABLE\nn_states:2\nneighborhood:hexagonal\nsymmetries:rotate6reflect" }
  for centre, half in pairs({ [0] = births, survivals }) do
    for count, letter in half:gmatch("(%d)(%a)") do
      local ring = count == "3" and threes[letter] or rings[letter]
      lines[#lines + 1] = centre
        .. ring:gsub(".", count == "4" and { ["0"] = "1", ["1"] = "0" } or {})
        .. "1"
    end
  end
  for letter in ("abcdef"):gmatch(".") do
    lines[#lines + 1] = ("var %s={0,1}"):format(letter)
  end
  return table.concat(lines, "\n") .. "\n1,a,b,c,d,e,f,0\n"
end

describe("Golly agrees", function()
  setup(function()
    math.randomseed(tonumber(os.getenv("SEED")) or 1)
  end)

  for _, form in ipairs(draw.grids) do
    it("with Boards and the model on the grid " .. form, function()
      for round = 1, 3 * #draw.families do
        local rule = draw.rule({ family = draw.families[round % #draw.families + 1] })
        local columns, generations = math.random(10, 70), math.random(9)
        local rows = form == "Sw" and columns or math.random(10, 40)
        local grid = draw.grid(rows, columns, form)
        local text = rule .. ":" .. grid
        local board = draw.soup(rows, columns, { rule = text })
        local expected, spelling = bgolly.after(board, generations, rule, grid)
        local model = Model.of(board):setRule(rule):setTopology(grid)
        assert.equal(tostring(expected), tostring(board:after(generations):toPlane()), text)
        assert.equal(tostring(expected), tostring(model:after(generations):toPlane()), text)
        assert.equal(spelling, board:getRule())
      end
    end)
  end

  for _, engine in ipairs({ "auto", "tiles", "hashlife" }) do
    it("with Planes on the engine " .. engine, function()
      for round = 1, 3 * #draw.families do
        local rule = draw.rule({ family = draw.families[round % #draw.families + 1] })
        local soup, generations = draw.soup(20, 20, { rule = rule }), math.random(100)
        local expected = bgolly.after(soup, generations, rule)
        local stepped = soup:toPlane():setEngine(engine):after(generations)
        assert.equal(tostring(expected), tostring(stepped), rule)
      end
    end)
  end

  it("with Generations over every notation", function()
    for round = 1, 3 * #draw.families do
      local twoStates = draw.rule({ family = draw.families[round % #draw.families + 1] })
      local rule = life.rule(twoStates .. "/C" .. math.random(3, 25))
      assert.equal(rule, compareStates(rule, { algorithm = "Generations" }))
    end
  end)

  it("with B0 on a Plane", function()
    for round = 1, 20 do
      local rule =
        draw.rule({ family = round % 2 == 0 and "lifelike" or "isotropic" }):gsub("^B", "B0")
      local soup, generations = draw.soup(20, 20):toPlane():setRule(rule), math.random(30)
      local expected = bgolly.after(soup, generations, rule)
      assert.equal(tostring(expected), tostring(soup:after(generations)), rule)
    end
  end)

  it("with isotropic hexagonal rules", function()
    local function half()
      return (
        ("2o2m2p3o3m3p4o4m4p"):gsub("..", function()
          return draw.coin() and ""
        end)
      )
    end
    for _ = 1, 10 do
      local births, survivals = half(), half()
      local theirs =
        { algorithm = "RuleLoader", rule = "Hex", file = hexagonalTable(births, survivals) }
      compareStates(("B%s/S%sH"):format(births, survivals), theirs)
    end
  end)

  it("with LifeHistory", function()
    local file <close> = assert(io.open("/usr/share/golly/Rules/LifeHistory.rule"))
    local theirs = { algorithm = "RuleLoader", file = file:read("a") }
    for _ = 1, 10 do
      compareStates("LifeHistory", theirs)
    end
  end)

  for _, neighborhood in ipairs(ruleTable.neighborhoods) do
    it("with tables, and reads them saved as trees, on " .. neighborhood.name, function()
      for _, symmetry in ipairs(neighborhood) do
        local text = ruleTable.draw("Drawn", math.random(2, 4), neighborhood, symmetry)
        local folder <close> = Folder.new({ ["Drawn.rule"] = text })
        local rule = life.loadRule(folder:file("Drawn.rule"))
        compareStates(rule, { algorithm = "RuleLoader", file = text })
        local tree = life.Plane({ rule = rule }):encode("rle"):match("@RULE.*")
        compareStates(rule, { algorithm = "RuleLoader", file = tree })
      end
    end)
  end

  it("with the order in which a table's variables are bound", function()
    local head = "@RULE Bound\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:%s\n"
      .. "var b={3,1,2}\nvar a={2,3,1}\nvar c={1,0,3}\n"
    for round = 1, 12 do
      local text = head:format(round % 2 == 0 and "permute" or "rotate4reflect")
      for centre = 0, 3 do
        local function any()
          return draw.oneOf({ "a", "b", "c", "0" })
        end
        text = text .. ("%d,b,%s,a,%s,%s\n"):format(centre, any(), any(), draw.oneOf({ "a", "b" }))
      end
      local folder <close> = Folder.new({ ["Bound.rule"] = text })
      compareStates(
        life.loadRule(folder:file("Bound.rule")),
        { algorithm = "RuleLoader", file = text }
      )
    end
  end)

  it("with Wolfram's rules", function()
    for number = 2, 254, 14 do
      local seed = draw.soup(1, 20, { rule = "W" .. number })
      local expected = bgolly.after(seed, 20, "W" .. number)
      assert.equal(tostring(expected), tostring(seed:toPlane():after(20)), "W" .. number)
    end
  end)
end)
