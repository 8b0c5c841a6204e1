import { type Color, opposite, type Role, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { VALUES } from '../../chess/values';
import { timeOf } from '../../pgn/commands';
import { knownTag, previousMove } from '../../pgn/tree';
import { sumOf } from '../../text/aggregate';
import type { Place } from '../place';
import type { PlayerView } from '../protocol';

const CAPTURABLE: readonly Role[] = ['queen', 'rook', 'bishop', 'knight', 'pawn'];

function materialOf(position: Position, color: Color): Pick<PlayerView, 'surplus' | 'lead'> {
  const { board } = position.toSetup();
  const count = (side: Color, role: Role) =>
    board.filter((piece) => piece?.color === side && piece.role === role).length;
  const extra = (role: Role) => count(color, role) - count(opposite(color), role);
  const lead = sumOf(CAPTURABLE, (role) => VALUES[role] * extra(role));
  return {
    surplus: CAPTURABLE.flatMap((role) => Array<Role>(Math.max(0, extra(role))).fill(role)),
    lead: Math.max(0, lead),
  };
}

/** The time left after the side's last move of the main line. Before its first, the time control's. */
function clockOf({ game, node }: Place, color: Color): string | undefined {
  let last = node;
  while (last && (last.line.parent || last.before.turn !== color)) last = previousMove(last);
  const timed = game?.mainLine.moves[0] && timeOf(game.mainLine.moves[0], 'clk') !== undefined;
  const base = timed ? /^(?:\d+\/)?(\d+)/.exec(knownTag(game, 'TimeControl') ?? '')?.[1] : undefined;
  const seconds = last ? timeOf(last, 'clk') : base === undefined ? undefined : Number(base);
  if (seconds === undefined) return undefined;
  const twoDigits = (count: number) => String(Math.floor(count) % 60).padStart(2, '0');
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:${twoDigits(seconds / 60)}` : Math.floor(seconds / 60)}:${twoDigits(seconds)}`;
}

export function playerView(place: Place, position: Position, color: Color): PlayerView {
  const side = sideName(color);
  const rating = knownTag(place.game, `${side}Elo`);
  return {
    name: knownTag(place.game, side) ?? side,
    title: knownTag(place.game, `${side}Title`)?.slice(0, 4),
    rating: rating === '0' ? undefined : rating?.slice(0, 5),
    clock: clockOf(place, color),
    ...materialOf(position, color),
  };
}
