-- Each job at a usual size and at ten times that, in a process of its own. Time and memory should
-- grow no faster than the job.
local Folder = require("support.folder")
local measure = require("bench.measure")

local PROGRAM <const> = [[
  local n, path = %d, %q
  local function soup()
    local side = math.floor(math.sqrt(n))
    return life.Board(side, side):randomize({ density = 0.37, seed = 1 })
  end
  local function grid(name)
    local plane, object = life.Plane(), life.pattern(name)
    for i = 0, n - 1 do plane:paste(object, i // 200 * 20, i %% 200 * 20) end
    return plane
  end
  local subject = %s
  local start = life.clock()
  local _ = %s
  print(life.clock() - start, io.open("/proc/self/status"):read("a"):match("VmHWM:%%s*(%%d+)"))]]

-- What n counts, its usual value, the preparation, and the work that is timed.
-- stylua: ignore
local jobs = {
  { "save RLE, cells", 1e7, "soup():toPlane()", "subject:save(path)" },
  { "load RLE, cells", 1e7, "soup():save(path) and nil", "life.load(path)" },
  { "step a Board 1000, cells", 1e7, "soup()", "subject:step(1000)" },
  { "step a Plane 1000, cells", 1e6, "soup():toPlane()", "subject:step(1000)" },
  { "identify, pulsars", 1e4, "grid('pulsar')", "assert(subject:identify().period)" },
  { "census, gliders", 1e4, "grid('glider')", "assert(subject:census().xq4_153 == n)" },
  { "census of a soup, cells", 1e5, "soup():toPlane()", "assert(subject:census().xs4_33)" },
}

local function run(n, prepare, work)
  local folder <close> = Folder.new()
  local output =
    measure.command(measure.lua(PROGRAM:format(n, folder:file("a.rle"), prepare, work)))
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
