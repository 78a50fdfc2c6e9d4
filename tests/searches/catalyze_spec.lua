-- The entries, the filters and the ranking of `life catalyze`.
local Folder = require("support.folder")
local host = require("support.host")
local output = require("experiments.output")

local EATER <const> = "x = 4, y = 4, rule = LifeHistory\n2A$A.C$2.C$2.2C!\n"
local BLOCK <const> = "x = 2, y = 2, rule = B3/S23\n2o$2o!\n"

local function countLines(text)
  return select(2, text:gsub("\n", ""))
end

local function countFinds(catalysts)
  local finds, options = 0, { catalysts = catalysts, generations = 40 }
  for _ in life.searchCatalysts(life.pattern("herschel"), options) do
    finds = finds + 1
  end
  return finds
end

describe("life catalyze --catalysts", function()
  local hook = { pattern = "2o$obo$2bo$2b2o!", required = life.parse("$2bo$2bo$2b2o!") }
  local quickBlock = { pattern = "block", recovery = 3 }

  for name, case in pairs({
    ["one marked pattern"] = { EATER, { hook } },
    ["one pattern with a recovery"] = { "#C recovery 3\n" .. BLOCK, { quickBlock } },
    ["several patterns"] = { EATER .. "\n#C recovery 3\n" .. BLOCK, { hook, quickBlock } },
    ["names, as Windows saves them"] = {
      "\u{FEFF}#C Recovery: 3\r\nblock\r\nxs4_252\r\n",
      { quickBlock, "tub" },
    },
  }) do
    it("reads a file of " .. name, function()
      local folder <close> = Folder.new({ ["list.rle"] = case[1] })
      local text = output("catalyze herschel -g 40 --catalysts list.rle", folder)
      assert.matches("^" .. countFinds(case[2]) .. " finds? ", text)
    end)
  end

  it("names the line of a bad entry", function()
    for text, message in pairs({
      ["block\nblok\n"] = "list.rle:2: expected RLE",
      ["block\n#C recovery soon\ntub\n"] = "list.rle:3: recovery: expected a whole number",
    }) do
      local folder <close> = Folder.new({ ["list.rle"] = text })
      local result = host.shell('"$LIFE" catalyze glider --catalysts list.rle', { folder = folder })
      assert.equal(1, result.status)
      assert.matches(message, result.err, 1, true)
    end
  end)

  it("has the blocks of R64 in the standard list", function()
    local entries, rule = require("life.command.catalyst_entries"), "B3/S23"
    local standard = entries.read("standard", rule)
    local options = {
      catalysts = { entries.toOption(standard[1], rule), entries.toOption(standard[2], rule) },
      count = 4,
      generations = 64,
      stable = 4,
      window = { 7, -19, 9, 13 },
      target = "herschel",
      clean = true,
    }
    local times = {}
    for found in life.searchCatalysts(life.pattern("herschel"), options) do
      times[#times + 1] = found.target.generation
    end
    assert.same({ 64 }, times)
  end)

  it("saves and resumes a search with the standard list", function()
    local folder <close> = Folder.new()
    local words = "catalyze herschel -g 40 --catalysts standard -o saved.json"
    local first = output(words, folder)
    assert.equal(first, output(words, folder))
    assert.equal(first, output("catalyze --merge saved.json", folder))
  end)
end)

describe("the table of life catalyze", function()
  local SEARCH <const> = "catalyze herschel --count 2 --catalysts block eater -g 45"

  it("is a screenful in text, unless all is asked for, and whole in CSV", function()
    local outcomes = countLines(output(SEARCH .. " --format csv")) - 1
    local text = output(SEARCH)
    assert.matches(("The first 20 of %d rows"):format(outcomes), text, 1, true)
    assert.is_true(countLines(text) < 30)
    assert.is_true(countLines(output(SEARCH .. " --all")) > outcomes)
  end)

  it("has the clean outcomes first, and --clean has only those", function()
    local text = output(SEARCH .. " --all")
    local clean = select(2, text:gsub(" yes ", ""))
    assert.is_true(clean > 0)
    assert.is_nil(text:find(" yes ", text:find(" no "), true))
    assert.equal(clean, countLines(output(SEARCH .. " --clean --format csv")) - 1)
  end)

  it("says when and where a ship comes out", function()
    local text = output("catalyze herschel --count 2 --catalysts block -g 60 --clean")
    local rle = text:match("glider NW at 53 %(%-1,2%)[^\n]* (%S+!)")
    local converter = life.parse(rle)
    local herschel = converter:find(life.pattern("herschel"))[1]
    converter = converter:shifted(-herschel.row, -herschel.column)
    local blocks = converter:clone():paste(life.pattern("herschel"), 0, 0, "erase")
    local glider = converter:after(53):paste(blocks, 0, 0, "erase")
    assert.same({ -1, 2, 3, 3 }, { glider:getBounds() })
    assert.equal(glider:shifted(-1, -1), glider:after(4))
    local options = { anyOrientation = true, anyPhase = true }
    assert.is_nil(converter:after(52):find(glider, options)[1])
  end)

  it("says when, where and which way round the target stands", function()
    assert.matches("target %a+%d* at 99 %(", output("catalyze herschel --target herschel"))
  end)
end)
