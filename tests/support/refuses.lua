local assert = require("luassert")

---Asserts that a call raises an error whose message contains the text.
return function(text, call, ...)
  local ok, message = pcall(call, ...)
  assert(not ok, "the call succeeded, but should have failed with: " .. text)
  assert.matches(text, message, 1, true)
end
