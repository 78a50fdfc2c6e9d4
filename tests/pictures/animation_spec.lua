local Folder = require("support.folder")
local host = require("support.host")
local pictures = require("support.pictures")

local INK <const> = 0x1f2937
local GLIDER <const>, R_PENTOMINO <const> = "bo$2bo$3o!", "b2o$2o$bo!"

local function filmed(pattern, options)
  local folder <close> = Folder.new()
  life.animate(pattern, folder:file("film.gif"), options)
  return pictures.gif(folder:read("film.gif"))
end

local function each(frames, read)
  local results = {}
  for i, frame in ipairs(frames) do
    results[i] = read(frame, i)
  end
  return results
end

local function delayOf(frame)
  return frame.delay
end

---The number of live pixels, and the least y and x among them.
local function inkOf(frame)
  local count, top, left = 0, math.huge, math.huge
  for i = 0, frame.width * frame.height - 1 do
    if frame[i] == INK then
      count, top, left = count + 1, math.min(top, i // frame.width), math.min(left, i % frame.width)
    end
  end
  return count, top, left
end

describe("an animation", function()
  it("shows each generation of a Board, and leaves the Board alone", function()
    local board = life.Board(21, 34, { wrapping = true }):randomize({ seed = 3 })
    local frames = filmed(board, { generations = 12, cellSize = 3 })
    assert.equal(13, #frames)
    for i, frame in ipairs(frames) do
      assert.equal(tostring(board:after(i - 1)), pictures.cells(frame, 3, INK))
    end
    assert.equal(0, board:getGeneration())
    assert.is_true(frames.loops)
  end)

  it("has its transparent index in the palette, with 2, 3 or 16 colours", function()
    local board = life.Board(40, 40):randomize({ seed = 3 })
    for _, options in ipairs({ { cellSize = 1 }, { cellSize = 6 }, { size = 10 } }) do
      options.generations = 2
      assert.equal(3, #filmed(board, options)) -- the decoder checks the index
    end
  end)

  it("frames the whole run of a Plane", function()
    local seed = life.parse(R_PENTOMINO):shifted(-500, 1 << 40)
    local frames = filmed(seed, { generations = 150, step = 10, cellSize = 1, margin = 0 })
    assert.equal(16, #frames)
    for i, frame in ipairs(frames) do
      assert.equal(seed:after(10 * (i - 1)):countAlive(), (inkOf(frame)))
    end
  end)

  it("ends at the last generation, whatever the step, and rests there", function()
    local board = life.parse(R_PENTOMINO):toBoard(8)
    local frames = filmed(board, { generations = 10, step = 4, cellSize = 1, fps = 25 })
    assert.same({ 4, 4, 4, 150 }, each(frames, delayOf))
    assert.equal(tostring(board:after(10)), pictures.cells(frames[4], 1, INK))
  end)

  it("loops over one period of an oscillator", function()
    local frames = filmed(life.parse("2bo4bo$2ob4ob2o$2bo4bo!"), { fps = 10, cellSize = 2 })
    assert.equal(("10"):rep(15, " "), table.concat(each(frames, delayOf), " "))
  end)

  it("has one frame for a still life, for nothing, and for no generations", function()
    assert.equal(1, #filmed(life.parse("2o$2o!")))
    assert.equal(1, #filmed(life.Plane()))
    assert.equal(1, #filmed(life.parse(GLIDER), { generations = 0 }))
  end)

  it("runs by default until a pattern has died", function()
    assert.same({ 3, 1, 0, 0 }, each(filmed(life.parse("o$bo$2bo!"), { cellSize = 1 }), inkOf))
  end)

  it("follows a spaceship by fractions of a cell, in any direction", function()
    for name, sign in pairs({ identity = 1, rotate180 = -1 }) do
      local glider = life.parse(GLIDER):transformed(name)
      local frames = filmed(glider, { cellSize = 4, margin = 0 })
      local _, firstTop, firstLeft = inkOf(frames[1])
      assert.equal(4, #frames)
      for i, frame in ipairs(frames) do
        local top, left = glider:after(i - 1):getBounds()
        local startTop, startLeft = glider:getBounds()
        local expectedTop = firstTop + 4 * (top - startTop) - sign * (i - 1)
        local expectedLeft = firstLeft + 4 * (left - startLeft) - sign * (i - 1)
        assert.same({ 5 * 16, expectedTop, expectedLeft }, { inkOf(frame) })
      end
    end
  end)

  it("lets a spaceship cross the view if told not to follow", function()
    local frames =
      filmed(life.parse(GLIDER), { generations = 40, follow = false, cellSize = 1, margin = 0 })
    assert.same({ 41, 13 }, { #frames, frames[1].width })
    assert.same({ 5, 10, 10 }, { inkOf(frames[41]) })
  end)

  it("loops when only the window repeats", function()
    local plane = life.parse("3o!"):paste(life.parse(GLIDER), 20, 20)
    assert.equal(2, #filmed(plane, { generations = 2, window = { -1, 0, 3, 3 } }))
  end)

  it("refuses what it cannot film, and leaves the old file", function()
    local folder <close> = Folder.new({ ["old.gif"] = "old" })
    for message, options in pairs({
      ["unknown option 'frames'"] = { frames = 3 },
      ["fps must be a number from 0.1 to 50, got 0"] = { fps = 0 },
      ["generations must be an integer from 0"] = { generations = 1.5 },
      ["cannot follow a pattern that does not repeat"] = { follow = true },
      ["1000000000 frames are more than the limit"] = { generations = 1e9, step = 1 },
      ["pixels that an animation may have"] = { size = 60000, generations = 1 },
      ["dead must be a colour"] = { dead = 0 },
    }) do
      assert.error_matches(function()
        life.animate(life.parse(R_PENTOMINO), folder:file("old.gif"), options)
      end, message, 1, true)
    end
    assert.error_matches(function()
      life.animate(life.Plane(), folder:file("old.png"))
    end, "ends in .gif")
    assert.same({ "old.gif" }, folder:list())
    assert.equal("old", folder:read("old.gif"))
  end)

  it("is what life run writes to a .gif", function()
    local folder <close> = Folder.new()
    assert.equal(
      0,
      host.run({ "run", R_PENTOMINO, "-g", 6, "-o", "r.gif" }, { folder = folder }).status
    )
    assert.equal(7, #pictures.gif(folder:read("r.gif")))
  end)
end)

describe("an animation with update", function()
  it("calls it once for each generation, on a copy, and shows all that it did", function()
    local glider, calls = life.parse(GLIDER), 0
    local frames = filmed(glider, {
      generations = 6,
      step = 2,
      cellSize = 2,
      margin = 0,
      update = function(pattern)
        calls = calls + 1
        pattern:setAlive(0, 9 + calls)
      end,
    })
    assert.same({ 6, 32 }, { calls, frames[1].width })
    assert.same({ 20, 28, 36, 44 }, each(frames, inkOf))
    assert.equal(life.parse(GLIDER), glider)
  end)

  it("refuses a function that makes a new pattern instead", function()
    local options = {
      update = function(pattern)
        return pattern:after(1)
      end,
    }
    local _, message = pcall(filmed, life.parse(GLIDER), options)
    assert.matches("update must change the pattern that it is given", message)
  end)

  it("passes on its error", function()
    local ok, message = pcall(filmed, life.Board(3, 3), {
      update = function()
        error("no more")
      end,
    })
    assert.is_false(ok)
    assert.matches("no more", message)
  end)
end)

describe("life.animate without a path", function()
  local dataOf = require("life.pictures.animation").dataOf
  local refuses = require("support.refuses")

  it("gives an Animation, which saves what a path would get", function()
    local folder <close> = Folder.new()
    local glider, options = life.pattern("glider"), { size = 50 }
    local animation = life.animate(glider, options)
    assert.is_nil(life.animate(glider, folder:file("a.gif"), options))
    glider:clear()
    assert.equal(animation, animation:save(folder:file("b.gif")))
    assert.equal(folder:read("a.gif"), folder:read("b.gif"))
    assert.equal(folder:read("a.gif"), dataOf(animation).bytes)
    assert.is_nil(dataOf(glider) or dataOf(nil))
    refuses("ends in .gif", animation.save, animation, folder:file("c.png"))
    refuses("write animation:save(path)", animation.save, "c.gif")
  end)

  it("tells its frames, its size and how to save it", function()
    local options = { window = { -2, -2, 5, 6 }, cellSize = 2 }
    assert.equal(
      'Animation of 2 frames, 12 by 10 pixels; :save("name.gif") writes it',
      tostring(life.animate(life.parse("3o!"), options))
    )
  end)

  it("knows what it shows, and whether its colours are the defaults", function()
    local data = dataOf(life.animate(life.parse("3o!")))
    assert.equal("a pattern with 3 live cells in 1 by 3", data.description)
    assert.is_true(data.hasDefaultColours)
    assert.is_false(dataOf(life.animate(life.parse("3o!"), { alive = "#06c" })).hasDefaultColours)
  end)
end)
