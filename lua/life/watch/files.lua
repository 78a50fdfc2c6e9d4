-- The files that the viewer saves, and the drawing that would be lost without one.
local core = require("life.core")

---@class life.Files
---@field name? string where to save without asking
---@field source? string the file that the pattern came from
---@field private isSaved table<string, boolean> for each file that the user has saved
---@field private drawings table<string, life.Drawing> what each file holds, if that is a drawing
local Files = {}
Files.__index = Files

---A drawing of more cells than this would flood the terminal.
local MOST_PRINTED <const> = 2000

---Those of src/formats/save.c that are not for pictures.
local patternExtensions =
  { rle = true, mc = true, cells = true, txt = true, lif = true, csv = true }

---Whether saving under this name gives a file that can be loaded again, as a picture may not be.
---@param path string
---@return boolean
function Files.isForPattern(path)
  return patternExtensions[path:lower():gsub("%.gz$", ""):match("%.(%w+)$")] or false
end

---Whether an argument names a pattern's file, or one that could be made. It may also be RLE, or a
---bundled pattern's name.
---@param text string
---@return "existing"|"new"|nil
function Files.roleOf(text)
  if not Files.isForPattern(text) then return nil end
  local kind = core.fileKind(text)
  if kind then return kind == "file" and "existing" or nil end
  local hasFolder = core.fileKind(text:match("^.*/") or ".") == "folder"
  return hasFolder and not text:find("[!$\n]") and "new" or nil
end

---@param name? string
---@param source? string
---@return life.Files
function Files.new(name, source)
  return setmetatable({ name = name, source = source, isSaved = {}, drawings = {} }, Files)
end

---The file that a typed name stands for.
---@param typed string
---@return string
function Files.pathOf(typed)
  local home = os.getenv("HOME")
  local path = home and typed:find("^~/") and home .. typed:sub(2) or typed
  return path:find("%.[^/]*$") and path or path .. ".rle"
end

---Whether saving would replace a file that the user has not already chosen to save in. The source
---is no exception, since it may hold an earlier generation, or more than was read.
---@param path string
---@return boolean
function Files:wouldReplace(path)
  return path ~= self.name and core.fileKind(path) ~= nil
end

---@param moment life.Moment
---@return boolean
local function showsDrawing(moment)
  return moment.drawing ~= nil and rawequal(moment.drawing.pattern, moment.pattern)
end

---@param moment life.Moment
---@return boolean whether the last edit is in no file
function Files:lacksDrawing(moment)
  for _, drawing in pairs(self.drawings) do
    if drawing == moment.drawing then return false end
  end
  return moment.drawing ~= nil
end

---@param moment life.Moment
---@param path string
---@return string message
function Files:save(moment, path)
  -- Opening a pipe that nobody reads would hang the viewer.
  if core.fileKind(path) == "other" then error(("%s is not a plain file"):format(path), 0) end
  local warnings = core.catchWarnings(moment.pattern.save, moment.pattern, path)
  local notes = { "saved " .. path }
  self.isSaved[path] = true
  if Files.isForPattern(path) then
    self.name, self.drawings[path] = path, showsDrawing(moment) and moment.drawing or nil
    if self:lacksDrawing(moment) then notes[2] = "z returns to the drawing, which is not saved" end
  end
  for warning in warnings:gmatch("Lua warning: ([^\n]*)") do
    notes[#notes + 1] = warning
  end
  return table.concat(notes, "; ")
end

---@private
---@param pattern life.Pattern
---@return string report of where it is kept
function Files:keep(pattern)
  local name = self.name
  local isNewFile = name and Files.isForPattern(name) and not core.fileKind(name)
  if isNewFile and pcall(pattern.save, pattern, name) then
    return ("saved in %s\n"):format(name)
  elseif pattern:countAlive() <= MOST_PRINTED then
    return "not saved; here it is:\n" .. pattern:encode("rle")
  end
  local path = os.tmpname()
  core.writeFile(path, pattern:encode("mc"))
  return ("not saved; a copy is in %s\n"):format(path)
end

---Whether the file is to stay as the user saved it. Only a newer drawing takes its place.
---@param moment life.Moment
---@param path? string
---@return boolean
function Files:staysAsSaved(moment, path)
  return self.isSaved[path] == true and not (showsDrawing(moment) and self:lacksDrawing(moment))
end

---Once the viewer has closed, keeps the last edit from being lost, and says how.
---@param moment life.Moment
---@param isHandedOn boolean whether the moment's pattern goes to a caller that wants it
---@param output? string the file in which that caller will save it
---@return string? report
function Files:rescue(moment, isHandedOn, output)
  if output and (not Files.isForPattern(output) or self:staysAsSaved(moment, output)) then
    isHandedOn = false
  end
  if isHandedOn and showsDrawing(moment) then return nil end
  if isHandedOn and output then
    self.name, self.drawings[output] = nil, nil
  end
  if not self:lacksDrawing(moment) or not moment.drawing.pattern:getBounds() then return nil end
  return "the drawing was " .. self:keep(moment.drawing.pattern)
end

return Files
