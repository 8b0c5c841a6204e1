import { parsePositionText } from '../chess/fen/position-text';
import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import type { Shape } from '../pgn/commands';
import { toggleShape } from '../pgn/edit/comments';
import { moveAt } from '../pgn/tree';
import { type GameEdit, makeGame } from './changes';
import { exploredMoves, findAgain, goToExplored, goToNode, type Place, placeOf, play, positionOf, step } from './place';
import type { Field, PositionRequest, WebviewMessage } from './protocol';
import type { Session } from './session';
import { parseUciLine } from './view/notation';
import { parseTypedShape, shapeOf } from './view/shapes';

/** What the board asks of the editor. */
export interface Desk {
  /** Puts the text cursor on the board's move. */
  reveal(): void;
  /** Shows a position that belongs to no game. */
  showAlone(place: Place): void;
  goToGame(index: number): void;
  /** Edits the game's text and shows the result. Resolves with the cause if it could not. */
  write(edit: GameEdit): Promise<string | undefined>;
  undo(command: 'undo' | 'redo'): Promise<void>;
  openGame(text: string): Promise<void>;
  warn(text: string): void;
  /** Starts something that may wait for the user. */
  begin(task: 'search-to-depth' | 'review' | 'export-svg' | 'copy-fen'): void;
  /** Goes back to the place that "Search to Depth..." was given. */
  showSearched(): void;
}

/** Carries out what the user does in the webview. */
export class Requests {
  constructor(
    private readonly session: Session,
    private readonly desk: Desk,
  ) {}

  async handle(message: WebviewMessage): Promise<void> {
    const { session, desk } = this;
    const { place, searches, retry } = session;
    if ('positionId' in message) {
      if (message.positionId === session.positionId) await this.handleInPosition(message);
      return;
    }
    switch (message.type) {
      case 'ready':
        return session.greet();
      case 'prefer':
        return session.prefer(message.preferences);
      case 'step':
        return this.go(step(place, message.direction));
      case 'go-to-move':
        return this.go(goToNode(place, (place.game && moveAt(place.game, message.id)) ?? place.node));
      case 'go-to-explored':
        return this.go(goToExplored(place, message.ply));
      case 'go-to-game':
        return desk.goToGame(message.index);
      case 'discard-explored':
        return this.go({ ...place, explored: undefined });
      case 'keep-explored':
        return place.game
          ? this.write({ type: message.type })
          : desk.openGame(makeGame(place.start, place.explored?.moves ?? []));
      case 'undo':
      case 'redo':
        return desk.undo(message.type);
      case 'type-move':
        return this.typeMove(message.text);
      case 'load':
        return this.load(message.field, message.text);
      case 'threat':
        searches.toggleThreat();
        return session.prefer({ engine: 'on' });
      case 'deeper':
        searches.goDeeper();
        return session.prefer({ engine: 'on' });
      case 'toggle-node':
        return searches.toggleNode(message.path);
      case 'stop-depths':
        return searches.depths?.stop();
      case 'show-depths':
        return desk.showSearched();
      case 'retry':
        return session.startRetry(message.color);
      case 'retry-next':
        retry?.next();
        return session.publish();
      case 'retry-solution':
        void retry?.showSolution();
        return session.publish();
      case 'retry-stop':
        return this.stopRetry();
      default:
        return desk.begin(message.type);
    }
  }

  private async handleInPosition(message: PositionRequest): Promise<void> {
    const { place, onBoard, shapes } = this.session;
    switch (message.type) {
      case 'play':
        return this.play(parseUciLine(positionOf(onBoard), message.moves) ?? [], message.ply);
      case 'add-line': {
        const moves = parseUciLine(positionOf(place), message.moves) ?? [];
        if (place.game) return this.write({ type: 'line', moves });
        return this.desk.openGame(makeGame(place.start, exploredMoves(place).concat(moves)));
      }
      case 'draw':
        return this.draw(toggleShape(shapes, shapeOf(message.shape)));
      case 'clear-shapes':
        return this.draw([]);
      case 'comment':
        return this.answer('comment', await this.desk.write(message));
      case 'glyph':
        return this.write(message);
      default:
        return this.write({ type: message.type });
    }
  }

  private go(place: Place): void {
    if (this.session.retry) return;
    this.session.moveTo(place);
    this.desk.reveal();
  }

  private play(moves: readonly Move[], ply: number): void {
    const { session } = this;
    const [first] = moves;
    if (first !== undefined && !session.retry) {
      this.go(play(session.place, moves, ply));
      return;
    }
    if (first !== undefined) void session.retry?.answer(first);
    session.publish();
  }

  private async typeMove(text: string): Promise<void> {
    const shape = parseTypedShape(text);
    if (shape) return this.draw(toggleShape(this.session.shapes, shape));
    const read = readMove(positionOf(this.session.onBoard), text.trim().replace(/^\d+\.+\s*/, ''));
    if ('error' in read) return this.answer('move', read.error);
    this.play([read.move], 1);
  }

  private load(field: Field, text: string): void {
    const read = parsePositionText(text);
    if ('error' in read) {
      this.answer(field, read.error);
      return;
    }
    this.desk.showAlone(placeOf(read.start, read.moves));
    this.answer(field, undefined);
    if (read.warnings.length > 0) this.desk.warn(read.warnings.join(' '));
  }

  private async draw(shapes: readonly Shape[]): Promise<void> {
    if (this.session.inText) await this.write({ type: 'shapes', shapes });
    else this.session.setSketch(shapes);
  }

  private async write(edit: GameEdit): Promise<void> {
    const error = await this.desk.write(edit);
    if (error) this.desk.warn(error);
  }

  /** The board stays where the retry was, in the game as it now stands. */
  private stopRetry(): void {
    const { place, onBoard } = this.session;
    this.session.endRetry();
    this.go(place.game ? findAgain({ ...onBoard, explored: undefined }, place.game, place.start) : place);
  }

  private answer(field: Field, error: string | undefined): void {
    this.session.post({ type: 'answer', field, error });
  }
}
