-- Find still lifes, oscillators and spaceships that fit a box, and spaceships of any length.
local BandSearch = require("life.find.band_search")
local bands = require("life.find.bands")
local box = require("life.find.box")
local command = require("life.command")
local deadline = require("life.find.deadline")
local finds = require("life.find.finds")
local life = require("life")

local MOST <const> = 0x7fffffff
---In so many parts a long search is saved.
local MANY_PARTS <const> = 64

---Reads a speed such as c/3, 2c/5, c/4d or (2,1)c/6.
---@param text string
---@return { period: integer, dRow: integer, dColumn: integer }?
---@return string? problem
local function readSpeed(text)
  local distance, rest = text:match("^(.-)c(.*)$")
  local period, direction = (rest or "?"):match("^/?(%d*)([do]?)$")
  if period then
    local down, across = distance:match("^%((%d+),(%d+)%)$")
    down = down or distance:match("^%d+$") or distance == "" and "1" or ""
    local speed = {
      period = command.integer(1, MOST)(rest:find("^/") and period or period == "" and "1" or ""),
      dRow = command.integer(1, MOST)(down),
      dColumn = command.integer(0, MOST)(across or direction == "d" and down or "0"),
    }
    if speed.period and speed.dRow and speed.dColumn then return speed end
  end
  local wanted = "expected a speed such as c/3, 2c/5, c/4d or (2,1)c/6, got '%s'"
  return nil, wanted:format(command.printable(text))
end

local parser = command.parser(
  "find",
  "Print a still life, an oscillator or a spaceship as RLE, or say that there is none. "
    .. "A whole period of it fits the box, with the distance that it moves. "
    .. "Without a box, a ship may have any length, in a band of --width or in ever wider ones. "
    .. "Ships move down, and diagonal ones also to the right.",
  "life find --speed 2c/5",
  "life find --speed c/10 --width 10",
  "life find --speed c/3 --rows 6 --columns 16",
  "life find --period 5 --rows 7 --columns 8 --symmetry flipColumns",
  "life find --rows 4 --columns 4 --all",
  "life find --rows 6 --columns 6 --all --shard 1/2 -o first.json"
)
for _, option in ipairs({
  { "--rows", "The height of the box." },
  { "--columns", "Its width." },
  { "--width", "In place of a box: the full width of a band, in columns or diagonals." },
  { "--period", "By default 1, or that of --speed, of which it may be a multiple." },
  { "--min-population", "The fewest cells in the phase that is printed, in a box." },
  { "--max-population", "The most." },
  { "--seconds", "Give up after this long." },
  {
    "--parts",
    "The pieces that are saved: 64 for a band or with --all, and else one per shard.",
  },
}) do
  parser:option(option[1], option[2]):argname("N"):convert(command.integer(1, MOST))
end
parser:option("--speed", "Such as c/3, 2c/5, c/4d or (2,1)c/6."):argname("V"):convert(readSpeed)
parser:option("--rule", "A two-state rule.", "B3/S23"):argname("R"):convert(command.rule)
parser
  :option(
    "--symmetry",
    "For a band: odd, even, gutter or asymmetric. For a box, where it may be repeated: "
      .. "flipColumns, flipRows, rotate180, rotate90, transpose, antitranspose, "
      .. "or a name such as D8_1 that fits."
  )
  :argname("NAME")
  :count("*")
parser:flag("--gutter", "Mirror the band in a line of dead cells.")
parser:flag("--fleets", "With --speed, also print ships that only fly side by side.")
parser:mutex(
  parser:option("--count", "Print N different ones."):argname("N"):convert(command.integer(1)),
  parser:flag("--all", "Print all different ones.")
)

---What a box and a band share.
---@param options table
---@return life.PatternSearchOptions
local function motionOf(options)
  local speed = options.speed or { period = 1, dRow = 0, dColumn = 0 }
  local period = options.period or speed.period
  if period % speed.period ~= 0 then
    parser:error(("at this speed, --period must be a multiple of %d"):format(speed.period))
  end
  return {
    period = period,
    dRow = speed.dRow * (period // speed.period),
    dColumn = speed.dColumn * (period // speed.period),
    rule = options.rule,
    single = options.speed and not options.fleets or nil,
  }
end

---@param options table
---@return integer? most nil for all
local function mostOf(options)
  return not options.all and (options.count or 1) or nil
end

---@param options table
---@return boolean
local function isForBands(options)
  local hasBox = options.rows or options.columns
  if hasBox and (options.width or options.gutter) then
    parser:error("--width and --gutter are for a band, which has no --rows or --columns")
  end
  if options.width and not options.speed then parser:error("--width needs a --speed") end
  return options.speed and not hasBox
end

---@param options table
---@return string? name
local function bandSymmetryOf(options)
  local name = options.symmetry[1]
  if #options.symmetry > 1 then parser:error("a band takes one --symmetry") end
  if not options.gutter then return name end
  if name == "even" or name == "asymmetric" then
    parser:error(("a band with a gutter cannot be %s"):format(name))
  end
  -- Any other name must be one of the band's mirror.
  if name then command.check(parser, bands.choose, motionOf(options), 1, name) end
  return "gutter"
end

---@param options table
---@param parts integer
---@return life.BandSearch
local function bandSearchOf(options, parts)
  local query, symmetry = motionOf(options), bandSymmetryOf(options)
  if query.dColumn ~= 0 and query.dColumn ~= query.dRow then
    parser:error("an oblique ship needs a box: give --rows and --columns")
  end
  if options.min_population or options.max_population then
    parser:error("a bound on the population needs a box: give --rows and --columns")
  end
  if options.shard and not options.width then parser:error("--shard needs a --width or a box") end
  local list = command.check(parser, bands.choose, query, options.width, symmetry)
  command.check(parser, life.searchPatterns, bands.queryIn(query, list[1]))
  return BandSearch.new({
    query = query,
    bands = list,
    parts = parts,
    most = mostOf(options),
    deadline = deadline.after(options.seconds),
    namesBands = options.width ~= nil and not symmetry,
    isShard = options.shard ~= nil and options.shard[2] > 1,
    output = options.format == "text" and io.stdout or io.stderr,
  })
end

---@param options table
---@return life.PatternSearchOptions
local function boxQueryOf(options)
  for _, side in ipairs({ "rows", "columns" }) do
    if not options[side] then parser:error(("missing option '--%s'"):format(side)) end
  end
  local query = motionOf(options)
  query.rows, query.columns, query.distinct = options.rows, options.columns, true
  query.invariantUnder = command.check(parser, box.turns, options)
  query.minPopulation, query.maxPopulation = options.min_population, options.max_population
  return query
end

---Prints each find as soon as it is there.
---@param options table
local function printAtOnce(options)
  if isForBands(options) then return bandSearchOf(options, 1):printAtOnce() end
  local query, count = boxQueryOf(options), 0
  query.seconds = options.seconds
  for found in command.check(parser, life.searchPatterns, query) do
    io.write(count > 0 and "\n" or "", finds.titledRle(found, query)):flush()
    count = count + 1
    if count == mostOf(options) then return end
  end
  if count > 0 then return end
  local isNarrowed = #query.invariantUnder > 0 or query.minPopulation or query.maxPopulation
  local kind = (isNarrowed and "such " or "") .. finds.kindOf(query)
  print(("There is no %s in %s."):format(kind, box.describe(query)))
end

---@param query life.PatternSearchOptions
---@param most? integer
---@return life.FindResult
local function searchBox(query, most)
  local result, count = finds.none(), 0
  for found in life.searchPatterns(query) do
    local key, row = finds.rowOf(found)
    result.rows[key], count = row, count + 1
    if count == most then break end
  end
  return result
end

---@param options table
---@return life.SearchPlan
local function planBox(options)
  local query, most = boxQueryOf(options), mostOf(options)
  command.check(parser, life.searchPatterns, query)
  local parts = options.parts
    or options.all and MANY_PARTS
    or options.shard and options.shard[2]
    or 1
  local limit, parameters = deadline.after(options.seconds), boxQueryOf(options) --[[@as table]]
  parameters.most, parameters.parts = most, parts
  return {
    parameters = parameters,
    count = parts,
    work = function(item)
      query.part, query.seconds = { item, parts }, deadline.secondsLeft(limit)
      local ok, result = pcall(searchBox, query, most)
      return ok and result or deadline.raise(limit, result)
    end,
  }
end

---@param options table
---@return life.SearchPlan
local function planBands(options)
  local shards = options.shard and options.shard[2] or 1
  local isSplit = options.output or options.shard
  local parts = options.parts or isSplit and math.max(MANY_PARTS, shards) or 1
  local search, parameters = bandSearchOf(options, parts), motionOf(options) --[[@as table]]
  parameters.bands, parameters.most, parameters.parts = search.bands, search.most, parts
  return {
    parameters = parameters,
    count = #search.bands * parts,
    inTurn = true,
    toClose = search,
    work = function(item, earlier)
      return search:work(item, earlier or finds.none())
    end,
  }
end

---@param options table
---@return life.SearchPlan
local function plan(options)
  return (isForBands(options) and planBands or planBox)(options)
end

---@param result life.FindResult
---@param search table
---@param options table
---@return life.Findings
local function findings(result, search, options)
  local all, texts, kind = {}, {}, finds.kindOf(search)
  if not result.rows then result = finds.none() end
  for _, row in pairs(result.rows) do
    all[#all + 1] = row
  end
  local rows =
    table.move(command.sort(all, "cells", "rle"), 1, math.min(search.most or #all, #all), 1, {})
  for i, row in ipairs(options.format == "text" and rows or {}) do
    texts[i] = finds.titledRle(life.parse(row.rle, { rule = search.rule }), search)
  end
  local counted = command.counted(#rows, kind)
  return {
    title = ("Search for %ss in %s"):format(kind, command.ruleName(search.rule)),
    summary = search.bands and BandSearch.summary(counted, search.bands, search.parts, result)
      or ("%s in %s."):format(counted, box.describe(search)),
    columns = { "apgcode", "name", "cells", "rle" },
    rows = rows,
    text = table.concat(texts, "\n"):sub(1, -2),
  }
end

command.runSearch(parser, {
  name = "find",
  plan = plan,
  combine = finds.combine,
  findings = findings,
  direct = printAtOnce,
})
