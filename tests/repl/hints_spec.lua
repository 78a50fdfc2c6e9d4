local Folder = require("support.folder")
local host = require("support.host")

local slips = {
  { "life.Board(3, 3):clone():stpe(nil, 2)", "did you mean 'step'?" },
  { "life.Board(3, 3):countNeighbours(0, 0)", "did you mean 'countNeighbors'?" },
  { "life.Board(3, 3):rule()", "did you mean 'getRule'?" },
  { "life.Board(3, 3):shifted(1, 1)", "only a Plane has it: see toPlane" },
  { "life.Plane():randomize()", "only a Board has it: see toBoard" },
  { "life.board(3, 3)", "did you mean 'Board'?" },
  { "life.Bord.new(3, 3)", "did you mean 'Board'?" },
  { "local l = life; l.Board.nwe(3, 3)", "did you mean 'new'?" },
  { "pritn(1)", "did you mean 'print'?" },
  { "local glider = 1; glidre:step()", "did you mean 'glider'?" },
  { "Board(3, 3)", "did you mean 'life.Board'?" },
}

describe("a misspelt name", function()
  it("gets a hint in the REPL, in -e and in a script", function()
    local folder <close> = Folder.new()
    for _, slip in ipairs(slips) do
      local code, hint = slip[1], "); " .. slip[2] .. "\n"
      assert.matches(hint, host.run({ "-i" }, { input = code }).err, 1, true)
      assert.matches(hint, host.lua(code).err, 1, true)
      assert.matches(hint, host.run({ folder:write("a.lua", "\n" .. code) }).err, 1, true)
    end
  end)

  it("gets a hint from the REPL's earlier locals", function()
    assert.matches(
      "did you mean 'soup'",
      host.run({ "-i" }, { input = "local soup = 1\nsuop()" }).err
    )
  end)

  it("gets none when nothing is near", function()
    for _, code in ipairs({ "life.Plane():explode()", "local t = {} t.load()", "grid()" }) do
      assert.matches("nil value %b()\n", host.lua(code).err)
    end
  end)

  it("is reported even if the script has broken the standard library", function()
    assert.matches("^life: [^\n]*global 'pritn'", host.lua("table, pairs = nil pritn()").err)
  end)

  it("is still nil when it is only indexed", function()
    assert.is_nil(life.Board(1, 1).stpe)
    assert.is_nil(life.Bord)
  end)
end)
