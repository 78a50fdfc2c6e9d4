-- Stepping Boards under Life-like rules, beside the plain model and Golly.
local Folder = require("support.folder")
local Model = require("model")
local bgolly = require("golly.bgolly")
local core = require("life.core")
local host = require("support.host")
local measure = require("bench.measure")

local cases = {
  { 64, "B3/S23", true },
  { 100, "B3/S23", false },
  { 1024, "B3/S23", true },
  { 3000, "B3/S23", true },
  { 4096, "B3/S23", false },
  { 16384, "B3/S23", true },
  { 2048, "B3678/S34678", true },
  { 2048, "B1357/S02468", false },
}

local function soup(side)
  return life.Board(side, side, { wrapping = true }):randomize({ density = 0.37, seed = 1 })
end

---Reading the file is timed apart and taken off.
local function gollySpeed(side)
  local text = bgolly.rle(soup(side), ("B3/S23:T%d,%d"):format(side, side))
  local folder <close> = Folder.new({ ["soup.rle"] = text })
  local function seconds(generations)
    return measure.seconds(function()
      measure.command(host.quote("bgolly", "-q", "-q", "-m", generations, folder:file("soup.rle")))
    end)
  end
  return side * side * 128 / (seconds(128) - seconds(0))
end

---The least limit, to a 64th, under which a Board can be made and stepped.
local function bitsPerCell(rows, columns)
  local limit, base = life.getMemoryLimit(), core.memoryUsed()
  local function fits(bits)
    life.setMemoryLimit(base + math.ceil(rows * columns * bits / 8))
    local ok = pcall(function()
      life.Board(rows, columns):step(130)
    end)
    life.setMemoryLimit(limit)
    collectgarbage()
    return ok
  end
  local low, high = 0, 8
  while high - low > 1 / 64 do
    local middle = (low + high) / 2
    if fits(middle) then
      high = middle
    else
      low = middle
    end
  end
  return high
end

return function(row)
  for _, case in ipairs(cases) do
    local side, rule, wrapping = table.unpack(case)
    row(("%s, %d x %d, %s"):format(rule, side, side, wrapping and "wrap" or "edges"), function()
      return measure.asShare(measure.boardSpeed(side, { rule = rule, wrapping = wrapping }))
    end)
  end

  row("single steps, 1024 x 1024", function()
    local board = soup(1024)
    return measure.asShare(1024 ^ 2 / measure.seconds(function()
      board:step()
    end))
  end)

  row("two threads, 8192 x 8192", function()
    local one = measure.boardSpeed(8192, { wrapping = true })
    life.setThreads(2)
    return ("%7.2f times one"):format(measure.boardSpeed(8192, { wrapping = true }) / one)
  end)

  row("the plain Lua model, 128 x 128", function()
    local model = Model.of(soup(128))
    return measure.asShare(128 ^ 2 * 8 / measure.seconds(function()
      model:after(8)
    end))
  end)

  row("bgolly's QuickLife, 2048 x 2048, wrap", function()
    return host.has("bgolly") and measure.asShare(gollySpeed(2048)) or measure.NO_GOLLY
  end)

  for _, shape in ipairs({ { 8192, 8192 }, { 16, 1 << 22 }, { 1 << 20, 65 } }) do
    row(("peak memory, %d x %d"):format(table.unpack(shape)), function()
      return ("%7.2f bits a cell"):format(bitsPerCell(table.unpack(shape)))
    end)
  end
end
