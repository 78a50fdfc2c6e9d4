-- Tables as JSON.
local text = require("life.text")

local json = {}

---An empty cell is null, and so is a number that is not finite.
---@param value any
---@return string
local function jsonValue(value)
  if type(value) == "string" then value = text.asUtf8(value) end
  return text.exactFloat(value) or require("dkjson").encode(value)
end

---An object, with its keys in order.
---@param values table<string, any>
---@return string
function json.object(values)
  local fields = {}
  for key, value in pairs(values) do
    fields[#fields + 1] = jsonValue(key) .. ": " .. jsonValue(value)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ", ") .. "}"
end

---A list with a row to a line: an object, or in a table with no head a list.
---@param output life.Output
---@param shown life.TableLayout
function json.write(output, shown)
  local brackets = shown.head[1] and "\n  {%s}" or "\n  [%s]"
  local keys = {}
  for j, name in ipairs(shown.head) do
    keys[j] = jsonValue(tostring(name)) .. ": "
  end
  output:write("[")
  for i, row in ipairs(shown.rows) do
    local fields = {}
    for j = 1, shown.width do
      fields[j] = (keys[j] or "") .. jsonValue(row[j])
    end
    output:write(i > 1 and "," or "", brackets:format(table.concat(fields, ", ")))
  end
  output:write("\n]\n")
end

local NULL <const>, OBJECT <const>, LIST <const> = {}, {}, {}

---Takes the nulls and the metatables out of what dkjson has read.
---@param node table
local function makePlain(node)
  for key, value in pairs(setmetatable(node, nil)) do
    if value == NULL then
      node[key] = nil
    elseif type(value) == "table" then
      makePlain(value)
    end
  end
end

---@param content string
---@return table[]? rows
---@return string? problem
local function readRows(content)
  local rows, after, problem = require("dkjson").decode(content, 1, NULL, OBJECT, LIST)
  if problem then return nil, problem end
  if getmetatable(rows) ~= LIST then
    local isResults = getmetatable(rows) == OBJECT and rows.sha256
    return nil,
      isResults and "it is a search's result file; --merge with --format json prints its table"
        or "its JSON is not a list of rows"
  end
  if content:find("%S", after) then return nil, "more text follows its list of rows" end
  for key, row in pairs(rows) do
    if math.type(key) ~= "integer" or row == NULL or type(row) ~= "table" then
      return nil, ("row %s is neither an object nor a list"):format(key)
    end
  end
  makePlain(rows)
  return rows
end

---The rows of a list of objects or of lists. A cell may be one of those too, as a census is.
---@param content string
---@return table[]? rows
---@return string? problem
function json.read(content)
  local ok, rows, problem = pcall(readRows, content)
  if ok then return rows, problem end
  if tostring(rows):find("stack overflow") then return nil, "it is nested too deeply" end
  if tostring(rows):find("^[^\n]*dkjson") then return nil, "it is not valid JSON" end
  error(rows, 0)
end

return json
