import { describe, expect, it } from 'vitest';
import type { ProblemCode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { fixesFor } from '../../../src/pgn/repair/quick-fixes';
import { applyEdits } from '../../../src/text/edit';
import { finish } from '../../../src/text/steps';

/** The text after each fix that is offered, in order. */
function fixed(text: string, ...codes: ProblemCode[]): string[] {
  const game = parseGame(text);
  const problem = game.problems.find(({ code }) => codes.includes(code));
  if (!problem) throw new Error(`No ${codes} in ${JSON.stringify(game.problems)}`);
  return finish(fixesFor(game, problem)).map(({ edits }) => applyEdits(text, edits));
}

describe('closing a bracket', () => {
  // The bracket after the § is the one that was forgotten.
  it.each([
    '1. e4 {best by test§} e5 2. Nf3 Nc6 *',
    '1. e4 { spaced§ } 1... e5 2. Nf3 { again } 2... Nc6 3. Bb5 a6 4. O-O *',
    '1. e4 e5 {Now 2. f4 is wild and 2. Qh5 rude.§} 2. Nf3 Nc6 3. Bb5 a6 *',
    '1. e4 e5 {the end§} 1-0',
    '1. e4 e5 {no result§}',
    '1. e4 e5 (1... c5 {sharp§}) 2. Nf3 Nc6 *',
    '1. e4 e5 {or§} (1... c5 2. Nf3) 2. Nf3 Nc6 *',
    '1. e4 e5 (1... c5 2. Nf3§) 2. Nf3 Nc6 3. Bb5 *',
    '1. e4 e5 (1... c5§) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Bb7 10. d4 exd4 *',
    '1. e4 ( 1. d4 d5 {solid}§ ) 1... e5 2. Nf3 *',
    '1. e4 e5 (1... c5 (1... e6 2. d4§) 2. Nf3) 2. Bc4 Nc6 *',
    '1. e4 e5 2. Nf3 (2. f4 exf4§) *',
    '1. e4 e5 2. Nf3 (2. f4 exf4§)',
    '1. e4 (1. d4 d5 ; solid\n§)1... e5 *',
  ])('restores %j', (marked) => {
    const [bracket = ''] = /§ ?[})]/.exec(marked) ?? [];
    const codes: ProblemCode[] = bracket.endsWith('}')
      ? ['unclosed-comment', 'brace-in-comment']
      : ['unclosed-variation'];
    expect(fixed(marked.replace(bracket, ''), ...codes)[0]).toBe(marked.replace('§', ''));
  });

  it('is offered too where the swallowed moves leave a legal game', () => {
    expect(fixed('1. e4 {one e5 Nf3 {two} Nc6 *', 'brace-in-comment')).toEqual(['1. e4 {one} e5 Nf3 {two} Nc6 *']);
  });
});

describe('other quick fixes', () => {
  it('offer each reading of an ambiguous move once, first the one that the later moves bear out', () => {
    const game = (move: string): string => `1. d4 d5 2. Nf3 Nf6 3. ${move} e6 4. Nc3 *`;
    const offers = fixed(game('Nd2'), 'ambiguous-move');
    expect(offers[0]).toBe(game('Nfd2'));
    expect(offers).toContain(game('Nbd2'));
    expect(new Set(offers).size).toBe(offers.length);
  });

  it('offer either result where the tag and the marker differ, a decided one first', () => {
    expect(fixed('[Result "*"]\n1. e4 1-0', 'result-mismatch')).toEqual([
      '[Result "1-0"]\n1. e4 1-0',
      '[Result "*"]\n1. e4 *',
    ]);
  });

  it('put both the tag and the marker right after a mate', () => {
    expect(fixed('[Result "1-0"]\n1. f3 e5 2. g4 Qh4# 1-0', 'impossible-result')).toEqual([
      '[Result "0-1"]\n1. f3 e5 2. g4 Qh4# 0-1',
    ]);
  });

  it.each([
    ['[Result "1-0"]\n1. e4 {won}\n\n', '[Result "1-0"]\n1. e4 {won} 1-0\n\n'],
    ['[Event "A"]\r\n1. e4 ; so far\r\n', '[Event "A"]\r\n1. e4 ; so far\r\n*\r\n'],
  ])('add the missing result to %j', (text, expected) => expect(fixed(text, 'missing-result')).toEqual([expected]));

  it('turn a stray word into a comment, and remove a stray bracket', () => {
    expect(fixed('1. e4 wow e5 *', 'not-a-move')[0]).toBe('1. e4 {wow} e5 *');
    expect(fixed('1. e4) e5 *', 'unmatched-bracket')).toEqual(['1. e4 e5 *']);
  });

  it('drop impossible castling rights from a FEN', () => {
    expect(fixed('[FEN "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1"]\n*', 'doubtful-fen')).toEqual([
      '[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n*',
    ]);
  });
});
