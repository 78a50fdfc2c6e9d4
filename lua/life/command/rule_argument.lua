-- Reads the argument of an option such as --rule: a rule, or a .rule or .lua file that defines one.
local life = require("life")

---The file that has defined each rule of the command line.
---@type table<string, string>
local ruleFiles = {}

---@param path string of a file like those in rules/
---@return string name
local function loadLuaRule(path)
  local chunk, problem = loadfile(path, "t")
  if not chunk then error(problem, 0) end
  local definition = chunk()
  if type(definition) ~= "table" then
    error(path .. " must return the table that life.defineRule takes", 0)
  end
  return life.defineRule(path:match("([^/]*)%.%a+$"), definition)
end

---@param text string a rule or the path of its file, with or without a grid suffix
---@return string rule in its canonical spelling
return function(text)
  local path, extension, grid = text:match("^(.*%.(%a+))(:?[^/]*)$")
  local loadRule = path and ({ rule = life.loadRule, lua = loadLuaRule })[extension:lower()]
  if not loadRule then return life.rule(text) end
  local name = loadRule(path)
  if ruleFiles[name] and ruleFiles[name] ~= path then
    error(("%s and %s both define %s"):format(ruleFiles[name], path, name), 0)
  end
  ruleFiles[name] = path
  return life.rule(name .. grid)
end
