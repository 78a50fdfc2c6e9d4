-- Reading and writing a dense soup, which has the shortest runs that RLE can have.
local measure = require("bench.measure")

local function soup()
  return life.Board(4096, 4096):randomize({ density = 0.37, seed = 1 }):toPlane()
end

local function asRate(text, seconds)
  return ("%7.1f MB/s, of %.1f MB"):format(#text / seconds / 1e6, #text / 1e6)
end

return function(row)
  for _, format in ipairs({ "rle", "cells", "mc" }) do
    row("read " .. format, function()
      local text = soup():encode(format)
      return asRate(
        text,
        measure.seconds(function()
          life.parse(text)
        end)
      )
    end)

    row("write " .. format, function()
      local plane = soup()
      return asRate(
        plane:encode(format),
        measure.seconds(function()
          plane:encode(format)
        end)
      )
    end)
  end
end
