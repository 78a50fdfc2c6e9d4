local Model = require("model")
local draw = require("support.draw")
local picture = require("support.picture")
local refuses = require("support.refuses")

local EDGE <const> = (1 << 62) - 1

describe("a Plane", function()
  it("starts empty, and prints as its bounds", function()
    assert.equal("", tostring(life.Plane.new()))
    assert.is_nil(life.Plane():getBounds())
    assert.equal("O..\n..O", tostring(life.Plane():setAlive(-5, -1):setAlive(-4, 1)))
  end)

  it("never equals a Board", function()
    assert.not_equal(picture.board("O"), picture.board("O"):toPlane())
  end)

  it("refuses a grid, an unknown engine and a Board's methods", function()
    local board = life.Board(1, 1)
    refuses("cannot take the grid 'T5,5'", life.Plane, { rule = "B3/S23:T5,5" })
    refuses("did you mean 'hashlife'?", life.Plane, { engine = "HashLife" })
    refuses("only a Board has this method", board.getRows, life.Plane())
  end)
end)

for _, engine in ipairs({ "auto", "tiles", "hashlife" }) do
  describe("a Plane with the engine " .. engine, function()
    local function plane(text)
      return picture.board(text):toPlane():setEngine(engine)
    end

    for _, family in ipairs(draw.families) do
      it("agrees with the model under " .. family .. " rules", function()
        math.randomseed(5)
        for _ = 1, 3 do
          local soup = draw.soup(9, 9, { rule = draw.rule({ family = family }) }):toPlane()
          soup = soup:shifted(math.random(-40, 40), math.random(-40, 40)):setEngine(engine)
          local model = Model.of(soup)
          for _, generations in ipairs({ 1, 0, 2, 11 }) do
            assert.equal(model:step(generations), soup:step(generations))
            assert.equal(picture.cells(model), picture.cells(soup), soup:getRule())
          end
        end
      end)
    end

    it("agrees with a Board that is large enough, over long runs", function()
      math.randomseed(6)
      for round = 1, 12 do
        local rule = round <= 6 and "B3/S23" or draw.rule()
        local generations = math.random(100, round <= 6 and 900 or 200)
        local board = draw.soup(40, 40, { rule = rule }):toBoard(generations)
        local stepped = board:toPlane():setEngine(engine):after(generations)
        assert(board:after(generations):toPlane() == stepped, rule)
      end
    end)

    it("takes the R-pentomino to 116 cells at generation 1103", function()
      local populations, seed = {}, plane(".OO OO. .O.")
      for i = 1, 3 do
        populations[i] = seed:after(1101 + i):countAlive()
      end
      assert.same({ 118, 116, 116 }, populations)
    end)

    it("tells whether the end differs from the start", function()
      assert.is_false(plane("OOO"):step(10000))
      assert.is_true(plane("OOO"):step(10001))
      assert.is_true(plane(".O. ..O OOO"):step(4))
      assert.is_false(plane("."):step(1 << 62))
    end)

    it("tells so too where most of it sleeps", function()
      local blinkers, pulsar = plane("."), life.pattern("pulsar")
      for i = 1, 200 do
        blinkers:paste(life.pattern("blinker"), 50 * i, 0)
      end
      blinkers:paste(pulsar, -100, 0):step(12)
      local changes = { blinkers:step(3), blinkers:step(4), blinkers:step(6), blinkers:step(12) }
      assert.same({ true, true, false, false }, changes)
    end)

    it("wakes what has settled when its rule or its cells change", function()
      local block = plane("OO OO"):after(100)
      assert.equal(0, block:clone():setRule("B/S"):after(1):countAlive())
      assert.equal("OO OO", picture.of(block:setDead(0, 0):after(1)))
    end)

    it("holds cells in opposite corners of its range, and none beyond", function()
      local block = plane("OO OO")
      local far = block:shifted(-EDGE, -EDGE):paste(block, EDGE - 1, EDGE - 1)
      assert.is_false(far:step(50))
      assert.same({ -EDGE, -EDGE, math.maxinteger, math.maxinteger }, { far:getBounds() })
      assert.equal(far, far:transformed("rotate180"))
      refuses("row must be an integer from", far.setAlive, far, EDGE + 1, 0)
      refuses("would land", far.shifted, far, 0, 1)
      refuses("too large", far.toBoard, far)
      refuses("characters", tostring, far)
    end)

    it("stops whole when a pattern would grow past its range", function()
      local glider = plane(".O. ..O OOO")
      local leaving = glider:shifted(EDGE - 100, 0)
      assert.has_error(function()
        leaving:step(1000)
      end)
      assert.equal(glider:after(leaving:getGeneration()):shifted(EDGE - 100, 0), leaving)
    end)

    if engine ~= "tiles" then
      it("moves a glider 2^58 cells", function()
        local glider = plane(".O. ..O OOO")
        assert.equal(glider:shifted(1 << 58, 1 << 58), glider:after(1 << 60))
      end)

      it("finds the bounds of a row with many distinct squares", function()
        local row = life.pattern("block"):setEngine("hashlife"):after(1)
        for i = 0, 39 do
          row:paste(row, 0, 1001 << i)
        end
        assert.same({ 0, 0, 2, 1001 * ((1 << 40) - 1) + 2 }, { row:getBounds() })
      end)

      it("hashes and searches more cells than it could visit", function()
        local gun, pulsar = life.pattern("gosper-gun"):after(1 << 40), life.pattern("pulsar")
        local turned = gun:transformed("rotate90"):shifted(3, 5)
        assert.equal(gun:hash({ anyOrientation = true }), turned:hash({ anyOrientation = true }))
        assert.not_equal(gun:hash(), turned:hash())
        local place = { row = 1 << 30, column = -77 }
        assert.same({ place }, gun:paste(pulsar, place.row, place.column):find(pulsar))
      end)

      it("counts, crops and compares more cells than an integer holds", function()
        local square = plane("O"):setRule("B12345678/S012345678"):after(1 << 40)
        assert.equal("float", math.type(square:countAlive()))
        assert.near(1, square:countAlive() / (2.0 ^ 41 + 1) ^ 2, 1e-9)
        assert.equal(9, square:cropped((1 << 40) - 2, (1 << 40) - 2, 5, 5):countAlive())
        assert(square == square:transformed("rotate90"))
      end)
    end
  end)
end
