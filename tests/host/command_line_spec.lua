local Folder = require("support.folder")
local host = require("support.host")

local function succeeds(out, result)
  assert.same({ status = 0, out = out, err = "" }, result)
end

local function fails(status, text, result)
  assert.matches(text, result.err, 1, true)
  assert.equal(status, result.status)
end

describe("the host", function()
  it("gives a script its arguments as lua5.4 does", function()
    local folder <close> = Folder.new({ ["s.lua"] = "print(arg[-2], arg[-1], arg[0], #arg, ...)" })
    local result = host.run({ "--threads", "1", "s.lua", "a b", "--help" }, { folder = folder })
    succeeds("--threads\t1\ts.lua\t2\ta b\t--help\n", result)
  end)

  it("runs each -e in order, and then the script", function()
    succeeds(
      "3\tz\n",
      host.run({ "-e", "x = 1", "-ex = x + 2", "-", "z" }, { input = "print(x, ...)" })
    )
  end)

  it("has the module as a global and for require", function()
    succeeds("true\n", host.lua("print(life == require('life'))"))
  end)

  it("runs a file with a #! line as a program", function()
    local folder <close> = Folder.new({ s = "#!/usr/bin/env life\nprint(...)" })
    local command = 'chmod +x s && PATH="$(dirname "$LIFE"):$PATH" ./s hello'
    succeeds("hello\n", host.shell(command, { folder = folder }))
  end)

  it("finds modules beside the script and on LUA_PATH", function()
    local folder <close> = Folder.new({
      ["work/s.lua"] = "print((require('near')), (require('far')))",
      ["work/near.lua"] = "return 1",
      ["library/far.lua"] = "return 2",
    })
    local env = { LUA_PATH = "library/?.lua" }
    succeeds("1\t2\n", host.run({ "work/s.lua" }, { folder = folder, env = env }))
  end)

  it("takes a bare name as a command first, and ./name as a file", function()
    local folder <close> = Folder.new({ main = "print('the file')", other = "print('other')" })
    fails(2, "the input ended", host.run({ "main" }, { folder = folder }))
    succeeds("the file\n", host.run({ "./main" }, { folder = folder }))
    succeeds("other\n", host.run({ "other" }, { folder = folder }))
  end)

  it("takes what follows -- as the script", function()
    local folder <close> = Folder.new({ ["-x.lua"] = "print(1)" })
    succeeds("1\n", host.run({ "--", "-x.lua" }, { folder = folder }))
  end)

  it("reports an error with the user's frames alone, and status 1", function()
    local folder <close> = Folder.new({ ["s.lua"] = "local function f() error('no') end\nf()" })
    local result = host.run({ "s.lua" }, { folder = folder })
    fails(1, "life: s.lua:1: no\nstack traceback:", result)
    assert.matches("s.lua:2: in main chunk\n$", result.err)
  end)

  it("reports errors that are not strings, syntax errors and missing files", function()
    fails(1, "error object is a table value", host.lua("error({})"))
    fails(
      1,
      "mine",
      host.lua("error(setmetatable({}, { __tostring = function() return 'mine' end }))")
    )
    fails(1, "(command line):1: unexpected symbol", host.lua("x = = 1"))
    fails(1, "cannot open absent.lua", host.run({ "absent.lua" }))
  end)

  it("passes on the status of os.exit, and has warnings on", function()
    fails(7, "careful", host.lua("warn('careful') os.exit(7)"))
  end)

  it("tells a pattern from a script", function()
    local folder <close> = Folder.new({ ["a.rle"] = "3o!", ["b.txt"] = "!Blinker\nOOO\n" })
    for _, name in ipairs(folder:list()) do
      fails(2, name .. " is a pattern, not a Lua script", host.run({ name }, { folder = folder }))
    end
  end)

  it("names its version and kernel", function()
    local expected = ("life %s (Lua 5.4, %s kernel)\n"):format(life.version, life.kernel)
    succeeds(expected, host.run({ "--version" }))
  end)

  it("lists every option and command in --help and in the man page", function()
    local help = host.run({ "--help" }).out
    local manual = host.shell("sed 's/\\\\-/-/g' docs/life.1").out
    assert.matches("\n  %-%-threads .*\n  census ", help)
    for name in help:gmatch("\n  (%S+)") do
      assert.matches("\n%.BI? " .. name:gsub("%-", "%%-") .. "%s", manual)
    end
    for name in host.shell("ls scripts").out:gmatch("(%l+)%.lua") do
      if name ~= "main" then assert.matches("\n  " .. name .. " +%u", help) end
    end
  end)

  it("shows a bundled script as it is", function()
    succeeds(host.shell("cat scripts/main.lua").out, host.run({ "--show", "main" }))
  end)

  it("sets the threads and the memory limit", function()
    local show = "print(life.getThreads(), life.getMemoryLimit())"
    succeeds("3\t536870912\n", host.run({ "--threads", "3", "--memory", "512M", "-e", show }))
    succeeds("1\t1610612736\n", host.run({ "--threads=1", "--memory=1.5gib", "-e", show }))
  end)

  it("takes wrong options as wrong usage", function()
    fails(2, "unknown option '--fast'", host.run({ "--fast" }))
    fails(2, "-e needs a value", host.run({ "-e" }))
    fails(2, "--threads must be an integer from 1 to", host.run({ "--threads", "0" }))
    fails(2, "--memory must be a size such as 512M", host.run({ "--memory", "lots" }))
    fails(2, "there is no command 'absent'", host.run({ "--show", "absent" }))
    fails(2, "there is no command or file 'absent'", host.run({ "absent" }))
  end)

  it("uses the kernel that LIFE_KERNEL names, and refuses one that it lacks", function()
    succeeds("portable\n", host.lua("print(life.kernel)", { env = { LIFE_KERNEL = "portable" } }))
    fails(1, "this processor runs: portable", host.lua("", { env = { LIFE_KERNEL = "abacus" } }))
  end)

  describe("when its output is lost", function()
    it("ends quietly at a closed pipe, even if its parent ignores SIGPIPE", function()
      local endless = [["$LIFE" -e 'while true do print("O") end' | head -n 1]]
      succeeds("O\n", host.shell(endless))
      succeeds("O\n", host.shell("trap '' PIPE; " .. endless))
    end)

    it("fails at a full disk, however the script ends", function()
      for _, code in ipairs({ "print(1)", "io.write(1)", "io.write(1) os.exit(0)" }) do
        local command = ('"$LIFE" -e %s >/dev/full'):format(host.quote(code))
        fails(1, "cannot write the output", host.shell(command))
      end
    end)
  end)
end)
