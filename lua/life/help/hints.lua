-- What to try after a slip: a misspelt name, a word of another program, or a chain through `step`.
--
-- Indexing a missing method must give nil, so nothing can be said until Lua fails to call it. The
-- message handler then learns the name from Lua's message, and the rest from the frame that failed.
local core = require("life.core")
local foreign = require("life.help.foreign")
local lexer = require("life.repl.lexer")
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

---@param frame debuginfo
---@return string[] lines of its chunk, up to the one that it is at; none if they are not known
local function linesSoFar(frame)
  local code, path = hints.sources[frame.source], frame.source:match("^@(.*)")
  if path and core.fileKind(path) == "file" then
    local file <close> = io.open(path, "rb")
    code = file and file:read("a")
  end
  local lines = {}
  for line in (code or ""):gmatch("[^\n]*") do
    lines[#lines + 1] = line
    if #lines == frame.currentline then return lines end
  end
  return {}
end

---The line of code that a frame is at.
---@param frame debuginfo
---@return string?
function hints.sourceLine(frame)
  return linesSoFar(frame)[frame.currentline]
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

---@param word string
---@return string?
local function foreignHint(word)
  local call = foreign.callFor(word)
  return call and "try " .. call
end

---@param owner any
---@param name string
---@return string? hint
---@return string? meant the member that it names
local function spellingHint(owner, name)
  local meant = hints.nearest(name, members.sortedKeys(members.all(owner)))
  return meant and ("did you mean '%s'?"):format(meant), meant
end

---For a field or a method that a value lacks.
---@param owner any
---@param name string
---@return string?
local function memberHint(owner, name)
  local life, spelling, meant = require("life"), spellingHint(owner, name)
  if owner ~= life and not core.patternType(owner) then return spelling end
  if owner == life and members.get(life.Plane(), name) then
    return ("it is a method: try p:%s()"):format(name)
  end
  -- A misspelling that leads to the same call, as setrule does, is best told as one.
  local call = foreign.callFor(name)
  local isSame = call and meant and call:find("[:.]" .. meant .. "%(")
  return otherTypeHint(owner, name) or not isSame and foreignHint(name) or spelling
end

local PROGRAM_HINT <const> =
  'life.help "golly" lists what stands for the calls of Golly and lifelib'

---@param name string
---@param line string
---@param variables table<string, any>
---@return string?
local function globalHint(name, line, variables)
  if require("life")[name] then return ("did you mean 'life.%s'?"):format(name) end
  local word = foreign.programs[name] and line:match("%f[%w_]" .. name .. "%.([%w_]+)")
  if word and foreignHint(word) then return foreignHint(word) end
  if foreign.programs[name] and #name > 2 then return PROGRAM_HINT end
  return spellingHint(variables, name) or line:find(name .. "%s*%(") and foreignHint(name) or nil
end

---A note on the first field that some code reads from a pattern, such as `p.population`. There are
---none, but it must stay nil and no error, since scripts tell values apart by what they have.
---@param code string
---@param variables table<string, any>
---@return string?
function hints.missingField(code, variables)
  local tokens = lexer.tokens(code)
  for i = 1, #tokens - 2 do
    if tokens[i].text == "function" or tokens[i].text == "for" then break end -- names may be new
    local isField = tokens[i + 1].text == "." and (tokens[i - 1] or {}).text ~= "."
    local owner, name = isField and members.get(variables, tokens[i].text), tokens[i + 2].text
    local kind = core.patternType(owner)
    local hint = kind and not members.get(owner, name) and memberHint(owner, name)
    if hint and not otherTypeHint(owner, name) then
      return ("a %s has no field '%s'; %s"):format(kind, name, hint)
    end
  end
end

---Whether some code goes on with what `step` gave: in a chain, as an argument, or by a variable.
---@param code string the failing line and the one before it
---@param variable? string the one that held the boolean
---@param earlier string code that may have set it
---@return boolean
local function usesStep(code, variable, earlier)
  if code:find(":step%b()%s*[:.,)]") then return true end
  for name in earlier:gmatch("([%w_]+)%s*=%s*[^\n;=]*:step%b()") do
    if name == variable or not variable and code:find("[(,]%s*" .. name .. "%s*[,)]") then
      return true
    end
  end
  return false
end

---For a result that was taken for a pattern, or another object, and is none.
---@param message string
---@param lines string[] up to the one that failed
---@return string?
local function resultHint(message, lines)
  local code = table.concat(lines, "\n", math.max(#lines - 1, 1))
  if
    message:find("index a boolean value")
    or message:find("got true$")
    or message:find("got false$")
  then
    local earlier = { table.concat(lines, "\n") }
    for _, source in pairs(hints.sources) do
      earlier[#earlier + 1] = source
    end
    return usesStep(code, message:match("'([%w_]+)'%)$"), table.concat(earlier, "\n"))
        and "step changes the pattern itself and returns a boolean: p:after(n) gives a later copy"
      or nil
  end
  if not message:find("index a nil value$") then return nil end
  for _, entry in ipairs(require("life.help.manual").entries) do
    local isChained = code:find("[:.]" .. entry.word .. "%b()%s*[:.]")
    if isChained and entry.kind == "function" and #entry.results == 0 then
      return entry.word .. " returns nothing, so it ends a chain"
    end
  end
end

---What patterns have in place of the operators that other programs give them.
local OPERATORS <const> = {
  ["perform arithmetic on"] = "try p:paste(other, row, column)",
  ["perform bitwise operation on"] = "try p:paste(other, row, column, mode)",
  ["get length of"] = "try p:countAlive()",
  call = "try p:shifted(dRow, dColumn) or p:transformed(name)",
}

---@param message string
---@param line string
---@param variables table<string, any>
---@param receiver any
---@return string?
local function valueHint(message, line, variables, receiver)
  local action, kind = message:match("attempt to ([%a ]+) an? ([%w.]+) value")
  if kind and (kind:find("Plane$") or kind:find("Board$")) then return OPERATORS[action] end
  local role, name = message:match(" a nil value %((%a+) '([%w_]+)'%)$")
  if role == "global" then return globalHint(name, line, variables) end
  if role == "method" then return memberHint(receiver, name) end
  if role == "field" then return memberHint(fieldOwner(line, name, variables), name) end
  return message:find("%f[%w]nil%f[%W]") and hints.missingField(line, variables) or nil
end

---Adds a hint to a message, if there is one to give. Call it from a message handler.
---@param message string
---@param level integer of the frame that failed, as the caller counts
---@param known? table<string, any> more variables that could have been meant
---@return string
function hints.explain(message, level, known)
  if foreign.programs[message:match("module '(%a%a%a+)' not found")] then
    return message:match("^[^\n]*found") .. "; " .. PROGRAM_HINT
  end
  -- The library may have raised the error on behalf of the user's code.
  local frame
  repeat
    level = level + 1
    frame = debug.getinfo(level, "Sl")
  until not frame or frame.what ~= "C" and not frame.source:find("^@life/")
  if not frame then return message end
  local lines, variables, receivers = linesSoFar(frame), inspectFrame(level)
  setmetatable(variables, { __index = known })
  local hint = resultHint(message, lines)
    or valueHint(message, lines[#lines] or "", variables, receivers[1])
  return hint and message .. "; " .. hint or message
end

return hints
