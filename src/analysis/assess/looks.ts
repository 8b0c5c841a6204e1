import { currentPosition, type History, withMove } from '../../chess/history';
import type { Move } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import type { Algorithm, Engine, EngineLine, Limits } from '../../engine/engine';
import { secondLookLimits } from './effort';
import { isComplete } from './lines';

export interface SearchSettings {
  /** For the first look at each position. */
  readonly limits: Limits;
  readonly algorithm?: Algorithm;
}

const DRAWN: EngineLine = { score: { cp: 0 }, moves: [] };

const MOST_EXTENSIONS = 6;

/**
 * The searches that annotation makes. Each starts from a cleared table, so its result depends on nothing but the
 * position and its history: not on which engine takes it, or when. That lets one game use every core.
 */
export class Looks {
  constructor(
    private readonly engine: Pick<Engine, 'search'>,
    private readonly settings: SearchSettings,
  ) {}

  /** Absent after checkmate. A draw by the rules scores 0 and has no moves. */
  first(history: History): Promise<EngineLine | undefined> {
    return this.search(history, this.settings.limits);
  }

  second(history: History): Promise<EngineLine | undefined> {
    return this.search(history, secondLookLimits(this.settings.limits, this.settings.algorithm));
  }

  /** A second look at every move but one. Absent when there is no other, or the engine will not leave it out. */
  async without(history: History, move: Move): Promise<EngineLine | undefined> {
    const others = currentPosition(history)
      .legalMoves()
      .filter((other) => other !== move);
    if (others.length === 0) return undefined;
    const line = await this.search(history, secondLookLimits(this.settings.limits, this.settings.algorithm), others);
    return line?.moves[0] === move ? undefined : line;
  }

  /** Engines cut their lines anywhere. This searches on until one reaches its mate, or at least a quiet position. */
  async complete(history: History, { score, moves: given }: EngineLine): Promise<EngineLine> {
    let moves = given;
    for (let round = 0; round < MOST_EXTENSIONS && !isComplete(history, { score, moves }); round++) {
      const rest = await this.first(moves.reduce(withMove, history));
      if (!rest?.moves.length) break;
      moves = [...moves, ...rest.moves];
    }
    return { score, moves };
  }

  private async search(
    { start, moves }: History,
    limits: Limits,
    searchMoves?: readonly Move[],
  ): Promise<EngineLine | undefined> {
    const outcome = outcomeOf(start, moves);
    if (outcome) return outcome.winner ? undefined : DRAWN;
    const { lines } = await this.engine.search({
      start,
      moves,
      limits,
      algorithm: this.settings.algorithm,
      searchMoves,
      fresh: true,
    });
    return lines[0];
  }
}
