-- What commands share: reading the command line, reporting failure and printing tables.
-- Users copy commands and change them, so this module is public: see docs/commands.md.
--
--   local parser = command.parser("size", "Print the population.", "life size glider")
--   parser:argument("pattern", command.PATTERN_HELP)
--   command.addFormat(parser)
--   command.run(parser, function(options)
--     local row = { population = command.pattern(options.pattern):countAlive() }
--     command.printTable({ "population" }, { row }, options.format)
--   end)
local core = require("life.core")
local life = require("life")
local patternArgument = require("life.command.pattern_argument")
local printable = require("life.text").printable
local printableLines = require("life.text").printableLines
local readRule = require("life.command.rule_argument")
local reading = require("life.patterns.reading")

local command = {}

local FAILURE <const>, USAGE <const> = 1, 2
local TABLE_WRITERS <const> =
  { text = "life.text.aligned", csv = "life.text.csv", json = "life.text.json" }

---The files that the command line names for writing.
---@type string[]
local outputs = {}

command.PATTERN_HELP = "A file, - for standard input, a bundled name, an apgcode or RLE text."

---The names that `transformed` takes.
---@type string[]
command.ORIENTATIONS = core.orientations

command.counted = require("life.text").counted
command.printable = printable
command.isTerminal = core.isTerminal
command.unmarked = core.unmarked

---A message without its places in the library and the bundled scripts, which tell users nothing.
---@param problem any
---@return string
local function plainMessage(problem)
  local message = tostring(problem):gsub("\nstack traceback:.*", "")
  for _, folder in ipairs({ "life", "scripts" }) do
    message = message:gsub("%f[^%s\0]" .. folder .. "/[%w/_]+%.lua:%d+: ", "")
  end
  return printableLines(message)
end

---@param parser table
---@param message string
local function usageError(parser, message)
  local early = message:match("^unknown option '(%-%-threads)")
    or message:match("^unknown option '(%-%-memory)")
  if early then message = ("%s is an option of life, and goes before the command"):format(early) end
  io.stderr:write(parser:get_usage(), "\n\nlife: ", printableLines(message), "\n")
  os.exit(USAGE, true)
end

---An argparse parser. Wrong usage, and `parser:error(message)`, end the program with status 2.
---@param name string
---@param description string
---@param ... string examples of the command's use
---@return table parser
function command.parser(name, description, ...)
  local heading = select("#", ...) > 1 and "Examples:" or "Example:"
  local parser = require("argparse")("life " .. name, description)
  parser:help_description_margin(26)
  parser:epilog(table.concat({ heading, ... }, "\n   ")):help_max_width(80):usage_max_width(80)
  parser.error = usageError
  local layOut = parser.get_help
  function parser:get_help() -- argparse would push "-g N," to the right, over the longer spelling
    return (layOut(self):gsub("\n   ( +)(%-%a %S+,)", "\n   %2%1"))
  end
  return parser
end

---Calls `main` with the options of the command line. An error ends the program with its message
---and status 1.
---@param parser table
---@param main fun(options: table)
function command.run(parser, main)
  local ok, problem = pcall(main, parser:parse(arg))
  if ok then return end
  io.stdout:flush()
  io.stderr:write("life: ", plainMessage(problem), "\n")
  os.exit(FAILURE, true)
end

---A converter, for argparse's `convert`, that takes whole numbers such as 1000000 or 1e6.
---@param least integer
---@param most? integer
---@return fun(text: string): integer?, string?
function command.integer(least, most)
  return function(text)
    local value = not text:find("[xX]") and math.tointeger(tonumber(text))
    if value and value >= least and value <= (most or value) then return value end
    local range = most and ("from %d to %d"):format(least, most) or ("from %d up"):format(least)
    return nil, ("expected a whole number %s, got '%s'"):format(range, printable(text))
  end
end

---A converter that gives a rule's canonical spelling. It also takes a .rule or a .lua file.
---@param text string
---@return string? rule
---@return string? problem
function command.rule(text)
  local ok, result = pcall(readRule, text)
  if ok then return result end
  return nil, plainMessage(result)
end

---A rule's name, without what tells it apart from others of that name in this process.
---@param rule string
---@return string
function command.ruleName(rule)
  return require("life.checkpoints.rules").plainName(rule)
end

---A converter for the name of a file to write, so that a slip is found before the work and not
---after it. It lets "-" pass, which the command must take for standard output.
---@param kind? "pattern"|"page" if the name must suit `Pattern:save` or `Report:save`
---@return fun(path: string): string?, string?
function command.output(kind)
  return function(path)
    if path == "-" then return path end
    if kind == "page" and not require("life.report").isPagePath(path) then
      return nil, "the name of a report must end in .html"
    end
    local ok, problem = pcall(core.checkOutput, path, kind == "pattern")
    if not ok then return nil, plainMessage(problem) end
    outputs[#outputs + 1] = path
    return path
  end
end

---The pattern that a PATTERN argument stands for, in another rule if one is given. A rule with a
---grid suffix puts the cells in the middle of that grid.
---@param text string
---@param rule? string
---@return life.Pattern
function command.pattern(text, rule)
  local pattern = patternArgument.read(text, reading.optionsFor(rule), outputs)
  return patternArgument.inRule(pattern, rule)
end

---As `command.pattern`, for an analysis. It looks through marks, and never drops one that acts.
---@param text string
---@param rule? string
---@return life.Pattern
function command.subject(text, rule)
  local pattern = patternArgument.read(text, { rule = reading.optionsFor(rule).rule }, outputs)
  return core.unmarked(patternArgument.inRule(core.unmarked(pattern), rule))
end

---Whether it is on the whole plane, and so neither a Board nor a tube.
---@param pattern life.Pattern
---@return boolean
function command.isUnbounded(pattern)
  return not (pattern --[[@as life.Plane]]):getTopology()
end

---Whether it is a tube or a strip.
---@param pattern life.Pattern
---@return boolean
function command.isTube(pattern)
  return core.patternType(pattern) == "Plane" and not command.isUnbounded(pattern)
end

---An empty Plane in the rule of an option, for work that is done on the whole plane.
---@param parser table
---@param rule? string
---@return life.Plane
function command.emptyPlane(parser, rule)
  local plane = command.check(parser, life.Plane, { rule = rule })
  if plane:getTopology() then
    parser:error("the search is on the plane, so its rule takes no grid")
  end
  return plane
end

---As `command.subject`, for work that is done on the plane. It refuses a tube, and a grid that was
---asked for or whose edges are joined. Other edges are only the frame of a picture.
---@param text string
---@param rule? string
---@return life.Plane
function command.plane(text, rule)
  if rule and rule:find(":") then
    error("the search is on the plane, so --rule takes no grid", 0)
  end
  local pattern = command.subject(text, rule)
  local board = pattern --[[@as life.Board]]
  if board.isWrapping and board:isWrapping() then
    local message = "the search is on the plane, and cannot honour the joined edges of %s in %s"
    error(message:format(board:getTopology(), printable(text)), 0)
  end
  if command.isTube(pattern) then
    local message = "the search is on the plane, and cannot honour the edges of %s in %s"
    error(message:format(board:getTopology(), printable(text)), 0)
  end
  return pattern:toPlane()
end

---Adds the option --format.
---@param parser table
function command.addFormat(parser)
  parser:option("--format", "How to print the table.", "text"):choices({ "text", "csv", "json" })
end

---Prints a table. Each row has its cells under the columns' names; other keys are ignored.
---@param columns string[]
---@param rows table<string, any>[]
---@param format? "text"|"csv"|"json"
function command.printTable(columns, rows, format)
  local shown = require("life.text.layout").picked(rows, columns)
  require(TABLE_WRITERS[format or "text"]).write(io.stdout, shown)
end

---Adds the options --rules, --min and --max, which `command.rules` reads.
---@param parser table
function command.addRules(parser)
  parser
    :option("--rules", "The family: lifelike or isotropic. By default the least that will do.")
    :argname("FAMILY")
    :choices({ "lifelike", "isotropic" })
  parser:option("--min", "Only rules with all of this one."):argname("R"):convert(command.rule)
  parser:option("--max", "Only rules within this one."):argname("R"):convert(command.rule)
end

---Calls `fn` with the arguments, and takes an error for wrong usage.
---@param parser table
---@param fn function|table
---@param ... any
---@return any result
function command.check(parser, fn, ...)
  local ok, result, lackedMemory = core.try(fn, ...)
  if lackedMemory then error(result, 0) end
  return ok and result or parser:error(plainMessage(result))
end

---The range that the options of `command.addRules` ask for.
---@param parser table
---@param options table
---@return life.RuleRange
function command.rules(parser, options)
  local all = life.rules("lifelike")
  return command.check(
    parser,
    life.rules,
    options.min or all.min,
    options.max or all.max,
    options.rules
  )
end

---The cells as one line of RLE, without a header, wherever the pattern lies. On a triangular grid
---it has an empty first column if the cells would otherwise be read upside down.
---@param pattern life.Pattern
---@return string
function command.cells(pattern)
  local cells = pattern:encode("rle"):match("%f[^\n\0]x = [^\n]*([^!]*!)"):gsub("%s", "")
  -- A single row of state letters would be taken for a word.
  if cells:find("^[^$]*%u[^$]*$") then cells = cells:gsub("!", "$!") end
  local top, left = pattern:getBounds()
  if top and (top + left) % 2 == 1 and life.ruleInfo(pattern:getRule()).grid == "triangular" then
    return "b" .. cells:gsub("%$", "$b")
  end
  return cells
end

---An object's common name, if it has one in this rule.
---@param apgcode string
---@param rule string
---@return string?
function command.objectName(apgcode, rule)
  return apgcode:find("^x") and life.parse(apgcode, reading.optionsFor(rule)):identify().name or nil
end

---A census in words, such as "2 block, 1 glider" or "nothing".
---@param census table<string, integer>
---@param rule string
---@return string
function command.describeCensus(census, rule)
  local rows, texts = {}, {}
  for apgcode, count in pairs(census) do
    rows[#rows + 1] = { count = count, name = command.objectName(apgcode, rule) or apgcode }
  end
  for i, row in ipairs(command.sort(rows, "-count", "name")) do
    texts[i] = row.count .. " " .. row.name
  end
  return #texts > 0 and table.concat(texts, ", ") or "nothing"
end

---A census as a cell of a table: an object in JSON, and elsewhere as `describeCensus` gives it.
---@param census table<string, integer>
---@param rule string
---@return table cell
function command.censusCell(census, rule)
  local words = command.describeCensus(census, rule)
  return setmetatable({}, {
    __tostring = function()
      return words
    end,
    __tojson = function()
      return require("life.text.json").object(census)
    end,
  })
end

---Sorts rows by the named cells, each descending if it has a minus sign, and returns them.
---@generic T: table
---@param rows T[]
---@param ... string
---@return T[]
function command.sort(rows, ...)
  local keys, descending = {}, {}
  for i, key in ipairs({ ... }) do
    keys[i], descending[i] = key:match("^%-?(.*)"), key:sub(1, 1) == "-"
  end
  table.sort(rows, function(a, b)
    for i, key in ipairs(keys) do
      if a[key] ~= b[key] then return (a[key] < b[key]) ~= descending[i] end
    end
    return false
  end)
  return rows
end

---Runs a search as a command. See life.SearchCommand.
---@param parser table
---@param definition life.SearchCommand
function command.runSearch(parser, definition)
  require("life.command.search")(parser, definition)
end

return command
