// The styles and the script of the insights' page.

/** Surfaces and text come from the editor's theme. The verdicts have the colours that they have on the board. */
export const STYLE = `
body {
  --page: var(--vscode-editor-background);
  --text: var(--vscode-foreground);
  --muted: color-mix(in srgb, var(--text) 82%, var(--page));
  --card: color-mix(in srgb, var(--text) 4%, var(--page));
  --rule: var(--vscode-contrastBorder, color-mix(in srgb, var(--text) 14%, var(--page)));
  --hover: color-mix(in srgb, var(--text) 9%, transparent);
  --accent: var(--vscode-textLink-foreground);
  --inaccuracy: #6cbcf0; --mistake: #f0b341; --blunder: #ff8f87;
  color: var(--text); background: var(--page); line-height: 1.45; padding: 0 20px;
  color-scheme: dark; forced-color-adjust: none;
}
body.vscode-light, body.vscode-high-contrast-light {
  --muted: color-mix(in srgb, var(--text) 90%, var(--page));
  --inaccuracy: #0b5f9c; --mistake: #8a5300; --blunder: #b81d15;
  color-scheme: light;
}
body > svg { position: absolute; }
main { max-width: 1120px; margin: 0 auto; padding: 20px 0 32px; overflow-wrap: anywhere; }
header { display: flex; flex-wrap: wrap; gap: 8px 24px; justify-content: space-between; align-items: center; }
h1 { font-size: 1.8em; margin: 0; }
h2 { font-size: 1.15em; margin: 24px 0 8px; }
h3 { font-size: 1.1em; margin: 0; }
p { margin: 4px 0; }
footer { margin-top: 28px; padding-top: 10px; border-top: 1px solid var(--rule); }
footer, small, .muted, .heads { color: var(--muted); }
button { font: inherit; color: inherit; background: none; border: 0; text-align: left; }
button, summary, [data-move], [data-opens] { cursor: pointer; }
:focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: -1px; }
.action {
  padding: 5px 12px; border-radius: 3px; border: 1px solid var(--vscode-button-border, transparent);
  color: var(--vscode-button-foreground); background: var(--vscode-button-background);
}
.action:hover { background: var(--vscode-button-hoverBackground); }

.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(270px, 100%), 1fr)); gap: 14px; }
article { display: grid; grid-row: span 6; grid-template-rows: subgrid; gap: 0; padding: 14px 16px 10px;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--card); }
.cost { font-size: 1.35em; font-weight: 600; color: var(--blunder); margin-top: 0; }
.example { display: grid; grid-template-columns: min(150px, 50%) 1fr; gap: 6px; align-items: start; margin: 8px 0; }
.example svg { display: block; width: 100%; height: auto; border-radius: 3px; }
.lessons .action, li > .action { margin: 4px 0 10px; padding: 3px 10px; }
article summary { color: var(--accent); }

.tables { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 0 40px; }
.row { display: grid; grid-template-columns: minmax(0, 1fr) var(--columns); gap: 4px;
  align-items: center; padding: 5px 6px; }
.row > span + span { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.heads { border-bottom: 1px solid var(--rule); align-items: end; }
summary.row:hover, [open] > summary.row, .move:hover { background: var(--hover); }
summary.row:hover .label { color: var(--accent); }
.legend { display: flex; flex-wrap: wrap; gap: 0 8px; font-size: .85em; }
.legend i { display: inline-block; width: 8px; height: 8px; margin-right: 3px; border-radius: 2px; }
.bar { display: flex; gap: 1px; height: 7px; margin-top: 2px; }
.bar i { border-radius: 2px; }
.tentative { opacity: .4; }
i.win { background: #3a9a2a; }
i.draw { background: #979797; }
i.rest { background: var(--rule); }
i.loss, i.blunder { background: #dc3c34; }
i.mistake { background: #e08c00; }
i.inaccuracy { background: #2b93d6; }
.spoken { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }

ul { list-style: none; margin: 2px 0 8px; padding: 0 0 0 6px; max-height: 280px; overflow-y: auto;
  border-left: 2px solid var(--rule); }
.move { display: block; width: 100%; padding: 3px 6px; border-radius: 3px; }
.move small { display: block; }
time { white-space: nowrap; }
b { color: var(--accent); white-space: nowrap; }
b.inaccuracy { color: var(--inaccuracy); }
b.mistake { color: var(--mistake); }
b.blunder { color: var(--blunder); }

.chart { display: block; width: 100%; margin: 6px 0; }
.chart text { fill: var(--muted); font-size: 12px; }
.chart .value { fill: var(--text); text-anchor: middle; font-weight: 600; }
.chart .grid { stroke: var(--rule); }
.chart rect { fill: var(--text); opacity: .16; }
.chart g:hover rect { opacity: .3; }
.chart circle { fill: var(--accent); }
.chart polyline { fill: none; stroke: var(--accent); stroke-width: 2; pointer-events: none; }
`;

/** It sends each `PageMessage`, and is answered with the HTML of a list. */
export const SCRIPT = `
const host = acquireVsCodeApi();
const listOf = (figure) => document.querySelector('[data-list="' + Number(figure) + '"]');
const save = (scroll) => host.setState({ ...JSON.parse(document.body.dataset.tab), scroll });
const { scroll = 0 } = host.getState() ?? {};
save(scroll);
if (document.querySelector('header')) {
  scrollTo(0, scroll);
  addEventListener('scrollend', () => save(scrollY));
}
document.addEventListener('toggle', ({ target }) => {
  if (!target.querySelector('li')) host.postMessage({ type: 'list', figure: Number(target.dataset.list) });
}, true);
document.addEventListener('click', ({ target }) => {
  const { figure, move, opens, drill } = target.closest('[data-move], [data-opens], [data-drill]')?.dataset ?? {};
  if (move) host.postMessage({ type: 'open', figure: Number(figure), move: Number(move) });
  if (drill !== undefined) host.postMessage({ type: 'drill', figure: drill ? Number(drill) : undefined });
  if (opens) Object.assign(listOf(opens), { open: true }).querySelector('summary').focus();
});
addEventListener('message', ({ data }) => {
  listOf(data.figure).querySelector('ul').innerHTML = data.html;
});
`;
