-- The manual's examples and links. docs/building.md tells how an example is marked.
-- The examples of docs/api.md are run from their source, in manual_spec.lua.
local Folder = require("support.folder")
local assertPrints = require("support.prints")
local host = require("support.host")

local function read(path)
  local file <close> = assert(io.open(path))
  return file:read("a")
end

local function escaped(text)
  return (text:gsub("%p", "%%%0"))
end

---Runs lines of shell with `life` on the path, and gives all that they print.
local function runShell(commands, folder)
  local env = { PATH = host.build .. ":" .. os.getenv("PATH"), HOME = folder.path }
  local script = "set -e -o pipefail; exec 2>&1\n" .. commands
  local result = host.shell(script, { folder = folder, env = env })
  assert.equal(0, result.status, commands .. "\n" .. result.out)
  return result.out
end

---By the words after a block's opening fence, how it is checked.
local checks = {}

function checks.lua(example, folder)
  local result = host.run({ folder:write("example.lua", example) }, { folder = folder })
  assert.equal(0, result.status, result.err)
  assertPrints(example, result.out)
end

checks.sh = runShell

function checks.console(session, folder)
  assert.matches("^%$ ", session)
  for command, shown in ("\n" .. session):gsub("\n%$ ", "\n\0"):gmatch("\0([^\n]*)\n([^\0]*)") do
    local pattern = shown:gsub("[^\n]*\n", function(line)
      return line == "...\n" and ".-%f[^\n]" or escaped(line)
    end)
    local output = runShell(command, folder)
    assert(("\n" .. output):find("^\n" .. pattern .. "$"), command .. " printed:\n" .. output)
  end
end

---A command reads its options in order, so it refuses a wrong one before it comes to --help.
checks["sh skip"] = function(commands, folder)
  for line in commands:gsub("\\\n", " "):gmatch("[^\n]+") do
    local name = line:match("^life (%l+)")
    local script <close> = name and io.open("scripts/" .. name .. ".lua")
    if script then runShell(line:gsub("%s+[#|>&].*", "") .. " --help", folder) end
  end
end

---The anchors that GitHub gives to a page's headings.
local function anchorsOf(page)
  local anchors = {}
  for heading in ("\n" .. page):gsub("```.-```", ""):gmatch("\n#+ ([^\n]*)") do
    anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

local function assertLinksHold(path)
  local anchors = {}
  for file, anchor in read(path):gsub("```.-```", ""):gmatch("%]%(([%w_./-]*)#?([%w_-]*)%)") do
    local target = file == "" and path or path:gsub("[^/]*$", "") .. file
    anchors[target] = anchors[target] or anchorsOf(read(target))
    assert(anchor == "" or anchors[target][anchor], target .. " has no heading #" .. anchor)
  end
end

local readme = read("README.md")
local paths = host.shell("ls README.md docs/*.md")
assert(paths.status == 0, paths.err)
assert(readme:find("\n```lua\n"), "examples are no longer marked as this spec expects")

for path in paths.out:gmatch("[^\n]+") do
  local page = read(path)

  describe(path, function()
    if path ~= "README.md" then
      it("is listed in the README", function()
        assert.is_truthy(readme:find("](" .. path .. ")", 1, true))
      end)
    end

    it("links only to files and headings that exist", function()
      assertLinksHold(path)
    end)

    for at, kind, example in page:gmatch("\n()```(%l[^\n]*)\n(.-)```") do
      if path == "docs/api.md" then break end
      local _, line = page:sub(1, at):gsub("\n", "")
      if checks[kind] then
        it(("has an example at line %d that works (%s)"):format(line + 1, kind), function()
          local folder <close> = Folder.new()
          checks[kind](example, folder)
        end)
      end
    end
  end)
end

describe("CHANGELOG.md", function()
  it("links only to files and headings that exist", function()
    assertLinksHold("CHANGELOG.md")
  end)
end)

describe("The check of shell examples", function()
  local function passes(kind, block)
    local folder <close> = Folder.new()
    return (pcall(checks[kind], block, folder))
  end

  it("compares whole lines, and lets dots stand for any", function()
    assert.is_true(passes("console", "$ seq 11\n...\n9\n...\n$ true\n$ echo a\na\n"))
    assert.is_false(passes("console", "$ seq 9 11\n...\n1\n"))
    assert.is_false(passes("console", "$ seq 2\n1\n"))
    assert.is_false(passes("console", "$ true\n$ echo a\nb\n"))
  end)

  it("notices a command that fails, and a wrong option of one that is skipped", function()
    assert.is_false(passes("sh", "life census | cat\ntrue\n"))
    assert.is_true(passes("sh skip", "false\nlife census --soups 1e9 # for hours\n"))
    assert.is_false(passes("sh skip", "life census --suops 1e9 # for hours\n"))
  end)
end)

describe("The cookbook's diagram of an elementary rule", function()
  local ROWS <const> = 12

  ---A line that shrinks by a cell at each end in each generation, so that no edge plays a part.
  local function model(number)
    local line, rows = { [0] = 1 }, {}
    for generation = 0, ROWS - 1 do
      local row, following = {}, {}
      for x = 1 - ROWS, ROWS - 1 do
        row[#row + 1] = line[x] == 1
      end
      for x = generation - 2 * ROWS, 2 * ROWS - generation do
        local three = (line[x - 1] or 0) << 2 | (line[x] or 0) << 1 | (line[x + 1] or 0)
        following[x] = number >> three & 1
      end
      line, rows[#rows + 1] = following, row
    end
    return rows
  end

  it("is right for all 256", function()
    local recipe = assert(read("docs/cookbook.md"):match("local function diagram.-\nend\n"))
    local diagram = assert(load(recipe .. "return diagram"))()
    for number = 0, 255 do
      assert.same(model(number), diagram(number, ROWS):toTable(), "rule " .. number)
    end
  end)
end)
