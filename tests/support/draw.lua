-- Random rules, grids and patterns, from math.random. Seed it first.
local rule = require("model.rule")

local draw = {}

function draw.oneOf(list)
  return list[math.random(#list)]
end

function draw.coin()
  return math.random(2) == 1
end

local function someLetters(count)
  local all = rule.letters(count)
  local some = all:gsub(".", function()
    return draw.coin() and "" or nil
  end)
  return (#some > 0 and #some < #all and draw.coin() and "-" or "") .. some
end

local function counts(least, most, lettered)
  local text = ""
  for count = least, most do
    if draw.coin() then text = text .. count .. (lettered and someLetters(count) or "") end
  end
  return text
end

local function notation(most, suffix, lettered)
  return function(leastBirth)
    return ("B%s/S%s%s"):format(
      counts(leastBirth, most, lettered),
      counts(0, most, lettered),
      suffix
    )
  end
end

local function map(neighbourhoods)
  return function(leastBirth)
    local lives = {}
    for cells = 0, neighbourhoods - 1 do
      lives[cells] = draw.coin() and (cells > 0 or leastBirth == 0)
    end
    return rule.toMap(lives)
  end
end

local families = {
  life = function()
    return "B3/S23"
  end,
  lifelike = notation(8, ""),
  isotropic = notation(8, "", true),
  hexagonal = notation(6, "H"),
  vonNeumann = notation(4, "V"),
  map = map(512),
  hexagonalMap = map(128),
  vonNeumannMap = map(32),
}

-- stylua: ignore
draw.families = {
  "life", "lifelike", "isotropic", "hexagonal", "vonNeumann",
  "map", "hexagonalMap", "vonNeumannMap",
}

---Options: `family` (any by default), and `b0` to allow birth from nothing.
function draw.rule(options)
  options = options or {}
  return families[options.family or draw.oneOf(draw.families)](options.b0 and 0 or 1)
end

---Every form of grid suffix, with w, h and s for the width, the height and a shift.
draw.grids =
  { "Pw,h", "Tw,h", "Tws,h", "Tw,hs", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw" }

---A suffix for a size, of the given form or any that fits.
function draw.grid(rows, columns, form)
  form = form or draw.grids[math.random(#draw.grids - (rows == columns and 0 or 1))]
  return (form:gsub("%l", { w = columns, h = rows, s = ("%+d"):format(math.random(-9, 9)) }))
end

function draw.soup(rows, columns, options)
  local density = draw.oneOf({ 0.1, 0.35, 0.5, 0.8 })
  return life.Board(rows, columns, options):randomize({ density = density })
end

---A soup on a grid of that form. A sphere ignores `rows`.
function draw.soupOn(form, rows, columns)
  rows = form == "Sw" and columns or rows
  return draw.soup(rows, columns):setTopology(draw.grid(rows, columns, form))
end

return draw
