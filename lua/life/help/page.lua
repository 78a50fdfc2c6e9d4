-- A page of help, laid out for standard output.
local manual = require("life.help.manual")
local members = require("life.help.members")
local terminal = require("life.terminal")

local WIDEST <const> = 100

---@class life.Page
---@field lines string[]
---@field width integer
---@field paint life.Paint
local Page = {}
Page.__index = Page

---@return life.Page
function Page.new()
  local width = math.min(select(2, terminal.size(io.stdout)), WIDEST)
  return setmetatable({ lines = {}, width = width, paint = terminal.painter(io.stdout) }, Page)
end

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

return Page
