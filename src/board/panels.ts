import type { Subscription } from '../language/document';
import type { Steps } from '../text/steps';
import { Explorer } from './collection/explorer';
import { RepertoireNote } from './collection/repertoire-note';
import type { Editor } from './editor';
import { GameList } from './games/game-list';
import { isExploring } from './place';
import type { BoardView, Preferences } from './protocol';
import { Explainer } from './search/explainer';
import { type BoardEngines, Searches, type Shown } from './search/searches';
import type { Source } from './source';
import { reportOn } from './view/move-list';

export const PANEL_PARTS = ['engine', 'depths', 'explanation', 'explorer', 'repertoire', 'file'] as const;

export type PanelPart = (typeof PANEL_PARTS)[number];

/** What works beside the board at its own pace: each follows the position, and tells when it has more to show. */
export class Panels {
  readonly searches: Searches;
  readonly explorer: Explorer;
  readonly repertoire: RepertoireNote;
  readonly games: GameList;
  private readonly explainer: Explainer;
  private readonly subscriptions: Subscription[];

  constructor(
    { collection, home }: Editor,
    engines: BoardEngines,
    onChange: (part: keyof BoardView) => void,
    onError: (error: Error) => void,
  ) {
    this.searches = new Searches(engines, (part) => {
      onChange(part);
      this.explainer.adopt(this.searches.live.finished);
    });
    this.explainer = new Explainer(
      () => engines.create(),
      () => onChange('explanation'),
    );
    this.explorer = new Explorer(collection, () => onChange('explorer'));
    this.repertoire = new RepertoireNote(collection, () => onChange('repertoire'), onError);
    this.games = new GameList(home?.document, () => onChange('file'));
    this.subscriptions = [
      collection.onDidChangeProgress(() => onChange('explorer')),
      collection.onDidChange(() => {
        this.explorer.refresh();
        this.repertoire.refresh();
      }),
    ];
  }

  /** Only what is in sight works. */
  follow(shown: Shown, source: Source | undefined): void {
    const { id: positionId, place, preferences, watched } = shown;
    const { tab, player, side, engine } = preferences;
    const reviewed = place.node && !isExploring(place) ? reportOn(source?.report, place.node) : undefined;
    const isExplained = watched && tab === 'explanation' && engine !== 'hidden';
    this.searches.follow(shown);
    this.explainer.follow(isExplained ? { positionId, place, reviewed } : undefined);
    this.explainer.adopt(this.searches.live.finished);
    const uri = source?.document.uri;
    this.explorer.follow(watched && tab === 'explorer' ? { positionId, place, player, side, uri } : undefined);
    this.repertoire.follow(source);
    this.games.follow(source, watched && tab === 'games');
  }

  *view(part: PanelPart, { orientation }: Preferences): Steps<BoardView[keyof BoardView]> {
    switch (part) {
      case 'explanation':
        return this.explainer.view();
      case 'explorer':
        return this.explorer.view();
      case 'repertoire':
        return this.repertoire.view(orientation);
      case 'file':
        return this.games.view();
      default:
        return yield* this.searches.view(part);
    }
  }

  /** For when the engine or its settings have changed. */
  restartEngines(): void {
    this.searches.restart();
    this.explainer.restart();
  }

  dispose(): void {
    this.searches.dispose();
    this.explainer.dispose();
    this.explorer.follow(undefined);
    this.games.follow(undefined, false);
    for (const subscription of this.subscriptions) subscription.dispose();
  }
}
