-- The worked examples of the two exercises that the Board and the list functions come from.
local Folder = require("support.folder")
local host = require("support.host")
local picture = require("support.picture")
local refuses = require("support.refuses")

describe("the Board exercise", function()
  it("sets, reads, counts and prints cells", function()
    local board = life.Board.new(3, 5):setAlive(0, 1):setAlive(1, 2):setAlive(2, 4)
    assert.same({ 3, 5 }, { board:getRows(), board:getColumns() })
    assert.equal(".O...\n..O..\n....O", tostring(board))
    assert.same({ tostring(board), tostring(board) }, { board:toString(), board:tostring() })
    assert.equal(3, board:countAlive())
    assert.is_true(board:isAlive(1, 2))
    assert.is_false(board:isAlive(2, 3))
  end)

  it("counts neighbours and foretells cells", function()
    local board = life.Board.new(4, 5):setAlive(1, 1):setAlive(1, 2):setAlive(1, 3):setAlive(0, 4)
    assert.equal("....O .OOO. ..... .....", picture.of(board))
    assert.equal(2, board:countNeighbors(1, 2))
    assert.equal(3, board:countNeighbors(0, 2))
    assert.equal(1, board:countNeighbors(0, 0))
    assert.equal(0, board:countNeighbors(3, 4))
    assert.is_true(board:willLive(1, 2))
    assert.is_false(board:willLive(1, 1))
    assert.is_true(board:willLive(0, 2))
    assert.is_true(board:willLive(2, 2))
  end)

  it("turns a blinker and counts the generations", function()
    local board = life.Board.new(5, 5):setAlive(2, 1):setAlive(2, 2):setAlive(2, 3)
    assert.equal(0, board:getGeneration())
    assert.is_true(board:step())
    assert.equal("..... ..O.. ..O.. ..O.. .....", picture.of(board))
    assert.equal(1, board:getGeneration())
    assert.is_true(board:step())
    assert.equal("..... ..... .OOO. ..... .....", picture.of(board))
    assert.equal(2, board:getGeneration())
  end)

  it("turns a blinker across a wrapping edge", function()
    local board = life.Board.new(5, 5):setAlive(1, 0):setAlive(2, 0):setAlive(3, 0)
    board:setWrapping(true)
    assert.equal(3, board:countNeighbors(2, 4))
    assert.equal(1, board:countNeighbors(0, 0))
    board:step()
    assert.equal("..... ..... OO..O ..... .....", picture.of(board))
  end)

  it("reads a glider from a file with comments and ragged rows", function()
    local folder <close> = Folder.new()
    local text = "!Name: Glider\n!It moves.\n.O\n..O\nOOO\n......\n"
    local board = life.readPattern(folder:write("glider.txt", text))
    assert.equal(".O.... ..O... OOO... ......", picture.of(board))
    assert.equal(5, board:countAlive())
  end)
end)

describe("the generations exercise", function()
  local function leftColumn()
    return picture.board(("O....... "):rep(6)):toTable()
  end

  it("shows live cells as X and dead ones as O", function()
    local result =
      host.lua("life.showGeneration({ { true, false, false }, { false, true, true } })")
    assert.equal("X O O\nO X X\n", result.out)
  end)

  it("counts neighbours from row and column 0", function()
    assert.equal(1, life.numberOfNeighbours(leftColumn(), 0, 0))
    assert.equal(3, life.numberOfNeighbours(leftColumn(), 1, 1))
    assert.equal(0, life.numberOfNeighbours(leftColumn(), 2, 2))
    assert.equal(0, life.numberOfNeighbours(leftColumn(), 5, 7))
  end)

  it("works out four generations, and leaves its argument alone", function()
    local first = leftColumn()
    local grid = first
    for _, expected in ipairs({
      "........ OO...... OO...... OO...... OO...... ........",
      "........ OO...... ..O..... ..O..... OO...... ........",
      "........ .O...... ..O..... ..O..... .O...... ........",
      "........ ........ .OO..... .OO..... ........ ........",
    }) do
      grid = life.nextGeneration(grid)
      assert.same(picture.board(expected):toTable(), grid)
    end
    assert.same(leftColumn(), first)
  end)

  it("refuses what is no rectangle of booleans, and cells outside", function()
    refuses("rows[2] must be a list of 2", life.nextGeneration, { { true, true }, { true } })
    refuses("rows[1][1] must be true or false", life.showGeneration, { { "X" } })
    refuses("rows must be a list", life.numberOfNeighbours, "grid", 0, 0)
    refuses(
      "row must be an integer from 0 to 5, got 6",
      life.numberOfNeighbours,
      leftColumn(),
      6,
      0
    )
  end)
end)
