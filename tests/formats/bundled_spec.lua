-- Each bundled pattern does what its comment says.
local refuses = require("support.refuses")

local function samePlace(a, b)
  local top, left = a:getBounds()
  local otherTop, otherLeft = b:getBounds()
  return b:shifted(top - otherTop, left - otherLeft) == a, otherTop - top, otherLeft - left
end

local function gain(pattern, from, generations)
  return pattern:after(from + generations):countAlive() - pattern:after(from):countAlive()
end

local function repeats(period, dRow, dColumn, more)
  return function(pattern)
    for generation = 1, period - 1 do
      assert.is_false((samePlace(pattern, pattern:after(generation))), generation)
    end
    assert.equal(pattern:shifted(dRow, dColumn), pattern:after(period))
    if more then more(pattern) end
  end
end

local function oscillates(period, more)
  return repeats(period, 0, 0, more)
end

local function still(population, more)
  return oscillates(1, function(pattern)
    assert.equal(population, pattern:countAlive())
    if more then more(pattern) end
  end)
end

local function comesFrom(runs, generations)
  return function(pattern)
    local options = { anyOrientation = true }
    assert.equal(pattern:hash(options), life.parse(runs):after(generations):hash(options))
  end
end

local function turns(generations, ...)
  local names = { ... }
  return function(pattern)
    for _, name in ipairs(names) do
      assert.is_true((samePlace(pattern:after(generations), pattern:transformed(name))), name)
    end
  end
end

local function emits(period)
  return function(pattern)
    local later = pattern:after(10 * period)
    assert.equal(pattern, later:clone():paste(pattern, 0, 0, "and"))
    assert.equal(5, gain(later, 0, period))
  end
end

---All that is left has a period of 1 or 2, or is a glider, so the population repeats at 2.
local function settles(cells, generation, population)
  return function(pattern)
    assert.equal(cells, pattern:countAlive())
    assert.equal(population, pattern:after(generation):countAlive())
    assert.is_true(gain(pattern, generation - 1, 2) ~= 0)
    for _, later in ipairs({ 2, 4, 6, 1000 }) do
      assert.equal(0, gain(pattern, generation, later))
    end
  end
end

local function spreads(pattern, generations)
  local _, left, _, columns = pattern:after(generations):getBounds()
  local _, laterLeft, _, laterColumns = pattern:after(2 * generations):getBounds()
  return laterLeft - left, laterLeft + laterColumns - left - columns
end

local claims = {
  block = still(4),
  beehive = still(6, comesFrom("4o!", 2)),
  loaf = still(7),
  boat = still(5),
  ship = still(6),
  tub = still(4),
  pond = still(8),
  eater = still(7, function(eater)
    assert.equal(eater, eater:clone():paste(life.pattern("glider"), -8, -8):after(60))
  end),
  snark = still(52, function(snark)
    local glider = life.parse("b2o$obo$2bo!"):shifted(20, 2)
    local function leftOfPair(gap)
      local pair = glider:rewound(gap):paste(glider, 0, 0):paste(snark, 0, 0)
      return pair:after(200):paste(snark, 0, 0, "xor")
    end
    local turned = leftOfPair(43)
    assert.same({ 10, turned:shifted(1, 1) }, { turned:countAlive(), turned:after(4) })
    assert.is_true(leftOfPair(42):overlaps(snark, 0, 0))
  end),

  blinker = oscillates(2),
  toad = oscillates(2, function(toad)
    assert.same({ 6, 6 }, { toad:countAlive(), toad:after(1):countAlive() })
  end),
  beacon = oscillates(2),
  clock = oscillates(2, turns(1, "transpose")),
  pulsar = oscillates(3, turns(0, "rotate90", "flipRows")),
  ["octagon-2"] = oscillates(5),
  ["figure-eight"] = oscillates(8),
  ["koks-galaxy"] = oscillates(8, turns(0, "rotate90")),
  tumbler = oscillates(14, turns(7, "flipRows")),
  pentadecathlon = oscillates(15, comesFrom("10o!", 15)),
  ["queen-bee-shuttle"] = oscillates(30),
  ["twin-bees-shuttle"] = oscillates(46),

  glider = repeats(4, 1, 1),
  lwss = repeats(4, 0, 2),
  mwss = repeats(4, 0, 2),
  hwss = repeats(4, 0, 2),
  ["schick-engine"] = repeats(12, 0, -6),
  weekender = repeats(7, -2, 0),
  loafer = repeats(7, 0, -1),
  copperhead = repeats(10, -1, 0),

  ["gosper-gun"] = emits(30),
  ["simkin-gun"] = emits(120),
  ["puffer-train"] = function(puffer)
    assert.equal(7000, select(2, spreads(puffer, 14000)))
    assert.same({ 432, 432 }, { gain(puffer, 14000, 140), gain(puffer, 14033, 140) })
  end,
  ["blinker-puffer"] = function(puffer)
    assert.same({ -400, 0 }, { spreads(puffer, 800) })
    assert.same({ 3, 3 }, { gain(puffer, 800, 8), gain(puffer, 803, 8) })
  end,
  ["space-rake"] = function(rake)
    local later = rake:after(400):paste(rake, 0, 200, "xor")
    assert.same({ 100, later:shifted(-1, 1) }, { later:countAlive(), later:after(4) })
  end,
  ["switch-engine"] = function(engine)
    assert.is_true(engine:after(48):matches(engine:transformed("transpose"), -9, 1))
    assert.is_true(engine:after(960):matches(engine, -80, -80))
    assert.same({}, engine:after(1248):find(engine))
  end,
  ["ten-cell-growth"] = function(seed)
    local function blocks(generation)
      return #seed:after(generation):find(life.pattern("block"))
    end
    assert.same({ 10, 32 }, { seed:countAlive(), gain(seed, 5000, 288) })
    assert.equal(8, blocks(5288) - blocks(5000))
  end,

  ["r-pentomino"] = settles(5, 1103, 116),
  ["b-heptomino"] = settles(7, 148, 28),
  ["pi-heptomino"] = settles(7, 173, 55),
  herschel = settles(7, 128, 24),
  acorn = settles(7, 5206, 633),
  rabbits = settles(9, 17331, 1744),
  diehard = settles(7, 130, 0),

  replicator = function(one)
    assert.equal(one:shifted(-2, -2):paste(one, 2, 2), one:after(12))
  end,
  ["bosco-bug"] = repeats(6, 0, -5),
  bomber = repeats(48, -8, -8),
  moon = repeats(1, 0, -1),

  ["wireworld-clock"] = function(clock)
    oscillates(6)(clock:after(12))
    assert.same({ 2, 1 }, { clock:after(13):getState(1, 14), clock:after(13):getState(1, 15) })
  end,
  ["langtons-ant"] = function(ant)
    assert.same({ 12, 12 }, { gain(ant, 10200, 104), gain(ant, 20033, 104) })
  end,
}

describe("The bundled pattern", function()
  for _, name in ipairs(life.patterns()) do
    it(name .. " is at the origin, and does what its comment says", function()
      local pattern = life.pattern(name)
      local top, left = pattern:getBounds()
      assert.same({ 0, 0, {} }, { top, left, pattern:getInfo().warnings })
      assert.equal(pattern, life.pattern(pattern:getInfo().name))
      claims[name](pattern)
    end)
  end
end)

describe("life.pattern", function()
  it("still has every name", function()
    for name in pairs(claims) do
      assert.is_true(life.pattern(name):countAlive() > 0)
    end
  end)

  it("gives a fresh Plane each time", function()
    life.pattern("glider"):clear():getInfo().comments[1] = "changed"
    assert.equal(life.parse("bo$2bo$3o!"), life.pattern("glider"))
    assert.matches("spaceship", life.pattern("glider"):getInfo().comments[1])
  end)

  it("forgives case, spaces and punctuation", function()
    assert.equal(life.pattern("r-pentomino"), life.pattern("R Pentomino"))
    assert.equal(life.pattern("gosper-gun"), life.pattern("gosperglidergun"))
  end)

  it("suggests what was meant", function()
    refuses("did you mean 'glider'?", life.pattern, "gilder")
    refuses("did you mean 'simkin-gun'?", life.pattern, "Simkin")
    refuses("life.patterns() lists the names", life.pattern, "unicorn horn")
    refuses("name must be a string", life.pattern, 5)
  end)
end)
