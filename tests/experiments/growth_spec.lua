local draw = require("support.draw")
local starve = require("support.starve")

local TURNS <const> =
  { "rotate90", "rotate180", "rotate270", "flipRows", "flipColumns", "transpose" }

---Whether the census ends early, with growth that has been shown.
local function isShown(pattern, generations)
  local census = pattern:census({ generations = generations })
  return (census.zz_LINEAR or census.zz_gun_p30_0_0 or census.zz_puffer_p288_24_24) == 1
end

---A gun, and a ship that needs some 8000 generations to get to it.
local function doomedGun()
  local ship = life.pattern("copperhead"):transformed("rotate90"):after(2)
  return life.pattern("gosper-gun"):paste(ship, 225, -214)
end

---One cell, in a rule in which a cell lives if it or its western neighbour does.
local function growingLine()
  return life.parse("o!"):setRule(
    "MAPAAD///////8AAP///////wAA////////AAD///////8AAP///////wAA////////AAD///////8AAP///////w"
  )
end

describe("endless growth", function()
  it("is shown for a gun, a puffer, and both with ships that fly away", function()
    local gun, puffer = life.pattern("gosper-gun"), life.pattern("ten-cell-growth")
    assert.is_true(isShown(gun, 5000))
    assert.is_true(isShown(puffer, 10000))
    local both =
      puffer:transformed("rotate180"):paste(gun, 0, 150):paste(life.pattern("lwss"), -200, 0)
    assert.is_true(isShown(both, 14000))
  end)

  it("is shown for output that is all one piece", function()
    local line = growingLine()
    assert.equal(10, line:after(9):countAlive())
    assert.is_true(isShown(line, 5000))
  end)

  it("leaks nothing when memory runs out on the way", function()
    local line = growingLine()
    local allowed = starve(function()
      line:lifespan()
    end, 1)
    assert.is_true(allowed > 10)
  end)

  it("is not declared while a ship is on its way to stop the gun", function()
    local pattern = doomedGun()
    assert.equal(5000 + pattern:after(5000):lifespan(), pattern:lifespan())
    assert.same(pattern:after(9000):census(), pattern:census())
    assert.equal(1, pattern:census({ generations = 4500 }).zz_UNSETTLED)
  end)

  it("is not declared while the output is on its way to something", function()
    local gun = life.pattern("gosper-gun")
    local top, left, rows, columns = gun:after(1 << 14):getBounds()
    local target = life.pattern("beehive"):shifted(top + rows, left + columns)
    assert.is_false(isShown(gun:after(0):paste(target, 0, 0), 5000))
  end)

  it("goes on once it has been shown, whatever ships there are", function()
    math.randomseed(67)
    local shown = 0
    for _ = 1, 8 do
      local pattern = life.pattern("gosper-gun")
      for _ = 1, 3 do
        local ship = life.pattern(draw.oneOf({ "glider", "copperhead", "lwss" }))
        pattern:paste(
          ship:transformed(draw.oneOf(TURNS)),
          math.random(20, 240),
          math.random(-120, 120)
        )
      end
      if isShown(pattern, 4200) then
        shown = shown + 1
        local now = pattern:after(4104)
        assert.equal(now:countAlive() + 5 * 256, now:after(30 * 256):countAlive())
      end
    end
    assert.is_true(shown >= 3)
  end)
end)
