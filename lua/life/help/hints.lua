-- "Did you mean" for names that are nil.
--
-- Indexing a missing method must give nil, so nothing can be said until Lua fails to call it. The
-- message handler then learns the name from Lua's message, and the rest from the frame that failed.
local core = require("life.core")
local members = require("life.help.members")

local hints = {}

---The code of chunks that come from no file, under their chunk names.
---@type table<string, string>
hints.sources = {}

---The name that was likeliest meant: the word with two letters swapped, with "get" before it or
---with more after it, or else one that begins alike and is spelt nearly the same.
---@param word string
---@param names string[]
---@return string?
function hints.nearest(word, names)
  if #word < 3 then return nil end
  local lower, alike, longer = word:lower(), {}, nil
  local variants = { [lower] = true, ["get" .. lower] = true }
  for i = 1, #lower - 1 do
    variants[lower:sub(1, i - 1) .. lower:sub(i, i + 1):reverse() .. lower:sub(i + 2)] = true
  end
  for _, name in ipairs(names) do
    local other = name:lower()
    if name ~= word then
      if variants[other] then return name end
      if other:sub(1, #lower) == lower and (not longer or #name < #longer) then longer = name end
      if other:byte() == lower:byte() then alike[#alike + 1] = name end
    end
  end
  return longer or core.nearestWord(word, alike)
end

---The line of code that a frame is at.
---@param frame debuginfo
---@return string?
function hints.sourceLine(frame)
  local code, path = hints.sources[frame.source], frame.source:match("^@(.*)")
  if path and core.fileKind(path) == "file" then
    local file <close> = io.open(path, "rb")
    code = file and file:read("a")
  end
  local number = 0
  for line in (code or ""):gmatch("[^\n]*") do
    number = number + 1
    if number == frame.currentline then return line end
  end
end

---@param level integer as the caller counts
---@return table<string, any> variables the globals, upvalues and locals that the frame sees
---@return any[] receivers what follows each nil in its registers, as `self` does in a failed call
local function inspectFrame(level)
  local variables, receivers = members.all(_G), {}
  local running = debug.getinfo(level + 1, "f").func
  for i = 1, debug.getinfo(running, "u").nups do
    local name, value = debug.getupvalue(running, i)
    variables[name] = value
  end
  local afterNil = false
  for i = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, i)
    if not name then break end
    local temporary = name:find("^%(") ~= nil
    if not temporary then variables[name] = value end
    if afterNil then receivers[#receivers + 1] = value end
    afterNil = temporary and value == nil
  end
  return variables, receivers
end

---The value that a line of code takes a field from, if a path of names leads to it.
---@param line string
---@param field string
---@param variables table<string, any>
---@return any
local function fieldOwner(line, field, variables)
  local owner = variables
  for name in (line:match("([%w_.]+)%." .. field .. "%f[^%w_]") or "?"):gmatch("[^.]+") do
    owner = members.get(owner, name)
  end
  return owner
end

---@param owner any
---@param name string
---@return string?
local function otherTypeHint(owner, name)
  local life, kind = require("life"), core.patternType(owner)
  if kind == "Plane" and members.get(life.Board(1, 1), name) then
    return "only a Board has it: see toBoard"
  elseif kind == "Board" and members.get(life.Plane(), name) then
    return "only a Plane has it: see toPlane"
  end
end

---Adds a hint to a message about a nil, if there is one to give. Call it from a message handler.
---@param message string
---@param level integer of the frame that failed, as the caller counts
---@param known? table<string, any> more variables that could have been meant
---@return string
function hints.explain(message, level, known)
  local kind, name = message:match("attempt to [%a ]+ a nil value %((%a+) '([%w_]+)'%)$")
  local frame = debug.getinfo(level + 1, "Sl")
  if not kind or not frame or frame.what == "C" then return message end
  local variables, receivers = inspectFrame(level + 1)
  local owner
  if kind == "global" then
    owner = setmetatable(variables, { __index = known })
  elseif kind == "method" then
    owner = receivers[1]
  elseif kind == "field" then
    owner = fieldOwner(hints.sourceLine(frame) or "", name, variables)
  end
  local meant = hints.nearest(name, members.sortedKeys(members.all(owner)))
  if kind == "global" and require("life")[name] then meant = "life." .. name end
  local hint = otherTypeHint(owner, name) or meant and ("did you mean '%s'?"):format(meant)
  return hint and message .. "; " .. hint or message
end

return hints
