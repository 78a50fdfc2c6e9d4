local Folder = require("support.folder")
local pictures = require("support.pictures")

local INK <const>, PAPER <const> = 0x1f2937, 0xffffff

---The bytes of a picture, or of an animation of one generation.
local function encoded(format, pattern, options)
  local folder <close> = Folder.new()
  local path = folder:file("picture." .. format)
  if format == "gif" then
    life.animate(pattern, path, { generations = 1, cellSize = options.cellSize })
  else
    pattern:save(path, options)
  end
  return folder:read("picture." .. format)
end

local function drawn(format, pattern, options)
  local picture = pictures[format](encoded(format, pattern, options))
  return format == "gif" and picture[1] or picture
end

---A row of cells, with each state in the column of its number.
local function everyState(rule, states)
  local board = life.Board(1, states, { rule = rule })
  for state = 1, states - 1 do
    board:setState(0, state, state)
  end
  return board
end

---The colour of each state, from 0.
local function coloursOf(rule, states, options, format)
  options.cellSize = 6
  local picture, colours = drawn(format or "png", everyState(rule, states), options), {}
  for state = 0, states - 1 do
    colours[state] = picture[3 * picture.width + 6 * state + 3]
  end
  return colours
end

local function distance(a, b)
  local most = 0
  for shift = 0, 16, 8 do
    most = math.max(most, math.abs((a >> shift & 255) - (b >> shift & 255)))
  end
  return most
end

local function assertDistinctAndVisible(colours)
  local seen = {}
  for state = 1, #colours do
    assert(not seen[colours[state]], "state " .. state .. " has the colour of another")
    assert(distance(colours[state], colours[0]) >= 50, "state " .. state .. " hardly shows")
    seen[colours[state]] = true
  end
end

describe("a picture of more states", function()
  local rules =
    { ["/2/3"] = 3, LifeHistory = 7, ["345/2/16"] = 16, ["/2/255"] = 255, ["/2/256"] = 256 }

  it("gives each a colour of its own that shows, on light and on dark", function()
    for rule, states in pairs(rules) do
      local light, dark = coloursOf(rule, states, {}), coloursOf(rule, states, { dead = "#000" })
      assert.same({ PAPER, INK, 0, PAPER }, { light[0], light[1], dark[0], dark[1] })
      assertDistinctAndVisible(light)
      assertDistinctAndVisible(dark)
    end
  end)

  it("has the same colours in every format", function()
    for rule, states in pairs(rules) do
      local colours = coloursOf(rule, states, {})
      assert.same(colours, coloursOf(rule, states, {}, "svg"))
      assert.same(colours, coloursOf(rule, states, {}, "gif"))
    end
  end)

  it("fades from the colour that is given for live cells", function()
    local colours = coloursOf("345/2/4", 4, { alive = "#00f" })
    assert.same({ [0] = PAPER, 0x0000ff, 0x6c6cff, 0xacacff }, colours)
  end)

  it("shows the lowest state under a pixel", function()
    local board = life.Board(2, 6, { rule = "345/2/4" })
    for cell = 0, 11 do
      board:setState(cell // 6, cell % 6, 3)
    end
    local picture = drawn("png", board:setState(1, 1, 1):setState(0, 3, 2), { size = 3 })
    assert.same(
      table.move(coloursOf("345/2/4", 4, {}), 1, 3, 1, {}),
      table.move(picture, 0, 2, 1, {})
    )
  end)
end)

describe("a picture of a rule with colours", function()
  local function ruleWith(colors, states)
    local function stay(state)
      return state
    end
    return life.defineRule("Painted", { states = states or 3, colors = colors, counts = stay })
  end

  it("has them, also for two states, unless others are given", function()
    local colors = { [0] = "#123", "#124", "#f80" }
    assert.same({ [0] = 0x112233, 0x112244, 0xff8800 }, coloursOf(ruleWith(colors), 3, {}))
    local options = { alive = "#0f0", dead = "#000" }
    assert.same({ [0] = 0, 0x00ff00, 0xff8800 }, coloursOf(ruleWith(colors), 3, options))
    assert.same({ [0] = PAPER, 0xff0000 }, coloursOf(ruleWith({ "#f00" }, 2), 2, {}))
  end)

  it("puts light colours on a dark background, or else darkens them", function()
    local rule = ruleWith({ "#fff", "#ff0" })
    assert.same({ [0] = 0x202020, 0xffffff, 0xffff00 }, coloursOf(rule, 3, {}))
    assertDistinctAndVisible(coloursOf(rule, 3, { dead = "#fff" }))
    assertDistinctAndVisible(coloursOf(ruleWith({ "#fff", "#111" }), 3, {}))
    assertDistinctAndVisible(coloursOf(ruleWith({ [0] = "#fff", "#000", "#fff" }), 3, {}))
  end)

  it("has defaults for the states that the rule leaves out", function()
    assertDistinctAndVisible(coloursOf(ruleWith(nil, 12), 12, {}))
    assertDistinctAndVisible(coloursOf(ruleWith({ [0] = "#000" }, 12), 12, {}))
  end)

  it("is not inverted on a dark page", function()
    local folder <close> = Folder.new()
    local report = life.report("Colours"):pattern(everyState(ruleWith({ "#fff" }), 3))
    report:pattern(everyState("/2/3", 3)):save(folder:file("page.html"))
    assert.matches('<img class="paint.*<img class="ink', folder:read("page.html"))
  end)
end)

describe("a picture of a hexagonal grid", function()
  ---Hexagons that are 14 pixels wide lie in rows 12 apart, and have tips of 4.
  local function middle(board, row, column)
    return 14 * column + 7 * (board:getRows() - row), 12 * row + 8
  end

  it("has each row half a cell to the left of the one above", function()
    local board = life.Board(7, 9, { rule = "B2/S34H" }):randomize({ seed = 1 })
    for _, format in ipairs({ "png", "gif" }) do
      local picture = drawn(format, board, { cellSize = 14 })
      assert.same({ 14 * 9 + 7 * 6 + 1, 12 * 7 + 4 + 1 }, { picture.width, picture.height })
      for cell = 0, 7 * 9 - 1 do
        local x, y = middle(board, cell // 9, cell % 9)
        assert.equal(
          board:isAlive(cell // 9, cell % 9) and INK or PAPER,
          picture[y * picture.width + x]
        )
      end
    end
  end)

  it("draws a cell as a hexagon, in pixels and as a path", function()
    local board = life.Board(1, 1, { rule = "B2/S34H" }):setAlive(0, 0)
    local picture = drawn("png", board, { cellSize = 7, grid = false })
    local rows =
      { "...O...", ".OOOOO.", "OOOOOOO", "OOOOOOO", "OOOOOOO", "OOOOOOO", ".OOOOO.", "...O..." }
    assert.equal(table.concat(rows, "\n"), pictures.cells(picture, 1, INK))
    local svg = encoded("svg", board, { cellSize = 7, grid = false })
    assert.matches('\nM0 4l7 -4 7 4v8l-7 4 -7 -4z"', svg, 1, true)
  end)

  it("keeps within its size, and has squares when cells are small", function()
    local board = life.Board(9, 5, { rule = "B2/S34H" }):randomize({ seed = 2 })
    for size = 40, 80, 3 do
      local picture = drawn("png", board, { size = size })
      assert.is_true(math.max(picture.width, picture.height) <= size)
    end
    assert.equal(tostring(board), pictures.cells(drawn("png", board, { cellSize = 5 }), 5, INK))
  end)
end)
