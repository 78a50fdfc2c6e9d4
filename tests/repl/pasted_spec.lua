local Terminal = require("support.terminal")
local host = require("support.host")

local function repl(input)
  local result = host.run({ "-i" }, { input = input, env = { XDG_CONFIG_HOME = "/none" } })
  return result.out, result.err
end

local RULE <const> = [[
@RULE Fade
Prose
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b=a
var c=a
var d=a

# Both of these are also Lua.
1,a,b,c,d,2
2,a,b,c,d,0 # and so is not this
@COLORS
1 255 0 0
]]

---Each text, and the rule and population of its pattern.
local TEXTS <const> = {
  { "bo$2bo$3o!", "B3/S23 5" },
  { "3o!", "B3/S23 3" },
  { "bo$2bo$\nobo\n2o!", "B3/S23 6" },
  { "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23 5" },
  { "\n\n#N Glider\n#C It's here!\n#C\nx=3,y=3\nbo$2bo$3o!\n\n", "B3/S23 5" },
  { "#C Windows\r\nx = 3, y = 3\r\nbo$2bo$\r\n3o!\r\n", "B3/S23 5" },
  { "Code: Select all\u{A0}x = 3, y = 1\n \u{A0}  3o!\n    #C [[ ZOOM 4 ]]", "B3/S23 3" },
  { "#\n# A plain comment\n#O Nobody\nx = 3, y = 1\n3o!", "B3/S23 3" },
  { "Code: Select all\nx = 2, y = 1\n2o!", "B3/S23 2" },
  { "x = 3, y = 2, rule = 345/2/4\n.AB$\nC!", "345/2/4 3" },
  { "x = 2, y = 1, rule = Fade\nAB!\n\n" .. RULE, "Fade 2" },
}
local PROBE <const> = 'print("it is " .. _:getRule() .. " " .. _:countAlive())'

describe("RLE in the REPL", function()
  it("becomes a pattern in _ when it is piped, also one after another", function()
    local all = {}
    for i, case in ipairs(TEXTS) do
      local out, err = repl(case[1] .. "\n" .. PROBE)
      assert.same({ case[2], "" }, { out:match("it is ([^\n]*)\n$"), err })
      all[i] = case[1] .. "\n"
    end
    local out, err = repl(table.concat(all) .. TEXTS[4][1])
    assert.same({ #TEXTS + 1, "" }, { select(2, out:gsub("Plane", "")), err })
  end)

  for name, bracketed in pairs({ marked = true, unmarked = false }) do
    it(("becomes a pattern in _ when its paste is %s"):format(name), function()
      local terminal <close> = Terminal.new({ rows = 50 }):enter("life -i"):expect("life>$")
      for _, case in ipairs(TEXTS) do
        terminal:type(case[1] .. (bracketed and "" or "\n"), bracketed)
        if bracketed then terminal:press("Enter") end
        terminal:expect("alive\n.*life>$"):enter(PROBE)
        assert.equal(case[2], terminal:match("\nit is ([^\n]*)\nlife>$"))
        assert.not_matches("error", terminal:screen())
        terminal:press("C-l"):expect("^life>$")
      end
    end)
  end

  it("may be in any other format that life.parse knows", function()
    for _, text in ipairs({
      ".O\n..O\nOOO",
      "!Name: Glider\n.O\n..O\nOOO\n",
      ".#.\n..#\n###",
      "0 1 0\n0 0 1\n1 1 1",
      "[M2]\n#R B3/S23\n.*$..*$***$",
    }) do
      local out, err = repl(text .. "\n" .. PROBE)
      assert.same({ "B3/S23 5", "" }, { out:match("it is ([^\n]*)\n$"), err }, text)
    end
  end)

  it("may also be Lua, if none of its names is a variable", function()
    for text, population in pairs({ xq4_153 = 5, OOO = 3, ["OO.\nO.O\n.O."] = 5, ["O..O"] = 2 }) do
      local out, err = repl(text .. "\n" .. PROBE)
      assert.same({ "B3/S23 " .. population, "" }, { out:match("it is ([^\n]*)\n$"), err }, text)
    end
    assert.same({ "1\nnil\n111\nnil\n", "" }, { repl("OO = 1\nOO\nlocal xs4_33\nxs4_33\n111\nb2") })
    assert.equal(3, select(2, repl("xs4_33\nxq4_153\nOOO\n"):gsub("Plane", "")))
    assert.matches('try life.parse("xq4_153")', select(2, repl("xq4_153:after(4)")), 1, true)
  end)

  it("may have a comment after it, and is never Python's True", function()
    assert.matches("^Plane 3 x 3.*5 alive", (repl("xq4_153 -- a glider")))
    assert.same({ "nil\nnil\n", "" }, { repl("True\nFalse") })
  end)

  it("may be a picture that is typed row by row", function()
    local terminal <close> = Terminal.new():enter("life -i"):expect("life>$")
    terminal:enter("OO."):expect("%.%.%.$"):enter("O.O"):expect("O%.O\n  %.%.%.$")
    terminal:enter(""):expect("2 x 3.*4 alive.*life>$")
    terminal:enter("xs4_33"):expect("2 x 2.*life>$")
  end)

  it("may have Lua or prose after it in one paste", function()
    local terminal <close> = Terminal.new():enter("life -i"):expect("life>$")
    terminal:type("3o!\nprint(_:countAlive() * 111)", true):press("Enter"):expect("333\nlife>$")
    terminal:type("4o!\nFound it today", true):press("Enter"):expect("OOOO\nlife>$")
  end)

  it("can be typed, given up with an empty line, and recalled whole", function()
    local terminal <close> = Terminal.new():enter("life -i"):expect("life>$")
    terminal:enter("x = 3, y = 3"):expect("%.%.%.$"):enter("bo$"):expect("bo%$\n  %.%.%.$")
    terminal:enter(""):expect("cut short.*life>$")
    terminal:enter("x = 3, y = 1"):expect("%.%.%.$"):enter("3o!"):expect("OOO\nlife>$")
    terminal:press("C-l", "Up", "Enter"):expect("^life> x = 3, y = 1\n3o!\nPlane.*OOO\nlife>$")
  end)

  it("gets the reader's error if it is bad, and the next entry still runs", function()
    for text, problem in pairs({
      ["x = 3, y = 3\nbo$2b?o$3o!"] = "line 2: unexpected '?' in RLE",
      ["x = 3, y = 3\nbo$2bo"] = "cut short",
      ["x = 3, y = 1, rule = NoSuchRule\n3o!"] = "NoSuchRule",
    }) do
      local out, err = repl(text .. "\n6 * 7")
      assert.equal("42\n", out)
      assert.matches(problem, err, 1, true)
    end
  end)

  it("leaves Lua its meaning, and its errors", function()
    local lua = "C, bo = { 1, 2 }, 7\n#C\n#C + 1\nbo\nx = 3, y\nx\n#[[\nx = 3, y = 1\n3o!]]"
    assert.same({ "2\n3\n7\n3\n16\n", "" }, { repl(lua) })
    for _, slip in ipairs({ "b != 1", "b!=1", "#t x", "0b101", "p = 3o!", "x = 3 3", "*" }) do
      assert.matches("^error: [^\n]* near ", select(2, repl(slip)))
    end
  end)
end)
