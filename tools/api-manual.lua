-- Prints docs/api.md from the annotations that are built into the program.
-- Usage: build/life tools/api-manual.lua
local manual = require("life.help.manual")

local PREFACE <const> = [[
# The Lua API

<!-- `make docs` writes this page from lua/life/api/. Edit the annotations there. -->

`life` is a global in the host, and `require("life")` gives the same module there and in stock Lua
5.4. `help "NAME"` shows any of these entries in the REPL. In the examples, `-->` marks what a line
prints.

- Failure raises a Lua error that names the cause.
- Options are a last, optional table, in which an unknown key is an error.
- A seed is an integer or a string, and gives the same result on every machine, kernel and release.
- What this manual documents keeps working. An error may later become a feature, and results may
  gain fields and kinds. Not fixed are the wording of messages and of the commands' text output,
  drawings, unstated orders, `hash` values and the `life.*` submodules.
]]

---The anchor that GitHub gives a heading.
---@param heading string
---@return string
local function anchor(heading)
  return "#" .. heading:lower():gsub("[^%w %-_]", ""):gsub(" ", "-")
end

---@param entry life.Entry
---@return string
local function link(entry)
  return ("[`%s`](%s)"):format(entry.name, anchor(manual.signature(entry)))
end

---@param lines string[]
---@param label string
---@param items life.Item[]
local function addItems(lines, label, items)
  for _, item in ipairs(items) do
    local class = manual.class(item.type)
    local kind = class and link(class) or "`" .. manual.typeText(item.type) .. "`"
    local name = item.name ~= "" and "**" .. item.name .. "**: " or ""
    lines[#lines + 1] = "- "
      .. label
      .. name
      .. kind
      .. (item.text ~= "" and ". " or "")
      .. item.text
  end
end

---@param entry life.Entry
local function printEntry(entry)
  print(("### `%s`\n"):format(manual.signature(entry)))
  if entry.text ~= "" then print(entry.text .. "\n") end
  for _, name in ipairs(entry.parents) do
    local parent = manual.class(name)
    if parent then print(("It has all that %s has.\n"):format(link(parent))) end
  end
  local lines = {}
  addItems(lines, "", entry.fields)
  addItems(lines, "", entry.parameters)
  addItems(lines, "Returns ", entry.results)
  if #lines > 0 then print(table.concat(lines, "\n") .. "\n") end
  if entry.example then print(("```lua\n%s\n```\n"):format(entry.example)) end
end

print(PREFACE)
print("| Topic | Entries |\n|---|---|")
for _, topic in ipairs(manual.topics) do
  local links = {}
  for _, entry in ipairs(topic.entries) do
    if entry.kind ~= "class" then links[#links + 1] = link(entry) end
  end
  print(("| [%s](%s) | %s |"):format(topic.title, anchor(topic.title), table.concat(links, " ")))
end
print()
for _, topic in ipairs(manual.topics) do
  print(("## %s\n\n%s\n"):format(topic.title, topic.text))
  for _, entry in ipairs(topic.entries) do
    printEntry(entry)
  end
end
