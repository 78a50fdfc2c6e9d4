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

---Unless -g says otherwise, a pattern with more cells than this is only watched for a short cycle.
local HUGE <const>, SHORT_RUN <const> = 100000, 256

---The generations in which a seed settles, and its ash goes through all its phases.
---@param seed life.Plane
---@param limits life.Limits
---@return integer
local function wholeStory(seed, limits)
  local settling, period = 0, 1
  for _, object in ipairs(seed:objects(limits)) do
    local own, step = object:identify().period, period
    while period % own ~= 0 do
      period = period + step
    end
    settling = object:getGeneration() - seed:getGeneration()
  end
  return settling + period
end

---@param pattern life.Pattern|life.Plane
---@param generations? integer
---@return table row
local function study(pattern, generations)
  local isHuge = pattern:countAlive() > HUGE and not generations
  local limits = { generations = isHuge and SHORT_RUN or generations }
  local rule, found = pattern:getRule(), pattern:identify(limits)
  local row = found.start == 0 and found --[[@as table]] or { limit = found.limit }
  local span = found.start and found.start + found.period
  if not row.kind and not isHuge then
    row.lifespan, row.limit = pattern:lifespan(limits)
  end
  local hasRange = life.rules("isotropic"):contains(rule)
  if row.lifespan and pattern.census then
    row.ash = command.describeCensus(pattern:census(limits), rule)
    if hasRange and not span then
      span = wholeStory(pattern --[[@as life.Plane]], limits)
    end
  end
  row.kind = row.kind or row.lifespan and "seed" or "unknown"
  if span and hasRange then
    local rules = pattern:ruleRange(span)
    row.minRule, row.maxRule = rules.min, rules.max
  end
  row.rule, row.cells = rule, pattern:countAlive()
  return row
end

command.run(parser, function(options)
  local rows = {}
  for i, text in ipairs(options.pattern) do
    rows[i] = study(command.pattern(text, options.rule), options.generations)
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
