-- life.help: the manual, laid out for a terminal.
local foreign = require("life.help.foreign")
local hints = require("life.help.hints")
local life = require("life")
local manual = require("life.help.manual")
local members = require("life.help.members")
local printable = require("life.text").printable
local terminal = require("life.terminal")

local help = {}

local WIDEST <const> = 100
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

---A page of help that is being laid out.
---@class life.Page
---@field lines string[]
---@field width integer
---@field paint life.Paint
local Page = {}
Page.__index = Page

---@param lines string[]
---@param indent? string
function Page:add(lines, indent)
  for _, line in ipairs(lines) do
    table.insert(self.lines, line ~= "" and (indent or "") .. line or "")
  end
end

---@param text string
function Page:heading(text)
  if #self.lines > 0 then self:add({ "" }) end
  self:add({ self.paint("bold", text) })
end

---Paragraphs of Markdown, of which only the marks of code need handling.
---@param text string
---@param indent string
function Page:prose(text, indent)
  for paragraph in (text:gsub("\n%- ", "\n\n- ") .. "\n\n"):gmatch("(.-)\n\n") do
    self:add(terminal.wrap(paragraph:gsub("`", ""), self.width - #indent), indent)
  end
end

---Labels, each with a text that hangs beside it.
---@param rows string[][]
function Page:list(rows)
  local widest = 0
  for _, row in ipairs(rows) do
    widest = math.max(widest, #row[1])
  end
  local indent = (" "):rep(widest + 4)
  for _, row in ipairs(rows) do
    local lines = terminal.wrap(row[2]:gsub("`", ""), math.max(self.width - #indent, 20))
    local first = table.remove(lines, 1) or ""
    self:add({ "  " .. self.paint("cyan", row[1]) .. indent:sub(#row[1] + 3) .. first })
    self:add(lines, indent)
  end
end

---@param rows string[][]
---@param label string
---@param item life.Item
local function addItem(rows, label, item)
  local kind = manual.typeText(item.type):gsub("|", " | ")
  rows[#rows + 1] = { label, kind .. (item.text ~= "" and ". " .. item.text or "") }
  local class = manual.class(item.type)
  if not class or members.next(manual.methods(class)) then return end
  rows[#rows][2] = "table" .. rows[#rows][2]:sub(#kind + 1)
  for _, field in ipairs(manual.fields(class)) do
    local text = manual.typeText(field.type) .. (field.text ~= "" and ". " .. field.text or "")
    rows[#rows + 1] = { "  ." .. field.name, (text:gsub("|", " | ")) }
  end
end

---@param entry life.Entry
function Page:entry(entry)
  self:heading(manual.signature(entry))
  self:prose(entry.text, "  ")
  local rows = {}
  for _, item in ipairs(entry.kind == "class" and manual.fields(entry) or entry.parameters) do
    addItem(rows, item.name, item)
  end
  for _, item in ipairs(entry.results) do
    addItem(rows, (("returns " .. item.name):gsub(" $", "")), item)
  end
  if #rows > 0 then self:add({ "" }) end
  self:list(rows)
  local methods = members.sortedKeys(entry.kind == "class" and manual.methods(entry) or {})
  if #methods > 0 then
    self:add({ "", ('Methods; try help "%s:%s"'):format(entry.name, methods[1]) })
    self:add(terminal.columns(methods, self.width - 2), "  ")
  end
  if entry.example then self:add({ "", "Example:" }) end
  for line in (entry.example or ""):gmatch("[^\n]+") do
    self:add({ self.paint("green", line) }, "  ")
  end
end

---Entries, each with as much of its first sentence as fits a line.
---@param entries life.Entry[]
function Page:index(entries)
  local rows, widest = {}, 0
  for _, entry in ipairs(entries) do
    widest = math.max(widest, entry.kind ~= "class" and #entry.name or 0)
  end
  for _, entry in ipairs(entries) do
    local sentence = (entry.text:match("^.-%.%s") or entry.text):gsub("`", "")
    local lines = terminal.wrap(sentence, math.max(self.width - widest - 7, 20))
    local summary = (lines[1] or "") .. (lines[2] and "..." or "")
    if entry.kind ~= "class" then rows[#rows + 1] = { entry.name, summary } end
  end
  self:list(rows)
end

---@param topic life.Topic
function Page:topic(topic)
  self:add({ self.paint("bold", topic.title) })
  self:prose(topic.text, "  ")
  self:add({ "" })
  self:index(topic.entries)
end

function Page:tour()
  self:add({ self.paint("bold", "life") .. " is Lua 5.4 with the Game of Life built in. Try:", "" })
  self:list(help.tour)
  local names = {}
  for i, topic in ipairs(manual.topics) do
    names[i] = topic.name
  end
  self:add({ "" })
  self:prose('help(p), help(p.step) and help "step" explain a thing; help(life) lists all.', "")
  self:prose(('Topics, as in help "%s": %s.'):format(names[1], table.concat(names, ", ")), "")
  self:prose('Paste RLE to get a pattern in _. help "golly" translates Golly and lifelib.', "")
  self:prose("Tab completes, Ctrl-R searches the history, Ctrl-C stops, Ctrl-D leaves.", "")
end

function Page:module()
  for _, topic in ipairs(manual.topics) do
    local entries = {}
    for _, entry in ipairs(topic.entries) do
      if entry.name:find("^life%.") then entries[#entries + 1] = entry end
    end
    self:add({ self.paint("bold", topic.title) .. ('; help "%s"'):format(topic.name) })
    self:index(entries)
  end
end

---@param test fun(entry: life.Entry): any
---@return life.Entry[]
local function entriesWhere(test)
  local found = {}
  for _, entry in ipairs(manual.entries) do
    if test(entry) then found[#found + 1] = entry end
  end
  return found
end

---Takes "step", "life.load", "Board:step", and "b:step()" whatever b is.
---@param name string
---@return life.Entry[]
local function entriesNamed(name)
  local owner, word = name:gsub("%(.*", ""):match("^%s*(.-)[.:]?([%w_]*)%s*$")
  local class = manual.class(owner)
  local exact = manual.named[owner .. "." .. word]
    or manual.named["life." .. owner .. "." .. word]
    or class and manual.methods(class)[word]
  return exact and { exact } or entriesWhere(function(entry)
    return entry.word == word
  end)
end

---The name of a function or a table of Lua's own library.
---@param value any
---@return string?
local function standardName(value)
  for library in ("_G coroutine debug io math os package string table utf8"):gmatch("%S+") do
    for name, member in pairs(members.all(package.loaded[library])) do
      local own = type(member) == "function" and debug.getinfo(member, "S").what == "C"
      if own and member == value then return library == "_G" and name or library .. "." .. name end
    end
  end
end

---@param name string
function Page:unknown(name)
  local words = life.patterns()
  for _, entry in ipairs(manual.entries) do
    words[#words + 1] = entry.word
  end
  for _, topic in ipairs(manual.topics) do
    words[#words + 1] = topic.name
  end
  local meant = hints.nearest(name:match("[^.:]*$"), words)
  local advice = meant and ("did you mean '%s'?"):format(meant) or "help(life) lists what there is."
  self:add({ ("There is no entry for '%s'; %s"):format(printable(name), advice) })
end

---The bundled pattern of this name, if there is one.
---@param name string
function Page:pattern(name)
  local found, pattern = pcall(life.pattern, name)
  if not found then return end
  local info = pattern:getInfo()
  self:heading(("life.pattern(%q)"):format(printable(name)))
  self:prose(table.concat(info.comments, " ") .. "\n\n" .. (info.author or ""), "  ")
  local display = { rows = 20, columns = self.width - 2 }
  for line in require("life.repl.inspect").show(pattern, display):gmatch("[^\n]+") do
    self:add({ line }, "  ")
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
---@param word string
function Page:search(word)
  local call, patterns =
    foreign.callFor(word:gsub("%(.*", ""):match("[^.:]*$")), patternsAbout(word)
  if call then
    self:add({ ("For '%s', try %s"):format(printable(word), call) })
    self:entry(entriesNamed(call)[1])
  end
  if #self.lines == 0 and #patterns == 0 then self:unknown(word) end
  if #patterns > 0 then self:heading("Bundled patterns that mention it; see life.pattern") end
  self:list(patterns)
  local entries = entriesWhere(function(entry)
    return entry.kind ~= "class" and mentions(entry.text, word)
  end)
  if #entries > 0 then self:heading("Entries that mention it") end
  self:index(entries)
end

function Page:foreign()
  self:heading("Our calls, and their words in Golly and lifelib")
  self:prose("p is any pattern, b a Board. Cells are (row, column), which is (y, x).", "  ")
  self:add({ "" })
  self:list(foreign.calls)
end

---@param name string
function Page:named(name)
  if name == "life" then return self:module() end
  if foreign.programs[name:lower()] then return self:foreign() end
  for _, topic in ipairs(manual.topics) do
    if topic.name == name then self:topic(topic) end
  end
  for _, entry in ipairs(entriesNamed(name)) do
    self:entry(entry)
  end
  local isKnown = #self.lines > 0
  self:pattern(name)
  if isKnown then return end
  local library, word = name:match("^(%w+)%.(%w+)$")
  local standard = members.get(package.loaded[library or "_G"], word or name)
  if standardName(standard) then return self:value(standard) end
  self:search(name)
end

---One line that tells what a function is.
---@param value function
---@return string
function help.signature(value)
  local entry, origin = manual.entryOf(value), debug.getinfo(value, "Su")
  if entry then return "function " .. manual.signature(entry) end
  if origin.what == "C" then return "function " .. (standardName(value) or ("%p"):format(value)) end
  local names = {}
  for i = 1, origin.nparams do
    names[i] = debug.getlocal(value, i)
  end
  names[#names + 1] = origin.isvararg and "..." or nil
  local place = printable(origin.short_src) .. ":" .. origin.linedefined
  return ("function(%s) at %s"):format(table.concat(names, ", "), place)
end

---@param value any
function Page:value(value)
  local entry = manual.classOf(value) or manual.entryOf(value)
  if value == life then
    self:module()
  elseif entry then
    if type(value) == "table" and entry.word == "new" then
      self:named(entry.name:match("%.(%w+)"))
    end
    self:entry(entry)
  elseif standardName(value) then
    local name = standardName(value)
    self:add({ name .. " is part of Lua: " .. LUA_MANUAL .. name })
  elseif type(value) == "function" then
    self:add({ help.signature(value) })
  elseif value == nil then
    self:prose('That is nil. If a name is misspelt, give it in quotes: help "stpe" finds step.', "")
  else
    local names = members.sortedKeys(members.all(value))
    self:add({ ("That is a %s%s"):format(type(value), #names > 0 and ", with:" or ".") })
    self:add(terminal.columns(names, self.width - 2), "  ")
  end
end

---@param ... any a name or a value, or nothing for the tour
function help.help(...)
  local width = math.min(select(2, terminal.size(io.stdout)), WIDEST)
  local page =
    setmetatable({ lines = {}, width = width, paint = terminal.painter(io.stdout) }, Page)
  if select("#", ...) == 0 then
    page:tour()
  elseif type((...)) == "string" then
    page:named((...))
  else
    page:value((...))
  end
  io.stdout:write(table.concat(page.lines, "\n"), "\n")
end

return help
