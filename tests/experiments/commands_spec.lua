local Folder = require("support.folder")
local core = require("life.core")
local exact = require("life.checkpoints.exact")
local file = require("life.checkpoints.file")
local host = require("support.host")
local json = require("dkjson")
local output = require("experiments.output")

local function rows(words)
  return (json.decode(output(words .. " --format json")))
end

---Runs a command that must fail, and gives its output.
local function fails(problem, words, folder)
  local result = host.shell('"$LIFE" ' .. words, { folder = folder })
  assert.equal(1, result.status, words)
  assert.matches(problem, result.err, 1, true)
  return result.out
end

---Rewrites a result file as version 2 had it, where an item was a whole batch.
local function makeOld(folder, name, change)
  local state, body =
    assert(file.read(folder:file(name))), '{\n"format": "life search",\n"version": 2,\n'
  local function batchOf(item)
    return (item - 1) // (state.batch or 1) + 1
  end
  for _, span in ipairs(state.done) do
    span[1], span[2] = batchOf(span[1]), batchOf(span[2])
  end
  state.count, state.methods = batchOf(state.count), { state.method }
  change(state)
  for key in ("name parameters count shard methods done result"):gmatch("%a+") do
    body = ('%s"%s": %s,\n'):format(body, key, exact.encode(state[key]))
  end
  folder:write(name, ('%s"sha256": "%s"\n}\n'):format(body, core.sha256(body)))
end

describe("life identify", function()
  it("prints the rest of a batch in which some files are bad", function()
    local folder <close> = Folder.new({ ["bad.rle"] = "x = 1, y = 1, rule = B9\no!" })
    local out = fails("none.rle", "identify glider none.rle bad.rle block --format csv", folder)
    assert.equal(output("identify glider block --format csv"), out)
    assert.equal("", fails("bad.rle", "identify none.rle bad.rle --format csv", folder))
  end)

  it("describes objects and seeds", function()
    local ship, seed, gun = table.unpack(rows("identify xq4_153 b-heptomino gosper-gun"))
    assert.same({ "glider", 4, "c/4" }, { ship.name, ship.period, ship.speed })
    assert.equal("B3aijn/S2ae3jnr", ship.minRule)
    assert.same(
      { "seed", 148, { xs4_33 = 3, xq4_153 = 2, xs6_356 = 1 } },
      { seed.kind, seed.lifespan, seed.ash }
    )
    assert.same({ "gun", 30, { xq4_153 = 1 } }, { gun.kind, gun.period, gun.output })
    assert.matches("\nname +block\n", output("identify '2o$2o!'"))
  end)

  it("prints the figures of an oscillator, and the speed of a puffer", function()
    local text = output("identify pulsar blinker-puffer")
    assert.matches("symmetry +D8_1\nbox +15 wide, 15 high\n", text)
    assert.matches("mod +3\nheat +42.67\nvolatility 0.73, strict 0.73\n", text)
    assert.matches("speed +c/2 orthogonal\noutput +1 blinker each period\n", text)
  end)

  it("gives a seed only rules in which its ash lives on", function()
    local cells = "2bo4bo$2ob4ob2o$2bo4bo28$31bo$32bo$30b3o!"
    local found, seed = rows("identify '" .. cells .. "'")[1], life.parse(cells)
    for _, rule in ipairs({ found.minRule, found.maxRule }) do
      assert.equal(seed:after(600), seed:clone():setRule(rule):after(600))
    end
  end)

  it("gives up soon on a huge pattern", function()
    local folder <close> = Folder.new()
    life.pattern("gosper-gun"):after(1e9):save(folder:file("later.mc"))
    assert.matches("kind +unknown\nlimit +generations", output("identify later.mc", folder))
  end)

  it("puts a pattern on the grid of its --rule", function()
    local found = rows("identify glider --rule B3/S23:T10,10")[1]
    assert.same({ "oscillator", 40 }, { found.kind, found.period })
    local placed = rows("run glider --rule B3/S23:P9,7")[1]
    assert.same({ 2, 3 }, { placed.top, placed.left })
    placed = rows("run gosper-gun --rule B3/S23:P100,0")[1]
    assert.same({ -4, -18 }, { placed.top, placed.left })
  end)
end)

describe("life report", function()
  local function page(name)
    local folder <close> = Folder.new()
    output(("report %s -o page.html"):format(name), folder)
    local html <close> = assert(io.open(folder:file("page.html")))
    return html:read("a")
  end

  it("draws rotor and stator", function()
    assert.matches("has 4 cells that change. The stator has 1 ", page("blinker"))
  end)

  it("films a source, and lists its output", function()
    local html = page("gosper-gun")
    assert.matches("The gun from generation %d+ to %d+", html)
    assert.matches("Output of a period.*xq4_153", html)
  end)
end)

describe("life census", function()
  it("prints what life.searchSoups finds", function()
    local found, seen = life.searchSoups({ seed = "7", count = 600, symmetry = "D2_x" }), {}
    for _, row in ipairs(rows("census --soups 600 --seed 7 --symmetry D2_x")) do
      seen[row.apgcode] = row.count
      assert.equal(found.samples[row.apgcode][1], row.sample)
    end
    assert.same(found.counts, seen)
  end)

  it("keeps a seed from being read as a formula", function()
    assert.matches(',"\'=1,0",', output("census --soups 1 --seed =1, --format csv"))
  end)
end)

describe("life rulesearch", function()
  it("prints RLE that does what its comment says", function()
    local count = 0
    for entry in output("rulesearch '3o$bo!' --rules isotropic -g 4"):gmatch("#C.-!") do
      local pattern = life.parse(entry)
      local found = pattern:identify()
      assert.matches(("period %d, %d cells"):format(found.period, found.minPopulation), entry)
      assert.equal(found.minPopulation, pattern:countAlive())
      assert.matches(found.speed or "#C [so]", entry)
      count = count + 1
    end
    assert.is_true(count > 5)
  end)

  it("finds by a sample of all the rules what it finds exhaustively", function()
    local words = "rulesearch glider --min B3/S23 --max B3678/S235678"
    local whole, sampled = rows(words)[1], rows(words .. " --sample 100")[1]
    assert.same({ "c/4 diagonal", "B3/S23" }, { whole.speed, whole.minRule })
    assert.same({ whole.speed, whole.rle }, { sampled.speed, sampled.rle })
  end)
end)

describe("the commands, in rules of more states", function()
  local RULE <const>, SHIP <const> = "3458/37/5", "xq2_0aae4_rl4_a_0h4"

  it("identify a code with layers", function()
    local ship = rows(("identify %s --rule %s"):format(SHIP, RULE))[1]
    assert.same({ "spaceship", "c/2", SHIP }, { ship.kind, ship.speed, ship.apgcode })
    assert.is_nil(ship.minRule)
  end)

  it("take a census, and draw it", function()
    local folder <close> = Folder.new()
    local text = output(("census --soups 30 --rule %s --report a.html"):format(RULE), folder)
    assert.matches("block +soup0 +xs4_33", text)
    assert.matches("c/2 orthogonal +soup%d+ +" .. SHIP, text)
  end)

  it("survey a range of Generations rules, and listed rules", function()
    assert.same(
      { { rule = "/3/3", class = "dying" }, { rule = "/23/3", class = "explosive" } },
      rows("survey --list --min /3/3 --max /23/3")
    )
    assert.same({ { rule = "/2/3", class = "explosive" } }, rows("survey --list --rule B2/S/C3"))
  end)

  it("find each methuselah in one orientation", function()
    local found = rows(("methuselahs --rows 2 --columns 2 --rule %s"):format(RULE))
    assert.equal(5, #found) -- a cell, two pairs, a corner and the block
    for _, row in ipairs(found) do
      assert.equal(row.lifespan, life.parse(row.rle, { rule = RULE }):lifespan())
    end
  end)

  it("collide objects, and keep their states", function()
    local found = rows(("collide %s block --list --rule %s"):format(SHIP, RULE))
    assert.equal(5, #found)
    for _, row in ipairs(found) do
      local census = life.parse(row.rle, { rule = RULE }):census()
      assert.equal(row.outcome, require("life.command").describeCensus(census, RULE))
    end
  end)
end)

describe("life survey", function()
  it("sorts well-known rules", function()
    for rule, class in pairs({
      ["B/S"] = "dying",
      ["B3678/S34678"] = "stable",
      ["B3/S23"] = "chaotic",
      ["B36/S23"] = "chaotic",
      ["B2/S"] = "explosive",
      ["B37/S23"] = "explosive",
    }) do
      assert.same(
        { { rule = rule, class = class } },
        rows(("survey --list --min %s --max %s"):format(rule, rule))
      )
    end
  end)
end)

describe("life survey --size", function()
  it("shows that DryLife explodes, and Life does not", function()
    local function classes(words)
      local found = rows("survey --list --rule B3/S23 B37/S23 --rule B/S " .. words)
      return { found[1].class, found[2].class, found[3].class }
    end
    assert.same({ "dying", "chaotic", "explosive" }, classes(""))
    assert.same({ "dying", "chaotic", "explosive" }, classes("--size 64"))
  end)

  it("is 16 in a result file that has none", function()
    local folder <close> = Folder.new()
    local whole = output("survey --sample 2 --size 16 -o a.json", folder)
    makeOld(folder, "a.json", function(state)
      state.parameters.size, state.methods = nil, { 2 }
    end)
    assert.equal(whole, output("survey --merge a.json", folder))
    assert.equal(whole, output("survey --sample 2 -o a.json", folder))
    local other = host.shell('"$LIFE" survey --sample 2 --size 17 -o a.json', { folder = folder })
    assert.matches("belongs to another search", other.err)
  end)
end)

describe("a command", function()
  it("finds that it cannot write a file before work that would never end", function()
    local folder <close> = Folder.new({ ["folder.html/a"] = "" })
    for _, words in ipairs({
      "census --soups 1e15 --report none/a.html",
      "census --soups 1e15 --report folder.html",
      "census --soups 1e15 -o none/a.json",
      "run 2o! --rule B2/S:T999,999 -g 1e18 -o none/a.rle",
      "run no-such-pattern -o none/a.gif",
      "report no-such-pattern -o none/a.html",
      "predecessor no-such-pattern -o none/a.rle",
    }) do
      local result = host.shell('"$LIFE" ' .. words, { folder = folder })
      assert.matches("life: cannot write " .. words:match("%S+$"), result.err, 1, true)
      assert.equal("", result.out)
    end
  end)

  it("leaves the output as it was if the work then fails", function()
    local folder <close> = Folder.new({ ["old.rle"] = "kept" })
    local script = '"$LIFE" run none -o old.rle; "$LIFE" run none -o new.rle; ls -A; cat old.rle'
    assert.equal("old.rle\nkept", host.shell(script, { folder = folder }).out)
  end)

  it("does not replace an input that it has not read whole, by any name", function()
    local two = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"
    local folder <close> = Folder.new({ ["two.rle"] = two, ["one.rle"] = "x = 3, y = 1\n3o!" })
    host.shell("ln -s two.rle link.rle", { folder = folder })
    for _, words in ipairs({
      "run two.rle -o two.rle",
      "run two.rle -o ./link.rle",
      "run - -o two.rle <two.rle",
      "predecessor link.rle -o two.rle",
    }) do
      fails("is not replaced", words, folder)
      assert.equal(two, folder:read("two.rle"))
    end
    assert.equal(0, host.run({ "run", "two.rle", "-o", "new.rle" }, { folder = folder }).status)
    output("run one.rle -g 1 -o one.rle", folder)
    assert.matches("o$o$o!", folder:read("one.rle"), 1, true)
  end)

  it("that works on the plane refuses a grid", function()
    local folder <close> =
      Folder.new({ ["torus.rle"] = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!" })
    for _, name in ipairs({ "predecessor", "catalyze", "collide glider", "rulesearch" }) do
      fails("joined edges of T8,8 in torus.rle", name .. " torus.rle", folder)
    end
    fails("takes no grid", "predecessor glider --rule B3/S23:P4,4")
    fails("takes no grid", "collide --rule B3/S23:T40,40")
  end)

  it("that searches looks through marks", function()
    local folder <close> = Folder.new()
    life.pattern("glider"):setRule("LifeHistory"):after(8):save(folder:file("trail.rle"))
    for _, words in ipairs({ "collide %s block", "catalyze %s -g 30", "rulesearch %s -g 4" }) do
      assert.equal(output(words:format("glider")), output(words:format("trail.rle"), folder))
    end
    local seeds = "methuselahs --rows 2 --columns 3"
    assert.same(rows(seeds)[1].finalCells, rows(seeds .. " --rule LifeHistory")[1].finalCells)
    assert.equal("dying", rows("survey --list --rule B/SHistory")[1].class)
  end)

  it("takes -o - for standard output", function()
    assert.equal(
      "xq4_153",
      life.parse(output("predecessor glider -o -")):after(1):identify().apgcode
    )
    local none = host.shell('"$LIFE" predecessor glider --max-population 1 -o -')
    assert.equal("", none.out)
    assert.matches("^There is no predecessor of at most 1 cell,", none.err)
    assert.matches("^<!", output("report block -o -"))
  end)

  it("counts one of a thing in the singular", function()
    for words, expected in pairs({
      ["census --soups 1"] = "^1 soup of",
      ["survey --rule Life --soups 1"] = "^1 listed rule, with 1 soup of",
      ["methuselahs --rows 1 --columns 1"] = "^1 shape of up to 1 cell in",
      ["rulesearch o! -g 1 --max-population 1"] = "^1 speed and period .* 1 generation, 1 cell and",
      ["find --rows 1 --columns 1"] = "1 row and 1 column%.",
      ["catalyze glider -g 1 --stable 1"] = "1 catalyst each, within 1 generation of",
      ["report acorn -g 1 -o -"] = ">1 generation from",
    }) do
      assert.matches(expected, output(words))
    end
  end)
end)

describe("life methuselahs", function()
  it("tries each shape once", function()
    -- One cell, a domino, a diagonal pair, three cells and four.
    assert.matches("^5 shapes", output("methuselahs --rows 2 --columns 2"))
    -- One cell, and two with offsets of a rows and b columns, where 0 <= a <= b <= 6 and b > 0.
    assert.matches("^28 shapes", output("methuselahs --rows 7 --columns 7 --max-population 2"))
    local best = rows("methuselahs --rows 3 --columns 3 --max-population 5 --top 3")
    assert.same({ 3, 116 }, { #best, best[1].finalCells })
    assert.equal(best[1].lifespan, life.parse(best[1].rle):lifespan())
  end)
end)

describe("life collide", function()
  it("finds the published collisions of two gliders, and of a glider and a block", function()
    local text = output("collide")
    assert.matches("^71 collisions .*; 38 at 90 degrees; 33 at 180 degrees.", text)
    assert.matches("\n +28 +%S+ +nothing\n", text)
    assert.equal(6, #rows("collide glider block --list"))
  end)
end)

describe("a search command", function()
  for name, words in pairs({
    census = "--soups 700",
    rulesearch = "glider -g 12",
    survey = "--sample 150 --soups 2",
    methuselahs = "--rows 3 --columns 4",
    collide = "glider blinker",
  }) do
    it(name .. " merges its shards into the whole, and writes a report", function()
      local folder <close> = Folder.new()
      local whole = output(("--threads 1 %s %s"):format(name, words))
      for i = 1, 2 do
        output(("%s %s --shard %d/2 -o %d.json"):format(name, words, i, i), folder)
      end
      assert.equal(whole, output(name .. " --report r.html --merge 2.json 1.json", folder))
      assert.matches("<table.*<img", folder:read("r.html"))
    end)
  end

  it("writes its report even if nobody reads the table to its end", function()
    local folder <close> = Folder.new()
    output("collide glider pulsar --report r.html --format json | true", folder)
    assert.matches("<table.*<img", folder:read("r.html"))
  end)

  it("never adds up the work of two methods, but prints that of any", function()
    for _, methods in ipairs({ { 1 }, { 1, 2 } }) do
      local folder <close> = Folder.new()
      local words, parts = "census --soups 1000 --shard %d/2 -o %d.json", {}
      local function setMethods(state)
        state.methods = methods
      end
      for i = 1, 2 do
        parts[i] = output(words:format(i, i) .. " --format csv", folder)
      end
      local whole = output("census --merge 1.json 2.json", folder)
      makeOld(folder, "1.json", setMethods)
      assert.equal(parts[1], output(words:format(1, 1) .. " --format csv", folder))
      fails("merge the files of each method apart", "census --merge 1.json 2.json", folder)
      makeOld(folder, "2.json", setMethods)
      local caveat = methods[2] and "By mixed methods: " or ""
      assert.equal(caveat .. whole, output("census --merge 1.json 2.json", folder))

      output("census --soups 500 -o part.json", folder)
      makeOld(folder, "part.json", function(state)
        state.methods, state.done = methods, { { 1, 1 } }
      end)
      local before = folder:read("part.json")
      fails("start again with a new file", "census --soups 500 -o part.json", folder)
      assert.equal(before, folder:read("part.json"))
    end
  end)

  it("resumes and merges files in which a batch was one item", function()
    for name, words in pairs({ census = "--soups 700", methuselahs = "--rows 3 --columns 4" }) do
      local folder <close> = Folder.new()
      local whole, run = output(name .. " " .. words), ("%s %s "):format(name, words)
      output(run .. "--shard 2/2 -o new.json", folder)
      for path, shard in pairs({ ["old.json"] = { 1, 2 }, ["begun.json"] = { 1, 1 } }) do
        output(run .. "--shard 1/2 -o " .. path, folder)
        makeOld(folder, path, function(state)
          state.shard, state.parameters.isotropic = shard, name == "methuselahs" or nil
        end)
      end
      assert.equal(whole, output(name .. " --merge old.json new.json", folder))
      assert.equal(whole, output(name .. " --merge new.json old.json", folder))
      assert.equal(whole, output(run .. "-o begun.json", folder))
      assert.matches('"version": 3', folder:read("begun.json"))
      fails("overlap: both hold item 1", name .. " --merge old.json begun.json", folder)
    end
  end)

  it("says when it shows only a part", function()
    local folder <close> = Folder.new()
    assert.matches(
      "^Only shard 1 of 4: ",
      output("rulesearch glider --shard 1/4 -o 1.json", folder)
    )
    assert.equal("", fails("12 of 16 items are missing", "rulesearch --merge 1.json", folder))
    local merged =
      host.shell('"$LIFE" rulesearch --merge 1.json --partial --report r.html', { folder = folder })
    assert.matches("^Incomplete, with 4 of 16 items done: ", merged.out)
    assert.matches("Incomplete", folder:read("r.html"))
  end)

  it("refuses wrong usage with status 2, and another search's files with 1", function()
    local folder <close> = Folder.new()
    output("census --soups 1 --shard 1/9 -o empty.json", folder)
    for words, expected in pairs({
      ["census"] = "2 missing option '--soups'",
      ["census --soups 1 --shard 3/2"] = "2 I from 1 to N",
      ["census --soups 1 --symmetry C3"] = "2 unknown symmetry",
      ["census --soups 1 --merge empty.json"] = "2 'soups' has no use",
      ["census --soups 2 -o empty.json"] = "1 belongs to another search",
      ["census --soups 1 --report empty.json"] = "2 must end in .html",
      ["census --soups 1 --partial"] = "2 goes with --merge",
      ["census --soups 1 -o -"] = "2 see --format",
      ["census --soups 1 --report -"] = "2 needs a file",
      ["census --soups 1 -o work --report work"] = "2 would overwrite",
      ["census --soups 1 -o found.csv"] = "2 see --format",
      ["census --soups 1 --threads 1"] = "2 goes before the command",
      ["survey --min /2/3 --max 23/23/4"] = "2 the same number of states",
      ["survey --rule Life --sample 3"] = "2 have no use",
      ["rulesearch glider --max B03/S23"] = "2 without B0",
      ["rulesearch glider --max 23/3/3"] = "2 two-state rules on the nearest cells",
      ["collide --rule B013/S2"] = "1 strobes",
      ["report glider -o empty.json"] = "2 must end in .html",
      ["run gosper-gun --rule B3/S23:T9,9"] = "1 does not fit",
      ["run gosper-gun --rule B3/S23:P12,0"] = "1 36 wide and 9 high, does not fit",
      ["run gosper-gun --rule B3/S23:T0,8"] = "1 does not fit",
      ["survey --merge empty.json"] = "1 belongs to another search",
      ["survey --rules isotropic"] = "2 use --sample",
      ["methuselahs --rows 9 --columns 9"] = "2 not 81",
      ["collide block block"] = "1 neither pattern is a spaceship",
      ["collide acorn"] = "1 repeat from the start",
    }) do
      local result = host.shell('"$LIFE" ' .. words, { folder = folder })
      assert.equal(tonumber(expected:sub(1, 1)), result.status, words)
      assert.matches(expected:sub(3), result.err, 1, true)
    end
  end)
end)
