-- The catalyst search against a plain search of every place. ROUNDS=100 tries more random cases.
local ROUNDS <const> = tonumber(os.getenv("ROUNDS")) or 1

local SHAPES <const> = { "o!", "2o!", "o$bo!", "obo!", "2o$o!", "2o$2o!", "bo$obo$bo!" }
local RING <const> =
  { { -1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 } }

---For each family, a name that is the same for the rings of neighbours that it treats alike.
local FAMILIES <const> = {
  function(ring)
    return (ring:gsub("0", ""))
  end,
  function(ring)
    local least, mirrored = ring, ring:sub(1, 1) .. ring:sub(2):reverse()
    for first = 1, 7, 2 do
      for _, twice in ipairs({ ring:rep(2), mirrored:rep(2) }) do
        if twice:sub(first, first + 7) < least then least = twice:sub(first, first + 7) end
      end
    end
    return least
  end,
  function(ring)
    local turned = ring:sub(5) .. ring:sub(1, 4)
    return turned < ring and turned or ring
  end,
  function(ring)
    return ring
  end,
}

---A random rule without B0, in which the patterns are still lifes.
local function randomRule(stillLifes)
  local classOf, fates = FAMILIES[math.random(#FAMILIES)], {}
  local chances = { [0] = 0.3 * math.random(), 0.4 + 0.6 * math.random() }
  for _, still in ipairs(stillLifes) do
    for row = -1, 3 do
      for column = -1, 3 do
        local state, ring = still:getState(row, column), {}
        for i, by in ipairs(RING) do
          ring[i] = still:getState(row + by[1], column + by[2])
        end
        fates[state .. classOf(table.concat(ring))] = state
      end
    end
  end
  fates["0" .. classOf("00000000")] = 0
  local function fate(state, ...)
    local key = state .. classOf(table.concat({ ... }))
    fates[key] = fates[key] or math.random() < chances[state] and 1 or 0
    return fates[key]
  end
  return life.defineRule("RandomCatalystRule", { states = 2, cells = fate })
end

local function with(pattern, catalysts, leftOut)
  pattern = pattern:clone()
  for i, catalyst in ipairs(catalysts) do
    if i ~= leftOut then pattern:paste(catalyst, 0, 0) end
  end
  return pattern
end

local function areWhole(pattern, catalysts)
  for _, catalyst in ipairs(catalysts) do
    if not pattern:matches(catalyst, 0, 0) then return false end
  end
  return true
end

---The end of the quiet stretch, by the letter of the definition.
local function quietEnd(active, catalysts, options)
  local all = with(active, catalysts)
  if not areWhole(all, catalysts) then return nil end
  local alone = with(active:clone():clear(), catalysts)
  if alone:after(1) ~= alone then return nil end
  local without, broken, quiet = {}, {}, 0
  for i in ipairs(catalysts) do
    without[i], broken[i] = with(active, catalysts, i), 0
  end
  for generation = 1, options.generations do
    all:step()
    for i, catalyst in ipairs(catalysts) do
      broken[i] = all:matches(catalyst, 0, 0) and 0 or broken[i] + 1
      if broken[i] > options.recovery then return nil end
      if without[i] then
        without[i]:step()
        if without[i]:clone():paste(catalyst, 0, 0) ~= all then without[i] = nil end
      end
    end
    quiet = not next(without) and areWhole(all, catalysts) and quiet + 1 or 0
    if quiet == options.stable then return generation end
  end
end

local function keyOf(catalysts)
  local texts = {}
  for i, catalyst in ipairs(catalysts) do
    local top, left = catalyst:getBounds()
    texts[i] = ("%d,%d %s"):format(top, left, catalyst:encode("rle"):match("([^\n]*!)"))
  end
  table.sort(texts)
  return table.concat(texts, " ")
end

local function everyPlace(active, options, window)
  local places, seen = {}, {}
  local top, left, rows, columns = table.unpack(window)
  for _, catalyst in ipairs(options.catalysts) do
    for _, turned in ipairs(catalyst:clone():setRule(active:getRule()):orientations()) do
      local _, _, height, width = turned:getBounds()
      for row = top, top + rows - height do
        for column = left, left + columns - width do
          local place = turned:shifted(row, column)
          local key = keyOf({ place })
          if not seen[key] and not active:overlaps(place:grown(), 0, 0) then
            places[#places + 1], seen[key] = place, true
          end
        end
      end
    end
  end
  return places
end

---Each find's generation by its key. Three that change nothing together, and so take part only in
---each other, could be anywhere; they are given apart.
local function plainSearch(active, options, window)
  local places, finds, idle = everyPlace(active, options, window), {}, {}
  local function extend(chosen, first)
    if #chosen == options.count then
      local generation = quietEnd(active, chosen, options)
      if not generation then return end
      finds[keyOf(chosen)] = generation
      idle[keyOf(chosen)] = #chosen > 2
        and with(active, chosen):after(generation) == with(active:after(generation), chosen)
      return
    end
    local taken = with(active, chosen):grown()
    for i = first, #places do
      if not taken:overlaps(places[i], 0, 0) then
        chosen[#chosen + 1] = places[i]
        extend(chosen, i + 1)
        chosen[#chosen] = nil
      end
    end
  end
  extend({}, 1)
  return finds, idle
end

---Compares the two searches, and returns the number of finds.
local function compare(active, options, window)
  local wanted, idle = plainSearch(active, options, window or options.window)
  local got, count, parts = {}, 0, math.random(3)
  for part = 1, parts do
    options.part = { part, parts }
    for found in life.searchCatalysts(active, options) do
      assert.is_nil(got[keyOf(found.catalysts)])
      got[keyOf(found.catalysts)], count = found.generation, count + 1
    end
  end
  for key, generation in pairs(wanted) do
    if got[key] == generation or not got[key] and idle[key] then
      wanted[key], got[key] = nil, nil
    end
  end
  assert.same({ missed = {}, wrong = {} }, { missed = wanted, wrong = got })
  return count
end

---A case that has finds, which most lack. The more catalysts are placed, the smaller they are.
local function randomCase(count, generations, window)
  local catalysts = {}
  for i = 1, count == 1 and 2 or 1 do
    catalysts[i] = life.parse(SHAPES[math.random(#SHAPES // count)])
  end
  local active = life.Board(3, 3):randomize({ density = 0.5 }):toPlane()
  active:setAlive(1, 1)
  active:setRule(randomRule(catalysts))
  local options = {
    catalysts = catalysts,
    count = count,
    generations = math.random(generations // 2, generations),
    recovery = math.random(0, math.random(3) == 1 and generations or 4),
    stable = math.random(4),
    window = window and { math.random(1, 5), math.random(-4, 0), table.unpack(window) },
  }
  if life.searchCatalysts(active, options)() then return active, options end
  return randomCase(count, generations, window)
end

describe("life.searchCatalysts agrees with a plain search", function()
  it("of one catalyst anywhere, in random rules", function()
    for seed = 1, 3 * ROUNDS do
      math.randomseed(seed)
      local active, options = randomCase(1, 5)
      compare(active, options, { -9, -9, 21, 21 })
    end
  end)

  for count, window in pairs({ [2] = { 5, 9 }, [3] = { 4, 8 }, [4] = { 3, 7 } }) do
    it(("of %d catalysts in a window, in random rules"):format(count), function()
      for seed = 1, 3 * ROUNDS do
        math.randomseed(seed, count)
        compare(randomCase(count, 16, window))
      end
    end)
  end

  it("in Life, where two catalysts may act only together", function()
    local options = { catalysts = { life.pattern("block") }, count = 2, generations = 16 }
    options.recovery, options.stable, options.window = 6, 1, { -4, -6, 10, 11 }
    assert.is_true(compare(life.pattern("r-pentomino"), options) > 0)
  end)

  it("where the pattern grows beyond any one word, and recovery is slow", function()
    local ships = life.pattern("glider"):transformed("rotate180")
    ships:paste(life.pattern("glider"), 70, 90)
    for _, recovery in ipairs({ 10, 20, 40 }) do
      local options = { catalysts = { life.pattern("eater") }, count = 1, generations = 50 }
      options.recovery, options.stable, options.window = recovery, 5, { 75, 94, 8, 9 }
      assert.is_true(compare(ships, options) > 0)
    end
  end)

  it("on a live background, and with more than 64 orientations", function()
    local options = { catalysts = {}, count = 1, generations = 10, recovery = 5, stable = 1 }
    for gap = 3, 11 do
      options.catalysts[gap - 2] = life.pattern("eater"):paste(life.pattern("block"), 0, gap + 4)
    end
    options.window = { 3, -2, 5, 20 }
    assert.is_true(compare(life.pattern("glider"):setRule("B0123478/S01234678"), options) > 0)
  end)
end)
