local Input = require("life.watch.input")

local RLE <const> = "#C quite so\r\nx = 3, y = 3\r\nbo$2bo$3o!"

---The events for bytes that arrive in these pieces. A number among them is a silence, in seconds.
local function decode(pieces)
  local input = Input.new(function(seconds)
    if type(pieces[1]) ~= "number" then return table.remove(pieces, 1) end
    if seconds and seconds < pieces[1] then return "", false end
    table.remove(pieces, 1)
    return table.remove(pieces, 1)
  end)
  local all = {}
  for events in
    function()
      return input:poll()
    end
  do
    table.move(events, 1, #events, #all + 1, all)
  end
  return all
end

local function keys(names)
  local events = {}
  for name in names:gmatch("%S+") do
    events[#events + 1] = { key = name }
  end
  return events
end

describe("the viewer's input", function()
  it("takes keys that come all at once as keys", function()
    assert.same(keys("x x x"), decode({ "xxx" }))
    assert.same(keys("n n e x 3 o b enter up left q"), decode({ "nnex3ob\r\27[A\27ODq" }))
  end)

  it("tells Esc from the sequences that it begins, and skips those of other keys", function()
    assert.same(keys("escape q"), decode({ "\27", 0.2, "q" }))
    assert.same(keys("up"), decode({ "\27", 0.01, "[", 0.2, "A" }))
    assert.same(keys("n"), decode({ "\27q\27[15~\27OP\27[<66;1;1Mn" }))
  end)

  it("knows Delete, and a key that is held with an arrow or a button", function()
    assert.same({
      { key = "delete" },
      { key = "left", isModified = true },
      { mouse = "press", isLeft = true, isModified = true, x = 2, y = 3 },
    }, decode({ "\27[3~\27[1;2D\27[<16;2;3M" }))
  end)

  it("gives the same events wherever the bytes are cut", function()
    local bytes = "e\27[200~" .. RLE .. "\27[A\27[201~\27[<32;120;7M\27[M qr\27[<65;2;3Mq"
    local expected = {
      { key = "e" },
      { text = RLE .. "\27[A" },
      { mouse = "drag", isLeft = true, x = 120, y = 7 },
      { mouse = "press", isLeft = true, x = 81, y = 82 },
      { mouse = "wheelDown", isLeft = false, x = 2, y = 3 },
      { key = "q" },
    }
    for size = 1, #bytes do
      local pieces = {}
      for at = 1, #bytes, size do
        pieces[#pieces + 1] = bytes:sub(at, at + size - 1)
      end
      assert.same(expected, decode(pieces))
    end
  end)

  it("waits for a slow paste, and drops one that breaks off", function()
    assert.same({ { text = "3o$qq!" } }, decode({ "\27[200~3o$", 3, "qq!\27[201~" }))
    assert.matches("broke off", decode({ "\27[200~3o$qq" })[1].problem)
  end)

  it("knows pasted text without brackets by its looks", function()
    for _, text in ipairs({
      RLE,
      "3o!",
      "xq4_153",
      ".O\r..O\rOOO",
      "0,1,0\r",
      "0 1 0\r",
      "_@_\r__@",
      "- X -\r",
      "quite so, sir",
    }) do
      assert.same({ { text = text } }, decode({ text }))
    end
    for cut = 1, #RLE - 1 do
      assert.same({ { text = RLE } }, decode({ RLE:sub(1, cut), 0.01, RLE:sub(cut + 1) }))
    end
    assert.same(
      { { text = "x = 3\r3o!" }, { key = "q" } },
      decode({ "x = 3\r", 0.3, "3o!", 0.3, "q" })
    )
  end)

  it("drops a paste that is too long for the memory limit, to its end", function()
    local limit = life.getMemoryLimit()
    finally(function()
      life.setMemoryLimit(limit)
    end)
    life.setMemoryLimit(16 << 20)
    local events = decode({ "\27[200~", ("q"):rep(3 << 20), "q\27[201~n" })
    assert.same({ 2, "n" }, { #events, events[2].key })
    assert.matches("too long", events[1].problem)
  end)
end)
