-- Writes reports of every kind into a folder, and has Chromium lay each out on a phone and on a
-- desktop, in light and in dark. Usage: life tools/check-reports.lua FOLDER
local chromium = require("chromium")
local life = require("life")
local markup = require("life.pictures.markup")

local folder = assert(arg[1], "usage: life tools/check-reports.lua FOLDER")

local COMMANDS <const> = {
  spaceship = "report glider -o",
  methuselah = "report 'b2o$2o$bo!' -o",
  still = "report xs4_33 -o",
  states = "report acorn --rule 'Star Wars' -g 40 -o",
  hexagons = "report acorn --rule B2/S34H -o",
  census = "census --soups 200 --seed 1 --report",
  rulesearch = "rulesearch glider --report",
  survey = "survey --sample 500 --report",
  methuselahs = "methuselahs --report",
  collide = "collide --report",
}

-- Shows a report in frames of two widths. Frames made from text share this page's origin, so the
-- script can look into them.
local HARNESS <const> = [[
<!DOCTYPE html><meta charset="utf-8"><pre id="verdict">did not load</pre>
<iframe width="320" srcdoc="%s"></iframe><iframe width="1200" srcdoc="%s"></iframe>
<script>
function problemsOf(frame) {
  const page = frame.contentDocument, problems = [];
  const all = selector => [...page.querySelectorAll(selector)];
  const demand = (holds, problem) => holds || problems.push(`at ${frame.width} pixels, ${problem}`);
  const brightness = colour => Number(colour.match(/\d+/g)[1]);
  const body = frame.contentWindow.getComputedStyle(page.body);
  demand(page.querySelector("h1").textContent === page.title, "the title differs from the heading");
  demand(all("script, iframe, link, a, b").length === 0, "text has become an element");
  demand(page.documentElement.scrollWidth <= frame.width, "the page scrolls sideways");
  demand(brightness(body.backgroundColor) < 128 === %s, "the background has the wrong brightness");
  demand(Math.abs(brightness(body.color) - brightness(body.backgroundColor)) > 150, "faint text");
  demand(all("img, svg").length > 0, "there is no picture");
  for (const image of all("img")) {
    demand(image.naturalWidth === Number(image.getAttribute("width")), `broken: ${image.alt}`);
    demand(image.alt, "an image has no alt text");
  }
  const plots = all("svg").filter(plot => plot.getBoundingClientRect().width > 0);
  demand(2 * plots.length === all("svg").length, "a plot does not show exactly once");
  for (const plot of plots) {
    const outer = plot.getBoundingClientRect();
    for (const text of plot.querySelectorAll("text")) {
      const box = text.getBoundingClientRect();
      demand(box.left >= outer.left && box.right <= outer.right, `cut off: ${text.textContent}`);
      demand(box.height >= 9, `too small to read: ${text.textContent}`);
    }
  }
  return problems;
}
onload = () => {
  verdict.textContent = [...document.querySelectorAll("iframe")].flatMap(problemsOf).join("\n");
};
</script>]]

---Every part of the builder, with text that is too long and looks like HTML.
---@param path string
local function writeAwkward(path)
  local text = "<b>&amp;</b><script>document.title = 1</script>" .. ("long"):rep(30)
  local soup = life.soup("1")
  local report = life.report(text):heading(text):text(text):text(text, { code = true })
  report:pattern(soup:after(1000), { caption = text }):animation(soup, { generations = 20 })
  report:table({ [text] = text }):table({ { soup, text, 1, 2, 3, 4, 5, 6, 7, 8, 9, text } })
  report:plot(
    { { y = soup:populations(500), label = text }, { 1e9 } },
    { title = text, logY = true }
  )
  report:plot({ x = { text, "b" }, y = { 1e7, -3 } }, { xLabel = text, yLabel = text }):plot({})
  report:plot(
    life.heatmap({ { 1e6, -3 }, { 0.5, 2 } }, { title = text, xLabel = text, yLabel = text })
  )
  report:save(path)
end

---@param path string
---@param dark boolean
---@return string problems
local function inspect(path, dark)
  local file <close> = assert(io.open(path, "rb"))
  local page, harnessPath = markup.escape(file:read("a")), folder .. "/harness.html"
  assert(io.open(harnessPath, "wb")):write(HARNESS:format(page, page, dark)):close()
  local dom = chromium.open(harnessPath, "--dump-dom", dark and chromium.DARK or nil)
  return dom:match('<pre id="verdict">(.-)</pre>') or "Chromium printed no page"
end

local paths = { folder .. "/awkward.html" }
writeAwkward(paths[1])
for name, words in pairs(COMMANDS) do
  local path = ("%s/%s.html"):format(folder, name)
  local line = ("%s %s %s >/dev/null"):format(chromium.quote(arg[-1]), words, chromium.quote(path))
  assert(os.execute(line), "failed: life " .. words)
  paths[#paths + 1] = path
end
table.sort(paths)

local failures = 0
for _, path in ipairs(paths) do
  local problems = inspect(path, false) .. inspect(path, true)
  print(path .. ": " .. (problems == "" and "ok" or problems))
  failures = failures + (problems == "" and 0 or 1)
end
os.exit(failures == 0, true)
