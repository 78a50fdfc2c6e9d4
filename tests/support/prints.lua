---Each text after `-->` is a whole line of the output, in order. A space stands for a tab too.
return function(example, output)
  local rest = "\n" .. output:gsub("[ \t]+", " ")
  for expected in example:gmatch("%-%-> ([^\n]*)") do
    local _, last = rest:find("\n" .. expected:gsub("[ \t]+", " ") .. "\n", 1, true)
    assert(last, ("expected the line '%s' in:\n%s"):format(expected, output))
    rest = rest:sub(last)
  end
end
