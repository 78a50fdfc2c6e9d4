-- Temporary folders that remove themselves:
--
--   local folder <close> = Folder.new({ ["a.cells"] = "OO\n" })
--   folder:file("a.cells")  --> its full path
local lfs = require("lfs")

local Folder = {}
Folder.__index = Folder

---`files` maps names to contents.
function Folder.new(files)
  local pipe <close> = assert(io.popen("mktemp -d"))
  local folder = setmetatable({ path = assert(pipe:read("l")) }, Folder)
  for name, content in pairs(files or {}) do
    folder:write(name, content)
  end
  return folder
end

---The full path of a name in the folder.
function Folder:file(name)
  return self.path .. "/" .. name
end

---Makes the folders on the way too, and returns the full path.
function Folder:write(name, content)
  for slash in name:gmatch("()/") do
    lfs.mkdir(self:file(name:sub(1, slash)))
  end
  local file <close> = assert(io.open(self:file(name), "wb"))
  assert(file:write(content))
  return self:file(name)
end

---The content, or nil if there is no such file.
function Folder:read(name)
  local file <close> = io.open(self:file(name), "rb")
  return file and file:read("a")
end

local function entries(path)
  local names = {}
  for name in lfs.dir(path) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---The sorted names in the folder, hidden ones too.
function Folder:list()
  return entries(self.path)
end

local function removeTree(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    for _, name in ipairs(entries(path)) do
      removeTree(path .. "/" .. name)
    end
  end
  os.remove(path)
end

function Folder:remove()
  removeTree(self.path)
end
Folder.__close = Folder.remove

return Folder
