-- Say what a pattern is, or what it becomes.
local command = require("life.command")
local life = require("life")

local parser = command.parser(
  "identify",
  "Print a pattern's kind, period, speed, apgcode and name, and the rules it works in. "
    .. "For a seed, print its lifespan and what it leaves.",
  "life identify 'bo$2bo$3o!'",
  "life identify acorn pulsar --format csv"
)
parser:argument("pattern", command.PATTERN_HELP):args("+")
parser:option("--rule", "Use this rule instead of its own."):argname("R"):convert(command.rule)
parser
  :option("-g --generations", "Give up after this many.")
  :argname("N")
  :convert(command.integer(0))
command.addFormat(parser)

local COLUMNS <const> = {
  "pattern",
  "rule",
  "cells",
  "kind",
  "name",
  "apgcode",
  "period",
  "speed",
  "lifespan",
  "ash",
  "minRule",
  "maxRule",
  "limit",
}

---@param pattern life.Pattern|life.Plane
---@param limits life.Limits
---@return table row
local function study(pattern, limits)
  local rule, found = pattern:getRule(), pattern:identify(limits)
  local row = found.start == 0 and found --[[@as table]] or {}
  if not row.kind then
    row.lifespan, row.limit = pattern:lifespan(limits)
    row.kind = row.lifespan and "seed" or "unknown"
    row.ash = pattern.census and command.describeCensus(pattern:census(limits), rule)
  end
  local span = row.period or row.lifespan and row.lifespan + (found.period or 2)
  if span and life.rules("isotropic"):contains(rule) then
    local rules = pattern:ruleRange(span)
    row.minRule, row.maxRule = rules.min, rules.max
  end
  row.rule, row.cells = rule, pattern:countAlive()
  return row
end

command.run(parser, function(options)
  local rows = {}
  for i, text in ipairs(options.pattern) do
    local pattern = command.pattern(text)
    if options.rule then pattern:setRule(options.rule) end
    rows[i] = study(pattern, { generations = options.generations })
    rows[i].pattern = text
  end
  if options.format ~= "text" then return command.printTable(COLUMNS, rows, options.format) end
  for i, row in ipairs(rows) do -- a table would be too wide for a terminal
    if i > 1 then print() end
    for _, name in ipairs(COLUMNS) do
      if row[name] then print(("%-9s %s"):format(name, command.printable(tostring(row[name])))) end
    end
  end
end)
