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

---Tries an eater at each place around a Herschel, and gives the number of places.
local function tryCatalysts(generations)
  local herschel, places = life.pattern("herschel"), 0
  for _, eater in ipairs(life.pattern("eater"):orientations()) do
    for row, column in herschel:grown(12):cells() do
      local trial = herschel:clone():paste(eater, row, column)
      for _ = 1, generations do
        trial:step()
        trial:matches(eater, row, column)
      end
      places = places + 1
    end
  end
  return places
end

---Ponds on a square grid, with at least this many cells.
local function ponds(cells)
  local field, side = life.pattern("pond"), math.ceil(math.sqrt(cells / 8))
  for _, step in ipairs({ { 0, 8 }, { 8, 0 } }) do
    local line = field:clone()
    for i = 1, side - 1 do
      field:paste(line, i * step[1], i * step[2])
    end
  end
  return field
end

local function building(row)
  local eater, pond = life.pattern("eater"), life.pattern("pond")
  for _, method in ipairs({ "matches", "overlaps" }) do
    row(method .. ", an eater", function()
      local plane = life.pattern("herschel"):after(30):paste(eater, 30, 30)
      return measure.asTime(measure.each(1 << 18, function(count)
        for _ = 1, count do
          plane[method](plane, eater, 30, 30)
        end
      end))
    end)
  end

  row("catalyst loop, 60 generations", function()
    return ("%.0f places/s"):format(tryCatalysts(0) / measure.seconds(function()
      tryCatalysts(60)
    end))
  end)

  for _, call in ipairs({ { "components" }, { "find", pond }, { "replace", pond, eater } }) do
    row(call[1] .. ", 1 and 10 million cells", function()
      local function timeFor(cells)
        local field = ponds(cells)
        collectgarbage()
        return measure.asTime(measure.once(field[call[1]], field, table.unpack(call, 2)))
      end
      return timeFor(1e6) .. " and " .. timeFor(1e7)
    end)
  end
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

  building(row)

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
