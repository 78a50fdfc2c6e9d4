-- Decodes PNG, GIF and our SVG, by their specifications. A decoded picture is
-- { width = w, height = h, [y * w + x] = 0xRRGGBB }, and a frame of a GIF also has its `delay`.
local host = require("support.host")

local pictures = {}

local function readPalette(bytes)
  local palette = {}
  for i = 0, #bytes // 3 - 1 do
    palette[i] = (">I3"):unpack(bytes, 3 * i + 1)
  end
  return palette
end

---gzip does the work, and its complaint about the missing checksum is ignored.
local function inflate(stream)
  local member = "\x1f\x8b\x08" .. ("\0"):rep(7) .. stream:sub(3, -5) .. ("\0"):rep(8)
  return host.shell("gzip -dc", { input = member }).out
end

---The contents of the chunks of each type, joined.
function pictures.pngChunks(bytes)
  assert(bytes:sub(1, 8) == "\x89PNG\r\n\x1a\n", "not a PNG")
  local chunks, at = {}, 9
  while at <= #bytes do
    local length, kind = (">I4c4"):unpack(bytes, at)
    chunks[kind] = (chunks[kind] or "") .. bytes:sub(at + 8, at + 7 + length)
    at = at + 12 + length
  end
  assert(chunks.IEND, "the PNG is cut short")
  return chunks
end

---Only with a palette and without filters.
function pictures.png(bytes)
  local chunks = pictures.pngChunks(bytes)
  local width, height, depth, colourType = (">I4I4BB"):unpack(chunks.IHDR)
  local palette, data, stride =
    readPalette(chunks.PLTE), inflate(chunks.IDAT), 1 + (width * depth + 7) // 8
  assert(colourType == 3 and #data == stride * height, "unexpected PNG layout")
  local picture = { width = width, height = height }
  for y = 0, height - 1 do
    assert(data:byte(y * stride + 1) == 0, "a filtered row")
    for x = 0, width - 1 do
      local byte = data:byte(y * stride + 2 + x * depth // 8)
      picture[y * width + x] =
        assert(palette[byte >> (8 - depth - x * depth % 8) & (1 << depth) - 1])
    end
  end
  return picture
end

local function readBlocks(bytes, at)
  local blocks = {}
  repeat
    blocks[#blocks + 1], at = ("s1"):unpack(bytes, at)
  until blocks[#blocks] == ""
  return table.concat(blocks), at
end

local function expandLzw(data, rootBits)
  local clear, output, position = 1 << rootBits, {}, 0
  local words, count, width, previous = {}, 0, rootBits + 1, nil
  for code = 0, clear - 1 do
    words[code] = string.char(code)
  end
  data = data .. "\0\0"
  while true do
    local code = ("<I3"):unpack(data, position // 8 + 1) >> position % 8 & (1 << width) - 1
    position = position + width
    if code == clear + 1 then return table.concat(output) end
    if code == clear then
      count, width, previous = clear + 2, rootBits + 1, nil
    else
      local word = code < count and words[code] or previous .. previous:sub(1, 1)
      if previous and count < 4096 then
        words[count], count = previous .. word:sub(1, 1), count + 1
        if count == 1 << width and width < 12 then width = width + 1 end
      end
      output[#output + 1], previous = word, word
    end
  end
end

---The frames as they are seen, each drawn over the one before, and whether they loop.
function pictures.gif(bytes)
  local magic, width, height, flags = ("<c6I2I2B"):unpack(bytes)
  assert(magic == "GIF89a" and flags & 0x80 ~= 0, "not a GIF with a palette")
  local at = 14 + 3 * (2 << (flags & 7))
  local palette, frames, delay, transparent = readPalette(bytes:sub(14, at - 1)), {}, 0, nil
  while bytes:sub(at, at) ~= ";" do
    if bytes:sub(at, at) == "!" then
      local label = bytes:byte(at + 1)
      local content
      content, at = readBlocks(bytes, at + 2)
      frames.loops = frames.loops or content == "NETSCAPE2.0\1\0\0"
      if label == 0xf9 then
        flags, delay, transparent = ("<BI2B"):unpack(content)
        transparent = flags & 1 == 1 and transparent
        assert(not transparent or palette[transparent], "a transparent index outside the palette")
      end
    else
      local left, top, columns, rows, _, rootBits, data
      left, top, columns, rows, _, rootBits, at = ("<xI2I2I2I2BB"):unpack(bytes, at)
      data, at = readBlocks(bytes, at)
      local indices = expandLzw(data, rootBits)
      local frame = { width = width, height = height, delay = delay }
      table.move(frames[#frames] or {}, 0, width * height - 1, 0, frame)
      for i = 0, rows * columns - 1 do
        local index = indices:byte(i + 1)
        if index ~= transparent then
          frame[(top + i // columns) * width + left + i % columns] = assert(palette[index])
        end
      end
      frames[#frames + 1] = frame
    end
  end
  return frames
end

---Only filled paths of rectangles, each "Mx yhWvHh-Wz", under one scale.
function pictures.svg(text)
  local width, height = text:match('<svg [^>]-width="(%d+)" height="(%d+)"')
  local picture = { width = tonumber(width), height = tonumber(height) }
  for colour, path in text:gmatch('<path fill="#(%x+)" d="([^"]*)"') do
    local rest = path:gsub("M(%d+) (%d+)h(%d+)v(%d+)h%-%3z", function(left, top, across, down)
      for y = tonumber(top), top + down - 1 do
        for x = tonumber(left), left + across - 1 do
          assert(x < picture.width and y < picture.height, "drawn outside the SVG")
          picture[y * picture.width + x] = tonumber(colour, 16)
        end
      end
      return ""
    end)
    assert(not rest:find("%S"), "an unexpected path")
  end
  return picture
end

---The middle of each cell, as `tostring` shows a Board: O where it has the colour, else a dot.
function pictures.cells(picture, cellSize, colour)
  local rows = {}
  for row = 0, picture.height // cellSize - 1 do
    local cells = {}
    for column = 0, picture.width // cellSize - 1 do
      local y, x = row * cellSize + cellSize // 2, column * cellSize + cellSize // 2
      cells[column + 1] = picture[y * picture.width + x] == colour and "O" or "."
    end
    rows[row + 1] = table.concat(cells)
  end
  return table.concat(rows, "\n")
end

---The bytes of each image that a page carries, in order.
function pictures.inPage(html)
  local alphabet, found = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", {}
  for digits in html:gmatch('src="data:image/%l+;base64,([^"]*)"') do
    assert(#digits % 4 == 0, "base64 without its padding")
    found[#found + 1] = digits:gsub("....", function(group)
      local bits, count = 0, #group:match("[^=]*")
      for i = 1, 4 do
        bits = bits << 6 | (i <= count and alphabet:find(group:sub(i, i), 1, true) - 1 or 0)
      end
      return (">I3"):pack(bits):sub(1, count - 1)
    end)
  end
  return found
end

return pictures
