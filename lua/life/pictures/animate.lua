-- life.animate: chooses the generations to show and the part of the plane, and feeds core.gif.
local animation = require("life.pictures.animation")
local core = require("life.core")
local expect = require("life.expect")
local pictureOptions = require("life.pictures.options")

local animate = {}

-- How far to look for a repeat, and how many generations to show when there is none.
local SEARCHED <const>, UNSETTLED_RUN <const> = 2000, 240
local USUAL_FRAMES <const>, MOST_FRAMES <const> = 400, 100000
local USUAL_SIZE <const>, USUAL_CELL <const> = 640, 16
local LAST_FRAME_SECONDS <const> = 1.5

---@type table<string, life.Check>
animate.optionChecks = expect.joined(pictureOptions.checks, {
  generations = expect.integer(0, 1 << 53),
  step = expect.integer(1, 1 << 53),
  fps = expect.number(0.1, 50),
  follow = expect.boolean,
  update = expect.func,
})

---@class life.AnimationPlan
---@field generations integer
---@field step integer
---@field seconds number for each frame
---@field period integer the generations in which the view moves by dRow and dColumn
---@field dRow number
---@field dColumn number
---@field update? fun(pattern: life.Pattern) in place of each step

---@param pattern life.Pattern
---@param options life.AnimationOptions
---@return life.AnimationPlan
local function planAnimation(pattern, options)
  local mayFollow = options.follow
    or options.follow == nil and not options.window and core.patternType(pattern) == "Plane"
  if options.follow and options.update then expect.fail("follow cannot go with update") end
  local cycle = (mayFollow or not options.generations)
    and not options.update
    and pattern:identify({ generations = SEARCHED })
  cycle = cycle and cycle.start and cycle
  if options.follow and not cycle then
    expect.fail("cannot follow a pattern that does not repeat within %d generations", SEARCHED)
  end
  local generations = options.generations or cycle and cycle.start + cycle.period or UNSETTLED_RUN
  local step = options.step or math.max(-(-generations // USUAL_FRAMES), 1)
  local frames = -(-generations // step)
  if frames > MOST_FRAMES then
    expect.fail("%d frames are more than the limit of %d; give a larger step", frames, MOST_FRAMES)
  end
  local followed = mayFollow and cycle and (options.follow or cycle.start == 0) and cycle
  return {
    generations = math.tointeger(generations),
    step = math.tointeger(step),
    -- A short cycle is shown slowly, or it would only flicker.
    seconds = 1 / (options.fps or math.min(math.max(2 * math.sqrt(frames), 3), 20)),
    period = followed and followed.period or 1,
    dRow = followed and followed.dRow + 0.0 or 0,
    dColumn = followed and followed.dColumn + 0.0 or 0,
    update = expect.inPlace(options.update),
  }
end

---@param pattern life.Pattern
---@param steps integer
---@param update? fun(pattern: life.Pattern)
local function advance(pattern, steps, update)
  if not update then
    pattern:step(steps)
    return
  end
  for _ = 1, steps do
    update(pattern)
  end
end

---Iterates over the frames: the pattern, the rows and columns by which the view has moved, the
---seconds to show it, and whether it is the last.
---@alias life.Frames fun(): life.Pattern?, number, number, number, boolean

---@param pattern life.Pattern
---@param plan life.AnimationPlan
---@return life.Frames
local function frames(pattern, plan)
  local copy, elapsed = nil, 0
  return function()
    local step = copy and math.min(plan.step, plan.generations - elapsed) or 0
    if copy and step == 0 then return nil, 0, 0, 0, true end
    copy, elapsed = copy or pattern:clone(), elapsed + step
    advance(copy, step, plan.update)
    local isLast = elapsed == plan.generations
    local seconds = isLast and math.max(plan.seconds, LAST_FRAME_SECONDS) or plan.seconds
    return copy,
      elapsed * plan.dRow / plan.period,
      elapsed * plan.dColumn / plan.period,
      seconds,
      isLast
  end
end

---A function that gives the same frames at each call. `update` may never do the same twice, so its
---frames are kept.
---@param pattern life.Pattern
---@param plan life.AnimationPlan
---@return fun(): life.Frames
local function repeatable(pattern, plan)
  if not plan.update then
    return function()
      return frames(pattern, plan)
    end
  end
  local kept = {}
  for frame, dRow, dColumn, seconds, isLast in frames(pattern, plan) do
    kept[#kept + 1] = { frame:clone(), dRow, dColumn, seconds, isLast }
  end
  return function()
    local i = 0
    return function()
      i = i + 1
      return table.unpack(kept[i] or {})
    end
  end
end

---A Plane of the same rule whose bounds are all that the moving view must hold.
---@param pattern life.Pattern
---@param run life.Frames
---@return life.Pattern
local function outline(pattern, run)
  local corners = pattern:clone():clear()
  if core.patternType(corners) == "Plane" then corners = corners:toPlane() end -- off any tube
  for frame, dRow, dColumn in run do
    local top, left, rows, columns = frame:getBounds()
    if top then
      corners:setAlive(top - math.ceil(dRow), left - math.ceil(dColumn))
      corners:setAlive(top + rows - 1 - math.floor(dRow), left + columns - 1 - math.floor(dColumn))
    end
  end
  return corners
end

---The bytes of the GIF.
---@param pattern life.Pattern
---@param options life.AnimationOptions already checked
---@return string
function animate.encode(pattern, options)
  local picture = pictureOptions.pick(options, USUAL_SIZE, USUAL_CELL)
  local plan = planAnimation(pattern, options)
  if options.window or core.patternType(pattern) == "Board" then
    return expect.call(core.gif, pattern, frames(pattern, plan), picture)
  end
  local run = repeatable(pattern, plan)
  return expect.call(core.gif, outline(pattern, run()), run(), picture)
end

---@param pattern life.Pattern
---@param path? string|life.AnimationOptions the options, if there is no path
---@param options? life.AnimationOptions
---@return life.Animation? animation if there is no path
function animate.animate(pattern, path, options)
  expect.pattern(pattern, "pattern")
  if type(path) == "table" and options == nil then
    path, options = nil, path
  end
  if path ~= nil then animation.checkPath(path, "path") end
  options = expect.options(options, animate.optionChecks)
  local bytes = animate.encode(pattern, options)
  if not path then
    local hasDefaultColours = pictureOptions.hasDefaultColours(pattern, options)
    return animation.new(bytes, pictureOptions.describe(pattern), hasDefaultColours)
  end
  expect.call(core.writeFile, path, bytes)
end

return animate
