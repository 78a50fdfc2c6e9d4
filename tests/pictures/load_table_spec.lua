local Folder = require("support.folder")
local host = require("support.host")
local refuses = require("support.refuses")

local function loaded(content, name, options)
  local folder <close> = Folder.new()
  return life.loadTable(folder:write(name or "t.csv", content), options)
end

---A value as text that tells 1 from 1.0 and from "1", and in which NaN equals itself.
local function exactly(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = exactly(key) .. "=" .. exactly(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

-- stylua: ignore
local PIECES <const> = {
  "a", "é", "€", " ", "\t", "\n", ",", ";", '"', "'", "=", "+", "-", "@", "0", "1", "234", ".", "e",
  "true", "nan", "inf", "[", "\\", "sep",
}

local function randomText()
  local parts = {}
  for i = 1, math.random(4) do
    parts[i] = PIECES[math.random(#PIECES)]
  end
  return table.concat(parts)
end

local function randomCell()
  local kind = math.random(8)
  if kind == 1 then return nil end
  if kind == 2 then return math.random(2) == 1 end
  if kind == 3 then return math.random(0) >> math.random(0, 63) end
  if kind == 4 then return (math.random() - 0.5) * 10.0 ^ math.random(-320, 308) end
  return kind == 5 and math.random(-9, 9) + 0.0 or randomText()
end

describe("life.loadTable", function()
  it("gives back what was saved, with its types", function()
    local folder <close> = Folder.new()
    local rows = {
      { a = "=1", b = 0.1 + 0.2, c = true },
      { a = "'=1", b = math.mininteger, c = false },
      {},
      { a = "12", b = -0.0, c = "true" },
      { a = ' x,"y"\n', b = 2.0, c = "-1" },
    }
    for _, name in ipairs({ "t.csv", "t.json" }) do
      life.saveTable(folder:file(name), rows)
      assert.equal(exactly(rows), exactly(life.loadTable(folder:file(name))))
      life.saveTable(folder:file(name), { xs4_33 = 2, xp2_7 = 1 })
      assert.same({ { "xp2_7", 1 }, { "xs4_33", 2 } }, life.loadTable(folder:file(name)))
      life.saveTable(folder:file(name), {}, { columns = { "a" } })
      assert.same({}, life.loadTable(folder:file(name)))
    end
    assert.equal(exactly({ { 0 / 0, -math.huge } }), exactly(loaded("nan,-inf\n")))
  end)

  it("gives back random tables", function()
    local folder <close> = Folder.new()
    math.randomseed(31)
    for round = 1, 150 do
      local keys, rows, isNamed = {}, {}, round % 3 > 0
      for j = 1, math.random(4) do
        keys[j] = isNamed and randomText() .. j or j
      end
      for i = 1, math.random(5) do
        rows[i] = {}
        for _, key in ipairs(keys) do
          rows[i][key] = randomCell()
        end
      end
      rows[#rows][keys[1]] = randomText()
      for _, name in ipairs({ "t.csv", "t.json" }) do
        life.saveTable(folder:file(name), rows)
        local back = life.loadTable(folder:file(name), not isNamed and { header = false } or nil)
        assert.equal(exactly(rows), exactly(back), folder:read(name))
      end
    end
  end)

  it("reads what a command prints, also from a pipe", function()
    local function printed(command, format)
      local result = host.shell(('"$LIFE" %s --format %s'):format(command, format))
      return loaded(result.out, "out")
    end
    local census = printed("census --soups 5 --seed 7", "csv")
    assert.same(printed("census --soups 5 --seed 7", "json"), census)
    assert.same({ "integer", "string" }, { math.type(census[1].count), type(census[1].sample) })
    assert.equal(8, printed("identify r-pentomino", "json")[1].ash.xs4_33)
    local code = [[print(life.loadTable("/dev/stdin")[1].a)]]
    assert.equal(
      "1\n",
      host.shell([[echo 'a,b
1,2' | gzip | "$LIFE" -e ]] .. host.quote(code)).out
    )
  end)

  for form, content in pairs({
    ["a byte-order mark, CRLF and blank lines"] = '\xEF\xBB\xBFa,b,c\r\n"é\r\nx",0.5,true\r\n\r\n',
    ["semicolons and decimal commas"] = 'a;b;c\n"é\nx";0,5;TRUE',
    ["Excel's line that names the separator"] = 'sep=;\na;b;c\n"é\nx";0.5;true\n',
    ["tabs in UTF-16"] = "\xFF\xFE" .. ('a\tb\tc\r\n"\xE9\nx"\t0.5\tTRUE\r\n'):gsub(".", "%0\0"),
    ["Latin-1"] = 'a,b,c\n"\xE9\nx",.5,True\n',
    ["quotes around everything"] = '"a","b","c"\n"é\nx","0.5","true"\n',
    ["spaces and empty columns"] = ',,,\na, b, c,\n "é\nx" , 5E-1, true,\n',
  }) do
    it("reads CSV with " .. form, function()
      assert.same({ { a = "é\nx", b = 0.5, c = true } }, loaded(content))
    end)
  end

  it("keeps as text what a number would not hold, and runs nothing", function()
    local row = { "007", "12345678901234567890", "1e999", "0x10", "1,5", "os.exit()", "'a" }
    local content = '007,12345678901234567890,1e999,0x10,"1,5",os.exit(),\'a'
    assert.same({ row }, loaded(content, "t.csv", { header = false }))
  end)

  it("takes the first line for names unless it holds a number, or is told", function()
    assert.same({ { 0, a = 5 } }, loaded(",a\n0,5\n"))
    assert.same({ { "a", 2020 }, { "b", 1 } }, loaded("a,2020\nb,1\n"))
    assert.same({ { a = "b", ["2020"] = 1 } }, loaded("a,2020\nb,1\n", "t.csv", { header = true }))
    assert.same({}, loaded(""))
  end)

  it("names the line and the cause of what it cannot read", function()
    refuses("t.csv: line 4 has 1 cell, but line 1 has 2", loaded, 'a,b\n"x\ny",1\nTotal\n')
    refuses("line 2 has 2 cells, but line 1 has 1; remove titles", loaded, "Title\na;b\n1;2\n")
    refuses("line 1 has no name for column 2", loaded, "Title,\na,b\n1,2\n")
    refuses("line 1 names two columns 'a'", loaded, "a,a\n1,2\n")
    refuses("line 2 opens a quote that is never closed", loaded, 'a\n"b\n')
    refuses("line 2 has text after a closing quote", loaded, 'a\n"b"c\n')
    refuses("line 2 has 1,234, which may be a fraction or thousands", loaded, "a;b\n1,234;5\n")
    refuses("line 2 has 1.234, which may be", loaded, "a;b\n1.234;0,5\n")
    refuses("it has NUL bytes", loaded, "PK\3\4\0\0")
    refuses("cannot read no-such.csv: No such file", life.loadTable, "no-such.csv")
  end)

  it("refuses JSON that is no list of rows", function()
    for content, message in pairs({
      ['[{"a": 1}'] = "unterminated array at line 1",
      ['{"a": 1}'] = "not a list of rows",
      ['{"sha256": ""}'] = "a search's result file",
      ["[[1], null]"] = "row 2 is neither an object nor a list",
      ["[] []"] = "more text follows",
      [("["):rep(300000)] = "nested too deeply",
    }) do
      refuses(message, loaded, content, "t.json")
    end
  end)
end)
