-- The host against lua5.4: the same command line must give the same output and status.
local Folder = require("support.folder")
local host = require("support.host")

local FILES <const> = {
  ["init.lua"] = "early = 'file ' .. #arg",
  ["module.lua"] = "print('loading', early) return 7",
}

local function behaviour(program, arguments, env)
  local folder <close> = Folder.new(FILES)
  local result = host.shell(program .. " " .. arguments, { folder = folder, env = env })
  local message = result.err:gsub("^l[%w.]+: ", ""):match("[^\n]*")
  return { status = result.status, out = result.out, message = message }
end

local function agrees(arguments, env)
  local expected = behaviour("lua5.4", arguments, env)
  assert.are_not.equal("", expected.out .. expected.message)
  assert.same(expected, behaviour('"$LIFE"', arguments, env))
end

local function agreesOn(code)
  agrees("-e " .. host.quote(code))
end

describe("as in lua5.4, the host", function()
  it("first runs the code or the file in LUA_INIT", function()
    agrees("-e 'print(early)'", { LUA_INIT = "early = 1" })
    agrees("-e 'print(early)'", { LUA_INIT = "early = 1", LUA_INIT_5_4 = "early = 2" })
    agrees("module.lua a b", { LUA_INIT = "@init.lua" })
    agrees("-e 'print(1)'", { LUA_INIT = "error('early')" })
    agrees("-e 'print(1)'", { LUA_INIT = "@absent.lua" })
  end)

  it("takes -l, -W and -e in their order", function()
    agrees("-e 'early = 1' -l module -lm=module -e 'print(module, m)'")
    agrees([[-e 'warn("@off") warn("a")' -W -e 'warn("b")']])
    agrees("-l absent -e 'print(1)'")
  end)

  it("goes on to the script after -v", function()
    assert.matches("^life .*\n1\n$", host.run({ "-v", "-e", "print(1)" }).out)
    assert.same(host.run({ "--version" }), host.run({ "-v" }))
  end)

  it("ignores Lua's variables after -E", function()
    local env = { LUA_INIT = "early = 1", LUA_PATH = "a/?.lua", LUA_CPATH_5_4 = "a/?.so" }
    agrees("-E -e 'print(early, package.path, package.cpath)'", env)
  end)

  it("reports any value as an error", function()
    for _, value in ipairs({
      "42",
      "0.5",
      "nil",
      "setmetatable({}, { __metatable = 1 })",
      "setmetatable({}, { __metatable = 1, __tostring = function() return 'mine' end })",
      "setmetatable({}, { __tostring = function() return {} end })",
    }) do
      agreesOn("error(" .. value .. ")")
    end
  end)

  it("reports an error after the script has reused standard names", function()
    agreesOn("debug, type, io, pcall, tostring = true, 'still' error('mine')")
  end)

  it("nests generators 90 deep", function()
    agreesOn([[
      local function nested(depth)
        return coroutine.wrap(function()
          if depth == 0 then return coroutine.yield("bottom") end
          for value in nested(depth - 1) do coroutine.yield(value) end
        end)
      end
      print(nested(90)())]])
  end)

  it("passes values and errors through coroutines", function()
    agreesOn(
      [[
      local function try(...) print(pcall(...)) end
      local function closing(action)
        return function()
          local function close(_, problem) error("closed " .. tostring(problem)) end
          local _ <close> = setmetatable({}, { __close = close })
          action("inner")
        end
      end
      local echo = coroutine.create(function(...) return coroutine.yield(...) end)
      for i = 1, 3 do try(coroutine.resume, echo, i, nil) end
      try(coroutine.resume, coroutine.running())
      for _, name in ipairs({ "resume", "wrap", "close" }) do try(coroutine[name], 1) end
      local failing = coroutine.wrap(closing(error))
      for _ = 1, 2 do try(function() failing() end) end
      try(function() coroutine.wrap(error)(42) end)
      local waiting, main = coroutine.create(closing(coroutine.yield)), coroutine.running()
      coroutine.resume(waiting)
      for _ = 1, 2 do try(coroutine.close, waiting, "more") end
      try(coroutine.close, main)
      try(coroutine.wrap(function() coroutine.close(main) end))
      try(coroutine.wrap(function() return coroutine.isyieldable(), coroutine.status(main) end))]]
    )
  end)
end)
