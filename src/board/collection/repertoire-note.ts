import { type Color, sideName } from '../../chess/piece';
import type { Collection, Departure } from '../../collection/collection';
import type { Game } from '../../pgn/game';
import type { RepertoireView } from '../protocol';
import type { Source } from '../source';
import { nameOf } from '../view/notation';

/** Finds where the board's game left the user's repertoire. */
export class RepertoireNote {
  private source?: Source;
  private found?: { readonly game: Game; readonly departures: readonly Departure[] };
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

  /** That of the side at the bottom of the board, unless the game hardly touched it and followed the other. */
  departure(bottom: Color): Departure | undefined {
    const departures = this.found?.game === this.source?.game ? (this.found?.departures ?? []) : [];
    return departures.find(({ side, ply }) => side === bottom && ply > 1) ?? departures[0];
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
    this.found = { game, departures };
    this.onChange();
  }
}
