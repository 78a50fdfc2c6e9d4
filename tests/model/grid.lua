-- Topologies, the plain way: which cell a place just outside the grid stands for.
local grid = {}

---Reads a whole suffix, such as "K30*+1,20".
function grid.parse(suffix)
  local surface, across, down = suffix:match("^(%u)([^,]+),?(.*)$")
  local function axis(text)
    local size, twist, shift = text:match("^(%d+)(%*?)(.*)$")
    return { size = tonumber(size), twisted = twist == "*", shift = tonumber(shift) or 0 }
  end
  return { surface = surface, columns = axis(across), rows = axis(down == "" and across or down) }
end

local function clamp(at, axis)
  return math.max(0, math.min(axis.size - 1, at))
end

---Where a place along an edge comes out, once the edge is crossed forward (1) or backward (-1).
local function along(at, axis, crossing)
  if crossing == 0 then return at % axis.size end
  if not axis.twisted then return (at + crossing * axis.shift) % axis.size end
  local shift = axis.shift % axis.size ~= 0 and axis.size % 2 == 0 and 1 or 0
  return (-1 - at - shift) % axis.size
end

---The row and column of that cell, or nothing at a dead edge.
function grid.locate(self, row, column)
  local edgeRow, edgeColumn = clamp(row, self.rows), clamp(column, self.columns)
  local down, across = row - edgeRow, column - edgeColumn
  if down == 0 and across == 0 then return row, column end
  if self.surface == "P" then return end
  if self.surface == "T" or self.surface == "K" then
    return along(row, self.rows, across), along(column, self.columns, down)
  end
  if down ~= 0 and across ~= 0 then return edgeRow, edgeColumn end
  if self.surface == "S" then return edgeColumn, edgeRow end
  return self.rows.size - 1 - edgeRow, self.columns.size - 1 - edgeColumn
end

return grid
