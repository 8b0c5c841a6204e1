import { parsePgn } from 'chessops/pgn';
import { expect } from 'vitest';
import { type AnnotateOptions, annotateGame, UNSAFE_MESSAGE } from '../../../src/analysis/annotate/annotate';
import { judgesMove } from '../../../src/analysis/verdict';
import { commandsOf } from '../../../src/pgn/commands';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { applyEdits, type Edit } from '../../../src/text/edit';
import { annotate, erraticEngine, strip } from '../mock-engines';

const chessopsMainLines = (text: string): string[][] =>
  parsePgn(text).map(({ moves }) => [...moves.mainline()].map(({ san }) => san));

const movesOf = ({ mainLine }: Game): number[] => mainLine.moves.map(({ move }) => move);

const moveGlyphs = ({ glyphs }: MoveNode): number[] => glyphs.map(({ nag }) => nag).filter(judgesMove);

/** Checks all that annotating promises about one game's text, and returns its edits. */
export async function expectHarmless(
  text: string,
  calm: number,
  options: Partial<AnnotateOptions>,
): Promise<readonly Edit[]> {
  const engine = erraticEngine(calm);
  const result = await annotateGame(text, engine, { limits: { nodes: 1 }, ...options });
  expect(result, text).not.toMatchObject({ message: UNSAFE_MESSAGE });
  if (result.kind !== 'annotated') return [];
  expect(result.edits.filter((edit) => edit.start !== edit.end || /[^\t\r\n -~]/.test(edit.text))).toEqual([]);
  const annotated = applyEdits(text, result.edits);
  expect(strip(annotated)).toBe(text);
  expect(await annotate(annotated, engine, options)).toBe(annotated);
  expect(splitGames(annotated)).toHaveLength(splitGames(text).length);

  const [before, after] = [parseGame(text), parseGame(annotated)];
  expect(movesOf(after)).toEqual(movesOf(before));
  expect(
    after.problems.map(({ code }) => code),
    annotated,
  ).toEqual(before.problems.map(({ code }) => code));
  const harmed = before.mainLine.moves.filter((old, index) => {
    const node = after.mainLine.moves[index] as MoveNode;
    const keepsGlyphs = moveGlyphs(old).length === 0 || moveGlyphs(node).join() === moveGlyphs(old).join();
    return !keepsGlyphs || commandsOf(node, 'eval').length > Math.max(1, commandsOf(old, 'eval').length);
  });
  expect(harmed.map(({ index }) => index)).toEqual([]);

  const [read, ...others] = chessopsMainLines(text);
  if (others.length === 0 && read?.length === before.mainLine.moves.length) {
    expect(chessopsMainLines(annotated), annotated).toEqual([read]);
  }
  return result.edits;
}
