-- Every public call, made wrongly or from an odd place.
local calls = require("faults.calls")
local core = require("life.core")
local refuses = require("support.refuses")

local HUGE <const> = { math.maxinteger, 1 << 62, (1 << 62) - 1, 1 << 32, 1 << 31, (1 << 31) - 1 }
-- stylua: ignore
local AWKWARD <const> = {
  n = 19, nil, true, false, -1, 0, 0.5, 0 / 0, math.huge, math.mininteger, -(1 << 62),
  "", "1", "\0\xFF",
  {}, { {} }, type, io.stdin, life.Plane(), life.Board(1, 1),
}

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
    it(call[1] .. ", takes any argument, or refuses it clearly", function()
      life.setMemoryLimit(core.memoryUsed() + (32 << 20))
      local function try(where, arguments)
        assertClear(where, pcall(perform, make(), table.unpack(arguments, 2, #call)))
      end
      for i = 2, #call do
        eachValue(call.endless == i - 1, function(value)
          try(("argument %d as %s"):format(i - 1, value), with(call, i, value))
        end)
        for key in pairs(type(call[i]) == "table" and call[i] or {}) do
          eachValue(call.endless == key, function(value)
            try(("%s as %s"):format(key, value), with(call, i, with(call[i], key, value)))
          end)
        end
      end
      for _, value in ipairs(make() and { false, 1, "a", {}, io.stdin } or {}) do
        local ok, message = pcall(perform, value, table.unpack(call, 2))
        assert.is_false(ok)
        assertClear("self", ok, message)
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
