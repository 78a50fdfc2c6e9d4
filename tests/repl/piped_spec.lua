local Folder = require("support.folder")
local host = require("support.host")

local function repl(input, ...)
  local result = host.run({ "-i", ... }, { input = input, env = { XDG_CONFIG_HOME = "/none" } })
  assert.equal(0, result.status)
  return result.out, result.err
end

local function shows(expected, input)
  assert.same({ expected, "" }, { repl(input) })
end

describe("the REPL, with piped input,", function()
  it("prints the values of expressions, and no prompt or colour", function()
    shows('42\n1\t"a"\tnil\n', '6 * 7\nx = 1\n\nx, "a", nil\n-- a comment\n')
  end)

  it("keeps the last result in _, and shows nothing after a semicolon", function()
    shows("nil\n43\n", "42;\nnil\n_ + 1\n")
  end)

  it("tells a closing semicolon from one in a comment", function()
    shows("2\n", "1; -- hidden\n2 -- shown;\n")
  end)

  it("does not show the stream that io.write returns", function()
    shows("ab", 'io.write("a")\nio.write "b" -- a comment')
    assert.matches("^file", (repl("io.stdout")))
  end)

  it("hints at Lua's syntax for Python's", function()
    for slip, hint in pairs({
      ["# a comment"] = "begins with %-%-",
      ["if 1 != 2 then end"] = "~=",
      ["x += 1"] = "x = x %+ 1",
      ["x = [1, 2]"] = "{ 1, 2, 3 }",
      ["x = = '!='"] = "near '='\n",
    }) do
      assert.matches(hint, select(2, repl(slip)))
    end
  end)

  it("continues what is unfinished", function()
    shows("3\n8\na\nb\n", "1 +\n2\nfunction f(x)\nreturn 2 * x\nend\nf(4)\n[[a\nb]]\n")
  end)

  it("shows an expression that follows statements", function()
    shows("6\n", "local x = 2; y = 3; x * y\n")
  end)

  it("shows a call that follows statements, unless a semicolon closes it", function()
    shows("7\n", 'b = life.pattern "acorn"; b:countAlive()\nx = 1; b:countAlive();\n')
  end)

  it("keeps the meaning of pasted statements that go on over a line break", function()
    local interpret = require("life.repl.entry").interpret
    for _, text in ipairs({ "x = f\n(g)()", "x = f\n'a'", "x = 1\n-f()", "x = 1 return\nf()" }) do
      assert.equal(text, (interpret(text)))
    end
    assert.equal("x = 1\nreturn f()", (interpret("x = 1\nf()")))
  end)

  it("goes on from the last value with a line that begins with a colon", function()
    shows('"AB"\n"ABAB"\n', '"ab";\n:upper()\n-- a comment\n  :rep(\n2)')
    assert.matches("\n5\n$", (repl("xq4_153\n:after(4);\n:countAlive()")))
  end)

  it("gives a variable the result of an indented chain, and of no other", function()
    shows('"ABAB"\n', 'local s = "ab"\n  :upper()\n  :rep(2)\ns')
    shows('2\n"ab"\n', 's = "ab"\n:len()\ns')
  end)

  it("goes on after a slip, but not from an entry that failed or had no value", function()
    assert.equal("2\n", (repl('"ab";\n:lne()\n:len()')))
    for _, last in ipairs({ "error()", "do end" }) do
      local out, err = repl('"ab";\n' .. last .. "\n:len()")
      assert.equal("", out)
      assert.matches("which gave no value", err)
    end
  end)

  it("takes = before an expression", function()
    shows("5\n6\t7\n", "x = 5\n=x\n = x +\n1, 7\n")
  end)

  it("does not wait for more after an open quote or a method without a call", function()
    local out, err = repl('x = "a\n1\nlife:step\n2\n')
    assert.equal("1\n2\n", out)
    assert.matches("unfinished string.*function arguments expected", err)
  end)

  it("reports an entry that the input ends in", function()
    assert.matches("'end' expected", select(2, repl("if x then")))
  end)

  it("takes the bare words help and exit, unless they are variables", function()
    assert.matches("^life is Lua.*\n3\n$", (repl("help\nquit = 3\nquit\nexit\n4")))
  end)

  it("works after a script has taken the name next", function()
    local out, err = repl("{ a = 1 }\nlife.Bord()", "-e", "next = 1")
    assert.equal("{ a = 1 }\n", out)
    assert.matches("did you mean 'Board'", err)
  end)

  it("works when reading an unset global is an error", function()
    local out, err = repl("unset\n1\nexit", "-e", "setmetatable(_G, { __index = error })")
    assert.equal("1\n", out)
    assert.matches("^error", err)
  end)

  it("shows a census with names, the commonest first", function()
    shows(
      "{\n  xs4_33 = 3, -- block\n  xq4_153 = 2, -- glider\n  xs6_356 = 1, -- ship\n}\n",
      'life.pattern("b-heptomino"):census()'
    )
    shows(
      "{ xs4_3_3 = 2, xs9_33 = 1, zz_UNSETTLED = 1 }\n",
      "{ xs9_33 = 1, xs4_3_3 = 2, zz_UNSETTLED = 1 }"
    )
  end)

  it("sees the globals of a script", function()
    assert.equal("7\n", (repl("x\n", "-e", "x = 7")))
  end)

  it("runs init.lua first, and goes on if that fails", function()
    local folder <close> = Folder.new({ ["life/init.lua"] = "early = 5\nerror('oops')" })
    local result = host.run({ "-i" }, { input = "early", env = { XDG_CONFIG_HOME = folder.path } })
    assert.equal("5\n", result.out)
    assert.matches("init.lua:2: oops", result.err)
  end)

  it("reports the time of a slow entry", function()
    local _, err = repl("local t = life.clock() repeat until life.clock() > t + 0.5\n")
    assert.matches("^took %d+%.%d%d s\n$", err)
  end)

  it("survives the loss of standard names", function()
    shows(
      "{ 1, 2, 3, 4 }\n",
      "next, type = 1, 2\ntable = 3\nfunction load() return 4 end\n{ next, type, table, load() }"
    )
  end)

  it("survives their loss to code that it has not read", function()
    shows(
      '{ 1, { 2 } }\n"nil"\n',
      'load("type, table, load = 1, { 2 }, print")()\n{ type, table }\n_G.type(nil)'
    )
    assert.same({ "{ 1 }\n", "error: x\n" }, { repl('_G.pairs = nil error("x")\n{ 1 }') })
  end)

  it("lets an entry replace a standard function through _G", function()
    shows("true\n", "_G.print = io.write\n_G.print == io.write")
  end)

  it("says when a variable hides a standard name that was meant", function()
    for name, slip in pairs({ table = "table.insert({}, 1)", type = "type(1)" }) do
      assert.matches(name .. " = _G." .. name, select(2, repl(name .. " = {}\n" .. slip)))
    end
  end)

  describe("keeps a local", function()
    it("as a local, which closures share", function()
      shows(
        "11\t11\tnil\n",
        "local n = 0\nfunction up() n = n + 1 return n end\nn = 10\nup(), n, _G.n"
      )
    end)

    it("apart from a later one of the same name", function()
      shows("1\t2\n", "local n = 1\nlocal function old() return n end\nlocal n = n + 1\nold(), n")
    end)

    it("in every form of declaration", function()
      shows(
        '1\t2\tnil\t"local e"\t6\tnil\n',
        [[
        local a <const>, b <const> = 1, 2 local c
        local d = "local e" -- local f
        local function g(n) local h = n if n == 0 then return 0 end return n + g(n - 1) end
        a, b, c, d, g(3), h]]
      )
    end)

    it("but not one of an inner block", function()
      shows("nil\tnil\n", "do local a = 1 end repeat local b = 2 until b\na, b")
    end)

    it("that was declared before an error", function()
      assert.equal("1\tnil\n", (repl("local a = 1 error('x') local b = 2\na, b")))
    end)

    it("beyond the 200 that a function may have", function()
      local lines = {}
      for i = 1, 300 do
        lines[i] = ("local v%d = %d"):format(i, i)
      end
      shows("301\n", table.concat(lines, "\n") .. "\nv1 + v300")
    end)
  end)

  describe("shows of an error", function()
    it("only the message, if the entry is one line", function()
      local _, err = repl("life.Board(3, 3):setAlive(9, 0)")
      assert.equal("error: row must be an integer from 0 to 2, got 9\n", err)
    end)

    it("the user's frames with their code, and none of the library's", function()
      local _, err = repl("function f()\n  life.nextGeneration(7)\nend\nf()")
      assert.matches(
        "^error: rows must[^\n]*\n  at input#1:2 in f: life.next[^\n]*\n  at input#2:1: f%(%)\n$",
        err
      )
    end)

    it("the start of a huge message", function()
      assert.matches(
        "^error: x+%.%.%. %(100,000 bytes%)\n$",
        select(2, repl('error(("x"):rep(1e5), 0)'))
      )
    end)

    it("a table that was raised", function()
      assert.equal("error: { code = 3 }\n", select(2, repl("error({ code = 3 })")))
    end)

    it("few frames of a runaway recursion", function()
      local out, err = repl("function f() return 1 + f() end\nf()\n5")
      assert.equal("5\n", out)
      assert.matches("stack overflow", err)
      assert.is_true(#err < 1000)
    end)

    it("no character that a terminal would obey", function()
      assert.equal("error: ?[2J\n", select(2, repl([[error("\27[2J", 0)]])))
    end)

    it("in a __tostring, and goes on", function()
      local out, err = repl("setmetatable({}, { __tostring = function() error('no') end })\n1")
      assert.equal("1\n", out)
      assert.matches("^error: no", err)
    end)
  end)
end)
