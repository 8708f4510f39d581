/** The style sheet that every page shares. It uses logical properties, so that it mirrors for right-to-left text. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #fdfcfa; --ink: #1d2126; --soft: #5a616b; --rule: #dcdad4; --wash: #f3f1ec; --mark: #89909a;
  --accent: #17594e; --accent-wash: #e7f0ec; --warn: #8a4210; --warn-wash: #fbf0e1;
  --sans: system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif;
  --serif: Charter, "Bitstream Charter", "Iowan Old Style", Georgia, "Noto Serif", serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #15181b; --ink: #e6e4df; --soft: #a3a9b1; --rule: #353a40; --wash: #1f2327; --mark: #7c848e;
    --accent: #7fcbb8; --accent-wash: #1a2b28; --warn: #eeb27c; --warn-wash: #2e2317;
  }
}
:is(:root, article):is(:lang(ja), :lang(zh), :lang(ko), [dir=rtl]) { --serif: var(--sans); }
:is(body, article):is(:lang(ja), :lang(zh), :lang(ko), :lang(ar)) { line-height: 1.8; }
/* English wording on a right-to-left page. */
[dir=rtl]:not(:lang(ar)) :is(p, li, dt, dd, h2, h3, h4, figcaption) { unicode-bidi: plaintext; text-align: right; }

* { box-sizing: border-box; min-width: 0; }
html { -webkit-text-size-adjust: 100%; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.55 var(--sans); overflow-wrap: anywhere; }
main { max-width: 49rem; margin: 0 auto; padding: 3.5rem 1.5rem 5rem; }
h1, h2 { font-family: var(--serif); font-weight: 600; }
h1 { font-size: 1.9rem; line-height: 1.25; margin: .4rem 0 .7rem; }
h2 { font-size: 1.4rem; line-height: 1.3; margin: 0 0 .8rem; }
h3 { font-size: 1rem; margin: 1.7rem 0 .4rem; }
h4 { font-size: .9rem; margin: 1.2rem 0 .3rem; }
p, ul, ol, dl, figure, blockquote { margin: 0 0 .7rem; }
ul, ol { padding-inline-start: 1.3rem; }
li { margin-bottom: .45rem; }
li::marker { color: var(--soft); }
li p { margin-bottom: .2rem; }
a { color: var(--accent); text-underline-offset: .15em; }
code { font: .85em ui-monospace, Menlo, Consolas, monospace; }
b, strong { font-weight: 600; }
section { margin-top: 2.6rem; padding-top: 1.3rem; border-top: 1px solid var(--rule); }
blockquote { padding-inline-start: 1rem; border-inline-start: 2px solid var(--mark); font: 1.06rem/1.55 var(--serif); }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-top: 2.4rem; font-size: .85rem; }
nav a { color: var(--soft); }

.prose { white-space: pre-line; }
.soft, figcaption { color: var(--soft); font-size: .9rem; }
.eyebrow { color: var(--accent); font-size: .8rem; font-weight: 600; margin: 0; }
.eyebrow:lang(en) { letter-spacing: .07em; text-transform: uppercase; }
.notice { margin: 0 0 1.2rem; padding: .8rem 1rem; background: var(--warn-wash); border-inline-start: 3px solid var(--warn); }
.notice > :last-child, .panel > :last-child { margin-bottom: 0; }
.notice b { color: var(--warn); }
.panel { margin: 1.2rem 0; padding: 1rem 1.2rem; background: var(--wash); border-radius: 4px; }
.panel > h3:first-child { margin-top: 0; }
.tag { display: inline-block; padding: .1rem .45rem; border-radius: 3px; background: var(--wash); color: var(--soft); font: 500 .78rem var(--sans); }
.tag.warn { background: var(--warn-wash); color: var(--warn); }
.tag.good { background: var(--accent-wash); color: var(--accent); }
.badge {
  display: inline-block; flex: none; min-width: 1.45rem; padding: 0 .3rem; border: 1px solid var(--mark); border-radius: 4px;
  font: 600 .8rem/1.3rem var(--sans); text-align: center; color: var(--ink);
}
p > .badge:first-child, .head .badge { margin-inline-end: .2rem; }
.badge.lead { background: var(--accent); border-color: var(--accent); color: var(--paper); }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.facts > div { display: grid; grid-template-columns: 10.5rem 1fr; gap: 0 1rem; margin-bottom: .55rem; }
dt { color: var(--soft); font-size: .9rem; padding-top: .08rem; }
dd { margin: 0; }
dd > :last-child, dd li:last-child { margin-bottom: 0; }
.figures { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 1.2rem; margin: 1.4rem 0; }
.figures > div { padding-top: .5rem; border-top: 2px solid var(--ink); }
.figures .soft { display: block; }
.figures b { display: block; font: 600 1.8rem/1.25 var(--serif); }

table { width: 100%; margin: .4rem 0 1rem; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
caption { padding-bottom: .3rem; font-weight: 600; text-align: start; }
th, td { padding: .45rem .5rem; border-bottom: 1px solid var(--rule); text-align: start; vertical-align: top; font-weight: 400; }
tr > :first-child { padding-inline-start: 0; }
thead th { color: var(--soft); font-size: .82rem; vertical-align: bottom; }
.stacks :is(th, td) { overflow-wrap: break-word; }
.numeric tr > :not(:first-child) { text-align: end; overflow-wrap: normal; }
.numeric td:not(:first-child) { white-space: nowrap; }
.scroll { overflow-x: auto; }

details { border-top: 1px solid var(--rule); }
summary { padding: .7rem 0; cursor: pointer; }
summary::marker { color: var(--mark); }
details[open] { padding-bottom: .7rem; }

.chart { margin: .8rem 0 1rem; padding: 0; list-style: none; }
.chart > li { margin-bottom: .9rem; }
.chart .head { display: flex; gap: 1rem; justify-content: space-between; align-items: baseline; margin: 0; font-size: .95rem; }
.chart .head > b { flex: none; font-variant-numeric: tabular-nums; }
.chart svg { display: block; width: 100%; height: 16px; overflow: visible; color: var(--mark); }
.chart svg.lead { color: var(--accent); }
.chart .track { fill: var(--wash); }
.chart .zero { stroke: var(--soft); stroke-dasharray: 2 2; }
.chart .hollow { fill: var(--paper); stroke: currentColor; stroke-width: 2; }
.chart .soft { font-size: .82rem; margin: 0; white-space: pre-line; }
[dir=rtl] svg { transform: scaleX(-1); }

@media screen and (max-width: 40rem) {
  main { padding: 1.6rem 1.1rem 3rem; }
  h1 { font-size: 1.4rem; }
  h2 { font-size: 1.25rem; }
  .panel { padding: .9rem; }
  .facts > div { display: block; }
  .figures { gap: .8rem; }
  .figures b { font-size: 1.3rem; }
  .figures :is(dt, .soft) { font-size: .78rem; line-height: 1.35; }
  .figures > div { display: grid; grid-row: span 2; grid-template-rows: subgrid; gap: .1rem; }
  .stacks thead { display: none; }
  .stacks :is(tbody, tr, td) { display: block; }
  .stacks tr { padding: .5rem 0; border-bottom: 1px solid var(--rule); }
  .stacks td { padding: .15rem 0; border: 0; }
  .stacks td::before { content: attr(data-label); display: block; color: var(--soft); font-size: .78rem; }
  table.stacks { table-layout: fixed; }
  .numeric { font-size: .8rem; }
  .numeric :is(th, td) { padding-inline: .2rem; }
  .numeric tr > :first-child { min-width: 4.5rem; }
  .numeric:has(th:nth-child(6)) { font-size: .74rem; }
  .numeric:has(th:nth-child(6)) thead th { font-size: inherit; }
  .numeric:has(th:nth-child(6)) tr > :first-child { min-width: 3.5rem; }
}
@page { margin: 18mm 16mm; }
@media print {
  :root { color-scheme: light; --paper: #fff; font-size: 10pt; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  main { max-width: none; padding: 0; }
  nav { display: none; }
  h2, h3, h4, summary, h2 + .soft, h3 + .soft { break-after: avoid; }
  li, tr, figure, blockquote, .figures, .notice, .facts > div { break-inside: avoid; }
  summary { list-style: none; }
  details::details-content { content-visibility: visible; }
  .scroll { overflow: visible; }
}
`;
