/** What the council's report adds to the shared style sheet. */
export const REPORT_STYLE = `
#verdict { margin-top: 1.4rem; padding-top: 0; border: 0; }
#verdict > h2 { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.recommendation { padding: 1.2rem 1.4rem .7rem; background: var(--accent-wash); border-inline-start: 3px solid var(--accent); }
.recommendation .pick { color: var(--accent); font-weight: 600; margin-bottom: .5rem; }
.recommendation .prose { font-family: var(--serif); font-size: 1.22rem; }
#verdict .facts > div { margin-bottom: .9rem; }
.statement { margin-bottom: 1rem; }
.statement > .soft { margin-bottom: .25rem; }
.statement :is(blockquote, .prose:last-child) { margin-bottom: .2rem; }
.statement details { padding: 0; border: 0; font-size: .94rem; }
.statement summary { padding: .3rem 0; color: var(--soft); font-size: .9rem; }
.citation { margin: 1rem 0 1.3rem; }
.citation blockquote { border-color: var(--accent); margin-bottom: .4rem; }
.citation p { margin-bottom: .2rem; }
cite { color: var(--accent); font: 500 .85rem var(--sans); }
.folds { margin-top: 1.6rem; }
.by-option { display: grid; grid-template-columns: repeat(auto-fill, minmax(7.6rem, 1fr)); gap: .3rem .5rem; font-size: .92rem; }
.scenario { padding-top: .6rem; border-top: 1px solid var(--rule); }
.scenario p { margin-bottom: .4rem; }
.ranking li { margin: 0; }
summary .badge { margin-inline: .4rem; }

.grids { display: flex; flex-wrap: wrap; gap: 0 2.5rem; margin-top: 1.6rem; }
.grids > div { flex: 1 1 19rem; break-inside: avoid; }
.grid tr > * { height: 2.3rem; padding: .2rem .1rem; vertical-align: middle; }
.grid tr > :not(:first-child) { width: 2.3rem; text-align: center; white-space: nowrap; }
.grid tr > :first-child { min-width: 6rem; }
.grid td b { display: block; min-width: 1.8rem; padding: .15rem 0; border: 1px solid var(--mark); border-radius: 1rem; font-size: .82rem; }
.grid td b.lead { background: var(--accent); border-color: var(--accent); color: var(--paper); }
.grid tfoot tr > * { border: 0; font-weight: 600; }

.graph { display: grid; grid-template-columns: 3fr 1.3fr auto 1.6fr 4fr; margin: 1rem 0; font-size: .82rem; line-height: 1.35; }
.graph.picks-only { grid-template-columns: 3fr 2fr auto; }
.graph ul { display: grid; grid-auto-rows: 1fr; margin: 0; padding: 0; }
.graph li { display: flex; gap: .5rem; align-items: center; margin: 0; padding: .45rem 0; }
.graph .options li { justify-content: end; text-align: end; }
.graph .node { position: relative; flex: 1; max-width: 9rem; padding: .35rem .6rem; border: 1px solid var(--mark); border-radius: 4px; font-weight: 600; text-align: center; }
.badge.round { border-radius: 1rem; }
.lines { position: relative; }
.lines svg { position: absolute; width: 100%; height: 100%; }
.lines path { fill: none; stroke: var(--mark); stroke-width: 1.2; vector-effect: non-scaling-stroke; }
.lines .lead { stroke: var(--accent); stroke-width: 2; }
.lines .given-up { stroke-dasharray: 4 4; }
.graph-key { display: none; }
@media screen and (max-width: 40rem) {
  .recommendation { padding: .9rem 1rem .4rem; }
  .recommendation .prose { font-size: 1.08rem; }
  .graph { grid-template-columns: auto 1fr auto 1fr auto; }
  .graph.picks-only { grid-template-columns: auto 1fr auto; }
  .graph .label { display: none; }
  .graph-key { display: block; }
}
`;
