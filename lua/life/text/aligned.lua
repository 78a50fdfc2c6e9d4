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
---@param shown life.TableLayout
function aligned.write(output, shown)
  local columns = {}
  for j, name in ipairs(shown.head) do
    local column, used = { index = j, width = utf8.len(textCell(name)) }, #shown.rows == 0
    for _, row in ipairs(shown.rows) do
      column.width = math.max(column.width, utf8.len(textCell(row[j])) or 0)
      column.numeric = column.numeric or type(row[j]) == "number"
      used = used or row[j] ~= nil
    end
    if used then columns[#columns + 1] = column end
  end
  for i = 0, #shown.rows do
    local cells = {}
    for j, column in ipairs(columns) do
      local cell = textCell((shown.rows[i] or shown.head)[column.index])
      local padding = (" "):rep(column.width - utf8.len(cell))
      cells[j] = column.numeric and padding .. cell or cell .. padding
    end
    output:write(table.concat(cells, "  "):match("^.*%S") or "", "\n")
  end
end

return aligned
