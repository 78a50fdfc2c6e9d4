-- Has the specs of the enclosing `describe` run in a folder with the files that the calls read,
-- without warnings or printing, and restores the settings after each.
local Folder = require("support.folder")
local calls = require("faults.calls")
local host = require("support.host")
local lfs = require("lfs")

return function(beforeEach, afterEach)
  local limit, threads, folder = life.getMemoryLimit(), life.getThreads(), nil
  local print = print
  beforeEach(function()
    folder = Folder.new()
    assert(lfs.chdir(folder.path))
    calls.writeFiles()
    _G.print = function() end
    warn("@off")
  end)
  afterEach(function()
    warn("@on")
    _G.print = print
    life.setMemoryLimit(limit)
    life.setThreads(threads)
    assert(lfs.chdir(host.root))
    folder:remove()
  end)
end
