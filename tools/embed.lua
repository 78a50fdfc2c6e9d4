-- Prints the C source of the table that src/binding/embedded.h declares.
-- Usage: lua5.4 tools/embed.lua FILE...
local paths = table.move(arg, 1, #arg, 1, {})
table.sort(paths)

local entries = {}
print('#include "binding/embedded.h"')
for i, path in ipairs(paths) do
  local file <close> = assert(io.open(path, "rb"))
  local content = assert(file:read("a"))
  local bytes = content:gsub(".", function(byte)
    return byte:byte() .. (byte == "\n" and ",\n" or ",")
  end)
  print(("static const unsigned char file%d[] = {\n%s0};"):format(i, bytes))
  entries[i] = ("{%q, file%d, %d},\n"):format(path, i, #content)
end
print(("const EmbeddedFile embedded_files[] = {\n%s{0}};"):format(table.concat(entries)))
