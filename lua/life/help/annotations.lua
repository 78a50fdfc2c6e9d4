-- Reads the LuaCATS annotations of lua/life/api/. Each file there opens with `---@meta` and a plain
-- comment, whose first line is the title of its topic.
local annotations = {}

---A parameter, a result or a field.
---@class life.Item
---@field name string
---@field type string
---@field optional boolean
---@field text string

---A function, a class or a field of the module.
---@class life.Entry
---@field kind "function"|"class"|"value"
---@field name string such as "life.load", "Pattern:step" or "Board"
---@field word string the last part of the name
---@field text string Markdown, without the example
---@field example? string
---@field parameters life.Item[]
---@field results life.Item[]
---@field fields life.Item[]
---@field parents string[]
---@field class? string the class of a method
---@field type? string the type of a value

---@class life.Topic
---@field name string its file's, without the extension
---@field title string
---@field text string
---@field entries life.Entry[]

---Splits off a type, which may have spaces within brackets, after a colon or a comma, and around |.
---@param text string
---@return string type
---@return string rest
local function splitType(text)
  local at = 1
  while at <= #text and not text:find("^%s", at) do
    local piece = text:match("^%b()", at) or text:match("^%b{}", at) or text:match("^%b<>", at)
    piece = piece or text:match('^"[^"]*"', at) or text:match("^[:,|]%s*", at)
    at = at + #(piece or ".")
    at = text:match("^%s+|%s*()", at) or at
  end
  return text:sub(1, at - 1), text:match("^%s*#?%s*(.*)", at)
end

---@param text string "NAME[?] TYPE [TEXT]"
---@return life.Item
local function namedItem(text)
  local name, mark, rest = text:match("^([^%s?]+)(%??)%s*(.*)")
  local itemType, remark = splitType(rest)
  return { name = name, type = itemType, optional = mark == "?", text = remark }
end

---@param text string "TYPE [NAME] [TEXT]", where only a name begins in lower case
---@return life.Item
local function resultItem(text)
  local itemType, rest = splitType(text)
  local name = not text:find("#", #itemType, true) and rest:match("^%l%w*") or ""
  local remark = rest:match("^%s*(.*)", #name + 1)
  return { name = name, type = itemType, optional = false, text = remark }
end

---@param name string
---@return string
local function withoutPrefix(name)
  return (name:gsub("^life%.", ""))
end

---What each tag adds to an entry. It returns the item that further lines continue.
---@type table<string, fun(entry: life.Entry, text: string): life.Item?>
local tags = {
  class = function(entry, text)
    local name, parents = text:gsub("^%b()%s*", ""):match("^([%w_.]+)(.*)")
    entry.kind, entry.name = "class", withoutPrefix(name)
    for parent in parents:gmatch("[%w_.]+") do
      table.insert(entry.parents, withoutPrefix(parent))
    end
  end,
  field = function(entry, text)
    table.insert(entry.fields, namedItem(text))
    return entry.fields[#entry.fields]
  end,
  param = function(entry, text)
    if text:find("^self ") then return nil end
    table.insert(entry.parameters, namedItem(text))
    return entry.parameters[#entry.parameters]
  end,
  ["return"] = function(entry, text)
    table.insert(entry.results, resultItem(text))
    return entry.results[#entry.results]
  end,
}

---@param comment string lines that begin with ---
---@return life.Entry
local function readComment(comment)
  local entry = { text = "", parameters = {}, results = {}, fields = {}, parents = {} }
  local text = comment:gsub("%-%-%-([^\n]*\n)", "%1"):gsub("```lua\n(.-)\n```\n", function(code)
    entry.example = entry.example and entry.example .. "\n" .. code or code
    return ""
  end)
  local item
  for line in text:gmatch("([^\n]*)\n") do
    local tag, rest = line:match("^@(%a+)%s*(.*)")
    if tag then
      item = tags[tag] and tags[tag](entry, rest)
    elseif item then
      item.text = item.text .. " " .. line:match("^%s*(.*)")
    else
      entry.text = entry.text .. line .. "\n"
    end
  end
  entry.text = entry.text:match("%S.*%S") or ""
  return entry
end

---Makes an entry that of the function that a line of code declares.
---@param entry life.Entry
---@param code string
---@param classes table<string, string> the class that each local stands for
local function declareFunction(entry, code, classes)
  local owner, word = code:match("^function ([%w_.]+)[.:]([%w_]+)%(")
  local isMethod = code:find("^[^(]*:") or code:find("%(self[,)]")
  entry.kind, entry.word = "function", word
  entry.class = isMethod and (classes[owner] or owner) or nil
  entry.name = entry.class and entry.class .. ":" .. word or owner .. "." .. word
end

---The module's own fields are entries of their own.
---@param module life.Entry
---@param entries life.Entry[]
local function addValues(module, entries)
  for _, field in ipairs(module.fields) do
    local entry = readComment("")
    entry.kind, entry.name, entry.word = "value", "life." .. field.name, field.name
    entry.type, entry.text = field.type, field.text
    entries[#entries + 1] = entry
  end
end

---@param name string
---@param source string
---@return life.Topic
function annotations.read(name, source)
  local title, introduction = source:match("^[^\n]*\n%-%- ([^\n]*)(.-)\n\n")
  local entries, classes, comment = {}, {}, ""
  for line in (source .. "\n"):gmatch("([^\n]*)\n") do
    if line:find("^%-%-%-") then
      comment = comment .. line .. "\n"
    else
      local entry = readComment(comment)
      if line:find("^function ") then declareFunction(entry, line, classes) end
      if entry.kind == "class" then
        entry.word, classes[line:match("^local ([%w_]+)") or ""] = entry.name, entry.name
      end
      if entry.name == "life" then
        addValues(entry, entries)
      elseif entry.kind and not line:find("^life%.") then
        entries[#entries + 1] = entry
      end
      comment = ""
    end
  end
  local text = (introduction or ""):gsub("\n%-%- ?", "\n"):match("%S.*") or ""
  return { name = name, title = title or name, text = text, entries = entries }
end

return annotations
