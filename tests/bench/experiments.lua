-- Soup searches and rule searches. SOUPS=10000000 lengthens the run whose memory is watched.
local measure = require("bench.measure")

-- The seed, the family, and the limits on generations, population and size.
local ruleSearches = {
  { "bo$2bo$3o!", "lifelike", 200, 200, 64 },
  { "3o$bo!", "lifelike", 200, 200, 64 },
  { "b2o$2o$bo!", "lifelike", 200, 200, 64 },
  { "3o$obo$obo!", "lifelike", 200, 200, 64 },
  { "bo$2bo$3o!", "isotropic", 4, 5, 16 },
  { "3o$bo!", "isotropic", 4, 12, 16 },
  { "3o$bo!", "isotropic", 6, 8, 16 },
  { "3o$obo$obo!", "isotropic", 6, 8, 16 },
}

local function soupRate()
  return measure.each(10000, function(count)
    life.searchSoups({ seed = "bench", count = count })
  end) ^ -1
end

---The most resident memory of a process that searches this many soups, in MiB.
local function peakMemory(count)
  local code = [[life.searchSoups({ seed = "bench", count = %d })
    print(io.open("/proc/self/status"):read("a"):match("VmHWM:%%s*(%%d+)"))]]
  return tonumber((measure.command(measure.lua(code:format(count))))) / 1024
end

return function(row)
  row("soups, B3/S23", function()
    local rate = soupRate()
    return ("%7.0f soups/s, %.1f for each billion of the limit"):format(
      rate,
      rate / measure.limit() * 1e9
    )
  end)

  row("soups, two threads", function()
    local one = soupRate()
    life.setThreads(2)
    return ("%7.2f times one"):format(soupRate() / one)
  end)

  row("soups, 5000 in HighLife", function()
    local search = { seed = "bench", count = 5000, rule = "HighLife" }
    return measure.asTime(measure.once(life.searchSoups, search))
  end)

  row("soups, peak memory", function()
    local many = tonumber(os.getenv("SOUPS")) or 100000
    local format = "%7.1f MiB for %d soups, %.1f MiB for a tenth of them"
    return format:format(peakMemory(many), many, peakMemory(many // 10))
  end)

  for _, name in ipairs({ "gosper-gun", "ten-cell-growth", "puffer-train", "replicator" }) do
    row("identify " .. name, function()
      local pattern = life.pattern(name)
      return measure.asTime(measure.once(pattern.identify, pattern))
    end)
  end

  for _, search in ipairs(ruleSearches) do
    local cells, family, generations, maxPopulation, maxSize = table.unpack(search)
    row(("searchRules %s %s %d"):format(cells, family, generations), function()
      local results, start = 0, life.clock()
      for _ in
        life.searchRules(life.parse(cells), {
          rules = life.rules(family),
          generations = generations,
          maxPopulation = maxPopulation,
          maxSize = maxSize,
        })
      do
        results = results + 1
      end
      return ("%s, %d results"):format(measure.asTime(life.clock() - start), results)
    end)
  end
end
