-- Errors as the REPL shows them: the message, and then only the user's own frames.
local core = require("life.core")
local hints = require("life.help.hints")
local inspect = require("life.repl.inspect")
local printable = require("life.text").printable
local printableLines = require("life.text").printableLines

local trace = {}

local MOST_FRAMES <const>, MOST_LEVELS <const>, LONGEST_LINE <const> = 10, 200, 60
local LONGEST_MESSAGE <const> = 10000

---The code of each entry, under its chunk name.
---@type table<string, string>
trace.entries = {}

---@param frame debuginfo
---@return string
local function describe(frame)
  local place = ("%s:%d"):format(frame.short_src, frame.currentline)
  if frame.name and frame.what == "Lua" then place = place .. " in " .. frame.name end
  local nextLine, line = (trace.entries[frame.source] or ""):gmatch("[ \t]*([^\n]*)"), nil
  for _ = 1, frame.currentline do
    line = nextLine()
  end
  if not line or line == "" then return place end
  if #line > LONGEST_LINE then
    line = line:sub(1, utf8.offset(line, 0, LONGEST_LINE) - 1) .. "..."
  end
  return place .. ": " .. line:gsub("\t", " ")
end

---@param level integer the first, as the caller counts
---@return debuginfo[]
local function userFrames(level)
  local frames = {}
  for at = level + 1, level + MOST_LEVELS do
    local frame = debug.getinfo(at, "Sln")
    if not frame or frame.source == "@life/repl/evaluator.lua" then break end
    if frame.what ~= "C" and not frame.source:find("^@life/") then frames[#frames + 1] = frame end
  end
  return frames
end

---Drops the places at the start of a message that the frames show better, or are not the user's.
---@param message string
---@return string
function trace.withoutPlace(message)
  local rest = message:match("^input#%d+:%d+: (.*)") or message:match("^life/[%w/]+%.lua:%d+: (.*)")
  return rest and trace.withoutPlace(rest) or message
end

---@class life.Failure
---@field message string
---@field frames string[] from the innermost
---@field isInterrupt? boolean

---The first line of a failure, as the REPL and a notebook show it.
---@param failure life.Failure
---@return string
function trace.headline(failure)
  return (failure.isInterrupt and "" or "error: ") .. printableLines(failure.message)
end

---Call it from a message handler.
---@param problem any
---@param visible table<string, any> the variables at the top level
---@return life.Failure
function trace.capture(problem, visible)
  local FAILED <const> = 3
  local message = "interrupted"
  if not core.isInterrupted() then
    message = type(problem) == "string" and hints.explain(problem, visible)
      or inspect.show(problem, { rows = 24, columns = 80 })
  end
  message = table.concat({ inspect.cut(message, LONGEST_MESSAGE) })
  local frames, lines = userFrames(FAILED), {}
  local innermost = trace.entries[frames[1] and frames[1].source]
  local isLineJustTyped = #frames == 1 and innermost and not innermost:find("\n")
  if isLineJustTyped then frames = {} end
  for i = 1, math.min(#frames, MOST_FRAMES) do
    lines[i] = printable(describe(frames[i]))
  end
  if #frames > MOST_FRAMES then lines[#lines + 1] = "..." end
  return { message = trace.withoutPlace(message), frames = lines }
end

return trace
