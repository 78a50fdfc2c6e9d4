local Terminal = require("support.terminal")

local function start(options)
  return Terminal.new(options):enter("life -i"):expect("life>$")
end

describe("the REPL in a terminal", function()
  it("edits with Emacs keys and Ctrl-arrows, in UTF-8 under any locale", function()
    local terminal <close> = start({ env = { LC_ALL = "C" } })
    terminal:type('one two é世"'):press("C-a"):type('"'):press("C-Right"):type("1")
    terminal:press("C-e", "C-Left", "C-w", "Enter"):expect('\n"one1 é世"\nlife>$')
  end)

  it("completes with Tab, and lists the choices", function()
    local terminal <close> = start()
    terminal:type("life.Board(3, 3):countN"):press("Tab"):expect("countNeighbors$")
    terminal:press("C-u"):type("life.Board(3, 3):is"):press("Tab")
    terminal:expect("\nisAlive +isOrphan +isWrapping\nlife> life.Board%(3, 3%):is$")
  end)

  it("takes a pasted block with tabs, whether or not the terminal marks it", function()
    local terminal <close> = start()
    local block = "local\tn = 0\nfor i = 1, 4 do\n\tn = n +\ti\nend\nn * %d"
    terminal:type(block:format(10), true):press("Enter"):expect("\n100\nlife>$")
    terminal:enter(block:format(20)):expect("200\nlife>$")
  end)

  it("brings back an entry of several lines as one, in a later session too", function()
    local terminal <close> = start()
    terminal:enter("#'\\\\n' +"):expect("%.%.%.$"):enter("40"):expect("\n42\nlife>$")
    terminal:press("C-l", "Up", "Enter"):expect("^life> #'\\\\n' %+\n40\n42\nlife>$")
    terminal:press("C-d"):expect("%$$"):enter("clear; life -i"):expect("^life %d.*life>$")
    terminal:press("Up", "Enter"):expect("%+\n40\n42\nlife>$")
    assert.equal("#'\\\\\\\\n' +\\n40\n", terminal.folder:read(".local/state/life/history"))
  end)

  it("searches the history with Ctrl-R", function()
    local terminal <close> = start({ files = { [".local/state/life/history"] = "111 * 3\n5\n" } })
    terminal:press("C-r"):type("111"):press("Enter"):expect("\n333\nlife>$")
  end)

  it("keeps the history of two REPLs at once", function()
    local first <close> = start()
    local second <close> = start({ env = { XDG_STATE_HOME = first.folder:file(".local/state") } })
    first:enter("1 + 1"):expect("\n2")
    second:enter("2 + 2"):expect("\n4")
    first:enter("3 + 3"):expect("\n6"):press("C-d"):expect("%$$")
    second:press("C-d"):expect("%$$")
    assert.equal("1 + 1\n2 + 2\n3 + 3\n", first.folder:read(".local/state/life/history"))
  end)

  it("cuts down a long history", function()
    local files = { [".local/state/life/history"] = ("0\n"):rep(10000) .. "7\n" }
    local terminal <close> = start({ files = files })
    assert.equal(("0\n"):rep(4999) .. "7\n", terminal.folder:read(".local/state/life/history"))
  end)

  it("works where no history can be written", function()
    local terminal <close> = start({ files = { [".local"] = "a file in the way" } })
    terminal:enter("6 * 7"):expect("leaves.\nlife> 6 %* 7\n42\nlife>$")
  end)

  it("reads ~/.editrc", function()
    local terminal <close> = start({ files = { [".editrc"] = 'life:bind -s ^T "6 * 7"\n' } })
    terminal:press("C-t", "Enter"):expect("\n42\n")
  end)

  for _, line in ipairs({
    "bind -v",
    "life:bind -e",
    "edit off",
    "life:edit off",
    "bind ^I ed-insert",
  }) do
    it("keeps pasting and Tab after " .. line, function()
      local terminal <close> = start({ files = { [".editrc"] = line .. "\n" } })
      terminal:type("math.maxi"):press("Tab"):expect("maxinteger$")
      terminal:type(" //\t(1 << 60)\n+ 35", true):press("Enter"):expect("\n42\nlife>$")
    end)
  end

  it("has the keys of vi after bind -v, and pastes in its command mode too", function()
    local terminal <close> = start({ files = { [".editrc"] = "# vi\nbind -v\n" } })
    terminal:type("16 * 7\0270x"):press("Enter"):expect("\n42\nlife>$")
    terminal:press("Up", "Enter"):expect("\n42\n.*\n42\nlife>$")
    terminal:type("5"):press("Escape"):type("10", true):press("Enter"):expect("\n105\nlife>$")
  end)

  it("keeps Ctrl-R after bind -e, and obeys no line for another program", function()
    local files =
      { [".editrc"] = "bind -e\nsh:bind -v\n", [".local/state/life/history"] = "111 * 3\n5\n" }
    local terminal <close> = start({ files = files })
    terminal:press("C-r"):type("111"):press("Enter"):expect("\n333\nlife>$")
  end)

  it("drops the entry on Ctrl-C, or stops Lua and C, and keeps its state", function()
    local terminal <close> = start()
    terminal:enter("local b = life.Board(512, 512):setRule('B2/S'):randomize()")
    terminal:enter("if b then"):expect("%.%.%.$"):type("junk"):expect("junk$")
    terminal:press("C-c"):expect("life>$")
    for _, work in ipairs({ "while true do pcall(math.abs, 1) end", "b:step(1 << 50)" }) do
      terminal:press("C-l"):enter("print('go' .. 'ing') " .. work):expect("going$")
      terminal:press("C-c"):expect("interrupted\n.-life>$")
    end
    terminal:enter("b:getRows()"):expect("\n512\nlife>$")
    terminal:press("C-d"):expect("%$$"):enter("echo status $?"):expect("status 0")
  end)

  it("starts the prompt on a fresh line", function()
    local terminal <close> = start()
    terminal:enter("io.write('open');"):expect("\nopen\nlife>$")
  end)

  it("goes on with the line after Ctrl-Z", function()
    local terminal <close> = start()
    terminal:type("6 *"):expect("%*$"):press("C-z"):expect("Stopped.*%$$")
    terminal:enter("fg"):expect("%$ fg\n.*life> 6 %*$"):enter(" 7"):expect("\n42\n")
  end)

  it("colours its output unless NO_COLOR is set", function()
    for value, coloured in pairs({ [""] = true, ["1"] = false }) do
      local terminal <close> = start({ env = { NO_COLOR = value } })
      terminal:enter("{ 6 * 7 }"):expect("{ 42 }")
      assert.equal(coloured, terminal:screen(true):find("\27[", 1, true) ~= nil)
    end
  end)
end)
