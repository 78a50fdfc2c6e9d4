-- Patterns as <img> elements that carry their own data.
local animate = require("life.pictures.animate")
local core = require("life.core")
local expect = require("life.expect")
local markup = require("life.pictures.markup")
local pictureOptions = require("life.pictures.options")

local images = {}

local FIGURE_SIZE <const>, FIGURE_CELL <const> = 768, 16
local THUMBNAIL_SIZE <const>, THUMBNAIL_CELL <const> = 112, 7

-- No screen shrinks an image this narrow, so its pixels can be kept sharp when enlarged.
local NEVER_SHRUNK <const> = 328

---@param pattern life.Pattern
---@return string
local function describe(pattern)
  local name = pattern:getInfo().name
  local _, _, rows, columns = pattern:getBounds()
  local subject = type(name) == "string" and name or "a pattern"
  if not rows then return subject .. " with no live cells" end
  local cells = require("life.text").counted(pattern:countAlive(), "live cell")
  return ("%s with %s in %d by %d"):format(subject, cells, rows, columns)
end

---Whether the picture has only default colours, which a dark page may invert.
---@param pattern life.Pattern
---@param options table
---@return boolean
local function isInk(pattern, options)
  local _, ruleHasColours = core.palette(pattern)
  return not (ruleHasColours or options.alive or options.dead or type(options.grid) == "string")
end

---@param format "png"|"gif"
---@param bytes string
---@param pattern life.Pattern
---@param options table
---@return string
local function element(format, bytes, pattern, options)
  local width, height =
    string.unpack(format == "png" and ">I4I4" or "<I2I2", bytes, format == "png" and 17 or 7)
  local alt = (format == "png" and "Picture of " or "Animation of ") .. describe(pattern)
  return ('<img class="%s%s" width="%d" height="%d" alt="%s" src="%s">'):format(
    isInk(pattern, options) and "ink" or "paint",
    width <= NEVER_SHRUNK and " small" or "",
    width,
    height,
    markup.escape(options.alt or alt),
    markup.dataUri("image/" .. format, bytes)
  )
end

---@param pattern life.Pattern
---@param options table
---@return string
function images.still(pattern, options)
  local bytes =
    expect.call(core.png, pattern, pictureOptions.pick(options, FIGURE_SIZE, FIGURE_CELL))
  return element("png", bytes, pattern, options)
end

---@param pattern life.Pattern
---@return string
function images.thumbnail(pattern)
  return images.still(pattern, { size = THUMBNAIL_SIZE, cellSize = THUMBNAIL_CELL })
end

---@param pattern life.Pattern
---@param options table
---@return string
function images.animation(pattern, options)
  local bytes = animate.encode(pattern, options)
  return element("gif", bytes, pattern, options)
end

return images
