-- Advance a pattern, and convert, draw or animate it.
local command = require("life.command")
local life = require("life")

---@param path? string
---@return boolean
local function isAnimation(path)
  return path ~= nil and path:lower():find("%.gif$") ~= nil
end

---@param path string
---@return string? path
---@return string? problem
local function outputPath(path)
  local checked, problem = command.output(not isAnimation(path) and "pattern" or nil)(path)
  return checked, problem and (problem:gsub("must end in one of.*", "%0 .gif"))
end

local parser = command.parser(
  "run",
  "Advance a pattern and print its generation, population and bounds.",
  "life run acorn -g 5206",
  "life run gosper-gun -g 1e9 -o later.mc",
  "life run glider -g 40 -o glider.gif",
  "life run acorn -g 100 -o - | life identify -"
)
parser:argument("pattern", command.PATTERN_HELP)
parser:option("-g --generations", "How far to advance."):argname("N"):convert(command.integer(0))
parser:option("--rule", "Use this rule instead of its own."):argname("R"):convert(command.rule)
parser:option("-o --output"):argname("FILE"):convert(outputPath):description(
  "Save the result as .rle, .cells, .txt, .lif, .mc or .csv, each also with .gz; "
    .. "draw it as .png or .svg; or animate the run as .gif. With -, print only its RLE."
)
command.addFormat(parser)

command.run(parser, function(options)
  local pattern = command.pattern(options.pattern, options.rule)

  local animates = isAnimation(options.output)
  if animates then life.animate(pattern, options.output, { generations = options.generations }) end
  pattern:step(options.generations or 0)
  if options.output == "-" then
    io.write(pattern:encode("rle"))
    return
  end
  if options.output and not animates then pattern:save(options.output) end

  local row = { generation = pattern:getGeneration(), population = pattern:countAlive() }
  row.top, row.left, row.rows, row.columns = pattern:getBounds()
  local columns = { "generation", "population", "top", "left", "rows", "columns" }
  command.printTable(columns, { row }, options.format)
end)
