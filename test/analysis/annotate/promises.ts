import { Chess } from 'chess.js';
import { parsePgn } from 'chessops/pgn';
import { expect } from 'vitest';
import { judgesMove } from '../../../src/analysis/verdict';
import { commandsOf } from '../../../src/pgn/commands';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { applyEdits, type Edit } from '../../../src/text/edit';
import { annotate, editsFor, erratic, type Options, strip } from './annotating';

const chessopsMainLines = (text: string): string[][] =>
  parsePgn(text).map(({ moves }) => [...moves.mainline()].map(({ san }) => san));

function chessJsEnd(text: string): string | undefined {
  try {
    const chess = new Chess();
    chess.loadPgn(text);
    return chess.fen();
  } catch {
    return undefined;
  }
}

const movesOf = ({ mainLine }: Game): number[] => mainLine.moves.map(({ move }) => move);

const moveGlyphs = ({ glyphs }: MoveNode): number[] => glyphs.map(({ nag }) => nag).filter(judgesMove);

/** Checks all that annotating promises about one game's text, and returns its edits. */
export function expectHarmless(text: string, calm: number, options: Options): readonly Edit[] {
  const edits = editsFor(text, erratic(calm), options);
  if (edits.length === 0) return edits;
  const [before, annotated] = [parseGame(text), applyEdits(text, edits)];
  const isForeign = (edit: Edit): boolean => before.letters === 'english' && /[^\t\r\n -~]/.test(edit.text);
  expect(edits.filter((edit) => edit.start !== edit.end || isForeign(edit))).toEqual([]);
  expect(strip(annotated)).toBe(text);
  expect(annotate(annotated, erratic(calm), options)).toBe(annotated);
  expect(splitGames(annotated)).toHaveLength(splitGames(text).length);

  const after = parseGame(annotated);
  expect(movesOf(after)).toEqual(movesOf(before));
  const isNew = ({ code }: { code: string }): boolean => !before.problems.some((old) => old.code === code);
  expect(after.problems.filter(isNew), annotated).toEqual([]);
  const harmed = before.mainLine.moves.filter((old, index) => {
    const node = after.mainLine.moves[index] as MoveNode;
    const keepsGlyphs = moveGlyphs(old).length === 0 || moveGlyphs(node).join() === moveGlyphs(old).join();
    const gainsSecond = (count: (move: MoveNode) => number): boolean => count(node) > Math.max(1, count(old));
    return (
      !keepsGlyphs ||
      gainsSecond((move) => commandsOf(move, 'eval').length) ||
      gainsSecond((move) => move.comments.length)
    );
  });
  expect(harmed.map(({ index }) => index)).toEqual([]);

  const [read, ...others] = chessopsMainLines(text);
  if (others.length === 0 && read?.length === before.mainLine.moves.length) {
    expect(chessopsMainLines(annotated), annotated).toEqual([read]);
  }
  // chess.js is slow, and what it refuses shows in short games too.
  const end = before.mainLine.moves.length <= 30 && chessJsEnd(text);
  if (end) expect(chessJsEnd(annotated), annotated).toBe(end);
  return edits;
}
