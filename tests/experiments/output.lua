-- What the program prints, given the rest of a shell command line. It must succeed, and write
-- nothing to standard error.
local assert = require("luassert")
local host = require("support.host")

return function(words, folder)
  local result = host.shell('"$LIFE" ' .. words, { folder = folder })
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end
