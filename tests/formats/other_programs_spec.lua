-- What Golly, lifelib and MCell mean by a file or a rule. tests/golly/ asks Golly itself.
local quietly = require("support.quietly")
local refuses = require("support.refuses")

describe("A macrocell", function()
  local function row(numbering, rule, first, second)
    local form = "[M2]\n#CLL state-numbering %s\n#R %s\n1 %d %d 0 0\n"
    return life.parse(form:format(numbering, rule, first, second))
  end

  it("may have lifelib's numbers for its states", function()
    assert.equal("AC", tostring(row("lifelib", "345/2/4", 1, 2)))
    assert.equal("BC", tostring(row("lifelib", "345/2/4", 6, 2)))
    assert.equal("AB", tostring(row("lifelib", "R2,C3,S2,B3", 1, 2)))
    assert.equal("BC", tostring(row("lifelib", "WireWorld", 2, 3)))
    assert.equal(2, row("lifelib", "/2/256", 1014, 0):getState(0, -1))
    for state, number in ipairs({ 3, 2, 11, 10, 15 }) do
      assert.equal(state, row("lifelib", "LifeHistory", number, 0):getState(0, -1))
    end
  end)

  it("is refused if a number or the numbering is unknown", function()
    refuses("has the number 3 in lifelib", row, "lifelib", "345/2/4", 1, 3)
    refuses("has the number 1 in lifelib", row, "lifelib", "LifeHistory", 1, 0)
    refuses("golly or lifelib", row, "other", "345/2/4", 1, 2)
    refuses("before the nodes", life.parse, "[M2]\n*$\n#CLL state-numbering lifelib\n")
  end)

  it("is saved with Golly's numbers, and says so", function()
    local text = row("golly", "345/2/4", 1, 2):encode("mc")
    assert.matches("\n#CLL state-numbering golly\n", text, 1, true)
    assert.equal("AB", tostring(life.parse(text)))
    assert.same({}, life.parse(text):getInfo().comments)
  end)
end)

describe("An MCell file of two states", function()
  it("may give the ages of its cells", function()
    assert.equal("OOO.O", tostring(life.parse("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L ABC.aA\n")))
  end)
end)

describe("A built-in name", function()
  it("may have marks between its words", function()
    assert.equal("B3/S23", life.rule(" Conway’s Game-of-Life "))
    assert.equal("B3678/S34678", life.rule("Day&Night"))
    assert.equal("/2/3", life.rule("brian's_brain"))
  end)

  it("is another name with any other mark", function()
    for _, name in ipairs({ "Conway++", "Life-", "_Life", "Life'", "High+Life", "Maze*" }) do
      refuses("unknown rule", life.rule, name)
    end
  end)
end)

describe("A rule of a family that we lack", function()
  for family, rules in pairs({
    triangular = { "B456/S34L", "b2s12le", "B49X/S12YZLV", "23/4/3LE", "B3/S23/G4L" },
    Margolus = {
      "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
      "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
    },
    alternates = { "B3/S23|B36/S23", "b3s23|b2s", "R2,C2,S2,B3|R2,C2,S3,B4" },
  }) do
    it("is named: " .. family, function()
      for _, rule in ipairs(rules) do
        refuses(family, life.rule, rule)
        refuses(family, life.parse, ("x = 1, y = 1, rule = %s\no!"):format(rule))
      end
    end)
  end
end)

describe("A file with B0 on a grid", function()
  local ANTILIFE <const>, BLINKING <const> = "B0123478/S01234678", "B03/S23"

  ---The population and the warnings of a file, in which %s stands for the rule.
  local function read(form, rule)
    local board = quietly(life.parse, form:format(rule))
    return { board:countAlive(), table.unpack(board:getInfo().warnings) }
  end

  it("holds the cells that differ from the background", function()
    for _, form in ipairs({
      "#CXRLE Gen=%d\nx = 3, y = 1, rule = %%s:T8,8\n3o!",
      "#CXRLE Pos=-4,-4 Gen=%d\nx = 8, y = 8, rule = %%s:T8,8\n3o!",
      "#CXRLE Gen=%d Cells=relative\nx = 8, y = 8, rule = %%s:T8,8\n3o!",
      "[M2] (golly 5.1)\n#R %%s:T8,8\n#G %d\n***$\n",
      "[M2] (lifelib ll2.5.7)\n#R %%s:T8,8\n#G %d\n***$\n",
    }) do
      assert.same({ 61 }, read(form:format(0), ANTILIFE), form)
      assert.same({ 3 }, read(form:format(2), BLINKING), form)
      assert.same({ 61 }, read(form:format(1), BLINKING), form)
    end
  end)

  it("holds true states in the forms of earlier releases", function()
    assert.same({ 3 }, read("[M2] (life 1.1.0)\n#R %s:T8,8\n***$\n", ANTILIFE))
    for _, form in ipairs({
      "x = 8, y = 8, rule = %s:T8,8\n3o!",
      "#Life 1.06\n#R %s:T8,8\n0 0\n1 0\n2 0",
    }) do
      assert.same({ 3 }, read(form, BLINKING))
      local population, warning = table.unpack(read(form, ANTILIFE))
      assert.equal(3, population)
      assert.matches("read as true states", warning)
    end
  end)

  it("holds true states if it is a sheet, names no rule, or is not for Golly", function()
    assert.same({ 1 }, read("#R %s\n1,0\n0,0", ANTILIFE))
    assert.equal(3, life.parse("3o!", { rule = ANTILIFE .. ":T8,8" }):countAlive())
    assert.same({ 3 }, read("x = 3, y = 1, rule = %s:T8,8\n3o!", "W45"))
  end)

  it("warns that Golly has other cells beyond edges that are not joined", function()
    local population, warning = table.unpack(read("x = 3, y = 1, rule = %s:P8,8\n3o!", ANTILIFE))
    assert.equal(61, population)
    assert.matches("beyond the edges", warning)
  end)

  it("is saved so, and comes back without a warning", function()
    assert.equal(
      "#CXRLE Gen=1\n#CXRLE Cells=relative\nx = 4, y = 4, rule = B03/S23:T4,4\n!\n",
      life.Board(4, 4, { rule = BLINKING, wrapping = true }):after(1):encode()
    )
    for _, rule in ipairs({ ANTILIFE, BLINKING, quietly(life.rule, "W45") }) do
      for generation = 0, 1 do
        local board = life.Board(9, 40, { rule = rule }):randomize({ seed = 1 }):after(generation)
        for _, format in ipairs({ "rle", "mc", "life106" }) do
          local copy = life.parse(board:encode(format))
          assert.equal(board, copy)
          assert.same({}, copy:getInfo().warnings)
        end
      end
    end
  end)
end)

describe("A rule that Golly spells differently", function()
  local HEXAGONAL <const> = "MAPFgFoF2gXgH5oF4B+gH4A6A"
  local FULL_MAP <const> = "^MAP" .. ("[%w+/]"):rep(86)

  for rule, saved in pairs({
    [HEXAGONAL] = FULL_MAP .. "$",
    ["W30/3"] = FULL_MAP .. "/3$",
    W30History = FULL_MAP .. "History$",
    ["R2,C0,M1,S0..3,B3..4,NM"] = "^R2,C0,M1,S1..3,B3..4,NM$",
    ["R2,C0,M1,S0..0,B3..25,NM"] = "^R2,C0,S,B3%-24$",
    ["R2,C0,M0,S5..13,B3..13,NN"] = "^R2,C0,M0,S5..12,B3..12,NN$",
    ["R2,C0,M0,S1..6,B9..9,N+"] = "^R2,C0,S1%-6,B,N%+$",
    ["R2,C0,S2,25,B3-25"] = "^R2,C0,S2,B3%-24$",
    ["R1,C0,M1,S0..4,B3..3,NW111101111"] = "^R1,C0,S0%-4,B3,NW111101111$",
  }) do
    it("is saved in Golly's form, and comes back as " .. rule, function()
      local plane = life.Board(9, 9):randomize({ seed = 1 }):toPlane():setRule(rule)
      local theirs = plane:encode():match("rule = (%S+)")
      assert.matches(saved, theirs)
      assert.equal(tostring(plane:after(3)), tostring(plane:clone():setRule(theirs):after(3)))
      for _, format in ipairs({ "rle", "mc" }) do
        assert.equal(rule, life.parse(plane:encode(format)):getRule())
      end
    end)
  end

  it("gives way to a rule that was put in its place", function()
    local text = life.Plane({ rule = HEXAGONAL }):encode():gsub("rule = %S+", "rule = B36/S23")
    assert.equal("B36/S23", life.parse(text):getRule())
  end)
end)

describe("A long range on a grid with sides of 0", function()
  it("is refused, since Golly does not take it for the whole plane", function()
    refuses("twice the range", life.parse, "x = 1, y = 1, rule = R2,C0,S2,B3:T0,0\no!")
  end)
end)
