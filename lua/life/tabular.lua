-- Tables as aligned text, CSV and JSON. A row has its cells under the columns' names, and a cell is
-- a string, a number, a boolean or nil.
local tabular = {}

---@alias life.Output { write: fun(self: any, ...: string) }

---@param text string
---@return string
local function asUtf8(text)
  local parts, start = {}, 1
  while true do
    local _, bad = utf8.len(text, start)
    if not bad then return table.concat(parts) .. text:sub(start) end
    parts[#parts + 1], start = text:sub(start, bad - 1) .. "\u{FFFD}", bad + 1
  end
end

---Text that a terminal shows on one line and does not obey.
---@param text string
---@return string
function tabular.printable(text)
  return (asUtf8(text):gsub("[\0-\31\127]", "?"):gsub("\xC2[\x80-\x9F]", "?"))
end

---@param value any
---@return string
local function textCell(value)
  if math.type(value) == "float" then return ("%.4g"):format(value) end
  return value == nil and "" or tabular.printable(tostring(value))
end

---Numbers are set to the right. A column with no cell in it is left out.
---@param output life.Output
---@param columns string[]
---@param rows table<string, any>[]
function tabular.text(output, columns, rows)
  local shown = {}
  for _, name in ipairs(columns) do
    local column, used = { name = name, width = utf8.len(textCell(name)) }, #rows == 0
    for _, row in ipairs(rows) do
      column.width = math.max(column.width, utf8.len(textCell(row[name])) or 0)
      column.numeric = column.numeric or type(row[name]) == "number"
      used = used or row[name] ~= nil
    end
    if used then shown[#shown + 1] = column end
  end
  for i = 0, #rows do
    local cells = {}
    for j, column in ipairs(shown) do
      local cell = textCell(i == 0 and column.name or rows[i][column.name])
      local padding = (" "):rep(column.width - utf8.len(cell))
      cells[j] = column.numeric and padding .. cell or cell .. padding
    end
    output:write(table.concat(cells, "  "):match("^.*%S") or "", "\n")
  end
end

---A spreadsheet would run text that begins like a formula, so that gets an apostrophe.
---@param value any
---@return string
local function csvCell(value)
  if type(value) ~= "string" then return value == nil and "" or tostring(value) end
  local text = asUtf8(value):gsub("[\0-\8\11\12\14-\31\127]", "?"):gsub("\xC2[\x80-\x9F]", "?")
  if text:find("^%s*[=+@-]") or text:find("^[\t\r]") then text = "'" .. text end
  return text:find('[",;\t\r\n]') and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param output life.Output
---@param columns string[]
---@param rows table<string, any>[]
function tabular.csv(output, columns, rows)
  for i = 0, #rows do
    local cells = {}
    for j, name in ipairs(columns) do
      cells[j] = csvCell(i == 0 and name or rows[i][name])
    end
    output:write(table.concat(cells, ","), "\n")
  end
end

---A list of objects, one to a line. An empty cell is null.
---@param output life.Output
---@param columns string[]
---@param rows table<string, any>[]
function tabular.json(output, columns, rows)
  local encode = require("dkjson").encode
  output:write("[")
  for i, row in ipairs(rows) do
    local fields = {}
    for j, name in ipairs(columns) do
      local value = type(row[name]) == "string" and asUtf8(row[name]) or row[name]
      fields[j] = encode(name) .. ": " .. encode(value)
    end
    output:write(i > 1 and "," or "", "\n  {", table.concat(fields, ", "), "}")
  end
  output:write("\n]\n")
end

return tabular
