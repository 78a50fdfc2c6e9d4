local History = require("life.watch.history")
local Viewer = require("life.watch.viewer")
local core = require("life.core")
local display = require("life.watch.display")
local drive = require("viewer.drive")

local function noisy(board)
  board:step()
  board:setAlive(math.random(0, board:getRows() - 1), math.random(0, board:getColumns() - 1))
end

local function limitMemory(bytes)
  local limit = life.getMemoryLimit()
  collectgarbage()
  life.setMemoryLimit(core.memoryUsed() + bytes)
  return setmetatable({}, {
    __close = function()
      life.setMemoryLimit(limit)
    end,
  })
end

describe("the viewer's history", function()
  local BLINKER <const> = life.parse("3o!")

  local function drawBlinker()
    local viewer = Viewer.new(life.Plane(), { isBlank = true })
    drive(viewer, "x l x l x")
    return viewer
  end

  it("returns to the last edit after a run, and after r", function()
    local viewer = drawBlinker()
    assert.matches("gen 0  pop 3", drive(viewer, "n n n z"))
    assert.matches("gen 0  pop 0", drive(viewer, "n r"))
    drive(viewer, "z")
    assert.equal(BLINKER, viewer:pattern())
  end)

  it("undoes r with one key, even if the viewer has played on", function()
    local viewer = drawBlinker()
    drive(viewer, "n space r")
    viewer:tick()
    assert.matches("gen 1  pop 3  paused", drive(viewer, "u"))
  end)

  it("says when there is nothing to go back to", function()
    local viewer = drawBlinker()
    assert.matches("the run begins here", drive(viewer, "n p p"))
    assert.matches("nothing to redo", drive(viewer, "U"))
    assert.matches("nothing to undo", drive(viewer, "u u u u"))
  end)

  for name, update in pairs({ steps = false, update = noisy }) do
    it("agrees under " .. name .. " with a model that keeps every pattern", function()
      math.randomseed(7)
      local start = life.Board(12, 12):randomize({ seed = 3 })
      local history = History.new(start:clone(), update or nil)
      -- Each action is the list of the patterns that it went through.
      local done, undone = { { start, drawing = start } }, {}
      local function begin(action)
        action.drawing = action.drawing or done[#done].drawing
        done[#done + 1], undone = action, {}
      end
      local moves = {
        function()
          history:advance(1)
          if not done[#done].isRun then begin({ isRun = true }) end
          local before = done[#done][#done[#done]] or done[#done - 1][#done[#done - 1]]
          table.insert(done[#done], update and history:present().pattern:clone() or before:after(1))
          undone = {}
        end,
        function()
          assert.equal(not done[#done].isRun, history:stepBack() ~= nil)
          if not done[#done].isRun then return end
          table.remove(done[#done])
          undone = {}
          if #done[#done] == 0 then table.remove(done) end
        end,
        function()
          local row, column = math.random(0, 11), math.random(0, 11)
          local edited = done[#done][#done[#done]]:clone():setAlive(row, column)
          history:edit(function(pattern)
            pattern:setAlive(row, column)
          end)
          begin({ edited, drawing = edited })
        end,
        function()
          history:returnToDrawing()
          local last = done[#done]
          if not rawequal(last[#last], last.drawing) then begin({ last.drawing }) end
        end,
        function()
          assert.equal(#done > 1, history:travel(-1))
          if #done > 1 then table.insert(undone, table.remove(done)) end
        end,
        function()
          assert.equal(#undone > 0, history:travel(1))
          done[#done + 1] = table.remove(undone)
        end,
      }
      for _ = 1, 1500 do
        moves[math.max(math.random(-2, #moves), 1)]()
        local expected, pattern = done[#done][#done[#done]], history:present().pattern
        assert(expected == pattern and expected:getGeneration() == pattern:getGeneration())
      end
      assert.equal(start, history.original)
    end)
  end

  it("steps back by one generation from far on", function()
    local gun = life.pattern("gosper-gun")
    local history = History.new(gun)
    history:advance(1 << 30)
    history:stepBack()
    assert.equal(gun:after((1 << 30) - 1), history:present().pattern)
  end)

  it("forgets old steps within a share of the memory limit, and keeps the edits", function()
    local _ <close> = limitMemory(32 << 20)
    local history, before = History.new(life.Board(512, 512), noisy), core.memoryUsed()
    history:edit(function(pattern)
      pattern:setAlive(0, 0)
    end)
    history:advance(600)
    collectgarbage()
    assert.is_true(core.memoryUsed() - before < life.getMemoryLimit() // 12)
    local obstacle
    repeat
      obstacle = history:stepBack()
    until obstacle
    assert.matches("no earlier step is kept", obstacle)
    assert.is_true(history:present().updates < 590 and history:present().updates > 300)
    history:travel(-1)
    assert.equal(life.Board(512, 512):setAlive(0, 0), history:present().pattern)
  end)

  it("runs on when there is no room for checkpoints", function()
    local board = life.Board(4096, 4096)
    local _ <close> = limitMemory(3 << 20)
    local history = History.new(board, function(pattern)
      pattern:setAlive(0, pattern:countAlive())
    end)
    history:advance(5)
    assert.equal(5, history:present().pattern:countAlive())
  end)
end)

describe("the option update", function()
  it("takes the place of each step, and is counted", function()
    local viewer = Viewer.new(life.Board(1, 9), {
      update = function(board)
        board:setAlive(0, board:countAlive())
      end,
    })
    viewer:tick()
    assert.matches("gen 0  pop 2  update 2 ", drive(viewer, "n n p"))
  end)

  it("pauses at an error, with the pattern as it was before that call", function()
    local viewer = Viewer.new(life.pattern("glider"), {
      update = function(plane)
        plane:step()
        if plane:getGeneration() == 3 then error("too \27old", 0) end
      end,
    })
    assert.matches("gen 2  too %?old", drive(viewer, "n n n"))
    assert.equal(life.pattern("glider"):after(2), viewer:pattern())
  end)

  it("may change the rule, which the colours and the pen follow", function()
    local viewer = Viewer.new(life.Board(1, 1):setAlive(0, 0), {
      update = function(board)
        board:setRule("345/2/4"):setState(0, 0, 3)
      end,
    })
    assert.matches("░CC░", drive(viewer, "n 3"))
    assert.matches("░██░", drive(viewer, "p"))
    assert.equal(1, viewer.pen)
    viewer.settings.coloured = true
    drive(viewer, "n")
    assert.matches("38;5;131;", display.frame(viewer, 24, 80).inks[12][41])
  end)
end)
