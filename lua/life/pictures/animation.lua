-- The Animation that life.animate gives when it has no path: a finished GIF.
local core = require("life.core")
local counted = require("life.text").counted
local expect = require("life.expect")

local animation = {}

---@class life.AnimationData
---@field bytes string the GIF
---@field width integer in pixels
---@field height integer
---@field frames integer
---@field description string of the pattern, such as "Glider with 5 live cells in 3 by 3"
---@field hasDefaultColours boolean so that a dark page may invert them

---What each Animation shows, kept out of its users' reach.
---@type table<life.Animation, life.AnimationData>
local contents = setmetatable({}, { __mode = "k" })

---@param value any
---@return life.AnimationData? data nil if the value is no Animation
function animation.dataOf(value)
  return contents[value]
end

---@type life.Check
function animation.checkPath(path, name)
  expect.string(path, name)
  local isGif = path:lower():find("%.gif$")
  expect.that(isGif, "the path of an animation", "a name that ends in .gif", path)
end

---The encoder leaves out frames that repeat, so they are counted in what it wrote.
---@param gif string
---@return integer
local function countFrames(gif)
  local function paletteLength(flags)
    return flags & 0x80 ~= 0 and 3 << (flags & 7) + 1 or 0
  end
  local count, at = 0, 14 + paletteLength(gif:byte(11))
  while gif:sub(at, at) ~= ";" do
    local isFrame = gif:sub(at, at) == ","
    count = count + (isFrame and 1 or 0)
    at = at + (isFrame and 11 + paletteLength(gif:byte(at + 9)) or 2)
    repeat -- The data comes in blocks that begin with their lengths, up to an empty one.
      local length = gif:byte(at)
      at = at + 1 + length
    until length == 0
  end
  return count
end

local methods = {}

---@param path string
---@return life.Animation
function methods:save(path)
  if not contents[self] then expect.fail("save is a method: write animation:save(path)") end
  animation.checkPath(path, "path")
  expect.call(core.writeFile, path, contents[self].bytes)
  return self
end

local metatable = { __name = "Animation", __index = methods }

---@return string
function metatable:__tostring()
  local data = contents[self]
  local line = 'Animation of %s, %d by %d pixels; :save("name.gif") writes it'
  return line:format(counted(data.frames, "frame"), data.width, data.height)
end

---@param bytes string
---@param description string
---@param hasDefaultColours boolean
---@return life.Animation
function animation.new(bytes, description, hasDefaultColours)
  local width, height = string.unpack("<I2I2", bytes, 7)
  local result = setmetatable({}, metatable)
  contents[result] = {
    bytes = bytes,
    width = width,
    height = height,
    frames = countFrames(bytes),
    description = description,
    hasDefaultColours = hasDefaultColours,
  }
  return result
end

return animation
