-- Animate a pattern in the terminal.
local command = require("life.command")
local life = require("life")

local parser = command.parser(
  "watch",
  "Animate a pattern in the terminal. Press ? there for the keys, and q to quit.",
  "life watch acorn --speed 128",
  "life watch sketch.rle --paused -o edited.rle"
)
parser:argument("pattern", command.PATTERN_HELP)
parser:option("--rule", "Run it in this rule."):argname("R"):convert(command.rule)
parser
  :option("--speed", "Generations a second.", "32")
  :argname("N")
  :convert(command.integer(1, 1 << 60))
parser:option("--style", "How to draw cells.", "blocks"):choices({ "blocks", "braille" })
parser:flag("--paused", "Wait for a key before the first step.")
parser:option("-o --output", "Save the pattern as it is when you quit."):argname("FILE")

command.run(parser, function(options)
  local pattern = command.pattern(options.pattern, options.rule)
  local settings = { speed = options.speed, style = options.style, paused = options.paused }
  local last = life.watch(pattern, settings)
  if not options.output then return end
  local saved, problem = pcall(last.save, last, options.output)
  if not saved then
    io.write(last:encode("rle"))
    error(problem .. "; the pattern is printed instead", 0)
  end
end)
