-- Tables as aligned columns, for people to read.
local printable = require("life.text").printable

local aligned = {}

---@param value any
---@return string
local function textCell(value)
  if math.type(value) == "float" then return ("%.4g"):format(value) end
  return value == nil and "" or printable(tostring(value))
end

---Numbers are set to the right. A column with no cell in it is left out.
---@param output life.Output
---@param columns string[]
---@param rows life.Row[]
function aligned.write(output, columns, rows)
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

return aligned
