-- Run the cells of Jupyter notebooks.
--
-- The kernel is a module that is not public, so this command is not one to copy.
local command = require("life.command")
local notebook = require("life.notebook")

local parser = command.parser(
  "kernel",
  "Run the cells of Jupyter notebooks. Install the kernel once, and Jupyter starts it when needed.",
  "life kernel --install"
)
parser:argument("file", "The connection file that Jupyter gives."):args("*")
parser:flag("--install", "Register this program as your kernel named life.")

command.run(parser, function(options)
  -- Some front ends add words of their own after the file.
  local connectionFile = options.file[1]
  if (connectionFile ~= nil) == (options.install == true) then
    parser:error("give --install or a file")
  end
  if connectionFile then return notebook.serve(connectionFile) end
  local folder = notebook.install()
  print(("The kernel life is installed in %s."):format(command.printable(folder)))
end)
