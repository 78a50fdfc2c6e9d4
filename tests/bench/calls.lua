-- What single calls cost from Lua, and the program as a whole.
local Folder = require("support.folder")
local host = require("support.host")
local measure = require("bench.measure")

local function startUp(program)
  local command = ("for i in $(seq 50); do %s -e ''; done"):format(host.quote(program))
  return measure.seconds(function()
    measure.command(command)
  end) / 50
end

return function(row)
  for _, method in ipairs({ "isAlive", "setAlive", "countNeighbors", "willLive" }) do
    row(method, function()
      local board = life.Board(256, 256):randomize({ seed = 1 })
      return measure.asTime(measure.each(1 << 18, function(count)
        for i = 1, count do
          board[method](board, i >> 8 & 255, i & 255)
        end
      end))
    end)
  end

  for _, method in ipairs({ "countAlive", "randomize", "clone", "==", "tostring" }) do
    row(method .. ", 4096 x 4096", function()
      local board = life.Board(4096, 4096):randomize({ seed = 1 })
      local twin = board:clone()
      local seconds = measure.seconds(function()
        return method == "==" and board == twin or board[method](board)
      end)
      return ("%s, %.1f billion cells/s"):format(measure.asTime(seconds), 4096 ^ 2 / seconds / 1e9)
    end)
  end

  row("start-up", function()
    local ours = startUp(host.program)
    return ("%s, %.1f times lua5.4"):format(measure.asTime(ours), ours / startUp("lua5.4"))
  end)

  row("default script, 100 of 1000 x 1000", function()
    local folder <close> = Folder.new()
    local soup = folder:write("soup.txt", tostring(life.Board(1000, 1000):randomize({ seed = 1 })))
    local input = folder:write("input", soup .. "\n100\nwrap\n")
    return measure.asTime(measure.seconds(function()
      measure.command(("%s <%s >/dev/null"):format(host.quote(host.program), host.quote(input)))
    end))
  end)
end
