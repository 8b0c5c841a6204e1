// Scores the positions of one line of a game. Each is searched once. Then doubts.ts asks for more searches around the
// moves that look bad, until it has no doubt left, and back-up.ts turns what was found into the scores.

import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { type Score, scoreFor } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import type { MoveNode } from '../../pgn/game';
import { isUsualStart, judge, START_SCORE, type Verdict } from '../verdict';
import { backUp, type Searched } from './back-up';
import { chancesLost, lastDoubt, type Suspect } from './doubts';
import { FIRST_SEARCH, SECOND_SEARCH } from './effort';
import { ReviewSearches, type SearchedLine, type SearchSettings } from './searches';

/** Positions count in plies from the line's start, so move `ply` leads from position `ply` to the next. */
export interface PlayedLine {
  readonly moves: readonly MoveNode[];
  historyAt(ply: number): History;
}

export interface LineScores extends PlayedLine {
  /** The engine's line with the final score. Absent after checkmate. */
  lineAt(ply: number): EngineLine | undefined;
  /** The engine's own choice and a null move have none. */
  verdictAt(ply: number): Verdict | undefined;
}

/** Fixed, so that a review is the same with any number of engines. Short enough for one game to use several. */
const STRETCH_POSITIONS = 24;

/** How many of the positions that follow a move the engine has in its table when it judges that move. */
const HINDSIGHT_PLIES = 3;

/** In winning chances. More than an inaccuracy's 0.1, as the moves that come this far are those with the worst luck. */
const CLEAR_LOSS = 0.11;

/** In centipawns, from the first search to the second. */
const UNSETTLING_STEP = 100;

/** `onPosition` is called after the first search of each. */
export async function scoreLine(
  line: PlayedLine,
  pool: EnginePool,
  settings: SearchSettings,
  onPosition?: () => void,
): Promise<LineScores> {
  const withEngine = (work: (searcher: LineSearcher) => Promise<void>): Promise<void> =>
    pool.lend((engine) => work(new LineSearcher(line, new ReviewSearches(engine, settings))));
  const positions = [...line.moves, undefined].map((node, ply): Searched => ({ ply, node, level: FIRST_SEARCH }));
  // A stretch sees only its own positions, so it does not matter which is done first.
  const stretches = positions
    .filter(({ ply }) => ply % STRETCH_POSITIONS === 0)
    .map(({ ply }) => positions.slice(ply, ply + STRETCH_POSITIONS));
  await Promise.all(
    stretches.map((stretch) =>
      withEngine(async (searcher) => {
        await searcher.sweep(stretch, onPosition);
        await searcher.settle(stretch);
      }),
    ),
  );
  // Only the moves between two stretches can still be in doubt, and those that they affect.
  await withEngine((searcher) => searcher.settle(positions));

  const scores = backUp(positions);
  const lineAt = (ply: number): EngineLine | undefined => {
    const [moves, score] = [positions[ply]?.line?.moves, scores[ply]];
    return moves && score && { score, moves };
  };
  const verdictAt = (ply: number): Verdict | undefined => {
    const [before, after, { move, before: position }] = [lineAt(ply), lineAt(ply + 1), line.moves[ply] as MoveNode];
    const isJudged = before && after && move !== NULL_MOVE && (before.moves[0] ?? move) !== move;
    return isJudged ? judge(before.score, after.score, position.turn) : undefined;
  };
  return { ...line, lineAt, verdictAt };
}

/** One engine's work on a line. It writes what it finds into the positions that it is given. */
class LineSearcher {
  /** The plies of the positions that the engine has in its table. */
  private readonly seen = new Set<number>();

  constructor(
    private readonly line: PlayedLine,
    private readonly searches: ReviewSearches,
  ) {}

  /** From the end, so that what the game went on to show reaches the earlier positions. */
  async sweep(positions: readonly Searched[], onPosition?: () => void): Promise<void> {
    for (const position of positions.toReversed()) {
      await this.lookAhead(position.ply);
      await this.search(position, FIRST_SEARCH);
      onPosition?.();
    }
  }

  /** It ends, as each step raises a position's level or makes its one comparison at that level. */
  async settle(positions: readonly Searched[]): Promise<void> {
    for (let doubt = lastDoubt(positions); doubt; doubt = lastDoubt(positions)) {
      await this.lookAhead(doubt.here.ply);
      if (doubt.needs === 'comparison') await this.compare(doubt);
      else await this.search(doubt[doubt.needs], doubt[doubt.needs].level + 1);
    }
  }

  private async search(position: Searched, level: number): Promise<void> {
    const { ply, node } = position;
    const line = await this.searches.best(this.line.historyAt(ply), level);
    position.isUnsettled = level === SECOND_SEARCH && isLargeStep(position.line?.score, line?.score);
    position.line = line && node && isUsualStart(node.before) ? { ...line, score: START_SCORE } : line;
    position.level = level;
    position.comparison = undefined;
    this.seen.add(ply);
  }

  /** Only fills the table: those positions belong to another stretch, or have their lines already. */
  private async lookAhead(ply: number): Promise<void> {
    for (let later = Math.min(ply + HINDSIGHT_PLIES, this.line.moves.length); later > ply; later--) {
      if (!this.seen.has(later)) await this.searches.best(this.line.historyAt(later), FIRST_SEARCH);
      this.seen.add(later);
    }
  }

  /** Two positions' searches differ in depth and in luck. So the move meets its rival in one position, at one depth. */
  private async compare({ node: { move, before }, here, next, after }: Suspect): Promise<void> {
    const best = here.line;
    here.comparison = 'worse';
    if (!best?.moves.length) return;
    const search = (searchMoves: readonly Move[]): Promise<SearchedLine | undefined> =>
      this.searches.best(this.line.historyAt(here.ply), here.level, { depth: best.depth, searchMoves });
    const played = best.moves[0] === move ? best : await search([move]);
    if (played?.moves[0] !== move) return;
    const proved = mateAfter(played, before.turn);
    if (proved && 'cp' in after) next.line = proved;
    else if (played === best) {
      // The game has shown what the engine missed about its own choice. If another move holds, that is the best.
      const others = before.legalMoves().filter((other) => other !== move);
      const rival = others.length > 0 ? await search(others) : undefined;
      if (rival && judge(rival.score, after, before.turn)) here.line = rival;
    } else if ('cp' in after && !isClearlyWorse(played.score, best.score, before.turn)) {
      // A search that fails to see a mate does not disprove it.
      here.comparison = 'equal';
    }
  }
}

const isLargeStep = (from?: Score, to?: Score): boolean =>
  Boolean(from && to && 'cp' in from && 'cp' in to && Math.abs(to.cp - from.cp) >= UNSETTLING_STEP);

function isClearlyWorse(played: Score, best: Score, mover: Color): boolean {
  if ('mate' in played || 'mate' in best) return judge(best, played, mover) !== undefined;
  return chancesLost(best.cp, played.cp, mover) >= CLEAR_LOSS;
}

/** The rest of a line in which the mover mates, for the position after its first move. */
function mateAfter({ score, moves, depth }: SearchedLine, mover: Color): SearchedLine | undefined {
  const own = scoreFor(mover, score);
  if (!('mate' in own) || own.mate <= 1) return undefined;
  return { score: scoreFor(mover, { mate: own.mate - 1 }), moves: moves.slice(1), depth: depth - 1 };
}
