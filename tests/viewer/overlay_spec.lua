local Viewer = require("life.watch.viewer")
local display = require("life.watch.display")
local drive = require("viewer.drive")

local function open(pattern, style, coloured)
  return Viewer.new(pattern, { paused = true, style = style, coloured = coloured })
end

---The rows of the picture that are not blank, without their margins.
local function picture(screen)
  local rows = {}
  for row in screen:gsub("\n[^\n]*\n[^\n]*$", ""):gmatch("[^\n]+") do
    rows[#rows + 1] = row:match("^ *(.*[^ ])")
  end
  return table.concat(rows, "\n")
end

---How many characters of the picture have each pair of a colour and a background.
local function countInks(viewer)
  local counts, frame = {}, display.frame(viewer, 24, 80)
  for y = 1, 22 do
    for x, ink in pairs(frame.inks[y]) do
      local key = ("%s %s on %s"):format(frame.lines[y][x], ink:match("38;5;(%d+);48;5;(%d+)"))
      counts[key] = (counts[key] or 0) + 1
    end
  end
  return counts
end

describe("the selection and the floating piece", function()
  it("are told apart without colour, as are cells that the piece would replace", function()
    local viewer = open(life.parse("obo!"))
    assert.equal(
      "┌──────┐\n│██  ██│\n└──────┘",
      picture(drive(viewer, "a"))
    )
    drive(viewer, "y V l l")
    assert.equal(
      "╔══════╗\n██ ║!!  ▒▒║\n╚══════╝",
      picture(drive(viewer, ""))
    )
  end)

  it("are tinted pixel by pixel in half blocks", function()
    local viewer = open(life.parse("obo!"), "blocks", true)
    drive(viewer, "o a")
    assert.equal(1, countInks(viewer)["▀ 16 on 24"])
    drive(viewer, "y V l l")
    local inks = countInks(viewer)
    assert.same({ 1, 1, 1 }, { inks["▄ 196 on 16"], inks["▀ 16 on 22"], inks["▄ 120 on 16"] })
  end)

  it("are tinted in braille, where states keep their colours", function()
    local viewer = open(life.parse("o!"):setRule("345/2/4"):setState(0, 2, 2), "braille", true)
    drive(viewer, "i a m")
    local inks = countInks(viewer)
    assert.same({ 2, 2 }, { inks["⣿ 231 on 22"], inks["⣿ 209 on 22"] })
  end)

  for _, style in ipairs({ "blocks", "braille" }) do
    for _, coloured in ipairs({ true, false }) do
      local name = ("%s %s colour"):format(style, coloured and "with" or "without")
      it("have an outline at every zoom, even among live cells, in " .. name, function()
        local viewer = open(life.Board(600, 600):randomize({ density = 1 }), style, coloured)
        drive(viewer, ("i "):rep(20) .. "v l j enter")
        for _ = 1, 16 do
          assert.matches("─", drive(viewer, ""))
          assert.matches("═", drive(viewer, "m"))
          drive(viewer, "escape o")
        end
      end)
    end
  end

  it("show in all four corners of a torus", function()
    local board = life.Board(8, 8, { wrapping = true }):paste(life.pattern("block"), 0, 0)
    assert.equal(8, select(2, drive(open(board), "a m k h"):gsub("▒", "")))
  end)

  it("fill a terminal of any size exactly", function()
    for _, size in ipairs({ { 1, 1 }, { 2, 3 }, { 5, 30 }, { 50, 131 } }) do
      local text = drive(open(life.pattern("glider")), "v L b a y t J i i o", size[1], size[2])
      assert.equal(size[1] * (size[2] + 1) - 1, utf8.len(text))
    end
  end)
end)
