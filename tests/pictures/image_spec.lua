local Folder = require("support.folder")
local pictures = require("support.pictures")

local INK <const>, PAPER <const> = 0x1f2937, 0xffffff

local function drawn(format, pattern, options)
  local folder <close> = Folder.new()
  pattern:save(folder:file("picture." .. format), options)
  return pictures[format](folder:read("picture." .. format))
end

local function sizeOf(...)
  local picture = drawn("png", ...)
  return { picture.width, picture.height }
end

local function glider()
  return life.parse("bo$2bo$3o!")
end

for _, format in ipairs({ "png", "svg" }) do
  describe("a pattern saved as " .. format, function()
    it("shows a whole Board, cell for cell", function()
      for seed, cellSize in ipairs({ 1, 2, 3, 7 }) do
        local board = life.Board(5 + 9 * seed, 70 - 11 * seed):randomize({ seed = seed })
        local picture = drawn(format, board, { cellSize = cellSize })
        assert.equal(tostring(board), pictures.cells(picture, cellSize, INK))
      end
    end)

    it("shows a Plane's bounds and a margin, wherever they lie", function()
      for _, distance in ipairs({ 0, -1, 1000, -(1 << 61) }) do
        local picture = drawn(format, glider():shifted(distance, -distance))
        assert.equal(".....\n..O..\n...O.\n.OOO.\n.....", pictures.cells(picture, 16, INK))
      end
    end)

    it("shows a window, which may reach past a Board", function()
      local picture = drawn(format, glider():toBoard(), { window = { 1, 1, 3, 4 }, cellSize = 2 })
      assert.equal(".O..\nOO..\n....", pictures.cells(picture, 2, INK))
    end)

    it("has the chosen colours, with grid lines on all four sides", function()
      local options = { cellSize = 2, alive = "#1aF", dead = "#000001", grid = "#FF8000" }
      local picture = drawn(format, life.Board(1, 2):setAlive(0, 0), options)
      local G = 0xff8000
      assert.same(
        { G, G, G, G, G, G, 0x11aaff, G, 1, G, G, G, G, G, G },
        table.move(picture, 0, 15, 1, {})
      )
    end)

    it("is darker where more cells live, when cells outnumber pixels", function()
      local board = life.Board(8, 32)
      for i, count in ipairs({ 0, 1, 12, 64 }) do
        for cell = 0, count - 1 do
          board:setAlive(cell // 8, 8 * (i - 1) + cell % 8)
        end
      end
      local picture = drawn(format, board, { size = 4 })
      assert.same({ 4, 1, PAPER, INK }, { picture.width, picture.height, picture[0], picture[3] })
      assert.is_true(0xc0c0c0 > picture[1] and picture[1] > picture[2] and picture[2] > INK)
    end)

    it("shows lone cells in the corners of the plane", function()
      local edge = (1 << 62) - 1
      local plane = life.Plane():setAlive(-edge, -edge):setAlive(edge, edge):setAlive(edge, -edge)
      local picture = drawn(format, plane, { size = 3 })
      assert.equal(".OO\nOOO\n.O.", pictures.cells(picture, 1, PAPER))
    end)
  end)
end

describe("a picture", function()
  it("has the same pixels as PNG and as SVG", function()
    local soup = life.Board(90, 120):randomize({ seed = 1 }):after(30)
    for _, options in ipairs({
      { size = 37 },
      { size = 400, grid = true },
      { size = 120, margin = 5 },
    }) do
      assert.same(drawn("png", soup, options), drawn("svg", soup, options))
    end
  end)

  it("is right across the bands in which a large one is drawn", function()
    local board = life.Board(40, 30000)
    for row = 0, 39 do
      board:setAlive(row, 700 * row)
    end
    local found = {}
    for x, y in board:encode("svg", { cellSize = 1 }):gmatch("M(%d+) (%d+)h1v1") do
      found[#found + 1] = x == tostring(700 * y) and tonumber(y)
    end
    assert.same(
      { 40, 0, 39 },
      { #found, math.min(table.unpack(found)), math.max(table.unpack(found)) }
    )
  end)

  it("as SVG has no path or text so long that libxml2 would refuse it", function()
    local soup = life.Board(500, 500):randomize({ seed = 1 })
    soup:getInfo().comments = { ("long "):rep(50000) }
    local svg = soup:encode("svg", { cellSize = 1 })
    for piece in svg:gmatch("[^<]+") do
      assert.is_true(#piece < 100000)
    end
    assert.equal(tostring(soup), pictures.cells(pictures.svg(svg), 1, INK))
  end)

  it("takes its size from size and cellSize", function()
    local board = life.Board(10, 20)
    assert.same({ 321, 161 }, sizeOf(board))
    assert.same({ 320, 160 }, sizeOf(board, { grid = false }))
    assert.same({ 100, 50 }, sizeOf(board, { cellSize = 5 }))
    assert.same({ 381, 191 }, sizeOf(board, { size = 400 }))
    assert.same({ 40, 20 }, sizeOf(board, { size = 400, cellSize = 2 }))
    assert.same({ 40, 20 }, sizeOf(board, { size = 59, cellSize = 16 }))
    assert.same({ 7, 4 }, sizeOf(board, { size = 7 }))
    assert.same({ 26, 16 }, sizeOf(board, { cellSize = 1, margin = 3 }))
    assert.same({ 1000, 1 }, sizeOf(life.Board(1, 5000)))
  end)

  it("keeps the name, the author and the comments, as text", function()
    local folder <close>, named = Folder.new(), glider()
    local info = named:getInfo()
    info.name, info.author, info.comments = "<a> & \1\u{FFFF}", "Ren\xe9", { "One", "Two" }
    local svg = named:save(folder:file("a.png")):encode("svg")
    assert.matches("<title>&#60;a&#62; &#38;   </title>", svg, 1, true)
    assert.matches("<desc>One\nTwo</desc>\n<metadata>René</metadata>", svg, 1, true)
    local texts = pictures.pngChunks(folder:read("a.png")).iTXt:gsub("\0\0\0\0\0", "=")
    assert.equal("Title=" .. info.name .. "Author=RenéComment=One\nTwo", texts)
  end)

  it("does not take a name for a file with a byte-order mark", function()
    local named = glider()
    named:getInfo().name = "\xff\xfea"
    assert.matches("<title>ÿþa</title>", named:encode("svg"))
  end)

  it("of an empty Plane is blank", function()
    assert.equal("...\n...\n...", pictures.cells(drawn("png", life.Plane()), 16, INK))
  end)

  it("of a huge pattern is drawn without visiting its cells", function()
    local gun = life.pattern("gosper-gun")
    local picture = drawn("png", gun:after(1 << 50), { size = 32, margin = 0 })
    for i = 0, 31 do
      assert.is_not.equal(PAPER, picture[i * 32 + i])
      assert.equal(PAPER, picture[i * 32 + (i + 16) % 32])
    end
  end)

  it("refuses bad options, and leaves the old file", function()
    local folder <close> = Folder.new({ ["old.png"] = "old" })
    for message, options in pairs({
      ["unknown option 'cellsize'; did you mean 'cellSize'?"] = { cellsize = 3 },
      ["size must be an integer from 1 to 65535, got 0"] = { size = 0 },
      ["margin must be an integer from 0"] = { margin = -1 },
      ["window must be a list {top, left, rows, columns}"] = { window = { top = 0 } },
      ["the window's rows must be an integer from 1"] = { window = { 0, 0, 0, 1 } },
      ["alive must be a colour such as '#06c' or '#0066cc', got '#12345g'"] = { alive = "#12345g" },
      ["grid must be true, false or a colour"] = { grid = 1 },
      ["more than the 65535 pixels"] = { cellSize = 20000 },
    }) do
      assert.error_matches(function()
        glider():save(folder:file("old.png"), options)
      end, message, 1, true)
    end
    assert.same({ "old.png" }, folder:list())
    assert.equal("old", folder:read("old.png"))
  end)
end)
