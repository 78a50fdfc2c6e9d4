-- Random sequences of calls, made alike on real patterns and on their models.
-- SEEDS=1000 runs more of them, and a failure lists the calls that led to it.
local Model = require("model")
local core = require("life.core")
local draw = require("support.draw")
local picture = require("support.picture")

local SEEDS <const> = tonumber(os.getenv("SEEDS")) or 3
local CALLS <const>, SLOTS <const>, CROWDED <const> = 70, 3, 500

local function isBoard(pattern)
  return core.patternType(pattern) == "Board"
end

local function near(origin)
  return origin + math.random(-30, 30)
end

---A cell that the pattern has, close to its live ones.
local function anyCell(pattern)
  if isBoard(pattern) then
    return math.random(pattern:getRows()) - 1, math.random(pattern:getColumns()) - 1
  end
  local row, column = pattern:cells()()
  if row and draw.coin() then return row + math.random(0, 1), column + math.random(-1, 1) end
  return near(row or 0), near(column or 0)
end

local function anyRule()
  return draw.oneOf({ "B3/S23", "B3/S23", "B36/S23", "B2-a/S12", draw.rule() })
end

local function longestSide(pattern)
  local _, _, rows, columns = pattern:getBounds()
  return math.max(rows or 0, columns or 0)
end

-- Each entry draws the arguments of a call, or gives nothing if the call does not suit the pattern.
local arguments = {}

for _, method in ipairs({ "setAlive", "setDead", "isAlive", "countNeighbors", "willLive" }) do
  arguments[method] = function(pattern)
    return { anyCell(pattern) }
  end
end

for _, method in ipairs({ "clone", "toPlane" }) do
  arguments[method] = function()
    return {}
  end
end

function arguments.clear()
  return math.random(5) == 1 and {}
end

function arguments.step(pattern)
  local tame = pattern:getRule() == "B3/S23" and not isBoard(pattern)
  return { draw.oneOf({ 0, 1, 1, 2, 3, 4, 7, tame and math.random(16, 70) or 6 }) }
end
arguments.after = arguments.step

function arguments.setRule()
  return { anyRule() }
end

function arguments.setTopology(pattern)
  return isBoard(pattern) and { draw.grid(pattern:getRows(), pattern:getColumns()) }
end

function arguments.shifted(pattern)
  local far = draw.oneOf({ 0, 0, 0, 1 << 20, -1 << 33, 1 << 55 })
  return not isBoard(pattern) and { near(far), near(draw.coin() and far or 0) }
end

function arguments.toBoard(pattern)
  local side = isBoard(pattern) and math.max(pattern:getRows(), pattern:getColumns())
  return (side or longestSide(pattern)) < 50 and { math.random(0, 2) }
end

function arguments.cropped(pattern)
  local row, column = anyCell(pattern)
  return { row - math.random(0, 9), column - math.random(0, 20), math.random(30), math.random(70) }
end

function arguments.transformed(pattern)
  local plain = not isBoard(pattern) or pattern:getTopology():find("^[PT]%d+,%d+$")
  return plain and { draw.oneOf(Model.turnNames) }
end

function arguments.paste(pattern, other, models)
  local row, column = anyCell(pattern)
  local top, left = other:getBounds()
  row, column = row - (top or 0), column - (left or 0)
  local mode = draw.oneOf({ "or", "or", "xor", "xor", "erase", "and" })
  local fits = longestSide(other) < 1 << 56 and models[pattern]:fits(models[other], row, column)
  return fits and { other, row, column, mode }
end

function arguments.find(pattern, other)
  local plain = not isBoard(pattern) or not pattern:isWrapping()
  return plain and other:countAlive() > 0 and { other }
end

local methods = { "step", "step", "step", "after", "paste", "paste" }
for method in pairs(arguments) do
  methods[#methods + 1] = method
end
table.sort(methods)

local Sequence = {}
Sequence.__index = Sequence

function Sequence.new(engines)
  local models = setmetatable({}, { __mode = "k" })
  return setmetatable({ engines = engines, slots = {}, models = models, log = {} }, Sequence)
end

function Sequence:expect(holds, what)
  if not holds then error(what .. " differs after\n" .. table.concat(self.log, "\n"), 0) end
end

function Sequence:put(slot, pattern, model)
  if not isBoard(pattern) then pattern:setEngine(draw.oneOf(self.engines)) end
  self.slots[slot], self.models[pattern] = pattern, model
end

function Sequence:replace(slot)
  local soup = draw.soup(math.random(12), math.random(30), { rule = anyRule() })
  soup = math.random(4) == 1 and soup:setWrapping(draw.coin()) or soup:toPlane()
  table.insert(self.log, ("p%d = %s %s"):format(slot, soup:getRule(), picture.of(soup)))
  self:put(slot, soup, Model.of(soup))
end

function Sequence:compare(slot)
  local pattern = self.slots[slot]
  local model = self.models[pattern]
  self:expect(picture.cells(pattern) == picture.cells(model), "the cells of p" .. slot)
  for _, method in ipairs({ "countAlive", "getBounds", "getGeneration" }) do
    local got, expected = { pattern[method](pattern) }, { model[method](model) }
    self:expect(table.concat(got, " ") == table.concat(expected, " "), method .. " of p" .. slot)
  end
  if isBoard(pattern) or longestSide(pattern) < 60 then
    self:expect(tostring(pattern) == tostring(model), "the picture of p" .. slot)
  end
end

function Sequence:comparePair(a, b)
  if isBoard(a) or isBoard(b) then return end
  local same = self.models[a]:sameCells(self.models[b])
  self:expect((a == b) == same, "==")
  self:expect(not same or a:hash() == b:hash(), "hash")
end

function Sequence:callOnce()
  local slot, otherSlot, method = math.random(SLOTS), math.random(SLOTS), draw.oneOf(methods)
  local pattern, other = self.slots[slot], self.slots[otherSlot]
  local given = arguments[method](pattern, other, self.models)
  if not given then return end
  local modelled, shown = {}, {}
  for i, value in ipairs(given) do
    local isPattern = rawequal(value, other)
    modelled[i] = isPattern and self.models[other] or value
    shown[i] = isPattern and "p" .. otherSlot or tostring(value)
  end
  table.insert(self.log, ("p%d:%s(%s)"):format(slot, method, table.concat(shown, ", ")))
  local model = self.models[pattern]
  local got = pattern[method](pattern, table.unpack(given))
  local expected = model[method](model, table.unpack(modelled))
  if not core.patternType(got) then
    assert.same(expected, got, table.concat(self.log, "\n"))
  elseif not rawequal(got, pattern) then
    self.log[#self.log] = ("p%d = %s"):format(otherSlot, self.log[#self.log])
    self:put(otherSlot, got, expected)
  end
  self:compare(slot)
  self:compare(otherSlot)
  self:comparePair(pattern, self.slots[otherSlot])
end

function Sequence:run()
  for _ = 1, CALLS do
    for slot = 1, SLOTS do
      local pattern = self.slots[slot]
      local count = pattern and pattern:countAlive()
      if not count or count > CROWDED or count == 0 and math.random(4) == 1 then
        self:replace(slot)
      elseif math.random(8) == 1 then
        self:put(slot, pattern, self.models[pattern]) -- perhaps on another engine
      end
    end
    self:callOnce()
  end
end

describe("random calls agree with the model", function()
  local limit = life.getMemoryLimit()
  after_each(function()
    life.setMemoryLimit(limit)
    collectgarbage("incremental", 200, 100)
    collectgarbage("generational", 20, 100)
  end)

  local conditions = {
    ["an eager incremental collector"] = function()
      collectgarbage("incremental", 112, 400)
    end,
    ["an eager generational collector"] = function()
      collectgarbage("generational", 1, 10)
    end,
    ["a tiny memory budget"] = function()
      collectgarbage()
      life.setMemoryLimit(core.memoryUsed() + (1 << 17))
    end,
  }

  for _, engines in ipairs({ { "tiles" }, { "hashlife" }, { "auto", "tiles", "hashlife" } }) do
    for condition, impose in pairs(conditions) do
      it(("on %s, with %s"):format(table.concat(engines, " or "), condition), function()
        impose()
        for seed = 1, SEEDS do
          math.randomseed(seed, #condition + #engines[1] * 100)
          Sequence.new(engines):run()
        end
      end)
    end
  end
end)
