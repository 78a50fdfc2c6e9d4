-- Random rule tables, each with a plain model that tries its lines one by one. Seed math.random
-- first.
local draw = require("support.draw")

local ruleTable = {}

-- stylua: ignore
local OFFSETS <const> = {
  N = { -1, 0 }, NE = { -1, 1 }, E = { 0, 1 }, SE = { 1, 1 },
  S = { 1, 0 }, SW = { 1, -1 }, W = { 0, -1 }, NW = { -1, -1 },
}

-- stylua: ignore
ruleTable.neighborhoods = {
  { name = "Moore", ring = { "N", "NE", "E", "SE", "S", "SW", "W", "NW" },
    "none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal",
    "permute" },
  { name = "vonNeumann", ring = { "N", "E", "S", "W" },
    "none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute" },
  { name = "hexagonal", ring = { "N", "E", "SE", "S", "W", "NW" },
    "none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute" },
  { name = "oneDimensional", ring = { "W", "E" }, "none", "reflect", "permute" },
}

---A Board on a torus whose cells have random states.
function ruleTable.soup(rows, columns, rule)
  local board, states =
    life.Board(rows, columns, { rule = rule, wrapping = true }), life.ruleInfo(rule).states
  for cell = 0, rows * columns - 1 do
    board:setState(cell // columns, cell % columns, math.random(states) - 1)
  end
  return board
end

---The next generation of a torus, from a function of a cell and its neighbours in a ring.
function ruleTable.step(board, ring, nextState)
  local rows, columns = #board:toTable(), #board:toTable()[1]
  local later = board:clone()
  for cell = 0, rows * columns - 1 do
    local row, column, around = cell // columns, cell % columns, {}
    for i, direction in ipairs(ring) do
      local offset = OFFSETS[direction]
      around[i] = board:getState((row + offset[1]) % rows, (column + offset[2]) % columns)
    end
    later:setState(row, column, nextState(board:getState(row, column), table.unpack(around)))
  end
  return later
end

---Whether the sets from `first` on can each take a different one of the states.
local function fitsPermuted(sets, states, first, taken)
  if first > #sets then return true end
  local tried = {}
  for i, state in ipairs(states) do
    if taken >> i & 1 == 0 and sets[first][state] and not tried[state] then
      tried[state] = true
      if fitsPermuted(sets, states, first + 1, taken | 1 << i) then return true end
    end
  end
  return false
end

local function fits(sets, states, symmetry)
  if symmetry == "permute" then return fitsPermuted(sets, states, 1, 0) end
  local turns = tonumber(symmetry:match("%d")) or symmetry == "reflect" and 2 or 1
  for start = 0, #sets - 1, #sets // turns do
    for direction = 1, symmetry:find("reflect") and -1 or 1, -2 do
      local all = true
      for i, set in ipairs(sets) do
        all = all and set[states[(start + direction * (i - 1)) % #sets + 1]]
      end
      if all then return true end
    end
  end
  return false
end

---The first line that fits gives the outcome. The variables' values count down, as listed.
local function modelOf(lines, states, symmetry)
  local any = setmetatable({}, {
    __index = function()
      return true
    end,
  })
  return function(centre, ...)
    for _, line in ipairs(lines) do
      for choice = (states - 1) ^ 2 - 1, 0, -1 do
        local values = {
          x = math.tointeger(choice % (states - 1)) + 1,
          y = math.tointeger(choice // (states - 1)) + 1,
        }
        local sets = {}
        for i = 2, #line - 1 do
          sets[i - 1] = tostring(line[i]):find("^any") and any
            or { [values[line[i]] or line[i]] = true }
        end
        if (values[line[1]] or line[1]) == centre and fits(sets, { ... }, symmetry) then
          return values[line[#line]] or line[#line]
        end
      end
    end
    return centre
  end
end

---The first neighbour is alive, so that nothing is born from nothing. A line whose outcome is `x`
---has no `y`, so that the model need not know which variables are bound.
local function drawLine(states, neighbours)
  local line = { math.random(states) - 1, draw.coin() and "x" or math.random(states - 1) }
  for i = 2, neighbours do
    local state = math.random(states) - 1
    line[i + 1] = math.random(neighbours) > 2 and "any" .. i
      or draw.oneOf({ "x", "y", state, state })
  end
  local outcome = line[2] == "x" and draw.coin() and "x" or math.random(states) - 1
  for i = 3, outcome == "x" and #line or 0 do
    if line[i] == "y" then line[i] = 0 end
  end
  line[#line + 1] = outcome
  return line
end

---The text of a rule file, and the function that it should come to.
function ruleTable.draw(name, states, neighborhood, symmetry)
  local live, lines = {}, {}
  for state = states - 1, 1, -1 do
    live[#live + 1] = state
  end
  local text = {
    ("@RULE %s\n@TABLE\nn_states:%d"):format(name, states),
    ("neighborhood:%s\nsymmetries:%s"):format(neighborhood.name, symmetry),
    ("var x={%s}\nvar y={x}"):format(table.concat(live, ",")),
  }
  for i = 2, #neighborhood.ring do
    text[#text + 1] = ("var any%d={0,x}"):format(i)
  end
  for i = 1, 8 do
    lines[i] = drawLine(states, #neighborhood.ring)
    text[#text + 1] = table.concat(lines[i], ",")
  end
  return table.concat(text, "\n") .. "\n", modelOf(lines, states, symmetry)
end

return ruleTable
