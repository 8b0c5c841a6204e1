import type { Move } from '../../chess/move';
import { makeNumberedLine, makeSanLine } from '../../chess/notation/san';
import type { Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { makeScore } from '../../chess/score';
import { makeSquare } from '../../chess/square';
import type { Game, MoveNode } from '../../pgn/game';
import type { Fault } from '../assess/assess';
import type { Trade } from './material';
import { asNumbered } from './numbering';
import type { Reason } from './reasons';

/** In plies. A small slip is worth explaining only when that is quickly done. */
const LONGEST_INACCURACY_LINE = 5;

/**
 * Such as "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." The reason's line is left out when
 * it begins the variation `shown` beside the text.
 */
export function describeFault(game: Game, node: MoveNode, fault: Fault, shown: readonly Move[] = []): string {
  const verdict = fault.verdict.charAt(0).toUpperCase() + fault.verdict.slice(1);
  const [best] = makeSanLine(node.before, fault.better.slice(0, 1));
  return [verdict, explain(asNumbered(game, node), node.move, fault, shown), `${best} was best`]
    .filter(Boolean)
    .join('. ')
    .concat('.');
}

function explain(position: Position, played: Move, fault: Fault, shown: readonly Move[]): string {
  const { verdict, reason, before, after } = fault;
  if (verdict === 'inaccuracy' && (reason?.line.length ?? Infinity) > LONGEST_INACCURACY_LINE) return '';
  if (!reason) return `The evaluation goes from ${makeScore(before)} to ${makeScore(after)}`;
  const claim = reason.way === 'allows' ? describeAllowed(reason) : describeMissed(reason);
  const isShown = reason.way === 'misses' && reason.line.every((move, index) => move === shown[index]);
  if (isShown || reason.line.length === 0) return claim;
  return `${claim}: ${makeNumberedLine(reason.way === 'allows' ? position.play(played) : position, reason.line)}`;
}

export function describeAllowed(reason: Reason): string {
  switch (reason.kind) {
    case 'mate':
      return `Allows mate in ${reason.moves}`;
    case 'stalemate':
      return reason.line.length === 0 ? 'Gives stalemate' : 'Allows stalemate';
    case 'repetition':
      return 'Allows a draw by repetition';
    case 'hanging':
      return `Leaves the ${reason.role} on ${makeSquare(reason.square)} hanging`;
    case 'material':
      return `Loses ${describeTrade(reason.trade)}${reason.tactic ? ` to a ${reason.tactic}` : ''}`;
  }
}

export function describeMissed(reason: Reason): string {
  switch (reason.kind) {
    case 'mate':
      return `Misses mate in ${reason.moves}`;
    case 'stalemate':
    case 'repetition':
      return `Misses a draw by ${reason.kind}`;
    case 'hanging':
      return `Misses winning the ${reason.role} on ${makeSquare(reason.square)}`;
    case 'material':
      return `Misses ${reason.tactic ? `a ${reason.tactic} that wins` : 'winning'} ${describeTrade(reason.trade)}`;
  }
}

function describeTrade(trade: Trade | undefined): string {
  if (!trade || new Set(trade.won).size + new Set(trade.given).size > 2) return 'material';
  if (trade.given.length === 0) return describePieces(trade.won);
  const isExchange = trade.won.join() === 'rook' && ['knight', 'bishop'].includes(trade.given.join());
  return isExchange ? 'the exchange' : `${describePieces(trade.won)} for ${describePieces(trade.given)}`;
}

const COUNTS = ['two', 'three', 'four', 'five', 'six', 'seven'];

function describePieces(roles: readonly Role[]): string {
  const groups = [...new Set(roles)].map((role) => {
    const count = roles.filter((other) => other === role).length;
    if (count > 1) return `${COUNTS[count - 2]} ${role}s`;
    return role === 'queen' ? 'the queen' : `a ${role}`;
  });
  return groups.join(' and ');
}
