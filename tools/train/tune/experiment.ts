// A factorial experiment. In each round every parameter is moved a step up or down at random, and that setting plays
// against its opposite. The other parameters' effects average out, so each round is a trial of all of them at once.

import { Random } from '../../random';

export interface Parameter {
  readonly name: string;
  readonly start: number;
  readonly step: number;
}

export type Values = Readonly<Record<string, number>>;

export interface Round {
  /** It decides which parameters the first setting has a step up. */
  readonly seed: number;
  /** The first setting's wins less its losses, in a pair of games. */
  readonly lead: number;
}

export interface Effect extends Parameter {
  /** What a step up gains over a step down, and the standard error of that. */
  readonly elo: number;
  readonly error: number;
}

/** Near an even score. A lead of 1 in a pair is a quarter of the points. */
const ELO_PER_LEAD = 400 / Math.LN10;
/** An effect of so many standard errors earns the whole step. */
const CONVINCING = 2;

function signsOf(parameters: readonly Parameter[], seed: number): number[] {
  const random = new Random(seed);
  return parameters.map(() => (random.chance(0.5) ? 1 : -1));
}

/** A round's two settings. */
export function settingsOf(parameters: readonly Parameter[], seed: number): [Values, Values] {
  const signs = signsOf(parameters, seed);
  const moved = (direction: number): Values =>
    Object.fromEntries(
      parameters.map(({ name, start, step }, index) => [name, start + direction * step * (signs[index] ?? 0)]),
    );
  return [moved(1), moved(-1)];
}

export function effectsOf(parameters: readonly Parameter[], rounds: readonly Round[]): Effect[] {
  const signed = rounds.map(({ seed, lead }) => signsOf(parameters, seed).map((sign) => sign * lead));
  const error = (ELO_PER_LEAD * Math.sqrt(rounds.reduce((sum, { lead }) => sum + lead ** 2, 0))) / rounds.length;
  return parameters.map((parameter, index) => {
    const total = signed.reduce((sum, leads) => sum + (leads[index] ?? 0), 0);
    return { ...parameter, elo: (ELO_PER_LEAD * total) / rounds.length, error };
  });
}

/** Moves a parameter towards its better side: further the surer that is, and never past what was tried. */
export function improved({ start, step, elo, error }: Effect): number {
  const value = start + step * Math.max(-1, Math.min(1, elo / (CONVINCING * error) || 0));
  // It may be a divisor, which the next run's step down must not take to zero.
  return start > step ? Math.max(value, step + 1) : value;
}
