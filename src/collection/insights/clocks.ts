// What a game's time control and its clock readings say about each move.

import { timeOf } from '../../pgn/commands';
import type { Game, MoveNode } from '../../pgn/game';
import { tagValue } from '../../pgn/tree';

export const SPEEDS = ['Bullet', 'Blitz', 'Rapid', 'Classical', 'Daily'] as const;
export type Speed = (typeof SPEEDS)[number];

/** In seconds. */
interface TimeControl {
  readonly base: number;
  readonly increment: number;
}

export interface MoveTime {
  /** The share of the starting time that was left when the turn began. */
  readonly left?: number;
  /** In seconds. */
  readonly spent?: number;
}

const DAY = 86_400;

/** Lichess's bounds, in seconds for forty moves. */
const SPEED_BOUNDS = [180, 480, 1500, DAY];

/** No increment is larger. A clock that gains more has reached a new period. */
const LARGEST_INCREMENT = 60;

/** Clocks are written in whole seconds or tenths, so a move can seem to have taken less than no time. */
const ROUNDING = 1;

/** The first period of `180+2`, `600`, `1/259200` or `40/5400+30:1800+30`. */
function timeControlOf(game: Game): TimeControl | undefined {
  const [, base, increment = 0] =
    /^(?:\d+\/)?(\d+)(?:\+([\d.]+))?(?::|$)/.exec(tagValue(game, 'TimeControl') ?? '') ?? [];
  if (base === undefined) return undefined;
  // Nobody plays a game of 15 seconds with an increment of 10: that is minutes, as people type it.
  const isInMinutes = Number(increment) > 0 && Number(base) <= (Number(increment) > 1 ? 90 : 5);
  const isServers = /lichess|chess\.com/i.test(tagValue(game, 'Site') ?? '');
  return { base: Number(base) * (isInMinutes && !isServers ? 60 : 1), increment: Number(increment) };
}

export function speedOf(game: Game): Speed | undefined {
  const control = timeControlOf(game);
  if (!control) return /correspondence/i.test(tagValue(game, 'Event') ?? '') ? 'Daily' : undefined;
  return SPEEDS[SPEED_BOUNDS.filter((bound) => control.base + 40 * control.increment >= bound).length];
}

/** For the moves of one player, in order. A daily game has none: its clock does not show how long anyone thought. */
export function timesOf(game: Game, moves: readonly MoveNode[]): MoveTime[] {
  const clocks = moves.map((node) => timeOf(node, 'clk'));
  const control = timeControlOf(game);
  const [first] = clocks;
  // The first reading beats the tag, as one side may have had less time.
  const start = (moves[0]?.before.fullmoves === 1 ? first : undefined) ?? control?.base ?? first;
  if (speedOf(game) === 'Daily' || (start ?? 0) >= DAY / 2) return [];
  const gains = clocks.map((clock, index) => (clock ?? Number.NaN) - (clocks[index - 1] ?? Number.NaN));
  const largestGain = gains.reduce((most, gain) => (gain > most && gain <= LARGEST_INCREMENT ? gain : most), 0);
  // To go berserk on Lichess is to give up half of the time, and the increment.
  const isBerserk = control && start === control.base / 2 && largestGain === 0;
  const increment = isBerserk ? 0 : (control?.increment ?? largestGain);
  return moves.map((node, index) => {
    const before = clocks[index - 1];
    const used = increment - (gains[index] ?? Number.NaN);
    return {
      left: start && before !== undefined ? before / start : undefined,
      spent: timeOf(node, 'emt') ?? (used >= -ROUNDING ? Math.max(0, used) : undefined),
    };
  });
}
