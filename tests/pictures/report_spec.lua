local Folder = require("support.folder")
local pictures = require("support.pictures")

local INK <const> = 0x1f2937

local function htmlOf(report)
  local folder <close> = Folder.new()
  report:save(folder:file("page.html"))
  return folder:read("page.html")
end

---The text of a table's cells, as lists of rows.
local function cellsOf(...)
  local rows = {}
  for row in htmlOf(life.report(""):table(...)):gmatch("<tr>(.-)</tr>") do
    local cells = {}
    for text in row:gmatch("<t[hd].->(.-)</t[hd]>") do
      cells[#cells + 1] = text
    end
    rows[#rows + 1] = cells
  end
  return rows
end

local function blinker()
  return life.Board(3, 3):setAlive(1, 0):setAlive(1, 1):setAlive(1, 2)
end

describe("a report", function()
  it("shows its parts in order", function()
    local html = htmlOf(
      life.report("Title"):heading("Part"):text("One\n\nTwo"):text(" a\n b", { code = true })
    )
    assert.matches(
      "<h1>Title</h1>\n<h2>Part</h2>\n<p>One</p>\n<p>Two</p>\n<pre><code> a\n b</code></pre>",
      html,
      1,
      true
    )
  end)

  it("keeps every string as text", function()
    local text, named = '<i x="&">\0\xff', blinker()
    named:getInfo().name = text
    local report = life.report(text):heading(text):text(text):text(text, { code = true })
    report:table({ { text, named } }, { columns = { text, "b" }, caption = text })
    report:table({ [text] = text }):pattern(named, { caption = text, alt = text })
    report:animation(named, { generations = 1, caption = text }):plot({ 1 }, { caption = text })
    local html = htmlOf(report)
    assert.equal(16, select(2, html:gsub("&lt;i x=&quot;&amp;&quot;&gt;%?\u{FFFD}", "")))
    assert.is_nil(html:find("<i "))
    assert.is_truthy(utf8.len(html))
  end)

  it("needs no other file, and has no script", function()
    local report = life.report("All"):pattern(blinker()):animation(blinker(), { generations = 2 })
    local html = htmlOf(report:plot({ 1, 2 })):gsub('src="data:', "")
    for _, outside in ipairs({ "src=", "href=", "url(", "@import", "<script", "<link" }) do
      assert.is_nil(html:find(outside, 1, true))
    end
  end)

  it("carries pictures of the cells as they were when added", function()
    local board = blinker()
    local report = life.report("Blinker"):pattern(board, { cellSize = 3 })
    board:step()
    report:table({ { board } }):animation(board, { generations = 2, cellSize = 5 })
    local html = htmlOf(report)
    local still, thumbnail, film = table.unpack(pictures.inPage(html))
    assert.equal("...\nOOO\n...", pictures.cells(pictures.png(still), 3, INK))
    thumbnail = pictures.png(thumbnail)
    assert.equal(tostring(board), pictures.cells(thumbnail, thumbnail.width // 3, INK))
    assert.equal(tostring(board:after(1)), pictures.cells(pictures.gif(film)[2], 5, INK))
    assert.matches(
      'width="9" height="9" alt="Picture of a pattern with 3 live cells in 1 by 3"',
      html
    )
  end)

  it("does not invert colours that the user chose", function()
    local html = htmlOf(life.report(""):pattern(blinker()):pattern(blinker(), { alive = "#f00" }))
    assert.matches('<img class="ink.*<img class="paint', html)
  end)

  it("takes a plot, or what makes one", function()
    local made = life.report(""):plot(life.plot({ 3, 1 }, { title = "T" }), { caption = "C" })
    assert.equal(
      htmlOf(made),
      htmlOf(life.report(""):plot({ 3, 1 }, { title = "T", caption = "C" }))
    )
    assert.matches("<title>T</title>.*<figcaption>C<", htmlOf(made))
  end)

  it("refuses bad parts, and stays as it was", function()
    local report = life.report("Title")
    local before = htmlOf(report)
    for message, call in pairs({
      ["the heading must be a string, got 3"] = { "heading", 3 },
      ["pattern must be a Board or a Plane, got 'glider'"] = { "pattern", "glider" },
      ["unknown option 'captoin'; did you mean 'caption'?"] = { "table", {}, { captoin = "" } },
      ["unknown option 'fps'"] = { "pattern", blinker(), { fps = 3 } },
      ["alive must be a colour"] = { "pattern", blinker(), { alive = "red" } },
      ["rows[2] must be a table, got 5"] = { "table", { {}, 5 } },
      ["a cell must be a string"] = { "table", { { {} } } },
      ["columns[2] must be a string"] = { "table", {}, { columns = { "a", 2 } } },
      ["/no/such/folder"] = { "save", "/no/such/folder/page.html" },
    }) do
      local _, problem = pcall(function()
        report[call[1]](report, call[2], call[3])
      end)
      assert.matches(message, problem, 1, true)
      assert.matches("^[^:]*report_spec.lua:%d+: ", problem)
    end
    assert.error_matches(function()
      report.text("no colon")
    end, "with a colon")
    assert.equal(before, htmlOf(report))
  end)
end)

describe("a table in a report", function()
  it("takes cells in order or by name, with holes", function()
    local rows = { { 1, nil, 3 }, { c = false, a = "x", other = 9 } }
    assert.same(
      { { "a", "b", "c" }, { "1", "", "3" }, { "x", "", "no" } },
      cellsOf(rows, { columns = { "a", "b", "c" } })
    )
  end)

  it("finds the columns of named cells", function()
    assert.same({ { "a", "b" }, { "", "1" }, { "2", "" } }, cellsOf({ { b = 1 }, { a = 2 } }))
  end)

  it("shows any other table as its keys and values", function()
    assert.same(
      { { "2", "b" }, { "10", "c" }, { "xs4_33", "7" } },
      cellsOf({ xs4_33 = 7, [10] = "c", [2] = "b" })
    )
  end)

  it("writes numbers for reading", function()
    local numbers = { 9999, -1234567, math.maxinteger, 0.123456, 123456.7, 2.0 ^ 100, 0 / 0 }
    local texts =
      { "9999", "-1,234,567", "9,223,372,036,854,775,807", "0.1235", "123,457", "1.268e+30", "nan" }
    assert.same({ texts }, cellsOf({ numbers }))
  end)
end)
