-- Reads CSV as csv.lua writes it, and as spreadsheets save it again. The text is already UTF-8 with
-- LF line ends. It is split into records, their cells get their types, and the first record may
-- then give the columns their names.
local cells = require("life.text.csv_cells")
local text = require("life.text")

local reader = {}

---The texts of the cells of one line, or of more if a cell has line breaks.
---@class life.CsvRecord
---@field [integer] string
---@field line integer where it begins
---@field quoted table<integer, boolean> which cells stood in quotes

local Problem = {}

---Ends the reading, and has `reader.read` give the message.
---@param line integer
---@param format string
local function fail(line, format, ...)
  error(setmetatable({ message = ("line %d "):format(line) .. format:format(...) }, Problem))
end

---The first line that has a separator outside quotes decides. A comma comes last, since beside
---another separator it may be a decimal mark.
---@param content string
---@return string
local function separatorOf(content)
  for line in content:gsub('"[^"]*"', ""):gmatch("[^\n]+") do
    local separator = line:find("[^ \t]") and line:match("\t") or line:match(";") or line:match(",")
    if separator then return separator end
  end
  return ","
end

---@param content string
---@param start integer just after the opening quote
---@param line integer
---@return string cell
---@return integer after the closing quote and the spaces that follow it
local function takeQuoted(content, start, line)
  local at = start
  repeat
    local quote = content:find('"', at, true) or fail(line, "opens a quote that is never closed")
    local isDoubled = content:sub(quote + 1, quote + 1) == '"'
    at = quote + (isDoubled and 2 or 1)
  until not isDoubled
  return content:sub(start, at - 2):gsub('""', '"'), content:match("^ *()", at)
end

---Blank lines are skipped, and so are spaces around a cell.
---@param content string that ends with a line end
---@param separator string
---@param line integer the number of its first line
---@return life.CsvRecord[]
local function split(content, separator, line)
  local records, at, bare = {}, 1, "^([^\n" .. separator .. "]*)()"
  while at <= #content do
    local record = { line = line, quoted = {} }
    repeat
      local cell
      at = content:match("^ *()", at)
      if content:sub(at, at) == '"' then
        cell, at = takeQuoted(content, at + 1, line)
        record.quoted[#record + 1], line = true, line + select(2, cell:gsub("\n", ""))
      else
        cell, at = content:match(bare, at)
        cell = cell:match("^.*[^ ]") or ""
      end
      local ending = content:sub(at, at)
      if ending ~= separator and ending ~= "\n" then
        fail(line, "has text after a closing quote; a quote within quotes must be doubled")
      end
      record[#record + 1], at = cell, at + 1
    until ending == "\n"
    if record[2] or record.quoted[1] or record[1]:find("%S") then records[#records + 1] = record end
    line = line + 1
  end
  return records
end

---@param records life.CsvRecord[]
local function checkWidths(records)
  for _, record in ipairs(records) do
    if #record ~= #records[1] then
      fail(
        record.line,
        "has %s, but line %d has %d; remove titles and notes, and give each row all its cells",
        text.counted(#record, "cell"),
        records[1].line,
        #records[1]
      )
    end
  end
end

---Quotes mark a cell as text, but not in the files of programs that put them around everything.
---@param records life.CsvRecord[]
local function forgetRoutineQuotes(records)
  local hasNeedless = false
  for _, record in ipairs(records) do
    for j, cell in ipairs(record) do
      if cell ~= "" and not record.quoted[j] then return end
      hasNeedless = hasNeedless or cell ~= "" and not cells.needsQuotes(cell)
    end
  end
  for _, record in ipairs(hasNeedless and records or {}) do
    record.quoted = {}
  end
end

---Where commas do not separate the cells, numbers may have decimal commas, which this turns into
---points. In 1,234 the comma may part the thousands, so it takes a number such as 0,5 to settle
---that; and then it is the point in 1.234 that is in doubt.
---@param records life.CsvRecord[]
local function replaceDecimalCommas(records)
  local isSettled, doubts = false, {}
  for _, record in ipairs(records) do
    for j, cell in ipairs(record) do
      local mark = not record.quoted[j] and cell:match("^[+-]?[1-9]%d?%d?([,.])%d%d%d$")
      if mark then doubts[mark] = doubts[mark] or { line = record.line, cell = cell } end
      local numeral, commas = cell:gsub(",", ".")
      if commas == 1 and not record.quoted[j] and cells.valueOf(numeral) then
        record[j], isSettled = numeral, isSettled or not mark
      end
    end
  end
  local doubt = doubts[isSettled and "." or ","]
  if doubt then
    local advice = "save the numbers with decimal points and no marks between thousands"
    fail(doubt.line, "has %s, which may be a fraction or thousands; %s", doubt.cell, advice)
  end
end

---@param record life.CsvRecord
---@param j integer
---@return string|number|boolean|nil
local function valueAt(record, j)
  if record[j] == "" then return nil end
  local value = cells.valueOf(record[j])
  if value == nil or record.quoted[j] then return cells.unguarded(record[j]) end
  return value
end

---The first record that is not empty names the columns, unless it holds a number or a boolean.
---@param records life.CsvRecord[]
---@param header? boolean overrides that
---@return integer? index
local function findHead(records, header)
  for i, record in ipairs(header == false and {} or records) do
    for j = 1, header and 0 or #record do
      if record[j] ~= "" and type(valueAt(record, j)) ~= "string" then return nil end
    end
    if table.concat(record) ~= "" then return i end
  end
end

local HEADLESS_ADVICE <const> = "remove any title, or if no line has names, give { header = false }"

---The key for each column. The first may lack a name, as the index that pandas writes does.
---@param head life.CsvRecord
---@return table<integer, string|integer>
local function keysOf(head)
  local seen = {}
  local keys = { 1 } ---@type (string|integer)[]
  for j, cell in ipairs(head) do
    local name = cells.unguarded(cell)
    if seen[name] then
      fail(head.line, "names two columns '%s'; %s", text.shortened(name, 40), HEADLESS_ADVICE)
    end
    if name ~= "" then
      keys[j], seen[name] = name, true
    end
  end
  return keys
end

---@param content string
---@param header? boolean
---@return table[]
local function readRows(content, header)
  local stated, rest = content:match("^sep=([,;\t])\n(.*)") -- This is how Excel is told.
  local separator = stated or separatorOf(content)
  local records = split((rest or content) .. "\n", separator, stated and 2 or 1)
  checkWidths(records)
  forgetRoutineQuotes(records)
  if separator ~= "," then replaceDecimalCommas(records) end
  local head, rows = findHead(records, header), {}
  local keys = head and keysOf(records[head])
  for i = (head or 0) + 1, #records do
    local row = {}
    for j, cell in ipairs(records[i]) do
      local key = keys and keys[j] or not keys and j
      if key then
        row[key] = valueAt(records[i], j)
      elseif cell ~= "" then
        fail(records[head].line, "has no name for column %d; %s", j, HEADLESS_ADVICE)
      end
    end
    rows[#rows + 1] = row
  end
  return rows
end

---@param content string
---@param header? boolean whether the first line names the columns, if that is known
---@return table[]? rows
---@return string? problem
function reader.read(content, header)
  local ok, result = pcall(readRows, content, header)
  if ok then return result end
  if getmetatable(result) ~= Problem then error(result, 0) end
  return nil, rawget(result, "message")
end

return reader
