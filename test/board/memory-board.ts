import { setImmediate } from 'node:timers/promises';
import { reportGame } from '../../src/analysis/report';
import { changeFor } from '../../src/board/changes';
import { findAgain, type Place } from '../../src/board/place';
import type { BoardView, HostMessage, WebviewMessage } from '../../src/board/protocol';
import { type Desk, Requests } from '../../src/board/requests';
import { DEFAULT_PREFERENCES } from '../../src/board/saved-state';
import type { BoardEngines } from '../../src/board/search/searches';
import { Session } from '../../src/board/session';
import { Position } from '../../src/chess/position';
import { parseGame } from '../../src/pgn/read/parse';
import { applyEdits } from '../../src/text/edit';
import { finish } from '../../src/text/steps';

/** A board on a game in a string, with the view that a webview would have put together. */
export class MemoryBoard {
  readonly session: Session;
  readonly messages: HostMessage[] = [];
  readonly warnings: string[] = [];
  view = {} as BoardView;
  onMessage?: (message: HostMessage) => void;
  private readonly requests: Requests;

  constructor(
    public text: string,
    engines: BoardEngines,
  ) {
    this.session = new Session(
      engines,
      (message) => this.receive(message),
      () => 1,
      { start: Position.start() },
      DEFAULT_PREFERENCES,
    );
    this.requests = new Requests(this.session, this.desk());
    this.read();
    this.session.greet();
  }

  /** Resolves once the view has caught up, which in a long game takes several turns of the event loop. */
  async send(message: WebviewMessage): Promise<void> {
    await this.requests.handle(message);
    while (this.view.position?.id !== this.session.positionId) await setImmediate();
  }

  async type(...moves: string[]): Promise<void> {
    for (const text of moves) await this.send({ type: 'type-move', text });
  }

  private receive(message: HostMessage): void {
    const copy: HostMessage = JSON.parse(JSON.stringify(message));
    this.messages.push(copy);
    if (copy.type === 'view') this.view = { ...this.view, ...copy.parts };
    this.onMessage?.(copy);
  }

  private read(): void {
    const game = parseGame(this.text);
    const place: Place = findAgain(this.session.place, game, game.start ?? Position.start());
    this.session.show(place, { uri: 'file:///game.pgn', offset: 0, index: 0, count: 1, report: reportGame(game) });
  }

  private desk(): Desk {
    const unused = (): never => {
      throw new Error('This needs the editor.');
    };
    return {
      reveal: () => {},
      showAlone: (place) => this.session.show(place, undefined),
      warn: (text) => this.warnings.push(text),
      openGame: async (text) => {
        this.text = text;
        this.read();
      },
      write: async (edit) => {
        const { place } = this.session;
        const change = finish(changeFor(place, place.game ?? unused(), edit));
        if ('error' in change) return change.error;
        this.text = applyEdits(this.text, change.edits);
        this.read();
        return undefined;
      },
      undo: unused,
      goToGame: unused,
      begin: unused,
      showSearched: unused,
    };
  }
}
