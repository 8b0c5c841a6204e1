// What a game's text must go through before it is reviewed.

import type { Color } from '../../chess/piece';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { allMoves, errorsOf } from '../../pgn/tree';
import { applyEdits, type Edit } from '../../text/edit';
import { excerpt } from '../../text/words';
import { offsetBefore } from '../annotate/compose';
import { stripGame } from '../annotate/strip';
import { sidesOf, type Whose } from '../players';

export interface JobOptions extends Whose, ReadOptions {
  /** Reviews the variations too. The main line's review is the same either way. */
  readonly variations?: boolean;
  /** Also explains the verdicts that Lichess has written into the game, as annotation needs. */
  readonly citedReasons?: boolean;
}

/** Something to tell the user, at an offset in the game's text. */
export interface Notice {
  readonly offset: number;
  readonly message: string;
  readonly isError?: boolean;
}

/** A game without Plyline's own text, ready to be reviewed. */
export interface Job {
  readonly kind: 'job';
  readonly text: string;
  readonly removals: readonly Edit[];
  readonly bare: Game;
  /** Set where only one was asked about. */
  readonly side?: Color;
  /** The first error, or moves that were taken for a comment. What is legal is reviewed all the same. */
  readonly notice?: Notice;
  /** Says that some of Plyline's old text may still be in the bare game. */
  readonly doubt?: Notice;
}

/** A game that is left alone. There is no notice for someone else's game, or for a text with no moves. */
export interface Skipped {
  readonly kind: 'skipped';
  readonly notice?: Notice;
}

/** Of the moves to be judged. The longest game on record has 538 plies. */
const MAX_MOVES = 20_000;

/** Plyline's own text goes first: after the user changes a move, an old line of ours may be all that is illegal. */
export function prepareGame(text: string, options: JobOptions): Job | Skipped {
  const { edits: removals, doubt } = stripGame(text);
  const bare = parseGame(applyEdits(text, removals), options);
  const sides = sidesOf(bare, options);
  if (sides.length === 0) return { kind: 'skipped' };
  const game = { removals, bare };
  if (bare.unsupported) {
    return refuse(game, `Plyline does not play ${excerpt(bare.unsupported)}.`, bare.tags[0]?.start ?? 0, false);
  }
  const moves = options.variations ? allMoves(bare) : bare.mainLine.moves;
  const [error] = errorsOf(bare);
  if (moves.length > MAX_MOVES) {
    return refuse(game, `There are more than ${MAX_MOVES} moves to judge, which is the limit.`);
  }
  if (moves.length === 0 && error) return refuse(game, error.message, error.start);
  if (moves.length === 0 && removals.length === 0) return { kind: 'skipped' };
  const problem = error ?? bare.problems.find(({ code }) => code === 'moves-in-comment');
  const notice = problem && {
    offset: offsetBefore(removals, problem.start),
    message: error ? `${error.message} Only what could be read was judged.` : problem.message,
    isError: error !== undefined,
  };
  return { kind: 'job', text, ...game, side: sides.length === 1 ? sides[0] : undefined, notice, doubt };
}

/** `offset` is in the bare game. */
export function refuse(
  { removals, bare }: Pick<Job, 'removals' | 'bare'>,
  cause: string,
  offset = bare.mainLine.start,
  isError = true,
): Skipped {
  const message = `${cause} The game was left alone.`;
  return { kind: 'skipped', notice: { offset: offsetBefore(removals, offset), message, isError } };
}
