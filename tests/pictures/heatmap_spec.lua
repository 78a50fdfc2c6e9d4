local Folder = require("support.folder")
local refuses = require("support.refuses")

local function svgOf(...)
  local folder <close> = Folder.new()
  life.heatmap(...):save(folder:file("map.svg"))
  return folder:read("map.svg")
end

---The colours of the map's squares, by rows and columns from 1.
local function coloursOf(svg)
  local rows = {}
  for colour, path in svg:match('<g class="heat".-</g>'):gmatch('fill="(.-)" d="(.-)"') do
    for left, top, right in path:gmatch("M(%d+) (%d+)v1H(%d+)") do
      rows[top + 1] = rows[top + 1] or {}
      for column = left + 1, right + 0 do
        rows[top + 1][column] = colour
      end
    end
  end
  return rows
end

local LOW, HIGH = "#440154", "#fde725"

describe("a heat map", function()
  it("has the first row at the top, a gap for what is not finite, and a scale", function()
    local svg = svgOf({ { 10, 10, 50 }, { 0 / 0, 50, math.huge } }, { title = "<a>" })
    assert.same({ { LOW, LOW, HIGH }, { [2] = HIGH } }, coloursOf(svg))
    assert.matches(">10<.*>30<.*>50<", svg)
    assert.matches(">&lt;a&gt;<", svg)
  end)

  it("is shades and their scale as text", function()
    assert.equal(
      "t?\n··██\n  ▒▒\n-1 ·░▒▓█ 1",
      tostring(life.heatmap({ { -1, 1 }, { 0 / 0, 0 } }, { title = "t\27" }))
    )
  end)

  it("shows means where values outnumber pixels or characters", function()
    local row = {}
    for i = 1, 8000 do
      row[i] = i % 2
    end
    assert.matches(
      "^" .. ("▒▒"):rep(40) .. "\n.*mean of 1 by 200",
      tostring(life.heatmap({ row }))
    )
    local colours = coloursOf(svgOf({ row }))[1]
    assert.is_true(#colours < 720 and colours[1] ~= LOW and colours[1] ~= HIGH)
  end)

  it("takes values that are all alike, extreme or missing", function()
    for _, rows in ipairs({
      { { 3 } },
      { { -1e308, 1e308 } },
      { { math.mininteger, 0 } },
      { { 0, 5e-324 } },
    }) do
      assert.equal(#rows[1], #coloursOf(svgOf(rows))[1])
    end
    for _, rows in ipairs({ {}, { {} }, { { 0 / 0 } } }) do
      assert.matches("no data", svgOf(rows))
      assert.equal("(no data)", tostring(life.heatmap(rows)))
    end
  end)

  it("labels its columns and rows with x and y", function()
    local rows, options = { { 1, 2 }, { 3, 4 } }, { x = { 0.25, 0.1 + 0.2 }, y = { "a", "<b>" } }
    assert.matches(">a<.*>&lt;b&gt;<.*>0.25<.*>0.3<", svgOf(rows, options))
    assert.equal(
      "  a ·····░░░░░\n<b> ▓▓▓▓▓█████\n    0.25 0.3\n1 ·░▒▓█ 4",
      tostring(life.heatmap(rows, options))
    )
    assert.matches(">1.00001<.*>1.00002<", svgOf(rows, { x = { 1.00001, 1.00002 } }))
  end)

  it("shows the round labels, if not all have room", function()
    local row, x = {}, {}
    for i = 1, 100 do
      row[i], x[i] = i, i / 100
    end
    assert.matches(">0.1<[^>]*>%s*<[^>]*>0.2<", svgOf({ row }, { x = x }))
    for line in tostring(life.heatmap({ row }, { x = x, y = { 123456 } })):gmatch("[^\n]+") do
      assert.is_true(utf8.len(line) <= 80)
    end
  end)

  it("shortens the names of columns, rather than leave some out", function()
    local options = { x = { "HighLife", "Day and Night", "Life" }, width = 360 }
    assert.matches(">HighLife<.*>Day and[^<]*…<.*>Life<", svgOf({ { 1, 2, 3 } }, options))
  end)

  it("has a scale from min to max, whose ends stand for what lies beyond", function()
    local rows, options = { { -1e308, 0, 50, 1e308 } }, { min = 0, max = 50 }
    assert.same({ { LOW, LOW, HIGH, HIGH } }, coloursOf(svgOf(rows, options)))
    assert.matches(">50<", svgOf({ { 1, 2 } }, options))
    assert.equal("··▒▒\n0 ·░▒▓█ 50", tostring(life.heatmap({ { 1, 25 } }, options)))
    assert.same({ { LOW, LOW } }, coloursOf(svgOf({ { 1, 2 } }, { min = 5 })))
    assert.same({ { HIGH, HIGH } }, coloursOf(svgOf({ { 0.1, 2 } }, { max = 0 })))
  end)

  it("refuses labels and ends that do not fit", function()
    refuses(
      "x has 1 value, but the heat map has 2 columns",
      life.heatmap,
      { { 1, 2 } },
      { x = { 1 } }
    )
    refuses("y[1] must be a finite number", life.heatmap, { { 1 } }, { y = { math.huge } })
    refuses(
      "max must be greater than min, which is 2, got 2",
      life.heatmap,
      {},
      { min = 2, max = 2 }
    )
  end)

  it("refuses what is no grid of numbers", function()
    refuses("rows[1] must be a table, got 1", life.heatmap, { 1, 2 })
    refuses("rows[1][2] must be a number, got true", life.heatmap, { { 1, true } })
    refuses("rows[2] must have as many values as rows[1]", life.heatmap, { { 1, 2 }, { 1 } })
    refuses("rows must count from 1, not from 0", life.heatmap, { [0] = { 1 }, { 2 } })
    refuses("unknown option 'logY'", life.heatmap, {}, { logY = true })
  end)
end)
