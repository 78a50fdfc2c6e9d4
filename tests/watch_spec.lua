local Screen = require("life.watch.screen")
local Terminal = require("support.terminal")
local Viewer = require("life.watch.viewer")
local host = require("support.host")
local sketch = require("life.terminal.sketch")

local FAR <const> = (1 << 62) - 1

local function glider()
  return life.Plane():setAlive(0, 1):setAlive(1, 2):setAlive(2, 0):setAlive(2, 1):setAlive(2, 2)
end

---Presses keys as the terminal would, with a frame after each, and returns the last as text.
local function drive(viewer, keys, rows, columns)
  local frame = viewer:frame(rows or 24, columns or 80)
  for key in keys:gmatch("%S+") do
    viewer:press(key)
    frame = viewer:frame(rows or 24, columns or 80)
  end
  local lines = {}
  for y, line in ipairs(frame.lines) do
    lines[y] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

describe("a view", function()
  it("counts the cells under each pixel, as a plain loop does", function()
    local board = life.Board(23, 37):randomize({ seed = 1 })
    for _, zoom in ipairs({ { 1, 1 }, { 1, 4 }, { 3, 1 }, { 16, 1 } }) do
      local scale, magnify = zoom[1], zoom[2]
      local view =
        { top = -2, left = -1, rows = 30, columns = 42, scale = scale, magnify = magnify }
      local counts = {}
      for row, column in board:cells() do
        local key = row // scale .. "," .. column // scale
        counts[key] = (counts[key] or 0) + 1
      end
      for y, line in ipairs(sketch.pixels(board, view)) do
        for x, count in ipairs(line) do
          local row, column = (y - 1) // magnify - 2, (x - 1) // magnify - 1
          local inside = row >= 0 and column >= 0 and row * scale < 23 and column * scale < 37
          assert(count == (inside and (counts[row .. "," .. column] or 0) or -1))
        end
      end
    end
  end)
end)

describe("the viewer", function()
  it("draws cells as half blocks, with or without colour, or as braille", function()
    assert.matches("\n +▀▄ +\n +▀▀▀ +\n", drive(Viewer.new(glider(), {}, false), "o"))
    assert.matches("\n +▀▄ +\n +▀▀▀ +\n", drive(Viewer.new(glider(), {}, true), "o"))
    assert.matches(
      "\n +⡀ +\n +⠐⠚ +\n",
      drive(Viewer.new(glider(), { style = "braille" }, true), "o", 23)
    )
  end)

  it("steps, edits and resets a copy", function()
    local original = glider()
    local viewer = Viewer.new(original, {}, false)
    assert.matches("gen 2  pop 5  paused", drive(viewer, "n ."))
    assert.equal(original:after(2), viewer.pattern)
    assert.matches("gen 0  pop 5 .* cursor 2, 2", drive(viewer, "r e x right down enter"))
    assert.equal(glider():setAlive(1, 1):setDead(2, 2), viewer.pattern)
    assert.equal(glider(), original)
  end)

  it("sets states by digits and by Enter, and names the one under the cursor", function()
    local viewer = Viewer.new(life.Board(1, 3, { rule = "345/2/4" }), {}, false)
    assert.matches("░  BB  ░.* state 2 ", drive(viewer, "1 e x x"))
    assert.matches("░CC%+%+██░", drive(viewer, "h 3 l l 1 h x x"))
    assert.matches("state must be .* 0 to 3, got 7", drive(viewer, "7"))
    assert.same({ 1, [3] = 1 }, viewer.pattern:countStates())
  end)

  it("gives each state a colour of its own, in both styles", function()
    for _, style in ipairs({ "blocks", "braille" }) do
      local board = life.Board(1, 3, { rule = "345/2/4" })
      board:setState(0, 0, 1):setState(0, 1, 2):setState(0, 2, 3)
      local viewer, inks = Viewer.new(board, { style = style }, true), {}
      drive(viewer, "i")
      local frame = viewer:frame(24, 80)
      for y = 1, 23 do
        for x, character in ipairs(frame.lines[y]) do
          if character == "█" or character == "⣿" then
            inks[frame.inks[y][x]:match("5;(%d+)")] = true
          end
        end
      end
      assert.same({ ["231"] = true, ["209"] = true, ["131"] = true }, inks)
    end
  end)

  it("keeps the cursor on a Board", function()
    local viewer = Viewer.new(life.Board(2, 2), {}, false)
    assert.matches("░  ##░.*cursor 0, 1", drive(viewer, "e k k k l l l x"))
    assert.equal(".O\n..", tostring(viewer.pattern))
  end)

  it("follows a spaceship until the user pans, and again after f", function()
    local viewer = Viewer.new(glider(), {}, false)
    drive(viewer, "")
    viewer.pattern:step(4000)
    assert.matches("█.* at 1001, 1001", drive(viewer, ""))
    drive(viewer, "left")
    viewer.pattern:step(4000)
    assert.no.matches("█", drive(viewer, ""))
    assert.matches("█.* at 2001, 2001", drive(viewer, "f"))
  end)

  it("shows the whole Plane, and pans to its ends at any scale", function()
    local viewer = Viewer.new(life.Plane():setAlive(-FAR, -FAR):setAlive(FAR, FAR), {}, false)
    assert.matches("▀.*▄", (drive(viewer, ""):gsub("▄(.*)▀", "▀%1▄")))
    drive(viewer, ("o "):rep(10) .. ("j l "):rep(10) .. ("i "):rep(80) .. "e x", 6, 20)
    assert.equal(life.Plane():setAlive(-FAR, -FAR), viewer.pattern)
  end)

  it("fills a terminal of any size exactly", function()
    for _, size in ipairs({ { 1, 1 }, { 2, 3 }, { 5, 30 }, { 50, 131 } }) do
      local text = drive(Viewer.new(glider(), {}, true), "b ? ? b i i e ?", size[1], size[2])
      assert.equal(size[1] * (size[2] + 1) - 1, utf8.len(text))
    end
  end)

  it("reaches a high speed by steps that double", function()
    local viewer = Viewer.new(life.Board(8, 8), { speed = 32 * 64 }, false)
    viewer:tick()
    assert.equal(1, viewer.pattern:getGeneration())
    local before
    for _ = 1, 100 do
      before = viewer.pattern:getGeneration()
      viewer:tick()
    end
    assert.equal(64, viewer.pattern:getGeneration() - before)
  end)

  it("pauses with a message when a step fails", function()
    local viewer = Viewer.new(life.Plane():after(math.maxinteger), {}, false)
    viewer:tick()
    assert.matches("cannot advance", drive(viewer, ""))
    assert.is_false(viewer.player.playing)
  end)

  it("redraws only what changed", function()
    local viewer, screen = Viewer.new(life.Board(40, 78):randomize(), {}, true), Screen.new()
    viewer:press("e")
    local whole = screen:update(viewer:frame(24, 80))
    assert.equal("", screen:update(viewer:frame(24, 80)))
    viewer:press("x")
    local change = screen:update(viewer:frame(24, 80))
    assert.is_true(#change > 0 and #change < 200 and #whole > 2000)
  end)
end)

describe("life.watch", function()
  local SAME_MODES <const> = "[ $(stty -g) = $modes ] && echo modes $((1 + 1))"

  local function start(command, options)
    local terminal = Terminal.new(options)
    return terminal:enter("modes=$(stty -g); " .. command):expect("%? keys$")
  end

  local function assertRestored(terminal)
    terminal:expect("%$$"):enter("clear; " .. SAME_MODES):expect("^modes 2")
    assert.same(
      { "0", "1", "1" },
      { terminal:fact("alternate_on"), terminal:fact("cursor_flag"), terminal:fact("wrap_flag") }
    )
  end

  it("refuses without a terminal, and refuses wrong arguments", function()
    local result = host.run({ "watch", "3o!" })
    assert.same({ 1, "" }, { result.status, result.out })
    assert.matches("^life: watch needs a terminal[^\n]*\n$", result.err)
    assert.error_matches(function()
      life.watch(glider(), { sped = 1 })
    end, "did you mean 'speed'")
    assert.error_matches(function()
      life.watch("glider")
    end, "must be a Board or a Plane")
  end)

  it("plays, pauses, lists its keys, and saves what was edited", function()
    local terminal <close> = start("echo '2o$2o!' | life watch - -o out.rle")
    terminal:expect("gen [1-9]"):press("Space"):expect("paused 32/s"):press("+"):expect("64/s")
    terminal:press("?"):expect("zoom in"):press("?", "r", "e", "Right", "Enter"):expect("pop 5")
    terminal:press("q")
    assertRestored(terminal)
    assert.equal("OO.\nOOO", tostring(life.load(terminal.folder:file("out.rle"))))
  end)

  it("prints the pattern if it cannot be saved", function()
    local terminal <close> = start("life watch '2o$2o!' -o missing/out.rle; echo status $?")
    terminal:press("q"):expect("\n2o%$2o!\nlife: .*missing/out.rle.*status 1")
  end)

  it("shows after many partial updates what a whole frame shows", function()
    local soup = life.Board(40, 70):randomize({ seed = 5 })
    local terminal <close> =
      start("life watch soup.rle --paused", { files = { ["soup.rle"] = soup:encode("rle") } })
    for generation = 1, 5 do
      terminal:press("n"):expect("gen " .. generation)
    end
    local expected = drive(Viewer.new(soup:after(5), { paused = true }, true), "")
    assert.equal(expected:gsub(" +\n", "\n"):match("^.*%S"), terminal:screen())
  end)

  it("follows a resize", function()
    local terminal <close> = start("life watch '3o!' --paused")
    terminal:tmux("resize-window", "-x", 50, "-y", 10)
    terminal:await("a status line in row 10", function()
      local screen = terminal:screen()
      return select(2, screen:gsub("\n", "")) == 9 and #screen:match("[^\n]*$") == 49
    end)
  end)

  it("restores the terminal on Ctrl-Z, and takes it again", function()
    local terminal <close> = start("life watch '3o!' --paused")
    assertRestored(terminal:press("C-z"):expect("Stopped"))
    terminal:enter("fg"):expect("█.*gen 0.*keys$"):press("n"):expect("gen 1"):press("Escape")
    assertRestored(terminal)
  end)

  for signal, status in pairs({ INT = 130, TERM = 143, HUP = 129 }) do
    it("restores the terminal on SIG" .. signal, function()
      -- A shell with job control would mend the modes itself.
      local script = "trap : INT; sh -c 'echo $$ >pid; exec life watch 3o!'; echo status $?; "
      local files = { script = "modes=$(stty -g); " .. script .. SAME_MODES }
      local terminal <close> = start("bash script", { files = files })
      os.execute(("kill -%s %s"):format(signal, terminal.folder:read("pid")))
      assertRestored(terminal:expect("status " .. status .. "\nmodes 2"))
    end)
  end

  it("restores the terminal after an error", function()
    local code = "require('life.watch.viewer').press = error life.watch(life.Plane())"
    local terminal <close> = start("life -e " .. host.quote(code))
    assertRestored(terminal:press("x"):expect("stack traceback"))
  end)

  if not host.sanitizer then
    it("works in stock Lua, where Ctrl-C ends it too", function()
      local code =
        "l = require('life') print('at', l.watch(l.Plane(), { paused = true }):getGeneration())"
      local terminal <close> = start("lua5.4 -e " .. host.quote(code))
      assertRestored(terminal:press("n", "n", "q"):expect("\nat +2\n"))
      terminal:enter("lua5.4 -e " .. host.quote(code)):expect("keys$")
      assertRestored(terminal:press("C-c"):expect("interrupted"))
    end)
  end
end)
