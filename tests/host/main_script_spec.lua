local Folder = require("support.folder")
local host = require("support.host")

describe("the default script", function()
  local folder
  setup(function()
    folder = Folder.new({
      ["blinker.txt"] = "!Blinker\n.....\n.OOO.\n.....\n",
      ["edge.txt"] = "....\nO...\nO...\nO...\n....\n",
      ["a pair.txt"] = "OO\n",
      ["empty.txt"] = "!Nothing here\n",
      ["block.rle"] = "x = 2, y = 2\n2o$2o!\n",
    })
  end)
  teardown(function()
    folder:remove()
  end)

  local function answer(input)
    return host.run({}, { input = input, folder = folder })
  end

  local BLINKER <const> = [[
Generation 0: 3 alive
.....
.OOO.
.....

Generation 1: 3 alive
..O..
..O..
..O..

Generation 2: 3 alive
.....
.OOO.
.....
]]

  it("prints each generation, and no prompt when its input is piped", function()
    assert.same({ status = 0, out = BLINKER, err = "" }, answer("blinker.txt\n2\nedges\n"))
  end)

  it("forgives CRLF, spaces, capitals and a missing last line break", function()
    assert.equal(BLINKER, answer("blinker.txt\r\n  2 \r\n EDGES ").out)
  end)

  it("prints only generation 0 for a count of 0", function()
    assert.equal("Generation 0: 2 alive\nOO\n", answer("a pair.txt\n0\nedges\n").out)
  end)

  it("wraps when asked to", function()
    assert.matches("1: 3 alive\n....\n....\nOO.O\n", answer("edge.txt\n1\nwrap\n").out, 1, true)
    assert.matches("1: 2 alive\n....\n....\nOO..\n", answer("edge.txt\n1\nedges\n").out, 1, true)
  end)

  it("stops when nothing changes", function()
    assert.equal(
      "Generation 0: 2 alive\nOO\n\nGeneration 1: 0 alive\n..\n\n"
        .. "Nothing changes after generation 1.\n",
      answer("a pair.txt\n9\nedges\n").out
    )
  end)

  it("reads the community's formats by their extension", function()
    assert.equal("Generation 0: 4 alive\nOO\nOO\n", answer("block.rle\n0\nedges\n").out)
  end)

  it("prints one line and nothing else for a file that it cannot read", function()
    for _, name in ipairs({ "nothing.txt", "." }) do
      local expected = { status = 1, out = "Could not read " .. name .. ".\n", err = "" }
      assert.same(expected, answer(name .. "\n1\nwrap\n"))
    end
  end)

  it("says at a terminal why it could not, and what to try", function()
    local terminal <close> =
      require("support.terminal").new({ columns = 200, files = { ["a.txt"] = "O" } })
    for name, advice in pairs({
      ["nothing.txt"] = "No such file[^\n]*\nlife: give a file with a line for each row",
      ["acorn"] = "try: life run acorn %-o acorn.rle",
      ["'a.txt' "] = "without quotes",
    }) do
      terminal:enter("clear; life >out"):expect("pattern file:$")
      terminal:enter(name .. "\n1\nwrap"):expect(advice .. ".*%$$")
      assert.equal("Could not read " .. name .. ".\n", terminal.folder:read("out"))
    end
  end)

  it("also gives the cause for a file without cells", function()
    local result = answer("empty.txt\n1\nwrap\n")
    assert.same({ 1, "Could not read empty.txt.\n" }, { result.status, result.out })
    assert.matches("^life: empty%.txt: there are no cells", result.err)
  end)

  it("takes a wrong or missing answer as wrong usage", function()
    for input, complaint in pairs({
      [""] = "the input ended before the name",
      ["blinker.txt\n"] = "the input ended before the number",
      ["blinker.txt\n-1\nwrap\n"] = 'a whole number from 0 up, not "-1"',
      ["blinker.txt\n1.5\nwrap\n"] = "a whole number",
      ["blinker.txt\n99999999999999999999\nwrap\n"] = "a whole number",
      ["blinker.txt\n1\ntorus\n"] = '"wrap" or "edges", not "torus"',
    }) do
      local result = answer(input)
      assert.same({ 2, "" }, { result.status, result.out })
      assert.matches(complaint, result.err, 1, true)
    end
  end)
end)
