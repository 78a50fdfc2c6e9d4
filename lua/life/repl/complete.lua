-- Completion. It never runs the user's code.
local core = require("life.core")
local folders = require("life.folders")
local lexer = require("life.repl.lexer")
local life = require("life")
local manual = require("life.help.manual")
local members = require("life.help.members")
local printable = require("life.text").printable
local referents = require("life.repl.referents")
local terminal = require("life.terminal")

local complete = {}

local MOST_LISTED <const> = 120

local openBracket, resolve = referents.openBracket, referents.resolve

---@param referent life.Referent
---@param methodsOnly boolean
---@return table<string, any>
local function membersOf(referent, methodsOnly)
  ---@type table<string, any>
  local found = referent.class and manual.methods(referent.class) or {}
  local fields = referent.class and not methodsOnly and manual.fields(referent.class) or {}
  for _, field in ipairs(fields) do
    found[field.name] = true
  end
  for name, member in pairs(members.all(referent.value)) do
    if type(member) == "function" or not methodsOnly then found[name] = true end
  end
  return found
end

---The manual's description of the argument that begins at a token.
---@param tokens life.Token[]
---@param at integer
---@param visible table<string, any>
---@return life.Item? parameter
---@return life.Entry? callee
local function parameterAt(tokens, at, visible)
  local start, commas = at, 0
  if (tokens[at - 1] or {}).kind ~= "name" then
    local bracket
    bracket, commas = openBracket(tokens, at)
    if not bracket or tokens[bracket].text ~= "(" then return nil end
    start = bracket
  end
  local entry = referents.entryOf(resolve(tokens, start - 1, visible))
  return entry and entry.parameters[commas + 1], entry
end

---The keys of the table of options that a token lies in.
---@param tokens life.Token[]
---@param at integer
---@param visible table<string, any>
---@return table<string, life.Item>
local function optionsAt(tokens, at, visible)
  local brace, options = openBracket(tokens, at), {}
  local parameter = brace and tokens[brace].text == "{" and parameterAt(tokens, brace, visible)
  local class = parameter and manual.class(parameter.type)
  for _, field in ipairs(class and manual.fields(class) or {}) do
    options[field.name] = field
  end
  return options
end

---@param path string the start of one
---@return table<string, true> paths a folder's ends in a slash
local function filesLike(path)
  local folder, start = path:match("^(.-)([^/]*)$")
  local paths = {}
  for _, name in ipairs(path:find("\0") and {} or folders.list(folder == "" and "." or folder)) do
    local typable = printable(name) == name and not name:find("[\"'\\]")
    local hidden = name:find("^%.") and start == ""
    if name:sub(1, #start) == start and typable and not hidden then
      paths[folder .. name .. (core.fileKind(folder .. name) == "folder" and "/" or "")] = true
    end
  end
  return paths
end

---@return table<string, true>
local function helpTopics()
  local names = {}
  for _, entry in ipairs(manual.entries) do
    names[entry.word] = true
  end
  for _, topic in ipairs(manual.topics) do
    names[topic.name] = true
  end
  for _, name in ipairs(life.patterns()) do
    names[name] = true
  end
  return names
end

---What the open string at the end of the tokens may hold.
---@param tokens life.Token[]
---@param start string its text so far
---@param visible table<string, any>
---@return table<string, any>
local function stringsAt(tokens, start, visible)
  local item, callee = parameterAt(tokens, #tokens, visible)
  if #tokens > 2 and tokens[#tokens - 1].text == "=" then
    item = optionsAt(tokens, #tokens, visible)[tokens[#tokens - 2].text]
  end
  local choices = {}
  for choice in (item and item.type or ""):gmatch('"(.-)"') do
    choices[choice] = true
  end
  if members.next(choices) then return choices end
  if callee and callee.name == "life.help" then return helpTopics() end
  local files = not (callee and callee.name == "life.pattern") and filesLike(start) or {}
  if members.next(files) or item and item.name == "path" then return files end
  for _, name in ipairs(life.patterns()) do
    choices[name] = true
  end
  return choices
end

---What the name at a position may be.
---@param tokens life.Token[]
---@param at integer
---@param visible table<string, any>
---@return table<string, any>
local function namesAt(tokens, at, visible)
  local before = (tokens[at - 1] or {}).text
  if before == "." or before == ":" then
    return membersOf(resolve(tokens, at - 2, visible), before == ":")
  end
  local names = (before == "{" or before == ",") and optionsAt(tokens, at, visible) or {}
  if members.next(names) then return names end
  names = members.all(visible)
  for keyword in pairs(lexer.keywords) do
    names[keyword] = true
  end
  return names
end

---The words that the end of a text could be the start of.
---@param text string
---@param visible table<string, any> the variables at the top level
---@return string[] words sorted
---@return string start the part that is typed already
---@return string closing what should follow a whole word
function complete.candidates(text, visible)
  local tokens = lexer.tokens(text)
  local last = tokens[#tokens] or {}
  local start, closing, choices = "", "", {}
  if last.open then
    closing, start = last.text:sub(1, 1), last.text:sub(2)
    if closing:find("[\"']") then choices = stringsAt(tokens, start, visible) end
  elseif last.last == #text and (last.kind == "name" or last.kind == "keyword") then
    start, choices = last.text, namesAt(tokens, #tokens, visible)
  elseif last.last ~= #text or last.kind == "symbol" and not referents.isCloser[last.text] then
    choices = namesAt(tokens, #tokens + 1, visible)
  end
  local words = {}
  for word in pairs(choices) do
    if word:sub(1, #start) == start then words[#words + 1] = word end
  end
  table.sort(words)
  return words, start, closing
end

---@param first string
---@param last string
---@return string prefix of whole characters
local function commonPrefix(first, last)
  local length = 0
  while length < #first and first:byte(length + 1) == last:byte(length + 1) do
    length = length + 1
  end
  return first:sub(1, utf8.offset(first, 0, length + 1) - 1)
end

---@param words string[]
---@return string
local function listing(words)
  local names = {}
  for i = 1, math.min(#words, MOST_LISTED) do
    names[i] = words[i]:match("[^/]*/?$")
  end
  local lines = terminal.columns(names, (select(2, terminal.size(io.stderr))))
  if #words > #names then lines[#lines + 1] = ("... %d more"):format(#words - #names) end
  return "\n" .. table.concat(lines, "\n") .. "\n"
end

---What Tab does. At the start of a line it indents, and amid a paste it stays a tab.
---@param text string the entry up to the cursor
---@param visible table<string, any>
---@param moreWaiting boolean whether more input has arrived already
---@return string? insertion
---@return string? listing
function complete.onTab(text, visible, moreWaiting)
  if not text:match("[^\n]*$"):find("%S") then return moreWaiting and "\t" or "  " end
  local words, start, closing = complete.candidates(text, visible)
  local common = words[1] and commonPrefix(words[1], words[#words]) or start
  if #words == 1 and not common:find("/$") then common = common .. closing end
  if #common > #start and (start ~= "" or not moreWaiting) then return common:sub(#start + 1) end
  if moreWaiting then return "\t" end
  return nil, #words > 1 and listing(words) or nil
end

return complete
