-- How to read a text whose cells are to go into a pattern of a known rule.
local reading = {}

---A text that names no rule may have this one's states, and the marks of a History rule are kept
---only for another such rule.
---@param rule? string with or without a grid suffix
---@return life.LoadOptions
function reading.optionsFor(rule)
  rule = rule and rule:match("[^:]*")
  return { rule = rule, marks = rule and rule:find("History$") ~= nil }
end

return reading
