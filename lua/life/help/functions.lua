-- What a function is called, whether it is the library's, Lua's or the user's.
local manual = require("life.help.manual")
local members = require("life.help.members")
local printable = require("life.text").printable

local functions = {}

---The name of a function of Lua's own library.
---@param value any
---@return string?
function functions.standardName(value)
  for library in ("_G coroutine debug io math os package string table utf8"):gmatch("%S+") do
    for name, member in pairs(members.all(package.loaded[library])) do
      local own = type(member) == "function" and debug.getinfo(member, "S").what == "C"
      if own and member == value then return library == "_G" and name or library .. "." .. name end
    end
  end
end

---One line that tells what a function is.
---@param value function
---@return string
function functions.signature(value)
  local entry, origin = manual.entryOf(value), debug.getinfo(value, "Su")
  if entry then return "function " .. manual.signature(entry) end
  if origin.what == "C" then
    return "function " .. (functions.standardName(value) or ("%p"):format(value))
  end
  local names = {}
  for i = 1, origin.nparams do
    names[i] = debug.getlocal(value, i)
  end
  names[#names + 1] = origin.isvararg and "..." or nil
  local place = printable(origin.short_src) .. ":" .. origin.linedefined
  return ("function(%s) at %s"):format(table.concat(names, ", "), place)
end

return functions
