-- The viewer's pattern, with what it was before: undo, redo and steps back.
--
-- History is a list of moments, of which one is the present. An edit, a return to an earlier
-- pattern and a run each add one, and drop those after the present. A run leaves checkpoints on its
-- way, which undo and redo pass over. A step back runs on from the last checkpoint; `update` may
-- never do the same twice, so with it every step leaves one.
--
--   start - edit - edit - checkpoint - checkpoint - end of the run - return to the drawing
--
-- Only the present of a run, or of a stroke of the mouse, changes in place. All other patterns are
-- constant, so moments may share them, and the one that the viewer was given needs no copy.
local core = require("life.core")
local life = require("life")

---The pattern as an edit left it. Each edit makes a new table, by which it can be told from others.
---@class life.Drawing
---@field pattern life.Pattern
---@field selections? life.Selections if the edit was made with the selection or a piece

---What undoing an edit selects, and what redoing it does.
---@class life.Selections
---@field before? life.Box
---@field after? life.Box

---@class life.Moment
---@field pattern life.Pattern
---@field drawing? life.Drawing the last edit that led here
---@field updates integer the calls of `update` since the start or the last edit
---@field bytes integer what keeping it costs
---@field isStepped? boolean whether a run led here
---@field runsOn? boolean whether a run that follows is part of the same action
---@field followsGap? boolean whether a checkpoint just before it is missing

---@class life.History
---@field original life.Pattern
---@field update? fun(pattern: life.Pattern)
---@field private moments life.Moment[]
---@field private now integer the position of the present
---@field private addedBytes integer since the moments were last trimmed
---@field private copySeconds number what the last copy took
---@field private copyBytes integer
---@field private runSeconds number spent stepping since the last checkpoint
local History = {}
History.__index = History

---Checkpoints may take this much, or a 32nd of the memory limit, and so may the other moments.
local MOST_BYTES <const>, MOST_MOMENTS <const> = 64 << 20, 1000

---A step back repeats about this much of the run, or ten times what a checkpoint costs.
local CHECKPOINT_SECONDS <const> = 0.1

---@return integer bytes
local function allowance()
  return math.min(MOST_BYTES, life.getMemoryLimit() // 32)
end

---@param original life.Pattern which is never changed
---@param update? fun(pattern: life.Pattern)
---@return life.History
function History.new(original, update)
  return setmetatable({
    original = original,
    update = update,
    moments = { { pattern = original, updates = 0, bytes = 0 } },
    now = 1,
    addedBytes = 0,
    copySeconds = 0,
    copyBytes = 0,
    runSeconds = 0,
  }, History)
end

---@return life.Moment
function History:present()
  return self.moments[self.now]
end

-- Keeping moments

---@private
---@param position integer
---@return boolean
function History:isCheckpoint(position)
  local moment, following = self.moments[position], self.moments[position + 1]
  return moment.runsOn and following and following.isStepped or false
end

---Drops the oldest moments. The latest one that undo leads to always stays.
---@private
---@param checkpointRoom integer the bytes for checkpoints, which the last one kept may exceed
function History:trim(checkpointRoom)
  local kept, room = { self:present() }, allowance()
  for position = self.now - 1, 1, -1 do
    local moment = self.moments[position]
    local cost = math.max(moment.bytes, allowance() // MOST_MOMENTS)
    if room <= 0 then break end
    if not self:isCheckpoint(position) then
      kept[#kept + 1], room = moment, room - cost
    elseif checkpointRoom > 0 then
      kept[#kept + 1], checkpointRoom = moment, checkpointRoom - cost
    else
      kept[#kept].followsGap = true
    end
  end
  kept[#kept].followsGap = true
  self.moments, self.now, self.addedBytes = {}, #kept, 0
  for position = 1, #kept do
    self.moments[position] = kept[#kept + 1 - position]
  end
end

---@private
function History:dropFuture()
  for position = #self.moments, self.now + 1, -1 do
    self.moments[position] = nil
  end
end

---Makes a moment the present.
---@private
---@param moment life.Moment
function History:add(moment)
  self:dropFuture()
  self.now, self.runSeconds = self.now + 1, 0
  self.moments[self.now] = moment
  self.addedBytes = self.addedBytes + math.max(moment.bytes, allowance() // MOST_MOMENTS)
  if self.addedBytes > allowance() // 4 then self:trim(allowance()) end
end

---A moment like the present, with a pattern of its own. Its size is what the budget grows by; if
---a collection hides that, the last copy's size stands in.
---@private
---@return life.Moment
function History:copyPresent()
  local present, start, used = self:present(), life.clock(), core.memoryUsed()
  local copy = present.pattern:clone()
  local grown = core.memoryUsed() - used
  self.copySeconds, self.copyBytes = life.clock() - start, grown > 0 and grown or self.copyBytes
  local bytes = self.copyBytes
  return { pattern = copy, drawing = present.drawing, updates = present.updates, bytes = bytes }
end

-- Changing

---Edits a copy of the pattern, which becomes the present unless that fails.
---@param change fun(pattern: life.Pattern): life.Pattern? may give another to take its place
---@param selections? life.Selections
function History:edit(change, selections)
  local moment = self:copyPresent()
  moment.pattern = change(moment.pattern) or moment.pattern
  moment.drawing, moment.updates = { pattern = moment.pattern, selections = selections }, 0
  self:add(moment)
end

---Continues the edit that made the present, so that both are undone together.
---@param change fun(pattern: life.Pattern)
function History:amend(change)
  change(self:present().pattern)
end

---@private
---@param pattern life.Pattern
---@param runsOn boolean
function History:returnTo(pattern, runsOn)
  local present = self:present()
  if rawequal(pattern, present.pattern) then return end
  local drawing = present.drawing
  self:add({ pattern = pattern, drawing = drawing, updates = 0, bytes = 0, runsOn = runsOn })
end

---@param runsOn boolean whether the viewer plays on, so that one undo is to take back both
function History:returnToStart(runsOn)
  self:returnTo(self.original, runsOn)
end

function History:returnToDrawing()
  local drawing = self:present().drawing
  self:returnTo(drawing and drawing.pattern or self.original, false)
end

-- Running

---Gives the present a pattern that may be stepped, and leaves a checkpoint if one is due and there
---is room for it.
---@private
---@param lacksMemory? boolean
---@return boolean isNew whether the present is a new moment
function History:prepareStep(lacksMemory)
  local present = self:present()
  if present.isStepped then
    self:dropFuture()
    local interval = math.max(CHECKPOINT_SECONDS, 10 * self.copySeconds)
    if not self.update and self.runSeconds < interval then return false end
    if lacksMemory or present.bytes > life.getMemoryLimit() // 8 then
      present.followsGap, self.runSeconds = true, 0
      return false
    end
  end
  local moment = self:copyPresent()
  moment.isStepped, moment.runsOn = true, true
  if present.isStepped then -- the run goes on with its own pattern, which knows its best engine
    moment.pattern, present.pattern = present.pattern, moment.pattern
  end
  self:add(moment)
  return true
end

---One call of `update`, or so many generations. A new moment in which that fails is dropped.
---@private
---@param generations integer
---@param lacksMemory? boolean
function History:step(generations, lacksMemory)
  local isNew, present, start = self:prepareStep(lacksMemory), self:present(), life.clock()
  local ok, problem
  if self.update then
    present.updates = present.updates + 1
    ok, problem = pcall(self.update, present.pattern)
  else
    ok, problem = pcall(present.pattern.step, present.pattern, generations)
  end
  self.runSeconds = self.runSeconds + life.clock() - start
  if ok then return end
  if isNew then
    self.now = self.now - 1
    self:dropFuture()
  end
  error(problem, 0)
end

---Runs on. If memory runs out, the checkpoints give way.
---@param steps integer
function History:advance(steps)
  for _ = 1, self.update and steps or 1 do
    local ok, problem, lackedMemory = core.try(self.step, self, steps)
    if lackedMemory then
      self:trim(0)
      self:step(steps, true)
    elseif not ok then
      error(problem, 0)
    end
  end
end

-- Going back

---@return string? obstacle
function History:stepBack()
  local present, earlier = self:present(), self.moments[self.now - 1]
  if not present.isStepped then return "the run begins here" end
  if present.followsGap then return "no earlier step is kept; z goes back to the last edit" end
  local distance = present.pattern:getGeneration() - earlier.pattern:getGeneration()
  if self.update or distance <= 1 then
    self.now = self.now - 1
  else
    present.pattern = earlier.pattern:after(distance - 1)
  end
  self.runSeconds = math.huge -- how far the last checkpoint lies is no longer known
  self:dropFuture()
end

---Undoes or redoes.
---@param direction -1|1
---@return boolean whether there was anything to
function History:travel(direction)
  local position = self.now + direction
  while self.moments[position] and self:isCheckpoint(position) do
    position = position + direction
  end
  if not self.moments[position] then return false end
  self.now, self.runSeconds = position, math.huge
  return true
end

return History
