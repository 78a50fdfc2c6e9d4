-- Values as a notebook shows them. A bundle has one value in several media types, of which the
-- front end takes the richest that it knows. Every bundle has the value's text.
local animation = require("life.pictures.animation")
local census = require("life.repl.census")
local core = require("life.core")
local images = require("life.report.images")
local inspect = require("life.repl.inspect")
local markup = require("life.pictures.markup")
local members = require("life.help.members")
local plot = require("life.plot")
local report = require("life.report")
local show = require("life.repl.show")
local style = require("life.report.style")
local tables = require("life.report.tables")
local terminal = require("life.terminal")

local bundles = {}

local DISPLAY <const> = { rows = 44, columns = 100 }
local PICTURE <const> = { size = 560, cellSize = 14 }
local MOST_ROWS <const>, MOST_COLUMNS <const> = 100, 40
local LONGEST_CELL <const> = 200

---@alias life.Bundle table<string, string>

---The last two classes keep MathJax from taking the dollars of RLE for mathematics.
local FRAME <const> = '<style>%s</style><div class="life %s tex2jax_ignore mathjax_ignore">%s</div>'

---@param html string
---@param class? string
---@return string
local function styled(html, class)
  return FRAME:format(style.embedded, class or "brief", html)
end

-- Tables. They are read raw, as the REPL reads them.

---@param value any
---@return boolean
local function isPlainTable(value)
  return type(value) == "table" and not rawget(debug.getmetatable(value) or {}, "__tostring")
end

---@param value table
---@param test fun(item: any): any
---@return boolean
local function isListOf(value, test)
  local count = 0
  for _, item in members.next, value do
    count = count + 1
    if rawget(value, count) == nil or not test(item) then return false end
  end
  return count > 0
end

---@param value any
---@return boolean
local function isRecord(value)
  if not isPlainTable(value) then return false end
  for key in members.next, value do
    if type(key) ~= "string" then return false end
  end
  return members.next(value) ~= nil
end

---@param value any
---@return any cell a pattern, a number, a boolean or a text of bounded length
local function cellOf(value)
  if core.patternType(value) or type(value) == "number" or type(value) == "boolean" then
    return value
  end
  local text = type(value) == "string" and value or inspect.show(value, DISPLAY):gsub("%s+", " ")
  return table.concat({ inspect.cut(text, LONGEST_CELL) })
end

---@param count integer
---@return string? caption
local function whatIsLeftOut(count)
  if count <= MOST_ROWS then return nil end
  return ("The first %d of %s"):format(MOST_ROWS, terminal.count(count))
end

---@param records table[]
---@return string? html nil if they have too many fields to stand side by side
local function recordsTable(records)
  local rows, names = {}, {}
  for i = 1, math.min(rawlen(records), MOST_ROWS) do
    rows[i] = {}
    for name, value in members.next, records[i] do
      rows[i][name], names[name] = cellOf(value), true
    end
  end
  if #members.sortedKeys(names) > MOST_COLUMNS then return nil end
  return (tables.render(rows, { caption = whatIsLeftOut(rawlen(records)) }))
end

---@param counts table<string, integer>
---@param order fun(a: string, b: string): boolean
---@return string html
local function censusTable(counts, order)
  local codes, rows = members.sortedKeys(counts), {}
  table.sort(codes, order)
  for i = 1, math.min(#codes, MOST_ROWS) do
    local code = codes[i]
    rows[i] =
      { census.pictureOf(code) or "", census.nameOf(code) or "", cellOf(code), counts[code] }
  end
  local columns = { "object", "name", "apgcode", "count" }
  return (tables.render(rows, { columns = columns, caption = whatIsLeftOut(#codes) }))
end

---@param patterns life.Pattern[]
---@return string html
local function gallery(patterns)
  local figures = {}
  for i = 1, math.min(rawlen(patterns), MOST_ROWS) do
    figures[i] = ("<figure><figcaption>%d</figcaption>%s</figure>"):format(
      i,
      images.thumbnail(patterns[i])
    )
  end
  local rest = whatIsLeftOut(rawlen(patterns))
  return ('<div class="row">%s</div>%s'):format(
    table.concat(figures),
    rest and "<p>" .. rest .. "</p>" or ""
  )
end

---@param value table
---@return string? html
local function tableHtml(value)
  local order = census.order(value)
  if order then return censusTable(value, order) end
  if isListOf(value, core.patternType) then return gallery(value) end
  return isListOf(value, isRecord) and recordsTable(value) or nil
end

-- Values

---@param pattern life.Pattern
---@return life.Bundle
local function ofPattern(pattern)
  local element, png = images.still(pattern, PICTURE)
  local facts = markup.escape(inspect.facts(pattern))
  return {
    ["image/png"] = markup.base64(png),
    ["text/html"] = styled(
      ("<figure><figcaption>%s</figcaption>%s</figure>"):format(facts, element)
    ),
  }
end

---@param value any
---@return life.Bundle? bundle without the text; nil if the value has nothing else
local function richForms(value)
  if core.patternType(value) then return ofPattern(value) end
  local plotted, film, page = plot.dataOf(value), animation.dataOf(value), report.bodyOf(value)
  if plotted then
    local svg = plot.svg(plotted)
    return { ["image/svg+xml"] = svg, ["text/html"] = images.plot(svg) }
  end
  if page then return { ["text/html"] = styled(page, "report") } end
  if film then
    local alt = "Animation of " .. film.description
    local element = images.element("gif", film.bytes, alt, film.hasDefaultColours)
    return { ["text/html"] = styled(element) }
  end
  local html = isPlainTable(value) and tableHtml(value)
  return html and { ["text/html"] = styled(html) } or nil
end

---Values that have only their text share a bundle with their neighbours, as they share a line in
---the REPL.
---@param values table as from table.pack
---@return life.Bundle[]
function bundles.of(values)
  local list, plain = {}, { n = 0 }
  local function addPlain()
    if plain.n > 0 then list[#list + 1] = { ["text/plain"] = show.text(plain, DISPLAY) } end
    plain = { n = 0 }
  end
  for i = 1, values.n do
    local bundle = richForms(values[i])
    if bundle then
      addPlain()
      bundle["text/plain"] = inspect.show(values[i], DISPLAY)
      list[#list + 1] = bundle
    else
      plain.n, plain[plain.n + 1] = plain.n + 1, values[i]
    end
  end
  addPlain()
  return list
end

return bundles
