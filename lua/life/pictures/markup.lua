-- Text and files made fit for HTML and SVG.
local printableField = require("life.text").printableField

local markup = {}

local entities = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---Any bytes as valid text, for an element or an attribute in double quotes. Line ends and tabs
---stay.
---@param text string
---@return string
function markup.escape(text)
  local valid = printableField(text):gsub("\xEF\xBF[\xBE\xBF]", "?")
  return (valid:gsub('[&<>"]', entities))
end

local alphabet =
  { ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):byte(1, -1) }

---@param bytes string one to three
---@return string
local function base64Group(bytes)
  local a, b, c = bytes:byte(1, 3)
  local bits = a << 16 | (b or 0) << 8 | (c or 0)
  local digits = string.char(
    alphabet[1 + (bits >> 18)],
    alphabet[1 + (bits >> 12 & 63)],
    alphabet[1 + (bits >> 6 & 63)],
    alphabet[1 + (bits & 63)]
  )
  return c and digits or digits:sub(1, #bytes + 1) .. ("="):rep(3 - #bytes)
end

---@param bytes string
---@return string
function markup.base64(bytes)
  return (bytes:gsub("..?.?", base64Group))
end

---@param mediaType string
---@param bytes string
---@return string
function markup.dataUri(mediaType, bytes)
  return ("data:%s;base64,%s"):format(mediaType, markup.base64(bytes))
end

return markup
