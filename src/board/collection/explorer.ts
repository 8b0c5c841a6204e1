import type { Player } from '../../analysis/roster';
import { makeUci } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import type { Collection, Exploration, FoundGame } from '../../collection/collection';
import type { GameHeader } from '../../collection/header';
import { tallyOf } from '../../collection/tally';
import { printedResult } from '../../pgn/result';
import { type Place, positionOf } from '../place';
import type { ExplorerView, Preferences } from '../protocol';
import { squaresOf } from '../view/notation';

const LATEST_GAMES = 30;
const SUGGESTED_PLAYERS = 6;

/** What the Explorer tab is to show. */
export interface ExplorerQuery extends Pick<Preferences, 'player' | 'side'> {
  readonly positionId: number;
  readonly place: Place;
}

interface Answer {
  readonly query: ExplorerQuery;
  readonly found?: Exploration;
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
    const position = positionOf(query.place);
    return {
      positionId: query.positionId,
      progress: this.collection.progress,
      error,
      note: found?.note,
      total: found && tallyOf(found),
      moves: (found?.moves ?? []).map((tally) => ({
        ...tallyOf(tally),
        name: makeNumberedLine(position, [tally.move], query.place.game?.letters),
        uci: makeUci(tally.move, true),
        squares: squaresOf(tally.move),
      })),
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
        this.answer = { query, found, players: known ?? (await collection.players(player, SUGGESTED_PLAYERS)) };
      } catch (error) {
        this.answer = { query, error: (error as Error).message };
      }
      this.onChange();
    }
    this.isAsking = false;
  }
}
