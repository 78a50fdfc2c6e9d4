-- The methods behind a search's result.
--
-- A search's method is a number that rises when a release changes what its items give. A state
-- lists those with which its finished items were done, so that a mix never passes in silence.
local methods = {}

---The method of a search that names none, and of every file of version 1.
methods.FIRST = 1

---@param a integer[]
---@param b integer[]
---@return integer[] ascending
function methods.union(a, b)
  local all, seen = {}, {}
  for _, list in ipairs({ a, b }) do
    for _, method in ipairs(list) do
      if not seen[method] then table.insert(all, method) end
      seen[method] = true
    end
  end
  table.sort(all)
  return all
end

---Whether a value is an ascending list of one or more methods.
---@param list any
---@return boolean
function methods.isValid(list)
  if type(list) ~= "table" then return false end
  for i, method in ipairs(list) do
    if math.type(method) ~= "integer" or method <= (list[i - 1] or 0) then return false end
  end
  return list[1] ~= nil
end

---@param list integer[]
function methods.warnOfMix(list)
  if #list < 2 then return end
  local message = "the result mixes methods %s: releases that count differently did parts of it; "
    .. "for a result by one method, start again with new files"
  warn(message:format(table.concat(list, " and ")))
end

return methods
