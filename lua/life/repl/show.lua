-- life.show, by which the REPL shows an entry's values too.
local inspect = require("life.repl.inspect")
local terminal = require("life.terminal")

local show = {}

---The texts of several values, side by side if each is one line.
---@param values table as from table.pack
---@param display life.Display
---@return string
function show.text(values, display)
  local texts = {}
  for i = 1, values.n do
    texts[i] = inspect.show(values[i], display)
  end
  local line = table.concat(texts, "\t")
  return line:find("\n") and table.concat(texts, "\n") or line
end

---@param values table as from table.pack
local function printValues(values)
  local rows, columns = terminal.size(io.stdout)
  local display = { rows = rows, columns = columns, paint = terminal.painter(io.stdout) }
  display.coloured = terminal.hasColour(io.stdout)
  io.stdout:write(show.text(values, display) .. "\n")
end

---Where values go. A notebook's kernel puts its own function here.
show.output = printValues

---@param ... any
function show.show(...)
  if select("#", ...) > 0 then show.output(table.pack(...)) end
end

return show
