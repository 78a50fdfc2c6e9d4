-- Every public call, made wrongly or from an odd place.
local calls = require("faults.calls")
local core = require("life.core")
local manual = require("life.help.manual")
local refuses = require("support.refuses")

local HUGE <const> = { math.maxinteger, 1 << 62, (1 << 62) - 1, 1 << 32, 1 << 31, (1 << 31) - 1 }
-- stylua: ignore
local AWKWARD <const> = {
  n = 19, nil, true, false, -1, 0, 0.5, 0 / 0, math.huge, math.mininteger, -(1 << 62),
  "", "1", "\0\xFF",
  {}, { {} }, type, io.stdin, life.Plane(), life.Board(1, 1),
}

---The places that take more kinds of value than the one in their sound call.
local ALSO_TAKES <const> = {
  ["Board:randomize seed"] = "integer",
  ["Board:randomize density"] = "integer",
  ["RuleRange:sample argument 2"] = "integer",
  ["life.soup argument 1"] = "integer",
  ["life.searchSoups seed"] = "integer",
  ["life.searchPatterns seconds"] = "float",
  ["Pattern:predecessor seconds"] = "float",
  ["life.map argument 1"] = "integer",
  ["life.map item 1"] = "anything",
  ["life.map item 2"] = "anything",
  ["life.search parameters"] = "anything",
  ["life.progress argument 1"] = "float",
  ["Progress:add argument 1"] = "float",
  ["life.plot minX"] = "float",
  ["life.plot maxY"] = "float",
  ["life.heatmap min"] = "float",
  ["life.heatmap max"] = "float",
  ["life.histogram item 1"] = "float",
  ["Report:table item 1"] = "anything",
  ["Report:plot item 1"] = "float NaN table",
}

local function kindOf(value)
  if value ~= value then return "NaN" end
  return math.type(value) or core.patternType(value) and "pattern" or type(value)
end

---A value of another kind than the sound one is junk. Leaving one out may be legal.
local function isJunk(where, value, sound)
  local others = ALSO_TAKES[where] or ""
  if value == nil or others == "anything" then return false end
  return kindOf(value) ~= kindOf(sound) and not others:find(kindOf(value), 1, true)
end

---A fault inside the library's Lua half would be told in Lua's own words.
local function assertClear(where, ok, message)
  if ok then return end
  assert.is_string(message, where)
  local isOwn = message:find("^life/")
    or message:find("attempt to")
    or message:find("no integer rep")
  assert(not isOwn, where .. ": " .. message)
end

local function eachValue(isEndless, visit)
  for i = 1, AWKWARD.n do
    visit(AWKWARD[i])
  end
  for _, value in ipairs(isEndless and {} or HUGE) do
    visit(value)
  end
end

local function with(original, key, value)
  local copy = {}
  for k, v in pairs(original) do
    copy[k] = v
  end
  copy[key] = value
  return copy
end

describe("a public call,", function()
  require("faults.scratch")(before_each, after_each)

  calls.each(function(call, perform, make)
    it(call[1] .. ", refuses junk, and takes any other argument or refuses it clearly", function()
      life.setMemoryLimit(core.memoryUsed() + (32 << 20))
      local function try(place, value, sound, arguments)
        local where = ("%s as %s"):format(place, value)
        local ok, message = pcall(perform, make(), table.unpack(arguments, 2, #call))
        assertClear(where, ok, message)
        assert(not (ok and isJunk(call[1] .. " " .. place, value, sound)), "accepted " .. where)
      end
      for i = 2, #call do
        eachValue(call.endless == i - 1, function(value)
          try("argument " .. i - 1, value, call[i], with(call, i, value))
        end)
        for key, sound in pairs(type(call[i]) == "table" and call[i] or {}) do
          eachValue(call.endless == key, function(value)
            local place = math.type(key) and "item " .. key or key
            try(place, value, sound, with(call, i, with(call[i], key, value)))
          end)
        end
        if type(call[i]) == "table" and type(next(call[i])) == "string" then
          try("an unknown key", 1, nil, with(call, i, with(call[i], "junk", 1)))
        end
      end
      for _, value in ipairs(make() and { false, 1, "a", {}, io.stdin } or {}) do
        local ok, message = pcall(perform, value, table.unpack(call, 2))
        assert.is_false(ok)
        assertClear("self", ok, message)
      end
    end)

    it(call[1] .. ", refuses junk for the parameters that the sound call leaves out", function()
      local parameters = manual.entriesNamed(call[1])[1].parameters
      for i = #call, #parameters do
        for _, value in ipairs({ "\0\xFF", 0 / 0, io.stdin, { junk = 1 } }) do
          local where = ("%s as %s"):format(parameters[i].name, value)
          local arguments = with(call, i + 1, value)
          local ok, message = pcall(perform, make(), table.unpack(arguments, 2, i + 1))
          assertClear(where, ok, message)
          assert(not ok, "accepted " .. where)
        end
      end
    end)

    it(call[1] .. ", works in a coroutine and in a finalizer", function()
      coroutine.wrap(perform)(make(), table.unpack(call, 2))
      local outcome
      setmetatable({}, {
        __gc = function()
          outcome = { pcall(perform, make(), table.unpack(call, 2)) }
        end,
      })
      collectgarbage()
      assert(outcome[1], outcome[2])
    end)

    if core.patternType(make()) then
      it(call[1] .. ", refuses a pattern that has been finalized", function()
        local pattern = make()
        local finalize = debug.getmetatable(pattern).__gc
        finalize(pattern)
        finalize(pattern)
        refuses("finalized", perform, pattern, table.unpack(call, 2))
      end)
    end
  end)
end)
