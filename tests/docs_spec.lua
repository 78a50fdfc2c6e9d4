-- The examples of docs/api.md are run from their source, in manual_spec.lua.
local Folder = require("support.folder")
local assertPrints = require("support.prints")
local host = require("support.host")

local function read(path)
  local file <close> = assert(io.open(path))
  return file:read("a")
end

local readme = read("README.md")
local paths = host.shell("ls README.md docs/*.md")
assert(paths.status == 0, paths.err)
assert(readme:find("\n```lua\n"), "examples are no longer marked as this spec expects")

for path in paths.out:gmatch("[^\n]+") do
  local page = read(path)

  describe(path, function()
    if path ~= "README.md" then
      it("is listed in the README", function()
        assert.is_truthy(readme:find("](" .. path .. ")", 1, true))
      end)
    end

    it("links only to files that exist", function()
      for target in page:gsub("```.-```", ""):gmatch("%]%(([%w_./-]+)[#)]") do
        read(path:gsub("[^/]*$", "") .. target)
      end
    end)

    for at, example in page:gmatch("\n()```lua\n(.-)```") do
      if path == "docs/api.md" then break end
      local _, line = page:sub(1, at):gsub("\n", "")
      it(("has an example at line %d that runs"):format(line + 1), function()
        local folder <close> = Folder.new({ ["example.lua"] = example })
        local result = host.run({ "example.lua" }, { folder = folder })
        assert.equal(0, result.status, result.err)
        assertPrints(example, result.out)
      end)
    end
  end)
end
