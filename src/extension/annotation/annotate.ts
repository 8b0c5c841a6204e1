import { jobEdits, prepareGame, UNSAFE_MESSAGE } from '../../analysis/annotate/annotate';
import { countContradictions, describeContradictions } from '../../analysis/contradictions';
import { reportGame } from '../../analysis/report';
import { reviewOf } from '../../analysis/review';
import { overviewOf } from '../../analysis/summary';
import { followAnchors } from '../../language/anchors';
import { editAtPause } from '../../language/document';
import type { Edit } from '../../text/edit';
import { shifted } from '../../text/edit';
import { counted } from '../../text/words';
import { ensureEditable } from '../documents/edit';
import type { Engines } from '../engines/service';
import { showInfo, showWarning } from '../notify';
import { addReview } from './reviews';
import { type Ending, gameAtAnchor, type Listener, type ReviewedGame, ReviewRun } from './run';
import { type Choices, readChoices } from './settings';
import { tellOverview } from './summary';
import type { Target } from './targets';

/** A long run writes what it has this often, so that closing the window loses little. A short one is one undo step. */
const WRITE_EVERY_MS = 60_000;

export async function annotateGames(target: Target, engines: Engines, choices?: Choices): Promise<void> {
  const run = new ReviewRun(target, engines, choices ?? readChoices(target.document));
  const writer = new Writer(run);
  writer.tell(await run.run(writer));
}

/** What one attempt to write a reviewed game came to. */
interface Writing {
  readonly game: Finished;
  readonly edits?: readonly Edit[];
  readonly offset?: number;
  readonly note?: string;
}

/** Without its job, which is large and may be out of date. */
type Finished = Omit<ReviewedGame, 'job'> & { readonly contradictions: number };

/** Writes reviews into the text as it is at that moment. */
class Writer implements Listener {
  readonly label = 'Annotating';
  private readonly finished: Finished[] = [];
  private readonly contradicted: Finished[] = [];
  private writtenAt = performance.now();
  private writing = Promise.resolve();
  private annotated = 0;
  private overview = '';

  constructor(private readonly run: ReviewRun) {}

  begin(): Promise<boolean> {
    return ensureEditable(this.run.target.document.textDocument);
  }

  onReviewed({ anchor, job: { bare, side }, review }: ReviewedGame): void {
    this.finished.push({ anchor, review, contradictions: countContradictions(bare, review, side) });
    if (this.run.target.indexes.length === 1)
      this.overview = overviewOf(bare, reportGame(bare, review), side).join(' ');
    if (performance.now() - this.writtenAt > WRITE_EVERY_MS) void this.finish();
  }

  finish(): Promise<void> {
    this.writtenAt = performance.now();
    this.writing = this.writing.then(async () => {
      const written = await this.write(this.finished.splice(0));
      this.annotated += written.length;
      for (const game of written) if (game.contradictions > 0) this.contradicted.push(game);
    });
    return this.writing;
  }

  tell(ending: Ending): void {
    const { target, options } = this.run;
    const count = `Annotated ${this.annotated} of ${counted(target.indexes.length, 'game')}.`;
    if (this.contradicted.length > 0) void this.offerReplacement();
    if (this.run.tellNotes(count)) return;
    if (target.indexes.length === 1 && this.annotated === 1) tellOverview(this.overview, target);
    else if (this.annotated > 0) void showInfo(ending === 'done' ? count : `Stopped. ${count}`);
    else if (ending !== 'done' || target.document.isClosed) return;
    else if (options.player) void showInfo(`No game here has "${options.player}" as ${options.side ?? 'a player'}.`);
    else void showInfo('There are no moves to annotate.');
  }

  /** The reviews are kept until the user answers, so that replacing needs no search. */
  private async offerReplacement(): Promise<void> {
    const games = this.contradicted;
    const count = games.reduce((sum, { contradictions }) => sum + contradictions, 0);
    const following = followAnchors(this.run.target.document, () => games.map(({ anchor }) => anchor));
    try {
      if (!(await showWarning(describeContradictions(count), 'Replace Evaluations'))) return;
      const { length } = await this.write(games, true);
      const done = `Replaced the evaluations of ${counted(length, 'game')}.`;
      if (!this.run.tellNotes(done)) void showInfo(done);
    } finally {
      following.dispose();
    }
  }

  /** Resolves with the games that were written. */
  private async write(games: readonly Finished[], replaceEvaluations = false): Promise<Finished[]> {
    if (games.length === 0) return [];
    const { document } = this.run.target;
    let writings: Writing[] = [];
    const outcome = await editAtPause(document, () => {
      const taken = new Set<number>();
      // Where an edit has brought two anchors into one game, it belongs to the one that was never lost.
      const ordered = games.toSorted((one, other) => Number(one.anchor.lost) - Number(other.anchor.lost));
      writings = ordered.map((game) => this.plan(game, taken, replaceEvaluations));
      return writings.flatMap(({ edits = [] }) => edits);
    });
    if (outcome === 'refused') {
      for (const { anchor, review } of games) addReview(document, anchor, review);
      this.run.note('The file has become read-only, so the annotations are shown as a review.');
    }
    if (outcome !== 'written') return [];
    for (const { note, offset } of writings) if (note) this.run.note(note, offset);
    return writings.flatMap(({ game, edits }) => (edits ? game : []));
  }

  private plan(game: Finished, taken: Set<number>, replaceEvaluations: boolean): Writing {
    const { target, options } = this.run;
    const { offset, text } = gameAtAnchor(target.document, game.anchor);
    const job = prepareGame(text, { ...options, replaceEvaluations });
    const isWhole = job.kind === 'job' && job.bare.mainLine.moves.every((node) => reviewOf(game.review, node));
    if (job.kind === 'nothing' || taken.has(offset) || (game.anchor.lost && !isWhole)) {
      return { game, note: 'A game was removed during the run.' };
    }
    if (job.kind !== 'job') return { game, offset: offset + job.offset, note: job.message };
    taken.add(offset);
    const edits = jobEdits(job, game.review, options)?.map((edit) => shifted(edit, offset));
    if (!edits) return { game, offset, note: UNSAFE_MESSAGE };
    return {
      game,
      edits,
      offset,
      note: isWhole ? undefined : 'Moves changed during the run. Annotate the game again.',
    };
  }
}
