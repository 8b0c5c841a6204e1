import { NULL_MOVE } from '../chess/move';
import type { Color } from '../chess/piece';
import type { Position } from '../chess/position';
import type { Result } from '../pgn/game';
import type { Exploration, FoundGame, MoveTally } from './collection';
import { Copies } from './copies';
import { type Filter, type GameFilter, headerTest, isInPeriod } from './filter';
import type { GameHeader } from './header';
import type { Visit } from './index/lines';
import type { Segment } from './index/segment';
import { count, emptyTally } from './tally';

/** A game that passes a filter: with positions in the filter, its first visit to one. */
export type Match = Pick<Visit, 'game'> & Partial<Visit>;

/** Counts of the games that were not found, though the user may expect them. */
export interface LeftOut {
  copies: number;
  /** Their dates are too vague for the filter. */
  undated: number;
}

export interface SearchOptions {
  readonly withVariations?: boolean;
  /** Whether to keep a game that comes again. By default none is. */
  readonly keepsCopy?: (result: Result) => boolean;
  /** Leaves out puzzles, as a filter on players or results always does. */
  readonly playedOnly?: boolean;
  readonly leftOut?: LeftOut;
}

function firstVisits(segment: Segment, positions: readonly Position[], withVariations: boolean): Visit[] {
  const visits = positions.flatMap((position) => segment.visitsTo(position, withVariations));
  if (positions.length > 1) visits.sort((a, b) => a.game - b.game || a.variation - b.variation || a.ply - b.ply);
  return visits.filter(({ game }, index) => game !== visits[index - 1]?.game);
}

/**
 * Finds the games that pass in one segment after another, each once. A visit in the main line goes before any in a
 * variation, and a game before its copies.
 */
export function searchFor(filter: Filter, options: SearchOptions = {}): (segment: Segment) => Match[] {
  const { positions, player, result, since, until } = filter;
  const { withVariations = false, keepsCopy, leftOut = { copies: 0, undated: 0 } } = options;
  const playedOnly = options.playedOnly || player !== undefined || result !== undefined;
  const [test, seen] = [headerTest(filter), new Copies()];
  const passes = (segment: Segment, game: number): boolean => {
    if (playedOnly && segment.isDerived(game)) return false;
    const header = (test || since || until) && segment.headerOf(game);
    const isInTime = !header || isInPeriod(header.date, filter);
    if (!isInTime || (header && test && !test(header, () => segment.openingOf(game)))) return false;
    if (isInTime === 'perhaps') leftOut.undated++;
    else if (keepsCopy?.(segment.resultOf(game)) || !segment.isCopy(game, seen)) return true;
    else leftOut.copies++;
    return false;
  };
  return (segment) => {
    const found = positions
      ? firstVisits(segment, positions, withVariations)
      : segment.games().map((game) => ({ game }));
    return found.filter(({ game }) => passes(segment, game));
  };
}

/** Negative if `one` is to be listed first. */
function byDateAndStrength(one: GameHeader, other: GameHeader): number {
  if (one.date !== other.date) return one.date > other.date ? -1 : 1;
  return other.whiteElo + other.blackElo - (one.whiteElo + one.blackElo);
}

/** A game, by its number in a segment of its file. */
export interface GameInSegment {
  readonly uri: string;
  readonly segment: Segment;
  readonly game: number;
}

/** Puts a game among the latest, of which only so many are kept. */
export function listGame(latest: FoundGame[], most: number, { uri, segment, game }: GameInSegment, ply: number): void {
  const header = segment.headerOf(game);
  const index = latest.findLastIndex((other) => byDateAndStrength(other.header, header) <= 0) + 1;
  if (index === most) return;
  latest.splice(index, 0, { uri, ...segment.placeOf(game), header, ply });
  latest.splice(most);
}

/** Adds up what was played from a position in the main lines of the segments that it is given. */
export class Explorer {
  private readonly total = emptyTally();
  private readonly moves = new Map<number, MoveTally>();
  private readonly details = new Map<number, { eloSum: number; rated: number; lastDate: string }>();
  private readonly latest: FoundGame[] = [];
  private readonly search: ReturnType<typeof searchFor>;
  private readonly turn: Color | undefined;
  readonly leftOut: LeftOut = { copies: 0, undated: 0 };

  /** The positions may differ in their rights to castle and to take en passant. Only listing games reads their tags. */
  constructor(
    positions: readonly Position[],
    filter: GameFilter,
    private readonly mostListed = 0,
  ) {
    this.turn = positions[0]?.turn;
    this.search = searchFor({ ...filter, positions }, { playedOnly: true, leftOut: this.leftOut });
  }

  add(uri: string, segment: Segment): void {
    for (const visit of this.search(segment)) {
      const { game, next: move } = visit;
      count(this.total, segment.resultOf(game));
      if (this.mostListed > 0) this.list(uri, segment, visit);
      if (move === undefined || move === NULL_MOVE) continue;
      const tally = this.moves.get(move) ?? { move, ...emptyTally() };
      if (tally.games === 0) this.moves.set(move, tally);
      count(tally, segment.resultOf(game));
    }
  }

  /** Moves that were played equally often keep the order in which they were met. */
  result(): Exploration {
    const moves = Array.from(this.moves.values(), (tally): MoveTally => {
      const { eloSum = 0, rated = 0, lastDate } = this.details.get(tally.move) ?? {};
      return { ...tally, ...(rated > 0 && { elo: Math.round(eloSum / rated) }), ...(lastDate && { lastDate }) };
    }).sort((one, other) => other.games - one.games);
    return { ...this.total, moves, latest: this.latest };
  }

  private list(uri: string, segment: Segment, { game, ply = 0, next = NULL_MOVE }: Match): void {
    const header = segment.headerOf(game);
    const details = this.details.get(next) ?? { eloSum: 0, rated: 0, lastDate: '' };
    this.details.set(next, details);
    const elo = this.turn === 'white' ? header.whiteElo : header.blackElo;
    details.eloSum += elo;
    details.rated += Number(elo > 0);
    if (header.date > details.lastDate) details.lastDate = header.date;
    listGame(this.latest, this.mostListed, { uri, segment, game }, ply);
  }
}
