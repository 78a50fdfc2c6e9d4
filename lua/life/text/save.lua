-- life.saveTable.
local core = require("life.core")
local expect = require("life.expect")
local layout = require("life.text.layout")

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
  local shown = layout.of(rows, expect.options(options, { columns = layout.checkColumns }).columns)
  checkHead(shown)
  if shown.lost then expect.fail("%s", shown.lost) end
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
