local draw = require("support.draw")
local refuses = require("support.refuses")

---"period dRow dColumn" if the pattern becomes the target under this one rule, by plain stepping.
local function outcome(pattern, rule, options)
  local runner, target = pattern:clone():setRule(rule), options.target or pattern
  local targetTop, targetLeft = target:getBounds()
  for period = 1, options.generations do
    runner:step()
    local top, left, rows, columns = runner:getBounds()
    if not top then return not targetTop and period .. " 0 0" or nil end
    if runner:countAlive() > options.maxPopulation or math.max(rows, columns) > options.maxSize then
      return nil
    end
    if targetTop and runner == target:shifted(top - targetTop, left - targetLeft) then
      return ("%d %d %d"):format(period, top - targetTop, left - targetLeft)
    end
  end
end

---The outcome for each rule that the search finds, none of which may come twice.
local function addFindings(outcomes, pattern, options)
  for found in life.searchRules(pattern, options) do
    for rule in found.rules:each() do
      assert.is_nil(outcomes[rule], rule)
      outcomes[rule] = ("%d %d %d"):format(found.period, found.dRow, found.dColumn)
    end
  end
  return outcomes
end

local function assertAgrees(pattern, options)
  local expected, count = {}, 0
  for rule in options.rules:each() do
    expected[rule] = outcome(pattern, rule, options)
    count = count + (expected[rule] and 1 or 0)
  end
  assert.same(expected, addFindings({}, pattern, options))
  return count
end

local RANGES <const> = {
  life.rules("B/S", "B123/S0123"),
  life.rules("B2/S2", "B25678/S2458"),
  life.rules("B3/S23", "B2ci34w/S1e234ce"),
  life.rules("B3ai/S2a3jr", "B1e2a3aijn/S02ae3jnr"),
}

describe("life.searchRules", function()
  it("finds what trying each rule finds", function()
    math.randomseed(63)
    local found = 0
    for i = 1, 24 do
      local pattern = draw.soup(3, math.random(2, 4)):setAlive(0, 0):toPlane()
      local options = { rules = RANGES[i % #RANGES + 1], generations = math.random(12) }
      options.maxPopulation, options.maxSize = math.random(12, 30), math.random(4, 9)
      options.target = ({ pattern:after(2), life.Plane() })[math.random(4)]
      found = found + assertAgrees(pattern, options)
    end
    assert.is_true(found > 200)
  end)

  it("takes patterns that are wider than a word", function()
    for _, gap in ipairs({ 57, 59, 60, 61, 62, 123, 126 }) do
      local pair = life.pattern("glider"):paste(life.pattern("glider"), 1, gap)
      for i = 2, 3 do
        local options = { rules = RANGES[i], generations = 6, maxPopulation = 20, maxSize = 140 }
        assert.is_true(assertAgrees(pair, options) > 0 or i == 2)
      end
    end
  end)

  it("has parts that are disjoint, and together the whole", function()
    local tee, options = life.parse("3o$bo!"), { generations = 20, maxPopulation = 30 }
    local whole = addFindings({}, tee, options)
    for _, parts in ipairs({ 2, 7, 100 }) do
      local joined = {}
      for i = 1, parts do
        options.part = { i, parts }
        addFindings(joined, tee, options)
      end
      assert.same(whole, joined)
    end
  end)

  it("keeps the parts that saved searches rely on", function()
    local options, counts = { rules = life.rules("isotropic"), generations = 4 }, {}
    options.maxPopulation, options.maxSize = 12, 16
    for i = 1, 3 do
      options.part, counts[i] = { i, 3 }, 0
      for _ in life.searchRules(life.parse("3o$bo!"), options) do
        counts[i] = counts[i] + 1
      end
    end
    assert.same({ 339, 275, 318 }, counts)
  end)

  it("names what is wrong with its options", function()
    local glider = life.pattern("glider")
    refuses("the part", life.searchRules, glider, { part = { 3, 2 } })
    refuses("rules", life.searchRules, glider, { rules = "lifelike" })
    refuses("B0", life.searchRules, glider, { rules = life.rules("B3/S23", "B03/S23") })
  end)
end)
