// Annotating a game takes Plyline's old text out, has the rest reviewed, and writes that review in.

import type { Color } from '../../chess/piece';
import { PositionRefused } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import { removeCommands } from '../../pgn/edit/comments';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import { allMoves } from '../../pgn/tree';
import { applyEdits, type Edit } from '../../text/edit';
import { advance, type LineColumn, originOf } from '../../text/line-column';
import { excerpt } from '../../text/words';
import { type ReviewOptions, reviewGame } from '../assess/review-game';
import { sidesOf, type Whose } from '../players';
import { reportGame } from '../report';
import type { GameReview } from '../review';
import { runGames } from '../run-games';
import { summaryOf } from '../summary';
import { composeEdits, offsetBefore } from './compose';
import { stripEdits } from './strip';
import { annotationEdits, UnconfirmedLine, type WriteOptions } from './write';

export interface PrepareOptions extends Whose, ReadOptions {
  readonly variations?: boolean;
  /** Deletes the game's own `[%eval]` commands, for good, to make room for new ones. */
  readonly replaceEvaluations?: boolean;
}

export interface AnnotateOptions extends PrepareOptions, ReviewOptions, WriteOptions {}

/** Something to tell the user, at an offset in the game's text. */
export interface Notice {
  readonly offset: number;
  readonly message: string;
}

/** A game without Plyline's own text, ready to be reviewed. */
export interface Job {
  readonly kind: 'job';
  readonly text: string;
  readonly removals: readonly Edit[];
  readonly bare: Game;
  readonly side?: Color;
  /** The first error, or moves that were taken for a comment. What is legal is annotated all the same. */
  readonly fault?: Notice & { readonly isError: boolean };
}

/** A game that is left alone. */
export interface Refusal extends Notice {
  readonly kind: 'error' | 'unsupported';
}

/** Someone else's game, or a text with no moves. */
export interface Nothing {
  readonly kind: 'nothing';
}

export interface Annotated {
  readonly kind: 'annotated';
  readonly job: Job;
  readonly review: GameReview;
  readonly edits: readonly Edit[];
}

export const UNSAFE_MESSAGE = 'This game is written in a way that cannot be annotated safely. It was left alone.';

/** Of the moves to be judged. The longest game on record has 538 plies. */
const MAX_MOVES = 20_000;

/** A shorter game has no story to tell. */
const SUMMARY_FROM_PLIES = 20;

/** Annotates every game of a text. */
export async function annotateText(
  text: string,
  pool: EnginePool,
  options: AnnotateOptions,
): Promise<{ text: string; problems: (LineColumn & { message: string })[] }> {
  const lineEnd = /\r\n|\n|\r/.exec(text)?.[0];
  const games = splitGames(text).map(({ start, end }) => text.slice(start, end));
  const work = async (game: string) => ({ game, result: await annotateGame(game, pool, { lineEnd, ...options }) });
  const done = { text: games.length > 0 ? '' : text, problems: [] as (LineColumn & { message: string })[] };
  let place = originOf(text);
  for await (const { game, result } of runGames(games, { pool, work })) {
    const notice = noticeOf(result.kind === 'annotated' ? result.job : result);
    if (notice) done.problems.push({ ...advance(place, game.slice(0, notice.offset)), message: notice.message });
    done.text += result.kind === 'annotated' ? applyEdits(game, result.edits) : game;
    place = advance(place, game);
  }
  return done;
}

/** All the steps for one game, whose text cannot change meanwhile. */
export async function annotateGame(
  text: string,
  pool: EnginePool,
  options: AnnotateOptions,
  onProgress?: (share: number) => void,
): Promise<Annotated | Refusal | Nothing> {
  const job = prepareGame(text, options);
  if (job.kind !== 'job') return job;
  const review = await reviewJob(job, pool, options, onProgress);
  if ('kind' in review) return review;
  const edits = jobEdits(job, review, options);
  return edits ? { kind: 'annotated', job, review, edits } : refusalOf(job, UNSAFE_MESSAGE);
}

/** A position that another engine refuses costs this game alone. */
export async function reviewJob(
  job: Job,
  pool: EnginePool,
  options: ReviewOptions,
  onProgress?: (share: number) => void,
): Promise<GameReview | Refusal> {
  try {
    return await reviewGame(job.bare, pool, { ...options, side: job.side }, onProgress);
  } catch (error) {
    if (error instanceof PositionRefused) return refusalOf(job, `${error.message} The game was left alone.`);
    throw error;
  }
}

function refusalOf({ removals, bare }: Job, message: string): Refusal {
  return { kind: 'error', offset: offsetBefore(removals, bare.mainLine.start), message };
}

/** What there is to tell about a prepared game, and whether that is an error. */
export function noticeOf(prepared: Job | Refusal | Nothing): Job['fault'] {
  if (prepared.kind === 'nothing') return undefined;
  return prepared.kind === 'job' ? prepared.fault : { ...prepared, isError: prepared.kind === 'error' };
}

/** Plyline's own text goes first: after the user changes a move, an old line of ours may be all that is illegal. */
export function prepareGame(text: string, options: PrepareOptions): Job | Refusal | Nothing {
  let removals = stripEdits(text);
  let bare = parseGame(applyEdits(text, removals), options);
  const sides = sidesOf(bare, options);
  if (sides.length === 0) return { kind: 'nothing' };
  const refuse = (kind: Refusal['kind'], offset: number, cause: string): Refusal => ({
    kind,
    offset: offsetBefore(removals, offset),
    message: `${cause} The game was left alone.`,
  });
  if (bare.unsupported) {
    return refuse('unsupported', bare.tags[0]?.start ?? 0, `Plyline does not play ${excerpt(bare.unsupported)}.`);
  }
  const moves = options.variations ? allMoves(bare) : bare.mainLine.moves;
  const problem =
    bare.problems.find(({ severity }) => severity === 'error') ??
    bare.problems.find(({ code }) => code === 'moves-in-comment');
  const isError = problem?.severity === 'error';
  if (moves.length > MAX_MOVES) {
    return refuse('error', bare.mainLine.start, `There are more than ${MAX_MOVES} moves to judge, which is the limit.`);
  }
  if (moves.length === 0 && problem && isError) return refuse('error', problem.start, problem.message);
  if (moves.length === 0 && removals.length === 0) return { kind: 'nothing' };
  const fault = problem && {
    offset: offsetBefore(removals, problem.start),
    message: isError ? `${problem.message} Only what could be read was judged.` : problem.message,
    isError,
  };
  if (options.replaceEvaluations) {
    const edits = [undefined, ...moves].flatMap((node) => removeCommands(bare, node, 'eval'));
    removals = composeEdits(text, removals, edits);
    bare = parseGame(applyEdits(text, removals), options);
  }
  return { kind: 'job', text, removals, bare, side: sides.length === 1 ? sides[0] : undefined, fault };
}

/** The edits to the job's text that replace Plyline's old annotations with new ones. Absent if they would do harm. */
export function jobEdits(job: Job, review: GameReview, options: WriteOptions): Edit[] | undefined {
  const { text, removals, bare, side } = job;
  // The names stand in the tags, just above.
  const summary = summaryOf({ ...bare, tags: [] }, reportGame(bare, review), side).join(' ');
  const isLong = bare.mainLine.moves.length >= SUMMARY_FROM_PLIES;
  try {
    const insertions = annotationEdits(bare, review, isLong ? summary : '', options);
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
  const readingOf = ({ start, mainLine, problems }: Game): string => {
    const errors = problems.filter(({ severity }) => severity === 'error');
    return [start?.key, errors.length, ...mainLine.moves.map(({ move }) => move)].join();
  };
  const endsItself = (text: string): boolean => splitGames(text + NEXT_GAME)[0]?.end === text.length;
  const gainsNoGame = splitGames(annotated).length <= splitGames(bare.text).length;
  const keepsItsEnd = gainsNoGame && (endsItself(annotated) || !endsItself(bare.text));
  return (
    keepsItsEnd &&
    readingOf(parseGame(annotated, bare)) === readingOf(bare) &&
    applyEdits(annotated, stripEdits(annotated)) === bare.text
  );
}
