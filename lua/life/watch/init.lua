-- life.watch: joins a viewer to the terminal.
local Player = require("life.watch.player")
local Screen = require("life.watch.screen")
local Viewer = require("life.watch.viewer")
local core = require("life.core")
local expect = require("life.expect")
local terminal = require("life.terminal")

local watch = {}

local optionChecks = {
  speed = expect.number(Player.SLOWEST, Player.FASTEST),
  paused = expect.boolean,
  style = expect.oneOf("blocks", "braille"),
}

---How long the rest of an escape sequence may take to arrive.
local ESCAPE_SECONDS <const> = 0.05

local arrows = { A = "up", B = "down", C = "right", D = "left" }
local keyNames = { ["\r"] = "enter", ["\n"] = "enter", ["\27"] = "escape" }

---@param bytes string
---@return string[] keys as Viewer:press takes them
local function decodeKeys(bytes)
  local keys, at = {}, 1
  while at <= #bytes do
    local sequence = bytes:match("^\27[[O][ -?]*[@-~]", at) or bytes:match("^\27[^\27]", at)
    local key = sequence or bytes:sub(at, at)
    keys[#keys + 1] = #key > 2 and arrows[key:sub(-1)] or keyNames[key] or key
    at = at + #key
  end
  return keys
end

---@param viewer life.Viewer
---@param read fun(seconds?: number): string?, boolean
---@param write fun(text: string)
local function show(viewer, read, write)
  local screen, size = Screen.new(), nil
  while not viewer.done do
    local rows, columns = terminal.size(io.stdout)
    if size ~= rows .. "x" .. columns then screen:forget() end
    size = rows .. "x" .. columns
    write(screen:update(viewer:frame(rows, columns)))
    local bytes, disturbed = read(viewer.player:wait())
    if not bytes then return end
    if bytes:find("\27[[O]?[ -?]*$") then bytes = bytes .. (read(ESCAPE_SECONDS) or "") end
    if disturbed or bytes:find("\f") then screen:forget() end
    for _, key in ipairs(decodeKeys(bytes)) do
      if not viewer.done then viewer:press(key) end
    end
    if viewer.player:wait() == 0 and not viewer.done then viewer:tick() end
  end
end

---@param pattern life.Pattern
---@param options? life.WatchOptions
---@return life.Pattern
function watch.watch(pattern, options)
  expect.pattern(pattern, "pattern")
  options = expect.options(options, optionChecks)
  local viewer = Viewer.new(pattern, options, terminal.hasColour(io.stdout))
  if os.getenv("TERM") == "dumb" then
    expect.fail("watch needs a terminal that can draw, not TERM=dumb")
  end
  local shown = core.withScreen(function(read, write)
    show(viewer, read, write)
  end)
  if not shown then expect.fail("watch needs a terminal for its keys and its standard output") end
  return viewer.pattern
end

return watch
