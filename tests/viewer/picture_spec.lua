local Screen = require("life.watch.screen")
local Viewer = require("life.watch.viewer")
local display = require("life.watch.display")
local drive = require("viewer.drive")
local sketch = require("life.terminal.sketch")

local FAR <const> = (1 << 62) - 1

local function glider()
  return life.pattern("glider")
end

describe("a view", function()
  it("counts the cells under each pixel, as a plain loop does", function()
    local board = life.Board(23, 37):randomize({ seed = 1 })
    for _, zoom in ipairs({ { 1, 1 }, { 1, 4 }, { 3, 1 }, { 16, 1 } }) do
      local scale, magnify = zoom[1], zoom[2]
      local view =
        { top = -2, left = -1, rows = 30, columns = 42, scale = scale, magnify = magnify }
      local counts = {}
      for row, column in board:cells() do
        local key = row // scale .. "," .. column // scale
        counts[key] = (counts[key] or 0) + 1
      end
      for y, line in ipairs(sketch.pixels(board, view)) do
        for x, count in ipairs(line) do
          local row, column = (y - 1) // magnify - 2, (x - 1) // magnify - 1
          local inside = row >= 0 and column >= 0 and row * scale < 23 and column * scale < 37
          assert(count == (inside and (counts[row .. "," .. column] or 0) or -1))
        end
      end
    end
  end)
end)

describe("the viewer", function()
  it("draws cells as half blocks, with or without colour, or as braille", function()
    assert.matches("\n +▀▄ +\n +▀▀▀ +\n", drive(Viewer.new(glider(), {}), "o"))
    assert.matches(
      "\n +▀▄ +\n +▀▀▀ +\n",
      drive(Viewer.new(glider(), { coloured = true }), "o")
    )
    assert.matches(
      "\n +⡀ +\n +⠐⠚ +\n",
      drive(Viewer.new(glider(), { style = "braille", coloured = true }), "o", 23)
    )
  end)

  it("steps, edits and resets a copy", function()
    local original = glider()
    local viewer = Viewer.new(original, {})
    assert.matches("gen 2  pop 5  paused", drive(viewer, "n ."))
    assert.equal(original:after(2), viewer:pattern())
    assert.matches("gen 0  pop 5 .* cursor 2, 2", drive(viewer, "r e x right down enter"))
    assert.equal(glider():setAlive(1, 1):setDead(2, 2), viewer:pattern())
    assert.equal(glider(), original)
  end)

  it("sets states by digits and by Enter, and names the one under the cursor", function()
    local viewer = Viewer.new(life.Board(1, 3, { rule = "345/2/4" }), {})
    assert.matches("░  BB  ░.* state 2 ", drive(viewer, "1 e x x"))
    assert.matches("░CC%+%+██░", drive(viewer, "h 3 l l 1 h x x"))
    assert.matches("state must be .* 0 to 3, got 7", drive(viewer, "7"))
    assert.same({ 1, [3] = 1 }, viewer:pattern():countStates())
  end)

  it("gives each state a colour of its own, in both styles", function()
    for _, style in ipairs({ "blocks", "braille" }) do
      local board = life.Board(1, 3, { rule = "345/2/4" })
      board:setState(0, 0, 1):setState(0, 1, 2):setState(0, 2, 3)
      local viewer, inks = Viewer.new(board, { style = style, coloured = true }), {}
      drive(viewer, "i")
      local frame = display.frame(viewer, 24, 80)
      for y = 1, 23 do
        for x, character in ipairs(frame.lines[y]) do
          if character == "█" or character == "⣿" then
            inks[frame.inks[y][x]:match("5;(%d+)")] = true
          end
        end
      end
      assert.same({ ["231"] = true, ["209"] = true, ["131"] = true }, inks)
    end
  end)

  it("keeps the cursor on a Board", function()
    local viewer = Viewer.new(life.Board(2, 2), {})
    assert.matches("░  ##░.*cursor 0, 1", drive(viewer, "e k k k l l l x"))
    assert.equal(".O\n..", tostring(viewer:pattern()))
  end)

  it("follows a spaceship until the user pans, and again after f", function()
    local viewer = Viewer.new(glider(), {})
    drive(viewer, "")
    viewer.history:advance(4000)
    assert.matches("█.* at 1001, 1001", drive(viewer, ""))
    drive(viewer, "left")
    viewer.history:advance(4000)
    assert.no.matches("█", drive(viewer, ""))
    assert.matches("█.* at 2001, 2001", drive(viewer, "f"))
  end)

  it("shows the whole Plane, and pans to its ends at any scale", function()
    local viewer = Viewer.new(life.Plane():setAlive(-FAR, -FAR):setAlive(FAR, FAR), {})
    assert.matches("▀.*▄", (drive(viewer, ""):gsub("▄(.*)▀", "▀%1▄")))
    drive(viewer, ("o "):rep(10) .. ("j l "):rep(10) .. ("i "):rep(80) .. "e x", 6, 20)
    assert.equal(life.Plane():setAlive(-FAR, -FAR), viewer:pattern())
  end)

  it("fills a terminal of any size exactly", function()
    for _, size in ipairs({ { 1, 1 }, { 2, 3 }, { 5, 30 }, { 50, 131 } }) do
      local text =
        drive(Viewer.new(glider(), { coloured = true }), "b ? ? b i i e ?", size[1], size[2])
      assert.equal(size[1] * (size[2] + 1) - 1, utf8.len(text))
    end
  end)

  it("reaches a high speed by steps that double", function()
    local viewer = Viewer.new(life.Board(8, 8), { speed = 32 * 64 })
    viewer:tick()
    assert.equal(1, viewer:pattern():getGeneration())
    local before
    for _ = 1, 100 do
      before = viewer:pattern():getGeneration()
      viewer:tick()
    end
    assert.equal(64, viewer:pattern():getGeneration() - before)
  end)

  it("pauses with a message when a step fails", function()
    local viewer = Viewer.new(life.Plane():after(math.maxinteger), {})
    viewer:try(Viewer.tick)
    assert.matches("cannot advance", drive(viewer, ""))
    assert.is_false(viewer.player.playing)
  end)

  it("ends reverse video before a colour follows", function()
    local frame = { lines = { { "a", "b" } }, inks = { { Screen.REVERSE, "\27[31m" } } }
    assert.matches("a\27[0m\27[31mb", Screen.new():update(frame), 1, true)
  end)

  it("lists its keys whole in 80 columns and 24 rows", function()
    local screen = drive(Viewer.new(glider(), {}), "a ?")
    for _, column in ipairs(require("life.watch.controls").HELP) do
      for _, line in ipairs(column) do
        assert.matches(" " .. line .. " ", screen, 1, true)
      end
    end
  end)

  it("redraws only what changed", function()
    local viewer, screen =
      Viewer.new(life.Board(40, 78):randomize(), { coloured = true }), Screen.new()
    drive(viewer, "e")
    local whole = screen:update(display.frame(viewer, 24, 80))
    assert.equal("", screen:update(display.frame(viewer, 24, 80)))
    drive(viewer, "x")
    local change = screen:update(display.frame(viewer, 24, 80))
    assert.is_true(#change > 0 and #change < 200 and #whole > 2000)
  end)
end)
