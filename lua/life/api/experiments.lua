---@meta
-- Experiments
--
-- None of these changes the pattern. Each has limits, so that an explosive rule never hangs a call.
-- docs/experiments.md shows how to build a search from them.

---Where an analysis gives up. The defaults for `generations`, `maxPopulation` and `maxSize` are
---200000, 20000 and 1000000, and in `searchRules` 200, 200 and 64. The last two are raised to four
---times what the pattern starts with, and a Board has neither. While the population rises as a source
---could make it, the run goes on for a while in search of that source, by default up to 100000 cells.
---@class life.Limits
---@field generations? integer Counted from now.
---@field maxPopulation? integer
---@field maxSize? integer The longer side of the bounds. On a tube or strip it is their length, by default 4096.

---What `identify` finds. If the kind is "unknown", only `limit` is there beside it.
---A gun, rake or puffer has `period`, `dRow`, `dColumn`, `output` and `onset`, and if it moves
---`speed` and `direction`. A seed, which settles into objects but never repeats as a whole, has
---`lifespan` and `ash`. The other fields are for what repeats as a whole.
---@class life.Identity
---@field kind "empty"|"still"|"oscillator"|"spaceship"|"gun"|"rake"|"puffer"|"seed"|"unknown"
---@field limit? "generations"|"maxPopulation"|"maxSize" The one that was hit.
---@field lifespan? integer Of a seed, as `lifespan` gives it.
---@field ash? table<string, integer> Of a seed, as `census` gives it.
---@field start integer The generations from now until the cycle begins.
---@field period integer For a source, the least with which both it and its output repeat.
---@field mod integer The least generations to a moved copy, in any orientation that the rule treats alike.
---@field output? table<string, integer> What a source adds in each period, by apgcode.
---@field onset? integer Generations from now by which source and output repeat. It is not the least, and may change between releases.
---@field dRow integer How far it moves down in a period.
---@field dColumn integer How far it moves right.
---@field speed? string Of what moves, in lowest terms: "c/4", "2c/5" or "(2,1)c/6". c is one cell in a generation, so a long-range rule may give "5c/2".
---@field direction? "orthogonal"|"diagonal"|"oblique" Of what moves, in rows and columns.
---@field apgcode? string The least code over all phases and the orientations that the rule treats alike; docs/formats.md tells where that differs from Catagolue's. There is none past a side of 16384, or for what repeats only because of a Board's edges.
---@field name? string For a common object of B3/S23, in any rule on the square grid in which it has the same phases.
---@field minPopulation integer Over the cycle.
---@field maxPopulation integer
---@field heat number The cells that change state in a generation, on average.
---@field rows? integer Of all phases together, for a still life or an oscillator, as are the next three.
---@field columns? integer
---@field volatility? number Of the cells that ever live, the share that changes state.
---@field strictVolatility? number The share that has the full period, which in a still life all do.

---@class life.Pattern
local Pattern = {}

---Finds the first repeat of the whole pattern. The answer is exact: cells are compared, not just
---hashes. On a Board only repeats in place count. On a Plane whose background strobes under B0 the
---period is even, and on a triangular grid so is `dRow + dColumn`, since otherwise the same cells
---would not do the same.
---
---On a Plane it also finds a source that adds the same objects for ever, or a seed that becomes one.
---A gun stays, a rake moves and adds only spaceships, and a puffer moves and adds something that
---stays. All that keeps pace with a source counts as part of it. The kind is shown, not guessed, so
---it is "unknown" while a ship is on its way to the source or its output. So are breeders, wicks,
---and sources of different velocities in one pattern. No source is looked for among more than 2^21 cells.
---```lua
---local found = life.pattern("lwss"):identify()
---print(found.kind, found.period, found.speed, found.apgcode) --> spaceship 4 c/2 xq4_6frc
---print(life.pattern("acorn"):identify({ generations = 100 }).limit) --> generations
---local gun = life.pattern("gosper-gun"):identify()
---print(gun.kind, gun.period, gun.output.xq4_153) --> gun 30 1
---```
---@param limits? life.Limits
---@return life.Identity
function Pattern:identify(limits) end

---Counts the generations from now until the pattern is just its final objects, each in its cycle,
---as LifeWiki does. On a Board it counts until the cycle begins.
---```lua
---print(life.pattern("r-pentomino"):lifespan()) --> 1103
---print(life.pattern("gosper-gun"):lifespan()) --> nil maxPopulation
---```
---@param limits? life.Limits
---@return integer? lifespan Nil if it was not seen to settle.
---@return string? limit Then, the limit that it hit, or that it was shown to grow towards for ever.
function Pattern:lifespan(limits) end

---Lists the population now and in each of the next generations.
---```lua
---print(table.concat(life.pattern("r-pentomino"):populations(4), " ")) --> 5 6 7 9 8
---```
---@param generations integer
---@return integer[] populations One more than `generations`.
function Pattern:populations(generations) end

---Gives the rules in which the next generations are the same as in the pattern's own. That must be
---a two-state rule on the nearest cells, and on a Plane without B0.
---```lua
---print(life.pattern("glider"):ruleRange(4, "lifelike")) --> B3/S23 to B3678/S0235678 (lifelike)
---```
---@param generations integer
---@param family? "lifelike"|"isotropic" By default "isotropic".
---@return life.RuleRange
function Pattern:ruleRange(generations, family) end

---Runs until nothing will ever meet again, and counts the objects by apgcode. Objects that touch
---are split if each part evolves the same alone: a bi-block is two blocks, but a pulsar is one
---object. Cells that are neighbours in the rule, or at a long range touch, are never split.
---If it hits a limit, or is shown to grow for ever with no ship on its way to stop it, the
---periodic parts are counted as they are then, and a key that does not begin with `x`, whose
---spelling is not fixed, has the count 1. Each kind, period and speed of source has its own key,
---and its output so far is counted, but for the little that is still close to it.
---
---A Board runs until it repeats, and an object across a joined edge is one object. What repeats only
---because of the edges counts under one key that does not begin with `x`. B0 needs a Plane.
---```lua
---local census = life.pattern("r-pentomino"):census()
---print(census.xs4_33, census.xq4_153) --> 8 6
---```
---@param limits? life.Limits
---@return table<string, integer>
function Pattern:census(limits) end

---Gives what `census` counts, as Planes that are in place and all at one generation. Cells that
---have not settled, if there are any, come last as one Plane. An object across a Board's edge reaches
---beyond that edge.
---```lua
---for _, object in ipairs(life.pattern("b-heptomino"):objects()) do
---  print(object:identify().name, object:getBounds())
---end
---```
---@param limits? life.Limits
---@return life.Plane[]
function Pattern:objects(limits) end

---Makes apgsearch's soup of this id. In `C1`, row r is bytes 2r and 2r + 1 of the id's SHA-256, with
---the top bit leftmost. The other symmetries are `C2_1`, `C2_2`, `C2_4`, `C4_1`, `C4_4`, `D2_+1`,
---`D2_+2`, `D2_x`, `D4_+1`, `D4_+2`, `D4_+4`, `D4_x1`, `D4_x4`, `D8_1` and `D8_4`. `8x32`, `4x64`,
---`2x128` and `1x256` lay the bits of `C1` in longer rows.
---```lua
---print(life.soup("k_1", "D8_1"):after(10))
---```
---@param id integer|string
---@param symmetry? string By default "C1".
---@return life.Plane
function life.soup(id, symmetry) end

---What `life.searchSoups` takes.
---@class life.SoupOptions: life.Limits
---@field seed integer|string A soup's id is this, followed by its number in decimal.
---@field count integer
---@field first? integer The number of the first soup: 0 by default.
---@field symmetry? string As for `life.soup`.
---@field rule? string By default B3/S23.

---What `life.searchSoups` finds.
---@class life.SoupCensus
---@field soups integer
---@field counts table<string, integer> As in `census`.
---@field samples table<string, string[]> For each key, the ids of the first ten soups that made it.

---Takes the census of many soups, on all threads. To be quick, and comparable with apgsearch, it
---differs from `census` in three ways. A soup ends once its population has been steady for 240
---generations, or has grown steadily for half its run, even if a spaceship is still on its way to a
---collision. A soup that is still growing fast after 30,000 generations, as replicators do, is given
---up. And a soup that is given up counts only under its key, unless it grows steadily; a
---stream that follows in its own tracks from its source, as a gun's does, is then left out.
---```lua
---local found = life.searchSoups({ seed = "demo", count = 100 })
---print(found.counts.xs4_33, found.samples.xs8_6996[1])
---```
---@param options life.SoupOptions
---@return life.SoupCensus
function life.searchSoups(options) end

---What `life.searchRules` takes. The limits hold in every generation.
---@class life.RuleSearchOptions: life.Limits
---@field rules? life.RuleRange By default all Life-like rules without B0.
---@field target? life.Pattern|string A string is a bundled name, an apgcode or RLE. By default the pattern itself.
---@field part? integer[] `{ i, n }` searches the i-th of n parts, which are disjoint and together give the whole.
---@field seconds? number Raises an error if the search has not ended this long after the call.

---One evolution that `life.searchRules` has found.
---@class life.Discovery
---@field rules life.RuleRange All the rules that give it.
---@field period integer The generations until it is the target.
---@field dRow integer How far below the target's own place that is.
---@field dColumn integer How far to the right.

---Iterates over each distinct evolution in which the pattern first becomes the target, anywhere on
---the plane: a Board with joined edges is refused. It branches only on the transitions that the
---pattern uses, so within tight limits it covers all 2^101 isotropic rules.
---```lua
---for found in life.searchRules(life.parse("3o$bo!"), { generations = 20 }) do
---  if found.dRow ~= 0 then print(found.period, found.dRow, found.rules) end
---end
---```
---@param pattern life.Pattern
---@param options? life.RuleSearchOptions
---@return fun(): life.Discovery? iterator
function life.searchRules(pattern, options) end
