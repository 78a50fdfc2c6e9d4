-- The kernel for Jupyter. docs/notebooks.md is its manual.
--
-- It is two processes, so that nothing that a cell does can keep Jupyter from being answered:
--
--   Jupyter <-- five sockets --> server <-- a channel, and two pipes of output --> runner
--
-- The runner is the process that Jupyter started. It evaluates cells as the REPL does entries, and
-- knows no sockets. The server speaks the protocol, and runs none of the user's code. They take
-- turns on the channel. Since the server empties the pipes before it passes on what the runner
-- shows, text and pictures keep their order, whichever thread or program wrote the text.
local core = require("life.core")
local files = require("life.repl.files")
local folders = require("life.folders")
local life = require("life")
local link = require("life.link")
local wire = require("life.notebook.wire")

local notebook = {}

---Registers this program as a kernel for the user.
---@return string folder
function notebook.install()
  local data = os.getenv("JUPYTER_DATA_DIR") or ""
  data = data ~= "" and data or files.userPath("XDG_DATA_HOME", ".local/share", "jupyter") or ""
  if data == "" then error("there is no home folder; set HOME or JUPYTER_DATA_DIR", 0) end
  local folder = data .. "/kernels/life"
  local description = {
    argv = { assert(folders.resolve("/proc/self/exe")), "kernel", "{connection_file}" },
    display_name = "life",
    language = "lua",
  }
  files.makeFoldersFor(folder .. "/kernel.json")
  core.writeFile(folder .. "/kernel.json", wire.encode(description) .. "\n")
  local logo = life.pattern("glider"):toBoard()
  core.writeFile(folder .. "/logo-64x64.png", core.png(logo, { cellSize = 20 }))
  return folder
end

---Returns when Jupyter shuts the kernel down.
---@param path string of a connection file
function notebook.serve(path)
  local connection = wire.readConnection(path)
  local channel, output, errors = link.split()
  if not output then return require("life.notebook.runner").run(channel) end
  local ok, problem = pcall(function()
    require("life.notebook.server").run(connection, channel, { stdout = output, stderr = errors })
  end)
  if not ok then io.stderr:write("life: ", problem, "\n") end
  os.exit(ok) -- The Lua state is a copy of the runner's, and only the runner may close it.
end

return notebook
