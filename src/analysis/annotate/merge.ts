// Merges two edits of a file whose games may be annotated. A mark says what `strip` may take, so it must not come to
// cover what the other side wrote, such as the very line or glyph that Plyline added on this one.

import type { ReadOptions } from '../../pgn/game';
import { type MergedFile, mergeFile } from '../../pgn/merge/file';
import { type GameOptions, holdsAllOf, type MergedGame, mergeGame } from '../../pgn/merge/game';
import { cutGame } from '../../pgn/merge/pieces';
import { bothChanged, mapVersions, pick, type Versions } from '../../pgn/merge/three-way';
import { applyEdits } from '../../text/edit';
import { skipSpaces } from '../../text/spacing';
import type { Steps } from '../../text/steps';
import { writtenMarks } from './mark-tags';
import { stripped } from './strip';

const ANNOTATED_TWICE =
  "Both sides annotated this game. All that people wrote is kept, with our side's engine annotations.";
const UNMARKED = "This game's engine annotations could no longer be told from yours, so strip will now leave them.";

function withoutMarks(text: string): string {
  const tags = writtenMarks(text).flatMap((mark) => mark.tags);
  return applyEdits(
    text,
    tags.map(({ start, end }) => ({ start, end: skipSpaces(text, end), text: '' })),
  );
}

function mergeAnnotatedGame(texts: Versions<string>, options: GameOptions): MergedGame {
  const bare = mapVersions(texts, stripped);
  if (bare.ours === texts.ours && bare.theirs === texts.theirs && bare.base === texts.base)
    return mergeGame(texts, options);
  const own = mergeGame(bare, options);
  const ownPieces = cutGame(options.read(own.text));
  const keepsOwn = ({ text }: MergedGame): boolean => holdsAllOf(cutGame(options.read(stripped(text))), ownPieces);
  const marks = mapVersions(texts, (text) => writtenMarks(text)[0]?.value ?? '');
  if (marks.ours === marks.theirs) {
    // This also follows what either side did to the annotations themselves.
    const whole = mergeGame(texts, options);
    if (keepsOwn(whole)) return whole;
  }
  const isTheirs =
    marks.theirs !== marks.ours && (pick(marks) === marks.theirs || (!marks.ours && bothChanged(marks, String)));
  const side = isTheirs ? 'theirs' : 'ours';
  const laid = mergeGame({ base: bare[side], ours: own.text, theirs: texts[side] }, { ...options, keepsApart: true });
  const hasConflict = own.hasConflict || laid.hasConflict;
  if (!keepsOwn(laid)) return { text: withoutMarks(laid.text), hasConflict, notice: UNMARKED };
  const isTwice = marks.ours && marks.theirs && bothChanged(marks, String);
  return { text: laid.text, hasConflict, notice: isTwice ? ANNOTATED_TWICE : undefined };
}

export const mergeEdits = (texts: Versions<string>, options: ReadOptions = {}): Steps<MergedFile> =>
  mergeFile(texts, options, mergeAnnotatedGame);
