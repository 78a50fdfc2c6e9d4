-- Numbers and other people's bytes, made fit to show. The files beside this one write and
-- read tables.
local text = {}

-- The host reports errors through this module, even after a script has reused these names.
local table, utf8 = table, utf8

---@alias life.Output { write: fun(self: any, ...: string) }

---A row of a table has its cells under the columns' names.
---@alias life.Row table<string, string|number|boolean|nil>

---Replaces each byte that is not part of a UTF-8 character.
---@param bytes string
---@return string
function text.asUtf8(bytes)
  local parts, start = {}, 1
  while true do
    local _, bad = utf8.len(bytes, start)
    if not bad then return table.concat(parts) .. bytes:sub(start) end
    parts[#parts + 1], start = bytes:sub(start, bad - 1) .. "\u{FFFD}", bad + 1
  end
end

---Replaces each character that a terminal would obey: U+0000 to U+001F, and U+007F to U+009F.
---@param characters string in UTF-8
---@param replacement string|fun(character: string): string
---@return string
function text.replaceControls(characters, replacement)
  return (characters:gsub("[\0-\31\127]", replacement):gsub("\xC2[\x80-\x9F]", replacement))
end

---Text that a terminal shows on one line and does not obey.
---@param bytes string
---@return string
function text.printable(bytes)
  return text.replaceControls(text.asUtf8(bytes), "?")
end

---As `printable`, and cut to a number of characters, of which the last is then an ellipsis.
---@param bytes string
---@param most integer
---@return string
function text.shortened(bytes, most)
  local line = text.printable(bytes)
  return utf8.len(line) <= most and line or line:sub(1, utf8.offset(line, most) - 1) .. "…"
end

---As `printable`, but line breaks and tabs stay.
---@param bytes string
---@return string
function text.printableLines(bytes)
  return (bytes:gsub("[^\n\t]+", text.printable))
end

---As `printableLines`, but carriage returns stay too, as they may in a field of a file.
---@param bytes string
---@return string
function text.printableField(bytes)
  return (bytes:gsub("[^\t\r\n]+", text.printable))
end

---A number with its noun, such as "1 soup" or "8 soups".
---@param count number
---@param noun string
---@param plural? string if it is not the noun with an s
---@return string
function text.counted(count, noun, plural)
  return ("%s %s"):format(count, count == 1 and noun or plural or noun .. "s")
end

---Puts commas between the thousands of a numeral.
---@param numeral string
---@return string
function text.grouped(numeral)
  local sign, whole, rest = numeral:match("^(%-?)(%d*)(.*)$")
  return sign .. whole:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "") .. rest
end

---A finite float with as many digits as it takes to read the same one back, whatever the locale.
---@param number any
---@return string? numeral nil for any other value
function text.exactFloat(number)
  if not (math.type(number) == "float" and math.abs(number) < math.huge) then return nil end
  local numeral = ("%.15g"):format(number)
  if tonumber(numeral) ~= number then numeral = ("%.17g"):format(number) end
  numeral = numeral:gsub("[^%de+-]+", ".")
  return numeral:find("[.e]") and numeral or numeral .. ".0"
end

return text
