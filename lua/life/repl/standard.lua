-- Lua's standard globals, which `next = board:after(1)` must not take from every library, the REPL
-- included. What an entry assigns to such a name goes to a local instead.
local next = require("life.help.members").next

local standard = {}

-- This file must work while the globals are damaged.
local globals, rawget, rawset, rawequal, type = _G, rawget, rawset, rawequal, type

---The globals that are functions in C or loaded libraries.
---@return table<string, true>
function standard.names()
  local names = {}
  for name, value in next, globals do
    local builtIn = type(value) == "function" and debug.getinfo(value, "S").what == "C"
    if builtIn or value == package.loaded[name] then names[name] = true end
  end
  return names
end

---Whether the name at a position may be about to be assigned.
---@param tokens life.Token[]
---@param at integer
---@return boolean
function standard.mayBeAssigned(tokens, at)
  local before, after = (tokens[at - 1] or {}).text, (tokens[at + 1] or {}).text
  if before == "." or before == "(" then return false end
  return after == "=" or after == "," or before == "function" and after == "("
end

---Notes the values of some globals, since a file that an entry runs may assign to them unseen. The
---result puts those values back, and gives the ones that had taken their place, each in a list.
---@param names table<string, true>
---@param allowsFunctions boolean whether one function may replace another for good
---@return fun(): table<string, any[]>
function standard.restorer(names, allowsFunctions)
  local saved = {}
  for name in next, names do
    saved[name] = rawget(globals, name)
  end
  return function()
    local replacements = {}
    for name, value in next, saved do
      local present = rawget(globals, name)
      local isAllowed = allowsFunctions
        and type(value) == "function"
        and type(present) == "function"
      if not isAllowed and not rawequal(present, value) then
        replacements[name] = { present }
        rawset(globals, name, value)
      end
    end
    return replacements
  end
end

return standard
