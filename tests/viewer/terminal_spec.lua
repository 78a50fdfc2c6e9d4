local Terminal = require("support.terminal")
local Viewer = require("life.watch.viewer")
local drive = require("viewer.drive")
local host = require("support.host")

describe("life.watch", function()
  local SAME_MODES <const> = "[ $(stty -g) = $modes ] && echo modes $((1 + 1))"

  local function start(command, options)
    local terminal = Terminal.new(options)
    return terminal:enter("modes=$(stty -g); " .. command):expect("%? keys$")
  end

  local function assertRestored(terminal)
    terminal:expect("%$$"):enter("clear; " .. SAME_MODES):expect("^modes 2")
    local flags = "alternate_on}#{cursor_flag}#{wrap_flag}#{mouse_any_flag}#{mouse_sgr_flag"
    assert.equal("01100", terminal:fact(flags))
    terminal:type("echo $((2 + 1))\n", true):expect("%$ echo [^\n]*\n3\n")
  end

  it("refuses without a terminal, and refuses wrong arguments", function()
    local result = host.run({ "watch", "3o!" })
    assert.same({ 1, "" }, { result.status, result.out })
    assert.matches("^life: watch needs a terminal[^\n]*\n$", result.err)
    assert.error_matches(function()
      life.watch(life.Plane(), { sped = 1 })
    end, "did you mean 'speed'")
    assert.error_matches(function()
      life.watch("glider")
    end, "must be a Board or a Plane")
    assert.error_matches(function()
      life.watch({ update = "step" })
    end, "update must be a function")
  end)

  it("plays, pauses, lists its keys, and saves what was edited", function()
    local terminal <close> = start("echo '2o$2o!' | life watch - -o out.rle")
    terminal:expect("gen [1-9]"):press("Space"):expect("paused 32/s"):press("+"):expect("64/s")
    terminal:press("?"):expect("zoom in"):press("?", "r", "e", "Right", "Enter"):expect("pop 5")
    terminal:press("q")
    assertRestored(terminal)
    assert.equal("OO.\nOOO", tostring(life.load(terminal.folder:file("out.rle"))))
  end)

  for _, isBracketed in ipairs({ true, false }) do
    it("takes a long paste " .. (isBracketed and "in" or "without") .. " brackets", function()
      local soup = life.Board(300, 300):randomize({ seed = 2 }):toPlane()
      local terminal <close> = start("life watch -o out.rle")
      terminal:type("#C quite random\n" .. soup:encode("rle"), isBracketed):expect("pasted")
      terminal:press("n"):expect("gen 1"):press("z", "q"):expect("%$$")
      assert.equal(soup:normalized(), life.load(terminal.folder:file("out.rle")):normalized())
    end)
  end

  it("puts a copy on the terminal's clipboard, even just before it quits", function()
    local terminal <close> = start("life watch glider --paused --rule HighLife")
    terminal:tmux("set", "-s", "set-clipboard", "on")
    terminal:press("a"):expect("selected 3x3"):press("y", "q"):expect("%$$")
    assert.equal("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n", terminal:tmux("show-buffer"))
  end)

  it("selects with Ctrl and the mouse, and carries the cells", function()
    local terminal <close> = start("life watch glider --paused -o out.rle")
    terminal:type("\27[<16;30;8M\27[<48;50;16M\27[<16;50;16m"):expect("selected")
    terminal:type("\27[<0;41;12M\27[<32;51;14M\27[<0;51;14m"):expect("floating 3x3 at 2, 5")
    terminal:press("q"):expect("%$$")
    assert.equal(life.pattern("glider"):shifted(2, 5), life.load(terminal.folder:file("out.rle")))
  end)

  for _, ending in ipairs({ "q", "C-c", "TERM", "HUP" }) do
    it("keeps a floating piece where it shows after " .. ending, function()
      local files = { script = "echo $$ >pid; exec life watch new.rle" }
      local terminal <close> = start("sh script", { files = files })
      terminal:press("x"):expect("pop 1"):type("2o!", true):expect("floating")
      terminal:press("S-Down", "Right"):expect("floating 2x1 at 8, 1")
      if ending:find("^%u+$") then
        os.execute(("kill -%s %s"):format(ending, terminal.folder:read("pid")))
      else
        terminal:press(ending)
      end
      terminal:expect("saved in new.rle")
      local expected = life.Plane.fromCells({ { 0, 0 }, { 8, 1 }, { 8, 2 } })
      assert.equal(expected, life.load(terminal.folder:file("new.rle")))
    end)
  end

  it("opens a blank page for a new file, and keeps the drawing in it", function()
    local terminal <close> = start("life watch new.rle --rule HighLife:T9,7")
    terminal:expect("new file new.rle"):press("x", "n", "q"):expect("drawing was saved in new.rle")
    local saved = life.load(terminal.folder:file("new.rle"))
    assert.equal(life.Board(7, 9):setAlive(3, 4), saved)
    assert.equal("B36/S23", saved:getRule())
  end)

  it("takes no mistyped name, folder or extension for a new file", function()
    assert.matches("did you mean 'glider'", host.run({ "watch", "glidr" }).err)
    assert.matches("cannot read no/a.rle", host.run({ "watch", "no/a.rle" }).err)
    assert.matches("cannot read a.rel", host.run({ "watch", "a.rel" }).err)
  end)

  it("asks for the mouse, and draws with it", function()
    local terminal <close> = start("life -e 'print(life.watch({ speed = 4 }))'")
    assert.equal("11", terminal:fact("mouse_button_flag}#{mouse_sgr_flag"))
    terminal:type("\27[<0;1;1M\27[<32;5;1M\27[<0;5;1m"):expect("pop 3  paused 4/s")
    assert.matches("drawing was not saved", terminal:press("q"):expect("\nOOO\n"):screen())
  end)

  for key, status in pairs({ q = 0, ["C-c"] = 130 }) do
    it("prints an unsaved drawing after " .. key, function()
      local files = { script = "trap : INT; life watch; echo status $?" }
      local terminal <close> = start("bash script", { files = files })
      terminal:press("x", "l", "x", "n"):expect("gen 1"):press(key)
      terminal:expect("drawing was not saved.*\n2o!\n.*status " .. status)
    end)
  end

  it("prints the pattern if it cannot be saved", function()
    local terminal <close> =
      start("life watch '2o$2o!' --paused --rule /2/3 -o out.cells; echo status $?")
    terminal:press("q"):expect("\n2A%$2A!\nlife: .*cannot keep.*status 1")
  end)

  it("leaves the file of -o as it was saved with s", function()
    local terminal <close> = start("life watch glider --paused -o out.rle; echo status $?")
    terminal:press("n", "s"):expect("saved out.rle"):press("n", "n", "q"):expect("status 0")
    assert.equal(1, life.load(terminal.folder:file("out.rle")):getGeneration())
  end)

  it("never replaces a file that was not read whole, under any of its names", function()
    local files = { ["a.rle"] = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n" }
    local terminal <close> =
      start("life watch a.rle -o ./a.rle || life watch a.rle --paused", { files = files })
    terminal:expect("another pattern begins"):press("s", "Enter"):expect("not read whole")
    assert.equal(files["a.rle"], terminal.folder:read("a.rle"))
  end)

  for _, keys in ipairs({ "q", "n q", "x u q", "x x q" }) do
    it("puts no blank page over a file after " .. keys, function()
      local terminal <close> =
        start("life watch gnu.rle -o gun.rle; echo status $?", { files = { ["gun.rle"] = "3o!" } })
      for key in keys:gmatch("%S") do
        terminal:press(key)
      end
      terminal:expect("gun.rle is not replaced: the page is blank\nstatus 1")
      assert.equal("3o!", terminal.folder:read("gun.rle"))
    end)
  end

  it("leaves the file of -o if it was written meanwhile, and prints the drawing", function()
    local terminal <close> = start("life watch -o out.rle; echo status $?")
    terminal.folder:write("out.rle", "3o!")
    terminal:press("x", "q"):expect("\no!\n.*out.rle is not replaced.*status 1")
    assert.equal("3o!", terminal.folder:read("out.rle"))
  end)

  for _, case in ipairs({
    { "HUP", "watch new.rle", "new.rle" },
    { "TERM", "watch old.rle -o old.rle --paused", "old.unsaved.rle" },
    { "TERM", "-i -e 'p = life.watch(life.Plane(), { paused = true })'", "drawing.unsaved.rle" },
    {
      "TERM",
      "-e 'life.watch({ update = function() repeat until false end })'",
      "drawing.unsaved.rle",
      "n",
    },
    {
      "closing the window",
      "-e 'life.watch(life.Plane(), { paused = true })'",
      "drawing.unsaved.rle",
    },
  }) do
    local signal, arguments, name, lastKey = table.unpack(case)
    it(("keeps a drawing after %s: life %s"):format(signal, arguments), function()
      local files = { script = "echo $$ >pid; exec life " .. arguments, ["old.rle"] = "b!" }
      local terminal <close> = start("sh script", { files = files })
      terminal:press("x", "0", "l", "x", "j", "x"):expect("pop 2")
      if lastKey then terminal:press(lastKey) end
      if signal:find("^%u+$") then
        os.execute(("kill -%s %s"):format(signal, terminal.folder:read("pid")))
      else
        terminal:tmux("respawn-pane", "-k", "sleep 30")
      end
      local kept = terminal:await(name, function()
        local isThere, pattern = pcall(life.load, terminal.folder:file(name))
        return isThere and pattern
      end)
      assert.equal("O\nO", tostring(kept))
      assert.equal("b!", terminal.folder:read("old.rle"))
    end)
  end

  it("prints it with -o -, and refuses a missing folder before it opens", function()
    local terminal <close> =
      start("life watch '2o$2o!' -o -; life watch -o missing/out.rle; echo status $?")
    terminal:press("q"):expect("\n2o%$2o!\n.*missing/out.rle.*status 2")
  end)

  it("shows after many partial updates what a whole frame shows", function()
    local soup = life.Board(40, 70):randomize({ seed = 5 })
    local terminal <close> =
      start("life watch soup.rle --paused", { files = { ["soup.rle"] = soup:encode("rle") } })
    for generation = 1, 5 do
      terminal:press("n"):expect("gen " .. generation)
    end
    local expected = drive(Viewer.new(soup:after(5), { paused = true, coloured = true }), "")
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
    local code = "require('life.watch.controls').handle = error life.watch(life.Plane())"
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
