-- Small Planes, and long runs of the patterns that come with Golly against its better algorithm.
local core = require("life.core")
local measure = require("bench.measure")
local picture = require("support.picture")

local runs = {
  { "Life/Methuselahs/lidka-predecessor.rle", 30000, "QuickLife" },
  { "Life/Puffers/line-puffer-unstable.rle", 20000, "QuickLife" },
  { "Life/Methuselahs/ark2.rle", 1 << 19, "HashLife" },
  { "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 10000000, "HashLife" },
  { "Life/Miscellaneous/twinprimes.rle", 1 << 18, "HashLife" },
  { "HashLife/metapixel-galaxy.mc.gz", 1 << 20, "HashLife" },
  { "HashLife/metacatacryst.mc", 1 << 28, "HashLife" },
  { "HashLife/unlimited-novelty.mc", 1 << 17, "HashLife" },
  { "HashLife/gotts-dots.mc", 1 << 30, "HashLife" },
  { "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 19, "HashLife" },
  { "HashLife/jagged.mc", 1 << 22, "HashLife" },
}

local function smallPlanes(row)
  local glider = picture.board(".O. ..O OOO"):toPlane()

  row("clone a glider and step it 4", function()
    return measure.asTime(measure.each(50000, function(count)
      for _ = 1, count do
        glider:clone():step(4)
      end
    end))
  end)

  row("memory of a glider", function()
    local function held()
      collectgarbage()
      collectgarbage()
      return core.memoryUsed() + collectgarbage("count") * 1024
    end
    local before, gliders = held(), {}
    for i = 1, 1000 do
      gliders[i] = glider:after(4)
    end
    return ("%7.0f bytes"):format((held() - before) / #gliders)
  end)

  for _, engine in ipairs({ "auto", "tiles" }) do
    row("single steps of the R-pentomino, " .. engine, function()
      return measure.asTime(measure.each(1103, function(count)
        local plane = picture.board(".OO OO. .O."):toPlane():setEngine(engine)
        for _ = 1, count do
          plane:step()
        end
      end))
    end)
  end
end

return function(row)
  smallPlanes(row)
  measure.raceGolly(row, "two states", runs)
end
