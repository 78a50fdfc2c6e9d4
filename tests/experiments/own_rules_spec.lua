-- Rules of the user's own, in commands and result files.
local Folder = require("support.folder")
local host = require("support.host")
local output = require("experiments.output")

---A rule file for Life, or with `birth` 6 for HighLife.
local function ruleFile(name, birth)
  local lines =
    { "@RULE " .. name, "@TABLE", "n_states:2", "neighborhood:Moore", "symmetries:permute" }
  for variable in ("abcdefgh"):gmatch(".") do
    lines[#lines + 1] = ("var %s={0,1}"):format(variable)
  end
  lines[#lines + 1] = birth == 6 and "0,1,1,1,1,1,1,0,0,1" or nil
  lines[#lines + 1] = "0,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,1,1,1,0,0,0,0,0,1"
  return table.concat(lines, "\n") .. "\n1,a,b,c,d,e,f,g,h,0\n"
end

local function fails(problem, words, folder)
  local result = host.shell('"$LIFE" ' .. words, { folder = folder })
  assert.are_not.equal(0, result.status)
  assert.matches(problem, result.err, 1, true)
end

describe("a result file", function()
  local CENSUS <const> = "census --soups 260 --rule %s --shard %d/2 -o %s"

  it("is resumed and merged only in a rule that does the same", function()
    local folder <close> = Folder.new({ ["Mine.rule"] = ruleFile("Mine") })
    local first = output(CENSUS:format("Mine", 1, "1.json"), folder)
    local whole = output("census --soups 260 --rule Mine", folder)
    folder:write("Mine.rule", ruleFile("Mine") .. "@COLORS\n1 255 0 0\n")
    assert.equal(first, output(CENSUS:format("Mine", 1, "1.json"), folder))
    folder:write("Yours.rule", ruleFile("Yours"))
    output(CENSUS:format("Yours", 2, "2.json"), folder)

    folder:write("Mine.rule", ruleFile("Mine", 6))
    output(CENSUS:format("Mine", 2, "other.json"), folder)
    fails("its rule Mine has another definition", CENSUS:format("Mine", 1, "1.json"), folder)
    fails("its rule Mine has another definition", "census --merge 1.json other.json", folder)
    assert.equal(whole, output("census --merge 1.json 2.json", folder))
  end)

  for name, words in pairs({
    census = "--soups 5",
    survey = "--list --soups 1",
    methuselahs = "--rows 2 --columns 3",
    collide = "glider block",
    catalyze = "herschel -g 25",
  }) do
    it("of " .. name .. " prints and reports when its rule file is gone", function()
      local folder <close> = Folder.new({ ["rules/Mine.rule"] = ruleFile("Mine") })
      local search = "%s %s --rule rules/Mine.rule -o a.json --report whole.html"
      local whole = output(search:format(name, words), folder)
      os.remove(folder:file("rules/Mine.rule"))
      local merge = "%s %s --report merged.html --merge a.json"
      assert.equal(whole, output(merge:format(name, words:match("%-%-list") or ""), folder))
      assert.matches("<img", folder:read("merged.html"))
      assert.equal(folder:read("whole.html"), folder:read("merged.html"))
    end)
  end

  it("gives life.merge the rule that the search had", function()
    local folder <close> = Folder.new()
    local function define(state)
      local function counts(old)
        return old * state
      end
      return life.defineRule("Fading", { states = 2, counts = counts })
    end
    local function search(rule)
      local parameters, file = { rule = rule, note = "a~1" }, folder:file("a.json")
      return life.search({
        name = "a",
        parameters = parameters,
        count = 1,
        work = math.abs,
        combine = error,
        file = file,
      })
    end
    search(define(1))
    assert.error_matches(function()
      search(define(0))
    end, "its rule Fading has another definition")
    local _, parameters = life.merge({ folder:file("a.json") }, error)
    assert.equal(1, life.parse("o!", { rule = parameters.rule }):after(1):countAlive())
    assert.equal(0, life.parse("o!", { rule = "Fading" }):after(1):countAlive())
    assert.equal("a~1", parameters.note)
    assert.equal(1, search(parameters.rule))
  end)
end)

describe("--rule", function()
  local LUA_RULE <const> = "return { states = 2, counts = function(state, n) "
    .. "return (n[1] == 3 or n[1] == 2 and state == 1 or n[1] == 6 and state == 0) and 1 or 0 end }"

  it("may be a .rule or a .lua file, also with a grid", function()
    local folder <close> =
      Folder.new({ ["a/Mine.rule"] = ruleFile("Mine", 6), ["a/Mine.lua"] = LUA_RULE })
    for _, grid in ipairs({ "", ":T12,12" }) do
      local words = "run r-pentomino -g 30 --rule %s" .. grid
      for _, path in ipairs({ "a/Mine.rule", "a/Mine.lua" }) do
        assert.equal(output(words:format("HighLife")), output(words:format(path), folder))
      end
    end
  end)

  it("names what is wrong with a file", function()
    local folder <close> = Folder.new({
      ["a/Mine.rule"] = ruleFile("Mine"),
      ["Mine.lua"] = LUA_RULE,
      ["Empty.lua"] = "",
      ["Broken.lua"] = "return {",
    })
    fails("None.rule", "run glider --rule None.rule", folder)
    fails("None.lua", "run glider --rule None.lua", folder)
    fails("Broken.lua:1:", "run glider --rule Broken.lua", folder)
    fails("Empty.lua must return", "run glider --rule Empty.lua", folder)
    fails("both define Mine", "survey --rule a/Mine.rule Mine.lua", folder)
  end)
end)

describe("a command", function()
  it("find lists the cells without the definition of their rule", function()
    local folder <close> = Folder.new({ ["Mine.rule"] = ruleFile("Mine") })
    assert.equal(
      "apgcode,name,cells,rle\nxs4_33,block,4,2o$2o!\n",
      output("find --rows 2 --columns 2 --rule Mine.rule --format csv", folder)
    )
  end)

  for name, words in pairs({
    catalyze = "catalyze %s -g 40 --catalysts block --format csv | cut -d, -f1,2,5",
    collide = "collide glider.rle xp2_7 --list --format csv",
    identify = "identify %s --format csv | cut -d, -f9",
    report = "report %s -g 1 -o - | grep -A1 Lifespan",
  }) do
    it(name .. " keeps a file's own rule, inside it or beside it", function()
      local function outputWith(rule, ending, more)
        local header = "x = 0, y = 0, rule = " .. rule .. "\n"
        more["d/seed.rle"] = header .. "o$3o$obo$2bo!\n" .. ending
        more["d/glider.rle"] = header .. "bo$2bo$3o!\n" .. ending
        local folder <close> = Folder.new(more)
        return output(words:gsub("glider", "d/%0"):format("d/seed.rle"), folder)
      end
      local wanted, own, other =
        outputWith("B36/S23", "", {}), ruleFile("Mine", 6), ruleFile("Mine")
      assert.are_not.equal(wanted, outputWith("B3/S23", "", {}))
      assert.equal(wanted, outputWith("Mine", own, { ["Mine.rule"] = other }))
      assert.equal(wanted, outputWith("Mine", "", { ["Mine.rule"] = other, ["d/Mine.rule"] = own }))
    end)
  end
end)
