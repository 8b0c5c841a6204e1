import type { Player } from '../../analysis/roster';
import { type Move, makeUci } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Color, sideName } from '../../chess/piece';
import type { Collection, Exploration, FoundGame, MoveTally, PreparedMove } from '../../collection/collection';
import type { GameHeader } from '../../collection/header';
import { emptyTally, tallyOf } from '../../collection/tally';
import { printedResult } from '../../pgn/result';
import { isExploring, type Place, positionOf } from '../place';
import type { ExplorerMove, ExplorerView, Preferences } from '../protocol';
import { squaresOf } from '../view/notation';

const LATEST_GAMES = 30;
const SUGGESTED_PLAYERS = 6;

/** What the Explorer tab is to show. */
export interface ExplorerQuery extends Pick<Preferences, 'player' | 'side'> {
  readonly positionId: number;
  readonly place: Place;
  /** Of the board's game. */
  readonly uri?: string;
}

interface Answer {
  readonly query: ExplorerQuery;
  readonly found?: Exploration;
  /** Whose repertoire the board's game is part of. */
  readonly side?: Color;
  readonly prepared?: readonly PreparedMove[];
  readonly players?: readonly Player[];
  readonly error?: string;
}

const isSame = (one: ExplorerQuery | undefined, other: ExplorerQuery | undefined): boolean =>
  one?.positionId === other?.positionId && one?.player === other?.player && one?.side === other?.side;

function describeGame({ white, black, whiteElo, blackElo, date, event, result }: GameHeader) {
  const rated = (name: string, elo: number) => (name || '?') + (elo ? ` (${elo})` : '');
  return {
    players: `${white || '?'} – ${black || '?'}`,
    result: printedResult(result),
    year: date.slice(0, 4),
    details: [`${rated(white, whiteElo)} – ${rated(black, blackElo)}`, event, date].filter(Boolean).join('\n'),
  };
}

/** The played moves, and after them those that only a repertoire has. */
function movesOf({ query: { place }, found, prepared = [] }: Answer): ExplorerMove[] {
  const position = positionOf(place);
  const rows = new Map<Move, MoveTally>(found?.moves.map((tally) => [tally.move, tally]));
  for (const { move } of prepared) if (!rows.has(move)) rows.set(move, { move, ...emptyTally() });
  return Array.from(rows.values(), ({ move, ...tally }) => {
    const sides = prepared.filter((each) => each.move === move).map(({ side }) => side);
    const texts = sides.map(
      (side) => `Your ${sideName(side)} repertoire ${side === position.turn ? 'plays this' : 'has an answer'}.`,
    );
    return {
      ...tally,
      name: makeNumberedLine(position, [move], place.game?.letters),
      uci: makeUci(move, true),
      squares: squaresOf(move),
      prepared: sides.length > 0 ? { isOwn: sides.includes(position.turn), text: texts.join(' ') } : undefined,
    };
  });
}

function gapAt(place: Place, { side, prepared = [] }: Answer): ExplorerView['gap'] {
  const { explored, node, start, game } = place;
  const position = positionOf(place);
  if (position.turn === side)
    return prepared.some((each) => each.side === side) || position.legalMoves().length === 0 ? undefined : {};
  if (!side || !explored || !isExploring(place)) return undefined;
  return { answer: makeNumberedLine(node?.after ?? start, explored.moves, game?.letters) };
}

/** Keeps the Explorer tab on the board's position. It asks one question at a time, and none while the tab is hidden. */
export class Explorer {
  private query?: ExplorerQuery;
  private answer?: Answer;
  private isStale = false;
  private isAsking = false;

  constructor(
    private readonly collection: Collection,
    private readonly onChange: () => void,
  ) {}

  follow(query: ExplorerQuery | undefined): void {
    this.query = query;
    void this.ask();
  }

  /** For when the games have changed. */
  refresh(): void {
    this.isStale = true;
    void this.ask();
  }

  gameAt(index: number): FoundGame | undefined {
    return this.answer?.query.positionId === this.query?.positionId ? this.answer?.found?.latest[index] : undefined;
  }

  /** The last answer stays until the next has come, so that stepping does not make the list flicker. */
  view(): ExplorerView | null {
    if (!this.query) return null;
    const { query = this.query, found, players = [], error } = this.answer ?? {};
    return {
      positionId: query.positionId,
      progress: this.collection.progress,
      error,
      note: found?.note,
      gap: this.answer?.query.positionId === this.query.positionId ? gapAt(this.query.place, this.answer) : undefined,
      total: found && tallyOf(found),
      moves: this.answer ? movesOf(this.answer) : [],
      games: (found?.latest ?? []).map(({ header }) => describeGame(header)),
      players: players.map((player) => player.name),
    };
  }

  private async ask(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.query && (this.isStale || !isSame(this.query, this.answer?.query))) {
      const { query, collection } = this;
      const player = query.player.trim() || undefined;
      const known = !this.isStale && this.answer?.query.player === query.player ? this.answer.players : undefined;
      this.isStale = false;
      try {
        const whose = { player, side: query.side === 'both' ? undefined : query.side };
        const found = await collection.explore(positionOf(query.place), whose, LATEST_GAMES);
        const side = query.uri ? await collection.repertoireSideOf(query.uri) : undefined;
        const prepared = await collection.prepared(positionOf(query.place));
        this.answer = {
          query,
          found,
          side,
          prepared,
          players: known ?? (await collection.players(player, SUGGESTED_PLAYERS)),
        };
      } catch (error) {
        this.answer = { query, error: (error as Error).message };
      }
      this.onChange();
    }
    this.isAsking = false;
  }
}
