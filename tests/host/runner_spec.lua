local Folder = require("support.folder")
local host = require("support.host")

local PASSING <const> = 'it("passes", function() end)\n'

local function status(spec, ...)
  local folder <close> = Folder.new({ ["a_spec.lua"] = spec })
  return host.run({ "tests/run.lua", folder:file("a_spec.lua"), ... }).status
end

describe("the runner of these specs", function()
  it("fails if a block has no cases, or skips them all", function()
    assert.equal(1, status(PASSING .. 'describe("empty", function() end)'))
    assert.equal(1, status(PASSING .. 'describe("idle", function() pending("later") end)'))
    assert.equal(0, status(PASSING .. 'pending("later")'))
  end)

  it("lets a filter leave out blocks, but not everything", function()
    local spec = PASSING .. 'describe("other", function() it("too", function() end) end)'
    assert.equal(0, status(spec, "--filter=passes"))
    assert.equal(1, status(spec, "--filter=absent"))
  end)
end)
