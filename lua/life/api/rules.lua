---@meta
-- Rules
--
-- A rule is a string: a notation such as `B3/S23`, or the name of a rule that is built in, lies in a
-- `.rule` file or is written in Lua. A range stands for all the rules of a family between two rules.

---Gives a rule's canonical spelling, the one that Golly prints. It takes `B3/S23`, `b3s23`, `23/3`,
---`S23/B3`, Hensel's isotropic notation (`B2-a/S12`), the hexagonal and von Neumann neighbourhoods
---(`B2/S34H`, `B13/S012V`), `MAP` strings, Generations (`345/2/4`), marked rules (`LifeHistory`,
---`LifeSuper`, `LifeInvestigator`), and names such as `HighLife` and `WireWorld`.
---```lua
---print(life.rule("23/36"), life.rule("Seeds")) --> B36/S23 B2/S
---```
---@param text string
---@return string
function life.rule(text) end

---What `life.ruleInfo` tells.
---@class life.RuleInfo
---@field states integer How many there are, with the dead one.
---@field radius integer The farthest that a cell sees, in rows or in columns.
---@field grid "square"|"hexagonal"|"triangular"
---@field strobes boolean Whether the background of a Plane is alive in every other generation, under B0.

---Tells how many states a rule has, how far its cells see, and on what grid they lie.
---```lua
---print(life.ruleInfo("Star Wars").states, life.ruleInfo("B2/S34H").grid) --> 4 hexagonal
---```
---@param rule string
---@return life.RuleInfo
function life.ruleInfo(rule) end

---A rule written in Lua. It has either `counts` or `cells`.
---@class life.RuleDefinition
---@field states integer From 2 to 256, with the dead state 0.
---@field neighborhood? "moore"|"vonNeumann"|"hexagonal" By default "moore".
---@field colors? table<integer, string> For any of the states, a colour as "#rgb" or "#rrggbb".
---@field counts? fun(state: integer, n: table<integer, integer>): integer The next state, where `n[s]` neighbours are in state s.
---@field cells? fun(state: integer, ...: integer): integer The next state, from the neighbours clockwise from the north.

---Makes a rule from a function that gives a cell's next state. The function is called now, for every
---case, and never while stepping, so the rule runs at compiled speed, and cannot be random. The name
---then works wherever a rule does, in workers too. It can be defined again, but patterns keep the
---rule that they have.
---```lua
---local rule = life.defineRule("Fire", {
---  states = 3, -- ash, a tree, a flame
---  counts = function(state, n) return state == 1 and (n[2] > 0 and 2 or 1) or 0 end,
---})
---local forest = life.Board.fromTable({ { 2, 1, 1, 1 } }, { rule = rule })
---print(table.unpack(forest:after(2):toTable()[1])) --> 0 0 2 1
---```
---@param name string Not a notation or a built-in name.
---@param definition life.RuleDefinition
---@return string name
function life.defineRule(name, definition) end

---Reads one of Golly's `.rule` files, with a table or a tree, and makes its name known. A file that
---lies beside the pattern, in a folder of `LIFE_RULES` or among Golly's is found without this.
---```lua
---local file = assert(io.open("East.rule", "w"))
---file:write("@RULE East\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n")
---file:write("var c={0,1}\nvar w={0,1}\nvar e={0,1}\nc,w,e,w\n"):close()
---local dot = life.Plane({ rule = life.loadRule("East.rule") }):setAlive(0, 0)
---print(dot:getRule(), dot:after(5):isAlive(0, 5)) --> East true
---```
---@param path string
---@return string name
function life.loadRule(path) end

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
