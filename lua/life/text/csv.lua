-- Writes tables as CSV.
local csvCells = require("life.text.csv_cells")
local text = require("life.text")

local csv = {}

---Text that would be read as a number or a boolean is told from one by its quotes.
---@param value any
---@return string
local function csvCell(value)
  if value ~= value then return "nan" end
  if value == nil then return "" end
  if type(value) == "number" then return text.exactFloat(value) or tostring(value) end
  if type(value) == "boolean" then return tostring(value) end
  local cell = csvCells.guarded(text.printableField(tostring(value)))
  return csvCells.needsQuotes(cell) and '"' .. cell:gsub('"', '""') .. '"' or cell
end

---@param output life.Output
---@param shown life.TableLayout
function csv.write(output, shown)
  for i = shown.head[1] and 0 or 1, #shown.rows do
    local cells = {}
    for j = 1, shown.width do
      cells[j] = csvCell((shown.rows[i] or shown.head)[j])
    end
    local line = table.concat(cells, ",")
    output:write(line == "" and '""' or line, "\n") -- Readers would skip an empty line.
  end
end

return csv
