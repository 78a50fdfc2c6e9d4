local Folder = require("support.folder")
local Viewer = require("life.watch.viewer")
local drive = require("viewer.drive")
local stroke = require("viewer.stroke")

local function glider()
  return life.pattern("glider")
end

local function open(pattern, settings)
  settings = settings or {}
  settings.paused = true
  return Viewer.new(pattern, settings)
end

---What some keys make of a pattern that is selected whole, once it is placed.
local function edited(pattern, keys)
  local viewer = open(pattern)
  local screen = drive(viewer, "a " .. keys)
  if viewer.floating then drive(viewer, "enter") end
  return viewer:pattern(), screen
end

---An eater, with a glider that floats where it will be eaten.
local function meal(settings)
  local viewer = open(life.pattern("eater"), settings)
  drive(viewer, "e k k h h K H")
  drive(viewer, { { text = "bo$2bo$3o!" } })
  return viewer, life.pattern("eater"):paste(glider(), -8, -8)
end

describe("a floating piece", function()
  it("leaves the page alone until it is placed, and what it passes over too", function()
    local viewer, expected = meal()
    assert.matches("enter places.* pop 7%+5  floating 3x3 at 0, 0 ", drive(viewer, "J L"))
    assert.equal(life.pattern("eater"), viewer:pattern())
    assert.matches("selected 3x3 at %-8, %-8 .*unsaved", drive(viewer, "K H enter"))
    assert.equal(expected, viewer:pattern())
    assert.equal(life.pattern("eater"), viewer:pattern():after(60))
  end)

  it("is cancelled without a trace in the history, and can be pasted again", function()
    local viewer, expected = meal()
    assert.matches("nothing to undo", drive(viewer, "t l escape u"))
    drive(viewer, "V enter u a m l escape U")
    assert.equal(expected, viewer:pattern())
  end)

  it("is no edit if it is placed as it was lifted", function()
    local viewer = open(glider())
    assert.no.matches("unsaved", drive(viewer, "a m l h t t t t N P enter"))
    assert.matches("nothing to undo", drive(viewer, "u"))
  end)

  it("is placed before a run, a step, a save and another paste", function()
    local folder <close> = Folder.new()
    for _, keys in ipairs({ "space", "n z", "r u", "V escape", "s" }) do
      local viewer, expected = meal({ file = folder:file("a.rle") })
      drive(viewer, keys)
      assert.equal(expected, viewer.history:present().pattern)
    end
    assert.equal(select(2, meal()), life.load(folder:file("a.rle")))
  end)

  it("undoes its own changes one by one, with moves in a row as one", function()
    local viewer = open(glider())
    drive(viewer, "a m l l l t j j")
    assert.matches("floating 3x3 at 0, 3", drive(viewer, "u"))
    drive(viewer, "u")
    assert.equal(glider():shifted(0, 3), viewer:piece():inPlace())
    assert.matches("nothing to redo.* at 2, 3", drive(viewer, "U U U"))
    assert.matches("selected 3x3 at 0, 0", drive(viewer, "u u u u"))
    assert.equal(glider(), viewer:pattern())
    assert.matches("selected 3x3 at 2, 3", drive(viewer, "U"))
    assert.equal(glider():transformed("rotate90"):normalized():shifted(2, 3), viewer:pattern())
  end)

  it("is cut without what lies under it", function()
    local viewer = meal()
    assert.matches("cut 5 cells", drive(viewer, "J L X"))
    assert.equal(life.pattern("eater"), viewer:pattern())
  end)

  it("turns and flips about its middle", function()
    local hook = life.parse("o$5o$4bo!"):setAlive(0, 1)
    for key, name in pairs({
      t = "rotate90",
      T = "rotate270",
      ["|"] = "flipColumns",
      _ = "flipRows",
    }) do
      local shift = key:find("%a") and 1 or 0
      assert.equal(hook:transformed(name):normalized():shifted(-shift, shift), (edited(hook, key)))
    end
    assert.equal(life.parse("4o!"), (edited(life.parse("4o!"), "> > < > > > t T")))
  end)

  it("steps alone, on and back, while the page stands still", function()
    local viewer = meal()
    assert.matches("gen 0", drive(viewer, "J L N N N P K H enter"))
    assert.equal(life.pattern("eater"):paste(glider():after(2), -8, -8), viewer:pattern())
    assert.equal(glider():shifted(-1, -1), (edited(glider(), "P P P P")))
    assert.matches("only small periodic", select(2, edited(life.pattern("r-pentomino"), "P")))
    assert.matches("would die out", select(2, edited(life.parse("o!"), "N")))
  end)

  it("takes the picture along", function()
    assert.matches("╔══════╗", select(2, edited(glider(), "m J J J J L L L L")))
  end)

  it("is dragged, fetched by a click elsewhere, and placed by a click on it", function()
    local viewer = open(glider())
    drive(viewer, "a")
    assert.matches(
      "floating 3x3 at 2, %-3",
      stroke(viewer, "left", { 12, 41 }, { 9, 9 }, { 14, 35 })
    )
    assert.matches("floating 3x3 at %-5, 5", stroke(viewer, "left", { 7, 51 }))
    assert.matches("floating 3x3 at %-5, 5", stroke(viewer, "right", { 7, 51 }, { 8, 51 }))
    assert.matches("selected", stroke(viewer, "left", { 8, 51 }))
    assert.equal(glider():shifted(-5, 5), viewer:pattern())
    drive(viewer, "u")
    assert.equal(glider(), viewer:pattern())
  end)
end)

describe("a piece on other pages", function()
  local function board(topology, row, column)
    return life.Board(6, 8):setTopology(topology):paste(glider(), row, column)
  end

  it("stops at a Board's dead or twisted edges", function()
    for _, topology in ipairs({ "P8,6", "K8*,6", "T8+1,6" }) do
      local moved, screen = edited(board(topology, 0, 0), "m J L l")
      assert.equal(board(topology, 3, 5), moved)
      assert.matches("at the edge", screen)
    end
  end)

  it("is not turned if it would not fit", function()
    local row = life.Board(2, 5):paste(life.parse("3o!"), 0, 0)
    local turned, screen = edited(row, "t")
    assert.equal(row, turned)
    assert.matches("does not fit", screen)
  end)

  it("goes round a torus, and is lifted again across its edges", function()
    assert.equal(board("T8,6", 0, 0):after(4 * 23), (edited(board("T8,6", 0, 0), "m k h")))
    assert.equal(board("T8,6", 1, 1), (edited(board("T8,6", 0, 0), "m k h enter m j j l l")))
  end)

  it("goes round a tube, and stops at the side of a strip", function()
    local tube, strip = glider():setRule("B3/S23:T12,0"), glider():setRule("B3/S23:P0,10")
    assert.equal(tube:shifted(8, 5), (edited(tube, "m J l l l l l")))
    assert.equal(strip:shifted(2, 8), (edited(strip, "m J L")))
  end)

  for name, pattern in pairs({
    ["at dead edges"] = board("P8,6", 3, 5),
    ["on a torus"] = board("T8,6", 3, 5),
    ["on a Klein bottle"] = board("K8*,6", 3, 5),
    ["on a tube"] = glider():setRule("B3/S23:T6,0"),
    ["with more states"] = glider():setRule("Star Wars"),
    ["with a long range"] = life.Board(12, 12):randomize({ seed = 2 }):toPlane():setRule("Bugs"),
    ["on triangles"] = life.parse("b3o$b2o!"):setRule("R1,C2,S2-5,B3,NL"),
  }) do
    it("steps as the page would " .. name, function()
      assert.equal(pattern:after(5), (edited(pattern, "N N N N N")))
    end)
  end

  it("steps by two where the background strobes", function()
    local pattern = glider():setRule("B013/S23")
    assert.equal(pattern:after(2), (edited(pattern, "N")))
  end)

  it("keeps the true states of a Board with B0", function()
    local page = life.Board(6, 8, { rule = "B03/S23" }):after(1):clear():paste(glider(), 0, 0)
    assert.equal(board("P8,6", 1, 0), (edited(page, "m j")))
  end)

  for _, rule in ipairs({ "B2/S34H", "R1,C2,S2-5,B3,NL" }) do
    it("behaves the same however it is turned or moved in " .. rule, function()
      for seed = 1, 4 do
        local soup = life.Board(3 + seed, 4 + seed // 2):randomize({ seed = seed }):toPlane()
        soup:setRule(rule)
        for _, keys in ipairs({ "t", "|", "_", "m l", "m j", "m k t h _", "X L V" }) do
          local changed = edited(soup, keys)
          assert.are_not.equal(soup, changed)
          assert.equal(soup:after(6):countAlive(), changed:after(6):countAlive())
        end
      end
    end)
  end

  it("may have hundreds of millions of cells", function()
    local stream = life.pattern("gosper-gun"):after(1 << 30)
    local turned, screen = edited(stream, "t N m j y")
    assert.matches("too large for the terminal", screen)
    assert.equal(stream:after(1):transformed("rotate90"):normalized(), turned:normalized())
  end)

  it("stops at the end of the Plane", function()
    local far = (1 << 62) - 1
    local moved = edited(glider(), ("o "):rep(80) .. "m J J H H")
    assert.equal(glider():shifted(far - 2, -far), moved)
  end)
end)

describe("any sequence of edits", function()
  local KEYS <const> = "v v a m m t T | _ N P y X delete V V enter enter escape "
    .. "h j k l h j k l J L x d e n z u U i o b f"
  local keys = {}
  for key in KEYS:gmatch("%S+") do
    keys[#keys + 1] = key
  end

  local function act(viewer)
    local function place()
      return { math.random(10), math.random(24) }
    end
    local choice = math.random(20)
    if choice == 1 then return { { text = "b2o$2o$bo!" } } end
    if choice > 4 then return keys[math.random(#keys)] end
    local from, to, events = place(), choice == 2 and place(), {}
    for i, action in ipairs({ "press", "drag", "release" }) do
      local y, x = table.unpack(i > 1 and to or from)
      local isModified = not viewer.selection and math.random(2) == 1
      events[i] = { mouse = action, isLeft = true, isModified = isModified, y = y, x = x }
    end
    return events
  end

  for seed, suffix in ipairs({ "", ":P12,9", ":T12,9", ":K12*,9", ":T12,0", "History" }) do
    it("is undone and redone exactly in B3/S23" .. suffix, function()
      math.randomseed(seed)
      local rle = life.Board(5, 5):randomize({ seed = seed }):encode():match("\n([^\n]*!)")
      local start = life.parse(("x = 5, y = 5, rule = B3/S23%s\n%s"):format(suffix, rle))
      local viewer = open(start:clone(), { coloured = seed % 2 == 0 })
      -- Each moment of the history is compared with a copy from the last time that it was shown.
      local copies, edits = {}, 0
      for _ = 1, 400 do
        local input, before = act(viewer), viewer.history:present()
        drive(viewer, input, 12, 24)
        assert.no.matches("attempt to", viewer.message or "")
        local moment = viewer.history:present()
        if copies[moment] and (moment ~= before or not moment.isStepped) then
          assert.equal(copies[moment], moment.pattern)
        end
        copies[moment] = moment.pattern:clone()
      end
      drive(viewer, "a")
      local last, passed = viewer:pattern():clone(), {}
      while true do
        local moment = viewer.history:present()
        if drive(viewer, "u", 3, 80):find("nothing to undo") then break end
        edits, passed[edits + 1] = edits + 1, moment.pattern:clone()
        assert.equal(copies[moment] or moment.pattern, moment.pattern)
      end
      assert.is_true(edits > 15)
      assert.equal(start, viewer:pattern())
      for i = edits, 1, -1 do
        drive(viewer, "U", 3, 80)
        assert.equal(passed[i], viewer:pattern())
      end
      assert.equal(last, viewer:pattern())
    end)
  end
end)
