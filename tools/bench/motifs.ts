// How often the mistake that starts a Lichess puzzle gets the puzzle's theme among its motifs.
// tsx tools/bench/motifs.ts [--half fit|report] [--each N] [--list]

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { EFFORTS } from '../../src/analysis/assess/effort';
import { reviewGame } from '../../src/analysis/assess/review-game';
import type { ReasonKind } from '../../src/analysis/explain/reason';
import { positionOf } from '../../src/chess/fen/fen';
import { type Move, parseUci } from '../../src/chess/move';
import { makeSan } from '../../src/chess/notation/san';
import { createBatchEngines } from '../../src/node/create-engine';
import { parseGame } from '../../src/pgn/read/parse';
import { build } from '../build';
import { runAsScript, WORKER_PATH } from '../script';
import { corpusFile } from './corpus';
import { HALVES, spread } from './lichess-games';

/** Lichess's themes, and the kinds that name each. */
const THEMES: Readonly<Record<string, readonly ReasonKind[]>> = {
  fork: ['fork'],
  pin: ['pin'],
  skewer: ['skewer'],
  discoveredAttack: ['discovered-attack', 'discovered-check', 'double-check'],
  doubleCheck: ['double-check'],
  hangingPiece: ['hanging'],
  trappedPiece: ['trapped'],
  backRankMate: ['back-rank'],
  capturingDefender: ['removed-defender'],
  deflection: ['removed-defender', 'overloaded'],
  attraction: ['attraction'],
  interference: ['interference'],
  intermezzo: ['in-between-move'],
  clearance: ['clearance'],
  promotion: ['promotion'],
  zugzwang: ['zugzwang'],
};

interface Puzzle {
  /** Before the mistake. */
  readonly fen: string;
  readonly mistake: string;
  /** The kinds that name any of its themes. */
  readonly tagged: readonly ReasonKind[];
}

/** The detectors were developed on the `fit` half. */
function puzzlesOf(theme: string, half: string, count: number): Puzzle[] {
  const rows = readFileSync(corpusFile('..', 'datasets', 'puzzles-by-theme.csv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  const puzzles = rows.flatMap((row, index) => {
    const [, , fen = '', mistake = '', , themes = ''] = row.split(',');
    const names = themes.split(' ');
    if (HALVES[index % 2] !== half || !names.includes(theme)) return [];
    return [{ fen, mistake, tagged: names.flatMap((name) => THEMES[name] ?? []) }];
  });
  return spread(puzzles, count);
}

export async function run(args: string[] = []): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { half: text, each: text, list: { type: 'boolean' } } });
  const pool = createBatchEngines({ workerPath: WORKER_PATH });
  const total = { puzzles: 0, judged: 0, named: 0, first: 0, motifs: 0, themed: 0, tagged: 0 };
  const themed = new Set(Object.values(THEMES).flat());
  try {
    for (const [theme, kinds] of Object.entries(THEMES)) {
      const puzzles = puzzlesOf(theme, values.half ?? 'report', Number(values.each ?? 50));
      const reasons = await Promise.all(
        puzzles.map(async ({ fen, mistake, tagged }) => {
          const position = positionOf(fen);
          const san = makeSan(position, parseUci(position.legalMoves(), mistake) as Move);
          const { reason } =
            (await reviewGame(parseGame(`[FEN "${fen}"]\n${san} *`), pool, { limits: EFFORTS.normal })).moves[0] ?? {};
          if (values.list && !reason?.motifs?.some((kind) => kinds.includes(kind)))
            console.log(`  ${fen}  ${san}: ${reason?.text}`);
          const motifs = reason?.motifs ?? [];
          total.themed += motifs.filter((kind) => themed.has(kind)).length;
          total.tagged += motifs.filter((kind) => tagged.includes(kind)).length;
          return motifs;
        }),
      );
      const named = reasons.filter((motifs) => motifs.some((kind) => kinds.includes(kind))).length;
      const judged = reasons.filter((motifs) => motifs.length > 0).length;
      console.log(`${theme.padEnd(18)} ${named}/${puzzles.length}, of which ${judged} got a verdict`);
      total.puzzles += puzzles.length;
      total.judged += judged;
      total.named += named;
      total.first += reasons.filter(([kind]) => kind && kinds.includes(kind)).length;
      total.motifs += reasons.flat().length;
    }
  } finally {
    await pool.dispose();
  }
  const percent = (count: number): string => `${((100 * count) / total.puzzles).toFixed(1)}%`;
  console.log(
    `${total.puzzles} puzzles: theme among the motifs ${percent(total.named)}, as the kind ${percent(total.first)}`,
  );
  console.log(
    `${total.judged} got a verdict, and ${((100 * total.named) / total.judged).toFixed(1)}% of those their theme`,
  );
  console.log(`Motifs for each puzzle: ${(total.motifs / total.puzzles).toFixed(2)}`);
  // Naming more always finds more themes, and this shows the price.
  console.log(
    `Of the ${total.themed} that are themes, Lichess has ${((100 * total.tagged) / total.themed).toFixed(1)}% too`,
  );
}

runAsScript(__filename, (args) => build().then(() => run(args)));
