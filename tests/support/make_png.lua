-- Makes a PNG of any kind, with right checksums, by its specification.
local function crc(bytes)
  local sum = 0xffffffff
  for i = 1, #bytes do
    sum = sum ~ bytes:byte(i)
    for _ = 1, 8 do
      sum = sum >> 1 ~ (sum & 1) * 0xedb88320
    end
  end
  return sum ~ 0xffffffff
end

---A zlib stream of one block that is not compressed, so of less than 64 KiB.
local function stored(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\1\1" .. ("<I2I2"):pack(#bytes, #bytes ~ 0xffff) .. bytes .. (">I2I2"):pack(high, low)
end

---Each item is a chunk's type followed by its content, which for IDAT is the plain rows.
return function(chunks)
  local parts = { "\x89PNG\r\n\x1a\n" }
  for i, chunk in ipairs(table.move({ "IEND" }, 1, 1, #chunks + 1, { table.unpack(chunks) })) do
    if chunk:sub(1, 4) == "IDAT" then chunk = "IDAT" .. stored(chunk:sub(5)) end
    parts[i + 1] = (">I4"):pack(math.max(#chunk - 4, 0)) .. chunk .. (">I4"):pack(crc(chunk))
  end
  return table.concat(parts)
end
