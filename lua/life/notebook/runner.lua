-- The process of the kernel that has the user's variables. It runs cells, and answers the questions
-- about code.
local Evaluator = require("life.repl.evaluator")
local bundles = require("life.notebook.bundles")
local complete = require("life.repl.complete")
local core = require("life.core")
local help = require("life.help")
local interpret = require("life.repl.entry").interpret
local isLua = require("life.repl.entry").isLua
local link = require("life.link")
local printableLines = require("life.text").printableLines
local progress = require("life.terminal.progress")
local referents = require("life.repl.referents")
local show = require("life.repl.show")
local trace = require("life.repl.trace")
local wire = require("life.notebook.wire")

local runner = {}

---@class life.Runner: life.Audience
---@field channel integer
---@field evaluator life.Evaluator
---@field count integer the cells so far
---@field hasStarted? boolean whether the start-up file has run
---@field error? table the content of the present cell's error
---@field progressId? string of the present cell's line of progress
---@field typed string what the user has typed and no cell has read
---@field ignoresInput? boolean
---@field input file*
local Runner = {}
Runner.__index = Runner

---@param kind string
---@param content? table
---@return string kind of the server's answer
---@return string body
function Runner:tell(kind, content)
  local message = wire.join(kind, content and wire.encode(content))
  local answer, body = wire.split(link.exchange(self.channel, message))
  return answer or os.exit(false), body
end

-- What a cell gives

---@param values table as from table.pack
---@param isResult? boolean whether they are the cell's values
function Runner:display(values, isResult)
  local list = bundles.of(values)
  for i, data in ipairs(list) do
    local count = isResult and i == #list and self.count or nil
    local content = { data = data, metadata = wire.EMPTY, execution_count = count }
    self:tell(count and "execute_result" or "display_data", content)
  end
end

---@param values table
function Runner:show(values)
  self:display(values, true)
end

---@param failure life.Failure
function Runner:fail(failure)
  local lines = { ("\27[31m%s\27[0m"):format(trace.headline(failure)) }
  for i, frame in ipairs(failure.frames) do
    lines[i + 1] = "  at " .. frame
  end
  local name = failure.isInterrupt and "Interrupt" or "Error"
  self.error = { ename = name, evalue = printableLines(failure.message), traceback = lines }
end

---@param text string
function Runner.remark(_, text)
  io.stderr:write(text, "\n")
end

---As in a terminal, all the bars of a cell share one line.
---@param text string? nil to leave the line empty
function Runner:drawProgress(text)
  local kind = self.progressId and "update_display_data" or "display_data"
  self.progressId = self.progressId or ("progress-%d-%s"):format(self.count, os.time())
  local data, transient = { ["text/plain"] = text or "" }, { display_id = self.progressId }
  self:tell(kind, { data = data, metadata = wire.EMPTY, transient = transient })
end

---@param most integer
---@return string bytes for standard input; none at its end
function Runner:readInput(most)
  while self.typed == "" and not self.ignoresInput and not core.isInterrupted() do
    local answer, line = self:tell("input")
    if answer == "end" then break end
    if answer == "line" then self.typed = line .. "\n" end
  end
  local bytes = self.typed:sub(1, most)
  self.typed = self.typed:sub(most + 1)
  return bytes
end

---Drops the rest of a line that an earlier cell read only in part.
function Runner:dropInput()
  self.ignoresInput = true
  pcall(self.input.read, self.input, "a")
  self.ignoresInput = false
end

-- Requests

---The start-up file runs with the first cell, where its output and its errors can be seen.
---@param code string
function Runner:runCell(code)
  if not self.hasStarted then
    self.hasStarted = true
    self.evaluator:runStartupFile()
    if self.error then io.stderr:write(table.concat(self.error.traceback, "\n"), "\n") end
    self.error = nil
  end
  self.evaluator.count = self.count - 1
  self.evaluator:run(code)
end

---The values of the expressions that a front end asks for along with a cell.
---@param expressions table<string, string>
---@return table<string, table> answers
function Runner:valuesOf(expressions)
  local answers = setmetatable({}, getmetatable(wire.EMPTY))
  for name, expression in pairs(expressions) do
    local ok, result = link.interruptibly(function()
      local chunk = assert(self.evaluator.scope:load("return " .. expression, "=expression"))
      return bundles.of(table.pack((chunk())))[1]
    end)
    answers[name] = ok and { status = "ok", data = result, metadata = wire.EMPTY }
      or wire.errorContent(tostring(result))
  end
  return answers
end

---@param request table
---@param metadata table
---@return table reply
function Runner:execute(request, metadata)
  self.evaluator.scope:enterCell(type(metadata.cellId) == "string" and metadata.cellId or nil)
  if not request.silent and request.store_history ~= false then self.count = self.count + 1 end
  self.error, self.progressId = nil, nil
  self:dropInput()
  local ok, problem = link.interruptibly(function()
    self:tell("execute_input", { code = request.code, execution_count = self.count })
    self:runCell(request.code)
  end)
  if not ok then
    self:fail({ message = tostring(problem), frames = {}, isInterrupt = problem == "interrupted" })
  end
  if self.error then self:tell("error", self.error) end
  local reply = self.error
    or { payload = {}, user_expressions = self:valuesOf(request.user_expressions or {}) }
  reply.status, reply.execution_count = self.error and "error" or "ok", self.count
  return reply
end

---Jupyter counts characters.
---@param request table
---@return integer bytes before the cursor
local function cursorOf(request)
  return (utf8.offset(request.code, request.cursor_pos + 1) or #request.code + 1) - 1
end

---@param request table
---@return table reply
function Runner:complete(request)
  local before = request.code:sub(1, cursorOf(request))
  local words, start = complete.candidates(before, self.evaluator.scope:visible())
  return {
    status = "ok",
    matches = words,
    cursor_start = request.cursor_pos - utf8.len(start),
    cursor_end = request.cursor_pos,
    metadata = wire.EMPTY,
  }
end

---@param request table
---@return table reply
function Runner:inspect(request)
  local visible = self.evaluator.scope:visible()
  local text = help.textOn(referents.atCursor(request.code, cursorOf(request), visible))
  local data = text and { ["text/plain"] = text } or wire.EMPTY
  return { status = "ok", found = text ~= nil, data = data, metadata = wire.EMPTY }
end

---@param request table
---@return table reply
function Runner:judgeCompleteness(request)
  local code = request.code
  local isPattern = self.evaluator:isPattern(code)
  -- As in the REPL, an empty line ends a pattern that has no end of its own.
  local isOpen = isPattern
    and not (code:find("!") or code:find("^%s*x[spq]") or code:find("\n%s*$"))
  if isOpen or not isPattern and select(2, interpret(code)) then
    return { status = "incomplete", indent = "" }
  end
  return { status = (isPattern or isLua(code)) and "complete" or "invalid" }
end

local HANDLERS <const> = {
  execute_request = Runner.execute,
  complete_request = Runner.complete,
  inspect_request = Runner.inspect,
  is_complete_request = Runner.judgeCompleteness,
}

---@param kind string
---@param json string a list of the request's content and its metadata
---@return table reply
function Runner:answer(kind, json)
  local ok, result = pcall(function()
    local request, metadata = table.unpack((assert(wire.decode(json))))
    assert(type(request.code) == "string", "the request has no code")
    return HANDLERS[kind](self, request, metadata)
  end)
  return ok and result or wire.errorContent(tostring(result))
end

---Makes the library's output and input go through the notebook.
function Runner:takeOver()
  io.stdout:setvbuf("no")
  function show.output(values)
    self:display(values)
  end
  function progress.drawElsewhere(text)
    self:drawProgress(text)
  end
  self.input = link.reader(function(most)
    return self:readInput(most)
  end)
  rawset(io, "stdin", self.input)
  io.input(self.input)
end

---Returns when the kernel is shut down.
---@param channel integer
function runner.run(channel)
  local self = setmetatable({ channel = channel, count = 0, typed = "" }, Runner)
  self.evaluator = Evaluator.new(self)
  self:takeOver()
  local kind, json = wire.split(link.receive(channel))
  if not kind then os.exit(false) end -- The server has said why it could not start.
  while kind ~= "shutdown" do
    kind, json = self:tell("reply", self:answer(kind, json))
  end
end

return runner
