-- Busted's usual output, closed by the line "N passed, N failed". A file or a `describe` in which
-- no case runs counts as a failure, unless the command line picks cases by name or by tag.
local busted = require("busted")
local core = require("life.core")

local function picksCases()
  for _, word in ipairs(arg) do
    if word:find("^%-%-filter") or word:find("^%-%-.*tags") or word == "-t" then return true end
  end
  return false
end

---Gives a list that fills with the names of the blocks that end without having run a case.
local function noteIdleBlocks()
  local idle, casesRun, atStart = {}, 0, {}
  busted.subscribe({ "test", "end" }, function(_, _, status)
    if status ~= "pending" then casesRun = casesRun + 1 end
    return nil, true
  end)
  for _, kind in ipairs({ "file", "describe" }) do
    busted.subscribe({ kind, "start" }, function(block)
      atStart[block] = casesRun
      return nil, true
    end)
    busted.subscribe({ kind, "end" }, function(block)
      if atStart[block] == casesRun then idle[#idle + 1] = block.name end
      return nil, true
    end)
  end
  return idle
end

return function(options)
  local style = core.isTerminal(io.stdout) and not os.getenv("NO_COLOR") and "utf" or "plain"
  local handler = require("busted.outputHandlers." .. style .. "Terminal")(options)
  local idle = picksCases() and {} or noteIdleBlocks()

  busted.subscribe({ "exit" }, function()
    for _, name in ipairs(idle) do
      print("\nFailure -> no case ran in: " .. name)
    end
    local passed, skipped = handler.successesCount, handler.pendingsCount
    local failed = handler.failuresCount + handler.errorsCount + #idle
    io.write(("\n%d passed, %d failed"):format(passed, failed))
    print(skipped > 0 and (", %d skipped"):format(skipped) or "")
    -- Busted's own status is the number of failures, in which 256 would be a success.
    os.exit(failed == 0 and passed > 0, true)
  end)
  return handler
end
