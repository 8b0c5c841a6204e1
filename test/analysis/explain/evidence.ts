// Evidence for the explanations, from lines that are written out or from the built-in engine.

import { afterAll } from 'vitest';
import type { Evidence, Probe } from '../../../src/analysis/explain/reason';
import { positionOf } from '../../../src/chess/fen/fen';
import { type History, historyFrom, withMove } from '../../../src/chess/history';
import type { Move } from '../../../src/chess/move';
import { readMove } from '../../../src/chess/notation/read-move';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import type { Position } from '../../../src/chess/position';
import type { Score } from '../../../src/chess/score';
import { makeSquare } from '../../../src/chess/square';
import { createEngine } from '../../../src/node/create-engine';
import type { Shape } from '../../../src/pgn/commands';
import { WORKER_PATH } from '../../engines';

export function movesFrom(start: Position, sans: string): Move[] {
  let position = start;
  return (sans.match(/\S+/g) ?? []).map((san) => {
    const read = readMove(position, san);
    if ('error' in read) throw new Error(read.error);
    position = position.play(read.move);
    return read.move;
  });
}

/** Centipawns or a score, and moves. */
export type Line = [number | Score, string];

const scoreOf = (score: number | Score): Score => (typeof score === 'number' ? { cp: score } : score);

export function written(fen: string, played: string, [best, better]: Line, [score, reply]: Line): Evidence {
  const start = positionOf(fen);
  const [move, ...moves] = movesFrom(start, `${played} ${reply}`) as [Move, ...Move[]];
  const before = { score: scoreOf(best), moves: movesFrom(start, better) };
  return {
    history: historyFrom(start),
    move,
    before,
    after: { score: scoreOf(score), moves },
    write: makeNumberedLine,
  };
}

/** Leaves the written lines as all that is known. */
export const noProbe: Probe = async () => undefined;

export function useProbe(): Probe {
  const engine = createEngine({ workerPath: WORKER_PATH, hashMb: 1 });
  afterAll(() => engine.dispose());
  return async ({ history, nodes, searchMoves }) =>
    (await engine.search({ ...history, limits: { nodes }, searchMoves, fresh: true })).lines[0];
}

export async function searched(history: History, move: Move, nodes: number, probe: Probe): Promise<Evidence> {
  const before = await probe({ history, nodes });
  if (!before) throw new Error('The game is over.');
  const after = (await probe({ history: withMove(history, move), nodes })) ?? { score: before.score, moves: [] };
  return { history, move, before, after, write: makeNumberedLine };
}

/** "red e4d5", "green f7". */
export const drawn = (shapes: readonly Shape[]): string[] =>
  shapes.map(({ brush, from, to }) => `${brush} ${makeSquare(from)}${to === undefined ? '' : makeSquare(to)}`);
