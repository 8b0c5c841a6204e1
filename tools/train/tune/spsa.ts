// Simultaneous perturbation stochastic approximation (Spall, 1992): every parameter is moved a step up or down at
// random, that setting plays against its opposite, and all parameters move a little towards the winner.

import { Random } from '../../random';

export interface Parameter {
  readonly name: string;
  readonly start: number;
  /** How far it is perturbed at the end of a run. */
  readonly step: number;
}

export type Values = Readonly<Record<string, number>>;

export interface Schedule {
  readonly parameters: readonly Parameter[];
  readonly rounds: number;
  /** The share of its step by which one game's lead moves a parameter, at the end of a run. */
  readonly rate: number;
  readonly seed: number;
}

/** All that a resumed run needs. */
export interface State {
  /** How many rounds are done. */
  readonly round: number;
  readonly values: Values;
}

// Spall's exponents for the shrinking of the steps and the gains, and his allowance for an unsteady start.
const STEP_DECAY = 0.101;
const GAIN_DECAY = 0.602;
const STEADYING_SHARE = 0.1;

export const initialState = ({ parameters }: Schedule): State => ({
  round: 0,
  values: Object.fromEntries(parameters.map(({ name, start }) => [name, start])),
});

/** `contest` returns the first setting's wins less its losses. */
export function playRound(
  { parameters, rounds, rate, seed }: Schedule,
  { round, values }: State,
  contest: (first: Values, second: Values) => number,
): State {
  const random = new Random(seed * 1e6 + round);
  const signs = parameters.map(() => (random.chance(0.5) ? 1 : -1));
  // No parameter changes its sign or reaches zero, since many are divisors.
  const moved = (steps: number): Values =>
    Object.fromEntries(
      parameters.map(({ name, start, step }, index) => {
        const value = (values[name] ?? start) + steps * step * (signs[index] ?? 0);
        return [name, start < 0 ? Math.min(-1, value) : Math.max(1, value)];
      }),
    );
  const stretch = (rounds / (round + 1)) ** STEP_DECAY;
  const gain = rate * (((1 + STEADYING_SHARE) * rounds) / (STEADYING_SHARE * rounds + round + 1)) ** GAIN_DECAY;
  return { round: round + 1, values: moved((gain * contest(moved(stretch), moved(-stretch))) / stretch) };
}
