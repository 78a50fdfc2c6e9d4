-- Patterns to and from the text that specs state them in.
local picture = {}

---A Board from rows of "." and "O", with spaces or line breaks between them.
function picture.board(text)
  local rows = {}
  for line in text:gmatch("%S+") do
    local row = {}
    for cell in line:gmatch(".") do
      row[#row + 1] = cell == "O"
    end
    rows[#rows + 1] = row
  end
  return life.Board.fromTable(rows)
end

---The rows on one line, with spaces between them.
function picture.of(pattern)
  return (tostring(pattern):gsub("\n", " "))
end

---The live cells of a pattern or a model, as "row,column row,column ...".
function picture.cells(pattern)
  local words = {}
  for row, column in pattern:cells() do
    words[#words + 1] = row .. "," .. column
  end
  return table.concat(words, " ")
end

return picture
