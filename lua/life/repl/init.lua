-- The REPL: reads entries for the evaluator, and prints what comes of them.
-- docs/repl.md is its manual.
local Evaluator = require("life.repl.evaluator")
local complete = require("life.repl.complete")
local core = require("life.core")
local files = require("life.repl.files")
local history = require("life.repl.history")
local interpret = require("life.repl.entry").interpret
local life = require("life")
local pasted = require("life.repl.pasted")
local show = require("life.repl.show")
local terminal = require("life.terminal")
local trace = require("life.repl.trace")

local repl = {}

local SLOW_SECONDS <const> = 0.5

---See src/host/editor.h.
---@class life.Editor
---@field read fun(self: life.Editor, prompt: string): string?
---@field hasMore fun(self: life.Editor): boolean
---@field configure fun(self: life.Editor, line: string)
---@field remember fun(self: life.Editor, entry: string)

---@class life.Session: life.LineSource, life.Audience
---@field evaluator life.Evaluator
---@field paint life.Paint for standard error
---@field lines string[] of the entry being typed
---@field unread? string a line that was read with the entry before its own
---@field editor? life.Editor
---@field historyPath? string
---@field lastEntry? string
local Session = {}
Session.__index = Session

---@param style "bold"|"faint"|"red"
---@param text string
function Session:say(style, text)
  io.stdout:flush()
  io.stderr:write(self.paint(style, text), "\n")
end

---Ends a line that output, or the echo of Ctrl-C, has left open. A row of spaces wraps unless the
---cursor is at the margin, so no question to the terminal is needed.
function Session:freshLine()
  io.stdout:flush()
  if not self.editor or terminal.isDumb() then return end
  io.stderr:write((" "):rep((select(2, terminal.size(io.stderr)))) .. "\r\27[J")
end

-- Reading

---Pasting and Tab need the editor, so the command `edit` is left out.
function Session:readEditrc()
  local path = os.getenv("EDITRC") or (os.getenv("HOME") or "") .. "/.editrc"
  local file <close> = io.open(path)
  for line in (file and file:read("a") or ""):gmatch("[^\r\n]+") do
    local name = (line:match("%S+") or "#"):gsub("^life:", "")
    if not name:find("^#") and not name:find("edit$") then
      self.editor:configure((line:gsub("^%s*life:", "")))
    end
  end
end

function Session:startEditing()
  self.editor = require("life.editor").open(function(text, moreWaiting)
    local before = table.concat(self.lines, "\n") .. "\n" .. text
    return complete.onTab(before, self.evaluator.scope:visible(), moreWaiting)
  end)
  self:readEditrc()
  self.historyPath = files.userPath("XDG_STATE_HOME", ".local/state", "life/history")
  for _, entry in ipairs(self.historyPath and history.read(self.historyPath) or {}) do
    self.editor:remember(entry)
    self.lastEntry = entry
  end
end

---@return string?
function Session:readLine()
  local unread = self.unread
  self.unread = nil
  if unread then return unread end
  local prompt = #self.lines == 0 and "life>" or "  ..."
  if self.editor then
    return self.editor:read(self.paint("green", prompt):gsub("\27.-m", "\1%0\1") .. " ")
  end
  io.stdout:flush()
  if core.isTerminal(io.stdin) then io.stderr:write(prompt, " ") end
  return io.stdin:read("l")
end

---@return boolean
function Session:hasMore()
  if self.editor then return self.editor:hasMore() end
  return not core.isTerminal(io.stdin)
end

---@param entry string
function Session:remember(entry)
  if not self.editor or not entry:find("%S") or entry == self.lastEntry then return end
  self.lastEntry = entry
  self.editor:remember(entry)
  if self.historyPath then history.append(self.historyPath, entry) end
end

---Reads lines until they make a whole entry, or the input ends.
---@return string?
function Session:readEntry()
  self.lines = {}
  self:freshLine()
  local entry, isPattern
  repeat
    local line = self:readLine()
    if not line and core.isTerminal(io.stdin) then io.stderr:write("\n") end
    if not line then break end
    self.lines[#self.lines + 1] = line
    entry = table.concat(self.lines, "\n")
    isPattern = self.evaluator:isPattern(entry)
  until isPattern or not select(2, interpret(entry))
  if isPattern then
    entry, self.unread = pasted.readRest(entry, self)
  end
  self.lines = {}
  return entry and entry:match("^.*%S") or entry
end

-- Running

---@param values table
function Session.show(_, values)
  show.output(values)
end

---@param failure life.Failure
function Session:fail(failure)
  self:freshLine()
  self:say("red", trace.headline(failure))
  for _, frame in ipairs(failure.frames) do
    self:say("faint", "  at " .. frame)
  end
end

---@param text string
function Session:remark(text)
  self:say("faint", text)
end

---Returns at the end of input. Ctrl-C at the prompt leaves it by an error. The words exit and quit
---end it too, unless they are the user's variables.
function Session:loop()
  core.setInterrupted(false)
  for entry in self.readEntry, self do
    local word = entry:match("^%s*(%l+)%(?%)?$")
    if (word == "exit" or word == "quit") and not self.evaluator.scope:has(word) then return end
    self:remember(entry)
    local start = life.clock()
    self.evaluator:run(entry)
    local seconds = life.clock() - start
    if seconds >= SLOW_SECONDS then self:remark(("took %.2f s"):format(seconds)) end
  end
end

---Runs until the input ends.
function repl.run()
  local session = setmetatable({ paint = terminal.painter(io.stderr), lines = {} }, Session)
  session.evaluator = Evaluator.new(session)
  if core.isTerminal(io.stdin) then
    local greeting = "life %s on %s. Type help() for a tour; Ctrl-D leaves."
    session:say("faint", greeting:format(life.version, _VERSION))
    if core.isTerminal(io.stderr) then session:startEditing() end
  end
  session.evaluator:runStartupFile()
  repeat
    local ended, problem = core.guard(session.loop, function(problem)
      io.stderr:write(core.isInterrupted() and "^C\n" or "")
      return problem
    end, session)
    if not ended and not core.isInterrupted() then error(problem, 0) end
  until ended
end

return repl
