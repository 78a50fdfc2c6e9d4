-- The history file: an entry to a line, with its line breaks and backslashes escaped.
--
-- Each entry is appended in one write as it is made, so two REPLs at once lose nothing, and neither
-- does one that is killed. Failures are ignored: they cost only the history.
local core = require("life.core")
local files = require("life.repl.files")

local history = {}

local KEPT <const> = 5000

local escapes = { ["\\"] = "\\\\", ["\n"] = "\\n" }
local unescapes = { ["\\\\"] = "\\", ["\\n"] = "\n" }

---The entries, oldest first. A file that has grown to twice what is kept is cut down.
---@param path string
---@return string[]
function history.read(path)
  local file <close> = io.open(path, "rb")
  local lines = {}
  for line in (file and file:read("a") or ""):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  if #lines > 2 * KEPT then
    lines = table.move(lines, #lines - KEPT + 1, #lines, 1, {})
    pcall(core.writeFile, path, table.concat(lines, "\n") .. "\n")
  end
  for i, line in ipairs(lines) do
    lines[i] = line:gsub("\\.", unescapes)
  end
  return lines
end

---@param path string
---@param entry string
function history.append(path, entry)
  files.makeFoldersFor(path)
  local file <close> = io.open(path, "ab")
  if not file then return end
  file:setvbuf("no")
  file:write(entry:gsub("[\\\n]", escapes) .. "\n")
end

return history
