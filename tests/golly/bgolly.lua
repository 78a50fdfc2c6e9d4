-- Golly's batch program as an oracle. The RLE that goes in and out here is handled without the
-- product's own readers and writers.
local Folder = require("support.folder")
local Model = require("model")
local host = require("support.host")

local bgolly = {}

---The RLE of a pattern's picture, under a rule that may have a grid suffix.
function bgolly.rle(pattern, rule)
  local picture = tostring(pattern)
  local body, breaks = picture:gsub("[.O]", { ["."] = "b", O = "o" }):gsub("\n", "$\n")
  return ("x = %d, y = %d, rule = %s\n%s!\n"):format(
    #picture:match("[^\n]*"),
    breaks + 1,
    rule,
    body
  )
end

---Calls `visit` with the row, the column and the state of each live cell of an RLE's body.
local function eachCell(body, visit)
  local row, column = 0, 0
  for digits, tag in body:gsub("%s", ""):gmatch("(%d*)([%a.$])") do
    local count, state =
      tonumber(digits) or 1, tag == "o" and 1 or tag:find("%u") and tag:byte() - 64
    for i = 1, state and count or 0 do
      visit(row, column + i - 1, state)
    end
    row, column = row + (tag == "$" and count or 0), tag == "$" and 0 or column + count
  end
end

local function modelOf(body)
  local model = Model.new()
  eachCell(body, function(row, column)
    model:setAlive(row, column)
  end)
  return model
end

---The RLE of a Board's states, under a rule that may have a grid suffix. There are at most 25.
function bgolly.rleOfStates(board, rule)
  local rows = board:toTable()
  local columns = #rows[1]
  for i, row in ipairs(rows) do
    for j in ipairs(row) do
      local state = board:getState(i - 1, j - 1)
      row[j] = state == 0 and "." or string.char(64 + state)
    end
    rows[i] = table.concat(row)
  end
  return ("x = %d, y = %d, rule = %s\n%s!\n"):format(
    columns,
    #rows,
    rule,
    table.concat(rows, "$\n")
  )
end

---The rule as Golly spells it and the body of its RLE, after it has run the file "in" of `files`.
local function output(files, generations, algorithm)
  local folder <close> = Folder.new(files)
  local command = "bgolly -q -q -a %s -s ./ -m %d -o out.rle in"
  local result = host.shell(command:format(algorithm, generations), { folder = folder })
  local text = assert(folder:read("out.rle"), result.out .. result.err)
  return text:match("x = [^\n]*rule = ([^\n]*)\n(.*)")
end

---Runs the file "in" of `files`, which may hold rule files too. Gives a list of the live cells as
---"row column state", from the corner of their bounds, and the rule as Golly spells it.
function bgolly.runStates(files, generations, algorithm)
  local rule, body = output(files, generations, algorithm)
  local cells = {}
  eachCell(body, function(...)
    cells[#cells + 1] = ("%d %d %d"):format(...)
  end)
  return cells, rule
end

---Runs the content of a file. Gives the live cells as a model, whose position means nothing, and
---the rule as Golly spells it.
function bgolly.run(content, generations, algorithm)
  local rule, body = output({ ["in"] = content }, generations, algorithm or "QuickLife")
  return modelOf(body), rule
end

---Runs a pattern's picture under a rule and perhaps a grid suffix.
---Golly 3.3 scrambles the neighbours of a hexagonal MAP in QuickLife and HashLife, but reads them
---in order in its Generations algorithm, which with two states runs the same rule.
function bgolly.after(pattern, generations, rule, grid)
  local scrambled = rule:find("^MAP") and #rule == #"MAP" + 22
  local text = rule .. (scrambled and "/2" or "") .. (grid and ":" .. grid or "")
  local algorithm = scrambled and "Generations" or nil
  local cells, spelling = bgolly.run(bgolly.rle(pattern, text), generations, algorithm)
  return cells, spelling:match(scrambled and "^(.*)/2" or "[^:]*")
end

return bgolly
