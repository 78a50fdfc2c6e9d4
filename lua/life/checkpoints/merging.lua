-- Adds up the result files of the parts of one search.
local batches = require("life.checkpoints.batches")
local counted = require("life.text").counted
local expect = require("life.expect")
local printable = require("life.text").printable
local spans = require("life.checkpoints.spans")
local states = require("life.checkpoints.states")

local merging = {}

---What a merged result lacks, in words.
---@param joined life.SearchState
---@return string?
function merging.describeGaps(joined)
  local gaps, texts = spans.gaps(joined.done, 1, joined.count), {}
  if #gaps == 0 then return nil end
  for i = 1, math.min(#gaps, 3) do
    texts[i] = gaps[i][1] == gaps[i][2] and gaps[i][1] or gaps[i][1] .. " to " .. gaps[i][2]
  end
  local list = table.concat(texts, ", ") .. (#gaps > #texts and ", ..." or "")
  local missing = spans.size(gaps)
  local message = "the result is incomplete: %d of %s %s missing (%s)"
  return message:format(
    missing,
    counted(joined.count, "item"),
    missing == 1 and "is" or "are",
    list
  )
end

---A file that has been merged, without its result.
---@class life.MergedPart: life.SearchState
---@field path string

---Refuses a part whose work cannot be added to that of the earlier ones.
---@param earlier life.MergedPart[] which have some work
---@param part life.MergedPart
---@param joined life.SearchState their sum
local function checkAddable(earlier, part, joined)
  if earlier[1] and part.method ~= joined.method then
    expect.fail(
      "%s was done by method %s and %s by method %s, which count differently: merge the files "
        .. "of each method apart, or do the older part again with a new file",
      earlier[1].path,
      joined.method,
      part.path,
      part.method
    )
  end
  if not spans.firstShared(joined.done, part.done) then return end
  for _, other in ipairs(earlier) do
    batches.renumber(other, joined)
    local item = spans.firstShared(other.done, part.done)
    if item then
      expect.fail("%s and %s overlap: both hold item %d", other.path, part.path, item)
    end
  end
end

---As life.merge, but gives the whole state, and is silent about gaps. It holds one file's result at
---a time.
---@param paths string[]
---@param combine fun(a: any, b: any): any
---@param extras life.SearchExtras
---@return life.SearchState
function merging.join(paths, combine, extras)
  expect.that(type(paths) == "table" and #paths > 0, "paths", "a list of one or more files", paths)
  expect.func(combine, "combine")
  local joined, earlier = nil, {}
  for i = 1, #paths do
    expect.string(paths[i], "a path")
    local part = states.read(paths[i], extras) --[[@as life.MergedPart]]
    part.path = printable(paths[i])
    joined = joined
      or {
        name = extras.name or part.name,
        parameters = part.parameters,
        rules = part.rules,
        count = part.count,
        batch = part.batch,
        done = {},
      }
    batches.renumber(part, joined)
    batches.renumber(joined, part)
    local problem = states.mismatch(part, joined)
    if problem then expect.fail("%s belongs to another search: %s", part.path, problem) end
    if not joined.rules then
      joined.parameters, joined.rules = part.parameters, part.rules
    end
    if #part.done > 0 then
      checkAddable(earlier, part, joined)
      for _, span in ipairs(part.done) do
        spans.add(joined.done, span[1], span[2])
      end
      states.fold(joined, part.result, combine)
      joined.method, part.result, earlier[#earlier + 1] = part.method, nil, part
    end
  end
  return joined
end

return merging
