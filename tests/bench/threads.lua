-- What threads gain on tiles, and what they could gain in HashLife.
local host = require("support.host")
local measure = require("bench.measure")

local jumps = {
  { "Life/Methuselahs/ark2.rle", 19 },
  { "Life/Miscellaneous/twinprimes.rle", 18 },
  { "HashLife/metapixel-galaxy.mc.gz", 20 },
  { "HashLife/metacatacryst.mc", 28 },
  { "HashLife/unlimited-novelty.mc", 17 },
  { "HashLife/gotts-dots.mc", 30 },
  { "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19 },
  { "HashLife/jagged.mc", 22 },
}

local soups = {
  { "Life", 1000, 1000 },
  { "Life", 4000, 200 },
  { "Star Wars", 1000, 300 },
  { "Bugs", 2000, 50 },
}

return function(row)
  for _, soup in ipairs(soups) do
    local rule, side, generations = table.unpack(soup)
    row(("tiles, %s, a soup of %d x %d"):format(rule, side, side), function()
      local board = life.Board(side, side, { rule = rule }):randomize({ seed = 1 })
      local plane, seconds = board:toPlane():setEngine("tiles"), {}
      for threads = 1, 2 do
        life.setThreads(threads)
        seconds[threads] = measure.seconds(function()
          plane:after(generations)
        end)
      end
      return ("%s; two threads %.2f times"):format(
        measure.asTime(seconds[1]),
        seconds[1] / seconds[2]
      )
    end)
  end

  for _, jump in ipairs(jumps) do
    local file, exponent = table.unpack(jump)
    row(("work and span, %s"):format(file:match("([^/.]*)%.")), function()
      local folder = measure.gollyPatterns()
      if not folder then return measure.NO_GOLLY end
      local command = host.quote(host.build .. "/span", folder .. "/" .. file, exponent)
      local work, span = measure.command(command):match("(%d+) (%d+)")
      return ("%9d results, %d in a chain: %.0f at once"):format(work, span, work / span)
    end)
  end
end
