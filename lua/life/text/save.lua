-- life.saveTable.
local core = require("life.core")
local expect = require("life.expect")
local layout = require("life.text.layout")
local printable = require("life.text").printable

local save = {}

local WRITERS <const> = { csv = "life.text.csv", json = "life.text.json" }

---A file's readers find a cell by its column's name, so each column needs one of its own.
---@param shown life.TableLayout
local function checkHead(shown)
  if shown.head[1] and shown.width > #shown.head then
    expect.fail("a row has %d cells, but columns names only %d", shown.width, #shown.head)
  end
  local seen = {}
  for _, name in ipairs(shown.head) do
    if seen[name] then expect.that(false, "each of the columns", "named once", name) end
    seen[name] = true
  end
end

---@param row table
---@param head any[]
---@param number integer of the row
---@return string? problem if a cell of the row has no place among its columns
local function lostCell(row, head, number)
  for key in pairs(row) do
    if math.type(key) == "integer" and key < 1 then
      return ("rows[%d] has a cell at %d, but its cells must begin at 1"):format(number, key)
    end
  end
  for j, name in ipairs(head) do
    if row[j] ~= nil and row[name] ~= nil then
      return ("rows[%d] has two cells for column %d, one in order and one by name"):format(
        number,
        j
      )
    end
  end
end

---A column may be empty, but not because its name is misspelt.
---@param shown life.TableLayout
---@param names any[] those that the rows use
---@return string? problem
local function misspeltColumn(shown, names)
  local unused, isInHead, isFilled = {}, {}, {}
  for j, column in ipairs(shown.head) do
    isInHead[column] = true
    for _, row in ipairs(shown.rows) do
      isFilled[j] = isFilled[j] or row[j] ~= nil or nil
    end
  end
  for _, name in ipairs(names) do
    unused[#unused + 1] = type(name) == "string" and not isInHead[name] and name or nil
  end
  for j, column in ipairs(shown.head) do
    local meant = not isFilled[j]
      and (core.nearestWord(column, unused) or not next(isFilled) and unused[1])
    if meant then
      return printable(("no row has '%s'; did you mean '%s'?"):format(column, meant))
    end
  end
end

---A report shows what it can, but a file must lose nothing.
---@param given any
---@param columns? string[]
---@return life.TableLayout
local function wholeLayout(given, columns)
  local shown, rows, names = layout.of(given, columns)
  checkHead(shown)
  local problem
  for i, row in ipairs(rows) do
    problem = problem or lostCell(row, shown.head, i)
  end
  problem = problem or misspeltColumn(shown, names)
  if problem then expect.fail("%s", problem) end
  return shown
end

---@param value any
---@return string|number|boolean|nil
local function plainValue(value)
  if core.patternType(value) then return value:encode() end
  if value == nil or type(value) == "number" or type(value) == "boolean" then return value end
  return tostring(value)
end

---@param path string
---@param rows table
---@param options? { columns?: string[] }
function save.saveTable(path, rows, options)
  expect.string(path, "path")
  local writer = WRITERS[path:lower():match("%.(%l+)$")]
  expect.that(writer, "the path of a table", "a name that ends in .csv or .json", path)
  local shown =
    wholeLayout(rows, expect.options(options, { columns = layout.checkColumns }).columns)
  for _, row in ipairs(shown.rows) do
    for j, value in pairs(row) do
      row[j] = plainValue(value)
    end
  end
  local pieces = {}
  local function append(_, ...)
    pieces[#pieces + 1] = table.concat({ ... })
  end
  require(writer).write({ write = append }, shown)
  expect.call(core.writeFile, path, table.concat(pieces))
end

return save
