-- Where a user's own settings and records are kept.
local folders = require("life.folders")

local files = {}

---A path under one of the XDG base folders, or nil if the user has no home.
---@param variable string such as XDG_CONFIG_HOME
---@param default string the base folder under the home folder, if the variable is not set
---@param name string
---@return string?
function files.userPath(variable, default, name)
  local base, home = os.getenv(variable) or "", os.getenv("HOME") or ""
  if base:find("^/") then return base .. "/" .. name end
  return home ~= "" and ("%s/%s/%s"):format(home, default, name) or nil
end

---Makes the folders that a file would lie in. A failure shows when the file is written.
---@param path string
function files.makeFoldersFor(path)
  local folder = ""
  for part in path:gmatch("[^/]*/") do
    folder = folder .. part
    folders.make(folder)
  end
end

return files
