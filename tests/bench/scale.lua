-- Each job at a usual size and at ten times that, in a process of its own. Time and memory should
-- grow no faster than the job.
local Folder = require("support.folder")
local measure = require("bench.measure")

local PROGRAM <const> = [[
  local n, path = %d, %q
  local side = math.floor(math.sqrt(n))
  local function soup(rule)
    return life.Board(side, side, { rule = rule }):randomize({ density = 0.37, seed = 1 })
  end
  local function grid(name)
    local plane, object = life.Plane(), life.pattern(name)
    for i = 0, n - 1 do plane:paste(object, i // 200 * 20, i %% 200 * 20) end
    return plane
  end
  local function values()
    local rows = {}
    for i = 1, side do
      rows[i] = {}
      for j = 1, side do rows[i][j] = math.random() end
    end
    return rows
  end
  local subject = %s
  local start = life.clock()
  local _ = %s
  print(life.clock() - start, io.open("/proc/self/status"):read("a"):match("VmHWM:%%s*(%%d+)"))]]

-- What n counts, its usual value, the preparation, and the work that is timed.
-- stylua: ignore
local jobs = {
  { "save RLE, cells", 1e7, "soup():toPlane()", "subject:save(path .. '.rle')" },
  { "load RLE, cells", 1e7, "soup():save(path .. '.rle') and nil", "life.load(path .. '.rle')" },
  { "save CSV, cells", 1e7, "soup()", "subject:save(path .. '.csv')" },
  { "load CSV, cells", 1e7, "soup():save(path .. '.csv') and nil", "life.load(path .. '.csv')" },
  { "load PNG, cells", 1e7, "soup():save(path .. '.png', { cellSize = 1 }) and nil",
    "life.load(path .. '.png')" },
  { "step a Board 1000, cells", 1e7, "soup()", "subject:step(1000)" },
  { "step a Plane 1000, cells", 1e6, "soup():toPlane()", "subject:step(1000)" },
  { "step Star Wars 100, cells", 1e7, "soup('Star Wars')", "subject:step(100)" },
  { "step Bosco 100, cells", 1e6, "soup('Bosco'):toPlane()", "subject:step(100)" },
  { "components, gliders", 1e4, "grid('glider')", "assert(#subject:components() == n)" },
  { "rewound, gliders", 1e4, "grid('glider')", "subject:rewound(100)" },
  { "replace, blocks", 1e4, "grid('block')",
    "subject:replace(life.pattern('block'), life.pattern('tub'))" },
  { "saveTable, values", 1e5, "values()", "life.saveTable(path .. '.csv', subject)" },
  { "heat map, values", 1e5, "values()", "life.heatmap(subject):save(path .. '.svg')" },
  { "identify, pulsars", 1e4, "grid('pulsar')", "assert(subject:identify().period)" },
  { "census, gliders", 1e4, "grid('glider')", "assert(subject:census().xq4_153 == n)" },
  { "census of a soup, cells", 1e5, "soup():toPlane()", "assert(subject:census().xs4_33)" },
}

local function run(n, prepare, work)
  local folder <close> = Folder.new()
  local output = measure.command(measure.lua(PROGRAM:format(n, folder:file("a"), prepare, work)))
  local seconds, kibibytes = output:match("(%S+)%s+(%d+)")
  return ("%s %5.0f MiB"):format(measure.asTime(tonumber(seconds)), tonumber(kibibytes) / 1024)
end

return function(row)
  for _, job in ipairs(jobs) do
    local name, n, prepare, work = table.unpack(job)
    row(("%s: %d, and ten times"):format(name, n), function()
      return run(n, prepare, work) .. "; " .. run(10 * n, prepare, work)
    end)
  end
end
