import type { Color } from '../../src/chess/piece';
import { type Ending, FAULTS, type Fault } from './referee';
import { estimateElo, LLR_BOUND, logLikelihoodRatio } from './statistics';

export type Hypotheses = readonly [elo0: number, elo1: number];

/** The running totals of a match, from the first engine's side. */
export class Tally {
  wins = 0;
  draws = 0;
  losses = 0;
  readonly pairs = [0, 0, 0, 0, 0];
  /** The first engine's faults, then the second's. */
  readonly faults: readonly [Fault[], Fault[]] = [[], []];
  /** Set once the sequential test crosses a bound. Games that were under way do not reopen it. */
  verdict: string | undefined;

  private readonly halfPairs = new Map<number, number>();

  constructor(private readonly hypotheses?: Hypotheses) {}

  add(pair: number, firstPlays: Color, { winner, fault }: Ending): void {
    const halfPoints = winner === undefined ? 1 : winner === firstPlays ? 2 : 0;
    if (halfPoints === 2) this.wins++;
    else if (halfPoints === 1) this.draws++;
    else this.losses++;
    if (fault) this.faults[winner === firstPlays ? 1 : 0].push(fault);

    const other = this.halfPairs.get(pair);
    if (other === undefined) this.halfPairs.set(pair, halfPoints);
    else this.pairs[other + halfPoints] = (this.pairs[other + halfPoints] ?? 0) + 1;

    if (!this.hypotheses || this.verdict) return;
    const ratio = logLikelihoodRatio(this.pairs, ...this.hypotheses);
    if (ratio >= LLR_BOUND) this.verdict = `H1 accepted: ${this.hypotheses[1]} Elo rather than ${this.hypotheses[0]}`;
    if (ratio <= -LLR_BOUND) this.verdict = `H0 accepted: ${this.hypotheses[0]} Elo rather than ${this.hypotheses[1]}`;
  }

  standing(): string {
    const games = this.wins + this.draws + this.losses;
    const percent = ((100 * (this.wins + this.draws / 2)) / Math.max(1, games)).toFixed(1);
    const parts = [`${games} games: +${this.wins} =${this.draws} -${this.losses} (${percent}%)`];
    const { elo, error } = estimateElo(this.pairs);
    const isBounded = Number.isFinite(error);
    parts.push(
      isBounded ? `Elo ${elo > 0 ? '+' : ''}${elo.toFixed(0)} +/- ${error.toFixed(0)}` : 'Elo not bounded yet',
    );
    if (this.hypotheses) {
      parts.push(`LLR ${logLikelihoodRatio(this.pairs, ...this.hypotheses).toFixed(2)} of +/-${LLR_BOUND.toFixed(2)}`);
    }
    return parts.join(', ');
  }

  summary(names: readonly string[]): string[] {
    const faultsOf = (faults: Fault[]): string =>
      FAULTS.map((fault) => `${fault} ${faults.filter((each) => each === fault).length}`).join(', ');
    return [
      this.standing(),
      `Pairs by points (0, 0.5, 1, 1.5, 2): ${this.pairs.join(', ')}`,
      ...this.faults.map((faults, index) => `Faults of ${names[index]}: ${faultsOf(faults)}`),
      ...(this.hypotheses ? [`Sequential test: ${this.verdict ?? 'undecided'}`] : []),
    ];
  }
}
