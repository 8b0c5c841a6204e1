// Threefold repetition and the fifty-move rule end a game only if a player claims the draw. Where nobody did, the
// moves around it are judged as the players saw them: as moves in a game that goes on.

import { type History, historyFrom, MAX_HISTORY } from '../../chess/history';
import { NULL_MOVE } from '../../chess/move';
import { FIFTY_MOVES } from '../../chess/outcome';
import { Position } from '../../chess/position';
import type { MoveNode, Result } from '../../pgn/game';
import { previousMove } from '../../pgn/tree';

/** Positions with no capture, pawn move or null move between them, so that they can repeat. */
interface ReversibleRun {
  readonly from: number;
  isPlayedOn: boolean;
}

/**
 * Gives the history to search for the position after each `ply` of a line, from 0. It has no past where a draw went
 * unclaimed. O(n) for n moves, and O(1) for each history.
 */
export function historiesAlong(start: Position, line: readonly MoveNode[], result?: Result): (ply: number) => History {
  const lead = reversibleMovesBefore(line[0]);
  const nodes = [...lead, ...line];
  const positions = [lead[0]?.before ?? start, ...nodes.map(({ after }) => after)];
  const visits = new Map<string, number>();
  let run: ReversibleRun = { from: 0, isPlayedOn: false };
  const runs = positions.map(({ halfmoves, key }, index) => {
    if (halfmoves === 0 || nodes[index - 1]?.move === NULL_MOVE) {
      run = { from: index, isPlayedOn: false };
      visits.clear();
    }
    const count = (visits.get(key) ?? 0) + 1;
    visits.set(key, count);
    if (count < 3 && halfmoves < FIFTY_MOVES) return run;
    if (index < nodes.length || result === '1-0' || result === '0-1') run.isPlayedOn = true;
    else if (result === '1/2-1/2') run.isPlayedOn = false;
    return run;
  });
  return (ply) => {
    const index = lead.length + ply;
    const { from, isPlayedOn } = runs[index] as ReversibleRun;
    const first = isPlayedOn ? index : Math.max(from, index - MAX_HISTORY);
    const position = positions[first] as Position;
    if (isPlayedOn) return historyFrom(Position.fromSetup({ ...position.toSetup(), halfmoves: 0 }));
    return { start: position, moves: nodes.slice(first, index).map(({ move }) => move) };
  };
}

function reversibleMovesBefore(first: MoveNode | undefined): MoveNode[] {
  const count = Math.min(first?.before.halfmoves ?? 0, MAX_HISTORY);
  const nodes: MoveNode[] = [];
  for (let node = first && previousMove(first); node && nodes.length < count; node = previousMove(node))
    nodes.push(node);
  return nodes.reverse();
}
