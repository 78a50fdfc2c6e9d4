-- The fields and methods of a value, found without running any of its code: an __index is followed
-- only if it is a table.
local lexer = require("life.repl.lexer")

local members = {}

local LONGEST_CHAIN <const> = 20

---Lua's `next`, even after a script has used that name for the next generation.
members.next = pairs({})

---The tables in which indexing the value looks, in order.
---@param value any
---@return table[]
local function chain(value)
  local tables = { type(value) == "table" and value or nil }
  while #tables < LONGEST_CHAIN do
    value = rawget(debug.getmetatable(value) or {}, "__index")
    if type(value) ~= "table" then break end
    tables[#tables + 1] = value
  end
  return tables
end

---@param value any
---@param key any
---@return any
function members.get(value, key)
  for _, holder in ipairs(chain(value)) do
    local member = rawget(holder, key)
    if member ~= nil then return member end
  end
end

---The members whose keys are names, without metamethods.
---@param value any
---@return table<string, any>
function members.all(value)
  local found = {}
  for _, holder in ipairs(chain(value)) do
    for key, member in members.next, holder do
      if lexer.isName(key) and not key:find("^__") and found[key] == nil then
        found[key] = member
      end
    end
  end
  return found
end

---@param set table<string, any>
---@return string[]
function members.sortedKeys(set)
  local keys = {}
  for key in members.next, set do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return members
