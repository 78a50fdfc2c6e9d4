-- A plot's SVG as PNG or PDF. librsvg draws them, in its program rsvg-convert, so that only those
-- who save such a file load that library or need to have it.
--
-- The shell is told only the names of two temporary files, never the name that the user chose.
local expect = require("life.expect")
local printable = require("life.text").printable

local convert = {}

-- A PNG has up to ZOOM pixels for each of the SVG's, while its sides stay within LONGEST_ZOOMED.
local ZOOM <const>, LONGEST_ZOOMED <const> = 3, 8000
local NO_SUCH_PROGRAM <const> = 127 -- the shell's exit status
local SIGNATURES <const> = { png = "^\x89PNG", pdf = "^%%PDF" }

local removedOnClose = {
  __close = function(file)
    os.remove(file.path)
  end,
}

---@return { path: string }
local function temporaryFile()
  local file = setmetatable({ path = "" }, removedOnClose)
  file.path = os.tmpname()
  return file
end

---@param svg string
---@return integer
local function zoomFor(svg)
  local width, height = svg:match('width="(%d+)" height="(%d+)"')
  local longest = math.max(tonumber(width) or 1, tonumber(height) or 1)
  return math.max(math.min(LONGEST_ZOOMED // longest, ZOOM), 1)
end

---@param svg string
---@param format "png"|"pdf"
---@return string? bytes
---@return string? problem
local function run(svg, format)
  local input <close> = temporaryFile()
  local complaints <close> = temporaryFile()
  local file <close>, problem = io.open(input.path, "wb")
  if file then problem = select(2, file:write(svg)) or select(2, file:flush()) end
  if problem then return nil, "cannot write a temporary file: " .. problem end
  local command = "exec rsvg-convert --unlimited --format %s --zoom %d <'%s' 2>'%s'"
  local zoom = format == "png" and zoomFor(svg) or 1
  local pipe <close>, refusal = io.popen(command:format(format, zoom, input.path, complaints.path))
  if not pipe then return nil, refusal end
  local bytes = pipe:read("a") or ""
  local succeeded, how, code = pipe:close()
  if succeeded and bytes:find(SIGNATURES[format]) then return bytes end
  if how == "exit" and code == NO_SUCH_PROGRAM then
    return nil,
      "that needs the program rsvg-convert; install it (on Debian or Ubuntu, the package"
        .. " librsvg2-bin), or save the plot as .svg"
  end
  if succeeded then return nil, "rsvg-convert gave no picture" end
  local said <close> = io.open(complaints.path)
  local complaint = (said and said:read(400) or ""):gsub("%s+", " "):gsub(" $", "")
  local ending = how == "exit" and "exit status " .. code or ("%s %s"):format(how, code)
  local colon = complaint == "" and "" or ": "
  return nil, ("rsvg-convert failed with %s%s%s"):format(ending, colon, printable(complaint))
end

---The bytes of the file.
---@param svg string
---@param format "png"|"pdf"
---@return string
function convert.fromSvg(svg, format)
  -- A PDF's viewer smooths the edges of a heat map's squares, and the paper shows through them as
  -- pale lines. More coats cover those.
  if format == "pdf" then svg = svg:gsub('<g class="heat".-</g>', "%0%0%0") end
  local bytes, problem = run(svg, format)
  if not bytes then expect.fail("cannot draw a plot as %s: %s", format:upper(), problem) end
  return assert(bytes)
end

return convert
