-- The command `life find`.
local Folder = require("support.folder")
local host = require("support.host")

local function find(words)
  return host.shell('"$LIFE" find ' .. words)
end

describe("life find in a box", function()
  it("prints a spaceship of the speed as RLE", function()
    local is = life.parse(find("--speed c/2 --period 4 --rows 7 --columns 5").out):identify()
    assert.same({ "xq4_6frc", 2, 0 }, { is.apgcode, is.dRow, is.dColumn })
  end)

  it("lists each different pattern once", function()
    assert.equal(4, select(2, find("--rows 3 --columns 3 --all").out:gsub("x = ", "")))
    assert.equal(2, select(2, find("--rows 3 --columns 3 --count 2").out:gsub("x = ", "")))
  end)

  it("takes the symmetries of soups, by their names", function()
    for name, box in pairs({ D8_4 = { 4, 4 }, ["D4_+2"] = { 3, 4 }, D4_x1 = { 3, 3 } }) do
      local words = ("--rows %d --columns %d --min-population 6 --symmetry "):format(box[1], box[2])
      assert.equal(name, life.parse(find(words .. name).out):symmetry())
    end
  end)

  it("merges its shards into the whole", function()
    local folder <close> = Folder.new({})
    local result = host.shell(
      [[set -e; find() { "$LIFE" find --rows 3 --columns 3 --all --parts 4 "$@"; }
        find --format csv >whole; find --shard 1/2 -o 1.json >out; find --shard 2/2 -o 2.json >out
        "$LIFE" find --merge 1.json 2.json --format csv | cmp - whole
        "$LIFE" find --merge 1.json 2.json]],
      { folder = folder }
    )
    assert.matches("^4 still lifes in 3 rows and 3 columns.*#N ship", result.out)
  end)

  it("gives all its parts one limit on time", function()
    local late = find("--period 19 --rows 14 --columns 14 --parts 4 --seconds 1 --format csv")
    assert.equal(1, late.status)
    assert.matches("did not end within 1 seconds", late.err)
  end)

  it("says that there is none", function()
    local result = find("--period 3 --rows 4 --columns 4")
    assert.equal("There is no period 3 oscillator in 4 rows and 4 columns.\n", result.out)
  end)

  it("takes a wrong speed, period or symmetry for wrong usage", function()
    for _, words in ipairs({
      "--speed c/0",
      "--speed c3",
      "--speed c/3 --period 4",
      "--symmetry x",
      "--symmetry D8_1",
      "--symmetry D2_+1",
    }) do
      assert.equal(2, find("--rows 4 --columns 4 " .. words).status, words)
    end
  end)
end)

describe("life find in a band", function()
  local function speedOf(result)
    assert.equal(0, result.status, result.err)
    return life.parse(result.out):identify().speed
  end

  it("needs only a speed, and tells which widths it has excluded", function()
    local result = find("--speed 2c/5")
    assert.equal("2c/5", speedOf(result))
    assert.matches(
      "Excluded width 13 (gutter), 11 (odd), 12 (even), 6 (asymmetric).",
      result.err,
      1,
      true
    )
    assert.matches("Found at width 15 (gutter).", result.err, 1, true)
    assert.matches("#N glider", find("--speed c/4d").out)
  end)

  it("tries the mirror first, and says so", function()
    local result = find("--speed 2c/4 --width 5")
    assert.matches("^Searching width 5 %(odd%).*Searching width 5 %(asymmetric%)", result.err)
    assert.equal("xq4_6frc", life.parse(result.out):identify().apgcode)
  end)

  it("takes no mirror that the rule lacks", function()
    assert.matches(
      "^Searching width 4 %(asymmetric%)",
      find("--speed c/2 --width 4 --rule B2/S34H").err
    )
  end)

  it("takes the symmetries by all their names, and says that there is none", function()
    for words, band in pairs({
      ["7 --symmetry odd"] = "7 (odd)",
      ["7 --symmetry flipColumns"] = "7 (odd)",
      ["6 --symmetry D2_+2"] = "6 (even)",
      ["7 --symmetry gutter"] = "7 (gutter)",
      ["7 --gutter --symmetry flipColumns"] = "7 (gutter)",
      ["4 --symmetry asymmetric"] = "4 (asymmetric)",
      ["4"] = "4 (even), 4 (asymmetric)",
    }) do
      local expected = ("There is no c/3 orthogonal spaceship at width %s.\n"):format(band)
      assert.equal(expected, find("--speed c/3 --width " .. words).out)
    end
  end)

  it("leaves out fleets unless asked, and does not call that a proof", function()
    local words = "--speed 2c/4 --width 12"
    assert.matches("^Only fleets were met at width 12", find(words).out)
    assert.equal(2, #life.parse(find(words .. " --fleets").out):objects())
  end)

  it("says why a table is empty, also when it merges", function()
    local folder <close> = Folder.new({})
    local words, file = "--speed 2c/4 --width 12 --format csv", folder:file("fleets.json")
    for _, command in ipairs({ words, words .. " -o " .. file, "--format csv --merge " .. file }) do
      local result = find(command)
      assert.equal("apgcode,name,cells,rle", result.out:match("^%s*(.-)%s*$"))
      assert.matches("Only fleets were met at width 12 (even)", result.err, 1, true)
    end
  end)

  it("prints its longest partial ship when it is stopped", function()
    local words = "--speed c/9 --width 15"
    local late = find(words .. " --seconds 1")
    assert.equal(1, late.status)
    assert.matches("did not end within 1 seconds", late.err)
    assert.matches("^#C partial c/9 orthogonal spaceship", late.out)
    assert(life.parse(late.out):countAlive() > 0)
    -- By the time that a width is excluded, it has had a partial ship.
    local folder <close> = Folder.new({})
    local interrupted = host.shell(
      [[set -m; mkfifo told; "$LIFE" find --speed c/9 2>told & exec <told
        grep -q "7 (odd)"; kill -INT $!; wait $!]],
      { folder = folder }
    )
    assert.equal(130, interrupted.status)
    assert.matches("^#C partial c/9 orthogonal spaceship", interrupted.out)
  end)

  it("prints the ships of earlier bands when it is stopped", function()
    local folder <close> = Folder.new({})
    local stopped = host.shell(
      [[set -m; mkfifo told; "$LIFE" find --speed 2c/4 --all --format csv 2>told & exec <told
        while read line && [ "${line:0:4}" != Only ]; do :; done; kill -INT $!; cat]],
      { folder = folder }
    )
    assert.matches("#N lightweight spaceship", stopped.out)
  end)

  it("names only the bands that a shard has finished", function()
    local words = "--speed c/5 --width 5 --parts 2 --shard "
    assert.matches("spaceships at width 5 %(odd%)%.\n$", find(words .. "1/2").out)
    assert.matches("spaceships so far, and no band is finished", find(words .. "1/4").out)
  end)

  it("merges its shards, with each ship once", function()
    local folder <close> = Folder.new({})
    local result = host.shell(
      [[set -e
        for i in 1 2 3; do
          "$LIFE" find --speed 2c/4 --width 5 --all --parts 6 --shard $i/3 -o $i.json >out
        done
        "$LIFE" find --merge 1.json 2.json 3.json --format csv]],
      { folder = folder }
    )
    assert.equal(1, select(2, result.out:gsub("\nxq4_6frc,", "")), result.err)
  end)

  it("resumes after it was killed", function()
    local folder <close> = Folder.new({})
    local result = host.shell(
      [[set -e; words="find --speed 2c/5 --parts 2 -o work.json"
        "$LIFE" $words >out 2>&1 &
        until grep -Eqs '"done": ..1,([2-9]|1[0-9])' work.json; do sleep 0.01; done
        kill -KILL $! || true; wait $! || true
        "$LIFE" $words >resumed; "$LIFE" find --merge work.json | cmp - resumed; cat resumed]],
      { folder = folder }
    )
    assert.matches("^1 2c/5 orthogonal spaceship at width 15 %(gutter%)", result.out)
    assert.is_nil(result.err:find("Excluded width 3 (gutter)", 1, true))
  end)

  it("takes options that contradict each other for wrong usage", function()
    for words, message in pairs({
      ["--width 5"] = "needs a --speed",
      ["--speed c/3 --width 5 --rows 5"] = "has no --rows",
      ["--speed '(2,1)c/6'"] = "needs a box",
      ["--speed c/3 --max-population 9"] = "needs a box",
      ["--speed c/3 --width 6 --gutter"] = "needs an odd --width",
      ["--speed c/3 --width 5 --symmetry even"] = "needs an even --width",
      ["--speed c/3 --gutter --symmetry asymmetric"] = "cannot be asymmetric",
      ["--speed c/3 --symmetry rotate90"] = "cannot have the symmetry",
      ["--speed c/4d --symmetry even"] = "cannot be even",
      ["--speed c/3 --shard 1/2"] = "needs a --width",
      ["--speed c/3 --rule 'Star Wars'"] = "two-state",
    }) do
      local result = find(words)
      assert.equal(2, result.status, words)
      assert.matches(message, result.err, 1, true)
    end
  end)
end)
