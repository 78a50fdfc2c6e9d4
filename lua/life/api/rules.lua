---@meta
-- Rules
--
-- A rule is a string, and every two-state rule on the eight nearest cells has one. A range stands
-- for all the rules of a family between two rules.

---Gives a rule's canonical spelling, the one that Golly prints. It takes `B3/S23`, `b3s23`, `23/3`,
---`S23/B3`, Hensel's isotropic notation (`B2-a/S12`), the hexagonal and von Neumann neighbourhoods
---(`B2/S34H`, `B13/S012V`), `MAP` strings, and names such as `HighLife`. Rules with more states and
---grids with one infinite side are errors.
---```lua
---print(life.rule("23/36"), life.rule("Seeds")) --> B36/S23 B2/S
---```
---@param text string
---@return string
function life.rule(text) end

---The rules of one family that have all the transitions of `min` and none beyond those of `max`.
---@class life.RuleRange
---@field min string The rule with the fewest births and survivals.
---@field max string The rule with the most.
---@field family "lifelike"|"isotropic"
local RuleRange = {}

---Makes a range of rules. `life.rules("lifelike")` and `life.rules("isotropic")` are the whole
---families, without B0.
---```lua
---print(life.rules("lifelike"):count()) --> 131072
---print(life.rules("B3/S23", "B36/S238"):count()) --> 4
---```
---@param min string A rule, or the name of a family.
---@param max? string
---@param family? "lifelike"|"isotropic" By default "lifelike" if both rules are.
---@return life.RuleRange
function life.rules(min, max, family) end

---Counts the rules in the range.
---```lua
---print(life.rules("B3/S23", "B36/S23", "isotropic"):count()) --> 64
---```
---@return integer count A float past 2^63.
function RuleRange:count() end

---Tells whether a rule is in the range.
---```lua
---print(life.rules("B3/S23", "B36/S238"):contains("HighLife")) --> true
---```
---@param rule string
---@return boolean
function RuleRange:contains(rule) end

---Iterates over the rules in the range.
---```lua
---for rule in life.rules("B3/S23", "B36/S238"):each() do
---  print(rule, life.pattern("glider"):setRule(rule):after(40):countAlive())
---end
---```
---@return fun(): string? iterator
function RuleRange:each() end

---Draws rules at random, none twice until all have come. A seed gives the same rules on every
---machine and release: the generator is SplitMix64, started from the 64-bit FNV-1a hash of the
---seed's text.
---```lua
---print(table.unpack(life.rules("lifelike"):sample(3, "my seed")))
---```
---@param count integer
---@param seed? integer|string By default it is drawn from `math.random`.
---@return string[]
function RuleRange:sample(count, seed) end
