---@meta
-- Plain grids
--
-- These work on ordinary lists of lists of booleans, with dead cells beyond the edges. Rows and
-- columns count from 0, as everywhere else.

---Prints a grid, with `X` for a live cell and `O` for a dead one.
---```lua
---life.showGeneration({ { true, false, true } }) --> X O X
---```
---@param grid boolean[][]
function life.showGeneration(grid) end

---Counts the live neighbours of a cell in a grid.
---```lua
---print(life.numberOfNeighbours({ { true, false, true } }, 0, 1)) --> 2
---```
---@param grid boolean[][]
---@param row integer
---@param column integer
---@return integer
function life.numberOfNeighbours(grid, row, column) end

---Makes a new grid of the next generation, under Conway's rule.
---```lua
---life.showGeneration(life.nextGeneration({ { true, true, true } })) --> O X O
---```
---@param grid boolean[][]
---@return boolean[][]
function life.nextGeneration(grid) end
