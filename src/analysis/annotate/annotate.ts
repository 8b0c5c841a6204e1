import { COLORS, type Color, sideName } from '../../chess/piece';
import type { Engine } from '../../engine/engine';
import type { Game } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import { hasErrors, tagValue } from '../../pgn/tree';
import { folded } from '../../text/characters';
import { applyEdits, type Edit } from '../../text/edit';
import { excerpt } from '../../text/words';
import { type Assessments, assessGame } from '../assess/assess';
import type { SearchSettings } from '../assess/looks';
import { stripEdits } from './strip';
import { annotationEdits, type WriteOptions } from './write';

export interface AnnotateOptions extends SearchSettings, WriteOptions {
  /** Judges only this side's moves. */
  readonly side?: Color;
  /** Judges only this player's moves, and leaves other people's games alone. */
  readonly player?: string;
}

/** A game without Plyline's own text, ready to be annotated. */
export interface Job {
  readonly kind: 'job';
  readonly text: string;
  readonly removals: readonly Edit[];
  readonly bare: Game;
  readonly side?: Color;
}

/** A game that is left alone, with the place in its text to report and the cause. */
export interface Refusal {
  readonly kind: 'error' | 'unsupported';
  readonly offset: number;
  readonly message: string;
}

/** Someone else's game, or a text with no moves. */
export interface Nothing {
  readonly kind: 'nothing';
}

export const UNSAFE_MESSAGE = 'This game is written in a way that cannot be annotated safely. It was left alone.';

/** All the steps at once, for a text that cannot change meanwhile. */
export async function annotateGame(
  text: string,
  engine: Pick<Engine, 'search'>,
  options: AnnotateOptions,
  onProgress?: (share: number) => void,
): Promise<{ readonly kind: 'annotated'; readonly edits: readonly Edit[] } | Refusal | Nothing> {
  const job = prepareGame(text, options);
  if (job.kind !== 'job') return job;
  const edits = jobEdits(job, await assessJob(job, engine, options, onProgress), options);
  return edits
    ? { kind: 'annotated', edits }
    : { kind: 'error', offset: job.bare.mainLine.start, message: UNSAFE_MESSAGE };
}

/** Plyline's own text goes first: after the user changes a move, an old line of ours may be all that is illegal. */
export function prepareGame(text: string, choice: Pick<AnnotateOptions, 'side' | 'player'>): Job | Refusal | Nothing {
  const removals = stripEdits(text);
  const bare = parseGame(applyEdits(text, removals));
  const sides = COLORS.filter((color) => (choice.side ?? color) === color && plays(bare, color, choice.player));
  if (sides.length === 0) return { kind: 'nothing' };
  if (bare.unsupported) {
    const message = `Plyline does not play ${excerpt(bare.unsupported)}. The game was left alone.`;
    return { kind: 'unsupported', offset: bare.tags[0]?.start ?? 0, message };
  }
  const error = bare.problems.find(({ severity }) => severity === 'error');
  if (error) {
    const offset = unstripped(removals)(error.start + 1) - 1;
    return { kind: 'error', offset, message: `${error.message} The game was left alone.` };
  }
  if (bare.mainLine.moves.length === 0 && removals.length === 0) return { kind: 'nothing' };
  return { kind: 'job', text, removals, bare, side: sides.length === 1 ? sides[0] : undefined };
}

export function assessJob(
  { bare, side }: Job,
  engine: Pick<Engine, 'search'>,
  options: AnnotateOptions,
  onProgress?: (share: number) => void,
): Promise<Assessments> {
  return assessGame(bare, engine, { ...options, side, onProgress });
}

/** The edits to the job's text that replace Plyline's old annotations with new ones. Absent if they would do harm. */
export function jobEdits(job: Job, assessments: Assessments, options: WriteOptions): Edit[] | undefined {
  const { text, removals, bare } = job;
  const insertions = annotationEdits(bare, assessments, options);
  const annotated = applyEdits(bare.text, insertions);
  if (annotated === text) return [];
  if (!isHarmless(bare, annotated)) return undefined;
  const place = unstripped(removals);
  const placed = insertions.map((edit) => ({ ...edit, start: place(edit.start) }));
  return joinTouching([...placed.map((edit) => ({ ...edit, end: edit.start })), ...removals]);
}

/** Whether each word of `player` is a word of the name, so that "magnus carlsen" finds "Carlsen, Magnus". */
function plays(game: Game, color: Color, player: string | undefined): boolean {
  if (player === undefined) return true;
  const name = tagValue(game, sideName(color)) ?? '';
  const [words, wanted] = [wordsOf(name), wordsOf(player)];
  return name === player || (wanted.length > 0 && wanted.every((word) => words.includes(word)));
}

function wordsOf(name: string): string[] {
  return folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Maps rising offsets in the stripped text to the text before `removals`. */
function unstripped(removals: readonly Edit[]): (offset: number) => number {
  let passed = 0;
  let shift = 0;
  return (offset) => {
    for (let next = removals[passed]; next && next.start < offset + shift; next = removals[++passed]) {
      shift += next.end - next.start - next.text.length;
    }
    return offset + shift;
  };
}

/** Editors disagree on the order of edits that touch, so such edits become one. */
function joinTouching(edits: readonly Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (const edit of edits.toSorted((one, other) => one.start - other.start || one.end - other.end)) {
    const last = joined.at(-1);
    if (last?.end === edit.start) joined[joined.length - 1] = { ...last, end: edit.end, text: last.text + edit.text };
    else joined.push(edit);
  }
  return joined;
}

/** The promise to the user is checked on every game, since a file can be stranger than any test. */
function isHarmless(bare: Game, annotated: string): boolean {
  const reread = parseGame(annotated);
  const sameMoves = !hasErrors(reread) && reread.mainLine.moves.length === bare.mainLine.moves.length;
  const isOneGame = splitGames(annotated).length <= splitGames(bare.text).length;
  return sameMoves && isOneGame && applyEdits(annotated, stripEdits(annotated)) === bare.text;
}
