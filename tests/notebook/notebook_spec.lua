-- What needs no Jupyter. kernel_check.py has the rest.
local Folder = require("support.folder")
local bundles = require("life.notebook.bundles")
local host = require("support.host")
local wire = require("life.notebook.wire")

local function bundleOf(value)
  local list = bundles.of(table.pack(value))
  assert.equal(1, #list)
  return list[1]
end

---The HTML of a value, without its style sheet.
local function htmlOf(value)
  return (bundleOf(value)["text/html"]:gsub("^<style>.-</style>", ""))
end

local function count(text, part)
  return select(2, text:gsub(part, ""))
end

describe("life kernel", function()
  it("installs itself where Jupyter looks, by its absolute path", function()
    local folder <close> = Folder.new()
    for variable, place in pairs({
      JUPYTER_DATA_DIR = "",
      XDG_DATA_HOME = "jupyter/",
      HOME = ".local/share/jupyter/",
    }) do
      local env = { JUPYTER_DATA_DIR = "", XDG_DATA_HOME = "" }
      env[variable] = folder.path
      assert.equal(0, host.run({ "kernel", "--install" }, { env = env }).status)
      local argv = wire.decode(folder:read(place .. "kernels/life/kernel.json")).argv
      assert.same({ "kernel", "{connection_file}" }, { argv[2], argv[3] })
      assert.equal(
        0,
        host.shell("test " .. host.quote(argv[1]) .. ' -ef "$LIFE"', { folder = "/" }).status
      )
    end
  end)

  it("refuses a file that is no connection, or that has no key", function()
    local ports = '"ip": "127.0.0.1", "shell_port": 1, "control_port": 2, "stdin_port": 3, '
      .. '"iopub_port": 4, "hb_port": 5'
    for text, problem in pairs({
      ["x"] = "is no connection file",
      ["{" .. ports .. "}"] = "needs a key",
    }) do
      local folder <close> = Folder.new({ c = text })
      local result = host.run({ "kernel", "c" }, { folder = folder })
      assert.equal(1, result.status)
      assert.matches(problem, result.err)
    end
  end)

  it("signs as the cases 2 and 6 of RFC 4231 say", function()
    assert.equal(
      "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
      wire.signer("Jefe")("what do ya want for nothing?")
    )
    assert.equal(
      "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
      wire.signer(("\xAA"):rep(131))("Test Using Larger Than Block-Size Key - Hash Key First")
    )
  end)
end)

describe("a notebook shows", function()
  local glider = life.pattern("glider")

  it("a pattern with its facts, even an empty or a huge one", function()
    for _, pattern in ipairs({ glider, life.Plane(), life.pattern("gosper-gun"):after(1e9) }) do
      local bundle = bundleOf(pattern)
      assert.matches("^Plane.* alive", bundle["text/plain"])
      assert.matches("^iVBOR", bundle["image/png"])
      assert.matches("alive</figcaption><img", bundle["text/html"])
    end
  end)

  it("a plot, an animation and a report", function()
    assert.matches("^<svg", bundleOf(life.plot({ 1, 2 }))["image/svg+xml"])
    assert.matches("data:image/gif;base64,R0lGOD", htmlOf(life.animate(glider)))
    assert.matches("<h1>a &amp; b</h1>\n<p>c</p>", htmlOf(life.report("a & b"):text("c")))
  end)

  it("a plot also as an image, which Jupyter keeps in a notebook that is not trusted", function()
    for _, value in ipairs({ life.plot({ 1, 2 }), life.report("a"):plot({ 1, 2 }) }) do
      assert.equal(1, count(htmlOf(value), '<img[^>]* src="data:image/svg%+xml;base64,'))
      assert.not_matches("<svg", htmlOf(value))
    end
  end)

  it("a census with pictures and names, the commonest first", function()
    local html = htmlOf({ xq4_153 = 2, xs4_33 = 3, zz_UNSETTLED = 1 })
    assert.matches("block.*glider.*zz_UNSETTLED", html)
    assert.equal(2, count(html, "<img"))
  end)

  it("the objects of a census with more states, whose later states look alike", function()
    local code = "xq1_11_66_22"
    assert.equal(1, count(htmlOf({ [code] = 2 }), "<img"))
    local picture = require("life.repl.census").pictureOf(code)
    assert.equal("CC\nBB\nAA", tostring(life.parse(code, { rule = "Star Wars" })):reverse())
    assert.equal("AA\nBB\nBB", tostring(picture))
  end)

  it("records as a table, in which text stays text", function()
    local html = htmlOf({ { ["<b>"] = "<script>", ship = glider }, { ash = { 1, "<i>" } } })
    assert.matches("&lt;b&gt;.*&lt;script&gt;.*<img.*{ 1, &quot;&lt;i&gt;&quot; }", html)
  end)

  it("only the start of a long list", function()
    local records, patterns = {}, {}
    for i = 1, 1234 do
      records[i], patterns[i] = { i = i }, glider
    end
    assert.equal(100, count(htmlOf(records), "<td"))
    assert.equal(100, count(htmlOf(patterns), "<img"))
    assert.matches("The first 100 of 1,234", htmlOf(records))
  end)

  it("any other value as its text, beside its neighbours", function()
    local list = bundles.of(table.pack({}, { { 1 } }, nil, glider, { { a = 1 }, 2 }))
    assert.same({ ["text/plain"] = "{}\t{ { 1 } }\tnil" }, list[1])
    assert.same({ ["text/plain"] = "{ { a = 1 }, 2 }" }, list[3])
  end)
end)
