-- What plots and heat maps share as SVG: the head, the axes and the text around them. Colours are
-- attributes and each part has a class, so a page can restyle it.
local axis = require("life.plot.axis")
local escape = require("life.pictures.markup").escape
local shortenedTo = require("life.text").shortened

local PADDING <const> = 12
-- The reader's font is unknown, so the sizes of text allow for a wide one.
local CHARACTER <const>, LINE <const> = 7.6, 20

---The plot's box, its axes, and the elements so far.
---@class life.PlotCanvas
---@field [integer] string
---@field width integer of the whole picture
---@field top number
---@field left number
---@field bottom number
---@field right number
---@field across life.Axis
---@field up life.Axis
local Canvas = { WIDTH = 720, PADDING = PADDING, CHARACTER = CHARACTER }
Canvas.__index = Canvas

---@param width integer
---@return life.PlotCanvas
function Canvas.new(width)
  local box =
    { width = width, top = PADDING, left = PADDING, bottom = PADDING, right = width - PADDING - 4 }
  return setmetatable(box, Canvas)
end

---@param format string
function Canvas:add(format, ...)
  self[#self + 1] = format:format(...)
end

---@param x number
---@param y number
---@param text string
---@param attributes string
function Canvas:addText(x, y, text, attributes)
  self:add('<text x="%.1f" y="%.1f"%s>%s</text>', x, y, attributes, escape(text))
end

---@param text string
---@param room number in pixels
---@return string
local function shortened(text, room)
  return shortenedTo(text, math.max(math.floor(room / CHARACTER + 1e-6), 2))
end

---Adds the title, the legend and the upright axis's label, and moves the box's top below them.
---@param title? string
---@param legend { label?: string, colour: string }[]
---@param label? string
function Canvas:addHead(title, legend, label)
  local room, x = self.right - PADDING, math.huge
  if title then
    title = shortened(title, room / 1.3)
    self:addText(PADDING, self.top + 14, title, ' font-size="15" font-weight="600"')
    self.top = self.top + LINE + 6
  end
  for _, series in ipairs(legend) do
    local entry = series.label and shortened(series.label, room - 16)
    if entry then
      local width = 16 + utf8.len(entry) * CHARACTER
      if x + width > self.right then
        x, self.top = PADDING, self.top + LINE
      end
      local swatch = '<rect x="%.1f" y="%.1f" width="11" height="11" rx="2" fill="%s"/>'
      self:add(swatch, x, self.top - 17, series.colour)
      self:addText(x + 16, self.top - 7, entry, "")
      x = x + width + 12
    end
  end
  if label then
    self:addText(PADDING, self.top + 13, shortened(label, room), "")
    self.top = self.top + LINE
  end
  self.top = self.top + 10
end

---@param place number
---@return number
function Canvas:xAt(place)
  return self.left + place * (self.right - self.left)
end

---@param place number
---@return number
function Canvas:yAt(place)
  return self.bottom - place * (self.bottom - self.top)
end

---@param lines? "level"|"upright" which way grid lines run, if there are any
function Canvas:addAxes(lines)
  local grid, rule = {}, { ("M%.1f %.1fH%.1f"):format(self.left, self.bottom + 0.5, self.right) }
  self:add('<g class="ticks" fill="#59636e" font-size="12">')
  for _, tick in ipairs(self.up.ticks) do
    local y = self:yAt(tick.at) // 1 + 0.5
    local label = shortened(tick.label, self.left - PADDING - 6)
    self:addText(self.left - 6, y + 4, label, ' text-anchor="end"')
    grid[#grid + 1] = lines == "level" and ("M%.1f %.1fH%.1f"):format(self.left, y, self.right)
      or nil
  end
  for _, tick in ipairs(self.across.ticks) do
    local x = self:xAt(tick.at) // 1 + 0.5
    local half = utf8.len(tick.label) * CHARACTER / 2
    local centre = math.max(math.min(x, self.right + PADDING - half), half)
    self:addText(centre, self.bottom + 19, tick.label, ' text-anchor="middle"')
    rule[#rule + 1] = ("M%.1f %.1fv5"):format(x, self.bottom)
    grid[#grid + 1] = lines == "upright" and ("M%.1f %.1fV%.1f"):format(x, self.top, self.bottom)
      or nil
  end
  self:add('</g>\n<path class="grid" stroke="#e3e7ec" d="%s"/>', table.concat(grid))
  self:add('<path class="axis" stroke="#8c959f" d="%s"/>', table.concat(rule))
end

---Makes the upright axis the canvas's, and moves the box's left past its labels.
---@param up life.Axis
function Canvas:setUp(up)
  local labels = math.min(axis.longestLabel(up.ticks) * CHARACTER, self.right / 2)
  self.up, self.left = up, math.ceil(PADDING + 6 + labels)
end

---The height that is needed below the box.
---@param label? string of the axis that runs across
---@return integer
function Canvas.footHeight(label)
  return PADDING + LINE + (label and LINE or 0)
end

---Adds the last text, and gives the whole picture.
---@param description string what a reader is told who cannot see it
---@param label? string of the axis that runs across
---@param isEmpty boolean
---@return string
function Canvas:finish(description, label, isEmpty)
  local middle, centred = self:xAt(0.5), ' text-anchor="middle"'
  if isEmpty then self:addText(middle, self:yAt(0.5), "no data", centred) end
  if label then
    local room = 2 * math.min(middle, self.width - middle) - 2 * PADDING
    self:addText(middle, self.bottom + 2 * LINE, shortened(label, room), centred)
  end
  local width, height = self.width, self.bottom + Canvas.footHeight(label)
  return table.concat({
    ('<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="%d" height="%d"'):format(
      width,
      height
    )
      .. (' viewBox="0 0 %d %d" role="img"'):format(width, height)
      .. ' font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">',
    ("<title>%s</title>"):format(escape(description)),
    '<rect class="paper" width="100%" height="100%" fill="#fff"/>',
    table.concat(self, "\n"),
    "</svg>\n",
  }, "\n")
end

return Canvas
