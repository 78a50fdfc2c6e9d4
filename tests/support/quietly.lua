---Calls a function with Lua's warnings off, and gives its first result.
return function(call, ...)
  warn("@off")
  local ok, result = pcall(call, ...)
  warn("@on")
  return ok and result or error(result, 0)
end
