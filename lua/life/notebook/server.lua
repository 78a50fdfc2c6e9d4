-- The process of the kernel that speaks Jupyter's protocol. It answers the heartbeat and the
-- control socket at any time, and hands the requests about code to the runner, one at a time.
local Output = require("life.notebook.output")
local core = require("life.core")
local life = require("life")
local link = require("life.link")
local wire = require("life.notebook.wire")
local zeromq = require("life.zeromq")

local server = {}

local IDLE_SECONDS <const> = 1
local ASKED_AGAIN_SECONDS <const> = 0.05
local END_OF_INPUT <const> = "\4" -- Ctrl-D
local SOCKET_KINDS <const> =
  { shell = "router", control = "router", stdin = "router", iopub = "publisher", hb = "replier" }

local RUNNERS_REQUESTS <const> = {
  execute_request = true,
  complete_request = true,
  inspect_request = true,
  is_complete_request = true,
}

---The requests whose reply is always the same.
local FIXED_REPLIES <const> = {
  comm_info_request = { status = "ok", comms = wire.EMPTY },
  history_request = { status = "ok", history = {} },
  interrupt_request = { status = "ok" },
  kernel_info_request = {
    status = "ok",
    protocol_version = wire.PROTOCOL,
    implementation = "life",
    implementation_version = life.version,
    banner = ("life %s on %s. Type help() for a tour."):format(life.version, _VERSION),
    language_info = {
      name = "lua",
      version = _VERSION:match("[%d.]+"),
      mimetype = "text/x-lua",
      file_extension = ".lua",
    },
  },
}

---See src/host/zeromq.h.
---@class life.Socket
---@field send fun(self: life.Socket, frames: string[])
---@field receive fun(self: life.Socket): string[]?

---@class life.Server
---@field sockets table<string, life.Socket>
---@field correspondent life.Correspondent
---@field channel integer
---@field pipes table<string, integer> by the name of the stream, until it ends
---@field output life.CellOutput of the latest cell
---@field request? life.Message that the runner is working on
---@field isAsking? boolean whether the user has been asked for a line
---@field owesAnswer? boolean whether the runner waits to hear if that line has come
---@field isEnding? boolean
local Server = {}
Server.__index = Server

---@param kind string
---@param json string
---@param parent? life.Message
function Server:publish(kind, json, parent)
  self.sockets.iopub:send(self.correspondent:frames(kind, json, parent, { kind }))
end

---@param state "starting"|"busy"|"idle"
---@param parent? life.Message
function Server:announce(state, parent)
  self:publish("status", wire.encode({ execution_state = state }), parent)
end

---@param socket life.Socket
---@param request life.Message
---@param json string
function Server:reply(socket, request, json)
  socket:send(self.correspondent:frames(request.kind:gsub("request$", "reply"), json, request))
  self:announce("idle", request)
end

---@param socket life.Socket
---@return life.Message?
function Server:receive(socket)
  local frames = socket:receive()
  local message = frames and self.correspondent:read(frames)
  if frames and not message then
    io.stderr:write("life: ignored a message without a true signature\n")
  end
  return message
end

---@param request? life.Message
function Server:beginOutput(request)
  self.output = Output.new(function(kind, json)
    if request and not request.content.silent then self:publish(kind, json, request) end
  end)
end

function Server:shutDown()
  self.isEnding = true
  if self.request then link.interrupt() end
end

-- From Jupyter

---Answers a request that does not need the runner.
---@param socket life.Socket
---@param request life.Message
function Server:answer(socket, request)
  local content = FIXED_REPLIES[request.kind]
  if request.kind == "interrupt_request" then link.interrupt() end
  if request.kind == "shutdown_request" then
    content = { status = "ok", restart = request.content.restart == true }
    self:shutDown()
  end
  if not content then return self:announce("idle", request) end
  self:reply(socket, request, wire.encode(content))
end

function Server:takeControlRequest()
  local request = self:receive(self.sockets.control)
  if not request then return end
  self:announce("busy", request)
  self:answer(self.sockets.control, request)
end

---@param request life.Message?
---@param isAborted? boolean whether it waited behind a cell that has failed
function Server:takeShellRequest(request, isAborted)
  if not request then return end
  self:announce("busy", request)
  if not RUNNERS_REQUESTS[request.kind] then return self:answer(self.sockets.shell, request) end
  if isAborted then return self:reply(self.sockets.shell, request, '{"status":"aborted"}') end
  if request.kind == "execute_request" then self:beginOutput(request) end
  self.request = request
  link.send(
    self.channel,
    wire.join(request.kind, wire.encode({ request.content, request.metadata }))
  )
end

---@return life.Message[]
function Server:receiveWaitingRequests()
  local shell, requests = self.sockets.shell, {}
  while zeromq.wait({ shell }, 0)[shell] do
    requests[#requests + 1] = self:receive(shell)
  end
  return requests
end

-- Input. The runner asks again and again for a line, so that it can be interrupted in between.

---@param kind "line"|"end"|"not yet"
---@param line? string
function Server:answerInput(kind, line)
  self.owesAnswer, self.isAsking = false, kind == "not yet"
  link.send(self.channel, wire.join(kind, line))
end

function Server:askForInput()
  local request, stdin = assert(self.request), self.sockets.stdin
  if request.content.allow_stdin == false then return self:answerInput("end") end
  self.owesAnswer = true
  if self.isAsking then return end
  while stdin:receive() do -- an answer that came too late for an earlier cell
  end
  self.output:flush()
  stdin:send(self.correspondent:frames("input_request", '{"prompt":"","password":false}', request))
  self.isAsking = true
end

function Server:passInput()
  local message = self:receive(self.sockets.stdin)
  local line = message and message.kind == "input_reply" and message.content.value
  if type(line) ~= "string" then return self:answerInput("not yet") end
  self:answerInput(line == END_OF_INPUT and "end" or "line", line)
end

-- From the runner

function Server:drainPipes()
  for stream, pipe in pairs(self.pipes) do
    local bytes = link.drain(pipe)
    self.pipes[stream] = bytes and pipe
    if bytes and bytes ~= "" then self.output:write(stream, bytes) end
  end
end

---@param json string
function Server:finishRequest(json)
  local request = assert(self.request)
  self.request, self.isAsking, self.owesAnswer = nil, false, false
  self.output:finish()
  local stopsOthers = request.kind == "execute_request"
    and not request.content.silent
    and request.content.stop_on_error ~= false
    and assert(wire.decode(json)).status ~= "ok"
  -- Before the reply, or a cell that is sent in answer to it might be taken for one that waits.
  local aborted = stopsOthers and self:receiveWaitingRequests() or {}
  self:reply(self.sockets.shell, request, json)
  for _, other in ipairs(aborted) do
    self:takeShellRequest(other, true)
  end
end

---@return boolean hasEnded whether the runner is gone
function Server:hearRunner()
  local kind, json = wire.split(link.receive(self.channel))
  self:drainPipes()
  if kind == "reply" then
    self:finishRequest(json)
  elseif kind == "input" then
    self:askForInput()
  elseif kind then
    self.output:pass(kind, json)
    link.send(self.channel, wire.join("passed"))
  elseif self.request then
    local content = wire.errorContent("the kernel has ended, and its variables are lost")
    self.output:pass("error", wire.encode(content))
    self:finishRequest(wire.encode(content))
  end
  return kind == nil
end

-- The loop

---Waits for whatever comes next, and deals with it.
---@return boolean hasEnded
function Server:turn()
  local sockets = self.sockets
  local sources = { sockets.hb, sockets.control, self.channel }
  sources[#sources + 1] = self.owesAnswer and sockets.stdin
    or not (self.request or self.isEnding) and sockets.shell
    or nil
  for _, pipe in pairs(self.pipes) do
    sources[#sources + 1] = pipe
  end
  local seconds = self.output:secondsLeft()
    or self.owesAnswer and ASKED_AGAIN_SECONDS
    or IDLE_SECONDS
  local ready = zeromq.wait(sources, seconds)
  self:drainPipes()
  if self.output:secondsLeft() == 0 then self.output:flush() end
  if ready[sockets.hb] then sockets.hb:send(sockets.hb:receive() or {}) end
  if ready[sockets.control] then self:takeControlRequest() end
  if ready[sockets.shell] and not self.isEnding then
    self:takeShellRequest(self:receive(sockets.shell))
  end
  if self.owesAnswer then self:passInput() end
  return ready[self.channel] and self:hearRunner()
end

---A test of whether the Jupyter that started the kernel has died without shutting it down.
---@return fun(): boolean
local function orphanTest()
  local folder = "/proc/" .. (os.getenv("JPY_PARENT_PID") or "self")
  local existed = core.fileKind(folder) ~= nil
  return function()
    return existed and not core.fileKind(folder)
  end
end

---Returns when the runner has ended.
---@param connection life.Connection
---@param channel integer
---@param pipes table<string, integer>
function server.run(connection, channel, pipes)
  local correspondent, sockets = wire.correspondent(connection.key), {}
  local fields = { sockets = {}, correspondent = correspondent, channel = channel, pipes = pipes }
  local self = setmetatable(fields, Server)
  for name, kind in pairs(SOCKET_KINDS) do
    self.sockets[name] = zeromq.bind(kind, connection.endpoints[name])
    sockets[#sockets + 1] = self.sockets[name]
  end
  self:beginOutput()
  self:announce("starting")
  local isOrphan = orphanTest()
  repeat
    if not self.isEnding and isOrphan() then self:shutDown() end
    if self.isEnding and not self.request then link.send(channel, wire.join("shutdown")) end
  until self:turn()
  zeromq.finish(sockets)
end

return server
