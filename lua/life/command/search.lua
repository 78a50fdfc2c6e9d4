-- What the search commands share: shards, result files, merging, and showing the findings.
local command = require("life.command")
local core = require("life.core")
local life = require("life")
local merging = require("life.checkpoints.merging")
local printable = require("life.text").printable
local rules = require("life.checkpoints.rules")
local runItems = require("life.checkpoints.run")
local spans = require("life.checkpoints.spans")

---The length of a `batch` run follows the speed, so its result must not depend on where runs are
---cut, as it would if it used `math.random`.
---@class life.SearchPlan
---@field parameters table Plain data: all that the result depends on.
---@field count integer
---@field work fun(item: integer, last: any): any
---@field batch? integer With it, `work` does a run of up to so many items, from `item` to `last`.
---@field inTurn? boolean With it, `work` runs in the caller, and also takes the result so far.
---@field toClose? any Is closed when the items are done, or with the error that stops them.
---@field total? number What the progress bar counts to, if not `count`.

---@class life.Findings
---@field title string
---@field summary string
---@field columns string[]
---@field rows table<string, any>[]
---@field text? string Stands for the table in the text format.
---@field screenful? integer The most rows in the text format, for a command that has --all.
---@field data? { columns: string[], rows: table[] } Stands for the table in CSV and JSON.
---@field picture? fun(row: table): life.Pattern? For a report: by default the row's `rle`.
---@field plot? life.Plot For a report.

---@class life.SearchCommand
---@field name string
---@field plan fun(options: table): life.SearchPlan Not called for --merge.
---@field combine? fun(a: any, b: any): any By default, the union of two tables.
---@field findings fun(result: table, parameters: table, options: table): life.Findings
---@field direct? fun(options: table) Runs in its place, unless a shared option is given.
---@field method? integer To be raised when a change to the script alters what an item gives.
---@field upgrade? fun(parameters: table) Brings those of an older file up to date.
---@field viewOptions? string[] Those of its own that only `findings` reads, and so go with --merge.

local MOST_REPORT_ROWS <const> = 500

---The least method of each search. Raise it above the script's own, and say so in the changelog,
---when a change to the library alters what an item gives. They are kept here because a user's copy
---of a command changes with the library too.
local METHODS <const> = { catalyze = 3, census = 2, collide = 3, methuselahs = 2, survey = 2 }

---@param text string
---@return integer[]? shard
---@return string? problem
local function toShard(text)
  local i, n = text:match("^(%d+)/(%d+)$")
  i, n = math.tointeger(tonumber(i)), math.tointeger(tonumber(n))
  if i and n and i >= 1 and i <= n then return { i, n } end
  return nil, ("expected a shard I/N, with I from 1 to N, got '%s'"):format(printable(text))
end

---Catches a mix-up of -o with the options for the findings. The search itself tries the file, since
---one that is finished need not be written.
---@param path string
---@return string? path
---@return string? problem
local function resultPath(path)
  local extension = path:lower():match("%.(%a+)$")
  if path ~= "-" and extension ~= "csv" and extension ~= "html" then return path end
  return nil, "-o saves the work in a JSON file; for the findings, see --format and --report"
end

---@param path string
---@return string? path
---@return string? problem
local function reportPath(path)
  if path == "-" then return nil, "--report needs a file, since the findings are printed" end
  return command.output("page")(path)
end

---@param a table
---@param b table
---@return table
local function union(a, b)
  for key, value in pairs(b) do
    a[key] = value
  end
  return a
end

---@param parser table
local function addOptions(parser)
  parser:option("--shard", "Do only the I-th of N parts."):argname("I/N"):convert(toShard)
  parser
    :option("-o --output", "Save the work to this file, and resume from it.")
    :argname("FILE")
    :convert(resultPath)
  parser:option("--merge", "Join saved parts, instead of searching."):argname("FILE"):args("+")
  parser:flag("--partial", "With --merge, print what there is even if parts are missing.")
  parser
    :option("--report", "Also write the findings as a web page.")
    :argname("FILE")
    :convert(reportPath)
  command.addFormat(parser)
end

---Refuses an option that --merge would ignore, since the user expects it to have an effect.
---@param parser table
---@param definition life.SearchCommand
---@param options table
local function refuseIgnored(parser, definition, options)
  local usual = parser:parse({})
  local useful =
    { "merge", "partial", "report", "format", table.unpack(definition.viewOptions or {}) }
  for _, key in ipairs(useful) do
    usual[key] = options[key]
  end
  for key, value in pairs(options) do
    local isUnusedList = type(value) == "table" and next(value) == nil
    if value ~= usual[key] and not isUnusedList then
      local name = key:gsub("_", "-")
      parser:error(("--merge only reads its files, so '%s' has no use"):format(name))
    end
  end
end

---@param definition life.SearchCommand
---@param options table
---@return life.SearchState
---@return table parameters
---@return string? caveat if the result is not the whole search's
local function merge(definition, options)
  local extras = { name = definition.name, upgrade = definition.upgrade }
  local joined = merging.join(options.merge, definition.combine or union, extras)
  local parameters, gaps = rules.usableParameters(joined), merging.describeGaps(joined)
  if not gaps then return joined, parameters end
  if not options.partial then error(gaps .. "; add the missing parts, or give --partial", 0) end
  warn(gaps)
  local items = command.counted(joined.count, "item")
  return joined,
    parameters,
    ("Incomplete, with %d of %s done"):format(spans.size(joined.done), items)
end

---@param definition life.SearchCommand
---@param options table
---@return life.SearchState
---@return table parameters
---@return string? caveat if the result is not the whole search's
local function run(definition, options)
  local plan = definition.plan(options)
  local _ <close> = plan.toClose
  local state = runItems({
    name = definition.name,
    parameters = plan.parameters,
    count = plan.count,
    work = plan.work,
    combine = definition.combine or union,
    shard = options.shard,
    file = options.output,
  }, {
    weight = plan.total and plan.total / plan.count,
    method = math.max(METHODS[definition.name] or 1, definition.method or 1),
    batch = plan.batch,
    inTurn = plan.inTurn,
    upgrade = definition.upgrade,
  })
  local shard = options.shard or { 1, 1 }
  local caveat = ("Only shard %d of %d"):format(shard[1], shard[2])
  return state, plan.parameters, shard[2] > 1 and caveat or nil
end

---@param rule any
---@return fun(row: table): life.Pattern?
local function pictureOfRle(rule)
  local options = { rule = type(rule) == "string" and pcall(life.rule, rule) and rule or nil }
  return function(row)
    return row.rle and life.parse(row.rle, options)
  end
end

---The picture comes first, and the RLE, which is long and says the same, last.
---@param names string[]
---@param hasPictures boolean
---@return string[]
local function reportColumns(names, hasPictures)
  local columns, last = { hasPictures and "picture" or nil }, nil
  for _, name in ipairs(names) do
    if name == "rle" then
      last = name
    else
      columns[#columns + 1] = name
    end
  end
  columns[#columns + 1] = last
  return columns
end

---@param findings life.Findings
---@param path string
local function writeReport(findings, path)
  local page, rows = life.report(findings.title):text(findings.summary), {}
  if findings.plot then page:plot(findings.plot) end
  local hasPictures = false
  for i = 1, math.min(#findings.rows, MOST_REPORT_ROWS) do
    local row = findings.rows[i]
    rows[i] = { picture = findings.picture(row) }
    hasPictures = hasPictures or rows[i].picture ~= nil
    for _, column in ipairs(findings.columns) do
      rows[i][column] = row[column]
    end
  end
  local columns = reportColumns(findings.columns, hasPictures)
  local cut = ("The first %d of %d rows"):format(#rows, #findings.rows)
  if rows[1] then
    page:table(rows, { columns = columns, caption = #rows < #findings.rows and cut or nil })
  end
  page:save(path)
end

---An empty table does not say what was searched, or whether it proves anything, so the summary then
---goes to standard error.
---@param findings life.Findings
---@param format "text"|"csv"|"json"
local function printFindings(findings, format)
  local data = findings.data or findings
  if format ~= "text" then
    if #data.rows == 0 then io.stderr:write(printable(findings.summary), "\n") end
    return command.printTable(data.columns, data.rows, format)
  end
  print(printable(findings.summary))
  if #findings.rows == 0 then return end
  print()
  if findings.text then return print(findings.text) end
  local shown = math.min(#findings.rows, findings.screenful or math.maxinteger)
  command.printTable(findings.columns, table.move(findings.rows, 1, shown, 1, {}))
  if shown < #findings.rows then
    print(("\nThe first %d of %d rows; --all prints the rest."):format(shown, #findings.rows))
  end
end

---@param parser table
---@param definition life.SearchCommand
return function(parser, definition)
  addOptions(parser)
  command.run(parser, function(options)
    local report = options.report and core.fileStamp(options.report)
    for _, path in ipairs(options.merge or { options.output }) do
      if path == options.report or report and report == core.fileStamp(path) then
        parser:error("--report would overwrite the saved work")
      end
    end
    if options.partial and not options.merge then parser:error("--partial goes with --merge") end
    local usesFiles = options.shard or options.output or options.merge or options.report
    if definition.direct and not usesFiles and options.format == "text" then
      return definition.direct(options)
    end
    if options.merge then refuseIgnored(parser, definition, options) end
    local state, parameters, caveat = (options.merge and merge or run)(definition, options)
    local findings = definition.findings(state.result or {}, parameters, options)
    if type(state.method) == "string" then -- an earlier release added them up
      findings.summary = "By mixed methods: " .. findings.summary
    end
    if caveat then findings.summary = caveat .. ": " .. findings.summary end
    findings.picture = findings.picture or pictureOfRle(parameters.rule)
    -- The report comes first, since printing ends the program if its reader stops, as head does.
    local isWritten, problem = true, nil
    if options.report then
      isWritten, problem = pcall(writeReport, findings, options.report)
    end
    printFindings(findings, options.format)
    if not isWritten then error(problem, 0) end
  end)
end
