local core = require("life.core")
local host = require("support.host")
local picture = require("support.picture")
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
    core.failAfter(-1)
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
    local glider, before = picture.board(".O. ..O OOO"):toPlane(), used()
    local later = glider:after(4)
    assert.is_true(used() - before < 2048)
    assert.equal(5, later:countAlive())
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
      for _ = 1, 300 do
        life.Board(2048, 4096)
        most = math.max(most, core.memoryUsed())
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

  describe("when the nth allocation fails, for each n,", function()
    local function soup()
      return life.Board(70, 70):randomize({ seed = 1, density = 0.2 })
    end

    local makers = {
      ["a Board"] = soup,
      ["a Plane of tiles"] = function()
        return soup():toPlane():setEngine("tiles"):after(1)
      end,
      ["a Plane in HashLife"] = function()
        return soup():toPlane():setEngine("hashlife"):after(64)
      end,
    }

    local block = picture.board("OO OO")
    local calls = {
      { "step", 100 },
      { "after", 100 },
      { "clone" },
      { "setAlive", 69, 69 },
      { "paste", soup():toPlane(), 0, 0, "xor" },
      { "paste", soup():cropped(0, 0, 60, 60), 3, 3, "and" },
      { "cropped", 5, 5, 50, 50 },
      { "transformed", "rotate90" },
      { "toBoard", 2 },
      { "toPlane" },
      { "find", block },
      { "hash", { anyOrientation = true } },
      { "tostring" },
    }

    ---Whether the call succeeded, which it must do as if nothing had been amiss.
    local function attempt(make, allowed, method, ...)
      local pattern, reference = make(), make()
      core.failAfter(allowed)
      local ok, result = pcall(pattern[method], pattern, ...)
      core.failAfter(-1)
      if ok then
        assert.same(reference[method](reference, ...), result, method)
      else
        assert.matches("out of memory", result)
        reference:step(pattern:getGeneration() - reference:getGeneration())
      end
      assert(pattern:after(9) == reference:after(9), method .. " left the pattern damaged")
      return ok
    end

    for what, make in pairs(makers) do
      it("leaves " .. what .. " whole and leaks nothing", function()
        local before, failures = used(), 0
        for _, call in ipairs(calls) do
          local allowed = 0
          while not attempt(make, allowed, table.unpack(call)) do
            allowed, failures = allowed + 1, failures + 1
          end
        end
        assert.is_true(failures >= #calls)
        assert.equal(before, used())
      end)
    end
  end)
end)
