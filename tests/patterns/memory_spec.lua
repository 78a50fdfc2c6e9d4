local core = require("life.core")
local host = require("support.host")
local refuses = require("support.refuses")

local MiB <const> = 1 << 20

local function used()
  collectgarbage()
  collectgarbage()
  return core.memoryUsed()
end

describe("the memory budget", function()
  local limit, threads = life.getMemoryLimit(), life.getThreads()
  after_each(function()
    life.setMemoryLimit(limit)
    life.setThreads(threads)
    collectgarbage("generational")
  end)

  local function allow(bytes)
    life.setMemoryLimit(used() + bytes)
  end

  for _, shape in ipairs({ { 4096, 4096 }, { 1, 1 << 23 }, { 1 << 23, 1 }, { 130001, 65 } }) do
    local rows, columns = table.unpack(shape)
    it(("lets a Board of %d by %d run in 3 bits a cell and 1 MiB"):format(rows, columns), function()
      life.setThreads(1)
      allow(rows * columns * 3 // 8 + MiB)
      local board = life.Board(rows, columns, { wrapping = true }):randomize({ seed = 1 })
      assert.is_true(board:step(2))
      board:step(rows == columns and 130 or 6)
    end)
  end

  it("holds a glider on a Plane in under 2 KB", function()
    local glider, before = life.pattern("glider"), used()
    local later = glider:after(4)
    assert.is_true(used() - before < 2048)
    assert.equal(5, later:countAlive())
  end)

  for _, rule in ipairs({ "Life", "Star Wars" }) do
    for _, engine in ipairs({ "tiles", "hashlife" }) do
      it(("gets back what edits leave behind, in %s on %s"):format(rule, engine), function()
        local plane = life.pattern("block"):setRule(rule):setEngine(engine):after(2)
        local before, start = plane:clone(), used()
        for i = 1, 30000 do
          plane:setAlive(i * 100, i):setDead(i * 100, i)
        end
        assert.is_true(used() - start < 6 * MiB)
        assert(plane:after(9) == before:after(9))
      end)
    end
  end

  it("steps a glider among sleeping blinkers without a copy of them", function()
    local plane, blinker = life.pattern("glider"):shifted(100, 0), life.pattern("blinker")
    for i = 1, 5000 do
      plane:paste(blinker, -(i // 100) * 70, i % 100 * 70)
    end
    plane:step(8)
    local later = plane:after(33)
    allow(MiB // 8)
    for _ = 1, 11 do
      assert.is_true(plane:step(3))
    end
    assert(plane == later)
  end)

  it("ends a step at the Plane's edge, however tight it is", function()
    local far, refused = life.pattern("glider"):shifted(10 - (1 << 62), 0), 0
    for kib = 0, 40, 2 do
      life.setMemoryLimit(limit)
      local plane = life.Board(64, 64):randomize({ seed = 1 }):toPlane():paste(far, 0, 0)
      local want = { [0] = plane:clone(), [3] = plane:after(3) }
      allow(kib * 1024 + 1)
      refused = refused + (pcall(plane.step, plane, 3) and 0 or 1)
      life.setMemoryLimit(limit)
      assert(plane == want[plane:getGeneration()])
    end
    assert.is_true(refused > 0)
  end)

  it("refuses what cannot fit, with both sizes", function()
    life.setMemoryLimit(64 * MiB)
    refuses("this needs 512 PiB", life.Board, (1 << 31) - 1, (1 << 31) - 1)
    refuses("of the 64 MiB limit is free", life.Board, 30000, 30000)
    local board = life.Board(10000, 10000)
    refuses("out of memory", board.toTable, board)
  end)

  it("refuses a picture of more than 2^30 characters", function()
    refuses("characters", tostring, life.Board(1 << 15, 1 << 15))
  end)

  if not host.sanitizer then
    it("is half of what the process may use", function()
      local result = host.shell([[ulimit -v 524288; "$LIFE" -e 'print(life.getMemoryLimit())']])
      assert.equal(256 * MiB, tonumber(result.out))
    end)
  end

  for _, mode in ipairs({ "incremental", "generational" }) do
    it("makes the " .. mode .. " collector feel the size of Boards", function()
      collectgarbage(mode)
      local before, most = used(), 0
      for i = 1, 600 do -- the first half forgets what earlier tests have held
        life.Board(2048, 4096)
        most = i > 300 and math.max(most, core.memoryUsed()) or 0
      end
      local heap = collectgarbage("count") * 1024
      assert.is_true(most < 2 * (before + heap) + 8 * MiB)
    end)
  end

  it("collects garbage before it refuses", function()
    allow(3 * MiB)
    for _ = 1, 10 do
      assert.equal(4096, life.Board(4096, 4096):getRows())
    end
  end)

  it("refuses inside a finalizer too, where nothing can be collected", function()
    local message
    allow(MiB)
    setmetatable({}, {
      __gc = function()
        message = select(2, pcall(life.Board, 9000, 9000))
      end,
    })
    collectgarbage()
    assert.matches("out of memory", message)
  end)

  it("keeps HashLife's cache inside a small limit, and spares the clones that share it", function()
    for seed = 1, 10 do
      life.setMemoryLimit(limit)
      local soup = life.Board(20, 20):randomize({ seed = seed }):toPlane():setEngine("tiles")
      local stages = { soup:clone():setEngine("hashlife") }
      allow(MiB // 8)
      for i = 1, 6 do
        stages[i + 1] = stages[i]:after(97 * i)
      end
      life.setMemoryLimit(limit)
      for _, stage in ipairs(stages) do
        assert(stage == soup:after(stage:getGeneration()), "seed " .. seed)
      end
    end
  end)

  for _, engine in ipairs({ "auto", "tiles", "hashlife" }) do
    it("stops an explosion whole, with the engine " .. engine, function()
      local seed = life.Board(20, 20, { rule = "B2/S" }):randomize({ seed = 1 }):toPlane()
      local growing = seed:clone():setEngine(engine)
      allow(MiB // 4)
      refuses("out of memory", growing.step, growing, 1 << 30)
      life.setMemoryLimit(limit)
      assert(growing == seed:after(growing:getGeneration()))
    end)
  end
end)
