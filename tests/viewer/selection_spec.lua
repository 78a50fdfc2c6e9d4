local Viewer = require("life.watch.viewer")
local base64 = require("life.pictures.markup").base64
local drive = require("viewer.drive")
local stroke = require("viewer.stroke")

local function glider()
  return life.pattern("glider")
end

---The glider's middle cell, (1, 1), is at the characters { 12, 41 } and { 12, 42 }.
local function open(pattern)
  return Viewer.new(pattern or glider(), { paused = true })
end

local function sent(rle)
  return "\27]52;c;" .. base64(rle) .. "\a"
end

describe("a selection", function()
  it("is stretched from the cursor, by either corner, until Enter", function()
    local viewer = open()
    assert.matches("arrows stretch.* selected 2x3 at 1, 0 ", drive(viewer, "e v j j h"))
    assert.matches("selected 3x4 at 0, 0 ", drive(viewer, "v k l"))
    assert.matches("selected 11x4 at 0, 0 ", drive(viewer, "L"))
    assert.matches("V pastes.* selected 11x4 at 0, 0 ", drive(viewer, "enter j j"))
    assert.equal(glider(), viewer:pattern())
  end)

  it("holds whole pixels when a pixel covers many cells, and stays on a Board", function()
    local viewer = open(life.Board(10, 10))
    assert.matches(" 1:4 ", drive(viewer, "o o o o v"))
    assert.matches("selected 6x8 at 0, 4 ", drive(viewer, "L K"))
  end)

  it("is dropped by Esc before the cursor is hidden", function()
    local viewer = open()
    assert.matches("cursor 1, 1", drive(viewer, "e v escape"))
    drive(viewer, "escape")
    assert.is_false(viewer.done)
  end)

  it("is made by a drag with Ctrl or after v, and dropped by a click outside it", function()
    local viewer = open()
    assert.matches("selected 3x2 at 0, 0 ", stroke(viewer, "ctrl", { 12, 44 }, { 11, 39 }))
    assert.no.matches("selected", stroke(viewer, "left", { 3, 3 }))
    drive(viewer, "e v")
    assert.matches("selected 2x2 at 1, 1 ", stroke(viewer, "left", { 12, 41 }, { 13, 43 }))
    assert.no.matches("selected", stroke(viewer, "left", { 3, 3 }))
    assert.equal(glider(), viewer:pattern())
  end)

  it("takes all the cells under the characters at both ends of a drag", function()
    local viewer = open()
    drive(viewer, "o b")
    assert.matches("selected 4x8 ", stroke(viewer, "ctrl", { 12, 41 }, { 11, 40 }))
  end)

  it("is cut, and comes back with undo", function()
    local viewer = open()
    assert.matches("cut 3 cells", drive(viewer, "e v j l X"))
    assert.equal(life.Plane.fromCells({ { 0, 1 }, { 2, 0 } }), viewer:pattern())
    assert.equal(sent("x = 2, y = 2, rule = B3/S23\nbo$2o!\n"), viewer.toTerminal)
    assert.matches("selected 2x2 at 1, 1", drive(viewer, "escape u"))
    assert.equal(glider(), viewer:pattern())
  end)

  it("is cleared without a change of the clipboard", function()
    local viewer = open()
    drive(viewer, "a y e v l delete escape L V enter")
    local expected = glider():setDead(1, 2):paste(glider(), 1, 10)
    assert.equal(expected, viewer:pattern())
  end)

  it("is copied with its states and its rule, but without its Board", function()
    local viewer = open(life.Board(5, 5, { rule = "345/2/4", wrapping = true }):setState(3, 3, 3))
    drive(viewer, "a y")
    assert.equal(sent("x = 1, y = 1, rule = 345/2/4\nC!\n"), viewer.toTerminal)
    assert.matches("nothing to undo", drive(viewer, "u"))
  end)

  it("is copied under the name of a rule that runs on no Plane", function()
    local rule = life.defineRule("Cycle", {
      states = 3,
      counts = function(state)
        return (state + 1) % 3
      end,
    })
    local viewer = open(life.Board(3, 3, { rule = rule }):setState(1, 1, 2))
    drive(viewer, "a y m l enter")
    assert.equal(sent("x = 1, y = 1, rule = Cycle\nB!\n"), viewer.toTerminal)
    assert.equal(life.Board(3, 3, { rule = rule }):setState(1, 2, 2), viewer:pattern())
  end)

  it("stays in the viewer if it is too large for the terminal", function()
    local soup = life.Board(400, 400):randomize({ seed = 1 }):toPlane()
    local viewer = open(soup)
    assert.matches("too large for the terminal's clipboard", drive(viewer, "a X"))
    assert.is_nil(viewer.toTerminal)
    drive(viewer, "V enter")
    assert.equal(soup, viewer:pattern():normalized())
  end)

  it("is dropped when the page becomes a Board that it is not on", function()
    local viewer = Viewer.new(life.Plane(), { isBlank = true, isRuleOpen = true })
    drive(viewer, { { text = "x = 1, y = 1, rule = B3/S23:T5,4\no!" } })
    assert.matches("selected", drive(viewer, "r v K"))
    assert.no.matches("selected", drive(viewer, "z"))
  end)

  it("says what is missing", function()
    local viewer = open(life.Plane())
    assert.matches("nothing is selected", drive(viewer, "t"))
    assert.matches("no cells to select", drive(viewer, "a"))
    assert.matches("no live cells", drive(viewer, "v y"))
    assert.matches("nothing was copied", drive(viewer, "V"))
    local wide = life.Plane():setAlive(0, -(1 << 61)):setAlive(0, 1 << 61)
    assert.matches("more than 2%^62 cells across", drive(open(wide), "a m"))
  end)
end)
