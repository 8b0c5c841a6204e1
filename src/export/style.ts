/** The look of an exported page, on a screen and on paper. */
export const STYLE = `
:root { color-scheme: light dark; --ink: #1f1d1a; --faint: #625d55; --paper: #fffefb; --rule: #ddd8ce; --accent: #1a5fb4; --wash: #f2eee5 }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6e2da; --faint: #aaa49a; --paper: #1c1b19; --rule: #3d3a35; --accent: #8cb8f0; --wash: #2b2926 }
}
* { box-sizing: border-box }
body { max-width: 64rem; margin: 0 auto; padding: 1.5rem; color: var(--ink); background: var(--paper); font: 17px/1.55 Georgia, "DejaVu Serif", serif; overflow-wrap: break-word }
body > svg { position: absolute }
h1, h2, h3, h4 { line-height: 1.25; break-after: avoid }
a, summary { color: var(--accent) }
summary, button, [data-move] { cursor: pointer }
summary { width: fit-content }
button { padding: .3em .9em; border: 1px solid var(--rule); border-radius: 4px; color: inherit; background: var(--wash); font: 15px system-ui, sans-serif }
pre { padding: .75em; background: var(--wash); white-space: pre-wrap }
blockquote { margin-left: 0; padding-left: 1em; border-left: 3px solid var(--rule) }
table { border-collapse: collapse }
td, th { padding: .2em .7em; border: 1px solid var(--rule) }
img { max-width: 100% }
footer, figcaption, .detail { color: var(--faint); font: 14px/1.4 system-ui, sans-serif }
footer { margin-top: 3rem }
.tools { margin: .75rem 0 }

article { display: grid; grid-template-columns: minmax(14rem, 22rem) minmax(0, 1fr); gap: .9rem 2rem; align-items: start; margin: 2rem 0; padding-top: 1rem; border-top: 1px solid var(--rule); outline-offset: .5rem }
section { margin: 2rem 0; padding-top: 1rem; border-top: 1px solid var(--rule) }
article header { grid-column: 1 / -1 }
article h2, section h2 { margin: 0 0 .2rem; font-size: 1.3rem }
.detail { margin: 0 }
.board { position: sticky; top: 1rem; background: var(--paper) }
.board figure { width: auto; margin: 0 }
.board nav { display: flex; gap: .4rem; margin-top: .4rem }
.board button { flex: 1 }
figure { width: 17rem; max-width: 100%; margin: .9rem 0; break-inside: avoid }
figure svg { display: block; width: 100%; height: auto }
figcaption { margin-top: .3rem }
.diagrams { display: flex; flex-wrap: wrap; gap: 0 1.5rem }
.moves { margin: 0 0 .5rem }
.aside { margin-left: .3rem; padding-left: .8rem; border-left: 2px solid var(--rule); font-size: .94em }
.main, .variation { color: inherit; white-space: nowrap }
.main { font-weight: bold }
[data-move] { border-radius: 3px }
[data-move]:hover { background: var(--wash) }
[data-move].current { color: var(--paper); background: var(--accent); box-shadow: 0 0 0 2px var(--accent) }
.problem { padding: .5em .9em; border-left: 3px solid #c0392b; background: var(--wash) }
.on-paper { display: none }

@media screen and (max-width: 42rem) {
  article { display: block }
  .board { top: 0; padding: .5rem 0 }
  .board figure, .board nav { width: min(100%, 38vh); margin-inline: auto }
  [data-move] { scroll-margin-top: 55vh }
}

@media print {
  @page { margin: 16mm }
  body { max-width: none; padding: 0; background: none; font-size: 10pt; line-height: 1.4 }
  figcaption, .detail, footer { font-size: 8pt }
  .tools, .board nav, .game .board, details:not([open]) { display: none }
  .on-paper { display: block }
  article, section { display: block; margin: 5mm 0; padding-top: 3mm }
  article h2, section h2 { font-size: 12pt }
  article header { margin-bottom: 2mm; break-inside: avoid; break-after: avoid }
  .game .text { columns: 2; column-gap: 8mm }
  figure, .board figure { width: 56mm; margin: 2mm auto; text-align: center }
  .board { position: static; background: none }
  .puzzle { display: inline-block; width: 50%; margin: 2mm 0; padding-right: 8mm; vertical-align: top }
  .puzzle:has(details[open] .aside), .puzzle:has(details[open] figure) { display: block; width: auto }
  summary { color: inherit; font-weight: bold; list-style: none }
}
`;
