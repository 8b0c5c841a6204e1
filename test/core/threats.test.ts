import fc from 'fast-check';
import { expect, it } from 'vitest';
import { opposite } from '../../src/chess/piece';
import { SQUARES } from '../../src/chess/square';
import { VALUES } from '../../src/chess/values';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { randomGames } from './games';

const core = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);

const hasCheaperAttacker = (position, square) => {
  const piece = position.pieceAt(square);
  if (piece?.color !== position.turn || piece.role === 'king') return false;
  const attackers = position.attackersOf(square, opposite(position.turn));
  return attackers.some((from) => VALUES[position.pieceAt(from).role] < VALUES[piece.role]);
};

it("sees a threat to material exactly where a cheaper man attacks one of the mover's", () => {
  const seen = { true: 0, false: 0 };
  fc.assert(
    fc.property(randomGames(60), ({ positions }) => {
      for (const start of positions) {
        core.setRoot({ start, moves: [] }, []);
        const expected = SQUARES.some((square) => hasCheaperAttacker(start, square));
        expect(core.wasm.isMaterialThreatened() !== 0).toBe(expected);
        seen[expected]++;
      }
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(300);
});
