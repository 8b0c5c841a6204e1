// How often the words for a best move of the Strategic Test Suite name the theme under which its authors filed it.
// tsx tools/bench/themes.ts [--half fit|report] [--list THEME]

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Effect } from '../../src/analysis/explain/position/effects';
import { describeBestMove } from '../../src/analysis/explain/position/explanation/best-move';
import { parseEpd } from '../../src/chess/fen/epd';
import { makeFen } from '../../src/chess/fen/fen';
import { historyFrom } from '../../src/chess/history';
import { readMove } from '../../src/chess/notation/read-move';
import { makeNumberedLine } from '../../src/chess/notation/san';
import type { Engine } from '../../src/engine/engine';
import { createEngine } from '../../src/node/create-engine';
import { build } from '../build';
import { runAsScript, WORKER_PATH } from '../script';
import { corpusFile } from './corpus';
import { HALVES } from './lichess-games';

const POSITIONS_A_THEME = 100;
const NODES = 30_000;

/** In the suite's order, with the kinds that count as naming each. */
const THEMES: readonly (readonly [name: string, kinds: readonly (Effect['kind'] | 'recapture')[]])[] = [
  ['Undermining', ['undermining', 'pawn-break']],
  ['Open files and diagonals', ['takes-file', 'doubled-rooks', 'opens-file', 'takes-diagonal']],
  ['Knight outposts', ['takes-outpost', 'heads-for-outpost', 'regrouping', 'centralization']],
  ['Square vacancy', ['takes-outpost', 'invasion', 'centralization']],
  ['Bishop against knight', ['trade', 'offers-trade']],
  ['Recapturing', ['recapture']],
  ['Offer of simplification', ['offers-trade']],
  ['Kingside pawns', ['pawn-storm', 'gains-space', 'pawn-break', 'undermining']],
  ['Queenside pawns', ['pawn-storm', 'gains-space', 'pawn-break', 'undermining', 'passed-pawn-push']],
  ['Simplification', ['trade']],
  ['King activity', ['king-march', 'king-to-safety']],
  ['Centre control', ['centralization', 'central-pawn']],
  ['Pawn play in the centre', ['central-pawn', 'pawn-break', 'undermining']],
  ['Seventh rank', ['rook-to-seventh']],
  ['Avoiding a trade', ['avoids-trade']],
];

async function describe(text: string, engine: Engine) {
  const epd = parseEpd(text);
  const read = 'error' in epd ? epd : readMove(epd.position, /bm ([^ ;]+)/.exec(text)?.[1] ?? '');
  if ('error' in epd || 'error' in read) throw new Error(`Cannot read ${text}`);
  const history = historyFrom(epd.position);
  const [line] = (await engine.search({ ...history, limits: { nodes: NODES }, searchMoves: [read.move], fresh: true }))
    .lines;
  if (!line) throw new Error(`No line for ${text}`);
  return { fen: makeFen(epd.position), ...describeBestMove({ history, lines: [line] }, undefined, makeNumberedLine) };
}

export async function run(args: string[] = []): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { half: { type: 'string', default: 'report' }, list: { type: 'string' } },
  });
  const tests = readFileSync(corpusFile('suites', 'STS1-STS15_LAN_v3.epd'), 'utf8').trim().split('\n');
  const engine = createEngine({ workerPath: WORKER_PATH, hashMb: 1 });
  const results: (Awaited<ReturnType<typeof describe>> & { theme: number })[] = [];
  try {
    for (const [index, text] of tests.entries()) {
      if (HALVES[index % 2] === values.half)
        results.push({ theme: Math.floor(index / POSITIONS_A_THEME), ...(await describe(text, engine)) });
    }
  } finally {
    await engine.dispose();
  }

  const names = (theme: number, { kinds }: (typeof results)[number]): boolean =>
    THEMES[theme]?.[1].some((kind) => kinds.includes(kind)) ?? false;
  const share = (hits: readonly boolean[]): string =>
    `${Math.round((100 * hits.filter(Boolean).length) / hits.length)}%`.padStart(6);
  console.log(`${'Theme'.padEnd(26)} named  named for the other themes' moves`);
  THEMES.forEach(([name], theme) => {
    const [own = [], others = []] = [true, false].map((isOwn) =>
      results.filter((each) => (each.theme === theme) === isOwn),
    );
    console.log(
      `${name.padEnd(26)}${[own, others].map((some) => share(some.map((each) => names(theme, each)))).join(' ')}`,
    );
    if (!values.list || !name.includes(values.list)) return;
    for (const each of own) if (!names(theme, each)) console.log(`  ${each.fen}  ${each.text}`);
  });
  console.log(`${`All ${results.length}`.padEnd(26)}${share(results.map((each) => names(each.theme, each)))}`);
  console.log(`${'Nothing said'.padEnd(26)}${share(results.map(({ kinds }) => kinds.length === 0))}`);
}

runAsScript(__filename, (args) => build().then(() => run(args)));
