local Folder = require("support.folder")
local json = require("dkjson")
local output = require("experiments.output")
local refuses = require("support.refuses")

local glider = life.pattern("glider")
local incoming = glider:transformed("rotate270"):shifted(30, -6)

local function joined(first, ...)
  local whole = first:clone()
  for _, part in ipairs({ ... }) do
    whole:paste(part, 0, 0)
  end
  return whole
end

local snark = joined(life.pattern("snark"), incoming)
local eater = joined(life.pattern("eater"), glider:shifted(-8, -8))

---The repeat time by its definition, for circuits that are done with long before these figures.
local function plainRepeatTime(found)
  local longest, age = 150, 600
  for gap = longest, found.period, -found.period do
    local expected = found.circuit:after(age)
    for _, ship in ipairs(found.outputs) do
      expected = joined(expected, ship:after(age), ship:after(age - gap))
    end
    local both = joined(found.circuit, found.input, found.input:rewound(gap))
    if both:after(age) ~= expected then return gap + found.period end
  end
  return found.period
end

---A second Snark turns the output of the first, so that it flies back past the input.
local function twoSnarks()
  local second = snark:transformed("rotate90"):conduit()
  local leaving = snark:conduit().outputs[1]
  for age = 300, 303 do
    local ship = leaving:after(age)
    if ship:normalized() == second.input:normalized() then
      local top, left = ship:getBounds()
      local inputTop, inputLeft = second.input:getBounds()
      return joined(snark, second.circuit:shifted(top - inputTop, left - inputLeft))
    end
  end
end

describe("conduit", function()
  it("takes a Snark apart, and gives the lane and timing of its output", function()
    local found = assert(snark:conduit())
    assert.same({ 1, 1, 43 }, { found.period, #found.outputs, found.repeatTime })
    assert.equal(life.pattern("snark"), found.circuit)
    assert.equal(incoming, found.input)
    assert.equal(snark:after(400), joined(found.circuit, found.outputs[1]:after(400)))
  end)

  it("gives its parts at the pattern's generation", function()
    local found = assert(snark:after(7):conduit())
    for _, part in ipairs({ found.circuit, found.input, found.outputs[1] }) do
      assert.equal(7, part:getGeneration())
    end
  end)

  it("gives the repeat time that a plain trial of every gap gives", function()
    local blinking = joined(snark, life.pattern("blinker"):shifted(-9, 0))
    for _, pattern in ipairs({ snark, eater, blinking:after(1), (twoSnarks()) }) do
      local found = assert(pattern:conduit())
      assert.equal(plainRepeatTime(found), found.repeatTime)
    end
    assert.same({ 2, 44 }, { blinking:conduit().period, blinking:conduit().repeatTime })
    assert.same({}, eater:conduit().outputs)
  end)

  it("is the same from afar, on a Board, and under marks", function()
    local marked = snark:clone():setRule("LifeHistory"):after(8):setState(0, 6, 3)
    for _, pattern in ipairs({ snark:rewound(5000), snark:toBoard(), marked }) do
      assert.equal(43, pattern:conduit().repeatTime)
    end
  end)

  it("says why a pattern is none", function()
    local block = life.pattern("block")
    for reason, pattern in pairs({
      ["nothing is left"] = life.Plane(),
      ["only spaceships"] = glider,
      ["no circuit is restored"] = life.pattern("r-pentomino"),
      ["never meets"] = joined(glider, block:shifted(0, 20)),
      ["one spaceship"] = joined(snark, incoming:rewound(100)),
      ["does not settle"] = life.pattern("gosper-gun"),
      ["whole plane"] = life.Plane({ rule = "B3/S23:T12,0" }),
    }) do
      local found, why = pattern:conduit()
      assert.is_nil(found)
      assert.matches(reason, why, 1, true)
    end
  end)

  it("keeps to its limits, and checks them", function()
    assert.is_nil((snark:conduit({ generations = 20 })))
    refuses("generations", snark.conduit, snark, { generation = 20 })
  end)
end)

describe("a conduit", function()
  local function outputOnFiles(words)
    local folder <close> = Folder.new({ ["s.rle"] = snark:encode(), ["e.rle"] = eater:encode() })
    return output(words, folder)
  end

  it("is put in words by identify", function()
    local text = outputOnFiles("identify s.rle e.rle")
    assert.matches("kind +conduit\n", text)
    assert.matches("input +glider heading northeast\n", text)
    assert.matches("outputs +glider heading southeast %(turned 90 degrees right%)\n", text)
    assert.matches("repeatTime 43 generations", text)
    assert.matches("outputs +nothing\n", text)
  end)

  it("has columns of its own, and stays a seed in a table", function()
    local rows = json.decode(outputOnFiles("identify s.rle b-heptomino --format json"))
    assert.same({ "seed", 1, 43 }, { rows[1].kind, rows[1].circuitPeriod, rows[1].repeatTime })
    assert.same({ "seed" }, { rows[2].kind, rows[2].input })
  end)

  it("is filmed by report", function()
    local page = outputOnFiles("report s.rle -o -")
    assert.matches("glider heading southeast", page)
    assert.matches("Two inputs, 43 generations apart", page)
  end)
end)
