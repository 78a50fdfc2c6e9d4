-- The style sheets of a report, as a page and inside a notebook. Pictures are dark on white, and
-- are inverted on a dark page unless the user or the rule chose their colours. Each plot comes in
-- two widths, so that its text keeps its size.
local style = {}

local CONTENT <const> = [[
h1, h2, p, caption, figcaption, .facts td { overflow-wrap: anywhere; }
h1 { margin: 0 0 1rem; font-size: 2rem; line-height: 1.2; letter-spacing: -0.015em; }
h2 { margin: 2.5rem 0 1rem; padding-bottom: 0.3rem; border-bottom: 1px solid var(--rule);
  font-size: 1.3rem; line-height: 1.3; break-after: avoid; }
p { margin: 0.9rem 0; }
pre { margin: 1rem 0; padding: 0.9rem 1rem; max-height: 24rem; overflow: auto; border-radius: 6px;
  background: var(--panel); font: 0.85rem/1.45 ui-monospace, monospace; user-select: all; }
img { display: block; max-width: 100%; height: auto; outline: 1px solid #8883;
  outline-offset: -1px; }
img.small { image-rendering: pixelated; }
figure { margin: 1.5rem 0; max-width: 100%; break-inside: avoid; }
caption, figcaption { padding-top: 0.5rem; color: var(--faint); font-size: 0.875rem;
  text-align: left; caption-side: bottom; }
.row { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1.5rem 2rem;
  margin: 1.5rem 0; }
.row > * { margin: 0; }
.row figcaption { width: 0; min-width: max(100%, 7rem); }
.scroll { margin: 1.25rem 0; max-width: 100%; overflow-x: auto; }
.row .scroll { flex: 1 1 19rem; margin: 0; }
table { width: 100%; border-collapse: collapse; font-size: 0.925rem;
  font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.6rem; border-bottom: 1px solid var(--rule); text-align: left; }
td { overflow-wrap: break-word; white-space: pre-line; }
td.long { min-width: 9rem; overflow-wrap: anywhere; }
th { color: var(--faint); font-weight: 600; }
thead th { border-bottom-color: var(--edge); font-size: 0.85rem; vertical-align: bottom; }
tr { break-inside: avoid; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
td img { max-width: none; }
.number { text-align: right; white-space: nowrap; }
.number + :not(.number) { padding-left: 1.25rem; }
.facts th { width: 8.5rem; font-weight: 400; vertical-align: top; }
.facts tr:first-child > * { border-top: 1px solid var(--rule); }
.plot { display: block; max-width: 100%; height: auto; fill: var(--ink); }
.plot .paper { fill: none; }
.plot .ticks { fill: var(--faint); }
.plot .grid { stroke: var(--rule); }
.plot .error[stroke="#1f2328"] { stroke: var(--ink); }
.plot .axis { stroke: var(--edge); }
.wide, .narrow { margin-inline: -12px; }
.narrow { display: none; }
]]

style.page = [[
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --faint: #59636e;
  --rule: #e3e7ec; --edge: #8c959f; --panel: #f6f8fa; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #141414; --ink: #e6e9ed; --faint: #9ba5b0; --rule: #2e3238; --edge: #69717b;
    --panel: #1d1f22; }
  img.ink { filter: invert(0.92) hue-rotate(180deg); }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2.5rem 1rem 3rem; max-width: 50rem; background: var(--paper);
  color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; -webkit-text-size-adjust: 100%; }
]] .. CONTENT .. [[
footer { margin-top: 3rem; color: var(--faint); font-size: 0.8rem; }
@media screen and (max-width: 34rem) {
  body { padding-top: 1.5rem; }
  h1 { font-size: 1.6rem; }
  table { font-size: 0.85rem; }
  th, td { padding-inline: 0.35rem; }
  .wide { display: none; }
  .narrow { display: block; }
}
@media print {
  body { padding: 0; max-width: none; font-size: 10.5pt; }
  pre { max-height: none; white-space: pre-wrap; overflow-wrap: anywhere; }
  .scroll { overflow: visible; }
}
]]

---For an element of the class `life`. It takes the colours of the notebook around it, and undoes
---what JupyterLab does to tables and images.
style.embedded = [[
div.life.life.life { --ink: currentColor; --faint: #808893; --rule: #8883; --edge: #888a;
  --panel: #8881; max-width: 50rem;
table { margin: 0; table-layout: auto; }
tr, tr:hover { background: none; }
th, td { max-width: none; vertical-align: middle; }
img { margin: 0; }
p { text-align: left; }
]] .. CONTENT .. [[
&.brief table { width: auto; }
&.brief :is(figure, .scroll, .row) { margin: 0.25rem 0; }
&.brief figure figcaption { padding: 0 0 0.4rem; }
:is([data-jp-theme-light="false"], .vscode-dark) & img.ink {
  filter: invert(0.92) hue-rotate(180deg); }
}]]

return style
