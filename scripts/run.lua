-- Advance a pattern, and convert, draw or animate it.
local command = require("life.command")
local life = require("life")

local parser = command.parser(
  "run",
  "Advance a pattern and print its generation, population and bounds.",
  "life run acorn -g 5206",
  "life run gun.rle -g 1e9 -o later.mc",
  "life run glider -g 40 -o glider.gif"
)
parser:argument("pattern", command.PATTERN_HELP)
parser
  :option("-g --generations", "How far to advance (default: 0).")
  :argname("N")
  :convert(command.integer(0))
parser
  :option("--rule", "Run it under this rule instead of its own.")
  :argname("R")
  :convert(command.rule)
parser
  :option(
    "-o --output",
    "Save the result as .rle, .cells, .txt, .lif or .mc, each also with .gz; draw it as .png or .svg; or animate the run as .gif."
  )
  :argname("FILE")
command.addFormat(parser)

command.run(parser, function(options)
  local pattern = command.pattern(options.pattern)
  if options.rule then pattern:setRule(options.rule) end
  local animates = options.output and options.output:lower():find("%.gif$")
  if animates then life.animate(pattern, options.output, { generations = options.generations }) end
  pattern:step(options.generations or 0)
  if options.output and not animates then pattern:save(options.output) end

  local row = { generation = pattern:getGeneration(), population = pattern:countAlive() }
  row.top, row.left, row.rows, row.columns = pattern:getBounds()
  local columns = { "generation", "population", "top", "left", "rows", "columns" }
  command.printTable(columns, { row }, options.format)
end)
