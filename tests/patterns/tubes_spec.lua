local Model = require("model")

local LENGTH <const> = 120 -- of a Board whose ends no cell reaches

local function glider(grid)
  return life.parse(("x = 3, y = 3, rule = B3/S23:%s\nbo$2bo$3o!"):format(grid))
end

local function listCells(pattern, dRow, dColumn)
  local cells = {}
  for row, column in pattern:cells() do
    cells[#cells + 1] = (row + dRow) .. "," .. (column + dColumn)
  end
  return table.concat(cells, " ")
end

describe("a tube or strip", function()
  it("steps as the model of a long Board does, and survives files and turns", function()
    math.randomseed(24)
    for _ = 1, 24 do
      local width, isLevel = math.random(12), math.random(2) == 1
      local rule = ({ "B3/S23", "B36/S23", "B34/S34" })[math.random(3)]
      local form = ({ "T", "P" })[math.random(2)] .. (isLevel and "%d,%%d" or "%%d,%d")
      local tube = life.Plane({ rule = rule .. ":" .. form:format(0):format(width) })
      local model = Model.new(form:format(LENGTH):format(width)):setRule(rule)
      local dRow, dColumn = LENGTH // 2, width // 2
      if isLevel then
        dRow, dColumn = dColumn, dRow
      end
      for _ = 1, 3 * width do
        local row, column = math.random(-3, 3), math.random(0, width - 1) - width // 2
        if isLevel then
          row, column = column, row
        end
        tube:setAlive(row, column)
        model:setAlive(row + dRow, column + dColumn)
      end
      local generations = math.random(20)
      local turned = tube:transformed("rotate90"):after(generations):transformed("rotate270")
      tube:step(generations)
      model:step(generations)
      assert.equal(listCells(model, 0, 0), listCells(tube, dRow, dColumn))
      assert.equal(tube, turned)
      for _, format in ipairs({ "rle", "mc", "life106" }) do
        local read = life.parse(tube:encode(format))
        assert.equal(tube, read)
        assert.equal(tube:getTopology(), read:getTopology())
      end
    end
  end)

  it("has its cells where Golly puts them", function()
    assert.same({ -1, -1, 3, 3 }, { glider("T12,0"):getBounds() })
    assert.error_matches(function()
      glider("T12,0"):setAlive(0, 6)
    end, "%-6 to 5")
    assert.error_matches(function()
      life.pattern("gosper-gun"):setRule("B3/S23:P12,0")
    end, "land in columns 0 to 35, but the grid P12,0 has columns %-6 to 5$")
  end)

  it("identifies a glider wherever it is on its way round", function()
    for _, grid in ipairs({ "T12,0", "T0,13" }) do
      for generations = 0, 52, 3 do
        local found = glider(grid):after(generations):identify()
        assert.same({ "c/4", 4, "glider" }, { found.speed, found.period, found.name })
      end
    end
    local crash = glider("P12,0")
    assert.equal("still", crash:identify().kind)
    assert.is_true(crash:lifespan() > 0)
    assert.equal(crash:identify().start, crash:lifespan())
  end)

  it("gives up on what escapes along it, however wide it is", function()
    for _, grid in ipairs({ "T100,0", "T0,100", "T1000000,0" }) do
      local pair = glider(grid):paste(life.pattern("block"), -20, 20)
      assert.same({ kind = "unknown", limit = "maxSize" }, pair:identify())
      assert.same({ nil, "maxSize" }, { pair:lifespan() })
    end
    local gun = life.pattern("gosper-gun"):setRule("B3/S23:T100,0")
    assert.equal("maxSize", gun:identify({ maxSize = 50 }).limit)
  end)

  it("does not take a step across its seam for growth", function()
    local nearSeam = glider("T10000,0"):shifted(0, 4998):after(3)
    assert.equal("glider", nearSeam:identify({ maxSize = 10 }).name)
  end)

  it("has an envelope that goes round", function()
    for _, rule in ipairs({ "B3/S23", "23/3/3" }) do
      local tube = glider("T5,0"):setRule(rule)
      local visited = life.Plane()
      for generations = 0, 100 do
        for row, column in tube:after(generations):cells() do
          visited:setAlive(row, column)
        end
      end
      assert.equal(listCells(visited, 0, 0), listCells(tube:envelope(100), 0, 0))
    end
  end)

  it("is kept by copies and workers, and left by toPlane", function()
    local tube = glider("T12,0")
    assert.equal("T12,0", tube:clone():setRule("HighLife"):getTopology())
    assert.equal(tube:after(48), tube:shifted(12, 0))
    local results = life.map({ tube }, function(given)
      return given:after(48)
    end)
    assert.equal(tube:after(48), results[1])
    assert.is_nil(tube:toPlane():getTopology())
    assert.are_not.equal(tube, tube:toPlane())
  end)

  it("is refused by what cannot honour its edges", function()
    local tube = glider("T12,0")
    for _, method in ipairs({ "census", "objects", "components", "grown", "predecessor" }) do
      assert.error_matches(function()
        tube[method](tube)
      end, "edges of T12,0")
    end
    assert.error_matches(function()
      tube:setRule("R2,C0,S2-3,B3,NM")
    end, "long range")
  end)
end)
