import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NULL_MOVE } from '../../src/chess/move';
import { opposite, ROLES } from '../../src/chess/piece';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { KIWIPETE, positionOf, randomGames } from './games';

const file = new Uint8Array(readFileSync(join(__dirname, '../../src/core/eval/network.bin'))).buffer;
const NEURONS = 768;
const INPUTS = 4 * 768;
const inputWeights = new Int16Array(file, 0, INPUTS * NEURONS);
const biases = new Int16Array(file, INPUTS * 2 * NEURONS, NEURONS);
const outputWeights = new Int16Array(file, (INPUTS + 1) * 2 * NEURONS, 16 * NEURONS);
const HEAD_WEIGHTS = 32 * 65 + 32 * 33 + 64 + 8;
const heads = new Int16Array(file, (INPUTS + 17) * 2 * NEURONS);

/** By rank, and then by file from a to d. */
const ZONES = ['0011', '2222', '3333', '3333', '3333', '3333', '3333', '3333'];

const piecesOf = (position) =>
  position.toSetup().board.flatMap((piece, square) => (piece ? [{ ...piece, square }] : []));

const sumOf = (numbers) => numbers.reduce((total, each) => total + each, 0);

function layer(weights, inputs, divisor) {
  return Array.from({ length: 32 }, (_, unit) => {
    const total = sumOf(inputs.map((input, index) => input * weights[unit * inputs.length + index]));
    return Math.max(0, Math.floor(total / divisor) + weights[32 * inputs.length + unit]);
  });
}

/** The units are weighed in four parts, each rounded down. */
function head(weights, sums) {
  const first = layer(weights, sums, 128);
  const units = [...first, ...layer(weights.subarray(32 * 65), first, 1024)];
  const last = weights.subarray(32 * 65 + 32 * 33);
  const part = (lane) => sumOf(units.map((unit, index) => ((index >> 1) % 4 === lane ? unit * last[index] : 0)));
  return sumOf(sums) + sumOf([0, 1, 2, 3].map((lane) => Math.floor(part(lane) / 4096))) + last[64];
}

/** The network as docs/internals/engine.md describes it, in plain arithmetic. */
function reference(position) {
  const pieces = piecesOf(position);
  const output = Math.min(7, Math.floor((pieces.length - 1) / 4));
  const sums = new Array(64).fill(0);
  [position.turn, opposite(position.turn)].forEach((side, view) => {
    const mirrors = position.kingSquare(side) % 8 >= 4;
    const seen = (square) => ({
      rank: side === 'white' ? Math.floor(square / 8) : 7 - Math.floor(square / 8),
      column: mirrors ? 7 - (square % 8) : square % 8,
    });
    const king = seen(position.kingSquare(side));
    const zone = Number(ZONES[king.rank][king.column]);
    const inputs = pieces.map(({ role, color, square }) => {
      const { rank, column } = seen(square);
      return zone * 768 + (ROLES.indexOf(role) * 2 + (color === side ? 0 : 1)) * 64 + rank * 8 + column;
    });
    const lanes = new Array(NEURONS / 16).fill(0);
    for (let neuron = 0; neuron < NEURONS; neuron++) {
      const sum = inputs.reduce((value, input) => value + inputWeights[input * NEURONS + neuron], biases[neuron]);
      lanes[(neuron >> 6) * 4 + ((neuron >> 1) % 4)] +=
        Math.max(0, Math.min(255, sum)) ** 2 * outputWeights[(output * 2 + view) * NEURONS + neuron];
    }
    for (const [index, lane] of lanes.entries()) sums[view * 32 + (index % 32)] += Math.floor(lane / 4096);
  });
  return Math.trunc((head(heads.subarray(output * HEAD_WEIGHTS), sums) * 400) / 1024) + 0;
}

const core = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);
const CASTLING_960 = [
  '1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb -',
  '3rk1r1/pppppppp/8/8/8/8/PPPPPPPP/2RK3R w HCgd -',
];

it('computes what the plain reference does', () => {
  fc.assert(
    fc.property(randomGames(100), ({ positions }) => {
      for (const position of positions.filter((each) => piecesOf(each).length > 7)) {
        expect(core.evaluate(position)).toBe(reference(position));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

it.each([undefined, CASTLING_960])('gives the same score by updates as afresh, however many are put off', (starts) => {
  fc.assert(
    fc.property(randomGames(100, starts), fc.integer({ min: 1, max: 5 }), ({ start, moves, positions }, stride) => {
      const expected = positions.map((position) => core.evaluate(position));
      core.setRoot({ start, moves: [] }, []);
      moves.forEach((move, ply) => {
        core.wasm.descendFrom(ply, move);
        if (ply % stride === 0) expect(core.wasm.staticEval(ply + 1)).toBe(expected[ply + 1]);
      });
    }),
    { seed: 2, numRuns: 150 },
  );
});

it('carries its first layer over a null move', () => {
  const start = positionOf(KIWIPETE);
  core.setRoot({ start, moves: [] }, []);
  core.wasm.descendFrom(0, NULL_MOVE);
  expect(core.wasm.staticEval(1)).toBe(reference(start.play(NULL_MOVE)));
});
