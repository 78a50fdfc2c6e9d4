-- The manual's recipes for many machines, as they are written there, against a single run.
local Folder = require("support.folder")
local host = require("support.host")

local manual = host.shell("cat docs/experiments.md").out
local withSlurm = host.root .. "/tests/cluster/with-slurm.sh"

---Runs the manual's shell block that has this word, and gives the census that it prints.
local function follow(word, ...)
  local recipe = assert(manual:match("```sh skip\n([^`]*" .. word .. " [^`]*)```"))
  local folder <close> = Folder.new({ ["recipe.sh"] = recipe })
  local command = host.quote("env", ...) .. " sh -e recipe.sh"
  local env = { PATH = host.build .. ":" .. os.getenv("PATH") }
  local result = host.shell(command, { folder = folder, env = env })
  assert.equal(0, result.status, result.out .. result.err)
  assert.no.matches("incomplete", result.err)
  return (result.out:gsub("^Submitted batch job %d+\n", ""))
end

describe("a sharded census", function()
  local whole

  setup(function()
    whole = host.run({ "census", "--soups", manual:match("%-%-soups (%d+) %-%-shard") }).out
    assert.matches("block[^\n]+xs4_33", whole)
  end)

  it("is the same through a Slurm job array", function()
    assert.equal(whole, follow("sbatch", withSlurm))
  end)

  it("is the same through GNU parallel", function()
    assert.equal(whole, follow("| parallel"))
  end)
end)
