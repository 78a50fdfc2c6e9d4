-- matches, overlaps, find and replace.
local core = require("life.core")
local draw = require("support.draw")
local model = require("building.model")
local refuses = require("support.refuses")

local ANY_WAY <const> = { anyOrientation = true, anyPhase = true }
local block, eater, glider = life.pattern("block"), life.pattern("eater"), life.pattern("glider")

---A shape, and a pattern with noise and some turned copies of it, of which one is in a corner.
local function scene(side)
  local rule, room = draw.oneOf(model.rules), side + 30
  local shape = model.sprinkle(life.Plane({ rule = rule }), side, 6 + side):normalized()
  local pattern = model.sprinkle(model.blank(rule, room), room, 25):paste(shape, 0, 0)
  for _ = 1, 4 do
    pattern:paste(draw.oneOf(shape:orientations()), math.random(0, 30), math.random(0, 30))
  end
  return model.stored(pattern), model.stored(shape:shifted(math.random(-40, 40), -7))
end

---A tree of 4^doublings blocks, and one eater.
local function hugeField(doublings)
  local field = life.parse(block:encode("mc"))
  for i = 1, doublings do
    field:paste(field, 0, 4 << i):paste(field, 4 << i, 0)
  end
  return field:paste(eater:transformed("rotate90"), -20, -20)
end

describe("matches and overlaps", function()
  it("agree with a plain model, for small and large shapes", function()
    math.randomseed(1)
    local matched = 0
    for _ = 1, 150 do
      local pattern, shape = scene(draw.oneOf({ 2, 4, 15, 31, 70 }))
      local first = model.cells(shape)[1]
      for row, column in pattern:cells() do
        local top, left = row - first[1], column - first[2] + math.random(0, 4) // 4
        local expected = model.matches(pattern, shape, top, left)
        assert(expected == pattern:matches(shape, top, left))
        assert(model.overlaps(pattern, shape, top, left) == pattern:overlaps(shape, top, left))
        matched = matched + (expected and 1 or 0)
      end
    end
    assert.is_true(matched > 100)
  end)

  it("notice that the shape has changed", function()
    local blinker, shape = life.pattern("blinker"), life.pattern("blinker")
    assert.is_true(blinker:matches(shape, 0, 0))
    shape:step()
    assert.is_false(blinker:matches(shape, 0, 0))
    assert.is_false(blinker:overlaps(shape:clear(), 0, 0))
    assert.is_true(blinker:overlaps(shape:setAlive(0, 0), 0, 0))
    shape:replace(shape, blinker)
    assert.is_true(blinker:matches(shape, 0, 0))
  end)

  it("take a Board as the shape, and work at the edge of the Plane", function()
    local far = (1 << 62) - 2
    local corner = block:shifted(far, far)
    assert.is_true(corner:matches(block:toBoard(), far, far))
    assert.is_false(corner:matches(block, far + 1, far))
    assert.is_true(corner:overlaps(block, far + 1, far + 1))
    assert.is_false(block:overlaps(corner, far, far))
  end)

  it("allocate nothing", function()
    local gun = life.pattern("gosper-gun")
    local function test()
      return gun:matches(block, 4, 0) and gun:matches(gun, 0, 0) and gun:overlaps(gun, 0, 1)
    end
    collectgarbage()
    local limit = life.getMemoryLimit()
    finally(function()
      life.setMemoryLimit(limit)
    end)
    life.setMemoryLimit(core.memoryUsed())
    assert.is_true(test())
  end)

  it("refuse to match nothing", function()
    refuses("empty pattern", block.matches, block, life.Plane(), 0, 0)
  end)
end)

describe("find", function()
  it("lists each set of cells once in any orientation, in reading order", function()
    math.randomseed(2)
    for _ = 1, 60 do
      local pattern, shape = scene(draw.oneOf({ 2, 3, 5 }))
      assert.same(model.find(pattern, shape), pattern:find(shape))
      local expected, found, last = {}, {}, -math.huge
      for _, turned in ipairs(shape:orientations()) do
        for _, place in ipairs(model.find(pattern, turned)) do
          expected[turned:shifted(place.row, place.column):encode("rle")] = true
        end
      end
      for _, find in ipairs(pattern:find(shape, { anyOrientation = true })) do
        local text, top, left = find.pattern:encode("rle"), find.pattern:getBounds()
        assert(not found[text] and top == find.row and left == find.column)
        assert(last <= top * 1000 + left)
        found[text], last = true, top * 1000 + left
      end
      assert.same(expected, found)
    end
  end)

  it("knows every phase, under the shape's rule", function()
    for _, name in ipairs({ "glider", "pulsar", "bosco-bug", "moon" }) do
      local object = life.pattern(name)
      for age = 0, 7 do
        local later = object:after(age):transformed(model.turns[age + 1])
        local finds = later:find(object, ANY_WAY)
        assert.same(
          { 1, later, age },
          { #finds, finds[1].pattern, finds[1].pattern:getGeneration() }
        )
      end
    end
    assert.equal(1, #glider:after(1):find(glider, { anyPhase = true }))
    assert.equal(0, #glider:transformed("flipRows"):find(glider, { anyPhase = true }))
  end)

  it("refuses the phases of what does not repeat", function()
    for _, name in ipairs({ "diehard", "gosper-gun" }) do
      refuses("repeats from the start", block.find, block, life.pattern(name), ANY_WAY)
    end
    refuses("empty pattern", block.find, block, life.Plane(), ANY_WAY)
  end)

  it("passes over the repeated squares of a huge pattern", function()
    local field = hugeField(25)
    assert.equal(1, #field:find(eater, ANY_WAY))
    assert.equal(1, select(2, field:replace(eater, block, { anyOrientation = true })))
    assert.equal(4 * (1 << 50) + 4, field:countAlive())
  end)
end)

describe("replace", function()
  it("erases all finds, and then pastes with the first turn that fits", function()
    math.randomseed(3)
    for _ = 1, 60 do
      local pattern, old = scene(draw.oneOf({ 1, 2, 3 }))
      if pattern.getRows then pattern = pattern:toBoard(9) end
      local top, left = old:getBounds()
      local new = model.sprinkle(life.Plane(), 5, 6):shifted(top, left)
      local allowed, added, expected, count = old:orientations(), life.Plane(), pattern:clone(), 0
      local hexagonal = life.ruleInfo(old:getRule()).grid == "hexagonal"
      for _, turn in ipairs(model.turns) do
        local turned = old:transformed(turn)
        local keepsGrid = not hexagonal or not (turn:find("flip") or turn:find("[97]0"))
        for i, orientation in ipairs(keepsGrid and allowed or {}) do
          for _, at in
            ipairs(orientation == turned:normalized() and model.find(pattern, turned) or {})
          do
            expected:paste(turned, at.row, at.column, "erase")
            added:paste(new:transformed(turn), at.row, at.column)
            count, allowed[i] = count + 1, "done"
          end
        end
      end
      local _, replaced = pattern:replace(old, new, { anyOrientation = true })
      assert.same({ count, expected:paste(added, 0, 0) }, { replaced, pattern })
    end
  end)

  it("changes nothing if a replacement does not fit", function()
    local board = block:toBoard(1):setTopology("K4*,4")
    refuses("would land", board.replace, board, block, life.pattern("pulsar"))
    refuses(
      "state 2",
      board.replace,
      board,
      block,
      life.Plane.fromCells({ { 0, 0, 2 } }, { rule = "/2/3" })
    )
    assert.equal(block:toBoard(1), board)
    assert.equal(0, board:replace(block, life.Plane()):countAlive())
    assert.equal("K4*,4", board:getTopology())
  end)
end)
