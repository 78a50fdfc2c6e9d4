-- Lua tables as HTML tables.
local core = require("life.core")
local grouped = require("life.text").grouped
local images = require("life.report.images")
local layout = require("life.text.layout")
local markup = require("life.pictures.markup")

local tables = {}

-- A word longer than this may be broken anywhere, lest it push the table off the page.
local LONG_WORD <const> = ("%S"):rep(20)

---@param value any
---@return string
local function spell(value)
  if math.type(value) == "integer" then
    return (value >= 10000 or value <= -10000) and grouped(tostring(value)) or tostring(value)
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
  local text = not core.patternType(value) and spell(value)
  if text and attributes == "" and text:find(LONG_WORD) then attributes = ' class="long"' end
  local content = text and markup.escape(text) or images.thumbnail(value)
  return ("<%s%s>%s</%s>"):format(tag, attributes, content, tag)
end

---@param shown life.TableLayout
---@return string[] attributes of the cells of each column
local function alignments(shown)
  local attributes = {}
  for i = 1, shown.width do
    attributes[i] = ""
    for _, row in ipairs(shown.rows) do
      if math.type(row[i]) then attributes[i] = ' class="number"' end
    end
  end
  return attributes
end

---@param shown life.TableLayout
---@return string[] lines
local function grid(shown)
  local lines, attributes = {}, alignments(shown)
  for i = shown.head[1] and 0 or 1, #shown.rows do
    local cells = {}
    for j = 1, shown.width do
      cells[j] = i == 0 and cell("th", shown.head[j], ' scope="col"' .. attributes[j])
        or cell("td", shown.rows[i][j], attributes[j])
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
  local shown = layout.of(given, options.columns)
  local isFacts = #shown.head == 0 and shown.width == 2
  local lines = isFacts and facts(shown.rows) or grid(shown)
  local html = ('<div class="scroll"><table%s>%s\n%s\n</table></div>'):format(
    isFacts and ' class="facts"' or "",
    options.caption and ("<caption>%s</caption>"):format(markup.escape(options.caption)) or "",
    table.concat(lines, "\n")
  )
  return html, isFacts
end

return tables
