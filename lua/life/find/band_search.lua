-- The search of `life find` for a spaceship of any length. Its items are the parts of the first
-- band, then those of the second, and so on. They are done in turn, each on all cores, until there
-- are enough ships.
local bands = require("life.find.bands")
local core = require("life.core")
local counted = require("life.text").counted
local deadline = require("life.find.deadline")
local finds = require("life.find.finds")
local life = require("life")

---@class life.BandSearchSettings
---@field query life.PatternSearchOptions Without a band.
---@field bands life.Band[]
---@field parts integer Of each band.
---@field most? integer How many ships are enough.
---@field deadline life.Deadline
---@field namesBands boolean Whether the user is told of each band as it is begun.
---@field isShard boolean A shard cannot exclude a band.
---@field output file* For the ships of a search that is stopped.

---@class life.BandSearch: life.BandSearchSettings
---@field excluded life.Band[] Those that the user has yet to be told of.
---@field unprinted string[] The ships that this run has found, unless it prints them at once.
---@field partial? life.PartialShip The longest so far.
---@field printsAtOnce? boolean
---@field hasPrinted? boolean
---@field namedBand? integer The last that the user was told of.
local BandSearch = {}
BandSearch.__index = BandSearch

local FLEETS <const> = "Only fleets were met at %s, and they may hide a single ship."

---@param settings life.BandSearchSettings
---@return life.BandSearch
function BandSearch.new(settings)
  local search = setmetatable(settings, BandSearch) --[[@as life.BandSearch]]
  search.excluded, search.unprinted = {}, {}
  return search
end

---Writes a line to standard error, over any line of progress.
---@param text string
local function tell(text)
  local hasProgress = core.isTerminal(io.stderr) and os.getenv("TERM") ~= "dumb"
  io.stderr:write(hasProgress and "\r\27[K" or "", text, "\n")
end

---The bands that have this value.
---@param list life.Band[]
---@param values table<integer, any> by the number of each band
---@param wanted any
---@return life.Band[]
local function bandsWith(list, values, wanted)
  local chosen = {}
  for number, band in ipairs(list) do
    if values[number] == wanted then chosen[#chosen + 1] = band end
  end
  return chosen
end

---The outcome of a search, in a sentence or two. Without ships it names only the bands that were
---searched to the end, since it reads as a proof.
---@param ships string how many were found, in words
---@param list life.Band[]
---@param parts integer of each band
---@param result life.FindResult
---@return string
function BandSearch.summary(ships, list, parts, result)
  local withShips = bandsWith(list, result.met, "ships")
  if withShips[1] then return ("%s at %s."):format(ships, bands.describe(withShips)) end
  local finished = bandsWith(list, result.partsDone, parts)
  local withFleets = bandsWith(list, result.met, "fleets")
  local summary = finished[1] and ("%s at %s."):format(ships, bands.describe(finished))
    or ("%s so far, and no band is finished."):format(ships)
  return withFleets[1] and summary .. " " .. FLEETS:format(bands.describe(withFleets)) or summary
end

function BandSearch:tellExcluded()
  if self.excluded[1] then tell(("Excluded %s."):format(bands.describe(self.excluded))) end
  self.excluded = {}
end

---@param number integer of a band that has just given a ship
function BandSearch:tellFound(number)
  if #self.bands == 1 or self.namedBand == number then return end
  self:tellExcluded()
  tell(("Found at %s."):format(bands.describe({ self.bands[number] })))
  self.namedBand = number
end

---@param text string a pattern's RLE
function BandSearch:print(text)
  self.output:write(self.hasPrinted and "\n" or "", text):flush()
  self.hasPrinted = true
end

---@param pattern life.Pattern
---@param band life.Band
---@return life.PartialShip
function BandSearch:describePartial(pattern, band)
  local shown = pattern:normalized()
  local length = select(3, shown:getBounds()) or 0
  shown:getInfo().comments = {
    ("partial %s, %s at %s"):format(
      finds.kindOf(self.query),
      counted(length, "row"),
      bands.describe({ band })
    ),
  }
  return { length = length, text = shown:encode("rle") }
end

---Searches one part of a band. It leaves out fleets itself, since it must know that it met them.
---After Ctrl-C no pattern can be encoded, so texts are made at once.
---@param number integer of the band
---@param part integer
---@param earlier life.FindResult
---@param result life.FindResult gets what is new
function BandSearch:searchPart(number, part, earlier, result)
  local query, count = bands.queryIn(self.query, self.bands[number]), finds.count(earlier)
  query.part, query.partials = { part, self.parts }, true
  query.seconds = deadline.secondsLeft(self.deadline)
  for found, isPartial in life.searchPatterns(query) do
    if isPartial then
      self.partial = finds.longer(self.partial, self:describePartial(found, self.bands[number]))
    elseif self.query.single and #found:objects() > 1 then
      result.met[number] = result.met[number] or "fleets"
    else
      local key, row = finds.rowOf(found)
      result.rows[key], result.met[number] = row, "ships"
      if not earlier.rows[key] then
        self:tellFound(number)
        local text = finds.titledRle(found, self.query)
        if self.printsAtOnce then
          self:print(text)
        else
          table.insert(self.unprinted, text)
        end
        count = count + 1
        if count == self.most then return end
      end
    end
  end
end

---@param number integer of the band
---@param part integer
---@param earlier life.FindResult
---@return life.FindResult
function BandSearch:resultOfPart(number, part, earlier)
  local result = finds.none()
  self.partial = self.partial or earlier.partial
  local ok, problem = pcall(self.searchPart, self, number, part, earlier, result)
  if not ok then deadline.raise(self.deadline, problem) end
  result.partial, result.partsDone[number] = self.partial, 1
  return result
end

---Notes what a band has held. Excluded widths are told once for each round of the symmetries.
---@param number integer
---@param met? "ships"|"fleets"
function BandSearch:conclude(number, met)
  local band, following = self.bands[number], self.bands[number + 1]
  if met == "fleets" then tell(FLEETS:format(bands.describe({ band }))) end
  if not met then table.insert(self.excluded, band) end
  if self.namesBands or following and following.symmetry == self.bands[1].symmetry then
    self:tellExcluded()
  end
end

---Does one item, unless there are enough ships.
---@param item integer
---@param earlier life.FindResult of the items before it
---@return life.FindResult?
function BandSearch:work(item, earlier)
  if self.most and finds.count(earlier) >= self.most then return nil end
  local number, part = (item - 1) // self.parts + 1, (item - 1) % self.parts + 1
  if self.namesBands and self.namedBand ~= number then
    tell(("Searching %s."):format(bands.describe({ self.bands[number] })))
    self.namedBand = number
  end
  local result = self:resultOfPart(number, part, earlier)
  local isWholeBand = part == self.parts and not self.isShard
  if #self.bands > 1 and isWholeBand then
    self:conclude(
      number,
      earlier.met[number] == "ships" and "ships" or result.met[number] or earlier.met[number]
    )
  end
  return result
end

---Does all items, and prints each ship as soon as it is there.
function BandSearch:printAtOnce()
  local _ <close> = self
  local all = finds.none()
  self.printsAtOnce = true
  for item = 1, #self.bands * self.parts do
    finds.combine(all, self:work(item, all) or finds.none())
  end
  if next(all.rows) then return end
  local excluded, withFleets =
    bandsWith(self.bands, all.met, nil), bandsWith(self.bands, all.met, "fleets")
  if excluded[1] then
    print(("There is no %s at %s."):format(finds.kindOf(self.query), bands.describe(excluded)))
  end
  if withFleets[1] then
    print(FLEETS:format(bands.describe(withFleets)) .. " --fleets prints them.")
  end
end

---A search that is stopped prints the ships that it has found, and its longest partial ship.
---@param problem any nil if it has ended
function BandSearch:__close(problem)
  if problem == nil then return end
  self:tellExcluded()
  for _, text in ipairs(self.unprinted) do
    self:print(text)
  end
  if self.partial then self:print(self.partial.text) end
end

return BandSearch
