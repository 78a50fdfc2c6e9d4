-- life.watch: joins a viewer to the terminal.
--
--   bytes -> input -> controls (mouse, prompt) -> viewer -> display -> screen -> bytes
--
-- The viewer is made of a history, a player, a camera and its files. The controls also act on it
-- through selection, floating and clipboard, which work with boxes and pieces. The display is made
-- of the overlay, which draws those on the page, and the status line.
local Files = require("life.watch.files")
local Input = require("life.watch.input")
local Player = require("life.watch.player")
local Screen = require("life.watch.screen")
local Viewer = require("life.watch.viewer")
local controls = require("life.watch.controls")
local core = require("life.core")
local display = require("life.watch.display")
local expect = require("life.expect")
local floating = require("life.watch.floating")
local life = require("life")
local printableLines = require("life.text").printableLines
local terminal = require("life.terminal")

local watch = {}

local optionChecks = {
  speed = expect.number(Player.SLOWEST, Player.FASTEST),
  paused = expect.boolean,
  style = expect.oneOf("blocks", "braille"),
  update = expect.func,
}

local INSTEAD <const> = "life.animate makes a GIF, which a notebook plays"
local REDRAW <const> = "\f" -- Ctrl-L

---@param viewer life.Viewer
---@param read life.ReadBytes
---@param write fun(text: string)
local function show(viewer, read, write)
  local input, screen, size = Input.new(read), Screen.new(), nil
  while true do
    local rows, columns = terminal.size(io.stdout)
    if size ~= rows .. "x" .. columns then screen:forget() end
    size = rows .. "x" .. columns
    write(screen:update(display.frame(viewer, rows, columns)))
    local events, disturbed = input:poll(viewer.player:wait())
    if not events then return end
    if disturbed then screen:forget() end
    for _, event in ipairs(events) do
      if event.key == REDRAW then screen:forget() end
      controls.handle(viewer, event)
      if viewer.toTerminal then write(viewer.toTerminal) end
      viewer.toTerminal = nil
      if viewer.done then return end
    end
    if viewer.player:wait() == 0 then viewer:try(Viewer.tick) end
  end
end

---However the viewer ends, a floating piece is kept where it shows.
---@param viewer life.Viewer
local function placeLastPiece(viewer)
  local ok, problem = pcall(floating.place, viewer)
  if ok then return end
  viewer.floating = nil
  io.stderr:write(printableLines(("life: the floating piece is not placed: %s\n"):format(problem)))
end

---@param viewer life.Viewer
---@param closing life.Closing
local function rescueDrawing(viewer, closing)
  local ok, report = pcall(viewer.files.rescue, viewer.files, viewer.history:present(), closing)
  if not ok then report = ("the drawing is lost: %s\n"):format(report) end
  if report then io.stderr:write("life: ", printableLines(report)) end
end

watch.roleOf = Files.roleOf

---As life.watch, for the command, which knows of files too.
---@param pattern life.Pattern
---@param settings life.ViewerSettings
---@return life.Pattern last
---@return boolean isSaved whether the output file is to stay as the user saved it
function watch.run(pattern, settings)
  if os.getenv("TERM") == "dumb" then
    expect.fail("watch needs a terminal that can draw, not TERM=dumb; %s", INSTEAD)
  end
  settings.coloured = terminal.hasColour(io.stdout)
  local viewer = Viewer.new(pattern, settings)
  local files, output, objection = viewer.files, settings.output, nil
  local shown = core.withScreen(function(read, write)
    show(viewer, read, write)
    if not viewer.done then expect.fail("the terminal is gone") end
  end, function(hasQuit, isKilled)
    placeLastPiece(viewer)
    objection = output and files:objection(viewer.history:present(), output)
    rescueDrawing(viewer, {
      isHandedOn = hasQuit and not (isKilled or objection or settings.dropsResult),
      output = output,
      isUnwatched = isKilled or not core.isTerminal(io.stdout),
    })
  end)
  if not shown then
    expect.fail("watch needs a terminal for its keys and its standard output; %s", INSTEAD)
  end
  if objection then error(("%s is not replaced: %s"):format(output, objection), 0) end
  local last = rawequal(viewer:pattern(), pattern) and pattern:clone() or viewer:pattern()
  return last, files:staysAsSaved(viewer.history:present(), output)
end

---@param pattern? life.Pattern|life.WatchOptions
---@param options? life.WatchOptions
---@return life.Pattern
function watch.watch(pattern, options)
  if type(pattern) == "table" and options == nil then
    pattern, options = nil, pattern
  end
  if pattern ~= nil then expect.pattern(pattern, "pattern") end
  local settings = expect.options(options, optionChecks)
  settings.update = expect.inPlace(settings.update)
  settings.isBlank, settings.isRuleOpen = not pattern, not pattern
  settings.dropsResult = not pattern -- A script that opens a blank page may well ignore the result.
  return (
    watch.run(pattern or life.Plane() --[[@as life.Pattern]], settings)
  )
end

return watch
