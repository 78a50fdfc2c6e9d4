local Folder = require("support.folder")
local host = require("support.host")
local quietly = require("support.quietly")
local refuses = require("support.refuses")

---A rule file in which every cell in state 1 goes to this state.
local function ruleText(name, outcome)
  local lines = "@RULE %s\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
    .. "var a={0,1,2}\nvar b={0,1,2}\n1,a,b,%d\n"
  return lines:format(name, outcome)
end

local function soup(pattern, states)
  for _ = 1, 600 do
    pattern:setState(math.random(0, 39), math.random(0, 69), math.random(0, states - 1))
  end
  return pattern
end

describe("States in files", function()
  before_each(function()
    math.randomseed(1)
  end)

  local RULES = {
    ["/2/3"] = 3,
    ["345/2/256"] = 256,
    LifeHistory = 7,
    LifeSuper = 26,
    LifeInvestigator = 21,
    WireWorld = 4,
  }
  for rule, states in pairs(RULES) do
    it("come back whole in " .. rule, function()
      local plane = soup(life.Plane({ rule = rule }), states):shifted(-7, 1000)
      local board = soup(life.Board(40, 70, { rule = rule, wrapping = true }), states)
      for _, pattern in ipairs({ plane, board, life.Plane({ rule = rule }) }) do
        for _, format in ipairs({ "rle", "mc" }) do
          local copy = life.parse(pattern:encode(format))
          assert.equal(pattern:after(2), copy:after(2))
          assert.equal(pattern, copy)
          assert.equal(pattern:getRule(), copy:getRule())
          assert.same({ comments = {}, warnings = {} }, copy:getInfo())
        end
      end
    end)
  end

  it("are written with Golly's letters", function()
    local text = "x = 5, y = 2, rule = /2/256\nA.2pAX$yO!\n"
    assert.equal(text, life.parse(text):encode("rle"))
  end)

  it("are refused by the other formats, which leave no file", function()
    local folder <close> = Folder.new()
    local pattern = life.parse("AB$A!", { rule = "/2/3" })
    refuses("cannot keep the 3 states", pattern.encode, pattern, "life106")
    refuses("cannot keep the 3 states", pattern.save, pattern, folder:file("a.cells"))
    assert.is_nil(folder:read("a.cells"))
  end)

  it("leave a Board its rule when it reads a picture", function()
    local folder <close> = Folder.new({ picture = "O.\n.O\n" })
    local board = soup(life.Board(40, 70, { rule = "/2/9" }), 9):readPattern(folder:file("picture"))
    assert.equal("B.\nAB", tostring(board:setState(0, 1, 8):after(1)))
  end)
end)

describe("The options of life.parse", function()
  it("give a rule only to a text that names none", function()
    assert.equal("B36/S23", life.parse("OO\nOO", { rule = "HighLife" }):getRule())
    assert.equal("T9,8", life.parse("3o!", { rule = "Life:T9,8" }):getTopology())
    assert.equal("B2/S", life.parse("x = 1, y = 1, rule = B2/S\no!", { rule = "Life" }):getRule())
    assert.equal("CD\nA.", tostring(life.parse("CD$A!", { rule = "LifeHistory" })))
  end)

  it("make one row of states RLE, though a word is still none", function()
    for text, cells in pairs({ ["3A!"] = "AAA", ["B!"] = "B", ["AB.C!\n"] = "AB.C" }) do
      assert.equal(cells, tostring(life.parse(text, { rule = "Star Wars" })))
    end
    assert.equal(25, life.parse("2pA!", { rule = "/2/30" }):getState(0, 1))
    refuses("not part of a pattern", life.parse, "Hello!", { rule = "Star Wars" })
    refuses("not part of a pattern", life.parse, "HELLO!", { rule = "HighLife" })
  end)

  it("are checked", function()
    refuses("mark", life.parse, "o!", { mark = true })
    refuses("marks must be", life.parse, "o!", { marks = 1 })
    refuses("rule must be", life.parse, "o!", { rule = 3 })
  end)

  it("are a table, and never a rule alone", function()
    refuses('{ rule = "HighLife" }', life.parse, "3o!", "HighLife")
    refuses("options must be a table", life.load, "glider.rle", 3)
  end)
end)

describe("A file with a long range", function()
  it("keeps a grid that Golly would enlarge, and a rule of any length", function()
    for _, rule in ipairs({ "R5,C3,S2,B3,N#", "R100,C2,S2,B3,N@" .. ("a5"):rep(5050) }) do
      local board = life.Board(4, 7, { rule = rule }):setAlive(3, 6)
      for _, format in ipairs({ "rle", "mc" }) do
        local copy = life.parse(board:encode(format))
        assert.equal(board, copy)
        assert.equal(board:getRule(), copy:getRule())
      end
    end
  end)
end)

describe("A file with B0 and no grid", function()
  it("goes on from an odd generation as it would have", function()
    local plane = life.pattern("acorn"):setRule("B013568/S01"):after(3)
    for _, format in ipairs({ "rle", "mc" }) do
      assert.equal(plane:after(5), life.parse(plane:encode(format)):after(5))
    end
    local negative = plane:encode("rle"):gsub("Gen=3", "Gen=-3")
    assert.equal(plane:after(5), quietly(life.parse, negative):after(5))
  end)
end)

describe("A rule in a pattern file", function()
  local function carrying(name, outcome)
    return ("x = 1, y = 1, rule = %s\nA!\nA note.\n%s"):format(name, ruleText(name, outcome))
  end

  it("is that file's, and takes its name only if that is free", function()
    local first, second = life.parse(carrying("Carried", 2)), life.parse(carrying("Carried", 0))
    assert.same({ "A note." }, first:getInfo().comments)
    assert.equal("B", tostring(first:after(1)))
    assert.equal("", tostring(second:after(1)))
    assert.equal("B", tostring(life.parse("x = 1, y = 1, rule = Carried\nA!"):after(1)))
    assert.equal("", tostring(life.parse(second:encode("mc")):after(1)))
  end)

  it("goes to workers and back, whatever its name means there", function()
    life.parse(carrying("Travelling", 0))
    local patterns =
      { life.parse(carrying("Travelling", 2)), life.parse("CD$B!", { rule = "LifeHistory" }) }
    local later = life.map(patterns, function(pattern)
      return pattern:after(1)
    end)
    assert.equal("B\tDD\nB.", ("%s\t%s"):format(later[1], later[2]))
  end)

  it("does not replace a notation", function()
    assert.equal("A", tostring(life.parse(carrying("LifeHistory", 2))))
  end)

  it("comes before a rule file beside it, which serves the other files", function()
    local folder <close> = Folder.new({
      ["Beside.rule"] = ruleText("Beside", 2),
      ["own.rle"] = carrying("Beside", 0),
      ["plain.rle"] = "x = 1, y = 1, rule = Beside\nA!",
    })
    assert.equal("", tostring(life.load(folder:file("own.rle")):after(1)))
    assert.equal("B", tostring(life.load(folder:file("plain.rle")):after(1)))
  end)
end)

describe("A result file", function()
  it("carries marks and rules to another process", function()
    local folder <close> = Folder.new({ ["a.rle"] = "#R Kept\nA$A!\n" .. ruleText("Kept", 2) })
    local search = [[life.search({ name = "a", count = 1, file = "a.json", combine = next,
      work = function()
        return { life.load("a.rle"), life.parse("CD$B!", { rule = "LifeHistory" }) }
      end })]]
    assert.equal("", host.lua(search, { folder = folder }).err)
    assert.matches('"version": 3', folder:read("a.json"))
    local show = [[local kept = life.merge({ "a.json" }, next) print(kept[1]:after(1), kept[2])]]
    assert.equal("B\nB\tCD\nB.\n", host.lua(show, { folder = folder }).out)
  end)
end)
