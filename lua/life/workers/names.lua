-- The values that cross between Lua states by name, each state using its own: modules, and the
-- functions and classes in them. A name is that of the module, and then perhaps NUL and a key.
local names = {}

local loaded = package.loaded

---What users add to the standard libraries would be missing in a new state, so it gets no name.
local STANDARD <const> =
  { "_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8" }

---@param value any
---@return boolean
local function isCFunction(value)
  return type(value) == "function" and debug.getinfo(value, "S").what == "C"
end

---A table of data gets no name, since the caller may have changed it.
---@param value any
---@return boolean
local function isCodeOrClass(value)
  if type(value) ~= "table" then return type(value) == "function" or type(value) == "userdata" end
  return rawget(value, "__index") ~= nil or isCFunction(rawget(value, "new"))
end

---@param known table<any, string>
---@param home table
---@param name string
---@param accepts fun(value: any): boolean
local function addFields(known, home, name, accepts)
  for key, value in next, home do
    if type(key) == "string" and accepts(value) and not known[value] then
      known[value] = name .. "\0" .. key
    end
  end
end

---@param modules table<string, any>
---@return table<any, string>
local function nameValues(modules)
  local known, others = {}, {}
  for _, name in ipairs(STANDARD) do
    known[modules[name] or {}] = name
  end
  for name, module in pairs(modules) do
    if (type(module) == "table" or type(module) == "function") and not known[module] then
      others[#others + 1] = name
    end
  end
  table.sort(others)
  for _, name in ipairs(others) do
    known[modules[name]] = known[modules[name]] or name
  end
  for _, name in ipairs(STANDARD) do
    -- A global may be an alias that only this state has, and Lua's own need only their address.
    if name ~= "_G" then addFields(known, modules[name] or {}, name, isCFunction) end
  end
  for _, stream in ipairs({ "stdin", "stdout", "stderr" }) do
    known[io[stream]] = "io\0" .. stream
  end
  known[require] = "_G\0require"
  for _, name in ipairs(others) do
    if type(modules[name]) == "table" then addFields(known, modules[name], name, isCodeOrClass) end
  end
  return known
end

local modulesSeen, known = {}, {}

---A table from values to their names, for the modules that are loaded now.
---@return table<any, string>
function names.current()
  for name, module in next, loaded do
    if not rawequal(modulesSeen[name], module) and type(name) == "string" then
      modulesSeen = {}
      for key, value in next, loaded do
        if type(key) == "string" then modulesSeen[key] = value end
      end
      known = nameValues(modulesSeen)
      break
    end
  end
  return known
end

---@param name string
---@return any
function names.resolve(name)
  local module, key = name:match("^([^\0]*)\0?(.*)$")
  local value = require(module)
  if #module == #name then return value end
  if value[key] == nil then
    error(("%s.%s cannot cross to a worker: the module does not define it"):format(module, key), 0)
  end
  return value[key]
end

return names
