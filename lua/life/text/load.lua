-- life.loadTable.
local core = require("life.core")
local expect = require("life.expect")
local printable = require("life.text").printable

local load = {}

local READERS <const> = { csv = "life.text.csv_reader", json = "life.text.json" }

---The name tells the format. If it does not, as that of a pipe, the first character does.
---@param path string
---@param content string
---@return "csv"|"json"
local function formatOf(path, content)
  local extension = path:lower():gsub("%.gz$", ""):match("%.(%l+)$")
  return READERS[extension] and extension or content:find("^%s*[[{]") and "json" or "csv"
end

---@param path string
---@param options? { header?: boolean }
---@return table[] rows
function load.loadTable(path, options)
  expect.string(path, "path")
  local header = expect.options(options, { header = expect.boolean }).header
  local content = expect.call(core.readText, path)
  local rows, problem = nil, "it has NUL bytes, so it is no text; save it as CSV in UTF-8"
  if not content:find("\0", 1, true) then
    rows, problem = require(READERS[formatOf(path, content)]).read(content, header)
  end
  if not rows then expect.fail("cannot read %s: %s", printable(path), printable(problem)) end
  return rows --[[@as table[] ]]
end

return load
