local Folder = require("support.folder")
local Viewer = require("life.watch.viewer")
local drive = require("viewer.drive")
local stroke = require("viewer.stroke")

local function blank(pattern, settings)
  settings = settings or {}
  settings.isBlank, settings.isRuleOpen = true, not pattern
  return Viewer.new(pattern or life.Plane(), settings)
end

---Pastes and places a text, and gives what the screen said of it.
local function paste(viewer, text)
  local screen = drive(viewer, { { text = text } }):gsub("%s+", " ")
  if viewer.floating then drive(viewer, "enter") end
  return screen
end

describe("the mouse", function()
  it("draws under the pointer, in both styles", function()
    for _, style in ipairs({ "blocks", "braille" }) do
      local viewer = blank(nil, { style = style })
      local rows = stroke(viewer, "left", { 3, 9 })
      assert.matches("^[^\n]*\n[^\n]*\n        ## ", rows)
      assert.equal(1, viewer:pattern():countAlive())
    end
  end)

  it("joins a stroke's places, erases if it begins on a live cell, and is undone whole", function()
    local viewer = blank()
    stroke(viewer, "left", { 1, 1 }, { 3, 5 }, { 3, 9 })
    assert.equal("O....\n.O...\n..OOO", tostring(viewer:pattern()))
    stroke(viewer, "left", { 3, 7 }, { 3, 21 })
    assert.equal("O..\n.O.\n..O", tostring(viewer:pattern()))
    assert.matches("pop 5", drive(viewer, "u"))
    assert.matches("pop 0", drive(viewer, "u"))
  end)

  it("draws in the pen's state, and only on the Board", function()
    local viewer = blank(life.Board(1, 3, { rule = "345/2/40" }))
    drive(viewer, "C C")
    stroke(viewer, "left", { 1, 1 }, { 12, 1 }, { 12, 80 })
    assert.same({ [38] = 3 }, viewer:pattern():countStates())
    drive(viewer, "2 h d h d d")
    assert.same({ { 0, 2, 2 } }, viewer:pattern():toTable())
  end)

  it("pans with another button, or without the cursor", function()
    local viewer = Viewer.new(life.pattern("glider"), {})
    assert.matches("at %-1, %-4", stroke(viewer, "left", { 5, 11 }, { 7, 21 }))
    drive(viewer, "e")
    stroke(viewer, "right", { 7, 21 }, { 5, 11 })
    assert.matches("at 1, 1", drive(viewer, "e"))
    assert.equal(life.pattern("glider"), viewer:pattern())
  end)

  it("zooms about the pointer", function()
    local viewer = blank()
    local wheel = { mouse = "wheelUp", y = 5, x = 17 }
    stroke(viewer, "left", { 5, 17 })
    drive(viewer, { wheel, wheel })
    assert.matches("pop 0 .* 8:1", stroke(viewer, "left", { 5, 17 }))
  end)

  it("only shows the cursor at the first click", function()
    local viewer = Viewer.new(life.pattern("glider"), {})
    assert.matches("^%+%+ .*pop 5  paused", stroke(viewer, "left", { 1, 1 }))
    assert.matches("pop 5", stroke(viewer, "left", { 24, 1 }))
  end)
end)

describe("pasted text", function()
  it("has its corner at the cursor, or else lies in the middle", function()
    local viewer = blank()
    drive(viewer, "j l l")
    assert.matches("pasted 3 cells", paste(viewer, "#CXRLE Pos=70,70\nx = 3, y = 1\n3o!"))
    assert.same({ 1, 2, 1, 3 }, { viewer:pattern():getBounds() })
    drive(viewer, "u e")
    paste(viewer, "3o!")
    assert.same({ 0, -1, 1, 3 }, { viewer:pattern():getBounds() })
  end)

  it("brings its rule and grid to an empty page only", function()
    local viewer = blank()
    assert.matches("rule is now B36/S23", paste(viewer, "x = 1, y = 1, rule = HighLife\no!"))
    assert.matches("is B2/S, but this is B36/S23", paste(viewer, "x = 2, y = 1, rule = B2/S\n2o!"))
    assert.equal("B36/S23", viewer:pattern():getRule())
    drive(viewer, "u u")
    assert.equal("B3/S23", viewer:pattern():getRule())
    paste(viewer, "x = 1, y = 1, rule = B3/S23:T5,4\no!")
    assert.equal("T5,4", viewer:pattern():getTopology())
  end)

  it("is moved to fit a Board", function()
    local viewer = blank(life.Board(2, 4))
    assert.matches("moved to fit", paste(viewer, "3o$o!"))
    assert.equal(".OOO\n.O..", tostring(viewer:pattern()))
  end)

  it("keeps each triangle's direction", function()
    local viewer = blank(life.Plane({ rule = "R1,C2,S2-3,B3,NL" }))
    drive(viewer, "l")
    paste(viewer, "o!")
    assert.same({ 0, 2, 1, 1 }, { viewer:pattern():getBounds() })
  end)

  it("shows the reader's warnings", function()
    assert.matches("may be cut short", paste(blank(), "bo$2bo$3o"))
  end)

  for text, message in pairs({
    ["quite so"] = "not part of a pattern",
    [""] = "no pattern",
    ["b!"] = "no live cells",
    ["5o!"] = "5 wide and 1 high, does not fit",
    ["x = 1, y = 1, rule = Nowhere\no!"] = "unknown rule 'Nowhere'",
    ["x = 2, y = 1, rule = 345/2/4\nAC!"] = "state 3.*the text's rule is 345/2/4",
  }) do
    it("changes nothing, and says: " .. message, function()
      local viewer = blank(life.Board(4, 4))
      assert.matches("nothing pasted: .*" .. message, paste(viewer, text))
      assert.matches("nothing to undo", drive(viewer, "u"))
      assert.equal(0, viewer:pattern():countAlive())
    end)
  end
end)

describe("saving in the viewer", function()
  local function saveAs(viewer, path)
    drive(viewer, "S \21")
    return drive(viewer, { { text = path }, { key = "enter" } }, 24, 200)
  end

  local function rescue(viewer, isHandedOn, output)
    local closing = { isHandedOn = isHandedOn, output = output }
    return viewer.files:rescue(viewer.history:present(), closing)
  end

  it("asks for a name once", function()
    local folder <close>, viewer = Folder.new(), blank()
    assert.matches("unsaved", drive(viewer, "x"))
    assert.matches("save as: q_", drive(viewer, "s q \xC3 \xA9 backspace"))
    drive(viewer, "escape")
    assert.no.matches("unsaved", saveAs(viewer, folder:file("a")))
    drive(viewer, "l x s")
    assert.equal("OO", tostring(life.load(folder:file("a.rle"))))
    assert.is_nil(rescue(viewer))
  end)

  it("replaces another file only after y", function()
    local folder <close>, viewer = Folder.new({ ["a.rle"] = "3o!" }), blank()
    assert.matches("replace .*a.rle%?", saveAs(viewer, folder:file("a.rle")))
    drive(viewer, "enter")
    assert.equal("3o!", folder:read("a.rle"))
    drive(viewer, "enter y")
    assert.equal(life.Plane(), life.load(folder:file("a.rle")))
  end)

  it("offers the pattern's own file, but does not save there unasked", function()
    local folder <close> = Folder.new({ ["a.rle"] = "3o!" })
    local viewer = Viewer.new(life.parse("3o!"), { source = folder:file("a.rle") })
    assert.matches("a.rle_", drive(viewer, "n s"))
    assert.equal("3o!", folder:read("a.rle"))
    drive(viewer, "enter y")
    assert.equal(1, life.load(folder:file("a.rle")):getGeneration())
  end)

  it("shows errors and warnings, and asks again after an error", function()
    local folder <close> = Folder.new()
    local viewer = blank(life.Plane({ rule = "HighLife" }), { file = folder:file("no/a.rle") })
    assert.matches("cannot write.*save as", drive(viewer, "x s"))
    assert.matches("not saved; here it is", rescue(viewer))
    drive(viewer, "escape")
    assert.matches("saved .*a.cells; .*drops the rule", saveAs(viewer, folder:file("a.cells")))
  end)

  it("counts a drawing as saved only while a pattern file holds it", function()
    local folder <close>, viewer = Folder.new(), blank()
    drive(viewer, "x")
    saveAs(viewer, folder:file("a.png"))
    assert.matches("o!", rescue(viewer))
    saveAs(viewer, folder:file("a.rle"))
    drive(viewer, "n")
    assert.is_nil(rescue(viewer))
    assert.matches("drawing, which is not saved", drive(viewer, "s", 24, 200))
    drive(viewer, "z s n")
    assert.is_nil(rescue(viewer, true, folder:file("a.rle"))) -- It stays as it was saved.
    drive(viewer, "z l x")
    assert.is_false(viewer.files:staysAsSaved(viewer.history:present(), folder:file("a.rle")))
    drive(viewer, "n")
    assert.matches("2o!", rescue(viewer, true, folder:file("a.rle")))
  end)

  it("asks before it replaces a file that has appeared or changed", function()
    local folder <close> = Folder.new()
    local viewer = blank(nil, { file = folder:file("a.rle") })
    for _, text in ipairs({ "2o!", "3o!" }) do
      folder:write("a.rle", text)
      assert.matches("replace .*a.rle%?", drive(viewer, "l x s", 24, 200))
      assert.equal(text, folder:read("a.rle"))
      assert.matches("saved .*a.rle", drive(viewer, "y s", 24, 200))
    end
    folder:write("a.rle", "4o!")
    assert.matches("here it is.*2o!", rescue(viewer))
  end)

  it("asks before it puts a blank page over the file of -o", function()
    local folder <close> = Folder.new({ ["a.rle"] = "3o!" })
    local viewer = blank(nil, { file = folder:file("a.rle") })
    assert.matches("replace .*a.rle%?", drive(viewer, "s", 24, 200))
  end)

  it("keeps a large unsaved drawing beside its file, under a name that is free", function()
    local folder <close> = Folder.new({ ["a.unsaved.mc"] = "kept" })
    local soup = life.Board(99, 99):randomize({ seed = 1 })
    local viewer = Viewer.new(soup, { source = folder:file("a.rle.gz") })
    drive(viewer, "e x")
    assert.matches("a copy is in .*/a.unsaved%-2.mc\n", rescue(viewer))
    assert.equal(viewer:pattern(), life.load(folder:file("a.unsaved-2.mc")))
    assert.equal("kept", folder:read("a.unsaved.mc"))
  end)
end)
