local Folder = require("support.folder")
local refuses = require("support.refuses")

local function saved(name, ...)
  local folder <close> = Folder.new()
  life.saveTable(folder:file(name), ...)
  return folder:read(name)
end

describe("life.saveTable", function()
  it("takes cells by name or in order, as a report does", function()
    local rows = { { b = false, a = "x" }, { "y" } }
    assert.equal("a,b\nx,false\ny,\n", saved("t.csv", rows, { columns = { "a", "b" } }))
    assert.equal(
      '[\n  {"a": "x", "b": false},\n  {"a": "y", "b": null}\n]\n',
      saved("t.JSON", rows)
    )
  end)

  it("writes no head if there are no names", function()
    assert.equal("xp2_7,1\nxs4_33,2\n", saved("t.csv", { xs4_33 = 2, xp2_7 = 1 }))
    assert.equal("[\n  [1, 2]\n]\n", saved("t.json", { { 1, 2 } }))
    assert.equal("a\n", saved("t.csv", {}, { columns = { "a" } }))
  end)

  it("keeps numbers exact, and patterns as RLE", function()
    local glider = life.pattern("glider")
    local row = { 0.1 + 0.2, 2.0, math.maxinteger, -1, 0 / 0, -math.huge }
    assert.equal(
      "0.30000000000000004,2.0,9223372036854775807,-1,nan,-inf\n",
      saved("t.csv", { row })
    )
    assert.equal(
      "[\n  [0.30000000000000004, 2.0, 9223372036854775807, -1, null, null]\n]\n",
      saved("t.json", { row })
    )
    assert.equal(
      glider,
      life.parse(require("dkjson").decode(saved("t.json", { { glider } }))[1][1])
    )
  end)

  it("keeps text from becoming a formula, or another cell", function()
    assert.equal(
      '\'@a,b\n\'=1,"x,""y"""\n',
      saved("t.csv", { { "=1", 'x,"y"' } }, { columns = { "@a", "b" } })
    )
  end)

  it("refuses what would be lost, and writes nothing then", function()
    local folder <close> = Folder.new()
    local path = folder:file("t.csv")
    refuses(
      "a row has 2 cells, but columns names only 1",
      life.saveTable,
      path,
      { { 1, 2 } },
      { columns = { "a" } }
    )
    refuses("named once, got 'a'", life.saveTable, path, {}, { columns = { "a", "a" } })
    refuses("rows[2] has a cell at 0", life.saveTable, path, { { 1 }, { [0] = 1, 2 } })
    refuses("rows[1] has two cells for column 1", life.saveTable, path, { { 5, name = "x" } })
    refuses(
      "no row has 'maen'; did you mean 'mean'?",
      life.saveTable,
      path,
      { { a = 1, mean = 2 } },
      { columns = { "a", "maen" } }
    )
    refuses(
      "no row has 'Size'; did you mean 'n'?",
      life.saveTable,
      path,
      { { n = 1 } },
      { columns = { "Size" } }
    )
    refuses("rows must count from 1", life.saveTable, path, { [0] = { 1 }, { 2 } })
    refuses("a cell must be", life.saveTable, path, { { {} } })
    refuses("ends in .csv or .json", life.saveTable, folder:file("t.xlsx"), {})
    assert.same({}, folder:list())
  end)
end)
