-- Rules, the plain way. A neighbourhood is nine bits in reading order, from the top bit down.
local rule = {}

local CENTRE <const> = 16
local BASE64 <const> = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---The neighbours' bits, clockwise from north.
local clockwise = { 128, 64, 8, 1, 2, 4, 32, 256 }

---The neighbours that count, by the letter that ends the rule.
local rings = { [""] = 511 - CENTRE, H = 511 - CENTRE - 64 - 4, V = 128 + 32 + 8 + 2 }

---Hensel's letters, each with one of its rings, clockwise from north.
-- stylua: ignore
local shapes = {
  { c = ".O......", e = "O......." },
  { a = "OO......", c = ".O.O....", e = "O.O.....", i = "O...O...", k = "O..O....",
    n = ".O...O.." },
  { a = "OOO.....", c = ".O.O.O..", e = "O.O.O...", i = ".OOO....", j = "O.OO....",
    k = "O.O..O..", n = "OO.O....", q = "OO...O..", r = "OO..O...", y = "O..O.O.." },
  { a = "OOOO....", c = ".O.O.O.O", e = "O.O.O.O.", i = "OO.OO...", j = "OO..O.O.",
    k = "OO.O..O.", n = ".OOO.O..", q = "OOO..O..", r = "OOO.O...", t = "OO..O..O",
    w = ".OO.OO..", y = "OO.O.O..", z = "OO..OO.." },
}

function rule.countBits(bits)
  return bits == 0 and 0 or (bits & 1) + rule.countBits(bits >> 1)
end

---The letter of each ring of neighbours. Five to seven neighbours are named by the dead ones.
local letterOf = {}
for count, letters in ipairs(shapes) do
  for letter, shape in pairs(letters) do
    for turn = 0, 6, 2 do
      for direction = -1, 1, 2 do
        local ring = 0
        for at in shape:gmatch("()O") do
          ring = ring | clockwise[(turn + direction * (at - 1)) % 8 + 1]
        end
        letterOf[ring] = letter
        if count < 4 then letterOf[ring ~ rings[""]] = letter end
      end
    end
  end
end

---The letters that a count of neighbours takes, in alphabetical order.
function rule.letters(count)
  local letters = {}
  for letter in pairs(shapes[math.min(count, 8 - count)] or {}) do
    letters[#letters + 1] = letter
  end
  table.sort(letters)
  return table.concat(letters)
end

local function halfHas(half, neighbours)
  local minus, letters = half:match(rule.countBits(neighbours) .. "(%-?)(%l*)")
  if not letters or letters == "" then return letters ~= nil end
  return (letters:find(letterOf[neighbours]) ~= nil) == (minus == "")
end

local function fromCounts(text)
  local births, survivals, suffix = text:match("^B([^/]*)/S([^HV]*)([HV]?)$")
  local ring, lives = assert(rings[suffix], text), {}
  for cells = 0, 511 do
    lives[cells] = halfHas(cells & CENTRE == 0 and births or survivals, cells & ring)
  end
  return { ring = ring, lives = lives }
end

local function fromMap(digits)
  local ring, lives = ({ [86] = rings[""], [22] = rings.H, [6] = rings.V })[#digits], {}
  for cells = 0, 511 do
    local index = 0
    for bit = 8, 0, -1 do
      if (ring | CENTRE) >> bit & 1 == 1 then index = index << 1 | cells >> bit & 1 end
    end
    local digit = BASE64:find(digits:sub(index // 6 + 1, index // 6 + 1), 1, true) - 1
    lives[cells] = digit >> (5 - index % 6) & 1 == 1
  end
  return { ring = ring, lives = lives }
end

---Reads B/S notation, with letters or H or V, or a MAP. `lives` says for each neighbourhood
---whether its centre lives next, and `ring` has the bits of the neighbours that count.
function rule.parse(text)
  return text:find("^MAP") and fromMap(text:sub(4)) or fromCounts(text)
end

---The MAP rule of a list of outcomes that starts at 0.
function rule.toMap(lives)
  local text = "MAP"
  for first = 0, #lives, 6 do
    local digit = 0
    for i = first, first + 5 do
      digit = digit << 1 | (lives[i] and 1 or 0)
    end
    text = text .. BASE64:sub(digit + 1, digit + 1)
  end
  return text
end

return rule
