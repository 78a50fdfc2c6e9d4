local Folder = require("support.folder")
local complete = require("life.repl.complete")

local function trap()
  error("the user's code was run")
end

local visible = setmetatable({
  board = life.Board(3, 3),
  nest = { inner = { alpha = 1, also = trap, ["not a name"] = 1 }, { first = 1 } },
  tricky = setmetatable({ own = 1 }, { __index = trap, __pairs = trap }),
  maker = trap,
  word = "text",
}, { __index = { life = life, print = print } })

local function words(text)
  return table.concat(complete.candidates(text, visible), " ")
end

describe("completion", function()
  it("offers variables and keywords", function()
    assert.equal("board break", words("x = b"))
    assert.equal("while word", words("w"))
  end)

  it("offers fields after a dot and only functions after a colon", function()
    assert.equal("alpha also", words("nest.inner."))
    assert.equal("also", words("nest.inner:"))
    assert.equal("first", words("print(nest[1].f"))
    assert.equal("alpha", words("nest['inner'].alp"))
    assert.equal("isAlive isOrphan isWrapping", words("board:is"))
    assert.equal("upper", words("word:up"))
  end)

  it("knows from the manual what a call returns", function()
    assert.equal("shifted", words("life.Plane():after(f(1, 2)):shi"))
    assert.equal("getRows", words("life.Board(2, 2):randomize{ seed = 1 }:getRo"))
    assert.equal("", words("board:clone():shi"))
    assert.equal("author", words("board:getInfo().au"))
  end)

  it("never runs the user's code", function()
    assert.equal("own", words("tricky."))
    assert.equal("", words("tricky.other."))
    assert.equal("", words("maker()."))
  end)

  it("offers the keys of options and the choices of arguments", function()
    assert.equal("density seed", words("board:randomize({ "))
    assert.equal("wrapping", words("life.Board(3, 3, { rule = 'Life', w"))
    assert.equal("flipColumns flipRows", words('board:transformed("fl'))
    assert.equal("xor", words('board:paste(board, 0, 0, "x'))
    assert.equal("hashlife", words('life.Plane({ engine = "h'))
    assert.equal("setWrapping", words('life.help "setW'))
  end)

  it("offers patterns and files in strings", function()
    local folder <close> = Folder.new({ ["gun.rle"] = "", ["guns/a"] = "", [".hidden"] = "" })
    assert.matches("^glider", words('life.pattern("glid'))
    assert.equal(folder:file("gun.rle ") .. folder:file("guns/"), words('f("' .. folder:file("")))
    assert.equal('rle"', complete.onTab('life.load("' .. folder:file("gun."), visible, false))
    assert.equal("/", complete.onTab('life.load("' .. folder:file("guns"), visible, false))
  end)

  it("inserts only whole characters", function()
    local folder <close> = Folder.new({ ["aé"] = "", ["aè"] = "" })
    assert.equal("a", complete.onTab('"' .. folder:file(""), visible, false))
  end)

  it("offers nothing in a comment, and copes with any text", function()
    assert.equal("", words("-- boa"))
    local text = [==[x = ({ [1] = f("a\"", [[b]]):g().h })[nil].y) ] } :: . : 1e5 "\0]==]
    for last = 0, #text do
      for first = 1, last, 7 do
        assert.is_table((complete.candidates(text:sub(first, last), visible)))
      end
    end
  end)
end)
