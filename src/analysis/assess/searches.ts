import type { History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import type { Score } from '../../chess/score';
import type { Algorithm, Analysis, EngineLine, Limits } from '../../engine/engine';
import type { LentEngine } from '../../engine/pool';
import type { Probe } from '../explain/reason';
import { limitsAt, probeLimits } from './effort';

export interface SearchSettings {
  /** For the first search of each position. */
  readonly limits: Limits;
  readonly algorithm?: Algorithm;
}

export interface SearchedLine extends EngineLine {
  readonly depth: number;
}

const DRAWN: SearchedLine = { score: { cp: 0 }, moves: [], depth: 0 };

/** In centipawns. A larger step from one depth to the next is a discovery, and no noise. */
const LARGEST_NOISE = 100;

/**
 * A review's searches on one borrowed engine. The first clears the table and the others share it, so their results
 * depend on nothing but their order: not on which engine was lent, or when.
 */
export class ReviewSearches {
  private fresh = true;

  constructor(
    private readonly engine: LentEngine,
    private readonly settings: SearchSettings,
  ) {}

  /** Absent after checkmate. A draw by the rules scores 0 and has no moves. */
  async best(
    history: History,
    level: number,
    { depth, searchMoves }: { depth?: number; searchMoves?: readonly Move[] } = {},
  ): Promise<SearchedLine | undefined> {
    const outcome = outcomeOf(history.start, history.moves);
    if (outcome) return outcome.winner ? undefined : DRAWN;
    const limits = { ...limitsAt(level, this.settings.limits, this.settings.algorithm), ...(depth && { depth }) };
    const scores = new Map<number, Score | undefined>();
    const analysis = await this.search(history, limits, searchMoves, (each) => {
      scores.set(each.depth, each.lines[0]?.score);
    });
    const [line] = analysis.lines;
    const earlier = analysis.exact ? undefined : scores.get(analysis.depth - 1);
    return line && { score: steadied(line.score, earlier), moves: line.moves, depth: analysis.depth };
  }

  readonly probe: Probe = async ({ history, nodes, searchMoves }) =>
    (await this.search(history, probeLimits(nodes, this.settings.limits), searchMoves)).lines[0];

  private search(
    { start, moves }: History,
    limits: Limits,
    searchMoves?: readonly Move[],
    onDepth?: (analysis: Analysis) => void,
  ): Promise<Analysis> {
    const { fresh, settings } = this;
    this.fresh = false;
    return this.engine.search({ start, moves, limits, algorithm: settings.algorithm, searchMoves, fresh }, { onDepth });
  }
}

/** Scores swing from one depth to the next, and the mean of the last two lies nearer to that of a deep search. */
function steadied(last: Score, earlier: Score | undefined): Score {
  if (!earlier || 'mate' in last || 'mate' in earlier || last.cp === 0) return last;
  return Math.abs(last.cp - earlier.cp) > LARGEST_NOISE ? last : { cp: Math.round((last.cp + earlier.cp) / 2) || 0 };
}
