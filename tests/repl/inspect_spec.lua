local inspect = require("life.repl.inspect")

local function show(value, columns)
  return inspect.show(value, { rows = 24, columns = columns or 80 })
end

describe("life.show", function()
  it("prints in a script and in a worker what the REPL would", function()
    local code =
      'life.show() life.show({ 1 }, nil) life.map(1, function() life.show(life.parse("2o!")) end)'
    local expected = "{ 1 }\tnil\nPlane 1 x 2 at (0, 0), B3/S23, generation 0, 2 alive\nOO\n"
    assert.equal(expected, require("support.host").lua(code).out)
  end)
end)

describe("the REPL's display", function()
  it("puts a table's list first and its keys in order", function()
    local value = { "x", "y", b = { c = true }, a = 1.5, ["end"] = 1, [10] = 0 }
    assert.equal('{ "x", "y", [10] = 0, a = 1.5, b = { c = true }, ["end"] = 1 }', show(value))
  end)

  it("breaks what is too wide, and fills lines with a plain list", function()
    local text = show({ list = { 100, 200, 300, 400, 500 }, name = "n" }, 20)
    assert.equal('{\n  list = {\n    100, 200, 300,\n    400, 500,\n  },\n  name = "n",\n}', text)
  end)

  it("marks a cycle, but shows a table that is merely shared", function()
    local shared = { 1 }
    local value = { shared, shared }
    value.me = value
    assert.equal("{ { 1 }, { 1 }, me = <cycle> }", show(value))
  end)

  it("tells states apart by letters, and by colours if it may", function()
    local board = life.Board(1, 3, { rule = "345/2/4" }):setState(0, 1, 1):setState(0, 2, 3)
    assert.matches("alive\n%.AC$", show(board))
    local text = inspect.show(board, { rows = 24, columns = 80, coloured = true })
    assert.matches("%.\27%[38;5;231;48;5;16mA\27%[38;5;131;48;5;16mC\27%[0m$", text)
  end)

  it("keeps within its width where a state takes two letters", function()
    local board = life.Board(1, 6, { rule = "345/2/40" }):setState(0, 0, 25)
    assert.equal(tostring(board), show(board, 12):match("\n(.*)"))
    assert.matches("\n⠁$", show(board, 11))
  end)

  it("cuts a long table after its first keys", function()
    local value = {}
    for i = 1, 5000 do
      value[("k%04d"):format(i)] = i
    end
    assert.matches("^{\n  k0001 = 1,.*\n  k0100 = 100,\n  %.%.%. 4,900 more,\n}$", show(value))
  end)

  it("bounds the text of a value that is deep, broad or long", function()
    local value = {}
    for _ = 1, 1000 do
      value = { value, value, value, value, value, value }
    end
    assert.is_true(#show(value) < 50000)
    assert.matches('é"%.%.%. %(200,001 bytes%)$', show("a" .. ("é"):rep(100000)))
  end)

  it("quotes strings so that they read back, and shows lines as lines", function()
    for _, text in ipairs({ 'a"\\b', "\27[2J\0", "\xFF\n\xFE", "\u{9B}é" }) do
      assert.equal(text, load("return " .. show(text))())
      assert.no.matches("[\0-\31\x9B\xFF]", show(text))
    end
    assert.equal("a\nb", show("a\nb\n"))
  end)

  it("names functions", function()
    assert.equal("function Pattern:step([generations])", show(life.Plane().step))
    assert.equal("function string.rep", show(string.rep))
    assert.equal("function(a, ...) at here:1", show(load("return function(a, ...) end", "=here")()))
  end)

  it("gives a pattern's facts and picture", function()
    local board = life.Board(2, 3, { wrapping = true }):setAlive(0, 1)
    assert.equal("Board 2 x 3, B3/S23:T3,2, generation 0, 1 alive\n.O.\n...", show(board))
    assert.equal("Plane, B3/S23, generation 0, 0 alive", show(life.Plane()))
    local plane = life.Plane():setAlive(-4, 7)
    assert.equal("{ <Plane 1 x 1 at (-4, 7), B3/S23, generation 0, 1 alive> }", show({ plane }))
  end)

  it(
    "draws a pattern that does not fit in braille, and scales it down as far as need be",
    function()
      assert.matches("1 alive\n +⢀$", show(life.Board(4, 100):setAlive(3, 99)))
      local far = (1 << 62) - 1
      local text = show(life.Plane():setAlive(-far, -far):setAlive(far, far))
      assert.matches("scale 1:[%d,]+\n⠁\n+ +⢀$", text)
      assert.is_true(select(2, text:gsub("\n", "")) <= 20)
    end
  )
end)
