-- What Boards and Planes both promise, beyond the results that the model checks.
local Model = require("model")
local picture = require("support.picture")
local refuses = require("support.refuses")

local makers = {
  Board = picture.board,
  Plane = function(text)
    return picture.board(text):toPlane()
  end,
}

for kind, make in pairs(makers) do
  describe("any " .. kind, function()
    local glider
    before_each(function()
      glider = make(".O... ..O.. OOO.. ..... .....")
    end)

    it("hands its rule, generation and a copy of its info to new patterns", function()
      glider:setRule("B36/S23"):step(2)
      glider:getInfo().name = "glider"
      table.insert(glider:getInfo().comments, "first")
      for method, arguments in pairs({
        clone = {},
        after = { 0 },
        cropped = { 0, 0, 2, 2 },
        transformed = { "flipRows" },
        toBoard = { 1 },
        toPlane = {},
      }) do
        local made = glider[method](glider, table.unpack(arguments))
        assert.same({ "B36/S23", 2 }, { made:getRule(), made:getGeneration() })
        assert.same(glider:getInfo(), made:getInfo())
        table.insert(made:clear():getInfo().comments, "second")
        assert.same({ "first" }, glider:getInfo().comments)
        assert.equal(5, glider:countAlive())
      end
    end)

    it("keeps its generation when it is cleared or edited", function()
      assert.equal(3, glider:after(3):clear():setAlive(0, 0):paste(glider, 0, 0):getGeneration())
    end)

    it("lists its cells in reading order, and not while it changes", function()
      assert.equal("0,1 1,2 2,0 2,1 2,2", picture.cells(glider))
      refuses("the pattern changed during cells()", function()
        for row, column in glider:cells() do
          glider:setDead(row, column)
        end
      end)
    end)

    it("hashes alike wherever it lies, and on request however it is turned", function()
      local any, hashes, count = { anyOrientation = true }, {}, 0
      assert.equal(glider:hash(), glider:after(4):hash())
      assert.equal(glider:hash(), glider:toBoard(70):hash())
      assert.not_equal(glider:hash(any), glider:after(1):hash(any))
      for _, name in ipairs(Model.turnNames) do
        local turned = glider:transformed(name)
        assert.equal(glider:hash(any), turned:hash(any))
        count = count + (hashes[turned:hash()] and 0 or 1)
        hashes[turned:hash()] = true
      end
      assert.equal(8, count)
    end)

    it("is left as it was by a wrong rule", function()
      refuses("rule 'B9/S'", glider.setRule, glider, "B9/S")
      assert.equal("B3/S23", glider:getRule())
    end)

    it("refuses use after its finalizer has run", function()
      local nextCell = glider:cells()
      getmetatable(glider).__gc(glider)
      refuses("has been finalized", glider.step, glider)
      refuses("has been finalized", nextCell)
    end)

    it("works in coroutines and finalizers", function()
      local seen
      setmetatable({}, {
        __gc = function()
          seen = coroutine.wrap(glider.after)(glider, 4)
        end,
      })
      collectgarbage()
      assert.equal(glider:after(4), seen)
    end)

    it("answers wrong types and extreme numbers with an error or a result", function()
      local values =
        { false, "x", {}, 0.5, 0 / 0, -1, math.mininteger, math.maxinteger, glider:clone() }
      local before = glider:clone()
      -- stylua: ignore
      for _, method in ipairs({
        "isAlive", "willLive", "countNeighbors", "setDead", "setRule", "cropped", "transformed",
        "toBoard", "find", "hash", "paste",
      }) do
        for _, first in ipairs(values) do
          for _, rest in ipairs(values) do
            local ok, message = pcall(glider[method], glider, first, rest, rest, rest)
            assert(ok or message:find("%a %a"), method .. " gave no message")
          end
        end
      end
      assert.equal(before, glider)
    end)
  end)
end
