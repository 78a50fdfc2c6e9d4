-- What the REPL, help and the viewer need to know about a terminal, and text laid out to suit it.
local core = require("life.core")
local grouped = require("life.text").grouped

local terminal = {}

---@param file file*
---@return integer rows
---@return integer columns
function terminal.size(file)
  local rows, columns = core.terminalSize(file)
  return rows or 24, columns or 80
end

---Whether the terminal knows no escape sequences.
---@return boolean
function terminal.isDumb()
  return (os.getenv("TERM") or "dumb") == "dumb"
end

---@param file file*
---@return boolean
function terminal.hasColour(file)
  return core.isTerminal(file) and not terminal.isDumb() and (os.getenv("NO_COLOR") or "") == ""
end

local attributes = { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 }

---@alias life.Paint fun(style: "bold"|"faint"|"red"|"green"|"yellow"|"cyan", text: string): string

---A function that styles text for this file, or leaves it plain if the file takes no colour.
---@param file file*
---@return life.Paint
function terminal.painter(file)
  local coloured = terminal.hasColour(file)
  return function(style, text)
    return coloured and ("\27[%dm%s\27[0m"):format(attributes[style], text) or text
  end
end

---The characters in a text, not counting its styles.
---@param text string
---@return integer
function terminal.width(text)
  return utf8.len((text:gsub("\27%[[%d;]*m", ""))) or #text
end

---Fills lines with pieces, with a space between two.
---@param pieces string[]
---@param width integer
---@return string[] lines
function terminal.fill(pieces, width)
  local lines, used = {}, math.huge
  for _, piece in ipairs(pieces) do
    local length = terminal.width(piece)
    if used + 1 + length <= width then
      lines[#lines], used = lines[#lines] .. " " .. piece, used + 1 + length
    else
      lines[#lines + 1], used = piece, length
    end
  end
  return lines
end

---@param text string
---@param width integer
---@return string[] lines
function terminal.wrap(text, width)
  local words = {}
  for word in text:gmatch("%S+") do
    words[#words + 1] = word
  end
  return terminal.fill(words, width)
end

---Sets names in columns that read downward, as ls does.
---@param names string[]
---@param width integer
---@return string[] lines
function terminal.columns(names, width)
  local widest = 0
  for _, name in ipairs(names) do
    widest = math.max(widest, terminal.width(name) + 2)
  end
  local height = math.ceil(#names / math.max(1, width // math.max(widest, 1)))
  local lines = {}
  for i, name in ipairs(names) do
    local row = (i - 1) % height + 1
    local padding = names[i + height] and widest - terminal.width(name) or 0
    lines[row] = (lines[row] or "") .. name .. (" "):rep(padding)
  end
  return lines
end

---A count with its thousands marked, or with an exponent if it is a float.
---@param count number
---@return string
function terminal.count(count)
  if math.type(count) == "float" then return ("%.4g"):format(count) end
  return grouped(tostring(count))
end

return terminal
