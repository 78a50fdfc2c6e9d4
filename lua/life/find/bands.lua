-- The bands in which `life find` looks for a spaceship of any length, and their order.
local life = require("life")

local bands = {}

---@alias life.BandSymmetry "gutter"|"odd"|"even"|"asymmetric"

---@class life.Band
---@field width integer In full, with both sides of a mirror.
---@field symmetry life.BandSymmetry

---The work grows with the cells of a row that can be chosen freely. There may be so many.
local MOST_FREE_CELLS <const> = 16
---Up to this width, a band is also searched without a mirror, unless a symmetry is asked for.
local WIDEST_QUICK_BAND <const> = 10

---With equally many free cells, the symmetry with the widest band comes first.
---@type life.BandSymmetry[]
local SYMMETRIES <const> = { "gutter", "odd", "even", "asymmetric" }
---How much wider than twice its free cells a mirrored band is.
local EXTRA_WIDTH <const> = { gutter = 1, odd = -1, even = 0 }

---The names of `census --symmetry` that a band can have.
local SOUP_NAMES <const> = { C1 = "asymmetric", ["D2_+1"] = "odd", ["D2_+2"] = "even" }

---@param query life.PatternSearchOptions
---@return string
local function mirrorOf(query)
  return query.dColumn == 0 and "flipColumns" or "transpose"
end

---The options of `life.searchPatterns` for one band. They do not leave out fleets.
---@param query life.PatternSearchOptions
---@param band life.Band
---@return life.PatternSearchOptions
function bands.queryIn(query, band)
  return {
    width = band.width,
    invariantUnder = band.symmetry ~= "asymmetric" and mirrorOf(query) or nil,
    gutter = band.symmetry == "gutter",
    period = query.period,
    dRow = query.dRow,
    dColumn = query.dColumn,
    rule = query.rule,
  }
end

---@param symmetry life.BandSymmetry
---@param width? integer
---@param query life.PatternSearchOptions
---@return string? problem if no band has them all
local function misfit(symmetry, width, query)
  if symmetry == "even" and query.dColumn ~= 0 then
    return "the mirror of a diagonal ship runs through cells, so its symmetry cannot be even"
  end
  if width and EXTRA_WIDTH[symmetry] and (width - EXTRA_WIDTH[symmetry]) % 2 ~= 0 then
    local message = "%s symmetry needs an %s --width, which counts both sides and the axis"
    return message:format(symmetry, symmetry == "even" and "even" or "odd")
  end
  return nil
end

---The library refuses a mirror that the rule lacks.
---@param query life.PatternSearchOptions
---@return boolean
local function ruleHasMirror(query)
  return (pcall(life.searchPatterns, bands.queryIn(query, { width = 1, symmetry = "odd" })))
end

---@param name string of --symmetry
---@param query life.PatternSearchOptions
---@return life.BandSymmetry[]
local function symmetriesNamed(name, query)
  if name == mirrorOf(query) then return { "odd", "even" } end
  if name == "D2_x" and query.dColumn ~= 0 then return { "odd" } end
  if name == "asymmetric" or EXTRA_WIDTH[name] then return { name } end
  if SOUP_NAMES[name] and (name == "C1" or query.dColumn == 0) then return { SOUP_NAMES[name] } end
  local message = "a band at this speed cannot have the symmetry %s: "
    .. "give odd, even, gutter, asymmetric or %s"
  error(message:format(name, mirrorOf(query)), 0)
end

---@param width? integer
---@param query life.PatternSearchOptions
---@return life.BandSymmetry[]
local function defaultSymmetries(width, query)
  if not ruleHasMirror(query) then return { "asymmetric" } end
  if not width then return SYMMETRIES end
  local mirrored = width % 2 == 1 and "odd" or "even"
  if misfit(mirrored, width, query) then return { "asymmetric" } end
  return { mirrored, width <= WIDEST_QUICK_BAND and "asymmetric" or nil }
end

---@param symmetry life.BandSymmetry
---@param freeCells integer
---@return integer
local function widthOf(symmetry, freeCells)
  return EXTRA_WIDTH[symmetry] and 2 * freeCells + EXTRA_WIDTH[symmetry] or freeCells
end

---The bands to search, in order. It raises an error if the options contradict each other.
---@param query life.PatternSearchOptions
---@param width? integer without it, all widths
---@param name? string of a symmetry
---@return life.Band[]
function bands.choose(query, width, name)
  local wanted = name and symmetriesNamed(name, query) or defaultSymmetries(width, query)
  local fitting, list = {}, {}
  for _, symmetry in ipairs(wanted) do
    if not misfit(symmetry, width, query) then fitting[#fitting + 1] = symmetry end
  end
  if #fitting == 0 then error(misfit(wanted[#wanted], width, query), 0) end
  for freeCells = 1, width and 1 or MOST_FREE_CELLS do
    for _, symmetry in ipairs(fitting) do
      list[#list + 1] = { width = width or widthOf(symmetry, freeCells), symmetry = symmetry }
    end
  end
  return list
end

---Such as "width 9 (odd), 10 (even)". A band holds the narrower ones of its symmetry, so only the
---widest are named.
---@param list life.Band[]
---@return string
function bands.describe(list)
  local widest, texts = {}, {}
  for _, band in ipairs(list) do
    widest[band.symmetry] = math.max(widest[band.symmetry] or 0, band.width)
  end
  for _, symmetry in ipairs(SYMMETRIES) do
    texts[#texts + 1] = widest[symmetry] and ("%d (%s)"):format(widest[symmetry], symmetry)
  end
  return "width " .. table.concat(texts, ", ")
end

return bands
