-- Rules beyond the Life-like ones, other topologies, and changing the rule.
local draw = require("support.draw")
local measure = require("bench.measure")

local function randomRules(family, count)
  math.randomseed(1)
  local rules = {}
  for i = 1, count do
    rules[i] = draw.rule({ family = family })
  end
  return rules
end

return function(row)
  for _, case in ipairs({
    { "isotropic, B2-a/S12", "B2-a/S12" },
    { "isotropic, random", randomRules("isotropic", 1)[1] },
    { "hexagonal, B2/S34H", "B2/S34H" },
    { "MAP, random", randomRules("map", 1)[1] },
    { "B3/S23 on a Klein bottle", "B3/S23:K2048*,2048" },
  }) do
    row(case[1] .. ", 2048 x 2048", function()
      return measure.asShare(measure.boardSpeed(2048, { rule = case[2], wrapping = true }))
    end)
  end

  for _, family in ipairs({ "lifelike", "isotropic", "map" }) do
    row("setRule, a new " .. family .. " rule", function()
      local board, rules = life.Board(8, 8), randomRules(family, 2000)
      return measure.asTime(measure.each(#rules, function(count)
        for i = 1, count do
          board:setRule(rules[i])
        end
      end))
    end)
  end
end
