-- Busted's usual output, closed by the line "N passed, N failed".
local busted = require("busted")
local core = require("life.core")

return function(options)
  local style = core.isTerminal(io.stdout) and not os.getenv("NO_COLOR") and "utf" or "plain"
  local handler = require("busted.outputHandlers." .. style .. "Terminal")(options)

  busted.subscribe({ "exit" }, function()
    local passed, skipped = handler.successesCount, handler.pendingsCount
    local failed = handler.failuresCount + handler.errorsCount
    io.write(("\n%d passed, %d failed"):format(passed, failed))
    print(skipped > 0 and (", %d skipped"):format(skipped) or "")
    -- Busted's own status is the number of failures, in which 256 would be a success.
    os.exit(failed == 0 and passed + skipped > 0, true)
  end)
  return handler
end
