-- The fuzz targets. `seeds()` lists inputs to start from. `try(bytes)` may be refused by the
-- library, but what is accepted must come back the same after it has been written and read.
local core = require("life.core")
local exact = require("life.checkpoints.exact")
local file = require("life.checkpoints.file")
local makePng = require("support.make_png")
local printableLines = require("life.text").printableLines
local ruleTable = require("support.rule_table")
local samples = require("formats.samples")

life.setMemoryLimit(64 << 20)
life.setThreads(1)

local targets = {}

local function read(path)
  local stream <close> = assert(io.open(path, "rb"))
  return stream:read("a")
end

---The result of a reader of files, on these bytes, or nil.
local function fromFile(reader, bytes)
  local path = os.tmpname()
  assert(io.open(path, "wb")):write(bytes):close()
  local ok, result = pcall(reader, path)
  os.remove(path)
  return ok and result or nil
end

---A rule whose name is taken gets a new number for each text that it is read from, so such a rule
---is compared by its saved definition.
local function facts(pattern)
  local grid, rule = pattern:getTopology(), pattern:getRule()
  if rule:find("~%d") then rule = pattern:encode("mc"):match("\n#| @RULE.*\n#| [^\n]*") or rule end
  return ("%s %s %d"):format(rule, grid, pattern:getGeneration())
end

local function checkRoundTrips(pattern)
  local _, _, rows, columns = pattern:getBounds()
  local isSmall = pattern:countAlive() < 5000
  for _, format in ipairs({ "mc", isSmall and "rle" or nil }) do
    local ok, copy = pcall(function()
      return life.parse(pattern:encode(format))
    end)
    assert(ok or copy:find("out of memory"), copy)
    assert(not ok or copy == pattern and facts(copy) == facts(pattern), format .. " changed it")
  end
  if
    rows
    and rows < 100
    and columns < 100
    and not pattern:getTopology()
    and core.ruleStates(pattern) == 2
  then
    for _, format in ipairs({ "cells", "life106" }) do
      assert(life.parse(pattern:encode(format)):hash() == pattern:hash(), format .. " changed it")
    end
  end
end

local function seedsOf(name, format)
  return function()
    local seeds = {}
    for _, list in pairs(samples[name]) do
      for _, sample in ipairs(list) do
        seeds[#seeds + 1] = sample[2]
      end
    end
    for _, bundled in ipairs(format and life.patterns() or {}) do
      local pattern = life.pattern(bundled)
      if format == "rle" or format == "mc" or pattern:getRule() == "B3/S23" then
        seeds[#seeds + 1] = pattern:encode(format)
      end
    end
    return seeds
  end
end

local function parse(bytes)
  local ok, pattern = pcall(life.parse, bytes, { marks = #bytes % 2 == 0 })
  if ok then checkRoundTrips(pattern) end
end

targets.rle = { seeds = seedsOf("rle", "rle"), try = parse }
targets.dblife = { seeds = seedsOf("dblife"), try = parse }
targets.plaintext = { seeds = seedsOf("plaintext", "cells"), try = parse }
targets.life106 = { seeds = seedsOf("life106", "life106"), try = parse }
targets.macrocell = { seeds = seedsOf("macrocell", "mc"), try = parse }
targets.mcell = { seeds = seedsOf("mcell"), try = parse }
targets.apgcode = { seeds = seedsOf("apgcode"), try = parse }

targets.csv = { seeds = seedsOf("csv", "csv") }

function targets.csv.try(bytes)
  local ok, pattern = pcall(life.parse, bytes, { rule = #bytes % 2 == 0 and "/2/256" or nil })
  if not ok then return end
  checkRoundTrips(pattern)
  if not pattern.getRows or pattern:getRows() * pattern:getColumns() > 1e4 then return end
  local text = pattern:encode("csv")
  assert(life.parse(text, { rule = "/2/256" }):encode("csv") == text, "csv changed it")
end

-- The input is the chunks, parted by a bar, without the checksums that no mutation would get right.
targets.png = {}

function targets.png.seeds()
  local seeds = {}
  for _, kind in ipairs({ "\1\0", "\8\0", "\16\0", "\8\2", "\2\3", "\8\4", "\16\6" }) do
    for _, interlace in ipairs({ "\0", "\1" }) do
      seeds[#seeds + 1] = table.concat({
        "IHDR\0\0\0\4\0\0\0\4" .. kind .. "\0\0" .. interlace,
        "PLTE\255\255\255\0\0\0",
        "tEXtCells\0004 x 4",
        "IDAT\0\0\255\255" .. ("\0"):rep(140),
      }, "|")
    end
  end
  return seeds
end

function targets.png.try(bytes)
  local chunks = {}
  for chunk in bytes:gmatch("[^|]+") do
    chunks[#chunks + 1] = chunk
  end
  local ok, board = pcall(life.parse, makePng(chunks))
  if not ok then return end
  assert(life.parse(core.png(board, { cellSize = 1 })) == board, "it changed")
end

targets.encodings = { try = parse }

function targets.encodings.seeds()
  local path, text = os.tmpname(), life.pattern("glider"):encode("rle")
  life.pattern("glider"):save(path .. ".rle.gz")
  local packed = read(path .. ".rle.gz")
  os.remove(path .. ".rle.gz")
  os.remove(path)
  return {
    packed,
    packed .. packed,
    "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n"),
    "#N \xE9\x80\r" .. text,
    "\xFF\xFE" .. text:gsub(".", "%0\0"),
    "\0\0\xFE\xFF" .. text:gsub(".", "\0\0\0%0"),
  }
end

targets.picture = { seeds = seedsOf("plaintext", "cells") }

function targets.picture.try(bytes)
  local board = fromFile(life.readPattern, bytes)
  if board then assert(fromFile(life.readPattern, tostring(board)) == board, "it changed") end
end

targets.rule = {}

function targets.rule.seeds()
  local seeds =
    { "B3/S23:T8,8", "b2s:K8*+1,8", "Life:S8", "B3/S23:T8+3,8", "23/3/4", "R2,C2,S1,B2" }
  for rule in read("docs/rules.md"):gmatch("`(.-)`") do
    seeds[#seeds + 1] = rule
  end
  return seeds
end

function targets.rule.try(text)
  local ok, rule = pcall(life.rule, text)
  if ok then assert(life.rule(rule) == rule, "the canonical spelling is not fixed") end
  local board = life.Board(8, 8):randomize({ seed = 1 })
  if pcall(board.setRule, board, text) then checkRoundTrips(board:after(1)) end
end

targets.ruleFile = {}

function targets.ruleFile.seeds()
  local seeds = {}
  for _, neighborhood in ipairs(ruleTable.neighborhoods) do
    for _, symmetry in ipairs(neighborhood) do
      seeds[#seeds + 1] = ruleTable.draw("Seed", 3, neighborhood, symmetry)
    end
    local rule = fromFile(life.loadRule, seeds[#seeds] .. "@COLORS\n0 0 9 9 9 0\n")
    seeds[#seeds + 1] = life.Plane({ rule = rule }):encode("rle"):match("@RULE.*")
  end
  return seeds
end

function targets.ruleFile.try(bytes)
  local rule = fromFile(life.loadRule, bytes)
  local ok, board = pcall(ruleTable.soup, 8, 8, rule)
  assert(ok or not rule or board:find("out of memory"), board)
  if ok then checkRoundTrips(board:after(1)) end
end

-- The input is a file up to its checksum, which no mutation would get right.
targets.results = {}

function targets.results.seeds()
  return { (read("tests/experiments/version-1.json"):match('^(.*)"sha256"')) }
end

function targets.results.try(body)
  local state = fromFile(file.read, ('%s"sha256": "%s"\n}\n'):format(body, core.sha256(body)))
  if not state then return end
  local ok, text = pcall(exact.encode, state)
  if ok then assert(exact.encode(exact.decode(text)) == text, "it changed") end
end

targets.table = {}

function targets.table.seeds()
  return {
    'a,b\n\'=1,0.1\n"x,""y""\n",true\n,"12"\n',
    "sep=;\r\na;b\r\n0,5;1,234\r\n",
    '"a"\t"b"\n"1"\t"nan"\n',
    '[{"a": "\\u00e9", "b": null, "c": {"xs4_33": 2}}, {"a": -1e-3}]',
    "[[1, false], []]",
  }
end

---Whether both formats can hold a name or a cell as it is.
local function isPlain(value)
  if type(value) ~= "string" then
    return type(value) == "boolean" or math.type(value) and value - value == 0
  end
  return value ~= "" and value == printableLines(value) and not value:find("^\u{FEFF}")
end

function targets.table.try(bytes)
  local rows = fromFile(life.loadTable, bytes)
  local keyTypes = {}
  for _, row in ipairs(rows or {}) do
    for key, value in pairs(row) do
      if not (isPlain(key) and isPlain(value)) then return end
      keyTypes[type(key)] = true
    end
  end
  if keyTypes.string == keyTypes.number then return end
  local stem = os.tmpname()
  for _, path in ipairs({ stem .. ".csv", stem .. ".json" }) do
    life.saveTable(path, rows)
    local ok, again = pcall(life.loadTable, path, { header = keyTypes.string or false })
    os.remove(path)
    os.remove(stem)
    assert(ok or again:find("out of memory"), again)
    assert(not ok or exact.encode(again) == exact.encode(rows), path .. " changed it")
  end
end

targets.solverAnswer = {}

function targets.solverAnswer.seeds()
  return { "c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\n", "s UNSATISFIABLE\r\n", "s UNKNOWN\n" }
end

function targets.solverAnswer.try(text)
  local ok, alive = pcall(core.readSolverAnswer, text) -- driver.c adds it
  if not ok then return end
  assert(text:find(alive and "s SATISFIABLE" or "s UNSATISFIABLE"), "it said no such thing")
  if not alive then return end
  local again = core.readSolverAnswer(("s SATISFIABLE\nv %s 0"):format(table.concat(alive, " ")))
  assert(table.concat(again, " ") == table.concat(alive, " "), "it changed")
end

return targets
