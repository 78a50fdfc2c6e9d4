-- Tables as JSON.
local asUtf8 = require("life.text").asUtf8

local json = {}

---A list of objects, one to a line. An empty cell is null.
---@param output life.Output
---@param columns string[]
---@param rows life.Row[]
function json.write(output, columns, rows)
  local encode = require("dkjson").encode
  output:write("[")
  for i, row in ipairs(rows) do
    local fields = {}
    for j, name in ipairs(columns) do
      local value = row[name]
      if type(value) == "string" then value = asUtf8(value) end
      fields[j] = encode(name) .. ": " .. encode(value)
    end
    output:write(i > 1 and "," or "", "\n  {", table.concat(fields, ", "), "}")
  end
  output:write("\n]\n")
end

return json
