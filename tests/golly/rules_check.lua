-- Random rules and topologies against Golly, which shows B0 rules inverted and cannot judge them.
-- SEED=N draws other cases.
local Model = require("model")
local bgolly = require("golly.bgolly")
local draw = require("support.draw")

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

  it("with Wolfram's rules", function()
    for number = 2, 254, 14 do
      local seed = draw.soup(1, 20, { rule = "W" .. number })
      local expected = bgolly.after(seed, 20, "W" .. number)
      assert.equal(tostring(expected), tostring(seed:toPlane():after(20)), "W" .. number)
    end
  end)
end)
