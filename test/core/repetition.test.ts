import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { randomGames } from './games';

const core = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);

/** Few moves, so that random play often returns. The rooks can change places, and can block each other's way back. */
const CRAMPED = ['k1b5/1p1p4/1P1P4/p6p/P6P/1p1p4/1P1P4/1KB1R2R w - - 0 1', 'kn6/8/8/p7/P7/8/8/KN6 w - - 0 1'];

it('sees an upcoming repetition exactly where a legal move repeats a position after the root', () => {
  let repetitions = 0;
  fc.assert(
    fc.property(randomGames(40, CRAMPED), ({ start, moves, positions }) => {
      core.setRoot({ start, moves: [] }, []);
      moves.forEach((move, ply) => {
        core.wasm.descendFrom(ply, move);
        const position = positions[ply + 1];
        const keys = positions.slice(1, ply + 1).map(({ key }) => key);
        const expected = position.legalMoves().some((next) => keys.includes(position.play(next).key));
        expect(core.wasm.canRepeat(ply + 1) !== 0).toBe(expected);
        repetitions += Number(expected);
      });
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(repetitions).toBeGreaterThan(100);
});
