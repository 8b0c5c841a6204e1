import { rosterOf, sidesOf } from '../../analysis/players';
import { type Color, sideName } from '../../chess/piece';
import type { Collection, Departure } from '../../collection/collection';
import { gamesOf } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import type { RepertoireView } from '../protocol';
import type { Source } from '../source';
import { nameOf } from '../view/notation';

const GAMES_READ_FOR_NAMES = 20;
const TAGS_LENGTH = 2000;

/** The sides that the user has, if known. The user is whom the settings name, or else who plays most games nearby. */
function ownSides({ game, document, offset }: Source, named: string | undefined): Color[] | undefined {
  const games = gamesOf(document);
  const first = Math.max(0, (games.indexAt(offset) ?? 0) - GAMES_READ_FOR_NAMES + 1);
  const heads = Array.from({ length: Math.min(GAMES_READ_FOR_NAMES, games.count - first) }, (_, index) => {
    const { start, end } = games.spanAt(first + index);
    return document.slice(start, Math.min(end, start + TAGS_LENGTH));
  });
  const roster = rosterOf(heads);
  const [most, next] = roster.players();
  const regular = most && most.games > Math.max(1, heads.length / 2, next?.games ?? 0) ? most.name : undefined;
  return [named, regular]
    .map((player) => (player ? sidesOf(game, { player, names: roster.meaningOf(player).names }) : []))
    .find(({ length }) => length > 0);
}

/** Finds where the board's game left the user's repertoire. */
export class RepertoireNote {
  private source?: Source;
  private found?: { readonly game: Game; readonly departures: readonly Departure[]; readonly own?: Color[] };
  private asked = 0;

  constructor(
    private readonly collection: Collection,
    private readonly onChange: () => void,
    private readonly onError: (error: Error) => void,
  ) {}

  follow(source: Source | undefined): void {
    const isNew = source?.game !== this.source?.game;
    this.source = source;
    if (isNew) this.refresh();
  }

  /** For when a repertoire has changed. */
  refresh(): void {
    this.ask(++this.asked).catch(this.onError);
  }

  /**
   * The departure from the repertoire of the user's side. If the names do not tell the side, it is the one at the
   * bottom of the board, unless the game left that side's repertoire at once and followed the other's.
   */
  departure(bottom: Color): Departure | undefined {
    const { departures = [], own } = (this.found?.game === this.source?.game && this.found) || {};
    if (own) return departures.find(({ side }) => own.includes(side));
    // A side whose first move is not in its repertoire was somebody else's, unless the board was turned to Black.
    const likely = departures.filter(
      ({ side, by, ply }) => by !== 'player' || ply > 1 || (side === 'black' && bottom === side),
    );
    return (
      likely.find(({ side, ply }) => side === bottom && ply > 1) ??
      likely.find(({ side, ply }) => side === bottom || ply > 0)
    );
  }

  view(bottom: Color): RepertoireView | null {
    const departure = this.departure(bottom);
    if (!departure || !this.source) return null;
    const { game } = this.source;
    const { side, by, ply, text } = departure;
    const hasLeft = by === 'player' || by === 'opponent';
    const node = game.mainLine.moves[hasLeft ? ply : ply - 1];
    if (!node) return null;
    const move = nameOf(node, game.letters);
    const label = {
      player: `${sideName(side)} left the repertoire: ${move}`,
      opponent: `${sideName(node.before.turn)} left ${sideName(side)}'s repertoire: ${move}`,
      'end-of-line': `The repertoire ends: ${move}`,
      nobody: 'Still in the repertoire',
    }[by];
    return { id: node.start, label, text, byPlayer: by === 'player' };
  }

  private async ask(turn: number): Promise<void> {
    const { source, collection } = this;
    if (!source?.game.start) return;
    const { game, document } = source;
    const history = { start: source.game.start, moves: game.mainLine.moves.map(({ move }) => move) };
    const departures = (await collection.repertoireSideOf(document.uri)) ? [] : await collection.departures(history);
    if (turn !== this.asked) return;
    this.found = { game, departures, own: departures.length > 0 ? ownSides(source, collection.player) : undefined };
    this.onChange();
  }
}
