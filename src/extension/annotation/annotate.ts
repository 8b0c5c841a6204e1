import type * as vscode from 'vscode';
import {
  type AnnotateOptions,
  type Job,
  jobEdits,
  prepareGame,
  UNSAFE_MESSAGE,
} from '../../analysis/annotate/annotate';
import { EFFORTS } from '../../analysis/assess/effort';
import { reviewGame } from '../../analysis/assess/review-game';
import { reportGame } from '../../analysis/report';
import { type GameReview, reviewOf } from '../../analysis/review';
import { summaryOf } from '../../analysis/summary';
import { NULL_MOVE } from '../../chess/move';
import type { EnginePool } from '../../engine/pool';
import type { Edit } from '../../text/edit';
import { counted } from '../../text/words';
import { applyGameEdits, ensureEditable } from '../documents/edit';
import type { Engines } from '../engines/service';
import { log, showInfo, showWarning } from '../notify';
import { type Batch, type BatchGame, type Ending, findGame, runBatch } from './batch';
import { type Choices, readChoices } from './settings';
import { tellSummary } from './summary';
import type { Target } from './targets';

/** A long run writes what it has this often, so that closing the window loses little. A short one is one undo step. */
const WRITE_EVERY_MS = 60_000;

/** VS Code refuses an edit when a keystroke overtakes it. */
const WRITE_ATTEMPTS = 20;

export async function annotateGames(target: Target, engines: Engines, choices?: Choices): Promise<void> {
  const { effort, ...rest } = choices ?? readChoices(target.document);
  // VS Code turns any line end into the document's own.
  const options = { ...rest, lineEnd: '\n', limits: EFFORTS[effort], algorithm: engines.algorithm() };
  const run = new AnnotationRun(target.document, options, engines);
  run.tell(await runBatch(target, run), target.indexes.length);
}

interface Finished {
  readonly game: BatchGame;
  readonly review: GameReview;
}

/** What one attempt to write a finished game came to. */
interface Writing {
  readonly edits: readonly Edit[];
  readonly summary?: string;
  readonly note?: string;
}

class AnnotationRun implements Batch {
  readonly label = 'Annotating';
  readonly spec;
  private readonly finished: Finished[] = [];
  private readonly notes: string[] = [];
  private writtenAt = performance.now();
  private writing = Promise.resolve();
  private annotated = 0;
  private summary = '';

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly options: AnnotateOptions,
    engines: Engines,
  ) {
    this.spec = engines.batchSpec();
  }

  begin(): Promise<boolean> {
    return ensureEditable(this.document);
  }

  async analyse(game: BatchGame, pool: EnginePool, onProgress: (share: number) => void): Promise<void> {
    const { job, note } = this.prepare(game);
    if (note) this.notes.push(note);
    if (!job) return;
    this.finished.push({
      game,
      review: await reviewGame(job.bare, pool, { ...this.options, side: job.side }, onProgress),
    });
    if (performance.now() - this.writtenAt > WRITE_EVERY_MS) await this.finish();
  }

  finish(): Promise<void> {
    this.writtenAt = performance.now();
    this.writing = this.writing.then(() => this.write(this.finished.splice(0)));
    return this.writing;
  }

  tell(ending: Ending, asked: number): void {
    for (const note of this.notes) log.warn(note);
    const count = `Annotated ${this.annotated} of ${counted(asked, 'game')}.`;
    const [note] = this.notes;
    const more = this.notes.length > 1 ? ` The Plyline log lists ${this.notes.length - 1} more.` : '';
    if (note) void showWarning(`${asked > 1 ? `${count} ` : ''}${note}${more}`);
    else if (asked === 1 && this.annotated === 1) void tellSummary(this.summary);
    else if (this.annotated > 0) void showInfo(ending === 'done' ? count : `Stopped. ${count}`);
    else if (ending === 'done') void showInfo(this.explainNothing());
  }

  private explainNothing(): string {
    const { player, side } = this.options;
    return player ? `No game here has "${player}" as ${side ?? 'a player'}.` : 'There are no moves to annotate.';
  }

  /** The edits come from the text as it is now, and are handed over with no await between. */
  private async write(finished: readonly Finished[]): Promise<void> {
    for (let attempt = 0; attempt < WRITE_ATTEMPTS && !this.document.isClosed; attempt++) {
      const taken = new Set<number>();
      // Where an edit has brought two anchors into one game, it belongs to the one that was never lost.
      const ordered = finished.toSorted((one, other) => Number(one.game.lost) - Number(other.game.lost));
      const writings = ordered.map((game) => this.plan(game, taken));
      const edits = writings.flatMap((writing) => writing.edits);
      if (edits.length > 0 && !(await applyGameEdits(this.document, 0, edits))) continue;
      for (const { summary, note } of writings) {
        if (note) this.notes.push(note);
        if (summary) this.annotated++;
        this.summary = summary ?? this.summary;
      }
      return;
    }
    if (!this.document.isClosed) this.notes.push('The annotations could not be written. Is the file read-only?');
  }

  private plan({ game, review }: Finished, taken: Set<number>): Writing {
    const { job, offset = 0, note } = this.prepare(game);
    if (!job) return { edits: [], note };
    const isWhole = job.bare.mainLine.moves.every((node) => node.move === NULL_MOVE || reviewOf(review, node));
    if (taken.has(offset) || (game.lost && !isWhole)) return { edits: [], note: 'A game was removed during the run.' };
    taken.add(offset);
    const edits = jobEdits(job, review, this.options);
    if (!edits) return { edits: [], note: `${this.placeOf(offset)}: ${UNSAFE_MESSAGE}` };
    return {
      edits: edits.map((edit) => ({ ...edit, start: offset + edit.start, end: offset + edit.end })),
      summary: summaryOf(job.bare, reportGame(job.bare, review), job.side).join(' '),
      note: isWhole ? undefined : `${this.placeOf(offset)}: moves changed during the run. Annotate the game again.`,
    };
  }

  private prepare(game: BatchGame): { job?: Job; offset?: number; note?: string } {
    const found = findGame(this.document, game);
    if (!found) return {};
    const prepared = prepareGame(found.text, this.options);
    if (prepared.kind === 'job') return { job: prepared, offset: found.offset };
    if (prepared.kind === 'nothing') return {};
    return { note: `${this.placeOf(found.offset + prepared.offset)}: ${prepared.message}` };
  }

  private placeOf(offset: number): string {
    return `Line ${this.document.positionAt(offset).line + 1}`;
  }
}
