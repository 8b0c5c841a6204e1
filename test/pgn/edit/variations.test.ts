import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Move } from '../../../src/chess/move';
import { readMove } from '../../../src/chess/notation/read-move';
import { makeSanLine } from '../../../src/chess/notation/san';
import type { Position } from '../../../src/chess/position';
import { deleteContinuation, deleteVariation, insertLine, promoteVariation } from '../../../src/pgn/edit/variations';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { allLines, allMoves, followMoves, pathTo } from '../../../src/pgn/tree';
import { editedText, gameAndMove, linesIn, lineTo, moveIn, RUNS, readBack } from './read-back';

function lineFrom(position: Position, choose: (position: Position, ply: number) => Move | undefined): Move[] {
  const moves: Move[] = [];
  for (let move = choose(position, 0); move !== undefined; move = choose(position.playAll(moves), moves.length))
    moves.push(move);
  return moves;
}

function insert(text: string, after: string | undefined, line: string) {
  const game = parseGame(text);
  const node = after ? moveIn(game, after) : undefined;
  const moves = lineFrom(node?.after ?? (game.start as Position), (position, ply) => {
    const read = readMove(position, line.split(' ')[ply] ?? '');
    return 'move' in read ? read.move : undefined;
  });
  return editedText(game, insertLine(game, node, moves));
}

function promote(text: string, san: string): string {
  const game = parseGame(text);
  return editedText(game, promoteVariation(game, moveIn(game, san).line));
}

const inVariation = gameAndMove.filter(({ node }) => node.line.parent !== undefined);

describe('insertLine', () => {
  it.each([
    ['1. e4 e5 2. Nf3 *', 'e4', 'c5 Nf3', '1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *'],
    ['1. e4 e5 *', undefined, 'd4 d5', '1. e4 (1. d4 d5) 1... e5 *'],
    ['1. e4! {Best} (1. c4) 1... e5 *', undefined, 'd4', '1. e4! {Best} (1. c4) (1. d4) 1... e5 *'],
    ['1. e4 e5 2. Nf3 Nc6 *', 'e4', 'e5 Nf3 d6', '1. e4 e5 2. Nf3 Nc6 (2... d6) *'],
    ['1. e4 *', 'e4', 'e5 Nf3', '1. e4 e5 2. Nf3 *'],
    ['1. e4 {Hm} *', 'e4', 'e5', '1. e4 {Hm} 1... e5 *'],
    ['1. e4 (1. d4) *', 'd4', 'd5', '1. e4 (1. d4 d5) *'],
    ['1. e4 e5 1-0', 'e5', 'Nf3', '1. e4 e5 (1... e5 2. Nf3) 1-0'],
    ['1. e4 ; why\r\ne5 *', undefined, 'd4', '1. e4 ; why\r\n(1. d4)\r\n1... e5 *'],
    ['[Event "?"]\n\n*', undefined, 'e4', '[Event "?"]\n\n1. e4 *'],
    ['[Event "?"]\n', undefined, 'e4', '[Event "?"]\n\n1. e4\n'],
  ])('writes into %j after %s the line %s', (text, after, line, expected) => {
    expect(insert(text, after, line)).toBe(expected);
  });

  it('does not continue a line whose rest could not be read', () => {
    expect(() => insert('1. e4 e5 2. Ke3 Nc6 *', 'e5', 'Nf3')).toThrow('could not be read');
  });

  it('only inserts text, and the game gains that line and nothing else', () => {
    const picks = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(gameAndMove, picks, ({ game, node }, choices) => {
        const moves = lineFrom(
          node.after,
          (position, ply) => position.legalMoves()[(choices[ply] ?? Number.NaN) % position.legalMoves().length],
        );
        const change = insertLine(game, node, moves);
        const added = makeSanLine(node.after, moves).map(
          (_, ply, all) => `${lineTo(node)} ${all.slice(0, ply + 1).join(' ')}`,
        );
        expect(new Set(linesIn(readBack(game, change)))).toEqual(new Set([...linesIn(game), ...added]));
        expect('edits' in change && change.edits.every(({ start, end }) => start === end)).toBe(true);
      }),
      RUNS,
    );
  });
});

describe('promoteVariation', () => {
  it.each([
    ['1. e4 (1. d4 d5) 1... e5 2. Nf3 *', 'd5', '1. d4 (1. e4 e5 2. Nf3) 1... d5 *'],
    [
      '1. e4 e5! {Open} (1... c5) (1... e6?! {French} 2. d4) 2. Nf3 *',
      'e6',
      '1. e4 e6?! {French} (1... e5! {Open} 2. Nf3) (1... c5) 2. d4 *',
    ],
    ['1. e4 ({Or} 1. d4 ({Else} 1. c4)) *', 'c4', '1. e4 ({Else} 1. c4 ({Or} 1. d4)) *'],
    ['1. e4 ; king\n(1. d4 ; queen\n) *', 'd4', '1. d4 ; queen\n (1. e4 ; king\n) *'],
  ])('in %j makes %s the line', (text, san, expected) => {
    expect(promote(text, san)).toBe(expected);
  });

  it('refuses where text that belongs to no move would be lost', () => {
    expect(() => promote('1. f3 e5 2. e4 (2. g4 Qh4# 0-1) 2... Nc6 *', 'g4')).toThrow('neither a move nor a comment');
  });

  it('keeps every line, glyph and comment, and moves the variation one level up', () => {
    const notes = (game: Game) => ({
      glyphs: allMoves(game)
        .flatMap((node) => node.glyphs.map(({ nag }) => `${lineTo(node)} ${nag}`))
        .sort(),
      comments: [...allMoves(game), ...allLines(game)]
        .flatMap(({ comments }) => comments.map(({ text }) => text))
        .sort(),
    });
    const depthOf = (node: MoveNode | undefined): number => (node?.line.parent ? depthOf(node.line.parent) + 1 : 0);
    fc.assert(
      fc.property(inVariation, ({ game, node }) => {
        const edited = readBack(game, promoteVariation(game, node.line));
        expect(linesIn(edited)).toEqual(linesIn(game));
        expect(notes(edited)).toEqual(notes(game));
        const again = followMoves(
          edited,
          pathTo(node).map(({ move }) => move),
        );
        expect(depthOf(again.node)).toBeLessThan(depthOf(node));
      }),
      RUNS,
    );
  });
});

describe('deleteVariation', () => {
  it('undoes an insertion to the letter', () => {
    const text = '1. e4 e5\n2. Nf3 Nc6 *';
    const game = parseGame(insert(text, 'e5', 'f4 exf4'));
    expect(editedText(game, deleteVariation(game, moveIn(game, 'f4').line))).toBe(text);
  });

  it('removes the moves inside the parentheses and no other', () => {
    fc.assert(
      fc.property(inVariation, ({ game, node: { line } }) => {
        const outside = allMoves(game).filter(({ start }) => start < line.start || start > line.end);
        expect(linesIn(readBack(game, deleteVariation(game, line)))).toEqual(outside.map(lineTo).sort());
      }),
      RUNS,
    );
  });
});

describe('deleteContinuation', () => {
  it("ends the move's line there and leaves all other lines", () => {
    fc.assert(
      fc.property(gameAndMove, ({ game, node }) => {
        const kept = allMoves(game).filter((other) => other === node || !pathTo(other).includes(node));
        expect(linesIn(readBack(game, deleteContinuation(game, node)))).toEqual(kept.map(lineTo).sort());
      }),
      RUNS,
    );
  });
});
