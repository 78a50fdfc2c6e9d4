-- The marks of a series on a canvas, thinned to what its resolution can show. So the size of a
-- drawing follows its pixels, however long the series is.
local axis = require("life.plot.axis")

local marks = {}

---The canvas's coordinates of a point. Those with one whole part share a column, or a row.
---@alias life.Projection fun(x: number, y: number): number, number

---A position, and the least and greatest v of the points that it stands for.
---@alias life.Mark { u: number, v: number, least: number, most: number, last: number }

---@param mark life.Mark
---@param v number
local function extendMark(mark, v)
  mark.least, mark.most, mark.last = math.min(mark.least, v), math.max(mark.most, v), v
end

---The unbroken stretches of a line. Successive points in one column become one mark, which keeps
---their first, last and extreme values, so no spike is lost.
---@param series life.PlotSeries
---@param data life.PlotData
---@param project life.Projection
---@return life.Mark[][]
function marks.stretches(series, data, project)
  local stretches, current = {}, nil
  for i = 1, #series.y do
    if axis.isShown(series, i, data) then
      local u, v = project(series.x[i], series.y[i])
      if not current then
        current = {}
        stretches[#stretches + 1] = current
      end
      if current[1] and current[#current].u // 1 == u // 1 then
        extendMark(current[#current], v)
      else
        current[#current + 1] = { u = u, v = v, least = v, most = v, last = v }
      end
    else
      current = nil
    end
  end
  return stretches
end

---One mark for each pixel that has points, or for bars each column.
---@param series life.PlotSeries
---@param data life.PlotData
---@param project life.Projection
---@return life.Mark[]
function marks.distinct(series, data, project)
  local list, seen = {}, {}
  for i = 1, #series.y do
    if axis.isShown(series, i, data) then
      local u, v = project(series.x[i], series.y[i])
      local key = u // 1 * 65536 + (series.style == "bars" and 0 or v // 1)
      if not seen[key] then
        seen[key] = { u = u, v = v, least = v, most = v }
        list[#list + 1] = seen[key]
      end
      extendMark(seen[key], v)
    end
  end
  return list
end

---One mark for each column that has error bars, from its `least` to its `most`.
---@param series life.PlotSeries
---@param data life.PlotData
---@param project life.Projection
---@return life.Mark[]
function marks.errorBars(series, data, project)
  local list, ends = {}, series.errorBars
  for _, mark in ipairs(ends and marks.distinct(ends, data, project) or {}) do
    list[#list + 1] = mark.least < mark.most and mark or nil
  end
  return list
end

---The bars of a histogram that rise above the base, from one edge's u to the next one's.
---@param series life.PlotSeries
---@param data life.PlotData
---@param project life.Projection
---@return { left: number, right: number, v: number }[]
function marks.bins(series, data, project)
  local list, edges = {}, assert(series.edges)
  for i, count in ipairs(series.y) do
    if count > math.max(data.options.minY or 0, 0) then
      local left, v = project(edges[i], count)
      list[#list + 1] = { left = left, right = project(edges[i + 1], count), v = v }
    end
  end
  return list
end

return marks
