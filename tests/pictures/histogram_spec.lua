local Folder = require("support.folder")
local plot = require("life.plot")
local refuses = require("support.refuses")

local function binsOf(...)
  local series = plot.dataOf(life.histogram(...)).series[1]
  return { series.edges, series.y }
end

local function svgOf(...)
  return plot.svg(plot.dataOf(life.histogram(...)))
end

---Each bar of an SVG as its left, its right and its height.
local function barsOf(svg)
  local bars, path = {}, svg:match('<path class="bars"[^>]- d="(.-)"')
  for left, base, top, right in path:gmatch("M(%S+) ([%d.]+)V([%d.]+)H([%d.]+)") do
    bars[#bars + 1] = { left = left + 0, right = right + 0, height = base - top }
  end
  return bars
end

local function range(first, last)
  local list = {}
  for value = first, last do
    list[#list + 1] = value
  end
  return list
end

describe("a histogram's bins", function()
  it("are one for each whole number, if there are few", function()
    assert.same({ { 0.5, 1.5, 2.5, 3.5, 4.5 }, { 1, 2, 0, 1 } }, binsOf({ 2, 4, 1, 2.0 }))
  end)

  it("each span equally many whole numbers, so the greatest may begin a bin", function()
    assert.same({
      { 0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110 },
      { 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 1 },
    }, binsOf(range(0, 100)))
  end)

  it("have round edges, and a value on an edge lies to its right", function()
    assert.same(
      { { 0.1, 0.2, 0.3, 0.4, 0.5 }, { 1, 1, 1, 2 } },
      binsOf({ 0.1, 0.2, 0.3, 0.4, 0.5 })
    )
  end)

  it("are as NumPy's for a number of them, or a list of edges", function()
    assert.same({ { 1, 2, 3, 4 }, { 1, 2, 2 } }, binsOf({ 1, 2, 2, 3, 4 }, { bins = 3 }))
    assert.same({ { 6.5, 7, 7.5 }, { 0, 2 } }, binsOf({ 7, 7 }, { bins = 2 }))
    assert.same({ { 0, 1, 10 }, { 1, 2 } }, binsOf({ -1, 0, 1, 10, 11 }, { bins = { 0, 1, 10 } }))
  end)

  it("put equal values into one bar", function()
    assert.same({ { 3.5, 4.5, 5.5, 6.5 }, { 0, 2, 0 } }, binsOf({ 5, 5 }))
    assert.same({ 0, 1, 0 }, binsOf({ 0.3 })[2])
    assert.same({ { 5, 20 }, { 1 } }, binsOf({ 10 }, { logX = true }))
  end)

  it("are chosen for the values within the limits", function()
    assert.same({ { 0.5, 1.5, 2.5 }, { 1, 2 } }, binsOf({ 1, 2, 2, 1e9 }, { maxX = 5 }))
    assert.same({ { 0, 5, 10 }, { 2, 0 } }, binsOf({ 1, 2, 99 }, { bins = 2, minX = 0, maxX = 10 }))
    assert.same({ { 1, 2 }, { 2 } }, binsOf({ 0, 1 }, { bins = { 0, 2 }, minX = 1 }))
  end)

  it("are equally wide on a logarithmic axis", function()
    local options = { logX = true, bins = 3 }
    assert.same({ { 1, 10, 100, 1000 }, { 2, 1, 1 } }, binsOf({ 1, 9, 10, 1000 }, options))
    assert.same(
      { { 1, 4, 10, 32, 100, 317 }, { 2, 0, 1, 0, 1 } },
      binsOf({ 1, 3, 10, 100 }, { logX = true })
    )
    assert.same({ 1 }, binsOf({ 0, 7 }, { logX = true, minX = 1 })[2])
  end)

  it("hold every value and can be drawn, whatever the range", function()
    local cases = {
      { -1.7e308, 1.7e308 },
      { 1.797e308 },
      { 0, 5e-324 },
      { 5e-324, 1.7e308 },
      { 1, 1 + 1e-15 },
      { 1, 1 + 1e-12 },
      { math.mininteger, math.maxinteger },
      { 1 << 53, (1 << 53) + 1 },
      { 1, 1, 1, 1, 2, 2, 2, 1e11 },
      { 1e11, 1e11 + 1 },
    }
    math.randomseed(4)
    for _ = 1, 30 do
      local values, scale = {}, 10.0 ^ math.random(-12, 12)
      local offset = math.random(-1, 1) * 10.0 ^ math.random(-12, 12)
      for i = 1, math.random(40) do
        values[i] = offset + scale * math.random(1000)
      end
      cases[#cases + 1] = values
    end
    for _, values in ipairs(cases) do
      local logX = math.min(table.unpack(values)) > 0
      for _, options in ipairs({
        {},
        { bins = 7, logY = true },
        { logX = logX },
        { logX = logX, bins = 3 },
      }) do
        local total, counts = 0, binsOf(values, options)[2]
        for _, count in ipairs(counts) do
          total = total + count
        end
        assert.equal(#values, total)
        assert.is_true(#counts <= 62)
        local drawn = svgOf(values, options) .. tostring(life.histogram(values, options))
        assert.is_nil(drawn:find("nan") or drawn:find("inf") or drawn:find("no data"))
      end
    end
  end)
end)

describe("a histogram", function()
  it("has bars that touch, as wide as their bins and as high as their counts", function()
    local bars = barsOf(svgOf({ 0.5, 1, 2, 3.5 }, { bins = { 0, 1, 3, 3.25, 4 } }))
    assert.equal(3, #bars)
    assert.equal(bars[1].right, bars[2].left)
    assert.near(2 * (bars[1].right - bars[1].left), bars[2].right - bars[2].left, 2)
    assert.near(2 * bars[1].height, bars[2].height, 0.2)
    assert.is_true(bars[3].left > bars[2].right)
  end)

  it("shows a lone value beside many", function()
    local values = { 100 }
    for i = 2, 5000 do
      values[i] = 0
    end
    local lone = barsOf(svgOf(values, { bins = 5000 }))[2]
    assert.same({ 1, 1 }, { lone.right - lone.left, lone.height })
  end)

  it("has touching bars as text, and nothing in an empty bin", function()
    local text = tostring(life.histogram({ 1, 2, 4 }))
    local row = text:match("\n  │([^\n]*)"):gsub("\xE2[\xA0-\xA3].", "#")
    assert.matches("^" .. ("#"):rep(37) .. "#? +#+$", row)
    assert.matches("\n +1 +2 +3 +4$", text)
  end)

  it("takes the other styles, and goes into a report", function()
    assert.matches('class="line"', svgOf({ 1, 2, 2 }, { style = "line" }))
    local folder <close> = Folder.new()
    life
      .report("")
      :plot(life.histogram({ 1, 2, 2 }, { xLabel = "cells" }))
      :save(folder:file("r.html"))
    assert.matches("<title>Histogram of cells<", folder:read("r.html"))
    assert.equal(2, #barsOf(folder:read("r.html")))
  end)

  it("says so if it has nothing to show", function()
    assert.equal("(no data)", tostring(life.histogram({})))
    assert.matches("no data", svgOf({ 1 }, { minX = 2 }))
  end)

  it("refuses what it cannot count", function()
    refuses("values must be a list of numbers, got 3", life.histogram, 3)
    refuses("values[2] must be a number, got '2'", life.histogram, { 1, "2" })
    refuses("values[2] must be a finite number", life.histogram, { 1, 0 / 0 })
    refuses("values[1] must be a finite number, got -inf", life.histogram, { -math.huge })
    refuses(
      "values[2] must be positive on a logarithmic axis, got 0",
      life.histogram,
      { 1, 0 },
      { logX = true }
    )
    refuses(
      "bins must be an integer from 1 to 10000, or a list of edges, got 0",
      life.histogram,
      { 1 },
      { bins = 0 }
    )
    refuses("bins must have at least 2 edges, got 1", life.histogram, { 1 }, { bins = { 1 } })
    refuses(
      "bins[3] must be greater than the edge before it, got 2",
      life.histogram,
      { 1 },
      { bins = { 1, 2, 2 } }
    )
    refuses("did you mean 'bins'?", life.histogram, { 1 }, { bin = 3 })
  end)
end)
