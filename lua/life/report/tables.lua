-- Lua tables as HTML tables.
local core = require("life.core")
local expect = require("life.expect")
local images = require("life.report.images")
local markup = require("life.pictures.markup")

local tables = {}

-- A word longer than this may be broken anywhere, lest it push the table off the page.
local LONG_WORD <const> = ("%S"):rep(20)

---@param value any
---@return string
local function spell(value)
  if math.type(value) == "integer" then
    return (value >= 10000 or value <= -10000) and markup.grouped(tostring(value))
      or tostring(value)
  elseif math.type(value) == "float" then
    local isWhole = math.abs(value) >= 1000 and math.abs(value) < 1e15
    if isWhole then return spell(math.floor(value + 0.5)) end
    return value ~= value and "nan" or ("%.4g"):format(value)
  elseif type(value) == "boolean" then
    return value and "yes" or "no"
  end
  return value == nil and "" or tostring(value)
end

---@param tag string
---@param value any
---@param attributes string
---@return string
local function cell(tag, value, attributes)
  local isPlainTable = type(value) == "table" and not (getmetatable(value) or {}).__tostring
  expect.that(not isPlainTable, "a cell", "a string, a number, a boolean or a pattern", value)
  local text = not core.patternType(value) and spell(value)
  if text and attributes == "" and text:find(LONG_WORD) then attributes = ' class="long"' end
  local content = text and markup.escape(text) or images.thumbnail(value)
  return ("<%s%s>%s</%s>"):format(tag, attributes, content, tag)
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
  local isList = type(given[1]) == "table" and keys[#keys] == #keys
  for i, key in ipairs(keys) do
    rows[i] = isList and given[i] or { key, given[key] }
    expect.that(type(rows[i]) == "table", ("rows[%d]"):format(i), "a table", rows[i])
  end
  return rows
end

---The names that the rows use as keys, or nil, and the greatest position that they use.
---@param rows table[]
---@return string[]? names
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
  return next(names) ~= nil and sortedKeys(names) or nil, width
end

---@param row table
---@param columns string[]
---@param i integer
---@return any
local function valueAt(row, columns, i)
  if row[i] ~= nil then return row[i] end
  return row[columns[i]]
end

---@param rows table[]
---@param columns string[]
---@param width integer
---@return string[] attributes of the cells of each column
local function alignments(rows, columns, width)
  local attributes = {}
  for i = 1, width do
    attributes[i] = ""
    for _, row in ipairs(rows) do
      if math.type(valueAt(row, columns, i)) then attributes[i] = ' class="number"' end
    end
  end
  return attributes
end

---@param rows table[]
---@param columns string[] empty for a table with no head
---@param width integer
---@return string[] lines
local function grid(rows, columns, width)
  local lines, attributes = {}, alignments(rows, columns, width)
  for i = columns[1] and 0 or 1, #rows do
    local cells = {}
    for j = 1, width do
      cells[j] = i == 0 and cell("th", columns[j], ' scope="col"' .. attributes[j])
        or cell("td", valueAt(rows[i], columns, j), attributes[j])
    end
    lines[#lines + 1] = (i == 0 and "<thead><tr>%s</tr></thead>" or "<tr>%s</tr>"):format(
      table.concat(cells)
    )
  end
  return lines
end

---@param rows table[] each a name and a value
---@return string[] lines
local function facts(rows)
  local lines = {}
  for i, row in ipairs(rows) do
    lines[i] = ("<tr>%s%s</tr>"):format(cell("th", row[1], ' scope="row"'), cell("td", row[2], ""))
  end
  return lines
end

---@param given table
---@param options { columns?: string[], caption?: string }
---@return string html
---@return boolean isFacts two columns with no head, which can stand beside a picture
function tables.render(given, options)
  local rows = asRows(given)
  local names, width = columnKeys(rows)
  local columns = options.columns or names or {}
  local isFacts = #columns == 0 and width == 2
  local lines = isFacts and facts(rows) or grid(rows, columns, math.max(width, #columns))
  local html = ('<div class="scroll"><table%s>%s\n%s\n</table></div>'):format(
    isFacts and ' class="facts"' or "",
    options.caption and ("<caption>%s</caption>"):format(markup.escape(options.caption)) or "",
    table.concat(lines, "\n")
  )
  return html, isFacts
end

return tables
