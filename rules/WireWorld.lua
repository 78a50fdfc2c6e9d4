-- Brian Silverman's WireWorld (1987), in which electrons run along wires.
local EMPTY <const>, HEAD <const>, TAIL <const>, WIRE <const> = 0, 1, 2, 3

return {
  states = 4,
  colors = { [EMPTY] = "#202020", [HEAD] = "#40a0ff", [TAIL] = "#f0f0f0", [WIRE] = "#d08020" },
  counts = function(state, n)
    if state == HEAD then return TAIL end
    if state == TAIL then return WIRE end
    if state == WIRE and (n[HEAD] == 1 or n[HEAD] == 2) then return HEAD end
    return state
  end,
}
