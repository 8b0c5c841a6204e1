import { annotationOf } from '../../analysis/annotate/annotate';
import { describeContradictions } from '../../analysis/contradictions';
import { reportGame } from '../../analysis/report';
import { forSide, type GameReview, reviewOf } from '../../analysis/review';
import { prepareGame } from '../../analysis/reviewer/job';
import type { Reviewed } from '../../analysis/reviewer/reviewer';
import { describeMeaning } from '../../analysis/roster';
import { overviewOf } from '../../analysis/summary';
import { rosterOfText } from '../../collection/players';
import { type Anchor, followAnchors } from '../../language/anchors';
import { editAtPause, inBackground, wholeText } from '../../language/document';
import { sumOf } from '../../text/aggregate';
import { type Edit, shifted } from '../../text/edit';
import { counted } from '../../text/words';
import { ensureEditable } from '../documents/edit';
import type { Engines } from '../engines/service';
import { showInfo, showWarning } from '../notify';
import type { Ending } from './batch';
import { addReview } from './reviews';
import { gameAtAnchor, type Listener, ReviewRun } from './run';
import { type Choices, readChoices } from './settings';
import { tellOverview } from './summary';
import type { Target } from './targets';

/** A long run writes what it has this often, so that closing the window loses little. A short one is one undo step. */
const WRITE_EVERY_MS = 60_000;

export async function annotateGames(target: Target, engines: Engines, choices?: Choices): Promise<void> {
  const { document } = target;
  const chosen = choices ?? readChoices(document);
  const roster = chosen.player && (await inBackground(document, rosterOfText(wholeText(document), document)));
  if (chosen.player && !roster) return void showInfo('The text changed before annotating began. Start it again.');
  const meaning = roster ? roster.meaningOf(chosen.player ?? '') : undefined;
  const note = meaning && describeMeaning(chosen.player ?? '', meaning);
  if (note) void showInfo(note);
  const run = new ReviewRun(target, engines, { ...chosen, names: meaning?.names, citedReasons: true });
  const writer = new Writer(run);
  writer.tell(await run.run(writer));
}

/** What one attempt to write a reviewed game came to. */
interface Writing {
  readonly game: Finished;
  readonly edits?: readonly Edit[];
  readonly offset?: number;
  readonly note?: string;
  readonly contradictions?: number;
}

/** Without its job, which is large and may be out of date. */
interface Finished {
  readonly anchor: Anchor;
  readonly review: GameReview;
}

/** Writes reviews into the text as it is at that moment. */
class Writer implements Listener {
  readonly label = 'Annotating';
  readonly last = { message: 'writing at the next pause in typing', run: (): Promise<void> => this.finish() };
  private readonly finished: Finished[] = [];
  private readonly contradicted: Writing[] = [];
  private writtenAt = performance.now();
  private writing = Promise.resolve();
  private annotated = 0;
  private overview = '';

  constructor(private readonly run: ReviewRun) {}

  begin(): Promise<boolean> {
    return ensureEditable(this.run.target.document.textDocument);
  }

  onReviewed(anchor: Anchor, { job: { bare, side }, review }: Reviewed): void {
    this.finished.push({ anchor, review });
    if (this.run.target.indexes.length === 1)
      this.overview = overviewOf(bare, reportGame(bare, forSide(review, side)), side).join(' ');
    if (performance.now() - this.writtenAt > WRITE_EVERY_MS) void this.finish();
  }

  private finish(): Promise<void> {
    this.writtenAt = performance.now();
    this.writing = this.writing.then(async () => {
      const written = await this.write(this.finished.splice(0));
      this.annotated += written.length;
      for (const each of written) if (each.contradictions) this.contradicted.push(each);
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
    const games = this.contradicted.map(({ game }) => game);
    const count = sumOf(this.contradicted, ({ contradictions = 0 }) => contradictions);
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
  private async write(games: readonly Finished[], replaceEvaluations = false): Promise<Writing[]> {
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
    return writings.filter(({ edits }) => edits);
  }

  private plan(game: Finished, taken: Set<number>, replaceEvaluations: boolean): Writing {
    const { target, options } = this.run;
    const { offset, text } = gameAtAnchor(target.document, game.anchor);
    const job = prepareGame(text, options);
    const isWhole = job.kind === 'job' && job.bare.mainLine.moves.every((node) => reviewOf(game.review, node));
    if ((job.kind === 'skipped' && !job.notice) || taken.has(offset) || (game.anchor.lost && !isWhole)) {
      return { game, note: 'A game was removed during the run.' };
    }
    taken.add(offset);
    const outcome = job.kind === 'job' ? ({ kind: 'reviewed', job, review: game.review } as const) : job;
    const { edits, contradictions, notice } = annotationOf(outcome, { ...options, replaceEvaluations });
    if (!edits) return { game, offset: offset + (notice?.offset ?? 0), note: notice?.message };
    const note = isWhole ? undefined : 'Moves changed during the run. Annotate the game again.';
    return { game, edits: edits.map((edit) => shifted(edit, offset)), offset, note, contradictions };
  }
}
