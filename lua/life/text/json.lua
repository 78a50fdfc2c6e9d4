-- Tables as JSON.
local text = require("life.text")

local json = {}

---An empty cell is null, and so is a number that is not finite.
---@param value any
---@return string
local function jsonValue(value)
  if math.type(value) == "float" and math.abs(value) < math.huge then
    return text.exactFloat(value)
  end
  return require("dkjson").encode(type(value) == "string" and text.asUtf8(value) or value)
end

---A list with a row to a line: an object, or in a table with no head a list.
---@param output life.Output
---@param shown life.TableLayout
function json.write(output, shown)
  local brackets = shown.head[1] and "\n  {%s}" or "\n  [%s]"
  output:write("[")
  for i, row in ipairs(shown.rows) do
    local fields = {}
    for j = 1, shown.width do
      local key = shown.head[j] and jsonValue(tostring(shown.head[j])) .. ": "
      fields[j] = (key or "") .. jsonValue(row[j])
    end
    output:write(i > 1 and "," or "", brackets:format(table.concat(fields, ", ")))
  end
  output:write("\n]\n")
end

return json
