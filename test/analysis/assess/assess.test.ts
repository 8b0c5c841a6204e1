import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { type AssessOptions, assessGame, assessmentOf } from '../../../src/analysis/assess/assess';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { reportGame } from '../../../src/analysis/report';
import type { Engine, Limits } from '../../../src/engine/engine';
import { createBatchEngines } from '../../../src/node/create-engine';
import { parseGame } from '../../../src/pgn/read/parse';
import { WORKER_PATH } from '../../engines';
import { describeShared, sharedPath } from '../../shared-data';
import { annotate, engineFrom, erraticEngine, readMoves, scriptedEngine } from '../mock-engines';

const builtIn = createBatchEngines({ workerPath: WORKER_PATH }, 1);
afterAll(() => builtIn.dispose());

async function assess(text: string, engine: Pick<Engine, 'search'>, options: Partial<AssessOptions> = {}) {
  const game = parseGame(text);
  const assessments = await assessGame(game, engine, { limits: { nodes: 5000 }, ...options });
  return game.mainLine.moves.map((node) => assessmentOf(assessments, node));
}

const verdictsOf = async (...args: Parameters<typeof assess>) =>
  (await assess(...args)).map((assessment) => assessment?.fault?.verdict);

describe('the second look', () => {
  test.each<[Limits, Limits]>([
    [{ nodes: 100 }, { nodes: 800 }],
    [{ movetimeMs: 10 }, { movetimeMs: 80 }],
    [{ depth: 4 }, { depth: 7 }],
  ])('goes from %j to %j, only around a move that looks bad, and can clear it', async (first, second) => {
    const again: string[] = [];
    const engine = engineFrom((position, { limits }) => {
      const place = `${position.fullmoves} ${position.turn}`;
      if (limits !== first) again.push(place);
      expect([first, second]).toContainEqual(limits);
      const looksLost = limits === first && place === '3 black';
      return { score: { cp: looksLost ? -300 : 15 }, moves: position.legalMoves().slice(0, 1) };
    });
    const verdicts = await verdictsOf('1. e4 e5 2. Nf3 Nc6 3. Bc4 *', engine, { limits: first });
    expect(verdicts.filter(Boolean)).toEqual([]);
    expect(again).toEqual(['3 white', '3 black']);
  });

  test('progress only rises', async () => {
    const shares: number[] = [];
    await assess('1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *', erraticEngine(2), { onProgress: (share) => shares.push(share) });
    expect(shares.length).toBeGreaterThan(7);
    expect(shares).toEqual(shares.toSorted((one, other) => one - other));
    expect(shares.at(-1)).toBeLessThanOrEqual(1);
  });
});

describe('who is blamed', () => {
  test("not the engine's own first choice, nor the move before it for a win that was never there", async () => {
    const engine = scriptedEngine({ '1. e4': [{ cp: 0 }, 'c5'], '1. e4 e5': [{ cp: 400 }, 'Nf3'] });
    expect(await verdictsOf('1. e4 e5 2. Nf3 *', engine)).toEqual([undefined, undefined, undefined]);
    const annotated = await annotate('1. e4 e5 2. Nf3 *', engine);
    expect(reportGame(parseGame(annotated)).moves.filter(({ verdict }) => verdict)).toEqual([]);
  });

  test('the move that walked into a mate which the engine saw only once it was played', async () => {
    const hopeful = scriptedEngine({ '1. f3 e5': [{ cp: 0 }, 'g4'], '1. f3 e5 2. g4': [{ mate: -1 }, 'Qh4#'] });
    const wiser = scriptedEngine({ '1. f3 e5': [{ cp: 0 }, 'e4'] });
    const engine: Pick<Engine, 'search'> = {
      search: (request) => (request.searchMoves ? wiser : hopeful).search(request),
    };
    const [, reply, blunder] = await assess('1. f3 e5 2. g4 Qh4# 0-1', engine);
    expect(reply?.score).toEqual({ cp: 0 });
    expect(blunder).toMatchObject({ isBest: false, fault: { verdict: 'blunder', reason: { kind: 'mate' } } });
  });

  test('nobody for a null move', async () => {
    const engine = engineFrom((position) => ({
      score: { cp: position.fullmoves > 1 ? 500 : 15 },
      moves: readMoves(position, position.turn === 'white' ? 'a3' : 'a6'),
    }));
    expect((await assess('1. e4 -- 2. d4 *', engine))[1]).toBeUndefined();
  });
});

describe('with the built-in engine', () => {
  test('the move that allows mate is the blunder, and the mate has no score', async () => {
    const assessments = await assess('1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0', builtIn);
    expect(assessments[5]?.fault).toMatchObject({ verdict: 'blunder', reason: { kind: 'mate', moves: 1 } });
    expect(assessments[6]).toMatchObject({ score: undefined, fault: undefined });
  });

  test('repeating a won position for the third time is a blunder', async () => {
    const moves = '1. Qd1 Kg6 2. Qa1 Kh6 3. Qd1 Kg6 4. Qa1 Kh6';
    const assessments = await assess(`[FEN "8/5ppp/7k/8/8/8/5PPP/Q5K1 w - - 0 1"] ${moves} *`, builtIn);
    expect(assessments[6]?.fault).toMatchObject({ verdict: 'blunder', reason: { kind: 'repetition' } });
    expect(assessments[7]).toEqual({ score: { cp: 0 }, isBest: true, fault: undefined });
  });

  test.each([
    ['a rook', '8/8/8/4k3/8/8/8/R3K3 w - - 0 1', '1. Ra4 Kd5 2. Kd2 Kc5 3. Kd3 Kb5 4. Rh4 Kc5 5. Rg4 Kd5 6. Rg5+ Ke6'],
    ['a rook, near the mate', '4k3/8/8/4K3/8/8/8/R7 w - - 0 1', '1. Ra2 Ke7 2. Ra1 Kd7 3. Ke4 Ke6 4. Ra5 Kd6'],
    ['a queen', '8/8/8/4k3/8/8/8/Q3K3 b - - 0 1', '1... Kd5 2. Qa2+ Kd4 3. Qa7+ Ke4 4. Qa1 Kd5 5. Kf1 Ke4'],
  ])('slow play with %s against a bare king is no blunder', async (_, fen, moves) => {
    const verdicts = await verdictsOf(`[FEN "${fen}"] ${moves} *`, builtIn, { limits: EFFORTS.quick });
    expect(verdicts.filter((verdict) => verdict && verdict !== 'inaccuracy')).toEqual([]);
  });
});

describeShared('the annotation cases', () => {
  const cases: { file: string; kind: string; blunders: number[]; clean: number[] }[] = JSON.parse(
    readFileSync(sharedPath('cases', 'cases.json'), 'utf8'),
  );
  test.each(cases.filter(({ kind }) => kind === 'annotation'))('$file', async ({ file, blunders, clean }) => {
    const text = readFileSync(sharedPath('cases', file), 'utf8');
    const { moves } = parseGame(await annotate(text, builtIn, { limits: EFFORTS.normal })).mainLine;
    const nagsAt = (ply: number) => moves[ply - 1]?.glyphs.map(({ nag }) => nag);
    expect(blunders.map(nagsAt)).toEqual(blunders.map(() => [4]));
    expect(clean.map(nagsAt)).toEqual(clean.map(() => []));
  });
});
