local host = require("support.host")

describe("life.so in stock Lua", function()
  it("does not bring a second Lua with it", function()
    local libraries = host.shell("ldd " .. host.quote(host.build .. "/life.so")).out
    assert.matches("libc", libraries)
    assert.no.matches("liblua", libraries)
  end)

  if host.sanitizer then return pending("stock Lua cannot load a sanitized module") end

  local function lua(code)
    return host.shell("lua5.4 -e " .. host.quote(code), {
      folder = "/",
      env = { LUA_CPATH_5_4 = host.build .. "/?.so" },
    })
  end

  it("gives the module, with its Lua half, and sets no global", function()
    local result = lua([[
      local module = require("life")
      module.showGeneration(module.Board(1, 2):setAlive(0, 0):toTable())
      print(module.version, life)]])
    assert.same({ status = 0, out = "X O\n" .. life.version .. "\tnil\n", err = "" }, result)
  end)

  it("joins its threads before it is unloaded", function()
    for _ = 1, 5 do
      local result = lua([[
        local life = require("life")
        life.setThreads(4)
        life.Board(2048, 2048):randomize({ seed = 1 }):step(8)]])
      assert.same({ status = 0, out = "", err = "" }, result)
    end
  end)

  it("gives life.command, even if that is required first", function()
    assert.equal("5\n", lua([[print(require("life.command").pattern("glider"):countAlive())]]).out)
  end)

  it("can be required again", function()
    local result = lua([[
      local first = require("life")
      package.loaded.life = nil
      print(require("life") == first)]])
    assert.equal("true\n", result.out)
  end)
end)
