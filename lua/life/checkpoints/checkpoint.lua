-- Keeps a search's file up to date, and saves once more when it is closed.
--
-- `combine` may change the result in place, so if an error or a signal ends it halfway, the state
-- cannot be saved. For that case the state is encoded before a combine, as often as a small share
-- of the time allows, and the latest such snapshot is saved instead.
local core = require("life.core")
local file = require("life.checkpoints.file")
local life = require("life")

---Saves are this many seconds apart, or further if they would take more than their share of time.
local SAVE_INTERVAL <const>, SAVE_SHARE <const> = 2, 0.2
---Snapshots may take this share of the time, and can save up this many seconds of it.
local SNAPSHOT_SHARE <const>, SNAPSHOT_CREDIT <const> = 0.01, 0.02

---@class life.Checkpoint
---@field path string
---@field state life.SearchState
---@field interval number the least seconds between saves
---@field saveDue number
---@field snapshotDue number
---@field hasNewWork? boolean the state holds work that the file lacks
---@field isChanging? boolean the state may be half changed
---@field snapshot? string an encoded state that is newer than the file
local Checkpoint = {}
Checkpoint.__index = Checkpoint

---@param path string
---@param state life.SearchState
---@param isEager? boolean whether it saves as often as its share of the time allows
---@return life.Checkpoint
function Checkpoint.new(path, state, isEager)
  local fields = { path = path, state = state, saveDue = 0, snapshotDue = -math.huge }
  fields.interval = isEager and 0 or SAVE_INTERVAL
  return setmetatable(fields, Checkpoint)
end

function Checkpoint:save()
  local start = life.clock()
  if core.isSignalWaiting() then core.setInterrupted(false) end -- or patterns would not encode
  self.snapshot = nil
  file.write(self.path, file.encode(self.state, self.path))
  self.hasNewWork = false
  self.saveDue = start + math.max(self.interval, (life.clock() - start) / SAVE_SHARE)
end

function Checkpoint:saveIfDue()
  if self.hasNewWork and (core.isSignalWaiting() or life.clock() >= self.saveDue) then
    self:save()
  end
end

function Checkpoint:beginChange()
  local start = life.clock()
  if self.hasNewWork and start >= self.snapshotDue then
    self.snapshot = file.encode(self.state, self.path)
    local earliest = start - SNAPSHOT_CREDIT / SNAPSHOT_SHARE
    self.snapshotDue = math.max(self.snapshotDue, earliest)
      + (life.clock() - start) / SNAPSHOT_SHARE
  end
  self.isChanging = true
end

function Checkpoint:endChange()
  self.isChanging, self.hasNewWork = false, true
end

function Checkpoint:__close()
  if self.isChanging then
    if self.snapshot then file.write(self.path, self.snapshot) end
  elseif self.hasNewWork then
    self:save()
  end
end

return Checkpoint
