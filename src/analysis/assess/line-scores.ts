// Scores the positions of one line of a game. A verdict is only ever the difference of two neighbouring scores, so that
// whoever reads those scores from the text comes to the same verdicts. Clearing a move therefore means correcting the
// score before it.

import type { History } from '../../chess/history';
import { NULL_MOVE } from '../../chess/move';
import { openingAt } from '../../chess/openings';
import type { Color } from '../../chess/piece';
import { type Score, scoreBefore, scoreFor, winningChances } from '../../chess/score';
import { gainOf } from '../../chess/values';
import { type EngineLine, rankOfScore } from '../../engine/engine';
import type { MoveNode } from '../../pgn/game';
import { isUsualStart, judge, START_SCORE, type Verdict } from '../verdict';
import { FIRST_SEARCH, LONG_SEARCH, LONGEST_SEARCH, SECOND_SEARCH } from './effort';
import type { ReviewSearches, SearchedLine } from './searches';

/** What is known of one position. */
interface Entry {
  level: number;
  /** As the engine gave it. Absent after checkmate. */
  line?: SearchedLine;
  /** Whether the second search has moved the score so far that a third is likely to move it on. */
  isUnsettled?: boolean;
  /** What came of comparing the played move with the best one in this position, at this level. */
  comparison?: 'worse' | 'equal';
  /** The line's score, corrected by what the game went on to show. */
  score?: Score;
}

/** The positions from the one after ply `first` to the one after ply `last`. */
export interface Stretch {
  readonly first: number;
  readonly last: number;
}

/** How many of the positions that follow a move the engine has in its table when it judges that move. */
const HINDSIGHT_PLIES = 3;

/** Not every position of a named line has a name. */
const PLIES_TO_A_NAME = 3;

/** In winning chances. More than an inaccuracy's 0.1, as the moves that come this far are those with the worst luck. */
const CLEAR_LOSS = 0.13;

/** In centipawns, from the first search to the second. */
const UNSETTLING_STEP = 100;

/** In moves. */
const LONGEST_PLAIN_MATE = 5;

/** In pawns. */
const LEAST_SACRIFICE = 2;

/** Positions count in plies from the line's start, so move `ply` leads from position `ply` to the next. */
export class LineScores {
  private readonly entries: Entry[];
  /** The positions that each engine has in its table. */
  private readonly searched = new WeakMap<ReviewSearches, Set<number>>();

  constructor(
    readonly moves: readonly MoveNode[],
    readonly historyAt: (ply: number) => History,
  ) {
    this.entries = Array.from({ length: moves.length + 1 }, () => ({ level: FIRST_SEARCH }));
  }

  /** The engine's line with the final score. Absent after checkmate. */
  lineAt(ply: number): EngineLine | undefined {
    const { line, score } = this.at(ply);
    return line && score && { score, moves: line.moves };
  }

  /** Searches a stretch from its end, so that what the game went on to show reaches the earlier positions. */
  async sweep({ first, last }: Stretch, searches: ReviewSearches, onPosition: () => void): Promise<void> {
    await this.lookAhead(last, searches);
    for (let ply = last; ply >= first; ply--) {
      await this.search(ply, FIRST_SEARCH, searches);
      onPosition();
    }
  }

  /** Gives the positions of a swept stretch their scores, from its end, with more searches around each bad move. */
  async settle({ first, last }: Stretch, searches: ReviewSearches, onPosition?: () => void): Promise<void> {
    for (let ply = last, settled = last + 1; ply >= first; ) {
      const hasNext = ply < last;
      // A new score for the next position can put the next move in doubt again.
      if (hasNext && (await this.verify(ply, searches))) ply++;
      else {
        this.at(ply).score = hasNext ? this.backedUp(ply) : this.at(ply).line?.score;
        if (ply < settled) onPosition?.();
        settled = Math.min(settled, ply--);
      }
    }
  }

  private at(ply: number): Entry {
    return this.entries[ply] as Entry;
  }

  private async search(ply: number, level: number, searches: ReviewSearches): Promise<void> {
    const line = await searches.best(this.historyAt(ply), level);
    const node = this.moves[ply];
    this.entries[ply] = {
      level,
      isUnsettled: level === SECOND_SEARCH && isLargeStep(this.at(ply).line?.score, line?.score),
      line: line && node && isUsualStart(node.before) ? { ...line, score: START_SCORE } : line,
    };
    this.searchedBy(searches).add(ply);
  }

  /** Only fills the table: those positions belong to another stretch, or have their lines already. */
  private async lookAhead(ply: number, searches: ReviewSearches): Promise<void> {
    const searched = this.searchedBy(searches);
    for (let later = Math.min(ply + HINDSIGHT_PLIES, this.moves.length); later > ply; later--) {
      if (!searched.has(later)) await searches.best(this.historyAt(later), FIRST_SEARCH);
      searched.add(later);
    }
  }

  private searchedBy(searches: ReviewSearches): Set<number> {
    const searched = this.searched.get(searches) ?? new Set();
    this.searched.set(searches, searched);
    return searched;
  }

  /** Makes the next search that a move which looks bad still needs. False if it needs none. */
  private async verify(ply: number, searches: ReviewSearches): Promise<boolean> {
    const [here, next, node] = [this.at(ply), this.at(ply + 1), this.moves[ply] as MoveNode];
    if (!here.line || !next.score || node.move === NULL_MOVE) return false;
    const verdict = judge(here.line.score, next.score, node.before.turn);
    if (!verdict || isFarMate(verdict, here.line.score, next.score)) return false;
    const level = this.levelNeeded(ply, verdict);
    // A blunder stays one. A lesser verdict may grow or go, as when a mate comes into sight.
    const mayChange = ({ isUnsettled }: Entry): boolean => verdict !== 'blunder' && Boolean(isUnsettled);
    const isNextDue = next.level < level || mayChange(next);
    const isHereDue = here.level < Math.min(level, LONG_SEARCH) || mayChange(here);
    if (!isNextDue && !isHereDue && here.comparison) return false;

    await this.lookAhead(ply, searches);
    if (isNextDue) await this.search(ply + 1, next.level + 1, searches);
    else if (isHereDue) await this.search(ply, here.level + 1, searches);
    else await this.compare(ply, here.line, searches);
    return true;
  }

  /** For the position after a move that looks bad. */
  private levelNeeded(ply: number, verdict: Verdict): number {
    const [here, next] = [this.at(ply), this.at(ply + 1)];
    if (here.level < SECOND_SEARCH || !next.score || 'mate' in next.score) return SECOND_SEARCH;
    if (this.isSacrificeThatWorked(ply)) return LONGEST_SEARCH;
    return verdict !== 'inaccuracy' && this.isTheory(ply) ? LONG_SEARCH : SECOND_SEARCH;
  }

  /** Whether the reply took material and left the mover no worse off. It is then likelier the engine that errs than both. */
  private isSacrificeThatWorked(ply: number): boolean {
    const [node, reply] = this.moves.slice(ply, ply + 2);
    const [before, later] = [this.at(ply).line?.score, this.entries[ply + 2]?.score];
    if (!node || !reply || !before || !later || judge(before, later, node.before.turn)) return false;
    return gainOf(reply.before, reply.move) - gainOf(node.before, node.move) >= LEAST_SACRIFICE;
  }

  /** Two positions' searches differ in depth and in luck. So the move meets its rival in one position, at one depth. */
  private async compare(ply: number, best: SearchedLine, searches: ReviewSearches): Promise<void> {
    const [here, next, { move, before }] = [this.at(ply), this.at(ply + 1), this.moves[ply] as MoveNode];
    const search = (searchMoves: EngineLine['moves']): Promise<SearchedLine | undefined> =>
      searches.best(this.historyAt(ply), here.level, { depth: best.depth, searchMoves });
    here.comparison = 'worse';
    if (best.moves.length === 0) return;
    const played = best.moves[0] === move ? best : await search([move]);
    if (played?.moves[0] !== move || !next.score) return;
    const proved = mateAfter(played, before.turn);
    if (proved && 'cp' in next.score) next.line = proved;
    else if (played === best) {
      // The game has shown what the engine missed about its own choice. If another move holds, that is the best.
      const others = before.legalMoves().filter((other) => other !== move);
      const rival = others.length > 0 ? await search(others) : undefined;
      if (rival && judge(rival.score, next.score, before.turn)) here.line = rival;
    } else if ('cp' in next.score && !isClearlyWorse(played.score, best.score, before.turn)) {
      // A search that fails to see a mate does not disprove it.
      here.comparison = 'equal';
    }
  }

  /** A position is worth what its best move leads to. Where the played move is as good, the next score says that too. */
  private backedUp(ply: number): Score | undefined {
    const [{ line, comparison }, node] = [this.at(ply), this.moves[ply] as MoveNode];
    const mover = node.before.turn;
    const next = this.at(ply + 1).score;
    if (!line || node.move === NULL_MOVE || isUsualStart(node.before)) return line?.score;
    if (!next) return scoreFor(mover, { mate: 1 });

    const verdict = judge(line.score, next, mover);
    if (isFarMate(verdict, line.score, next)) {
      const lead = 'cp' in next ? next : line.score;
      this.at(ply + 1).score = lead;
      return lead;
    }
    const isGain = rankOfScore(scoreFor(mover, next)) > rankOfScore(scoreFor(mover, line.score));
    const isExcused = comparison === 'equal' || !line.moves.length || (verdict === 'inaccuracy' && this.isTheory(ply));
    if (line.moves[0] !== node.move && !isGain && !(verdict && isExcused)) return line.score;
    if ('mate' in next) return 'mate' in line.score && !isGain && !verdict ? line.score : scoreBefore(mover, next);
    // Being mated is proved, and stands although the next search did not get as far.
    if ('mate' in line.score) return isGain ? line.score : next;
    return between(line.score.cp, next.cp);
  }

  private isTheory(ply: number): boolean {
    return this.moves.slice(ply, ply + PLIES_TO_A_NAME).some(({ after }) => openingAt(after));
  }
}

const isLargeStep = (from?: Score, to?: Score): boolean =>
  Boolean(from && to && 'cp' in from && 'cp' in to && Math.abs(to.cp - from.cp) >= UNSETTLING_STEP);

function isClearlyWorse(played: Score, best: Score, mover: Color): boolean {
  if ('mate' in played || 'mate' in best) return judge(best, played, mover) !== undefined;
  return (winningChances(best.cp) - winningChances(played.cp)) * (mover === 'white' ? 1 : -1) >= CLEAR_LOSS;
}

/** Whether a won game shows as a long mate or as a huge lead depends on the search's reach, and not on the move. */
const isFarMate = (verdict: Verdict | undefined, ...scores: readonly Score[]): boolean =>
  verdict === 'inaccuracy' && scores.some((score) => 'mate' in score && Math.abs(score.mate) > LONGEST_PLAIN_MATE);

/** The rest of a line in which the mover mates, for the position after its first move. */
function mateAfter({ score, moves, depth }: SearchedLine, mover: Color): SearchedLine | undefined {
  const own = scoreFor(mover, score);
  if (!('mate' in own) || own.mate <= 1) return undefined;
  return { score: scoreFor(mover, { mate: own.mate - 1 }), moves: moves.slice(1), depth: depth - 1 };
}

/** The mean of two measures of one value, or nearer the `later` one if that would still leave a verdict between them. */
function between(earlier: number, later: number): Score {
  const cp = later + Math.trunc((earlier - later) / 2);
  return judge({ cp }, { cp: later }, cp > later ? 'white' : 'black') ? between(cp, later) : { cp };
}
