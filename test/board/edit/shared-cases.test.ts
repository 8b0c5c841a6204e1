import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { changeFor, type GameEdit } from '../../../src/board/edit/changes';
import { parseShapes } from '../../../src/pgn/commands';
import { wordsOf } from '../../../src/pgn/edit/comments';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { allLines, allMoves, hasErrors } from '../../../src/pgn/tree';
import { applyEdits } from '../../../src/text/edit';
import { finish } from '../../../src/text/steps';
import { describeShared, sharedPath } from '../../shared-data';

const contentsOf = (game: Game) => ({
  tags: game.tags.length,
  result: game.result?.value,
  moves: allMoves(game).length,
  unread: allLines(game).flatMap(({ unread }) => (unread ? game.text.slice(unread.start, unread.end) : [])),
});

const NOTES: GameEdit[] = [
  { type: 'comment', text: 'Mine' },
  { type: 'glyph', nag: 5 },
  { type: 'glyph', nag: 16 },
  { type: 'shapes', shapes: parseShapes('Ga1a2') },
];

/** Makes each kind of edit at one move. Only a line that could not be read to its end may refuse a change of moves. */
function editAt(game: Game, node: MoveNode | undefined, index: number): void {
  const start = game.start as NonNullable<Game['start']>;
  const make = (edit: GameEdit): Game | undefined => {
    const change = finish(changeFor({ start, game, node }, game, edit, new Map()));
    if ('edits' in change) return parseGame(applyEdits(game.text, change.edits));
    const isCutShort = (node?.line ?? game.mainLine).unread ?? node?.line.parent?.line.unread;
    expect(isCutShort && !NOTES.includes(edit), `${edit.type} at move ${index}: ${change.error}`).toBe(true);
    return undefined;
  };
  for (const edit of [...NOTES, ...(node?.line.parent ? [{ type: 'promote' } as const] : [])]) {
    const edited = make(edit);
    if (edited) expect(contentsOf(edited), edited.text).toEqual(contentsOf(game));
    if (edited && edit.type === 'comment') expect(wordsOf(allMoves(edited)[index - 1] ?? edited.mainLine)).toBe('Mine');
  }
  const move = (node?.after ?? start)
    .legalMoves()
    .findLast((each) => allMoves(game).every((other) => other.move !== each));
  const longer = move === undefined ? undefined : make({ type: 'line', moves: [move] });
  if (longer) expect(allMoves(longer).length).toBeGreaterThan(allMoves(game).length);
}

describeShared("the board's edits on oddly written games", () => {
  const files = ['cases', 'more-cases']
    .flatMap((folder) => readdirSync(sharedPath(folder)).map((name) => `${folder}/${name}`))
    .filter((name) => name.endsWith('.pgn'))
    .map((name) => {
      const text = readFileSync(sharedPath(name), name.includes('utf-16') ? 'utf16le' : 'utf8');
      const games = splitGames(text).map(({ start, end }) => parseGame(text.slice(start, end)));
      // With no start position a game has no moves, and the board does not show it.
      return { name, games: games.filter(({ start }) => start) };
    })
    .filter(({ games }) => games.length > 0);

  it('cover games with faults as well as sound ones', () => {
    const games = files.flatMap((file) => file.games);
    expect(games.filter(hasErrors).length).toBeGreaterThanOrEqual(5);
    expect(games.flatMap(allMoves).length).toBeGreaterThanOrEqual(500);
  });

  it.each(files)('are made at every move of $name, and lose nothing', ({ games }) => {
    for (const game of games)
      for (const [index, node] of [undefined, ...allMoves(game)].entries()) editAt(game, node, index);
  });
});
