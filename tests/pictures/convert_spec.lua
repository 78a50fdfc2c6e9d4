local Folder = require("support.folder")
local host = require("support.host")
local refuses = require("support.refuses")

local function sizeOf(png)
  assert.equal("\x89PNG", png:sub(1, 4))
  local width, height = string.unpack(">I4I4", png, 17)
  return { width, height }
end

---Saves over old.png with a script in place of rsvg-convert, or with no such program.
local function savedWith(script)
  local folder <close> = Folder.new({ ["old.png"] = "old", ["bin/rsvg-convert"] = script })
  local command = [[chmod -f +x bin/*; PATH=$PWD/bin "$LIFE" -e 'life.plot({ 1 }):save("old.png")']]
  local result = host.shell(command, { folder = folder })
  assert.same({ 1, "old" }, { result.status, folder:read("old.png") })
  assert.same(script and { "bin", "old.png" } or { "old.png" }, folder:list())
  return result.err
end

describe("a plot that librsvg draws", function()
  it("is a PNG of three times its size, unless that is huge", function()
    local folder <close> = Folder.new()
    local plot = life.plot({ 1, 2 })
    assert.equal(plot, plot:save(folder:file("a.PNG")))
    assert.same({ 2160, 1200 }, sizeOf(folder:read("a.PNG")))
    life.plot({ 1 }, { width = 5000, height = 160 }):save(folder:file("b.png"))
    assert.same({ 5000, 160 }, sizeOf(folder:read("b.png")))
  end)

  it("has its text drawn", function()
    local folder <close> = Folder.new()
    for _, title in ipairs({ "a", "b" }) do
      life
        .plot({ 1 }, { title = title, width = 240, height = 160 })
        :save(folder:file(title .. ".png"))
    end
    assert.is_true(folder:read("a.png") ~= folder:read("b.png"))
  end)

  it("is a PDF under any name, also from a worker", function()
    local folder <close> = Folder.new()
    local name = "-o 'a' \"b\"\n$(touch c).pdf"
    local code = "life.map({ %q }, function(name) life.heatmap({ { 1, 2 } }):save(name) end)"
    local result = host.lua(code:format(name), { folder = folder })
    assert.equal(0, result.status, result.err)
    assert.same({ name }, folder:list())
    assert.matches("^%%PDF.*%%%%EOF", folder:read(name))
  end)

  it("says what to install, and leaves the old file", function()
    assert.matches("needs the program rsvg%-convert.*librsvg2%-bin", savedWith(nil))
  end)

  it("passes on a failure, and leaves the old file", function()
    local failing = "#!/bin/sh\nprintf '\\211PNG'; echo too large >&2; exit 3"
    assert.matches("rsvg%-convert failed with exit status 3: too large", savedWith(failing))
    assert.matches("rsvg%-convert gave no picture", savedWith("#!/bin/sh\n"))
    local plot = life.plot({ 1 })
    refuses("no-such-folder/a.pdf", plot.save, plot, "no-such-folder/a.pdf")
  end)
end)
