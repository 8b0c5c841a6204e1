// What a game's time control and its clock readings say about each move.

import { commandsOf, timeOf } from '../../pgn/commands';
import type { Game, MoveNode } from '../../pgn/game';
import { tagValue } from '../../pgn/tree';
import { DAY, LARGEST_INCREMENT, type TimeControl, timeControlOf } from './time-control';

export const SPEEDS = ['Bullet', 'Blitz', 'Rapid', 'Classical', 'Daily'] as const;
export type Speed = (typeof SPEEDS)[number];

export interface MoveTime {
  /** The share of the starting time that was left when the turn began. */
  readonly left?: number;
  /** In seconds. */
  readonly spent?: number;
}

/** Lichess's bounds, in seconds for forty moves. */
const SPEED_BOUNDS = [180, 480, 1500, DAY];

/** Clocks are written in whole seconds or tenths, so a move can seem to have taken less than no time. */
const ROUNDING = 1;

/** Within so many plies, some clock still shows about the starting time. */
const EARLY_PLIES = 4;

const SPEED_WORDS: readonly (readonly [RegExp, Speed])[] = [
  [/correspondence|daily/i, 'Daily'],
  [/bullet/i, 'Bullet'],
  [/blitz/i, 'Blitz'],
  [/rapid/i, 'Rapid'],
  [/classical|^standard$/i, 'Classical'],
];

export interface Pace {
  readonly control?: TimeControl;
  readonly speed?: Speed;
}

/** By the time control. Failing that, by a word in its place or in the event's name, and last by the clocks. */
export function paceOf(game: Game): Pace {
  const early = game.mainLine.moves.slice(0, EARLY_PLIES).flatMap((node) => timeOf(node, 'clk') ?? []);
  const clock = early.length > 0 ? Math.max(...early) : undefined;
  const control = timeControlOf(game, clock);
  const speedFor = (seconds: number): Speed | undefined =>
    SPEEDS[SPEED_BOUNDS.filter((bound) => seconds >= bound).length];
  if (control) return { control, speed: speedFor(control.base + 40 * control.increment) };
  for (const tag of ['TimeControl', 'Event']) {
    const named = SPEED_WORDS.filter(([word]) => word.test(tagValue(game, tag) ?? ''));
    if (named.length === 1) return { speed: named[0]?.[1] };
  }
  return { speed: clock !== undefined && game.start?.fullmoves === 1 ? speedFor(clock) : undefined };
}

/** chess.com gives it in tenths of a second. */
function timestampOf(node: MoveNode): number | undefined {
  const value = commandsOf(node, 'timestamp')[0]?.value ?? '';
  return /^\d+$/.test(value) ? Number(value) / 10 : undefined;
}

/** The readings that clocks would have shown, where only the time of each move is known. */
function clocksFrom(times: readonly (number | undefined)[], { base, increment }: TimeControl): (number | undefined)[] {
  let clock = base;
  return times.map((time) => {
    // A clock that would run out has had a further period, whose start is not known.
    clock = clock + ROUNDING >= (time ?? Number.NaN) ? Math.max(0, clock - (time ?? 0)) + increment : Number.NaN;
    return Number.isNaN(clock) ? undefined : clock;
  });
}

/** For the moves of one player, in order. A daily game has none: its clock does not show how long anyone thought. */
export function timesOf(game: Game, moves: readonly MoveNode[], { control, speed } = paceOf(game)): MoveTime[] {
  const [hasClocks, hasTimes, hasStamps] = ['%clk', '%emt', '%timestamp'].map((name) => game.text.includes(name));
  if (speed === 'Daily' || !(hasClocks || hasTimes || hasStamps)) return [];
  const times = moves.map(
    (node) => (hasTimes ? timeOf(node, 'emt') : undefined) ?? (hasStamps ? timestampOf(node) : undefined),
  );
  const isWhole = moves[0]?.before.fullmoves === 1;
  const clocks = hasClocks
    ? moves.map((node) => timeOf(node, 'clk'))
    : control && isWhole
      ? clocksFrom(times, control)
      : [];
  const [first] = clocks;
  // The first reading beats the tag, as one side may have had less time.
  const start = (isWhole && hasClocks ? first : undefined) ?? control?.base ?? first;
  if ((start ?? 0) >= DAY / 2) return [];
  const gains = clocks.map((clock, index) => (clock ?? Number.NaN) - (clocks[index - 1] ?? Number.NaN));
  // A clock that gains more than any increment has reached a new period.
  const largestGain = gains.reduce((most, gain) => (gain > most && gain <= LARGEST_INCREMENT ? gain : most), 0);
  // To go berserk on Lichess is to give up half of the time, and the increment.
  const isBerserk = control && start === control.base / 2 && largestGain === 0;
  const increment = isBerserk ? 0 : (control?.increment ?? largestGain);
  return times.map((time, index) => {
    const before = clocks[index - 1];
    const used = increment - (gains[index] ?? Number.NaN);
    return {
      left: start && before !== undefined ? before / start : undefined,
      spent: time ?? (used >= -ROUNDING ? Math.max(0, used) : undefined),
    };
  });
}
