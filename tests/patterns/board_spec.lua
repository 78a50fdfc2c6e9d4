local picture = require("support.picture")
local refuses = require("support.refuses")

local GLIDER <const> = ".O. ..O OOO"

describe("a Board", function()
  it("starts dead, at generation 0, under Life, with dead edges", function()
    for _, board in ipairs({ life.Board.new(2, 3), life.Board(2, 3) }) do
      assert.equal("... ...", picture.of(board))
      assert.same({ 0, "B3/S23" }, { board:getGeneration(), board:getRule() })
      assert.same({ false, "P3,2" }, { board:isWrapping(), board:getTopology() })
      assert.is_nil(board:getBounds())
    end
  end)

  it("takes a rule and wrapping as options, and no others", function()
    local board = life.Board(2, 3, { rule = "HighLife", wrapping = true })
    assert.same({ "B36/S23", "T3,2" }, { board:getRule(), board:getTopology() })
    refuses(
      "unknown option 'wraping'; did you mean 'wrapping'?",
      life.Board,
      2,
      3,
      { wraping = true }
    )
    refuses("wrapping must be true or false, got 1", life.Board, 2, 3, { wrapping = 1 })
    refuses("options must be a table", life.Board, 2, 3, true)
    refuses("contradicts", life.Board, 2, 3, { rule = "B3/S23:T3,2", wrapping = false })
  end)

  it("names a wrong size and its range", function()
    for _, rows in ipairs({ 0, -1, 1.5, 1 << 31, "3", math.huge, math.mininteger }) do
      refuses("rows must be an integer from 1 to 2147483647", life.Board, rows, 1)
    end
    refuses("columns must be an integer from 1 to 2147483647, got nothing", life.Board, 1)
  end)

  it("refuses cells outside, wrapping or not", function()
    local board = life.Board(2, 3, { wrapping = true })
    for _, method in ipairs({ "setAlive", "setDead", "isAlive", "countNeighbors", "willLive" }) do
      refuses("row must be an integer from 0 to 1, got 2", board[method], board, 2, 0)
      refuses("column must be an integer from 0 to 2, got -1", board[method], board, 0, -1)
    end
  end)

  it("returns itself from the methods that change it", function()
    local board = life.Board(2, 3)
    local chained = board:randomize():clear():setAlive(0, 0):setDead(0, 0):setWrapping(true)
    assert(rawequal(board, chained:setTopology("P3,2"):setRule("B2/S"):paste(board, 0, 0)))
  end)

  it("reminds of the colon", function()
    refuses("call methods with a colon", life.Board(1, 1).step, 4)
  end)

  it("counts a cell more than once when it wraps onto itself", function()
    assert.equal(8, picture.board("O"):setWrapping(true):countNeighbors(0, 0))
    assert.equal(4, picture.board("O. .."):setWrapping(true):countNeighbors(1, 1))
  end)

  it("goes to and from lists of booleans", function()
    local rows = { { true, false, false }, { false, true, true } }
    assert.equal("O.. .OO", picture.of(life.Board.fromTable(rows)))
    assert.same(rows, life.Board.fromTable(rows):toTable())
    refuses("rows[1] must be a list that is not empty", life.Board.fromTable, { {} })
  end)

  describe("step", function()
    it("tells whether the end differs from the start", function()
      local blinker = picture.board("... OOO ...")
      for _, generations in ipairs({ 0, 1, 2, 1000, 1001 }) do
        assert.equal(generations % 2 == 1, blinker:step(generations))
      end
      assert.equal(2004, blinker:getGeneration())
    end)

    it("refuses to go back, or past generation 2^63", function()
      local board = life.Board(1, 1):after(1)
      refuses("generations must be an integer from 0", board.step, board, -1)
      refuses("generation", board.step, board, math.maxinteger)
      assert.equal(1, board:getGeneration())
    end)
  end)

  describe("randomize", function()
    local function soup(options)
      return life.Board(100, 100):randomize(options)
    end

    -- SplitMix64 from the FNV-1a hash of the seed, as the manual says.
    it("gives the cells of the documented generator", function()
      local state = (0xcbf29ce484222325 ~ ("7"):byte()) * 0x100000001b3 + 0x9e3779b97f4a7c15
      local word = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
      word = (word ~ word >> 27) * 0x94d049bb133111eb
      word = word ~ word >> 31
      local board = life.Board(8, 8):randomize({ seed = 7 })
      for bit = 0, 63 do
        assert.equal(word >> bit & 1 == 1, board:isAlive(bit // 8, bit % 8))
      end
    end)

    it("takes a number and its text as one seed", function()
      assert.equal(soup({ seed = 1 }), soup({ seed = "1" }))
      assert.not_equal(soup({ seed = 1 }), soup({ seed = 2 }))
    end)

    it("draws its seed from math.random by default", function()
      math.randomseed(5)
      local first, second = soup(), soup()
      math.randomseed(5)
      assert.equal(first, soup())
      assert.not_equal(first, second)
    end)

    it("keeps to the density", function()
      assert.equal(0, soup({ density = 0 }):countAlive())
      assert.equal(10000, soup({ density = 1 }):countAlive())
      assert.near(1000, soup({ density = 0.1, seed = 1 }):countAlive(), 120)
      assert.near(5000, soup({ seed = 1 }):countAlive(), 200)
      refuses("density must be a number from 0", soup, { density = 0 / 0 })
      refuses("seed must be an integer or a string", soup, { seed = 0.5 })
    end)
  end)

  it("equals a Board of the same size and cells, whatever the rule and generation", function()
    assert.equal(picture.board("OO OO"), picture.board("OO OO"):after(3):setRule("B2/S"))
    assert.not_equal(life.Board(2, 3), life.Board(3, 2))
    assert.not_equal(picture.board("O."), picture.board(".O"))
    assert.is_false(life.Board(1, 1) == io.stdout)
  end)

  it("turns as a whole grid", function()
    for name, expected in pairs({
      identity = "OO. ...",
      rotate90 = ".O .O ..",
      rotate180 = "... .OO",
      rotate270 = ".. O. O.",
      flipRows = "... OO.",
      flipColumns = ".OO ...",
      transpose = "O. O. ..",
      antitranspose = ".. .O .O",
    }) do
      assert.equal(expected, picture.of(picture.board("OO. ..."):transformed(name)))
    end
    local board = life.Board(1, 1)
    refuses("did you mean 'rotate90'?", board.transformed, board, "rotate9")
  end)

  it("crops, with dead cells beyond its edges, and gains a margin", function()
    assert.equal("O. O. ..", picture.of(picture.board(GLIDER):cropped(1, 2, 3, 2)))
    assert.equal(".... .OO. ....", picture.of(picture.board("OO"):toBoard(1)))
  end)

  describe("paste", function()
    it("blends in four modes", function()
      for mode, expected in pairs({
        ["or"] = "OOO.",
        xor = "O.O.",
        ["and"] = ".O..",
        erase = "O...",
      }) do
        assert.equal(
          expected,
          picture.of(picture.board("OO.."):paste(picture.board("OO"), 0, 1, mode))
        )
      end
    end)

    it("lets dead cells hang over the edge, but no live one", function()
      local board, stamp = life.Board(1, 2), picture.board(".OO.")
      refuses("would land in rows 0 to 0 and columns 1 to 2", board.paste, board, stamp, 0, 0)
      assert.equal("..", picture.of(board))
      assert.equal("OO", picture.of(board:paste(stamp, 0, -1)))
    end)

    it("reads itself as it was before", function()
      local board = picture.board("OO.O..")
      assert.equal("O.OOO.", picture.of(board:paste(board, 0, 1, "xor")))
    end)
  end)

  it("finds a shape only where nothing touches it", function()
    local board = picture.board("OO.OO..OO .....O... OO.......")
    local expected = { { row = 0, column = 0 }, { row = 0, column = 7 }, { row = 2, column = 0 } }
    assert.same(expected, board:find(picture.board("OO")))
  end)
end)
