-- Opens local files in headless Chromium: the one on the PATH, or the program that CHROMIUM names.
local chromium = {}

---@param word string
---@return string
function chromium.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- A fresh profile that makes no connections. Chromium refuses to run its sandbox as root.
local COMMAND <const> = [[
profile=$(mktemp -d) && trap 'rm -rf "$profile"' EXIT
timeout 120 "${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run \
  --disable-background-networking --disable-component-update --disable-sync --hide-scrollbars \
  --user-data-dir="$profile" $([ "$(id -u)" = 0 ] && echo --no-sandbox) \
  %s "file://$(realpath %s)" 2>"$profile/log" || { cat "$profile/log" >&2; exit 1; }]]

chromium.DARK = "--blink-settings=preferredColorScheme=0"

---@param path string
---@param ... string flags
---@return string output
function chromium.open(path, ...)
  local flags = { ... }
  for i, flag in ipairs(flags) do
    flags[i] = chromium.quote(flag)
  end
  local pipe = assert(io.popen(COMMAND:format(table.concat(flags, " "), chromium.quote(path))))
  local output = pipe:read("a")
  assert(pipe:close(), "Chromium failed on " .. path)
  return output
end

return chromium
