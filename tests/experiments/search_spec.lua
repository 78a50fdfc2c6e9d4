local Folder = require("support.folder")
local exact = require("life.checkpoints.exact")
local host = require("support.host")
local progress = require("life.terminal.progress")
local quietly = require("support.quietly")
local refuses = require("support.refuses")

local function add(a, b)
  return a + b
end

local function squares(changes)
  local options = { name = "squares", parameters = { power = 2 }, count = 100, combine = add }
  function options.work(n)
    return n * n
  end
  for key, value in pairs(changes or {}) do
    options[key] = value
  end
  return life.search(options)
end

describe("life.search #threads", function()
  local threads, folder = life.getThreads(), nil
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    life.setThreads(threads)
    folder:remove()
  end)

  it("folds every item once", function()
    assert.equal(338350, squares())
    assert.is_nil(squares({ count = 0 }))
  end)

  it("draws the same numbers whatever the threads and shards", function()
    local function work()
      return math.random(1 << 40)
    end
    local whole, paths = squares({ work = work }), {}
    for i = 1, 3 do
      life.setThreads(i)
      paths[i] = folder:file(i .. ".json")
      squares({ work = work, shard = { i, 3 }, file = paths[i] })
    end
    assert.same({ whole, { power = 2 } }, { life.merge(paths, add) })
    assert.are_not.equal(whole, squares({ work = work, parameters = { power = 3 } }))
  end)

  it("keeps its work after an error, and does not repeat it", function()
    local file = folder:file("a.json")
    life.setThreads(1)
    local function failing(least, most)
      return function(n)
        return assert(n >= least and n <= most, "out of turn") and n * n
      end
    end
    refuses("out of turn", squares, { file = file, work = failing(1, 60) })
    assert.equal(338350, squares({ file = file, work = failing(61, 100) }))
  end)

  it("saves when it fails in a coroutine", function()
    local file = folder:file("a.json")
    local function work(n)
      return assert(n < 60, "out of turn") and n * n
    end
    assert.is_false((coroutine.resume(coroutine.create(squares), { file = file, work = work })))
    assert.matches('"result": %d', folder:read("a.json"))
  end)

  it("stops a long call in combine for Ctrl-C", function()
    local code = [[life.search({ name = "a", count = 2, file = "a.json", work = math.abs,
      combine = function()
        io.popen("sleep 0.05; kill -INT $PPID")
        life.Board(256, 256, { rule = "B2/S" }):randomize():step(1 << 50)
      end })]]
    assert.equal(130, host.lua(code, { folder = folder }).status)
  end)

  for signal, status in pairs({ INT = 130, TERM = 143 }) do
    it("saves whole work when SIG" .. signal .. " ends a combine halfway", function()
      local code = [[life.search({ name = "a", count = 9, file = "a.json",
        work = function() return { 1 } end,
        combine = function(a, b)
          a[1] = a[1] + b[1]
          if a[1] < 3 then return a end
          io.popen("kill -%s $PPID")
          life.Board(256, 256, { rule = "B2/S" }):randomize():step(1 << 50)
        end })]]
      local result = host.run({ "--threads", "1", "-e", code:format(signal) }, { folder = folder })
      assert.equal(status, result.status)
      assert.matches('"done": [[1,2]],\n"result": [2],', folder:read("a.json"), 1, true)
      assert.equal("a.json\n", host.shell("ls -A", { folder = folder }).out)
    end)
  end

  it("needs a name beside a file", function()
    refuses(
      "needs a name",
      life.search,
      { count = 1, work = print, combine = print, file = "a.json" }
    )
  end)

  it("refuses a file that is in use, by any name, but lets it be merged", function()
    local file, link = folder:file("a.json"), folder:file("link.json")
    host.shell("ln -s a.json link.json", { folder = folder })
    local function combine(a, b)
      refuses("a.json is in use", squares, { file = file, count = 2 })
      refuses("link.json is in use", squares, { file = link, count = 2 })
      assert.same(
        { power = 2 },
        quietly(function()
          return (select(2, life.merge({ file }, add)))
        end)
      )
      return a + b
    end
    assert.equal(5, squares({ file = link, count = 2, combine = combine }))
    assert.equal(5, squares({ file = file, count = 2, work = error }))
  end)

  it("saves a huge Plane by its structure, and in its place", function()
    local gun, file =
      life.pattern("gosper-gun"):after(1 << 40):shifted(-7, 9), folder:file("a.json")
    squares({
      file = file,
      count = 1,
      work = function()
        return gun
      end,
    })
    local saved = life.merge({ file }, error)
    assert.is_true(saved == gun)
    assert.same({ 1 << 40, "Gosper glider gun" }, { saved:getGeneration(), saved:getInfo().name })
    assert.is_true(#folder:read("a.json") < 1e5)
  end)

  it("keeps the text of patterns within the memory limit", function()
    local code = [[life.search({ name = "a", count = 1, file = "a.json", combine = error,
      work = function() return life.Board(2500, 2500):randomize() end })]]
    local result = host.run({ "--memory", "16M", "-e", code }, { folder = folder })
    assert.matches("cannot save the result in a.json: .*out of memory", result.err)
  end)

  it("seeds math.random as every release does", function()
    local parameters = { life.parse("bo$2bo$3o!") }
    assert.equal(
      326694543773,
      squares({
        count = 1,
        parameters = parameters,
        work = function()
          return math.random(1 << 40)
        end,
      })
    )
  end)

  it("saves patterns on SIGTERM", function()
    local code = [[life.search({ name = "a", count = 9, file = "a.json", combine = error,
      work = function(n)
        if n == 1 then return life.pattern("glider") end
        os.execute("sleep 0.3; kill $PPID; exec sleep 600")
      end })]]
    assert.equal(143, host.run({ "--threads", "1", "-e", code }, { folder = folder }).status)
    assert.matches("$pattern", folder:read("a.json"), 1, true)
  end)

  for _, signal in ipairs({ "INT", "TERM", "KILL" }) do
    it("resumes to the same result after SIG" .. signal, function()
      folder:write(
        "sum.lua",
        [[
        local pause = tonumber(arg[1])
        print(life.search({ name = "sum", count = 2000, file = "sum.json",
          combine = function(a, b) return a + b end,
          work = function(n)
            local stop = life.clock() + pause
            repeat until life.clock() > stop
            if n == 20 then io.open("started", "w"):close() end
            return n
          end }))]]
      )
      local stop = [[set -m; "$LIFE" sum.lua 0.02 & until [ -e started ]; do sleep 0.01; done
        kill -%s $!; wait $!]]
      local stopped = host.shell(stop:format(signal), { folder = folder })
      assert.equal(({ INT = 130, TERM = 143, KILL = 137 })[signal], stopped.status)
      if signal ~= "KILL" then assert.matches('"result": %d', folder:read("sum.json")) end
      assert.equal("2001000\n", host.run({ "sum.lua", "0" }, { folder = folder }).out)
    end)
  end

  it("opens a file whose line ends have become CRLF", function()
    squares({ file = folder:file("a.json") })
    local path = folder:write("b.json", (folder:read("a.json"):gsub("\n", "\r\n")))
    assert.equal(338350, (life.merge({ path }, add)))
  end)

  it("refuses a file that is foreign, damaged or newer, and leaves it untouched", function()
    squares({ file = folder:file("a.json") })
    local sound = folder:read("a.json")
    for problem, text in pairs({
      ["is not a search's result file"] = "x = 1, y = 1\no!\n",
      ["does not end with its checksum"] = sound:sub(1, -20),
      ["checksum does not match"] = sound:gsub("338350", "338351"),
      ["from a newer release"] = sound:gsub('"version": 3', '"version": 4'),
    }) do
      refuses(problem, squares, { file = folder:write("b.json", text) })
      assert.equal(text, folder:read("b.json"))
    end
    refuses(
      "'power' is 2, not 3",
      squares,
      { file = folder:file("a.json"), parameters = { power = 3 } }
    )
    refuses("its shard", squares, { file = folder:file("a.json"), shard = { 1, 2 } })
  end)

  it("finds out before the work that it cannot save", function()
    refuses("no/such.json", squares, { file = folder:file("no/such.json"), work = os.exit })
  end)

  it("merges only parts of one search that do not overlap, and warns of gaps", function()
    local a, b, c = folder:file("a.json"), folder:file("b.json"), folder:file("c.json")
    squares({ file = a, shard = { 1, 2 } })
    squares({ file = b, shard = { 1, 3 } })
    squares({ file = c, shard = { 2, 2 }, parameters = { power = 3 } })
    refuses("overlap", life.merge, { a, b }, add)
    refuses("belongs to another search", life.merge, { a, c }, add)
    assert.equal(42925, quietly(life.merge, { a }, add))
    local warned = host.lua("life.merge({ 'a.json' }, math.max)", { folder = folder })
    assert.matches("50 of 100 items are missing %(51 to 100%)", warned.err)
  end)

  it("opens a file of format version 1", function()
    local result, parameters = table.unpack(quietly(function()
      return { life.merge({ "tests/experiments/version-1.json" }, add) }
    end))
    assert.same({ size = 3 }, parameters)
    assert.same({ 1 << 62, 0.1, "\xff", { [0.5] = math.huge } }, { table.unpack(result, 1, 4) })
    assert.equal(life.pattern("glider"):after(1), result[5])
    assert.equal(life.rules("lifelike"), result[6])
  end)
end)

describe("a search in batches", function()
  local batches = require("life.checkpoints.batches")

  ---The lengths of the runs, if each item takes so long.
  local function runs(pending, seconds)
    local lengths = {}
    local task = batches.task(pending, 250, error, function(first, last)
      lengths[#lengths + 1] = last - first + 1
    end)
    for first, run in task.next do
      task.deliver(first, { last = run[2], seconds = (run[2] - first + 1) * seconds })
    end
    return lengths
  end

  it("does slow items one by one, and quick ones in ever longer runs", function()
    assert.same({ 1, 1, 1, 1, 1 }, runs({ { 1, 3 }, { 7, 8 } }, 1))
    assert.same({ 1, 1, 2, 4, 4, 4, 4 }, runs({ { 1, 20 } }, 1 / 16))
    assert.same({ 1, 1, 2, 4, 8, 16, 32, 64, 128, 250, 94 }, runs({ { 1, 600 } }, 1e-6))
  end)

  it("cuts shards between batches", function()
    local state = { count = 700, batch = 250, shard = { 1, 2 } }
    assert.same({ 1, 250 }, { batches.ofShard(state) })
    state.shard[1] = 2
    assert.same({ 251, 700 }, { batches.ofShard(state) })
  end)
end)

describe("the notation of result files", function()
  it("gives back exactly what went in", function()
    for _, value in ipairs({
      math.mininteger,
      math.maxinteger,
      1.0,
      -0.0,
      2 ^ 53,
      5e-324,
      1 / 3,
      -math.huge,
      false,
      "",
      '\0\n"\\é\u{1F600}',
      "\xC0\x80",
      {},
      { {}, { 1 } },
      { [1] = 1, [3] = 3 },
      { 1, a = 2 },
      { ["$float"] = "inf" },
      { [true] = false },
      { ["7"] = 1, [7] = 2 },
    }) do
      local copy = exact.decode(exact.encode(value))
      assert.same(value, copy)
      assert.equal(exact.encode(value), exact.encode(copy))
      if math.type(value) then assert.equal(("%q"):format(value), ("%q"):format(copy)) end
    end
  end)

  it("refuses what is not plain data", function()
    local cycle = {}
    cycle[1] = cycle
    refuses("function", exact.encode, { print })
    assert.has_error(function()
      exact.encode(cycle)
    end)
  end)
end)

describe("life.progress", function()
  it("shows the share, the rate and the time left", function()
    local line = "soups [#####---------------]  25%  25k/100k  1k/s  1:15 left"
    assert.equal(line, progress.line("soups", 25000, 100000, 1000))
  end)

  it("writes nothing without a terminal", function()
    local code =
      "local bar, t = life.progress(2), life.clock() repeat until life.clock() > t + 0.3 bar:add()"
    assert.same({ status = 0, out = "", err = "" }, host.lua(code))
  end)
end)
