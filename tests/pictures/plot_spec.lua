local Folder = require("support.folder")
local refuses = require("support.refuses")

local function svgOf(...)
  local folder <close> = Folder.new()
  life.plot(...):save(folder:file("plot.svg"))
  return folder:read("plot.svg")
end

---The ticks of the upright axis and of the one across, each { label, pixel }.
local function ticksOf(svg)
  local up, across = {}, {}
  local group = svg:match('<g class="ticks".-</g>')
  for x, y, anchor, label in group:gmatch('<text x="(.-)" y="(.-)" text%-anchor="(%l+)">(.-)<') do
    local isUp = anchor == "end"
    table.insert(isUp and up or across, { label, isUp and y - 4 or x + 0 })
  end
  return up, across
end

local function labelsOf(ticks)
  local labels = {}
  for i, tick in ipairs(ticks) do
    labels[i] = tick[1]
  end
  return table.concat(labels, " ")
end

---The value at a pixel, as someone would read it off the outer ticks of a linear axis.
local function readOff(ticks, pixel)
  local first, last = ticks[1], ticks[#ticks]
  return first[1] + (last[1] - first[1]) * (pixel - first[2]) / (last[2] - first[2])
end

local function pathOf(svg, class)
  return svg:match('<path class="' .. class .. '"[^>]- d="(.-)"')
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

describe("a plot as SVG", function()
  it("puts each point where the ticks say it is", function()
    local x, y = { -3, 0.5, 2, 7 }, { 120, -40, 333, 75 }
    local svg = svgOf({ x = x, y = y })
    local up, across = ticksOf(svg)
    local i = 0
    for u, v in pathOf(svg, "line"):gmatch("[ML](%S+) ([%d.]+)") do
      i = i + 1
      assert.near(x[i], readOff(across, u), 0.02)
      assert.near(y[i], readOff(up, v), 2)
    end
    assert.equal(4, i)
  end)

  it("counts x from 0, and has only whole ticks for whole numbers", function()
    local up, across = ticksOf(svgOf({ 5, 6, 7 }))
    assert.equal("5 6 7", labelsOf(up))
    assert.equal("0 1 2", labelsOf(across))
  end)

  it("has round ticks at any magnitude", function()
    for labels, values in pairs({
      ["0 0.1 0.2 0.3 0.4 0.5 0.6 0.7"] = { 0.03, 0.68 },
      ["0 10,000 20,000 30,000 40,000 50,000"] = { 12, 48000 },
      ["0 5e19 1e20 1.5e20 2e20 2.5e20"] = { 0, 2.2e20 },
      ["1e-9 1.5e-9 2e-9 2.5e-9 3e-9"] = { 1e-9, 3e-9 },
      ["1,000,000,000 1,000,000,001 1,000,000,002"] = { 1000000000, 1000000002 },
    }) do
      assert.equal(labels, labelsOf((ticksOf(svgOf(values)))))
    end
  end)

  it("spaces powers of ten evenly on a logarithmic axis", function()
    local svg = svgOf({ 1, 100, 1000, 10000 }, { logY = true, style = "points" })
    local up = ticksOf(svg)
    assert.equal("1 10 100 1,000 10,000", labelsOf(up))
    assert.near(up[3][2], tonumber(pathOf(svg, "points"):match("h0M%S+ ([%d.]+)")), 1)
    assert.near(up[1][2] - up[2][2], up[4][2] - up[5][2], 1)
  end)

  it("stands bars on zero", function()
    local svg, ends = svgOf({ 30, -10, 20 }, { style = "bars" }), {}
    for top, bottom in pathOf(svg, "bars"):gmatch("M%S+ ([%d.]+)V([%d.]+)") do
      local up = ticksOf(svg)
      table.insert(ends, { (readOff(up, top) + 0.5) // 1, (readOff(up, bottom) + 0.5) // 1 })
    end
    assert.same({ { 30, 0 }, { 0, -10 }, { 20, 0 } }, ends)
  end)

  it("gives each name a bar, in the order of first use", function()
    local svg = svgOf({ { x = { "b", "a" }, y = { 1, 2 } }, { x = { "c", "a" }, y = { 3, 4 } } })
    local up = ticksOf(svg)
    assert.equal("b a c", labelsOf(up))
    assert.is_true(up[1][2] < up[2][2])
    assert.equal(2, count(svg, 'class="bars"'))
  end)

  it("leaves a gap for a value that has no place", function()
    assert.equal(3, count(pathOf(svgOf({ 1, 2, 0 / 0, 3, 4, math.huge, 5, 6 }), "line"), "M"))
    assert.equal(2, count(pathOf(svgOf({ 1, 2, 0, -1, 3, 4 }, { logY = true }), "line"), "M"))
  end)

  it("stays small for a long series, and keeps a lone spike", function()
    local values = {}
    for i = 1, 100000 do
      values[i] = i == 54321 and 1000 or i % 7
    end
    local svg, highest = svgOf(values), math.huge
    for v in pathOf(svg, "line"):gmatch("[ V]([%d.]+)") do
      highest = math.min(highest, tonumber(v))
    end
    assert.is_true(#svg < 40000)
    assert.near(1000, readOff(ticksOf(svg), highest), 4)
  end)

  it("keeps labels as text", function()
    local text = '<b a="&">\0\xff'
    local svg = svgOf(
      { x = { text }, y = { 1 }, label = text },
      { title = text, xLabel = text, yLabel = text }
    )
    assert.equal(6, count(svg, "&lt;b a=&quot;&amp;&quot;&gt;%?\u{FFFD}"))
    assert.is_nil(svg:find("<b"))
  end)
end)

describe("a plot as text", function()
  it("draws named bars to scale", function()
    local text =
      tostring(life.plot({ x = { "one", "two" }, y = { 5, 10 } }, { title = "Two bars" }))
    local one, two = text:match("^Two bars\none │(%S+)\ntwo │(%S+)\n")
    assert.near(2 * utf8.len(one), utf8.len(two), 1)
  end)

  it("draws a value level with its tick", function()
    local text = tostring(life.plot({ x = { 0, 1, 2 }, y = { 0, 20, 40 } }, { style = "points" }))
    assert.matches("^40 ┤ +•\n", text)
    assert.matches("\n20 ┤ +•\n", text)
    assert.matches("\n 0 ┤•\n", text)
    assert.equal(3, count(text, "•"))
  end)

  it("tells series apart by symbols, which a legend names", function()
    local text = tostring(life.plot({ { y = { 1, 1 }, label = "low" }, { 2, 2 } }))
    assert.matches("^2 ┤××", text)
    assert.matches("\n1 ┤••", text)
    assert.matches("• low   × series 2$", text)
  end)

  it("holds no control characters", function()
    local label = "a\27[31m\r\u{9b}"
    local plot = life.plot(
      { x = { label }, y = { 1 }, label = label },
      { title = label, yLabel = label }
    )
    assert.is_nil(tostring(plot):find("[\0-\9\11-\31]"))
    assert.is_nil(tostring(plot):find("\u{9b}"))
  end)

  it("says so when there is nothing to show", function()
    assert.equal("(no data)", tostring(life.plot({})))
    assert.equal("(no data)", tostring(life.plot({ 0 / 0, math.huge })))
    assert.matches(">no data<", svgOf({}))
  end)
end)

describe("life.plot", function()
  it("keeps any numbers inside the picture, and within 80 columns", function()
    local awkward = { 0, 1, -1, 0.1, 5e-324, 1e-300, -1e-12, 1e15 + 1, 1e15, 1.797e308, -1.797e308 }
    table.move(
      { math.maxinteger, math.maxinteger - 1, math.mininteger, 0 / 0 },
      1,
      4,
      #awkward + 1,
      awkward
    )
    math.randomseed(7)
    for _ = 1, 200 do
      local series = { x = {}, y = {}, style = ({ "line", "points", "bars" })[math.random(3)] }
      for i = 1, math.random(3) do
        series.x[i], series.y[i] = awkward[math.random(#awkward)], awkward[math.random(#awkward)]
      end
      local plot = life.plot(series, { logX = math.random(4) == 1, logY = math.random(4) == 1 })
      local given = table.concat(series.x, " ") .. " / " .. table.concat(series.y, " ")
      for line in tostring(plot):gmatch("[^\n]+") do
        assert(utf8.len(line) <= 80 and not line:find("inf") and not line:find("nan"), given)
      end
      local svg = require("life.plot.svg").draw(require("life.plot").dataOf(plot))
      for path in svg:gmatch(' d="(.-)"') do
        assert(not path:find("[-n]") and not path:find("%d%d%d%d"), given)
      end
    end
  end)

  it("copies its values", function()
    local values = { 1, 2, 3 }
    local plot = life.plot(values)
    local before = tostring(plot)
    values[2] = 100
    assert.equal(before, tostring(plot))
  end)

  it("refuses what it cannot plot, at the caller's line", function()
    for message, arguments in pairs({
      ["series must be a list of numbers"] = { 5 },
      ["series[2] must be a number, got 'two'"] = { { 1, "two" } },
      ["series[2] must be a number, got nil"] = { { 1, nil, 3 } },
      ["series[2].y must be a list, got nil"] = { { { 1 }, { x = { 1 } } } },
      ["has 1 value of x and 2 of y"] = { { x = { 1 }, y = { 1, 2 } } },
      ["names in every series or in none"] = { { { x = { "a" }, y = { 1 } }, { 1 } } },
      ["unknown field of a series 'lable'; did you mean 'label'?"] = { { y = {}, lable = "" } },
      ["unknown option 'logy'; did you mean 'logY'?"] = { {}, { logy = true } },
      ["unknown style 'pie'"] = { {}, { style = "pie" } },
      ["width must be an integer from 240 to 10000, got 1"] = { {}, { width = 1 } },
    }) do
      local _, problem = pcall(function()
        life.plot(table.unpack(arguments))
      end)
      assert.matches(message, problem, 1, true)
      assert.matches("^[^:]*plot_spec.lua:%d+: ", problem)
    end
  end)

  it("saves only SVG", function()
    assert.error_matches(function()
      life.plot({ 1 }):save("plot.jpg")
    end, "ends in .svg, .png or .pdf")
  end)
end)

describe("error bars", function()
  it("reach their half-widths to either side, and the axis holds them", function()
    local svg = svgOf({ x = { 1, 2, 3 }, y = { 10, 20, 30 }, error = { 15, 0 / 0, 4 } })
    local up, across = ticksOf(svg)
    local read = {}
    for u, high, low in pathOf(svg, "error"):gmatch("M(%S+) (.-)V([%d.]+)") do
      read[#read + 1] = ("%.0f: %.0f to %.0f"):format(
        readOff(across, u),
        readOff(up, low),
        readOff(up, high)
      )
    end
    assert.same({ "1: -5 to 25", "3: 26 to 34" }, read)
  end)

  it("lie along named bars, in text too", function()
    local series = { x = { "a" }, y = { 4 }, error = { 4 } }
    local _, across = ticksOf(svgOf(series))
    local from, to = pathOf(svgOf(series), "error"):match("M(%S+) .-H(%S+)")
    assert.near(0, readOff(across, from), 0.05)
    assert.near(8, readOff(across, to), 0.05)
    assert.matches("▇─", tostring(life.plot(series)))
  end)

  it("go down to the end of a logarithmic axis if they reach 0", function()
    local svg = svgOf({ y = { 50, 20 }, error = { 70, 1 } }, { logY = true })
    assert.near(ticksOf(svg)[1][2], tonumber(pathOf(svg, "error"):match("V([%d.]+)")), 1)
  end)

  it("are refused if they are too few, or negative", function()
    refuses("has 1 value of error and 2 of y", life.plot, { y = { 1, 2 }, error = { 1 } })
    refuses("series.error[1] must be at least 0", life.plot, { y = { 1 }, error = { -1 } })
  end)
end)

describe("the limits of an axis", function()
  it("are its ends, and cut a line where it crosses them", function()
    local svg = svgOf(
      { x = { 0, 2, 4 }, y = { 0, 100, 0 } },
      { minX = 0.5, maxX = 4, minY = 0, maxY = 50 }
    )
    local up, across = ticksOf(svg)
    assert.same({ "0", "50" }, { up[1][1], up[#up][1] })
    local read = pathOf(svg, "line"):gsub("(%d[%d.]*) ([%d.]+)", function(u, v)
      return ("%.1f,%.0f "):format(readOff(across, u), math.abs(readOff(up, v)))
    end)
    assert.equal("M0.5,25 L1.0,50 M3.0,50 L4.0,0 ", read)
  end)

  it("leave the other axis to fit what is left", function()
    assert.equal("1 2 3", labelsOf(ticksOf(svgOf({ 1, 2, 3, 1000 }, { maxX = 2 }))))
  end)

  it("keep all of any drawing inside the picture", function()
    math.randomseed(1)
    local VALUES = { -1e308, -5, 0, 1e-300, 0.5, 1, 1 + 1e-15, 7, 30, 1e9, 1e308, math.maxinteger }
    local function value()
      return VALUES[math.random(#VALUES)]
    end
    local drawn = 0
    for _ = 1, 600 do
      local series = { x = { value(), value(), value() }, y = { value(), value(), value() } }
      series.error = math.random(2) == 1 and { 1, 0, math.abs(value()) } or nil
      local options = { style = ({ "line", "points", "bars" })[math.random(3)] }
      options.logX, options.logY = math.random(4) == 1, math.random(4) == 1
      for _, key in ipairs({ "minX", "maxX", "minY", "maxY" }) do
        options[key] = math.random(3) == 1 and value() or nil
      end
      local ok, plot = pcall(life.plot, series, options)
      if ok then
        drawn = drawn + 1
        assert.is_string(tostring(plot))
        for path in svgOf(series, options):gmatch(' d="(.-)"') do
          for number in path:gmatch("[^MLHVhvz ]+") do
            assert.is_true(math.abs(assert(tonumber(number), path) - 360) <= 360, path)
          end
        end
      else
        assert.matches("m[ia][nx][XY] must be", plot)
      end
    end
    assert.is_true(drawn > 130)
  end)

  it("are refused if they make no sense", function()
    refuses(
      "maxY must be greater than minY, which is 2, got 2",
      life.plot,
      {},
      { minY = 2, maxY = 2 }
    )
    refuses("minX must be positive on a logarithmic axis", life.plot, {}, { minX = 0, logX = true })
    refuses("maxX must be a finite number", life.plot, {}, { maxX = 0 / 0 })
    refuses("need numbers in x", life.plot, { x = { "a" }, y = { 1 } }, { minX = 0 })
  end)
end)
