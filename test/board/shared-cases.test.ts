import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { changeFor, type GameEdit } from '../../src/board/changes';
import { parseShapes } from '../../src/pgn/commands';
import { wordsOf } from '../../src/pgn/edit/comments';
import type { Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { splitGames } from '../../src/pgn/read/split';
import { allMoves, hasErrors } from '../../src/pgn/tree';
import { applyEdits } from '../../src/text/edit';
import { finish } from '../../src/text/steps';
import { describeShared, sharedPath } from '../shared-data';

const summaryOf = (game: Game) => ({
  tags: game.tags.length,
  result: game.result?.value,
  moves: allMoves(game).length,
});

describeShared("the board's edits on oddly written games", () => {
  const names = readdirSync(sharedPath('cases')).filter((name) => name.endsWith('.pgn') && !name.includes('utf-16'));

  it.each(names)('are made at every move of %s, and lose nothing', (name) => {
    const text = readFileSync(sharedPath('cases', name), 'utf8');
    for (const game of splitGames(text).map(({ start, end }) => parseGame(text.slice(start, end)))) {
      const { start } = game;
      if (!start || hasErrors(game)) continue;
      for (const [at, node] of [undefined, ...allMoves(game)].entries()) {
        const edit = (edit: GameEdit): Game => {
          const change = finish(changeFor({ start, game, node }, game, edit));
          if ('error' in change) throw new Error(`${edit.type} at move ${at}: ${change.error}`);
          return parseGame(applyEdits(game.text, change.edits));
        };
        const commented = edit({ type: 'comment', text: 'Mine' });
        expect(wordsOf(allMoves(commented)[at - 1] ?? commented.mainLine)).toBe('Mine');
        const others: GameEdit[] = [
          { type: 'glyph', nag: 5 },
          { type: 'glyph', nag: 16 },
          { type: 'shapes', shapes: parseShapes('Ga1a2') },
        ];
        if (node?.line.parent) others.push({ type: 'promote' });
        for (const edited of [commented, ...others.map(edit)])
          expect(summaryOf(edited), edited.text).toEqual(summaryOf(game));
        const moves = (node?.after ?? start)
          .legalMoves()
          .slice(-1)
          .filter((move) => !allMoves(game).some((other) => other.move === move));
        if (moves.length > 0)
          expect(allMoves(edit({ type: 'line', moves })).length).toBeGreaterThan(allMoves(game).length);
      }
    }
  });
});
