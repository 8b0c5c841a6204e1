import { type Node, type PgnNodeData, parsePgn } from 'chessops/pgn';
import fc from 'fast-check';
import { expect } from 'vitest';
import { makeSan } from '../../../src/chess/notation/san';
import type { Change } from '../../../src/pgn/edit/splice';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { allMoves, hasErrors, pathTo } from '../../../src/pgn/tree';
import { applyEdits, type Edit } from '../../../src/text/edit';
import { annotatedGame } from './annotated-games';

export const RUNS = { seed: 6, numRuns: 150 };

// Making a game takes far longer than editing it, so the runs share a few.
const games = fc.sample(annotatedGame, { seed: RUNS.seed, numRuns: 50 }).map(parseGame);

/** A carelessly written game, and one of its moves. */
export const gameAndMove = fc.tuple(fc.constantFrom(...games), fc.noBias(fc.nat(9999))).map(([game, pick]) => {
  const moves = allMoves(game);
  return {
    game,
    node: moves[pick % moves.length] as MoveNode,
    at: pick % moves.length,
    [fc.toStringMethod]: () => `${pick % moves.length}: ${JSON.stringify(game.text)}`,
  };
});

export function editedText(game: Game, change: Change | readonly Edit[]): string {
  if ('error' in change) throw new Error(change.error);
  return applyEdits(game.text, 'edits' in change ? change.edits : change);
}

/** The edited game, which must still be one game, with no error and no new warning. */
export function readBack(game: Game, change: Change | readonly Edit[]): Game {
  const text = editedText(game, change);
  const edited = parseGame(text);
  expect(splitGames(text), text).toHaveLength(1);
  expect(hasErrors(edited), text).toBe(false);
  expect(edited.problems.length, text).toBeLessThanOrEqual(game.problems.length);
  return edited;
}

export const lineTo = (node: MoveNode): string =>
  pathTo(node)
    .map(({ before, move }) => makeSan(before, move))
    .join(' ');

/** Each move of the game as the line that leads to it, read by chessops. */
export function linesIn({ text }: Game): string[] {
  const below = (node: Node<PgnNodeData>, path: string): string[] =>
    node.children.flatMap((child) => [`${path}${child.data.san}`, ...below(child, `${path}${child.data.san} `)]);
  // chessops ends a game at a blank line and wants each tag on its own, so it is spared both.
  const [game] = parsePgn(text.replace(/\n\s*\n/g, '\n').replace(/\[\w+ "\w+"\]/g, ''));
  return game ? below(game.moves, '').sort() : [];
}

/** The move that stands first in `text` as `san`. */
export function moveIn(game: Game, san: string): MoveNode {
  const node = allMoves(game).find(({ start, end }) => game.text.slice(start, end) === san);
  if (!node) throw new Error(`${san} is not in the game.`);
  return node;
}
