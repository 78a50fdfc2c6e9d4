local Files = require("life.watch.files")
local Folder = require("support.folder")

describe("the viewer's files", function()
  it("are those of every format that save knows, except pictures", function()
    local glider = life.pattern("glider")
    local _, problem = pcall(glider.save, glider, "glider.unknown")
    local others = {}
    for extension in problem:match("one of(.*)"):gmatch("%S+") do
      if not Files.isForPattern("glider" .. extension) then others[#others + 1] = extension end
    end
    assert.same({ ".png", ".svg" }, others)
  end)

  it("are told from other arguments", function()
    local folder <close> = Folder.new()
    life.pattern("glider"):save(folder:file("old.rle"))
    assert.equal("existing", Files.roleOf(folder:file("old.rle")))
    assert.equal("new", Files.roleOf(folder:file("new.rle")))
    assert.is_nil(Files.roleOf(folder:file("missing/new.rle")))
    assert.is_nil(Files.roleOf("glider"))
    assert.is_nil(Files.roleOf("3o! from blinker.rle"))
  end)
end)
