import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { type ReviewOptions, reviewGame } from '../../../src/analysis/assess/review-game';
import { readReview } from '../../../src/analysis/read-review';
import { judgeMove } from '../../../src/analysis/verdict';
import type { Position } from '../../../src/chess/position';
import type { Limits, SearchRequest } from '../../../src/engine/engine';
import { EnginePool, type LentEngine } from '../../../src/engine/pool';
import { createBatchEngines } from '../../../src/node/create-engine';
import { parseGame } from '../../../src/pgn/read/parse';
import { WORKER_PATH } from '../../engines';
import { describeShared, sharedPath } from '../../shared-data';
import { annotatedBy, engineFrom, erraticEngine, poolOf, readMoves, scriptedEngine } from '../mock-engines';

const builtIn = createBatchEngines({ workerPath: WORKER_PATH }, 1);
afterAll(() => builtIn.dispose());

const review = (text: string, engine: LentEngine | EnginePool, options: Partial<ReviewOptions> = {}) =>
  reviewGame(parseGame(text), engine instanceof EnginePool ? engine : poolOf(engine), {
    limits: EFFORTS.normal,
    ...options,
  });

/** Such as `{ 3: 'blunder' }`, by ply. */
async function verdictsOf(...args: Parameters<typeof review>) {
  const { moves } = await review(...args);
  return Object.fromEntries(moves.flatMap(({ verdict }, index) => (verdict ? [[index + 1, verdict]] : [])));
}

const placeOf = ({ fullmoves, turn }: Position): string => `${fullmoves} ${turn}`;

/** It always prefers the first legal move that it may play. */
const engineScoring = (cpOf: (place: string, request: SearchRequest) => number) =>
  engineFrom((position, request) => ({
    score: { cp: cpOf(placeOf(position), request) },
    moves: (request.searchMoves ?? position.legalMoves()).slice(0, 1),
  }));

const FIRST = EFFORTS.normal.nodes;
const OFF_BOOK = '1. h3 a6 2. Rh2 Ra7 3. Nc3 Nf6 *';
const OPERA = readFileSync('samples/opera-game.pgn', 'utf8');

describe('a move that looks bad', () => {
  test.each<[Limits, Limits]>([
    [{ nodes: 100 }, { nodes: 400 }],
    [{ movetimeMs: 10 }, { movetimeMs: 40 }],
    [{ depth: 4 }, { depth: 7 }],
  ])('is searched again, from %j to %j, and that can clear it', async (first, second) => {
    const again: string[] = [];
    const engine = engineScoring((place, { limits }) => {
      const isSecond = JSON.stringify(limits) === JSON.stringify(second);
      if (isSecond) again.push(place);
      return !isSecond && place === '3 black' ? -300 : 15;
    });
    expect(await verdictsOf(OFF_BOOK, engine, { limits: first })).toEqual({});
    expect(again).toEqual(['4 white', '3 black']);
  });

  test.each([
    [-32, { 5: 'inaccuracy' }],
    [-20, {}],
  ])('only in a second search, and goes from 15 to %i in the first, gives %j', async (first, verdicts) => {
    const engine = engineScoring((place, { limits, searchMoves }) =>
      place === (searchMoves ? '3 white' : '3 black') ? (limits.nodes === FIRST ? first : -70) : 15,
    );
    expect(await verdictsOf('1. h3 a6 2. Rh2 Ra7 3. Nc3 *', engine)).toEqual(verdicts);
  });

  test('is marked only if it is also worse when both moves are searched from one position', async () => {
    const scoring = (played: number) =>
      engineScoring((place, { searchMoves }) =>
        searchMoves ? played : place >= '3 black' && place !== '3 white' ? -200 : 15,
      );
    expect(await verdictsOf(OFF_BOOK, scoring(-200))).toEqual({ 5: 'blunder' });
    expect(await verdictsOf(OFF_BOOK, scoring(0))).toEqual({});
  });

  test('is not cleared of allowing a mate by a comparison that fails to see it', async () => {
    const engine = engineFrom((position, { searchMoves }) => ({
      score: placeOf(position) === '3 black' ? { mate: -4 } : { cp: 15 },
      moves: (searchMoves ?? position.legalMoves()).slice(0, 1),
    }));
    expect(await verdictsOf('1. h3 a6 2. Rh2 Ra7 3. Nc3 *', engine)).toEqual({ 5: 'blunder' });
  });

  test('is no inaccuracy in a named opening, but may be a blunder there', async () => {
    const dropAfterMoveTwo = engineScoring((place, { searchMoves }) => (searchMoves || place === '2 black' ? -70 : 15));
    expect(await verdictsOf('1. e4 e5 2. f4 *', dropAfterMoveTwo)).toEqual({});
    expect(await verdictsOf('1. h3 a6 2. Rh2 *', dropAfterMoveTwo)).toEqual({ 3: 'inaccuracy' });
    expect(await verdictsOf('1. f3 e5 2. g4 Qh4# 0-1', builtIn)).toMatchObject({ 3: 'blunder' });
  });

  test('is searched a third time if the second search has moved its score by a pawn', async () => {
    const sinking = (second: number) =>
      engineScoring((place, { limits: { nodes = 0 } }) => {
        return place === '3 black' ? ({ [FIRST]: -750, [4 * FIRST]: second }[nodes] ?? -1500) : -500;
      });
    const comparing = (second: number) => ({
      search: (request) => (request.searchMoves ? engineScoring(() => -1500) : sinking(second)).search(request),
    });
    expect(await verdictsOf('1. h3 a6 2. Rh2 Ra7 3. Nc3 *', comparing(-849))).toMatchObject({ 5: 'inaccuracy' });
    expect(await verdictsOf('1. h3 a6 2. Rh2 Ra7 3. Nc3 *', comparing(-850))).toMatchObject({ 5: 'mistake' });
  });

  test('is searched longest if it is a sacrifice that worked in the game', async () => {
    const seesItLate = engineScoring((place, { limits, searchMoves }) =>
      place === (searchMoves ? '3 white' : '3 black') && (limits.nodes ?? 0) < 64 * FIRST ? -300 : 15,
    );
    expect(await verdictsOf('1. e3 h6 2. h3 Rh7 3. Ba6 bxa6 *', seesItLate)).toEqual({});
    expect(await verdictsOf('1. e3 h6 2. h3 Rh7 3. Bb5 g6 *', seesItLate)).toMatchObject({ 5: 'blunder' });
  });
});

describe('who is blamed', () => {
  test("not the engine's own first choice, nor the move before it for a win that was never there", async () => {
    const engine = scriptedEngine({ '1. e4': [{ cp: 0 }, 'c5'], '1. e4 e5': [{ cp: 400 }, 'Nf3'] });
    expect(await verdictsOf('1. e4 e5 2. Nf3 *', engine)).toEqual({});
  });

  test('the move that walked into a mate which the engine saw only once it was played', async () => {
    const hopeful = scriptedEngine({ '1. f3 e5': [{ cp: 0 }, 'g4'], '1. f3 e5 2. g4': [{ mate: -1 }, 'Qh4#'] });
    const wiser = scriptedEngine({ '1. f3 e5': [{ cp: 0 }, 'e4'] });
    const { moves } = await review('1. f3 e5 2. g4 Qh4# 0-1', {
      search: (request) => (request.searchMoves ? wiser : hopeful).search(request),
    });
    expect(moves[1]?.score).toEqual({ cp: 0 });
    expect(moves[2]).toMatchObject({ verdict: 'blunder', reason: { kind: 'mate' } });
  });

  test.each([
    [5, { 5: 'inaccuracy' }],
    [6, {}],
  ])('in a game that is long lost, a mate in %i that comes into sight gives %j', async (mate, verdicts) => {
    const engine = engineFrom((position, { searchMoves }) => ({
      score:
        searchMoves || position.fullmoves + Number(position.turn === 'black') > 3 ? { mate: -mate } : { cp: -2000 },
      moves: (searchMoves ?? position.legalMoves()).slice(0, 1),
    }));
    const lost = '[FEN "7k/p7/8/8/8/8/8/7K w - - 0 1"] 1. Kh2 a5 2. Kh3 a4 3. Kh4 a3 *';
    expect(await verdictsOf(lost, engine)).toEqual(verdicts);
  });

  test('nobody for a null move', async () => {
    const engine = engineFrom((position) => ({
      score: { cp: position.fullmoves > 1 ? 500 : 15 },
      moves: readMoves(position, position.turn === 'white' ? 'a3' : 'a6'),
    }));
    expect(await verdictsOf('1. e4 -- 2. d4 *', engine)).toEqual({});
  });
});

describe('a review', () => {
  test('has just the verdicts that its scores give, and so has the text that is written from it', async () => {
    const { mainLine } = parseGame(OPERA);
    for (const calm of [2, 3, 5]) {
      const { moves } = await review(OPERA, erraticEngine(calm));
      const verdicts = moves.map(({ verdict }) => verdict);
      expect(verdicts.filter(Boolean).length).toBeGreaterThan(0);
      expect(verdicts).toEqual(
        mainLine.moves.map((node, ply) => {
          const { before, score } = moves[ply] ?? {};
          return before && score && judgeMove(node, before, score);
        }),
      );
      for (const evaluations of ['all', 'mistakes'] as const) {
        const text = await annotatedBy(erraticEngine(calm), OPERA, { evaluations });
        expect(readReview(parseGame(text)).moves.map(({ verdict }) => verdict)).toEqual(verdicts);
      }
    }
  });

  test('is the same with any number of engines, with or without variations, and after a trip through JSON', async () => {
    const three = createBatchEngines({ workerPath: WORKER_PATH }, 3);
    const text = OPERA.replace('Nf3', 'Nf3 (2. Ba6 bxa6)');
    const options = { limits: { nodes: 1000 } };
    const alone = await review(text, builtIn, options);
    const shared = await review(text, three, { ...options, variations: true }).finally(() => three.dispose());
    expect(JSON.parse(JSON.stringify(shared.moves))).toEqual(alone.moves);
    expect(shared.variations[0]?.verdict).toBe('blunder');
  });

  test('searches backwards, and clears the table only where a stretch begins', async () => {
    const requests: SearchRequest[] = [];
    const level = engineScoring((_, request) => requests.push(request) && 15);
    await review(OFF_BOOK, level);
    const sweep = requests.slice(0, 7);
    expect(sweep.map(({ start, moves }) => placeOf(start.playAll(moves))).join()).toBe(
      '4 white,3 black,3 white,2 black,2 white,1 black,1 white',
    );
    expect(sweep.map(({ fresh }) => fresh)).toEqual([true, ...Array(6).fill(false)]);
  });

  test('reports progress that only rises', async () => {
    const shares: number[] = [];
    await reviewGame(parseGame(OPERA), poolOf(erraticEngine(2)), { limits: { nodes: 1 } }, (share) =>
      shares.push(share),
    );
    expect(shares.length).toBeGreaterThan(33);
    expect(shares).toEqual(shares.toSorted((one, other) => one - other));
    expect(shares.at(-1)).toBeLessThanOrEqual(1);
  });
});

describe('with the built-in engine', () => {
  test('the move that allows mate is the blunder, and the mate has no score', async () => {
    const { moves } = await review('1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0', builtIn);
    expect(moves[5]).toMatchObject({ score: { mate: 1 }, verdict: 'blunder', reason: { kind: 'mate' } });
    expect([moves[6]?.score, moves[6]?.verdict]).toEqual([undefined, undefined]);
  });

  test('what is legal is judged in a game that has a fault', async () => {
    expect(await verdictsOf('1. e4 e5 2. Ba6 Nxa6 3. Ke4 *', builtIn)).toEqual({ 3: 'blunder' });
  });

  const WON = '[FEN "8/5ppp/7k/8/8/8/5PPP/Q5K1 w - - 0 1"] 1. Qd1 Kg6 2. Qa1 Kh6 3. Qd1 Kg6 4. Qa1 Kh6';

  test('repeating a won position for the third time is a blunder', async () => {
    const { moves } = await review(`${WON} *`, builtIn);
    expect(moves[6]).toMatchObject({ verdict: 'blunder', reason: { kind: 'repetition' } });
    expect(moves[7]).toMatchObject({ score: { cp: 0 }, isBest: true });
  });

  test.each([
    ['a repetition', `${WON} 5. Qf6+ gxf6 0-1`, 9],
    ['fifty moves', '[FEN "8/5ppp/7k/8/8/8/5PPP/Q5K1 w - - 98 80"] 80. Qd1 Kg6 81. Qa1 Kh6 82. Qf6+ gxf6 *', 5],
    ['fifty moves, with no reply', '[FEN "8/5ppp/7k/8/8/8/5PPP/Q5K1 w - - 104 80"] 80. Qf6+ 0-1', 1],
  ])('after %s that nobody claimed, play goes on', async (_, text, ply) => {
    const { moves } = await review(text, builtIn);
    expect(moves.flatMap(({ verdict }, index) => (verdict === 'blunder' ? index + 1 : []))).toEqual([ply]);
    expect(moves.filter(({ before }) => before && 'cp' in before && before.cp === 0)).toEqual([]);
  });

  test.each([
    ['a rook', '8/8/8/4k3/8/8/8/R3K3 w - - 0 1', '1. Ra4 Kd5 2. Kd2 Kc5 3. Kd3 Kb5 4. Rh4 Kc5 5. Rg4 Kd5 6. Rg5+ Ke6'],
    ['a rook, near the mate', '4k3/8/8/4K3/8/8/8/R7 w - - 0 1', '1. Ra2 Ke7 2. Ra1 Kd7 3. Ke4 Ke6 4. Ra5 Kd6'],
    ['a queen', '8/8/8/4k3/8/8/8/Q3K3 b - - 0 1', '1... Kd5 2. Qa2+ Kd4 3. Qa7+ Ke4 4. Qa1 Kd5 5. Kf1 Ke4'],
  ])('slow play with %s against a bare king gets no mark', async (_, fen, moves) => {
    expect(await verdictsOf(`[FEN "${fen}"] ${moves} *`, builtIn)).toEqual({});
  });
});

describeShared('the annotation cases', () => {
  const cases = ['cases', 'more-cases'].flatMap((folder) => {
    const all: { file: string; kind: string; blunders: number[]; clean: number[] }[] = JSON.parse(
      readFileSync(sharedPath(folder, 'cases.json'), 'utf8'),
    );
    // The later cases are about the words of a comment, or about reading.
    return all.flatMap((each) => (each.kind === 'annotation' && each.file < '74' ? { ...each, folder } : []));
  });
  test.each(cases)('$file', { timeout: 120_000 }, async ({ folder, file, blunders, clean }) => {
    const verdicts = await verdictsOf(readFileSync(sharedPath(folder, file), 'utf8'), builtIn);
    expect(blunders.map((ply) => verdicts[ply])).toEqual(blunders.map(() => 'blunder'));
    expect(clean.filter((ply) => verdicts[ply])).toEqual([]);
  });
});
