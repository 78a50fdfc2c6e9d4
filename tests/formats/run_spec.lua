local Folder = require("support.folder")
local host = require("support.host")

local HEADING = "generation,population,top,left,rows,columns"

local function row(arguments, options)
  local result = host.run({ "run", "--format", "csv", table.unpack(arguments) }, options)
  return assert(result.out:match("^" .. HEADING .. "%s+(%S+)%s*$"), result.out .. result.err)
end

describe("life run", function()
  it("prints the generation, the population and the bounds", function()
    assert.equal("0,5,0,0,3,3", row({ "glider" }))
    assert.equal("4000000000,5,1000000000,1000000000,3,3", row({ "glider", "-g", "4e9" }))
    assert.equal("130,0,,,,", row({ "diehard", "-g", "130" }))
  end)

  it("takes an apgcode, RLE text or standard input", function()
    assert.equal("0,4,0,0,2,2", row({ "xs4_33" }))
    assert.equal("1,3,-1,1,3,1", row({ "3o!", "-g", "1" }))
    assert.equal("0,2,0,0,1,2", row({ "-" }, { input = "OO\n" }))
  end)

  it("runs under another rule", function()
    assert.equal("1,4,-1,0,3,2", row({ "2o!", "-g", "1", "--rule", "B2/S" }))
  end)

  it("saves a result from which it can go on", function()
    local folder <close> = Folder.new()
    row({ "acorn", "-g", "5000", "-o", "a.mc.gz" }, { folder = folder })
    assert.matches("^5206,633,", row({ "a.mc.gz", "-g", "206" }, { folder = folder }))
  end)

  it("refuses an output that it cannot write before it runs", function()
    local result = host.run({ "run", "no-such-pattern", "-o", "a.doc" })
    assert.equal(2, result.status)
    assert.matches("must end in one of .rle", result.err, 1, true)
  end)

  it("prints RLE and nothing else for -o -", function()
    local folder <close> = Folder.new()
    local result = host.run({ "run", "glider", "-g", "4", "-o", "-" }, { folder = folder })
    local out = life.pattern("glider"):after(4):encode("rle")
    assert.same({ status = 0, out = out, err = "" }, result)
    assert.equal("", host.shell("ls -A", { folder = folder }).out)
  end)

  it("reports a bad file in one line", function()
    local folder <close> = Folder.new({ ["a.rle"] = "x = 1, y = 1\no?!" })
    local result = host.run({ "run", "a.rle" }, { folder = folder })
    assert.same({ status = 1, out = "", err = "life: a.rle:2: unexpected '?' in RLE\n" }, result)
  end)
end)
