-- The ways to install, each outside the checkout: from the archive of `make dist`, and from git.
local Folder = require("support.folder")
local host = require("support.host")

describe("the archive", function()
  local folder

  ---Runs a command in the unpacked archive, without optimizing, which would take minutes.
  local function succeed(command)
    local prelude = "set -e; unset MAKEFLAGS MAKELEVEL; export CFLAGS=-O0; cd life-*; "
    local result = host.shell(prelude .. command, { folder = folder, env = { HERE = folder.path } })
    assert.equal(0, result.status, result.out .. result.err)
    return result.out
  end

  setup(function()
    folder = Folder.new()
    local archive = ("%s/life-%s.tar.gz"):format(host.build, life.version)
    assert.equal(0, host.shell("tar xf " .. host.quote(archive), { folder = folder }).status)
  end)
  teardown(function()
    folder:remove()
  end)

  local USE <const> = [[ -e 'print(require("life").pattern("glider"):after(4):getBounds())']]

  it("names the packages that are missing", function()
    local result = host.shell("make -C life-* PKG_CONFIG=false", { folder = folder })
    assert.matches("Missing packages: .*libedit%-dev.*make setup", result.err)
  end)

  it("builds and runs the default script", function()
    assert.matches("Generation 2: 5 alive\n[.O\n]+$", succeed("make -s -j2 all run GENERATIONS=2"))
  end)

  it("rebuilds when a flag changes, and only then", function()
    assert.no.matches("compile", succeed("make -s all; make -n"))
    assert.matches("compile build/src/host/main.o", succeed("make -n CFLAGS=-O1"), 1, true)
  end)

  it("installs what runs from any folder, and uninstalls all of it", function()
    local where = [[ DESTDIR="$HERE/a stage" PREFIX=/opt]]
    succeed("make install" .. where)
    assert.equal("1\t1\t3\t3\n", succeed([[cd /; "$HERE/a stage/opt/bin/life"]] .. USE))
    assert.equal("1\t1\t3\t3\n", succeed([[cd "$HERE/a stage/opt/lib/lua/5.4"; lua5.4]] .. USE))
    assert.matches("^%.TH LIFE", folder:read("a stage/opt/share/man/man1/life.1"))
    assert.matches("---@meta", succeed([[cat "$HERE/a stage"/opt/share/life/api/*]]), 1, true)
    assert.equal("", succeed("make -s uninstall" .. where .. [[; find "$HERE/a stage" -type f]]))
  end)

  it("installs the module as a rock", function()
    succeed([[MAKEFLAGS=-j2 luarocks --lua-version=5.4 --tree="$HERE/rocks" make CFLAGS=-O0]])
    assert.equal("1\t1\t3\t3\n", succeed([[cd "$HERE/rocks/lib/lua/5.4"; lua5.4]] .. USE))
  end)
end)

describe("a clone by URL", function()
  it("builds and runs the default script", function()
    local folder <close> = Folder.new()
    local result = host.shell(
      'unset MAKEFLAGS MAKELEVEL; git clone -q "$URL" life && make -s -j2 -C life run CFLAGS=-O0',
      { folder = folder, env = { URL = "file://" .. host.root } }
    )
    assert.equal(0, result.status, result.err)
    assert.matches("Generation 4: 5 alive\n[.O\n]+$", result.out)
  end)
end)
