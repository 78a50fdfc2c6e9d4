-- Sort rules into dying, stable, chaotic and explosive.
local command = require("life.command")
local life = require("life")

local BATCH <const>, MOST_RULES <const> = 64, 1 << 20
local LIMITS <const> = { generations = 2000, maxPopulation = 4000 }
local LONG_LIFE <const> = 200
local CLASSES <const> = { "dying", "stable", "chaotic", "explosive" }

local parser = command.parser(
  "survey",
  "Run a few 16 x 16 soups in each rule. A rule is explosive if one of them passes 4000 cells "
    .. "within 2000 generations; dying if all vanish; stable if they settle within 200 "
    .. "generations on average; and otherwise chaotic.",
  "life survey --min B3/S --max B3678/S012345678",
  "life survey --min /2/4 --max 345/234/4",
  "life survey --list --rule Bosco --rule 'Star Wars'",
  "life survey --rules isotropic --sample 1000 --list --format csv"
)
command.addRules(parser)
parser
  :option("--rule", "A rule of any kind, instead of a range. Give it once for each.")
  :argname("R")
  :count("*")
  :convert(command.rule)
parser
  :option("--sample", "Try this many rules at random, instead of all.")
  :argname("N")
  :convert(command.integer(1, MOST_RULES))
parser
  :option("--soups", "How many soups for each rule.", "8")
  :argname("N")
  :convert(command.integer(1))
parser:option("--seed", "Chooses the soups and the sample.", "soup"):argname("S")
parser:flag("--list", "Print each rule, instead of each class.")

---@param rule string
---@param search table
---@return string class
local function classify(rule, search)
  local lifetime, survivors = 0, 0
  for i = 0, search.soups - 1 do
    local soup = life.soup(search.seed .. i):setRule(rule)
    local lifespan, limit = soup:lifespan(LIMITS)
    if limit == "maxPopulation" then return "explosive" end
    lifetime = lifetime + (lifespan or LIMITS.generations)
    survivors = survivors + (lifespan and soup:after(lifespan):countAlive() or 1)
  end
  return survivors == 0 and "dying" or lifetime < LONG_LIFE * search.soups and "stable" or "chaotic"
end

---A Generations rule as the two-state rule that it is built on, and its states. Any other stays.
---@param rule? string
---@return string? rule
---@return string? states
local function withoutAgeing(rule)
  local survivals, births, states = (rule or ""):match("^([%d%l-]*)/([%d%l-]*)/(%d+)$")
  return states and ("B%s/S%s"):format(births, survivals) or rule, states
end

---@param options table
---@return string[] rules
---@return table parameters
local function rulesOfRange(options)
  local min, minStates = withoutAgeing(options.min)
  local max, maxStates = withoutAgeing(options.max)
  if min and max and minStates ~= maxStates then
    parser:error("--min and --max must have the same number of states")
  end
  local states = math.tointeger(minStates or maxStates)
  local range = command.rules(parser, { min = min, max = max, rules = options.rules })
  local count = math.min(options.sample or math.maxinteger, range:count())
  if count > MOST_RULES then
    parser:error("the range has too many rules to try all: use --sample")
  end
  local function aged(rule)
    return states and life.rule(("%s/C%d"):format(rule, states)) or rule
  end
  command.check(parser, life.Plane, { rule = aged(range.max) })
  local rules = range:sample(count, options.seed)
  for i, rule in ipairs(rules) do
    rules[i] = aged(rule)
  end
  return rules, { min = aged(range.min), max = aged(range.max), family = range.family }
end

---@param options table
---@return string[] rules
---@return table parameters
local function listedRules(options)
  if options.min or options.max or options.rules or options.sample then
    parser:error("--rule lists the rules, so --min, --max, --rules and --sample have no use")
  end
  for _, rule in ipairs(options.rule) do
    command.check(parser, life.Plane, { rule = rule })
  end
  return options.rule, { listed = options.rule }
end

---@param options table
---@return life.SearchPlan
local function plan(options)
  local rules, search = (options.rule[1] and listedRules or rulesOfRange)(options)
  local count, batch = #rules, search.listed and 1 or BATCH
  search.rules, search.soups, search.seed = count, options.soups, options.seed
  return {
    parameters = search,
    count = (count - 1) // batch + 1,
    total = count,
    work = function(item)
      local classes = {}
      for i = (item - 1) * batch + 1, math.min(item * batch, count) do
        classes[rules[i]] = classify(rules[i], search)
      end
      return classes
    end,
  }
end

---@param a table<string, string>
---@param b table<string, string>
---@return table<string, string>
local function combine(a, b)
  for rule, class in pairs(b) do
    a[rule] = class
  end
  return a
end

---@param classes table<string, string>
---@param search table
---@param options table
---@return life.Findings
local function findings(classes, search, options)
  local rules, totals, bars = {}, {}, { x = CLASSES, y = {} }
  for rule, class in pairs(classes) do
    rules[#rules + 1] = { rule = rule, class = class, length = #rule }
  end
  command.sort(rules, "length", "rule")
  for i, class in ipairs(CLASSES) do
    local total = { class = class, rules = 0 }
    for _, row in ipairs(rules) do
      if row.class == class then
        total.rules, total.example = total.rules + 1, total.example or row.rule
      end
    end
    totals[i], bars.y[i] = total, total.rules
  end
  local which = search.listed and "listed rules"
    or ("%s rules from %s to %s"):format(search.family, search.min, search.max)
  return {
    title = "A survey of rules",
    summary = ("%d %s, with %d soups each."):format(#rules, which, search.soups),
    columns = options.list and { "rule", "class" } or { "class", "rules", "example" },
    rows = options.list and rules or totals,
    plot = life.plot(bars, { title = "Rules in each class" }),
    picture = function(row)
      local rule = row.rule or row.example
      return rule and life.soup(search.seed .. 0):setRule(rule):after(40)
    end,
  }
end

command.runSearch(
  parser,
  { name = "survey", plan = plan, combine = combine, findings = findings, viewOptions = { "list" } }
)
