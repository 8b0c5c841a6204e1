// Annotating a game replaces Plyline's old text with what a review of the rest says.

import { removeCommands } from '../../pgn/edit/comments';
import type { Game } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import { allMoves, errorsOf } from '../../pgn/tree';
import { applyEdits, type Edit } from '../../text/edit';
import { countContradictions } from '../contradictions';
import { forSide, type GameReview } from '../review';
import { type Job, type JobOptions, type Notice, refuse } from '../reviewer/job';
import type { Outcome } from '../reviewer/reviewer';
import { composeEdits } from './compose';
import { stripped } from './strip';
import { annotationEdits, UnconfirmedLine, type WriteOptions } from './write';

export interface AnnotateOptions extends JobOptions, WriteOptions {
  /** Deletes the game's own `[%eval]` commands, for good, to make room for new ones. */
  readonly replaceEvaluations?: boolean;
}

export interface Annotation {
  /** To the game's text. Absent where the game is left alone. */
  readonly edits?: readonly Edit[];
  /** The moves to which the game's own evaluations give another verdict. */
  readonly contradictions?: number;
  readonly notice?: Notice;
}

export function annotationOf(outcome: Outcome, options: AnnotateOptions): Annotation {
  if (outcome.kind === 'skipped') return outcome;
  const job = options.replaceEvaluations ? withoutEvaluations(outcome.job, options) : outcome.job;
  const review = forSide(outcome.review, job.side);
  const edits = jobEdits(job, review, options);
  if (!edits) return refuse(job, 'This game is written in a way that cannot be annotated safely.');
  return {
    edits,
    contradictions: countContradictions(job.bare, review, job.side),
    notice: outcome.notice ?? job.doubt,
  };
}

function withoutEvaluations(job: Job, options: JobOptions): Job {
  const { text, bare } = job;
  const moves = options.variations ? allMoves(bare) : bare.mainLine.moves;
  const edits = [undefined, ...moves].flatMap((node) => removeCommands(bare, node, 'eval'));
  const removals = composeEdits(text, job.removals, edits);
  return { ...job, removals, bare: parseGame(applyEdits(text, removals), options) };
}

/** The edits to the job's text that replace Plyline's old annotations with new ones. Absent if they would do harm. */
function jobEdits(job: Job, review: GameReview, options: WriteOptions): Edit[] | undefined {
  const { text, removals, bare, side } = job;
  try {
    const insertions = annotationEdits(bare, review, side, options);
    const annotated = applyEdits(bare.text, insertions);
    if (annotated === text) return [];
    return isHarmless(bare, annotated) ? composeEdits(text, removals, insertions) : undefined;
  } catch (error) {
    if (error instanceof UnconfirmedLine) return undefined;
    throw error;
  }
}

/** Stands for whatever follows in the file: a game with no tags is the hardest to tell from the one before. */
const NEXT_GAME = '1. d4 d5 2. c4 e6 *';

/** The promises are checked on every game, since a file can be stranger than any test. */
function isHarmless(bare: Game, annotated: string): boolean {
  const readingOf = (game: Game): string =>
    [game.start?.key, errorsOf(game).length, ...game.mainLine.moves.map(({ move }) => move)].join();
  const endsItself = (text: string): boolean => splitGames(text + NEXT_GAME)[0]?.end === text.length;
  const gainsNoGame = splitGames(annotated).length <= splitGames(bare.text).length;
  const keepsItsEnd = gainsNoGame && (endsItself(annotated) || !endsItself(bare.text));
  return keepsItsEnd && readingOf(parseGame(annotated, bare)) === readingOf(bare) && stripped(annotated) === bare.text;
}
