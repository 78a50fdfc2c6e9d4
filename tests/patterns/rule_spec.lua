local draw = require("support.draw")
local host = require("support.host")
local model = require("model.rule")
local refuses = require("support.refuses")

describe("a rule", function()
  it("has one spelling for all the ways that people write it", function()
    for expected, spellings in pairs({
      ["B3/S23"] = {
        "b3s23",
        "23/3",
        "S23/B3",
        "s32b33",
        " B3 / S23 ",
        "B3_S23",
        "23/3/2",
        "Life",
        "Conway's Life",
        "B3aceijknqry/S23",
      },
      ["B36/S23"] = { "HighLife", "high life", "B63/S32" },
      ["B3678/S34678"] = { "Day & Night", "DayAndNight" },
      ["B2/S"] = { "B2", "/2", "Seeds" },
      ["B/S"] = { "/", "b/s" },
      ["B2-a/S12"] = { "B2ceikn/S12", "12/2-a" },
      ["B2ac/S3-jq"] = { "B2ca/S3-qj", "B2-eikn/S3aceiknry", "B2a2c/S3-jq" },
      ["B2/S34H"] = { "b2s34h", "34/2H" },
      ["B13/S012V"] = { "012/13v" },
      ["B2o/S2m34H"] = { "b2os2m34h", "B2-mp/S2m3omp4H" },
      ["345/2/4"] = { "B2/S345/C4", "B2/S345/G4", "B2/S345/4", "g4b2s345", "Star Wars" },
      ["/2/3"] = { "B2/S/C3", "Brian's Brain" },
      ["12/2-a/256"] = { "g256b2-as12" },
      ["34/2o/3H"] = { "g3b2os34h", "B2o/S34H/C3", "B2o/S34/C3H" },
      ["MAPAAD//w/3"] = { "MAPAAD//w==/3", "MAPAAD//w/C3" },
      ["W110/5"] = { "w110/c5" },
      ["LifeHistory"] = { "B3/S23History", "lifehistory" },
      ["LifeSuper"] = { "B3/S23Super", "23/3super" },
      ["LifeInvestigator"] = { "b3s23investigator" },
      ["B2/S34HSuper"] = { "b2s34hSuper" },
      ["B36/S23History"] = { "HighLifeHistory" },
      ["B2/S34HHistory"] = { "b2s34hHistory" },
      ["W110"] = { "w110" },
      ["MAPAAD//w"] = { "MAPAAD//w==" },
      ["B3/S23:T30,20"] = { "Life:t30,20" },
    }) do
      assert.equal(expected, life.rule(expected))
      for _, text in ipairs(spellings) do
        assert.equal(expected, life.rule(text), text)
      end
    end
  end)

  ---What a Board does with each of the 512 neighbourhoods.
  local function outcomes(text)
    local lives = {}
    local board = life.Board(3, 3, { rule = text })
    for cells = 0, 511 do
      for i = 0, 8 do
        board[cells >> (8 - i) & 1 == 1 and "setAlive" or "setDead"](board, i // 3, i % 3)
      end
      lives[cells] = board:after(1):isAlive(1, 1)
    end
    return lives
  end

  it("means by each of Hensel's letters what the model does", function()
    for count = 1, 7 do
      for letter in model.letters(count):gmatch(".") do
        local text = ("B%d%s/S%d-%s"):format(count, letter, count, letter)
        assert.equal(model.toMap(model.parse(text).lives), model.toMap(outcomes(text)), text)
      end
    end
  end)

  it("means by a hexagonal letter one arrangement, in all its turns and reflections", function()
    local around = { 128, 8, 1, 2, 32, 256 }
    for name, ring in pairs({
      ["2o"] = "110000",
      ["2m"] = "101000",
      ["2p"] = "100100",
      ["3o"] = "111000",
      ["3m"] = "110100",
      ["3p"] = "101010",
      ["4o"] = "001111",
      ["4m"] = "010111",
      ["4p"] = "011011",
    }) do
      local turns = ring:rep(2) .. " " .. ring:reverse():rep(2)
      for cells, lives in pairs(outcomes(("B%s/S%sH"):format(name, name))) do
        local seen = ""
        for _, bit in ipairs(around) do
          seen = seen .. (cells & bit == 0 and "0" or "1")
        end
        assert.equal(turns:find(seen) ~= nil, lives, name)
      end
    end
  end)

  it("keeps its meaning in its canonical spelling, and as a MAP", function()
    math.randomseed(4)
    for _ = 1, 40 do
      local text = draw.rule({ b0 = true })
      local canonical, map = life.rule(text), model.toMap(model.parse(text).lives)
      assert.equal(canonical, life.rule(canonical))
      assert.equal(map, model.toMap(outcomes(canonical)), text)
      assert.equal(map, model.toMap(outcomes(map)), text)
    end
  end)

  it("of Wolfram's grows each row from the one above", function()
    local board = life.Board(4, 7, { rule = "W90" }):setAlive(0, 3):after(3)
    assert.equal("...O...\n..O.O..\n.O...O.\nO.O.O.O", tostring(board))
  end)

  it("of Wolfram's with an odd number fills the background, and warns once", function()
    local result = host.lua([[life.rule("W90")
      life.Plane({ rule = "W73" })
      life.map({ "W73", "W45" }, function(rule) return life.rule(rule) end)
      print(life.Board(2, 5, { rule = "W73" }):setAlive(0, 2):after(1))]])
    assert.equal("OOOOO\nO...O\n", result.out)
    assert.matches("^[^\n]*fills the background[^\n]*cookbook.md\n$", result.err)
    assert.equal("", host.lua("life.Plane({ rule = 'W90' })").err)
  end)

  it("is not named with the extension of its file", function()
    refuses("leave out .rule", life.rule, "Mine.rule")
  end)

  it("is refused at the character that is wrong", function()
    for text, message in pairs({
      ["B39/S23"] = "character 3 ('9'): a cell has at most 8 neighbours",
      ["B7/S2H"] = "character 2 ('7'): a cell has at most 6 neighbours",
      ["B2z/S23"] = "character 3 ('z'): the letters for 2 neighbours are aceikn",
      ["B3/S8c"] = "character 6 ('c'): the count 8 takes no letters",
      ["B2a/S2H"] = "character 3 ('a'): the letters for 2 neighbours are omp",
      ["B2a/S2V"] = "character 3 ('a'): von Neumann rules take no letters",
      ["23/3/257"] = "character 6 ('2'): a rule has 2 to 256 states",
      ["23/3/"] = "ends too soon: the number of states belongs here",
      ["23/03/4"] = "has B0, which Generations rules cannot have",
      ["B03/S23History"] = "has B0",
      ["B03/S23Investigator"] = "has B0, so it has no Investigator form",
      ["345/2/4History"] = "no History form",
      ["B3/B23"] = "character 4 ('B'): that half of the rule was given already",
      ["B3/S23!"] = "character 7 ('!'): the rule should end here",
      ["MAPAA*AAA"] = "character 6 ('*'): not a digit of base 64",
      ["MAPAAAA"] = "86, 22 or 6 digits, not 4",
      ["W256"] = "end at 255",
      [""] = "ends too soon: a rule looks like B3/S23",
      ["B3/S23\0"] = "is not a text",
      [("3"):rep(1000)] = "at most 256 characters",
    }) do
      refuses(message, life.rule, text)
    end
    refuses("rule must be a string, got 23", life.rule, 23)
  end)

  it("of an unsupported kind is told what it is", function()
    for text, kind in pairs({
      ["B3/S23:K0,20"] = "infinite",
    }) do
      refuses(kind, life.rule, text)
    end
  end)
end)
