// Players' figures, added up over games.

import type { Figures } from './accuracy';
import { VERDICTS, type Verdict } from './verdict';

/** Accuracy and ACPL are means over the games that have them, so a long game counts no more than a short one. */
export interface Total extends Figures {
  readonly games: number;
}

class Tally {
  private games = 0;
  private scoredGames = 0;
  private accuracy = 0;
  private acpl = 0;
  private readonly counts: Record<Verdict, number> = { inaccuracy: 0, mistake: 0, blunder: 0 };

  add({ accuracy, acpl, counts }: Figures): void {
    this.games++;
    for (const verdict of VERDICTS) this.counts[verdict] += counts[verdict];
    if (accuracy === undefined || acpl === undefined) return;
    this.scoredGames++;
    this.accuracy += accuracy;
    this.acpl += acpl;
  }

  get total(): Total {
    const { games, scoredGames, counts } = this;
    if (scoredGames === 0) return { games, counts };
    return { games, accuracy: this.accuracy / scoredGames, acpl: this.acpl / scoredGames, counts };
  }
}

/** Memory grows with the number of names, and not of games. */
export class Totals {
  private games = 0;
  private readonly everybody = new Tally();
  private readonly byName = new Map<string, Tally>();

  /** The sides of one game that are to count. */
  add(sides: readonly (Figures & { readonly name?: string })[]): void {
    this.games++;
    for (const side of sides) {
      this.everybody.add(side);
      if (side.name === undefined) continue;
      const tally = this.byName.get(side.name) ?? new Tally();
      tally.add(side);
      this.byName.set(side.name, tally);
    }
  }

  get overall(): Total {
    return { ...this.everybody.total, games: this.games };
  }

  /** Those with the most games first. */
  get players(): (Total & { readonly name: string })[] {
    return [...this.byName]
      .map(([name, { total }]) => ({ name, ...total }))
      .sort((one, other) => other.games - one.games);
  }
}
