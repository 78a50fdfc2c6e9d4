local Folder = require("support.folder")
local host = require("support.host")
local refuses = require("support.refuses")
local ruleTable = require("support.rule_table")

local function load(text)
  local folder <close> = Folder.new({ ["a.rule"] = text })
  return life.loadRule(folder:file("a.rule"))
end

local function tableOf(name, states, neighborhood, lines)
  local form = "@RULE %s\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:none\n%s\n"
  return form:format(name, states, neighborhood, lines)
end

local TREE <const> = "@RULE Tree\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=%d\n%s\n"

---Lines for a centre of 31 that compare opposite neighbours. No tree of bearable size holds them.
local function linesWithoutTree()
  local states, lines = {}, {}
  for state = 0, 31 do
    states[state + 1] = state
  end
  for i = 1, 8 do
    lines[i] = ("var any%d={%s}"):format(i, table.concat(states, ","))
  end
  for i = 1, 4 do
    local line = ("31,any1,any2,any3,any4,any5,any6,any7,any8,any%d"):format(i)
    lines[#lines + 1] = line:gsub("any" .. i + 4, "any" .. i)
  end
  return "\n" .. table.concat(lines, "\n") .. "\n"
end

describe("a rule table that is too large for a tree", function()
  for _, symmetry in ipairs({ "rotate4reflect", "permute" }) do
    it("does what its lines say, under " .. symmetry, function()
      math.randomseed(14)
      local moore = ruleTable.neighborhoods[1]
      local text, model = ruleTable.draw("Wide", 4, moore, symmetry)
      local board = ruleTable.soup(20, 70, load(text))
      board:setRule(load(text:gsub("n_states:%s*4", "n_states:32") .. linesWithoutTree()))
      local later = ruleTable.step(board, moore.ring, model)
      assert.equal(ruleTable.step(later, moore.ring, model), board:after(2))
      assert.equal(later, life.parse(board:encode("rle")):after(1))
      board:setState(4, 5, 20):setState(5, 5, 31):setState(6, 5, 20)
      board:setState(5, 4, 21):setState(5, 6, 22):setState(4, 4, 23):setState(4, 6, 24)
      board:setState(6, 4, 25):setState(6, 6, 26)
      assert.equal(20, board:after(1):getState(5, 5))
    end)
  end
end)

describe("a rule table", function()
  for _, neighborhood in ipairs(ruleTable.neighborhoods) do
    it("does what its lines say, in each symmetry of " .. neighborhood.name, function()
      math.randomseed(12)
      for i, symmetry in ipairs(neighborhood) do
        local text, model = ruleTable.draw("Drawn", 2 + i % 3, neighborhood, symmetry)
        local board = ruleTable.soup(9, 11, load(text))
        assert.equal(ruleTable.step(board, neighborhood.ring, model), board:after(1), text)
      end
    end)

    it("is the same rule after it was saved, on " .. neighborhood.name, function()
      math.randomseed(13)
      local text = ruleTable.draw("Saved", 3, neighborhood, "none") .. "@COLORS\n1 2 3 4\n"
      local board = ruleTable.soup(6, 6, load(text))
      local tree = board:encode("rle"):match("@RULE.*")
      local copy = board:clone():setRule(load(tree))
      assert.equal(board:after(3), copy:after(3))
      assert.equal(board:countNeighbors(2, 2), copy:countNeighbors(2, 2))
      assert.equal(tree, copy:encode("rle"):match("@RULE.*"))
    end)
  end

  local function grown(lines)
    local rule = load(tableOf("Slip", 3, "vonNeumann", lines))
    return tostring(life.Plane({ rule = rule }):setState(0, 0, 1):after(1))
  end

  for _, lines in ipairs({
    "var a={2]\n0,1,0,0,0,a",
    "0,1,0,0,0,2;",
    "0,1,0,0,0,2// down",
    "0,1,0,0,0,2 grows by 1, downwards",
    "0,1,0,0,0,2, note: it grows",
    "010002 grows",
  }) do
    it("overlooks what Golly does in " .. lines:match("[^\n]*"), function()
      assert.equal("A\nB", grown(lines))
    end)
  end

  it("has its last symmetries throughout, as in Golly", function()
    assert.equal(".B.\nBAB\n.B.", grown("0,1,0,0,0,2\nsymmetries:rotate4 # late"))
    assert.equal("A\nB", grown("symmetries:rotate4\n0,1,0,0,0,2\nsymmetries:none\n0,1,1,0,0,1"))
  end)

  it("may have comments, loose spacing, packed digits and other sections", function()
    local rule = load(table.concat({
      "@RULE Loose # a comment\nprose: with a colon\n@NAMES\n1 one\n@TABLE",
      "n_states: 3 # three\nneighborhood: vonneumann\nsymmetries: none",
      " var v = { 1, 2 }\n\n020001\n1 0 0 0 0 2\n@ICONS\nXPM\n@TREE\nunread",
    }, "\r\n"))
    local later = life.Plane({ rule = rule }):setState(0, 0, 2):setState(5, 5, 1):after(1)
    assert.same({ 1, 2, 3 }, { later:getState(1, 0), later:getState(5, 5), later:countAlive() })
  end)

  it("is refused if a line has a NUL, at which a saved copy would end", function()
    local text = tableOf("Nul", 3, "vonNeumann", "1,0,0,0,0,2\0\n2,0,0,0,0,0")
    refuses("the line has a NUL character", load, text)
  end)

  it("may have the no-break spaces and invisible characters of a web page", function()
    local rule =
      load(tableOf("Copied", 3, "vonNeumann", "var\u{A0}a={1}\na\u{AD},0,0,0,0,\u{200B}2"))
    local cell = life.Plane({ rule = rule }):setAlive(0, 0)
    assert.equal(2, cell:after(1):getState(0, 0))
    assert.equal(2, life.parse(cell:encode("rle")):after(1):getState(0, 0))
  end)

  it("comes back from RLE even if its name looks like more of the header", function()
    local cell = life.Plane({ rule = load(tableOf("Odd;x=1", 3, "vonNeumann", "")) }):setAlive(0, 0)
    assert.equal("Odd;x=1", life.parse(cell:encode("rle")):getRule())
    assert.equal("B36/S23", life.parse("x=1;y=1;rule=B36/S23;h=0\no!"):getRule())
  end)

  it("has the colours that it lists, over those of a gradient", function()
    local colours = "@COLORS\n0 0 0 200 100 0 black to brown\n# grey\n0 9 9 9\n3 1 2 3\n7 1 1 1"
    local rule = load(tableOf("Coloured", 4, "Moore", colours))
    local saved = life.Plane({ rule = rule }):encode("rle")
    assert.equal("0 9 9 9\n1 0 0 0\n2 100 50 0\n3 1 2 3\n", saved:match("@COLORS\n(.*)"))
  end)
end)

describe("a rule file", function()
  it("is refused at the line that is wrong", function()
    local function line(text)
      return tableOf("Bad", 3, "oneDimensional", text)
    end
    for message, text in pairs({
      ["1: a rule file begins with @RULE"] = "x = 1, y = 1",
      ["1: '../a' cannot name a rule"] = "@RULE ../a\n",
      ["1: rule 'Bad' has neither a @TABLE nor a @TREE"] = "@RULE Bad\n@COLORS\n",
      ["3: n_states must be from 2 to 256, not '257'"] = tableOf("Bad", 257, "Moore", ""),
      ["4: the neighborhood must be Moore"] = tableOf("Bad", 3, "Margolus", ""),
      ["3: a table begins with n_states"] = "@RULE Bad\n@TABLE\n0,0,0,0\n",
      ["6: the oneDimensional neighborhood has no symmetries 'rotate4'"] = line(
        "symmetries:rotate4"
      ),
      ["6: a state must be from 0 to 2, not '3'"] = line("0,1,3,1"),
      ["6: 'a' is neither a state nor a variable"] = line("0,1,a,1"),
      ["6: a transition has 4 entries"] = line("0,1,1"),
      ["7: a transition has 4 entries"] = line("\n0,1,1,1,1"),
      ["6: a variable looks like"] = line("var a={}"),
      ["7: the outcome 'a' has several values"] = line("var a={1,2}\n0,1,1,a"),
      ["7: only the symmetries can be set"] = line("0111\nn_states:2"),
      ["6: the rule has no state 2"] = TREE:format(1, "1 0 2"),
      ["6: a node needs 2 children"] = TREE:format(1, "1 0"),
      ["6: a node has only 2 children"] = TREE:format(1, "1 0 0 0"),
      ["6: a node's depth must be from 1 to 5"] = TREE:format(1, "6 0 0"),
      ["7: node 1 is not defined before it is used"] = TREE:format(2, "1 0 1\n2 0 1"),
      ["7: node -1 is not defined"] = TREE:format(2, "1 0 1\n2 0 -1"),
      ["7: node 0 is not of depth 4"] = TREE:format(2, "1 0 1\n5 0 0"),
      ["6: the last node must be the root"] = TREE:format(1, "1 0 1"),
      ["6: the tree has 1 nodes, but num_nodes is 2000000000"] = TREE:format(2000000000, "1 0 1"),
    }) do
      refuses("a.rule:" .. message, load, text)
    end
    refuses("nowhere.rule: No such file", life.loadRule, "nowhere.rule")
  end)

  it("is refused if its variables stand for too many lines", function()
    local states = {}
    for state = 1, 255 do
      states[state] = state
    end
    local lines = "var a={%s}\nvar b={a}\nvar c={a}\nvar d={a}\n0,a,b,c,d,a,b,c,d,1"
    local text = tableOf("Vast", 256, "Moore", lines:format(table.concat(states, ",")))
    refuses("a.rule:10: the rule is too large", load, text)
  end)

  it("may have a built-in name only if it is that rule", function()
    local lines = "symmetries:permute\nvar a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\n"
      .. "1,a,b,c,d,2\n2,a,b,c,d,0\nvar p={0,2}\nvar q={p}\nvar r={p}\n0,1,p,q,r,1"
    assert.equal("g3b1sv", load(tableOf("g3b1sv", 3, "vonNeumann", lines)))
    refuses("already means the rule /2/3V", load, tableOf("g3b2sv", 3, "vonNeumann", lines))
    refuses("already means the rule B3/S23", load, tableOf("Life", 2, "Moore", ""))
  end)
end)

describe("a rule's name", function()
  it("is looked for among those loaded, beside the pattern, and then folder by folder", function()
    local places = { "loaded", "beside", "first", "second", "data/life/rules", ".golly/Rules" }
    local folder <close> = Folder.new({ ["beside/p.rle"] = "x = 1, y = 1, rule = WireWorld\nA!" })
    for i, place in ipairs(places) do
      folder:write(
        place .. "/WireWorld.rule",
        tableOf("WireWorld", 8, "Moore", "1,0,0,0,0,0,0,0,0," .. i)
      )
    end
    local env = { LIFE_RULES = "first::second", XDG_DATA_HOME = folder:file("data"), HOME = "." }
    local code = [[pcall(life.loadRule, "loaded/WireWorld.rule")
      print(life.load("beside/p.rle"):after(1):getState(0, 0))]]
    for i, place in ipairs(places) do
      assert.equal(i .. "\n", host.lua(code, { folder = folder, env = env }).out, place)
      os.remove(folder:file(place .. "/WireWorld.rule"))
    end
  end)

  it("is told where it was looked for", function()
    local result = host.lua(
      "life.rule('Unheard')",
      { env = { LIFE_RULES = "/one:/two", XDG_DATA_HOME = "/data" } }
    )
    assert.matches(
      "unknown rule 'Unheard'.* no Unheard.rule in ., /one, /two, /data/life/rules, ",
      result.err
    )
  end)

  it("is never a path", function()
    refuses("life.loadRule reads a file by its path", life.rule, "rules/Mine.rule")
    local folder <close> = Folder.new({ ["sub/Here.rule"] = tableOf("Here", 3, "Moore", "") })
    local code = "print(life.rule('Here:T3,3'), (pcall(life.rule, '../sub/Here')))"
    assert.equal(
      "Here:T3,3\tfalse\n",
      host.lua(code, { folder = folder, env = { LIFE_RULES = "sub" } }).out
    )
  end)

  it("of a rule that Golly has only as a program is told what to do", function()
    for _, name in ipairs({ "JvN29", "Nobili32", "Hutton32" }) do
      refuses("is built into Golly, which has no table for it; put a", life.rule, name)
      refuses("is built into Golly", load, "@RULE " .. name .. "\n@COLORS\n")
    end
  end)
end)
