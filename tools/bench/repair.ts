import { moveFrom, moveTo } from '../../src/chess/move';
import { makeSan } from '../../src/chess/notation/san';
import { readPgnFile } from '../../src/node/files/pgn-file';
import type { Fix, Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { searchRepairs } from '../../src/pgn/repair/search';
import { hasErrors } from '../../src/pgn/tree';
import { applyEdits } from '../../src/text/edit';
import { Random } from '../random';
import { tournamentGames } from './corpus';
import { type Pick, SLIPS, type Slip } from './slips';

const GAMES = 500;
const MIN_PLIES = 20;
const ATTEMPTS = 1000;

interface Trial {
  readonly slip: string;
  /** Where the true game stands among the offers, from 1; 0 if it is absent. */
  readonly rank: number;
  readonly firstReads: boolean;
  readonly totalMs: number;
  readonly sliceMs: number;
}

/** Numbered afresh, as on a printed sheet, so the numbers never give away a skipped move. */
const sheetOf = (moves: readonly string[]): string =>
  `${moves.map((san, ply) => (ply % 2 === 0 ? `${ply / 2 + 1}. ${san}` : san)).join(' ')} *`;

const movesOf = (game: Game): string => game.mainLine.moves.map(({ move }) => move).join();

function otherTwin(game: Game): Slip {
  return (moves, at) => {
    const node = game.mainLine.moves[at];
    const role = node?.before.pieceAt(moveFrom(node.move))?.role;
    if (!node || (role !== 'rook' && role !== 'knight')) return undefined;
    const twin = node.before.legalMovesTo(role, moveTo(node.move)).find((move) => move !== node.move);
    return twin === undefined ? undefined : moves.with(at, makeSan(node.before, twin));
  };
}

/** A slip that leaves the whole game legal can't be noticed, so another place is drawn. */
function corrupt(game: Game, slip: Slip, pick: Pick, keepsMarks: boolean): Game | undefined {
  const moves = game.mainLine.moves.map(({ start, end }) => game.text.slice(start, end));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const slipped = slip(moves, pick(moves.length), pick);
    const broken =
      slipped && parseGame(sheetOf(keepsMarks ? slipped : slipped.map((san) => san.replace(/[x+#]/g, ''))));
    if (broken && hasErrors(broken)) return broken;
  }
  return undefined;
}

function measure(slip: string, original: Game, broken: Game): Trial {
  const problem = broken.problems.find(({ severity }) => severity === 'error');
  const search = problem && searchRepairs(broken, problem);
  let repairs: Fix[] | undefined = search ? undefined : [];
  let [totalMs, sliceMs] = [0, 0];
  while (!repairs) {
    const started = performance.now();
    const step = search?.next();
    totalMs += performance.now() - started;
    sliceMs = Math.max(sliceMs, performance.now() - started);
    if (step?.done) repairs = step.value;
  }
  const repaired = repairs.map(({ edits }) => parseGame(applyEdits(broken.text, edits)));
  const rank = 1 + repaired.findIndex((game) => !hasErrors(game) && movesOf(game) === movesOf(original));
  return { slip, rank, firstReads: repaired[0] !== undefined && !hasErrors(repaired[0]), totalMs, sliceMs };
}

async function runTrials(keepsMarks: boolean): Promise<Trial[]> {
  const random = new Random(1);
  const pick: Pick = (count) => random.between(0, count - 1);
  const trials: Trial[] = [];
  for await (const { text } of readPgnFile(tournamentGames())) {
    const game = parseGame(text);
    const slips = Object.entries({ 'the wrong rook or knight': otherTwin(game), ...SLIPS });
    const [name, slip] = slips[trials.length % slips.length] ?? [];
    const broken = slip && game.mainLine.moves.length >= MIN_PLIES && corrupt(game, slip, pick, keepsMarks);
    if (name && broken) trials.push(measure(name, game, broken));
    if (trials.length === GAMES) break;
  }
  return trials;
}

function rowOf(trials: readonly Trial[]): Record<string, number> {
  const percent = (holds: (trial: Trial) => boolean): number =>
    Math.round((1000 * trials.filter(holds).length) / trials.length) / 10;
  return {
    games: trials.length,
    'first offer %': percent(({ rank }) => rank === 1),
    'any offer %': percent(({ rank }) => rank > 0),
    'first reads to the end %': percent(({ firstReads }) => firstReads),
  };
}

/** Miscopies one move in each of 500 real games, and counts how often the first repair is the game as it was played. */
export async function run(): Promise<void> {
  const trials = await runTrials(true);
  const kinds = [...new Set(trials.map(({ slip }) => slip))];
  console.table({
    ...Object.fromEntries(kinds.map((kind) => [kind, rowOf(trials.filter(({ slip }) => slip === kind))])),
    all: rowOf(trials),
    'all, written without x, + and #': rowOf(await runTrials(false)),
  });
  const times = trials.map(({ totalMs }) => totalMs).sort((a, b) => a - b);
  const [median = 0, longest = 0] = [times[times.length >> 1], times.at(-1)];
  const slice = Math.max(...trials.map(({ sliceMs }) => sliceMs));
  console.log(
    `Search: median ${median.toFixed(0)} ms, longest ${longest.toFixed(0)} ms, longest slice ${slice.toFixed(0)} ms`,
  );
}
