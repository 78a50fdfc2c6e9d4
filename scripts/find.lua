-- Find still lifes, oscillators and spaceships that fit a box.
local command = require("life.command")
local life = require("life")

local MOST <const> = 0x7fffffff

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
    .. "Ships move down, and diagonal ones also to the right.",
  "life find --speed c/3 --rows 6 --columns 16",
  "life find --period 5 --rows 7 --columns 8 --symmetry flipColumns",
  "life find --rows 4 --columns 4 --all"
)
for _, option in ipairs({
  { "--rows", "The height of the box.", required = true },
  { "--columns", "Its width.", required = true },
  { "--period", "By default 1, or that of --speed, of which it may be a multiple." },
  { "--min-population", "The fewest cells in the phase that is printed." },
  { "--max-population", "The most." },
  { "--seconds", "Give up after this long." },
}) do
  local added = parser:option(option[1], option[2]):argname("N"):convert(command.integer(1, MOST))
  if option.required then added:count(1) end
end
parser:option("--speed", "Such as c/3, 2c/5, c/4d or (2,1)c/6."):argname("V"):convert(readSpeed)
parser:option("--rule", "A two-state rule.", "B3/S23"):argname("R"):convert(command.rule)
parser
  :option(
    "--symmetry",
    "flipColumns, flipRows, rotate180, rotate90, transpose or antitranspose. It may be repeated."
  )
  :argname("NAME")
  :count("*")
parser:mutex(
  parser:option("--count", "Print N different ones."):argname("N"):convert(command.integer(1)),
  parser:flag("--all", "Print all different ones.")
)

---@param options table
---@return life.PatternSearchOptions
local function queryOf(options)
  local speed = options.speed or { period = 1, dRow = 0, dColumn = 0 }
  local period = options.period or speed.period
  if period % speed.period ~= 0 then
    parser:error(("at this speed, --period must be a multiple of %d"):format(speed.period))
  end
  return {
    rows = options.rows,
    columns = options.columns,
    period = period,
    dRow = speed.dRow * (period // speed.period),
    dColumn = speed.dColumn * (period // speed.period),
    rule = options.rule,
    invariantUnder = options.symmetry,
    minPopulation = options.min_population,
    maxPopulation = options.max_population,
    distinct = true,
    seconds = options.seconds,
  }
end

---What is looked for, in words.
---@param query life.PatternSearchOptions
---@return string
local function kindOf(query)
  if query.dRow == 0 then
    return query.period == 1 and "still life" or ("period %d oscillator"):format(query.period)
  end
  local distance = query.dRow == 1 and "" or query.dRow
  local direction = query.dColumn == 0 and " orthogonal" or " diagonal"
  if query.dColumn ~= 0 and query.dColumn ~= query.dRow then
    distance, direction = ("(%d,%d)"):format(query.dRow, query.dColumn), ""
  end
  return ("%sc/%d%s spaceship"):format(distance, query.period, direction)
end

command.run(parser, function(options)
  local query, count = queryOf(options), 0
  for found in command.check(parser, life.searchPatterns, query) do
    local pattern = found:normalized()
    pattern:getInfo().name = found:identify().name
    pattern:getInfo().comments =
      { kindOf(query) .. ", " .. command.counted(found:countAlive(), "cell") }
    io.write(count > 0 and "\n" or "", pattern:encode("rle")):flush()
    count = count + 1
    if not options.all and count == (options.count or 1) then return end
  end
  if count > 0 then return end
  local isNarrowed = #options.symmetry > 0 or query.minPopulation or query.maxPopulation
  local box = command.counted(query.rows, "row")
    .. " and "
    .. command.counted(query.columns, "column")
  print(("There is no %s%s in %s."):format(isNarrowed and "such " or "", kindOf(query), box))
end)
