-- Fails if an include points up the layers, if a layer below the binding knows of Lua, or if one
-- above the engine knows how a Plane holds its cells.
-- Usage: lua5.4 tools/layers.lua FILE...
local height =
  { base = 1, engine = 2, formats = 3, analysis = 4, search = 5, binding = 6, host = 7 }
local luaHeaders = { ["lua.h"] = true, ["lauxlib.h"] = true, ["lualib.h"] = true }

---@param layer string
---@param header string
---@return string? complaint
local function judge(layer, header)
  if header:find("..", 1, true) then return "name headers from src/, without '..'" end
  if luaHeaders[header:match("[^/]*$")] and height[layer] < height.binding then
    return "only the host and the binding may include Lua's headers"
  end
  local isInsidePlane = header:find("^engine/tiles/") or header:find("^engine/hashlife/")
  if (isInsidePlane or header == "engine/plane/plane_inside.h") and layer ~= "engine" then
    return "only the engine may look inside a Plane"
  end
  local used = header:match("^(%a+)/")
  if (height[used] or 0) > height[layer] then return layer .. " must not depend on " .. used end
end

local sound = true
for _, path in ipairs(arg) do
  local layer, number = path:match("^src/(%a+)/"), 0
  assert(height[layer], path .. " is in no layer")
  for line in io.lines(path) do
    number = number + 1
    local header = line:match('^%s*#%s*include%s*["<]([^">]+)')
    local complaint = header and judge(layer, header)
    if complaint then
      io.stderr:write(("%s:%d: %s\n"):format(path, number, complaint))
      sound = false
    end
  end
end
os.exit(sound)
