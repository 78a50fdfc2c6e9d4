local Folder = require("support.folder")
local host = require("support.host")

describe("a named pipe is opened once", function()
  local function withPipe(content, command, input)
    local folder <close> = Folder.new({ content = content })
    local line = 'mkfifo pipe.rle; cat content >pipe.rle & timeout 20 "$LIFE" ' .. command
    return host.shell(line, { folder = folder, input = input })
  end

  it("by a command", function()
    assert.matches("\n0,3,", withPipe("3o!", "run pipe.rle --format csv").out)
  end)

  it("by the default program, even if it holds no pattern", function()
    local result = withPipe("x = 1, y = 1, rule = none\n!", "", "pipe.rle\n1\nwrap\n")
    assert.same({ 1, "Could not read pipe.rle.\n" }, { result.status, result.out })
    assert.matches("none", result.err)
  end)

  it("as a script, even if that does not compile", function()
    local result = withPipe("x = = 1", "./pipe.rle")
    assert.equal(1, result.status)
    assert.matches("unexpected symbol", result.err)
  end)
end)

describe("a file's name cannot control the terminal", function()
  local NAME <const> = "a\27[2J\u{9B}"

  for what, case in pairs({
    ["a missing pattern"] = { "identify", NAME .. ".txt" },
    ["a missing script"] = { NAME .. ".txt" },
    ["a script that fails"] = { NAME .. ".lua" },
    ["a pattern given as a script"] = { NAME .. ".rle" },
    ["taken for an option"] = { "run", "glider", "--" .. NAME },
    ["an output that cannot be written"] = { "run", "glider", "-o", NAME .. "/a.rle" },
    ["the default program's file"] = { input = NAME .. "\n1\nwrap\n" },
  }) do
    it("if it is " .. what, function()
      local folder <close> = Folder.new({ [NAME .. ".lua"] = "error()", [NAME .. ".rle"] = "3o!" })
      local result = host.run(case, { folder = folder, input = case.input })
      assert.matches("a?[2J?", result.out .. result.err, 1, true)
      assert.no.matches("\27", result.out .. result.err)
    end)
  end
end)
