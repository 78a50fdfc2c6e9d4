-- Patterns and plots as <img> elements that carry their own data.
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

---@param format "png"|"gif"
---@param bytes string
---@param alt string
---@param hasDefaultColours boolean so that a dark page may invert them
---@return string
function images.element(format, bytes, alt, hasDefaultColours)
  local width, height =
    string.unpack(format == "png" and ">I4I4" or "<I2I2", bytes, format == "png" and 17 or 7)
  return ('<img class="%s%s" width="%d" height="%d" alt="%s" src="%s">'):format(
    hasDefaultColours and "ink" or "paint",
    width <= NEVER_SHRUNK and " small" or "",
    width,
    height,
    markup.escape(alt),
    markup.dataUri("image/" .. format, bytes)
  )
end

---A plot for a notebook. Until the user trusts one, Jupyter shows SVG only inside such an element.
---@param svg string
---@return string
function images.plot(svg)
  return ('<img alt="Plot" src="%s">'):format(markup.dataUri("image/svg+xml", svg))
end

---@param pattern life.Pattern
---@param options table
---@return string element
---@return string png
function images.still(pattern, options)
  local bytes =
    expect.call(core.png, pattern, pictureOptions.pick(options, FIGURE_SIZE, FIGURE_CELL))
  local alt = options.alt or ("Picture of " .. pictureOptions.describe(pattern))
  return images.element("png", bytes, alt, pictureOptions.hasDefaultColours(pattern, options)),
    bytes
end

---@param pattern life.Pattern
---@return string
function images.thumbnail(pattern)
  return (images.still(pattern, { size = THUMBNAIL_SIZE, cellSize = THUMBNAIL_CELL }))
end

---@param pattern life.Pattern
---@param options table
---@return string
function images.animation(pattern, options)
  local bytes = animate.encode(pattern, options)
  local alt = options.alt or ("Animation of " .. pictureOptions.describe(pattern))
  return images.element("gif", bytes, alt, pictureOptions.hasDefaultColours(pattern, options))
end

return images
