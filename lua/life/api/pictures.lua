---@meta
-- Pictures, plots and reports
--
-- `save` and `encode` draw a pattern as PNG or SVG, and take the options below. docs/pictures.md
-- shows how the parts fit together.

---How a pattern is drawn. With neither `size` nor `cellSize`, cells are 16 pixels wide, or less if
---the picture would pass 1024 pixels (640 for an animation). When there are more cells than
---pixels, each pixel is shaded by the number of live cells under it. States have the rule's
---colours, and from a cell size of 6 a hexagonal grid is drawn as hexagons.
---@class life.PictureOptions
---@field size? integer The most pixels along the longer side, up to 65535. Cells are as large as fit.
---@field cellSize? integer The pixels along a cell's side; with `size`, the most.
---@field window? integer[] `{top, left, rows, columns}`. The default is a whole Board, or a Plane's bounds.
---@field margin? integer Cells added on each side. The default is a few around a Plane's bounds, and otherwise 0.
---@field grid? boolean|string Whether to draw grid lines, or their colour. By default they appear from a cell size of 6.
---@field alive? string The colour of state 1, as "#rgb" or "#rrggbb".
---@field dead? string The colour of dead cells.

---How a run is filmed.
---@class life.AnimationOptions: life.PictureOptions
---@field generations? integer The length of the run. The default reaches the end of its first cycle, or is 240 if none is found in 2000 generations.
---@field step? integer The generations between frames. The default is the least that needs no more than 400 frames.
---@field fps? number Frames a second, from 0.1 to 50. The default is from 3 to 20, slower for a short run.
---@field follow? boolean Whether the view moves with a spaceship. The default is true for a spaceship, unless there is a `window`.
---@field update? fun(pattern: life.Pattern) Is called in place of each step, and changes the pattern. The view then stays, and `generations`, by default 240, counts its calls.

---A GIF that is not yet in a file. A notebook plays it, and `tostring` gives its frames and size.
---@class life.Animation
local Animation = {}

---Films a pattern's run as a GIF, and leaves the pattern as it is. With a path it saves the GIF;
---`life.animate(pattern [, options])` gives it as an Animation. The view holds the whole run, or
---travels with a spaceship. A run that ends as it began loops without a seam; any other rests on
---its last frame.
---```lua
---life.animate(life.pattern("glider"), "glider.gif")
---print(life.animate(life.soup("1"), { generations = 60, size = 300, alive = "#0a6" }))
---```
---@param pattern life.Pattern
---@param path? string It ends in `.gif`.
---@param options? life.AnimationOptions
---@return life.Animation? animation Only without a path.
---@overload fun(pattern: life.Pattern, options?: life.AnimationOptions): life.Animation
function life.animate(pattern, path, options) end

---Saves the GIF, replacing the file atomically.
---```lua
---life.animate(life.pattern("glider")):save("glider.gif")
---```
---@param path string It ends in `.gif`.
---@return life.Animation self
function Animation:save(path) end

---One series of a plot. A value that is not finite, or not positive on a logarithmic axis, leaves
---a gap.
---@class life.Series
---@field y number[]
---@field x? number[]|string[] The default is 0, 1, 2, and so on. Strings give one bar for each name.
---@field error? number[] For each y, how far its error bar reaches to either side.
---@field label? string Its name in the legend.
---@field style? "line"|"points"|"bars" In place of the plot's style.

---The text and size of any plot.
---@class life.ChartOptions
---@field title? string
---@field xLabel? string
---@field yLabel? string
---@field width? integer Of the SVG, in pixels: 720 by default.
---@field height? integer Of the SVG. The default is 400, or what named bars or a heat map need.

---How a plot is drawn. What lies beyond a limit is cut off.
---@class life.PlotOptions: life.ChartOptions
---@field style? "line"|"points"|"bars" The default is "line".
---@field logX? boolean
---@field logY? boolean
---@field minX? number Where the axis of x begins. By default it fits the values.
---@field maxX? number
---@field minY? number
---@field maxY? number

---How a histogram is drawn. Unless `bins` lists edges, the bins are chosen for the values between
---`minX` and `maxX`, and with `logX` they are equally wide on that axis.
---@class life.HistogramOptions: life.PlotOptions
---@field bins? integer|number[] How many equal bins span the values, up to 10000; or a rising list of edges, beyond which nothing is counted.
---@field style? "line"|"points"|"bars" The default is "bars". The others mark the middle of each bin.

---How a heat map is drawn.
---@class life.HeatmapOptions: life.ChartOptions
---@field x? number[]|string[] A value for each column, which labels it. The default is 0, 1, 2, and so on.
---@field y? number[]|string[] A value for each row, from the top.
---@field min? number Where the scale begins. Lower values have its colour. By default it fits the values.
---@field max? number Where the scale ends.

---A plot. `tostring` draws it as text, so `print` and the REPL show it.
---@class life.Plot
local Plot = {}

---Plots a list of numbers, one series, or a list of either. The values are copied.
---```lua
---print(life.plot(life.soup("1"):populations(300), { xLabel = "generation" }))
---print(life.plot({
---  { x = { 1, 2, 3 }, y = { 1, 4, 9 }, label = "squares" },
---  { x = { 1, 2, 3 }, y = { 1, 8, 27 }, label = "cubes", style = "points" },
---}, { logY = true }))
---```
---@param series number[]|life.Series|(number[]|life.Series)[]
---@param options? life.PlotOptions
---@return life.Plot
function life.plot(series, options) end

---Plots how many of the values lie in each bin. A bin holds its left edge, and the last bin also
---its right edge. By default the edges are round, and whole numbers get bins that span whole
---numbers. The values must be finite, and with `logX` positive unless there is a `minX`.
---```lua
---local cells = {}
---for i = 1, 200 do
---  cells[i] = life.soup(i):after(50):countAlive()
---end
---print(life.histogram(cells, { xLabel = "cells", yLabel = "soups" }))
---print(life.histogram(cells, { bins = { 0, 50, 100, 200 } }))
---```
---@param values number[]
---@param options? life.HistogramOptions
---@return life.Plot
function life.histogram(values, options) end

---Plots a list of rows of numbers as colours, with a scale. The first row is at the top, and a value
---that is not finite leaves a gap.
---```lua
---print(life.heatmap({ { 0, 1, 2 }, { 2, 3, 4 } })) --> ▒▒▓▓██
---print(life.heatmap({ { 1, 9 } }, { x = { 0.25, 0.75 }, y = { 10 }, min = 0, max = 50 }))
---```
---@param rows number[][]
---@param options? life.HeatmapOptions
---@return life.Plot
function life.heatmap(rows, options) end

---Saves the plot as SVG, PNG or PDF, replacing the file atomically. The last two need the program
---`rsvg-convert`. A PNG has three pixels for each of the SVG's, or fewer where a side would pass 8000.
---```lua
---life.plot({ x = { "block", "blinker" }, y = { 31, 29 } }, { title = "Ash" }):save("ash.svg")
---```
---@param path string It ends in `.svg`, `.png` or `.pdf`.
---@return life.Plot self
function Plot:save(path) end

---Saves a table as `.csv` or `.json`, replacing the file atomically. The rows and `columns` are as in
---`Report:table`. Numbers keep all their digits, and a pattern becomes its RLE. In CSV, text that a
---spreadsheet would take for a formula gets an apostrophe before it, and text that looks like a
---number or a boolean gets quotes.
---```lua
---life.saveTable("ash.csv", life.soup("1"):census(), { columns = { "apgcode", "count" } })
---print(io.open("ash.csv"):read()) --> apgcode,count
---```
---@param path string
---@param rows table
---@param options? { columns?: string[] }
function life.saveTable(path, rows, options) end

---Loads the rows that `life.saveTable` wrote, or a command with `--format csv` or `--format json`.
---A row has its cells under the names of the columns, or in order if there are no names, and an empty
---cell is nil. The first line of CSV gives the names unless it holds a number or a boolean; `header`
---says so instead. The file may be gzipped.
---```lua
---life.saveTable("runs.csv", { { seed = "12", density = 0.1 }, { seed = "=1" } })
---local rows = life.loadTable("runs.csv")
---print(rows[1].density + 1) --> 1.1
---print(rows[2].seed) --> =1
---```
---@param path string If it ends in neither `.csv` nor `.json`, the content tells the format.
---@param options? { header?: boolean }
---@return table[] rows
function life.loadTable(path, options) end

---A page that is built part by part. Every string is shown as text, never read as HTML.
---@class life.Report
local Report = {}

---Begins a report: one HTML file that needs no other, and reads well in light and dark, on a
---phone and in print.
---```lua
---local glider = life.pattern("glider")
---life.report("The glider"):animation(glider):text("It moves at c/4."):save("glider.html")
---```
---@param title string
---@return life.Report
function life.report(title) end

---Adds the heading of a section.
---```lua
---life.report("Soups"):heading("Method"):save("soups.html")
---```
---@param text string
---@return life.Report self
function Report:heading(text) end

---Adds paragraphs, which empty lines separate. With `code = true` the text keeps its lines and
---spaces, in a fixed-width font.
---```lua
---local rle = life.pattern("glider"):encode("rle")
---life.report("The glider"):text("Paste this:"):text(rle, { code = true }):save("glider.html")
---```
---@param text string
---@param options? { code?: boolean }
---@return life.Report self
function Report:text(text, options) end

---Adds a table. A row has its cells in order, or under the names in `columns`. Any table that is
---not a list of rows is shown as its keys and values. A cell that holds a pattern is drawn.
---```lua
---local rows = { { name = "glider", picture = life.pattern("glider"), period = 4 } }
---life.report("Ships"):table(rows, { columns = { "picture", "name", "period" } }):save("ships.html")
---```
---@param rows table
---@param options? { columns?: string[], caption?: string }
---@return life.Report self
function Report:table(rows, options) end

---The options of a picture in a report.
---@class life.FigureOptions: life.PictureOptions
---@field caption? string
---@field alt? string What a screen reader says. The default gives the name, population and size.

---The options of an animation in a report.
---@class life.AnimatedFigureOptions: life.AnimationOptions, life.FigureOptions

---Adds a picture of the pattern as it is now. Pictures that follow one another share a row.
---```lua
---local soup = life.soup("1")
---local report = life.report("A soup"):pattern(soup, { caption = "At first" })
---report:pattern(soup:after(100), { caption = "Later", size = 300 }):save("soup.html")
---```
---@param pattern life.Pattern
---@param options? life.FigureOptions
---@return life.Report self
function Report:pattern(pattern, options) end

---Adds an animation, made as by `life.animate`.
---```lua
---life.report("A soup"):animation(life.soup("1"), { generations = 50 }):save("soup.html")
---```
---@param pattern life.Pattern
---@param options? life.AnimatedFigureOptions
---@return life.Report self
function Report:animation(pattern, options) end

---The options of a plot in a report.
---@class life.PlotFigureOptions: life.PlotOptions
---@field caption? string

---Adds a plot: either one from `life.plot`, `life.histogram` or `life.heatmap`, with no option but
---`caption`, or what `life.plot` takes.
---```lua
---local populations = life.soup("1"):populations(200)
---life.report("A soup"):plot(populations, { yLabel = "population" }):save("soup.html")
---```
---@param series life.Plot|number[]|life.Series|(number[]|life.Series)[]
---@param options? life.PlotFigureOptions
---@return life.Report self
function Report:plot(series, options) end

---Saves the page, replacing the file atomically. More parts may be added and saved later.
---```lua
---life.report("Nothing yet"):save("report.html")
---```
---@param path string
---@return life.Report self
function Report:save(path) end
