-- life.help: chooses what to say about a name or a value.
local Page = require("life.help.page")
local foreign = require("life.help.foreign")
local functions = require("life.help.functions")
local hints = require("life.help.hints")
local life = require("life")
local manual = require("life.help.manual")
local members = require("life.help.members")
local printable = require("life.text").printable
local terminal = require("life.terminal")

local help = {}

local LUA_MANUAL <const> = "https://www.lua.org/manual/5.4/manual.html#pdf-"

---Lines of code with a remark each. Typed in this order, they all work.
help.tour = {
  { 'p = life.pattern("glider")', "a Plane; life.patterns() lists more" },
  { "p:step(100)", "advance it; p:after(100) is a copy" },
  { "p", "any expression is shown; _ is the last" },
  { "p:identify()", "kind, period, speed and name" },
  { 'p:save("glider.rle")', "or .png, .svg; life.load reads it back" },
  { "b = life.Board(64, 64):randomize()", "a fixed grid of random cells" },
  { 'b:setRule("B36/S23"):setWrapping(true)', "changes can be chained" },
  { "life.plot(b:populations(500))", "a plot in the terminal" },
  { "life.watch(b)", "full screen; ? lists its keys" },
  { 'life.soup("1"):census()', "what a soup settles into" },
}

---@param page life.Page
local function addTour(page)
  page:add({ page.paint("bold", "life") .. " is Lua 5.4 with the Game of Life built in. Try:", "" })
  page:list(help.tour)
  local names = {}
  for i, topic in ipairs(manual.topics) do
    names[i] = topic.name
  end
  page:add({ "" })
  page:prose('help(p), help(p.step) and help "step" explain a thing; help(life) lists all.', "")
  page:prose(('Topics, as in help "%s": %s.'):format(names[1], table.concat(names, ", ")), "")
  page:prose('Paste RLE to get a pattern in _. help "golly" translates Golly and lifelib.', "")
  page:prose("Tab completes, Ctrl-R searches the history, Ctrl-C stops, Ctrl-D leaves.", "")
end

---@param page life.Page
local function addModule(page)
  for _, topic in ipairs(manual.topics) do
    local entries = {}
    for _, entry in ipairs(topic.entries) do
      if entry.name:find("^life%.") then entries[#entries + 1] = entry end
    end
    page:add({ page.paint("bold", topic.title) .. ('; help "%s"'):format(topic.name) })
    page:index(entries)
  end
end

---@param page life.Page
---@param name string
local function addUnknown(page, name)
  local words = life.patterns()
  for _, entry in ipairs(manual.entries) do
    words[#words + 1] = entry.word
  end
  for _, topic in ipairs(manual.topics) do
    words[#words + 1] = topic.name
  end
  local meant = hints.nearest(name:match("[^.:]*$"), words)
  local advice = meant and ("did you mean '%s'?"):format(meant) or "help(life) lists what there is."
  page:add({ ("There is no entry for '%s'; %s"):format(printable(name), advice) })
end

---The bundled pattern of this name, if there is one.
---@param page life.Page
---@param name string
local function addPattern(page, name)
  local found, pattern = pcall(life.pattern, name)
  if not found then return end
  local info = pattern:getInfo()
  page:heading(("life.pattern(%q)"):format(printable(name)))
  page:prose(table.concat(info.comments, " ") .. "\n\n" .. (info.author or ""), "  ")
  local display = { rows = 20, columns = page.width - 2 }
  for line in require("life.repl.inspect").show(pattern, display):gmatch("[^\n]+") do
    page:add({ line }, "  ")
  end
end

---Whether a word of a text begins with the name, or with its singular.
---@param text string
---@param name string
---@return boolean
local function mentions(text, name)
  local start = name:lower():gsub("(...)s$", "%1"):gsub("%p", "%%%0")
  return #name > 2 and text:lower():gsub("%s+", " "):find("%f[%w]" .. start) ~= nil
end

---The bundled patterns whose names or comments have a word.
---@param word string
---@return string[][] rows
local function patternsAbout(word)
  local rows = {}
  for _, name in ipairs(life.patterns()) do
    local info = life.pattern(name):getInfo()
    local text = table.concat(info.comments, " ")
    if name ~= word and mentions(("%s %s %s"):format(name, info.name, text), word) then
      rows[#rows + 1] = { name, text:match("^(.-%.)%s") or text }
    end
  end
  return rows
end

---All that there is about a word that names no entry.
---@param page life.Page
---@param word string
local function addMentions(page, word)
  local call, patterns =
    foreign.callFor(word:gsub("%(.*", ""):match("[^.:]*$")), patternsAbout(word)
  if call then
    page:add({ ("For '%s', try %s"):format(printable(word), call) })
    page:entry(manual.entriesNamed(call)[1])
  end
  if #page.lines == 0 and #patterns == 0 then addUnknown(page, word) end
  if #patterns > 0 then page:heading("Bundled patterns that mention it; see life.pattern") end
  page:list(patterns)
  local entries = manual.entriesWhere(function(entry)
    return entry.kind ~= "class" and mentions(entry.text, word)
  end)
  if #entries > 0 then page:heading("Entries that mention it") end
  page:index(entries)
end

---@param page life.Page
local function addForeign(page)
  page:heading("Our calls, and their words in Golly and lifelib")
  page:prose("p is any pattern, b a Board. Cells are (row, column), which is (y, x).", "  ")
  page:add({ "" })
  page:list(foreign.calls)
end

---@param page life.Page
---@param name string of a function of Lua's own library
local function addStandard(page, name)
  page:add({ name .. " is part of Lua: " .. LUA_MANUAL .. name })
end

---@param page life.Page
---@param name string
local function addNamed(page, name)
  if name == "life" then return addModule(page) end
  if foreign.programs[name:lower()] then return addForeign(page) end
  for _, topic in ipairs(manual.topics) do
    if topic.name == name then page:topic(topic) end
  end
  for _, entry in ipairs(manual.entriesNamed(name)) do
    page:entry(entry)
  end
  local isKnown = #page.lines > 0
  addPattern(page, name)
  if isKnown then return end
  local library, word = name:match("^(%w+)%.(%w+)$")
  local standard = members.get(package.loaded[library or "_G"], word or name)
  local standardName = functions.standardName(standard)
  if standardName then return addStandard(page, standardName) end
  addMentions(page, name)
end

---@param page life.Page
---@param value any
local function addValue(page, value)
  local entry = manual.classOf(value) or manual.entryOf(value)
  local standardName = functions.standardName(value)
  if value == life then
    addModule(page)
  elseif entry then
    if type(value) == "table" and entry.word == "new" then
      addNamed(page, entry.name:match("%.(%w+)"))
    end
    page:entry(entry)
  elseif standardName then
    addStandard(page, standardName)
  elseif type(value) == "function" then
    page:add({ functions.signature(value) })
  elseif value == nil then
    page:prose('That is nil. If a name is misspelt, give it in quotes: help "stpe" finds step.', "")
  else
    local names = members.sortedKeys(members.all(value))
    page:add({ ("That is a %s%s"):format(type(value), #names > 0 and ", with:" or ".") })
    page:add(terminal.columns(names, page.width - 2), "  ")
  end
end

---The help on an expression in a user's code, if there is any to give.
---@param referent life.Referent
---@return string?
function help.textOn(referent)
  local page = Page.new()
  if referent.entry then
    page:entry(referent.entry)
  elseif referent.value ~= nil then
    addValue(page, referent.value)
  end
  return page.lines[1] and table.concat(page.lines, "\n")
end

---@param ... any a name or a value, or nothing for the tour
function help.help(...)
  local page = Page.new()
  if select("#", ...) == 0 then
    addTour(page)
  elseif type((...)) == "string" then
    addNamed(page, (...))
  else
    addValue(page, (...))
  end
  io.stdout:write(table.concat(page.lines, "\n"), "\n")
end

return help
