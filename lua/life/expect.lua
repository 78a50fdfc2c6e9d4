-- Checks of arguments for the library's Lua half, worded as the C half words them. Errors carry the
-- line of the first caller outside the library.
local core = require("life.core")
local printable = require("life.text").printable

local expect = {}

---@param format string
function expect.fail(format, ...)
  local level = 2
  while (debug.getinfo(level, "S") or { source = "" }).source:find("^@life/") do
    level = level + 1
  end
  error(format:format(...), level)
end

---@param value any
---@return string
local function describe(value)
  if type(value) == "string" then
    return ("'%s%s'"):format(printable(value:sub(1, 60)), #value > 60 and "..." or "")
  elseif not value or value == true or type(value) == "number" then
    return tostring(value)
  end
  return "a " .. (core.patternType(value) or type(value))
end

---Raises "NAME must be WANTED, got VALUE" unless `holds`.
---@param holds any
---@param name string
---@param wanted string
---@param value any
function expect.that(holds, name, wanted, value)
  if not holds then expect.fail("%s must be %s, got %s", name, wanted, describe(value)) end
end

---@alias life.Check fun(value: any, name: string)

---@type life.Check
function expect.string(value, name)
  expect.that(type(value) == "string", name, "a string", value)
end

---@type life.Check
function expect.boolean(value, name)
  expect.that(type(value) == "boolean", name, "true or false", value)
end

---@type life.Check
function expect.func(value, name)
  expect.that(type(value) == "function", name, "a function", value)
end

---@type life.Check
function expect.pattern(value, name)
  expect.that(core.patternType(value), name, "a Board or a Plane", value)
end

---For a value that is handed on and checked there.
---@type life.Check
function expect.anything() end

---@param least integer
---@param most integer
---@return life.Check
function expect.integer(least, most)
  local wanted = ("an integer from %d to %d"):format(least, most)
  return function(value, name)
    local whole = math.type(value) and math.tointeger(value)
    expect.that(whole and whole >= least and whole <= most, name, wanted, value)
  end
end

---@param least number
---@param most number
---@return life.Check
function expect.number(least, most)
  local wanted = ("a number from %g to %g"):format(least, most)
  return function(value, name)
    expect.that(math.type(value) and value >= least and value <= most, name, wanted, value)
  end
end

---@param value any
---@param name string
---@param choices string[]
local function failUnknown(value, name, choices)
  local meant = type(value) == "string" and core.nearestWord(value, choices)
  local hint = meant and ("did you mean '%s'?"):format(meant)
    or "the choices are " .. table.concat(choices, ", ")
  expect.fail("unknown %s %s; %s", name, describe(value), hint)
end

---@param ... string
---@return life.Check
function expect.oneOf(...)
  local choices = { ... }
  return function(value, name)
    for _, choice in ipairs(choices) do
      if value == choice then return end
    end
    failUnknown(value, name, choices)
  end
end

---A copy of a table of options, or of nil, once each key has passed its check.
---@param options any
---@param checks table<string, life.Check>
---@param noun? string what a key is called, if not an option
---@return table
function expect.options(options, checks, noun)
  expect.that(options == nil or type(options) == "table", "options", "a table", options)
  local copy = {}
  for key, value in pairs(options or {}) do
    if not checks[key] then
      local keys = {}
      for known in pairs(checks) do
        keys[#keys + 1] = known
      end
      table.sort(keys)
      failUnknown(key, noun or "option", keys)
    end
    checks[key](value, key)
    copy[key] = value
  end
  return copy
end

---Guards an option `update` against the slip of making a new pattern, which nothing would show.
---@param update? fun(pattern: life.Pattern): any
---@return fun(pattern: life.Pattern)?
function expect.inPlace(update)
  return update
    and function(pattern)
      local result = update(pattern)
      if core.patternType(result) and not rawequal(result, pattern) then
        expect.fail("update must change the pattern that it is given, and not return another")
      end
    end
end

---Adds the checks of some options to those of more.
---@param checks table<string, life.Check>
---@param more table<string, life.Check>
---@return table<string, life.Check> more
function expect.joined(checks, more)
  for key, check in pairs(checks) do
    more[key] = check
  end
  return more
end

---Calls a function of the C half, and blames the user's line for what it refuses.
---@param call function
---@return any
function expect.call(call, ...)
  local ok, result = pcall(call, ...)
  if not ok then expect.fail("%s", result) end
  return result
end

return expect
