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

local function modelOf(body)
  local model, row, column = Model.new(), 0, 0
  for digits, tag in body:gsub("%s", ""):gmatch("(%d*)([bo$])") do
    local count = tonumber(digits) or 1
    for i = 1, tag == "o" and count or 0 do
      model:setAlive(row, column + i - 1)
    end
    row, column = row + (tag == "$" and count or 0), tag == "$" and 0 or column + count
  end
  return model
end

---Runs the content of a file. Gives the live cells as a model, whose position means nothing, and
---the rule as Golly spells it.
function bgolly.run(content, generations, algorithm)
  local folder <close> = Folder.new({ ["in"] = content })
  local command = "bgolly -q -q -a %s -m %d -o out.rle in"
  local result =
    host.shell(command:format(algorithm or "QuickLife", generations), { folder = folder })
  local output = assert(folder:read("out.rle"), result.out .. result.err)
  local rule, body = output:match("x = [^\n]*rule = ([^\n]*)\n(.*)")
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
