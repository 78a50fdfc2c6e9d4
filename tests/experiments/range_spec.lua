local draw = require("support.draw")
local refuses = require("support.refuses")

local function setOf(iterator, ...)
  local set, size = {}, 0
  for first, second in iterator, ... do
    size = size + (set[second or first] and 0 or 1)
    set[second or first] = true
  end
  return set, size
end

describe("a range of rules", function()
  it("counts whole families", function()
    assert.equal(1 << 17, life.rules("lifelike"):count())
    assert.equal(2.0 ^ 101, life.rules("isotropic"):count())
  end)

  it("lists each rule once, and contains just those", function()
    local range = life.rules("B3/S23", "B3678/S0238")
    local rules, size = setOf(range:each())
    assert.same({ 32, 32 }, { size, range:count() })
    for rule in life.rules("B3/S2", "B35678/S012378"):each() do
      assert.equal(rules[rule] or false, range:contains(rule), rule)
    end
    assert.is_false(range:contains("B36a/S23"))
    assert.is_false(range:contains("B3/S23H"))
    assert.is_true(life.rules(range.min, range.max, "isotropic"):contains("B36a/S23"))
  end)

  it("samples no rule twice until all have come", function()
    local range = life.rules("B3/S23", "B2a36/S23")
    assert.equal("isotropic", range.family)
    assert.same(setOf(range:each()), (setOf(ipairs(range:sample(128, 1)))))
    assert.equal(300, #range:sample(300, 1))
  end)

  it("samples the same for a seed, in every release", function()
    assert.same({ "B268/S47", "B378/S346" }, life.rules("lifelike"):sample(2, "pinned"))
    assert.same(
      { "B1e2-a3aeiqr4-ackqz5-cejn6c7e/S01c2aen3ijqr4aceiqrz5-acej6-ak78" },
      life.rules("isotropic"):sample(1, 1)
    )
    assert.same(life.rules("isotropic"):sample(3, 1), life.rules("isotropic"):sample(3, "1"))
  end)

  it("refuses ends that make no range", function()
    refuses("has transitions that the greatest", life.rules, "B36/S23", "B3/S23")
    refuses("'B2a/S' is not lifelike", life.rules, "B/S", "B2a/S", "lifelike")
    refuses("is not isotropic", life.rules, "B/S", "B2/S34H")
  end)
end)

describe("ruleRange", function()
  local function evolveAlike(pattern, rule, generations)
    local ours, theirs = pattern:clone(), pattern:clone():setRule(rule)
    for _ = 1, generations do
      ours:step()
      theirs:step()
      if ours ~= theirs then return false end
    end
    return true
  end

  it("holds exactly the rules that give the same generations", function()
    math.randomseed(41)
    local inside, outside = 0, 0
    for i = 1, 80 do
      local family = i % 2 == 0 and "lifelike" or "isotropic"
      local all = life.rules(family)
      local board = draw.soupOn(draw.oneOf(draw.grids), 4, 4):setRule(all:sample(1)[1])
      local pattern, generations = draw.coin() and board or board:toPlane(), math.random(0, 3)
      local range = pattern:ruleRange(generations, family)
      assert.is_true(range:contains(pattern:getRule()))
      local rules = { range.min, range.max, table.unpack(range:sample(5)) }
      for _, wider in ipairs({ { all.min, range.max }, { range.min, all.max } }) do
        table.move(life.rules(wider[1], wider[2], family):sample(9), 1, 9, #rules + 1, rules)
      end
      for _, rule in ipairs(rules) do
        local alike = evolveAlike(pattern, rule, generations)
        assert.equal(alike, range:contains(rule), rule)
        inside, outside = inside + (alike and 1 or 0), outside + (alike and 0 or 1)
      end
    end
    assert.is_true(inside > 400 and outside > 400)
  end)

  it("stops looking once the pattern repeats", function()
    local glider = life.pattern("glider")
    assert.equal(glider:ruleRange(4), glider:ruleRange(1 << 60))
  end)

  it("stops looking once one rule is left", function()
    local range = life.soup("1"):setRule("B34/S34"):ruleRange(1 << 60, "lifelike")
    assert.same({ "B34/S34", "B34/S34" }, { range.min, range.max })
  end)

  it("works at the edge of the Plane", function()
    local block = life.pattern("block")
    assert.equal(block:ruleRange(3), block:shifted((1 << 62) - 2, 1 - (1 << 62)):ruleRange(3))
  end)

  it("sees what first happens late", function()
    local late = life.pattern("glider"):paste(life.pattern("block"), 700, 700)
    assert.equal(late:ruleRange(4), late:ruleRange(2500))
    assert.are_not.equal(late:ruleRange(4), late:ruleRange(3000))
    assert.equal(late:after(2500):ruleRange(500), late:ruleRange(3000))
  end)

  it("refuses a family in which no rule does the same", function()
    local pattern = life.parse("2o2$2bo2$2bo!"):setRule("B2-a/S12")
    refuses("no lifelike rule evolves this pattern", pattern.ruleRange, pattern, 1, "lifelike")
  end)
end)
