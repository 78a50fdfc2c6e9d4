-- Animate or draw a pattern in the terminal.
--
-- To tell the viewer of its files, this command alone uses a module that is not public. A script of
-- your own should call life.watch.
local command = require("life.command")
local watch = require("life.watch")

local parser = command.parser(
  "watch",
  "Animate or draw a pattern in the terminal. Press ? there for the keys, and q to quit.",
  "life watch acorn --speed 128",
  "life watch sketch.rle --paused -o edited.rle",
  "life watch new.rle --rule HighLife"
)
parser
  :argument("pattern", command.PATTERN_HELP .. " With none, or a new file's name, a blank page.")
  :args("?")
parser:option("--rule", "Run it in this rule."):argname("R"):convert(command.rule)
parser
  :option("--speed", "Generations a second.", "32")
  :argname("N")
  :convert(command.integer(1, 1 << 60))
parser:option("--style", "How to draw cells.", "blocks"):choices({ "blocks", "braille" })
parser:flag("--paused", "Wait for a key before the first step.")
parser
  :option("-o --output", "Save the pattern as it is when you quit. With -, print its RLE.")
  :argname("FILE")
  :convert(command.output("pattern"))

local NO_CELLS <const> = "b!"

command.run(parser, function(options)
  local name, prints = options.pattern, options.output == "-"
  local output = not prints and options.output or nil
  local role = name and watch.roleOf(name)
  local isBlank = not name or role == "new"
  local last, isSaved = watch.run(command.pattern(isBlank and NO_CELLS or name, options.rule), {
    speed = options.speed,
    style = options.style,
    paused = options.paused,
    isBlank = isBlank,
    isRuleOpen = isBlank and not options.rule,
    file = output or isBlank and name or nil,
    source = role == "existing" and name or nil,
    output = output,
    dropsResult = not options.output,
  })
  if prints then io.write(last:encode()) end
  if not output or isSaved then return end
  local saved, problem = pcall(last.save, last, output)
  if not saved then
    io.write(last:encode("rle"))
    error(problem .. "; the pattern is printed instead", 0)
  end
end)
