-- life.report: a builder of one self-contained HTML page. Each part is rendered as it is added, so
-- a pattern appears as it was then, and a mistake is reported at the call that made it.
local animate = require("life.pictures.animate")
local core = require("life.core")
local escape = require("life.pictures.markup").escape
local expect = require("life.expect")
local images = require("life.report.images")
local layout = require("life.text.layout")
local life = require("life")
local pictureOptions = require("life.pictures.options")
local plot = require("life.plot")
local plotData = require("life.plot.data")
local style = require("life.report.style")
local tables = require("life.report.tables")

local report = {}

local WIDE_PLOT <const>, NARROW_PLOT <const> = { 792, 340 }, { 360, 280 }

-- The policy lets the page load nothing and run nothing, whatever it holds.
local PAGE <const> = [[
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<main>
%s
</main>
<footer>Made with life %s</footer>
</body>
</html>
]]

---@class life.ReportContent
---@field title string
---@field blocks life.ReportBlock[]

---@class life.ReportBlock
---@field html string
---@field sharesRow? boolean
---@field forNotebook? fun(): string other HTML for the same part

---@type table<life.Report, life.ReportContent>
local contents = setmetatable({}, { __mode = "k" })

---@param self any
---@return life.ReportContent
local function contentOf(self)
  return contents[self]
    or expect.fail("call a report's methods with a colon, as in report:text(...)")
end

local animationChecks =
  expect.joined(animate.optionChecks, { caption = expect.string, alt = expect.string })
local pictureChecks =
  expect.joined(pictureOptions.checks, { caption = expect.string, alt = expect.string })
local plotChecks = expect.joined(plotData.plotChecks, { caption = expect.string })

---@param html string
---@param caption? string
---@return string
local function figure(html, caption)
  local below = caption and ("<figcaption>%s</figcaption>"):format(escape(caption)) or ""
  return ("<figure>%s%s</figure>"):format(html, below)
end

local methods = {}

---Checks `self` before the other arguments are looked at, and gives the function that adds a part.
---@param self life.Report
---@return fun(html: string, sharesRow?: boolean, forNotebook?: function): life.Report
local function adderTo(self)
  local blocks = contentOf(self).blocks
  return function(html, sharesRow, forNotebook)
    blocks[#blocks + 1] = { html = html, sharesRow = sharesRow, forNotebook = forNotebook }
    return self
  end
end

---@param text string
---@param options nil
---@return life.Report
function methods:heading(text, options)
  local add = adderTo(self)
  expect.string(text, "the heading")
  expect.that(options == nil, "what follows the heading", "nothing", options)
  return add(("<h2>%s</h2>"):format(escape(text)))
end

---@param text string
---@param options? { code?: boolean }
---@return life.Report
function methods:text(text, options)
  local add = adderTo(self)
  expect.string(text, "the text")
  local html = escape(text):gsub("\r\n?", "\n")
  if expect.options(options, { code = expect.boolean }).code then
    return add(("<pre><code>%s</code></pre>"):format(html))
  end
  return add(("<p>%s</p>"):format((html:gsub("\n%s*\n", "</p>\n<p>"))))
end

---@param rows table
---@param options? { columns?: string[], caption?: string }
---@return life.Report
function methods:table(rows, options)
  local add = adderTo(self)
  options = expect.options(options, { columns = layout.checkColumns, caption = expect.string })
  return add(tables.render(rows, options))
end

---@param pattern life.Pattern
---@param options? life.FigureOptions
---@return life.Report
function methods:pattern(pattern, options)
  local add = adderTo(self)
  expect.pattern(pattern, "pattern")
  options = expect.options(options, pictureChecks)
  return add(figure(images.still(pattern, options), options.caption), true)
end

---@param pattern life.Pattern
---@param options? life.AnimatedFigureOptions
---@return life.Report
function methods:animation(pattern, options)
  local add = adderTo(self)
  expect.pattern(pattern, "pattern")
  options = expect.options(options, animationChecks)
  return add(figure(images.animation(pattern, options), options.caption), true)
end

---@param series table
---@param options? life.PlotFigureOptions
---@return life.Report
function methods:plot(series, options)
  local add = adderTo(self)
  local data = plot.dataOf(series)
  options = expect.options(options, data and { caption = expect.string } or plotChecks)
  data = data or plotData.ofPlot(series, options)
  local wide = plot.svg(data, data.options.width or WIDE_PLOT[1], WIDE_PLOT[2])
  local narrow = plot.svg(data, NARROW_PLOT[1], NARROW_PLOT[2])
  local html = ('<div class="wide">%s</div><div class="narrow">%s</div>'):format(wide, narrow)
  local caption = options.caption
  return add(figure(html, caption), false, function()
    return figure(images.plot(wide), caption)
  end)
end

---@param content life.ReportContent
---@param isInNotebook? boolean
---@return string html
local function body(content, isInNotebook)
  local lines, blocks = {}, content.blocks
  for i, block in ipairs(blocks) do
    local opens = block.sharesRow and not (blocks[i - 1] or {}).sharesRow
    local closes = block.sharesRow and not (blocks[i + 1] or {}).sharesRow
    lines[i] = (opens and '<div class="row">\n' or "")
      .. (isInNotebook and block.forNotebook and block.forNotebook() or block.html)
      .. (closes and "\n</div>" or "")
  end
  return ("<h1>%s</h1>\n%s"):format(escape(content.title), table.concat(lines, "\n"))
end

---@param value any
---@return string? html of a Report as a notebook shows it; nil for any other value
function report.bodyOf(value)
  return contents[value] and body(contents[value], true)
end

---Whether the name has a page's extension, or none.
---@param path string
---@return boolean
function report.isPagePath(path)
  return path:lower():find("%.html?$") ~= nil or not path:find("%.%a[^./]*$")
end

---@param path string
---@return life.Report
function methods:save(path)
  local content = contentOf(self)
  expect.string(path, "path")
  expect.that(report.isPagePath(path), "the path of a report", "a name that ends in .html", path)
  local page = PAGE:format(escape(content.title), style.page, body(content), life.version)
  expect.call(core.writeFile, path, page)
  return self
end

local metatable = { __name = "Report", __index = methods }

---@return string
function metatable:__tostring()
  local count, title = #contents[self].blocks, require("life.text").printable(contents[self].title)
  return ("Report '%s' with %s"):format(title, require("life.text").counted(count, "part"))
end

---@param title string
---@return life.Report
function report.report(title)
  expect.string(title, "title")
  local result = setmetatable({}, metatable)
  contents[result] = { title = title, blocks = {} }
  return result
end

return report
