-- The words of Golly, lifelib and everyday speech, and what stands for each here.
local foreign = {}

---Each call of ours, with the words that lead to it.
foreign.calls = {
  { "p:countAlive()", "population pop getpop totalPopulation count empty nonempty" },
  { "p:step(n)", "run advance evolve tick" },
  { "p:getGeneration()", "getgen generation" },
  { "p:getBounds()", "getrect bounding_box bbox getminbox width height getwidth getheight" },
  { "p:getState(row, column)", "getcell" },
  { "p:setState(row, column, state)", "setcell" },
  { "p:cells()", "getcells coords" },
  { "p:paste(other, row, column)", "putcells put" },
  { "p:cropped(top, left, rows, columns)", "select crop subrect" },
  { "p:shifted(dRow, dColumn)", "shift translate move" },
  { 'p:transformed("rotate90")', "rotate transform" },
  { 'p:transformed("flipRows")', "flip mirror reflect" },
  { "p:normalized()", "centre center normalise" },
  { "p:clone()", "copy duplicate" },
  { "p:getRule()", "getrule rule" },
  { "p:setRule(rule)", "setrule load_rules" },
  { "p:setEngine(name)", "setalgo" },
  { "p:identify()", "oscar classify" },
  { "p:identify().apgcode", "apgcode wechsler" },
  { "p:identify().period", "period" },
  { "p:identify().speed", "speed velocity" },
  { "p:identify().dRow and .dColumn", "displacement" },
  { "p:getInfo().name", "name" },
  { "p:find(other)", "match" },
  { "p:hash()", "digest octodigest" },
  { "p:grown(distance)", "convolve zoi" },
  { 'p:encode("rle")', "rle_string rle" },
  { "p:save(path)", "store write_rle write_file" },
  { "b:randomize()", "randfill" },
  { "life.Plane()", "new lifetree" },
  { "life.load(path)", "open" },
  { "life.ruleInfo(rule).states", "numstates" },
  { "life.soup(id)", "hashsoup" },
  { "life.watch(p)", "viewer show display update fit" },
  { "life.animate(p, path)", "make_gif" },
}

---The names under which scripts know those programs.
foreign.programs = { g = true, golly = true, gplus = true, glife = true, lifelib = true, lt = true }

---@param word string
---@return string
local function keyOf(word)
  return (word:lower():gsub("[_ ]", ""))
end

local callsByKey = {}
for _, row in ipairs(foreign.calls) do
  for word in row[2]:gmatch("%S+") do
    callsByKey[keyOf(word)] = row[1]
  end
end

---Our call for a word, whatever its case and underscores, and with or without "get" before it.
---@param word string
---@return string? call
function foreign.callFor(word)
  return callsByKey[keyOf(word)] or callsByKey[keyOf(word):match("^get(.+)")]
end

return foreign
