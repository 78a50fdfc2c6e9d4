local Folder = require("support.folder")
local Terminal = require("support.terminal")
local annotations = require("life.help.annotations")
local assertPrints = require("support.prints")
local host = require("support.host")
local manual = require("life.help.manual")
local members = require("life.help.members")

---One of each class that has methods.
local function objects()
  return {
    life.Board(1, 1),
    life.Plane(),
    life.rules("lifelike"),
    life.plot({ 1 }),
    life.animate(life.Board(1, 1)),
    life.report(""),
    life.progress(1),
  }
end

describe("the manual", function()
  it("has an entry for every public name, and for no other", function()
    local public, documented = {}, {}
    for name, value in pairs(life) do
      for member in pairs(type(value) == "table" and value or {}) do
        public["life." .. name .. "." .. member] = true
      end
      public["life." .. name] = type(value) ~= "table" or nil
    end
    for _, object in ipairs(objects()) do
      local class = assert(manual.classOf(object))
      local methods = manual.methods(class)
      for word, member in pairs(members.all(object)) do
        local name = methods[word] and methods[word].name or class.name .. ":" .. word
        public[name] = type(member) == "function" or nil
      end
      for word in pairs(methods) do
        assert.is_function(object[word], class.name .. ":" .. word)
        local entry = assert(manual.entryOf(object[word]), class.name .. ":" .. word)
        assert.equal(object[word], object[entry.word])
      end
    end
    for _, entry in ipairs(manual.entries) do
      documented[entry.name] = entry.kind ~= "class" or nil
    end
    assert.same(members.sortedKeys(public), members.sortedKeys(documented))
  end)

  it("is what docs/api.md says; `make docs` brings that up to date", function()
    local file <close> = assert(io.open("docs/api.md"))
    assert.is_true(host.run({ "tools/api-manual.lua" }).out == file:read("a"))
  end)

  for _, entry in ipairs(manual.entries) do
    if entry.kind == "function" then
      it("describes " .. entry.name .. " with an example that runs", function()
        assert.matches("%w.*%.", entry.text)
        assert.is_string(entry.example)
        if entry.example:find("life.watch", 1, true) then
          local terminal <close> = Terminal.new({ files = { ["example.lua"] = entry.example } })
          terminal:enter("life example.lua; echo status $?"):expect("%? keys")
          terminal:press("q"):expect("status 0")
        else
          local folder <close> = Folder.new({ ["example.lua"] = entry.example })
          local result = host.run({ "example.lua" }, { folder = folder })
          assert.equal(0, result.status, result.err)
          assertPrints(entry.example, result.out)
        end
      end)
    end
  end

  it("reads types with spaces in them, and remarks that go on", function()
    local entry = annotations.read(
      "topic",
      [[
---Does it.
---@param fn? fun(a: integer, b: any): table<string, any> Called
---  twice.
---@param mode "a b" | "c"
---@return { x: number }[] points In order.
function life.it(fn, mode) end]]
    ).entries[1]
    local fn =
      { name = "fn", type = "fun(a: integer, b: any): table<string, any>", optional = true }
    fn.text = "Called twice."
    assert.same(fn, entry.parameters[1])
    assert.equal('"a b" | "c"', entry.parameters[2].type)
    local points =
      { name = "points", type = "{ x: number }[]", optional = false, text = "In order." }
    assert.same({ points }, entry.results)
  end)
end)

describe("help", function()
  local function help(argument)
    local result = host.lua("b = life.Board(1, 1) life.help(" .. argument .. ")")
    assert.same({ 0, "" }, { result.status, result.err })
    return result.out
  end

  it("gives a tour on one screen, whose lines work", function()
    assert.is_true(select(2, help(""):gsub("\n", "")) < 23)
    local lines = {}
    for _, step in ipairs(require("life.help").tour) do
      lines[#lines + 1] = not step[1]:find("watch") and step[1] or nil
    end
    local folder <close> = Folder.new()
    local result = host.run({ "-i" }, { input = table.concat(lines, "\n"), folder = folder })
    assert.no.matches("error", result.err)
    assert.matches('kind = "spaceship"', result.out)
  end)

  it(
    "gives the signature, the meaning and an example, by value or by any form of the name",
    function()
      local text = help("b.step")
      assert.matches("^Pattern:step%(%[generations%]%)\n  Advances.*Example:\n.*glider:step", text)
      for _, name in ipairs({ "step", "Board:step", "b:step()", "Pattern.step" }) do
        assert.equal(text, help(("%q"):format(name)))
      end
    end
  )

  it("lists an object's methods, a function's options, a topic and the module", function()
    assert.matches("^Board\n.*randomize", help("b"))
    assert.matches("countAlive", help("b"))
    assert.matches("%.wrapping +boolean", help("life.Board"))
    assert.matches("^Settings\n.*life.setThreads", help("'settings'"))
    assert.matches("life.Board.new.*life.watch.*life.clock", help("life"))
  end)

  it("suggests a name after a near miss, and else searches the text", function()
    assert.matches("did you mean 'setWrapping'", help("'setWraping'"))
    assert.matches("no entry.*Board:setTopology", help("'klein'"))
  end)

  it("finds bundled patterns, and the words of other programs", function()
    assert.matches('^life.pattern%("glider"%).*\n  OOO\n.*gosper%-gun', help("'glider'"))
    assert.matches("gosper%-gun.*simkin%-gun.*Pattern:identify", help("'guns'"))
    assert.matches("^life.clock%(%).*life.pattern", help("'clock'"))
    assert.matches("Pattern:countAlive%(%).*Pattern:populations", help("'population'"))
    assert.matches("try p:countAlive%(%)", help("'g.getpop()'"))
    assert.matches("p:getBounds%(%) +getrect", help("'Golly'"))
  end)

  it("says what it can of other values", function()
    assert.matches("pdf%-string.rep", help("string.rep"))
    assert.matches("pdf%-string.rep", help("'string.rep'"))
    assert.matches("^function%(x%) at", help("function(x) end"))
    assert.matches("nil", help("b.stpe"))
    assert.matches("table, with:\n  alpha", help("{ alpha = 1 }"))
  end)
end)
