local Folder = require("support.folder")
local host = require("support.host")

---What the code prints as warnings. In it, `dot` is a Plane with the cell (0, 0).
local function warningsOf(code)
  local folder <close> = Folder.new()
  local result = host.lua("local dot = life.Plane():setAlive(0, 0); " .. code, { folder = folder })
  assert.equal(0, result.status, result.err)
  return result.err
end

describe("Writing a pattern", function()
  for code, warning in pairs({
    ["dot:shifted(0, 1000000001):save('a.rle')"] = "a.rle: Golly cannot edit",
    ["dot:shifted(-1000000001, 0):save('a.lif.gz')"] = "a.lif.gz: Golly cannot edit",
    ["dot:setAlive(0, 19999):save('a.cells')"] = "Golly misreads plaintext rows",
    ["life.Board(1, 20000):save('a.txt')"] = "Golly misreads plaintext rows",
    ["life.parse('o!', { rule = 'W31:P4,4' }):save('a.mc')"] = "Golly refuses a Wolfram rule",
    ["life.Board(4, 4, { rule = 'B03/S23' }):save('@a.rle')"] = "@a.rle: the rule has B0",
    ["life.Board(4, 4, { rule = 'B03/S23' }):save('a.cells')"] = "drops the rule",
    ["dot:setRule('WireWorld'):save('a.mc')"] = "needs a .rule file",
    ["dot:setRule('WireWorld'):save('a.rle.gz')"] = "needs a .rule file",
    ["dot:setRule('B013568/S01'):save('a.mc')"] = "Golly reads no macrocell",
    ["dot:setRule('B013568/S01'):after(1):encode('life106')"] = "background is alive",
    ["dot:setRule('B2o/S2m34H'):save('a.rle')"] = "Golly has no notation",
    ["dot:setRule('R5,C2,S2,B3'):save('a.mc')"] = "Golly reads no macrocell",
    ["life.Board(9, 30, { rule = 'R5,C2,S2,B3' }):save('a.rle')"] = "Golly enlarges",
    ["dot:setRule('R45,C2,S2,B3,N@' .. ('F'):rep(2070)):save('a.rle')"] = "a rule of 2,000",
    ["dot:setRule('HighLife'):encode('cells')"] = "warning: this format drops the rule",
    ["life.Board(4, 4, { wrapping = true }):save('a.cells')"] = "edges are joined",
  }) do
    it("warns once of " .. code, function()
      local warnings = warningsOf(code)
      assert.matches(warning, warnings, 1, true)
      assert.matches("^[^\n]*\n$", warnings)
    end)
  end

  for _, code in ipairs({
    "dot:shifted(-1000000000, 1000000000):save('a.rle'):save('a.lif')",
    "dot:shifted(0, 1 << 40):save('a.mc'):save('a.cells'):save('a.png'):encode('rle')",
    "dot:setAlive(0, 19998):save('a.cells')",
    "dot:setRule('345/2/4'):save('a.mc'):setRule('WireWorld'):save('a.rle'):encode('mc')",
    "dot:setRule('B2/S34HHistory'):save('a.rle')",
    "life.Board(4, 4, { rule = 'B03/S23', wrapping = true }):save('a.rle')",
    "life.Plane():save('a.rle'):save('a.cells')",
    "life.Board(4, 4):save('a.cells'):setRule('W30'):save('a.rle'):setRule('B0/S'):save('a.svg')",
    [[local board = life.Board(4, 4, { rule = 'B0/S' })
      life.search({ name = 'a', count = 1, file = 'a.json', combine = next,
        work = function() return board end })
      assert(life.merge({ 'a.json' }, next) == board)]],
  }) do
    it("is silent for " .. code:match("[^\n]*"), function()
      assert.equal("", warningsOf(code))
    end)
  end
end)
