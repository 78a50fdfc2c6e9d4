-- Jupyter's messages as they travel: signed frames on a socket, and text on the kernel's channel.
local asUtf8 = require("life.text").asUtf8
local core = require("life.core")
local dkjson = require("dkjson")

local wire = {}

wire.PROTOCOL = "5.3"

local DELIMITER <const> = "<IDS|MSG>"
local BLOCK_BYTES <const> = 64 -- of SHA-256
local REMEMBERED <const> = 1 << 16 -- signatures, at the least

---A table that is written as {} although it is empty.
wire.EMPTY = setmetatable({}, { __jsontype = "object" })

---@param value table
---@return string json
function wire.encode(value)
  return asUtf8(dkjson.encode(value) --[[@as string]])
end

---@param json string
---@return table? value nil unless it is an object or a list
function wire.decode(json)
  local ok, value = pcall(dkjson.decode, json)
  return ok and type(value) == "table" and value or nil
end

---The content of a reply or an output that tells of an error outside any cell's code.
---@param problem string
---@return table
function wire.errorContent(problem)
  return { status = "error", ename = "Error", evalue = problem, traceback = { problem } }
end

---A message for the channel between the server and the runner.
---@param kind string
---@param body? string
---@return string
function wire.join(kind, body)
  return kind .. "\n" .. (body or "")
end

---@param text string? as wire.join gave it
---@return string? kind
---@return string body
function wire.split(text)
  return (text or ""):match("^([^\n]*)\n(.*)$")
end

---@class life.Connection
---@field key string
---@field endpoints table<string, string> by the name of the socket

---@param path string
---@return life.Connection
function wire.readConnection(path)
  local file <close> = assert(io.open(path, "rb"))
  local given, endpoints = wire.decode(file:read("a") or "") or {}, {}
  for _, name in ipairs({ "shell", "control", "stdin", "iopub", "hb" }) do
    local port = math.tointeger(given[name .. "_port"])
    if not port or type(given.ip) ~= "string" then
      error(("%s is no connection file of Jupyter: it needs ip and %s_port"):format(path, name), 0)
    end
    local format = given.transport == "ipc" and "ipc://%s-%d" or "tcp://%s:%d"
    endpoints[name] = format:format(given.ip == "localhost" and "127.0.0.1" or given.ip, port)
  end
  local scheme = given.signature_scheme or "hmac-sha256"
  if type(given.key) ~= "string" or given.key == "" or scheme ~= "hmac-sha256" then
    error(path .. " needs a key for hmac-sha256, since the kernel obeys only signed messages", 0)
  end
  return { key = given.key, endpoints = endpoints }
end

---@param text string
---@return string bytes
local function digest(text)
  return (
    core.sha256(text):gsub("..", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  )
end

---The HMAC of RFC 2104, with SHA-256.
---@param key string
---@return fun(text: string): string hexadecimal
function wire.signer(key)
  key = #key > BLOCK_BYTES and digest(key) or key
  local inner, outer = "", ""
  for i = 1, BLOCK_BYTES do
    local byte = key:byte(i) or 0
    inner, outer = inner .. string.char(byte ~ 0x36), outer .. string.char(byte ~ 0x5C)
  end
  return function(text)
    return core.sha256(outer .. digest(inner .. text))
  end
end

---@class life.Message
---@field route string[] the frames that lead a reply back to the sender
---@field kind string
---@field header string as JSON
---@field content table
---@field metadata table

---One side of a conversation.
---@class life.Correspondent
---@field private sign fun(text: string): string
---@field private session string
---@field private sent integer
---@field private received integer
---@field private recent table<string, true> signatures, so that no message is obeyed twice
---@field private earlier table<string, true>
local Correspondent = {}
Correspondent.__index = Correspondent

---@param key string
---@return life.Correspondent
function wire.correspondent(key)
  local session = ("%016x%016x"):format(math.random(0), math.random(0))
  local fields = { sign = wire.signer(key), session = session, sent = 0, received = 0 }
  fields.recent, fields.earlier = {}, {}
  return setmetatable(fields, Correspondent)
end

---@param kind string
---@param json string the content
---@param parent? life.Message what it answers
---@param route? string[] by default, back to the sender of the parent
---@return string[] frames
function Correspondent:frames(kind, json, parent, route)
  self.sent = self.sent + 1
  local header = wire.encode({
    msg_id = self.session .. "_" .. self.sent,
    session = self.session,
    username = "life",
    date = os.date("!%Y-%m-%dT%H:%M:%SZ"),
    msg_type = kind,
    version = wire.PROTOCOL,
  })
  local parts = { header, parent and parent.header or "{}", "{}", json }
  local frames = { table.unpack(route or assert(parent).route) }
  frames[#frames + 1] = DELIMITER
  frames[#frames + 1] = self.sign(table.concat(parts))
  return table.move(parts, 1, #parts, #frames + 1, frames)
end

---Whether a signature is right and has not come before.
---@private
---@param signature string
---@param text string
---@return boolean
function Correspondent:accepts(signature, text)
  -- Both are signed again, so that the time of the comparison tells nothing about the right one.
  if self.sign(signature) ~= self.sign(self.sign(text)) then return false end
  if self.recent[signature] or self.earlier[signature] then return false end
  self.received, self.recent[signature] = self.received + 1, true
  if self.received % REMEMBERED == 0 then
    self.earlier, self.recent = self.recent, {}
  end
  return true
end

---@param frames string[]
---@return life.Message? message nil unless it is whole, new and signed with the key
function Correspondent:read(frames)
  local at = 1
  while frames[at] and frames[at] ~= DELIMITER do
    at = at + 1
  end
  local signature, headerJson, json = frames[at + 1], frames[at + 2], frames[at + 5]
  if not json or not self:accepts(signature, table.concat(frames, "", at + 2, at + 5)) then
    return nil
  end
  local kind, content = (wire.decode(headerJson) or {}).msg_type, wire.decode(json)
  if type(kind) ~= "string" or not content then return nil end
  local route = table.move(frames, 1, at - 1, 1, {})
  local metadata = wire.decode(frames[at + 4]) or wire.EMPTY
  return { route = route, kind = kind, header = headerJson, content = content, metadata = metadata }
end

return wire
