-- Searches by constraints, until the first pattern or the proof that there is none.
local measure = require("bench.measure")

local MIRROR <const> = "flipColumns"
-- stylua: ignore
local SEARCHES <const> = {
  { "c/4 diagonal in 4 x 4", { rows = 4, columns = 4, period = 4, dRow = 1, dColumn = 1 } },
  { "period 5 in 7 x 8, mirrored", { rows = 7, columns = 8, period = 5, invariantUnder = MIRROR } },
  { "c/3 in 6 x 16", { rows = 6, columns = 16, period = 3, dRow = 1 } },
  { "no c/3 in 12 x 7", { rows = 12, columns = 7, period = 3, dRow = 1 } },
  { "no period 3 in 6 x 6", { rows = 6, columns = 6, period = 3 } },
  { "no 2c/5 in 10 x 11, mirrored",
    { rows = 10, columns = 11, period = 5, dRow = 2, invariantUnder = MIRROR } },
  { "c/5 in 5 x 5, tlife", { rule = "tlife", rows = 5, columns = 5, period = 5, dRow = 1 } },
  { "43 still cells in 9 x 9", { rows = 9, columns = 9, minPopulation = 43 } },
  { "no 44 still cells in 9 x 9", { rows = 9, columns = 9, minPopulation = 44 } },
}

return function(row)
  local function timed(name, work)
    row(name, function()
      return measure.asTime(measure.seconds(work))
    end)
  end

  for _, search in ipairs(SEARCHES) do
    timed(search[1], function()
      life.searchPatterns(search[2])()
    end)
  end

  for _, side in ipairs({ 5, 7 }) do
    timed(("all still patterns in %d x %d"):format(side, side), function()
      for _ in life.searchPatterns({ rows = side, columns = side }) do
      end
    end)
  end

  timed("the acorn 4 generations back", function()
    life.pattern("acorn"):predecessor({ generations = 4, margin = 3 })
  end)
end
