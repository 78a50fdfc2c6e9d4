-- Whatever a script gives as a table, as rows of cells under a head. Reports and files share this.
local expect = require("life.expect")

local layout = {}

---@class life.TableLayout
---@field head string[] empty for a table with none, and perhaps shorter than the rows
---@field rows any[][] each with its cells in order, and holes for the empty ones
---@field width integer

---@type life.Check
function layout.checkColumns(columns, name)
  expect.that(type(columns) == "table" and columns[1], name, "a list of strings", columns)
  for i, column in ipairs(columns) do
    expect.string(column, ("%s[%d]"):format(name, i))
  end
end

---Numbers in order, and then the rest by their text.
---@param keyed table
---@return any[]
local function sortedKeys(keyed)
  local keys = {}
  for key in pairs(keyed) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if math.type(a) and math.type(b) then return a < b end
    if math.type(a) or math.type(b) then return math.type(a) ~= nil end
    return tostring(a) < tostring(b)
  end)
  return keys
end

---A list of rows as it is, and any other table as its pairs.
---@param given table
---@return table[]
local function asRows(given)
  local keys, rows = sortedKeys(given), {}
  if type(given[0]) == "table" and not getmetatable(given[0]) then
    expect.fail("rows must count from 1, not from 0")
  end
  local isList = type(given[1]) == "table" and keys[#keys] == #keys
  for i, key in ipairs(keys) do
    rows[i] = isList and given[i] or { key, given[key] }
    expect.that(type(rows[i]) == "table", ("rows[%d]"):format(i), "a table", rows[i])
  end
  return rows
end

---The names that the rows use as keys, and the greatest position that they use.
---@param rows table[]
---@return any[] names
---@return integer width
local function columnKeys(rows)
  local names, width = {}, 0
  for _, row in ipairs(rows) do
    for key in pairs(row) do
      if math.type(key) == "integer" then
        width = math.max(width, key)
      else
        names[key] = true
      end
    end
  end
  return sortedKeys(names), width
end

---@param row table
---@param head any[]
---@param width integer
---@return any[] cells
local function cellsOf(row, head, width)
  local cells = {}
  for j = 1, width do
    local cell = row[j]
    if cell == nil then cell = row[head[j]] end
    local isPlainTable = type(cell) == "table" and not (getmetatable(cell) or {}).__tostring
    expect.that(not isPlainTable, "a cell", "a string, a number, a boolean or a pattern", cell)
    cells[j] = cell
  end
  return cells
end

---A row has its cells in order, or under the names in `columns`, which by default are all that
---occur.
---@param given any
---@param columns? string[]
---@return life.TableLayout shown
---@return table[] rows as they were given
---@return any[] names that they use as keys
function layout.of(given, columns)
  expect.that(type(given) == "table", "rows", "a table", given)
  local rows = asRows(given)
  local names, width = columnKeys(rows)
  local head = columns or names
  local shown = { head = head, rows = {}, width = math.max(width, #head) }
  for i, row in ipairs(rows) do
    shown.rows[i] = cellsOf(row, head, shown.width)
  end
  return shown, rows, names
end

---Only the cells under the names in `columns`.
---@param rows life.Row[]
---@param columns string[]
---@return life.TableLayout
function layout.picked(rows, columns)
  local picked = {}
  for i, row in ipairs(rows) do
    picked[i] = {}
    for j, name in ipairs(columns) do
      picked[i][j] = row[name]
    end
  end
  return { head = columns, rows = picked, width = #columns }
end

return layout
