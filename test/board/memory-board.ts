import { vi } from 'vitest';
import { reportGame } from '../../src/analysis/report';
import type { GameReview } from '../../src/analysis/review';
import { Board } from '../../src/board/board';
import type { Editor } from '../../src/board/editor';
import type { BoardView, HostMessage, Notice, PositionRequest, WebviewMessage } from '../../src/board/protocol';
import { DEFAULT_PREFERENCES, parseSavedState } from '../../src/board/saved-state';
import { MemoryProgress } from '../collection/practice/memory-progress';
import { MemoryDocument } from '../language/memory-document';
import { ScriptedCollection } from './scripted-collection';
import { scriptedEngines } from './scripted-engine';

type WithoutId<Request> = Request extends unknown ? Omit<Request, 'positionId'> : never;

const pause = () => (vi.isFakeTimers() ? vi.advanceTimersByTimeAsync(1) : new Promise((resume) => setTimeout(resume)));

/** A board beside a document in memory, with the view that its page would have put together. */
export class MemoryBoard {
  readonly engines = scriptedEngines();
  readonly board: Board;
  readonly messages: HostMessage[] = [];
  readonly notices: Notice[] = [];
  view = {} as BoardView;
  /** Where the board last put the text cursor. */
  cursor?: number;
  /** What "Review Game" would find. */
  review?: GameReview;
  /** A review ends when this settles. */
  reviewEnd = Promise.resolve();
  /** How often the board has covered the text for a drill, and given it back. */
  covered = 0;
  uncovered = 0;
  /** What a board alone has asked of the editor's own history. */
  readonly editorUndos: string[] = [];
  saved: unknown;
  /** The other files of the workspace. */
  readonly others: MemoryDocument[] = [];
  readonly collection = new ScriptedCollection();
  onMessage?: (message: HostMessage) => void;

  private constructor(
    public document: MemoryDocument,
    saved?: unknown,
    readonly progress = new MemoryProgress(),
    private readonly isAlone = false,
  ) {
    const state = parseSavedState(saved);
    this.board = new Board(this.editor(), this.engines, state?.preferences ?? DEFAULT_PREFERENCES, state?.drafts);
    if (state) void this.board.restore(state);
    else if (isAlone) void this.board.showHome();
    else this.board.followCursor({ document, offset: () => 0, cause: 'hand' });
  }

  /** At the start of the text. */
  static async open(text: string | MemoryDocument, saved?: unknown, progress?: MemoryProgress): Promise<MemoryBoard> {
    const opened = new MemoryBoard(typeof text === 'string' ? new MemoryDocument(text) : text, saved, progress);
    if (saved === undefined && typeof text === 'string') await opened.send({ type: 'step', direction: 'first' });
    await opened.board.setVisible(true);
    await opened.send({ type: 'ready' });
    return opened;
  }

  /** As its file's editor, with no text beside it. */
  static async openAlone(text: string): Promise<MemoryBoard> {
    const opened = new MemoryBoard(new MemoryDocument(text), undefined, undefined, true);
    await opened.board.setVisible(true);
    await opened.send({ type: 'ready' });
    return opened;
  }

  get text(): string {
    return this.document.text;
  }

  /** The move on the board, as in `2. Nf3`. */
  get move(): string | undefined {
    const { notes } = this.view.position;
    return notes?.isInText ? notes.move : undefined;
  }

  /** A new board from this one's saved state, on the file as it is after a reload of the window. */
  reload(text = this.text): Promise<MemoryBoard> {
    this.board.dispose();
    return MemoryBoard.open(new MemoryDocument(text, this.document.layout), this.saved, this.progress);
  }

  send(message: WebviewMessage): Promise<void> {
    return this.board.receive(message).then(() => this.settle());
  }

  /** Sends a request for the position that the page shows. */
  here(request: WithoutId<PositionRequest>): Promise<void> {
    return this.send({ ...request, positionId: this.view.position.id } as PositionRequest);
  }

  async type(...moves: string[]): Promise<void> {
    for (const text of moves) await this.send({ type: 'type-move', text });
  }

  /** Clicks in the text, on the first `word` after `after`. */
  click(word: string, after = ''): Promise<void> {
    const offset = this.text.indexOf(word, this.text.indexOf(after)) + 1;
    this.board.followCursor({ document: this.document, offset: () => offset, cause: 'hand' });
    return this.settle();
  }

  /** Waits for the board's work, and for its view, which on a long game or a busy machine takes several turns. */
  async settle(): Promise<void> {
    await this.board.position();
    // biome-ignore lint/complexity/useLiteralKeys: it is private, and only a test needs to wait for it
    while (this.board['session']['sender']['delivery']) await pause();
  }

  private receive(message: HostMessage): void {
    const copy: HostMessage = JSON.parse(JSON.stringify(message));
    this.messages.push(copy);
    if (copy.type === 'view') this.view = { ...this.view, ...copy.parts };
    if (copy.type === 'notice') this.notices.push(copy.notice);
    if (copy.type === 'save') this.saved = copy.state;
    this.onMessage?.(copy);
  }

  private editor(): Editor {
    const find = (uri: string) => [this.document, ...this.others].find((document) => document.uri === uri);
    const home: Editor['home'] = {
      document: this.document,
      undo: async (direction) => void this.editorUndos.push(direction),
      openOther: async () => {},
    };
    return {
      home: this.isAlone ? home : undefined,
      post: (message) => this.receive(message),
      analysisSeconds: () => 1,
      collection: this.collection,
      practice: this.progress,
      findGame: async ({ uri, line }) => {
        const document = find(uri) as MemoryDocument;
        return { document, offset: document.text.split('\n', line - 1).join('\n').length + Number(line > 1) };
      },
      openDocument: async (uri) => find(uri),
      showDocument: async () => {},
      cover: () => void this.covered++,
      uncover: () => void this.uncovered++,
      createDocument: async (text) => {
        this.document = new MemoryDocument(text, 'pgn', 'untitled:1');
        return this.document;
      },
      whyNotEditable: async () => (this.document.isReadOnly ? 'It is read-only.' : undefined),
      moveCursor: (_, offset) => {
        this.cursor = offset;
      },
      highlight: () => {},
      reportOf: (_, { game }) => reportGame(game, this.review),
      review: () => this.reviewEnd.then(() => this.board.reviewsChanged()),
      askDepth: async () => undefined,
      trackSearch: () => {},
      copy: async () => {},
      saveDiagram: async () => undefined,
    };
  }
}
