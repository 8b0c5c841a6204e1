import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Whose } from '../../analysis/players';
import type { Player } from '../../analysis/roster';
import type { History } from '../../chess/history';
import type { Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type {
  Collection,
  Departure,
  Exploration,
  GamePlace,
  GameText,
  PreparedMove,
} from '../../collection/collection';
import type { GameFilter } from '../../collection/filter';
import type { Comparison, Outline } from '../../collection/repertoire/compare';
import type { MergeOptions } from '../../collection/tree/lines';
import type { Merged } from '../../collection/tree/write';
import { connectToIndex, type Reference, type RemoteIndex } from '../../collection/workspace-index';
import { Debouncer } from '../../text/debouncer';
import { lettersFor } from '../documents/document';
import type { Platform } from '../engines/platform';
import { log } from '../notify';
import { Repertoires } from './repertoires';
import { Sources } from './sources';
import type { Watch } from './watch';

const TYPING_PAUSE_MS = 300;
/** The editor asks at least this long before it shows a hover, so an answer within it delays nothing. */
const HOVER_MS = 120;

interface Running {
  readonly index: RemoteIndex;
  readonly sources: Sources;
  /** It has been up to date at least once. */
  isReady: boolean;
  /** Follows the question that is being answered. */
  watch?: Watch;
  stop(cause?: Error): void;
}

/** The games of the workspace. The worker that indexes them starts with the first question. */
export class WorkspaceCollection implements Collection, vscode.Disposable {
  progress: number | undefined;

  private readonly progressed = new vscode.EventEmitter<void>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeProgress = this.progressed.event;
  readonly onDidChange = this.changed.event;

  private readonly changes = new Debouncer<void>(() => this.changed.fire(), TYPING_PAUSE_MS);
  readonly repertoires = new Repertoires(() => this.changes.schedule());
  private readonly inTurn = pLimit(1);
  private running: Running | undefined;

  constructor(private readonly platform: Platform) {}

  get player(): string | undefined {
    return String(vscode.workspace.getConfiguration('plyline.annotation').get('player') ?? '').trim() || undefined;
  }

  /** How many games reach the position, if the index is there, is idle and answers at once. It starts nothing. */
  async countIfKnown(position: Position): Promise<number | undefined> {
    if (!this.running?.isReady || this.inTurn.activeCount > 0) return undefined;
    const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, HOVER_MS));
    const counting = this.explore(position, {}, 0).catch((error) => void log.error(error));
    return (await Promise.race([counting, tooLate]))?.games;
  }

  explore(position: Position, { player, side }: Whose, latest: number): Promise<Exploration> {
    return this.ask((index) => index.explore(position.toSetup(), { player, side }, latest));
  }

  players(search: string | undefined, limit: number): Promise<Player[]> {
    return this.ask((index) => index.players(search ?? '', limit));
  }

  games(filter: GameFilter): Promise<GameText[]> {
    return this.ask((index) => index.games(filter));
  }

  compare(outline: Outline, whose: Whose, withHabits: boolean, watch?: Watch): Promise<Comparison> {
    return this.ask((index) => index.compare(outline, whose, withHabits), { watch });
  }

  merge(
    whose: Whose,
    { plies, minGames }: MergeOptions,
    uri: string | undefined,
    watch: Watch,
  ): Promise<Merged | undefined> {
    return this.ask((index) => index.merge(whose, { plies, minGames, letters: lettersFor() }, uri), { watch });
  }

  textAt(place: GamePlace): Promise<string | undefined> {
    return this.ask((index) => index.textAt(place));
  }

  references(position: Position): Promise<Reference[]> {
    return this.ask((index) => index.references(position.toSetup()), { withNotes: true });
  }

  async departures(game: History): Promise<Departure[]> {
    const repertoires = await this.repertoires.both();
    return repertoires
      .flatMap((repertoire) => repertoire.departure(game) ?? [])
      .sort((one, other) => other.ply - one.ply);
  }

  async prepared(position: Position): Promise<PreparedMove[]> {
    const repertoires = await this.repertoires.both();
    return repertoires.flatMap((repertoire) => repertoire.preparedAt(position));
  }

  repertoireSideOf(uri: string): Promise<Color | undefined> {
    return this.repertoires.sideOf(uri);
  }

  dispose(): void {
    this.changes.dispose();
    this.inTurn.clearQueue();
    this.running?.stop();
    this.repertoires.dispose();
  }

  private ask<Answer>(
    question: (index: RemoteIndex) => Promise<Answer>,
    { withNotes = false, watch }: { withNotes?: boolean; watch?: Watch } = {},
  ): Promise<Answer> {
    const answer = async (running: Running): Promise<Answer> => {
      if (withNotes) running.sources.includeNotes();
      try {
        await running.sources.send(await this.repertoires.allFiles());
        await running.index.refresh();
      } catch (error) {
        // What the worker was sent is no longer known.
        running.stop();
        throw error;
      } finally {
        this.setProgress(undefined);
      }
      running.isReady = true;
      return question(running.index);
    };
    return this.inTurn(() => {
      watch?.signal.throwIfAborted();
      this.running ??= this.start();
      const { running } = this;
      // A worker hears nothing while it works, so it is ended. The next question starts another.
      const stop = (): void => running.stop();
      running.watch = watch;
      watch?.signal.addEventListener('abort', stop);
      return answer(running).finally(() => watch?.signal.removeEventListener('abort', stop));
    });
  }

  private start(): Running {
    let receive = (_message: unknown): void => {};
    const worker = this.platform.indexWorkers.start({
      onReply: (message) => receive(message),
      onDeath: (cause) => running.stop(new Error(`Indexing stopped unexpectedly (${cause}).`)),
    });
    const index = connectToIndex(
      { post: worker.post, on: (listener) => (receive = listener) },
      {
        onProgress: (share) => {
          this.setProgress(share);
          running.watch?.onIndexing(share);
        },
        onAnswering: (share) => running.watch?.onAnswering(share),
        onUnreadable: (message) => log.warn(message),
      },
    );
    const sources = new Sources(index, this.platform.hasDisk, () => this.changes.schedule());
    const running: Running = {
      index,
      sources,
      isReady: false,
      stop: (cause) => {
        if (this.running !== running) return;
        this.running = undefined;
        sources.dispose();
        index.$close(cause);
        void worker.terminate();
      },
    };
    return running;
  }

  private setProgress(share: number | undefined): void {
    if (share === this.progress) return;
    this.progress = share;
    this.progressed.fire();
  }
}
