// Compares the tables with long searches: `npx tsx tools/endings/check.ts STOCKFISH [POSITIONS] [NODES]`. In random
// positions of each ending, Stockfish must find no mate that they deny, and must lose when it defends against their wins.

import { makeFen } from '../../src/chess/fen/fen';
import type { Move } from '../../src/chess/move';
import { outcomeOf } from '../../src/chess/outcome';
import type { Position } from '../../src/chess/position';
import { makeScore, type Score } from '../../src/chess/score';
import type { Engine, EngineLine } from '../../src/engine/engine';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { UciEngine } from '../../src/node/uci/engine';
import { Random } from '../random';
import { runAsScript } from '../script';
import { directSearch } from '../train/direct-search';
import { ENDINGS } from './generator';
import { randomEnding } from './positions';

/** A move in a game gets this part of the nodes of a long search. */
const DEFENCE_SHARE = 0.02;
/** Stockfish gives some of its draws a pawn or two. */
const WINNING_CENTIPAWNS = 300;

const search = directSearch(createCoreMemory({ threads: 1, hashMb: 16 }));

function ownLine(start: Position, moves: readonly Move[]): EngineLine | undefined {
  return search({ start, moves, limits: { nodes: 2000 } }).lines[0];
}

const winnerBy = (score: Score): number =>
  Math.sign('mate' in score ? score.mate : Math.trunc(score.cp / WINNING_CENTIPAWNS)) + 0;

async function isConverted(start: Position, winner: string, peer: Engine, nodes: number): Promise<boolean> {
  const moves: Move[] = [];
  while (!outcomeOf(start, moves)) {
    const isOwnTurn = start.playAll(moves).turn === winner;
    const line = isOwnTurn ? ownLine(start, moves) : (await peer.search({ start, moves, limits: { nodes } })).lines[0];
    if (!line?.moves[0]) return false;
    moves.push(line.moves[0]);
  }
  return outcomeOf(start, moves)?.winner === winner;
}

runAsScript(__filename, async ([path = 'stockfish', positions = '10', limit = '1000000']) => {
  const peer = new UciEngine({ path });
  const random = new Random(1);
  const nodes = Number(limit);
  const totals = { positions: 0, agreed: 0, contradicted: 0, won: 0, converted: 0 };
  for (const { name } of ENDINGS.flatMap((ending) => new Array<typeof ending>(Number(positions)).fill(ending))) {
    const start = randomEnding(name, random);
    const own = ownLine(start, [])?.score;
    const theirs = (await peer.search({ start, moves: [], limits: { nodes }, fresh: true })).lines[0]?.score;
    if (!own || !theirs) throw new Error(`No score for ${makeFen(start)}.`);
    const isWon = winnerBy(own) !== 0;
    const agrees = winnerBy(own) === winnerBy(theirs);
    const winner = winnerBy(own) > 0 ? 'white' : 'black';
    const converts = isWon && (await isConverted(start, winner, peer, nodes * DEFENCE_SHARE));
    totals.positions++;
    totals.agreed += Number(agrees);
    totals.contradicted += Number(!agrees && 'mate' in theirs);
    totals.won += Number(isWon);
    totals.converted += Number(converts);
    if (!agrees || isWon !== converts)
      console.log(`${makeFen(start)}: ${makeScore(own)}, Stockfish ${makeScore(theirs)}`);
  }
  await peer.dispose();
  console.table(totals);
  if (totals.contradicted > 0 || totals.converted < totals.won) throw new Error('Stockfish has refuted the tables.');
});
