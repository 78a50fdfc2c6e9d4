-- Tables as CSV.
local asUtf8 = require("life.text").asUtf8

local csv = {}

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
---@param rows life.Row[]
function csv.write(output, columns, rows)
  for i = 0, #rows do
    local cells = {}
    for j, name in ipairs(columns) do
      cells[j] = csvCell(i == 0 and name or rows[i][name])
    end
    output:write(table.concat(cells, ","), "\n")
  end
end

return csv
