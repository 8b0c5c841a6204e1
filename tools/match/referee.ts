import { Chess } from 'chess.js';
import { type Color, opposite } from '../../src/chess/piece';
import { type Score, scoreFor } from '../../src/chess/score';
import { EngineError } from '../../src/engine/engine';
import { adjudicate } from './adjudication';
import { NoAnswer, type Player, type Reply } from './player';

export const FAULTS = ['crash', 'illegal move', 'time loss'] as const;
export type Fault = (typeof FAULTS)[number];

export interface Rules {
  readonly adjudicate: boolean;
  /** How far a clock may run below zero. */
  readonly marginMs: number;
}

export interface Ending {
  readonly winner?: Color;
  readonly reason: string;
  /** What the loser did wrong, if it was not outplayed. */
  readonly fault?: Fault;
}

export interface PlayedGame extends Ending {
  readonly fen: string;
  readonly moves: readonly (Reply & { readonly san: string })[];
}

/** Plays one game from `fen`. chess.js, which shares no code with Plyline, judges every move and the result. */
export async function playGame(players: Record<Color, Player>, fen: string, rules: Rules): Promise<PlayedGame> {
  const board = new Chess(fen);
  const moves: (Reply & { san: string })[] = [];
  const scores: (Score | undefined)[] = [];
  const clocks = { white: clockOf(players.white), black: clockOf(players.black) };
  let position = `position fen ${fen}`;
  let side: Color = 'white';
  const forfeit = (fault: Fault, detail: string): PlayedGame => {
    return { fen, moves, winner: opposite(side), fault, reason: `${fault}: ${detail}` };
  };

  try {
    for (side of ['white', 'black'] as const) await players[side].newGame();
    for (;;) {
      side = board.turn() === 'w' ? 'white' : 'black';
      const ending = endingByRule(board, side) ?? (rules.adjudicate ? endingByScores(scores) : undefined);
      if (ending) return { fen, moves, ...ending };

      const clock = clocks[side];
      const reply = await players[side].move(position, makeClocks(clocks), clock.remainingMs + rules.marginMs);
      if ('baseMs' in players[side].contestant.pace) {
        const lateMs = reply.elapsedMs - clock.remainingMs;
        if (lateMs > rules.marginMs) return forfeit('time loss', `${Math.ceil(lateMs)} ms over`);
        clock.remainingMs = Math.max(0, -lateMs) + clock.incrementMs;
      }
      const san = tryMove(board, reply.move);
      if (!san) return forfeit('illegal move', `"${reply.move}" in ${board.fen()}`);
      position += `${moves.length === 0 ? ' moves' : ''} ${reply.move}`;
      moves.push({ ...reply, san });
      scores.push(reply.score && scoreFor(side, reply.score));
    }
  } catch (error) {
    if (error instanceof NoAnswer) return forfeit('time loss', 'no move came');
    if (error instanceof EngineError) return forfeit('crash', error.message);
    throw error;
  }
}

interface Clock {
  remainingMs: number;
  readonly incrementMs: number;
}

/** A player with a limit for each move has no clock, so its opponent is told of one that never runs. */
function clockOf({ contestant: { pace } }: Player): Clock {
  return 'baseMs' in pace
    ? { remainingMs: pace.baseMs, incrementMs: pace.incrementMs }
    : { remainingMs: 60_000, incrementMs: 0 };
}

function makeClocks({ white, black }: Record<Color, Clock>): string {
  const time = (clock: Clock): number => Math.max(1, Math.floor(clock.remainingMs));
  return `wtime ${time(white)} btime ${time(black)} winc ${white.incrementMs} binc ${black.incrementMs}`;
}

/** Returns the move's SAN if it is legal. */
function tryMove(board: Chess, uci: string): string | undefined {
  try {
    const played = board.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
    if (played.lan === uci) return played.san;
    board.undo();
  } catch {
    // chess.js throws on an illegal move.
  }
  return undefined;
}

function endingByRule(board: Chess, side: Color): Ending | undefined {
  if (board.isCheckmate()) return { winner: opposite(side), reason: 'checkmate' };
  if (board.isStalemate()) return { reason: 'stalemate' };
  if (board.isInsufficientMaterial()) return { reason: 'dead material' };
  if (board.isThreefoldRepetition()) return { reason: 'repetition' };
  return board.isDrawByFiftyMoves() ? { reason: 'fifty moves' } : undefined;
}

function endingByScores(scores: readonly (Score | undefined)[]): Ending | undefined {
  const verdict = adjudicate(scores);
  return verdict && { winner: verdict === 'draw' ? undefined : verdict, reason: 'adjudication' };
}
