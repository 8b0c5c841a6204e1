// How far static scores lie from Lichess's deep ones, on quiet positions of games that gave no training position.
// npm run build && tsx tools/bench/evaluation.ts [--network FILE] [--positions N] [--no-peers]

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { makeFen } from '../../src/chess/fen/fen';
import type { Position } from '../../src/chess/position';
import { winningChances } from '../../src/chess/score';
import { gainOf } from '../../src/chess/values';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { readPgnFile } from '../../src/node/files/pgn-file';
import { UciSession } from '../../src/node/uci/session';
import { parseGame } from '../../src/pgn/read/parse';
import { storedScores } from '../../src/pgn/stored-scores';
import { resolveProgram } from '../match/peers';
import { runAsScript } from '../script';
import { corpusFile } from './corpus';
import { spread } from './lichess-games';

const GAMES = ['lichess-club-2026.pgn', 'lichess-strong.pgn'];
const ROWS = [
  [24, 32],
  [13, 23],
  [8, 12],
] as const;
/** A larger change of Lichess's score over the next move means that the position held a tactic or the move a slip. */
const QUIET_SWING = 60;

interface Sample {
  readonly position: Position;
  readonly men: number;
  /** Lichess's, for the side to move. */
  readonly centipawns: number;
}

/** Quiet means that the game went on with no capture, promotion or check, and that this was sound. */
async function quietSamples(): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const name of GAMES) {
    for await (const { text } of readPgnFile(corpusFile('..', 'datasets', name))) {
      const game = parseGame(text);
      const { byMove } = storedScores(game);
      const { moves } = game.mainLine;
      for (const [ply, node] of moves.entries()) {
        const [previous, { before: position, move, after }] = [moves[ply - 1], node];
        const [score, next] = [previous && byMove.get(previous)?.score, byMove.get(node)?.score];
        if (!score || !next || 'mate' in score || 'mate' in next || Math.abs(score.cp - next.cp) > QUIET_SWING)
          continue;
        if (position.inCheck || after.inCheck || gainOf(position, move) > 0) continue;
        const men = position.toSetup().board.filter(Boolean).length;
        samples.push({ position, men, centipawns: position.turn === 'white' ? score.cp : -score.cp });
      }
    }
  }
  return samples;
}

function ownScores(samples: readonly Sample[], network?: string): number[] {
  const memory = createCoreMemory({ threads: 1, hashMb: 1 });
  const core = new Core(memory, 0);
  if (network) new Uint8Array(memory.memory.buffer).set(readFileSync(network), core.wasm.networkAddress());
  return samples.map(({ position }) => core.evaluate(position));
}

async function peerScores(samples: readonly Sample[], peer: string): Promise<number[]> {
  const session = new UciSession(await resolveProgram(peer));
  await session.greet();
  const scores: number[] = [];
  for (const { position } of samples) {
    session.process.send(`position fen ${makeFen(position)}`, 'eval');
    const pawns = await session.process.read((line) => /^Final evaluation +(\S+)/.exec(line)?.[1]);
    scores.push(Number(pawns) * (position.turn === 'white' ? 100 : -100));
  }
  await session.process.close();
  return scores;
}

/** The mean error in win%, with the scores multiplied by whatever makes it least. */
function leastError(pairs: readonly (readonly [score: number, centipawns: number])[]): number {
  const errorAt = (factor: number): number =>
    pairs.reduce((sum, [score, wanted]) => sum + Math.abs(winningChances(score * factor) - winningChances(wanted)), 0);
  const factors = Array.from({ length: 60 }, (_, index) => 0.2 * 1.04 ** index);
  return (50 * Math.min(...factors.map(errorAt))) / pairs.length;
}

export async function run(args: string[] = []): Promise<void> {
  const options = {
    network: { type: 'string' },
    positions: { type: 'string' },
    'no-peers': { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, options });
  const samples = spread(await quietSamples(), Number(values.positions ?? Infinity));
  const columns = new Map([['plyline', ownScores(samples, values.network)]]);
  for (const peer of values['no-peers'] ? [] : ['stockfish-lite', 'stockfish-19']) {
    columns.set(peer, await peerScores(samples, peer));
  }
  for (const [least, most] of ROWS) {
    const inRow = (_: unknown, index: number): boolean => {
      const men = samples[index]?.men ?? 0;
      return men >= least && men <= most;
    };
    const errors = [...columns].map(([name, scores]) => {
      const pairs = samples.map(({ centipawns }, index) => [scores[index] ?? 0, centipawns] as const);
      return `${name} ${leastError(pairs.filter(inRow)).toFixed(2)}`;
    });
    console.log(`${least}-${most} men, ${samples.filter(inRow).length} positions: ${errors.join(', ')}`);
  }
}

runAsScript(__filename, run);
