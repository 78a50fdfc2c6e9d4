-- Result files. docs/experiments.md has the format, which later releases must go on reading.
local core = require("life.core")
local exact = require("life.search.exact")
local expect = require("life.expect")
local methods = require("life.search.methods")
local printable = require("life.text").printable
local spans = require("life.search.spans")

local file = {}

local FORMAT <const>, VERSION <const> = "life search", 2
local FIELDS <const> =
  { "format", "version", "name", "parameters", "count", "shard", "methods", "done", "result" }
local ENDING <const> = '"sha256": "%s"\n}\n'

file.MOST_ITEMS, file.MOST_SHARDS = 1 << 62, (1 << 31) - 1

---@class life.SearchState
---@field name string
---@field parameters any
---@field count integer
---@field shard integer[]
---@field methods integer[]
---@field done life.Span[]
---@field result any

---The text of a result file, in the oldest version that can hold the state.
---@param state life.SearchState
---@param path string for errors
---@return string
function file.encode(state, path)
  local texts = { format = exact.encode(FORMAT) }
  local isFirstVersion = state.methods[#state.methods] == methods.FIRST
  for _, key in ipairs(FIELDS) do
    local ok, text, hasStates = pcall(exact.encode, state[key])
    if not ok then expect.fail("cannot save the %s in %s: %s", key, printable(path), text) end
    texts[key] = texts[key] or text
    isFirstVersion = isFirstVersion and not hasStates
  end
  texts.version = isFirstVersion and "1" or "2"
  local lines = { "{\n" }
  for _, key in ipairs(FIELDS) do
    local isLeftOut = texts[key] == "null" or key == "methods" and isFirstVersion
    if not isLeftOut then lines[#lines + 1] = ('"%s": %s,\n'):format(key, texts[key]) end
  end
  local body = table.concat(lines)
  return body .. ENDING:format(core.sha256(body))
end

---@param path string
---@param text string
function file.write(path, text)
  expect.call(core.writeFile, path, text)
end

---Raises if another search is using the file.
---@param path string
---@return any lock which keeps others out until it is closed
function file.lock(path)
  expect.that(not path:find("\0"), "path", "free of NUL characters", path)
  local name, lock, outcome = printable(path), core.lockFile(path)
  if outcome == "in use" then
    expect.fail("%s is in use by a search that is still running", name)
  end
  if outcome == "unsupported" then
    warn(("cannot lock %s on this file system: run only one search on it at a time"):format(name))
  end
  return lock
end

---@param value any
---@param least integer
---@param most integer
---@return boolean
local function isInteger(value, least, most)
  return math.type(value) == "integer" and value >= least and value <= most
end

---@param state table
---@return string? key the first field that is wrong
local function invalidField(state)
  if state.format ~= FORMAT then return "format" end
  if not isInteger(state.version, 1, VERSION) then return "version" end
  if type(state.name) ~= "string" then return "name" end
  if not isInteger(state.count, 0, file.MOST_ITEMS) then return "count" end
  local shard = type(state.shard) == "table" and state.shard or {}
  if not (isInteger(shard[2], 1, file.MOST_SHARDS) and isInteger(shard[1], 1, shard[2])) then
    return "shard"
  end
  if not methods.isValid(state.methods) then return "methods" end
  if not spans.isValid(state.done, spans.ofShard(state.count, shard)) then return "done" end
  if #state.done == 0 and state.result ~= nil then return "result" end
end

---The version is read without the rest, whose notation a later release may change.
---@param text string
---@return life.SearchState?
---@return string? problem
local function parse(text)
  if not text:find('"format"%s*:%s*"' .. FORMAT .. '"') then
    return nil, "is not a search's result file"
  end
  local version = text:match('"version"%s*:%s*(%d+)')
  if version and tonumber(version) > VERSION then
    return nil,
      ("is from a newer release: its format is version %.9s, and this one reads %d"):format(
        version,
        VERSION
      )
  end
  text = text:gsub("\r\n", "\n") -- it may have come through Windows
  local body, digest = text:match('^(.*)"sha256": "(%x+)"%s*}%s*$')
  if not body then return nil, "is damaged: it does not end with its checksum" end
  if core.sha256(body) ~= digest then
    return nil, "is damaged or edited: its checksum does not match"
  end
  local ok, state = pcall(exact.decode, text)
  if not ok then return nil, "cannot be read: " .. printable(state) end
  if state.version == 1 then state.methods = { methods.FIRST } end
  local key = invalidField(state)
  if key then return nil, ("is damaged: its field '%s' is wrong"):format(key) end
  return state
end

local NO_SUCH_FILE <const> = 2

---Raises for anything but a valid result file.
---@param path string
---@param mayBeNew? boolean give nil for a file that is missing or empty
---@return life.SearchState?
function file.read(path, mayBeNew)
  expect.that(not path:find("\0"), "path", "free of NUL characters", path)
  local name = printable(path)
  local stream <close>, problem, code = io.open(path, "rb")
  if mayBeNew and code == NO_SUCH_FILE then return nil end
  if not stream then return expect.fail("cannot read %s", printable(problem or name)) end
  -- The first byte spares reading all of a huge or endless file of another kind.
  local start, failure = stream:read(1)
  if failure then expect.fail("cannot read %s: %s", name, failure) end
  if mayBeNew and not start then return nil end
  local state, fault = parse(start == "{" and start .. (stream:read("a") or "") or "")
  if not state then expect.fail("%s %s", name, fault) end
  return state
end

return file
