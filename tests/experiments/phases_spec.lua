---Volatilities and the box of all phases, from the history of each cell.
local function cellByCell(pattern, period)
  local histories, all, phase = {}, life.Plane(), pattern:clone()
  for age = 0, period - 1 do
    for row, column, state in phase:cells() do
      local key = row .. "," .. column
      histories[key] = histories[key] or {}
      histories[key][age] = state
      all:setAlive(row, column)
    end
    phase:step()
  end
  local function repeatsAfter(history, delay)
    for age = 0, period - 1 do
      if history[age] ~= history[(age + delay) % period] then return false end
    end
    return true
  end
  local rotor, full = 0, 0
  for _, history in pairs(histories) do
    local own = 1
    while not repeatsAfter(history, own) do
      own = own + 1
    end
    rotor, full = rotor + (own > 1 and 1 or 0), full + (own == period and 1 or 0)
  end
  local _, _, rows, columns = all:getBounds()
  return { rotor / all:countAlive(), full / all:countAlive(), rows, columns }
end

local function agreesWithCells(pattern)
  local found = pattern:identify({ generations = 300 })
  if not found.volatility then return false end
  assert.same(
    cellByCell(pattern:after(found.start), found.period),
    { found.volatility, found.strictVolatility, found.rows, found.columns }
  )
  return true
end

describe("the figures over a cycle", function()
  it("agree with the history of each cell", function()
    local mixed = life.pattern("pulsar"):paste(life.pattern("figure-eight"), 30, 0)
    assert.is_true(agreesWithCells(mixed:paste(life.pattern("blinker"), 0, 30)))
    for _, name in ipairs({ "block", "beacon", "queen-bee-shuttle", "wireworld-clock" }) do
      assert.is_true(agreesWithCells(life.pattern(name)), name)
    end
  end)

  it("agree with it on small Boards, in every family of rules", function()
    math.randomseed(14)
    for _, rule in ipairs({ "B3/S23", "23/3/3", "B2/S34H", "R2,C2,S5-9,B7-8", "B013568/S01" }) do
      local compared = 0
      for _ = 1, 60 do
        local board = life.Board(6, 6, { rule = rule }):randomize()
        compared = compared + (agreesWithCells(board) and 1 or 0)
      end
      assert.is_true(compared > 0, rule)
    end
  end)

  it("give the mod", function()
    local mods = { blinker = 1, beacon = 2, lwss = 2, ["queen-bee-shuttle"] = 15, pulsar = 3 }
    for name, mod in pairs(mods) do
      assert.equal(mod, life.pattern(name):identify().mod, name)
    end
  end)

  it("give a mod by a third of a turn on a hexagonal grid", function()
    local found = life.parse("xp3_3tmrcgzx1", { rule = "B2o/S2m34H" }):identify()
    assert.same({ 3, 1 }, { found.period, found.mod })
  end)

  it("leave out the box and volatility of what moves or is empty", function()
    assert.is_nil(life.pattern("glider"):identify().rows)
    assert.is_nil(life.Plane():identify().volatility)
  end)
end)
