import { NULL_MOVE } from '../chess/move';
import type { Position } from '../chess/position';
import type { Result } from '../pgn/game';
import type { Exploration, FoundGame, MoveTally, Tally } from './collection';
import { type Filter, type GameFilter, headerTest } from './filter';
import type { GameHeader } from './header';
import type { Visit } from './index/lines';
import type { Segment } from './index/segment';

/** A game that passes a filter: with a position in the filter, its first visit there. */
export type Match = Pick<Visit, 'game'> & Partial<Visit>;

function keeperFor(filter: GameFilter): <Item extends Match>(segment: Segment, items: Item[]) => Item[] {
  const test = headerTest(filter);
  return (segment, items) =>
    test ? items.filter(({ game }) => test(segment.headerOf(game), () => segment.openingOf(game))) : items;
}

/** Finds the games of a segment that pass, each once. A visit in the main line goes before any in a variation. */
export function searchFor(filter: Filter, { withVariations = false } = {}): (segment: Segment) => Match[] {
  const keep = keeperFor(filter);
  const { position } = filter;
  return (segment) => {
    const found: Match[] = position
      ? segment.visitsTo(position, withVariations).filter(({ game }, index, all) => game !== all[index - 1]?.game)
      : segment.games().map((game) => ({ game }));
    return keep(segment, found);
  };
}

const emptyTally = (): Tally => ({ games: 0, white: 0, draws: 0, black: 0 });

function count(tally: Tally, result: Result): void {
  tally.games++;
  if (result === '1-0') tally.white++;
  else if (result === '0-1') tally.black++;
  else if (result === '1/2-1/2') tally.draws++;
}

/** Negative if `one` is to be listed first. */
function byDateAndStrength(one: GameHeader, other: GameHeader): number {
  if (one.date !== other.date) return one.date > other.date ? -1 : 1;
  return other.whiteElo + other.blackElo - (one.whiteElo + one.blackElo);
}

/** Adds up what was played from a position in the main lines of the segments that it is given. */
export class Explorer {
  private readonly total = emptyTally();
  private readonly moves = new Map<number, MoveTally>();
  private readonly latest: FoundGame[] = [];
  private readonly keep: ReturnType<typeof keeperFor>;

  constructor(
    private readonly position: Position,
    filter: GameFilter,
    private readonly mostListed = 0,
  ) {
    this.keep = keeperFor(filter);
  }

  add(uri: string, segment: Segment): void {
    for (const visit of this.keep(segment, segment.visitsTo(this.position, false))) {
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
    const moves = [...this.moves.values()].sort((one, other) => other.games - one.games);
    return { ...this.total, moves, latest: this.latest };
  }

  private list(uri: string, segment: Segment, { game, ply }: Visit): void {
    const { latest, mostListed } = this;
    const header = segment.headerOf(game);
    const index = latest.findLastIndex((other) => byDateAndStrength(other.header, header) <= 0) + 1;
    if (index === mostListed) return;
    latest.splice(index, 0, { uri, ...segment.placeOf(game), header, ply });
    latest.splice(mostListed);
  }
}
