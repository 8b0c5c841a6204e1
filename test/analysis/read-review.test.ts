import { expect, test } from 'vitest';
import { readReview } from '../../src/analysis/read-review';
import { parseGame } from '../../src/pgn/read/parse';
import { applyEdits } from '../../src/text/edit';
import { editsFor, type Judge } from './annotate/annotating';

const GAME = '[Event "?"]\n\n1. e4 e5 2. Nf3 Nc6 *\n';
const shapes = [{ brush: 'red', from: 0, to: 63 }] as const;

/** No detector would find any of this, so it can only come back from the mark. */
const judge: Judge = ({ index, move, before }) => {
  const [line, better] = [
    [move],
    before
      .legalMoves()
      .filter((each) => each !== move)
      .slice(0, 1),
  ];
  if (index < 2) return { score: { cp: 20 } };
  if (index === 3) return { score: { cp: -400 }, praise: { kind: 'sacrifice', text: 'Fine.', line, shapes } };
  const reason = { kind: 'zugzwang', direction: 'allows', text: 'Loses to a pin.', line, shapes } as const;
  return { score: { cp: -400 }, verdict: 'blunder', better, reason };
};

const annotated = applyEdits(GAME, editsFor(GAME, judge));

test.each([
  ['as it was written', annotated, 'Loses to a pin.'],
  ['with a move respelt', annotated.replace('Nc6', 'Nb8-c6'), 'Loses to a pin.'],
  ["with the user's own words", annotated.replace('Loses to a pin', 'Not a fork'), 'Not a fork.'],
])('a reason and a praise come from the mark, in a game %s', (_, text, words) => {
  const [, , error, praised] = readReview(parseGame(text)).moves;
  expect(error?.reason).toMatchObject({ kind: 'zugzwang', shapes, text: expect.stringContaining(words) });
  expect(error?.better).toHaveLength(1);
  expect(praised?.praise).toMatchObject({ kind: 'sacrifice', shapes });
});

test('the verdict and the better move come from the mark, where there are no scores and the words have changed', () => {
  const edited = annotated.replace(/\[%eval[^\]]*\]/g, '').replace(/Blunder\.[^}]*/, 'Inaccuracy. h4 was best.');
  const [error, original] = [edited, annotated].map((text) => readReview(parseGame(text)).moves[2]);
  expect(error?.verdict).toBe('blunder');
  expect(error?.better).toEqual(original?.better);
});

test.each([
  ["a user's words", '', 'Blunder. I hung it: 2... Qh4#. d4 was best.', undefined, undefined],
  ["Lichess's words", '', '(0.00 → Mate in 1) Blunder. d4 was best.', 'blunder', undefined],
  ['words under an early mark', '[Plyline "2:AA"]\n', 'Blunder. Mate: 2... Qh4#. d4 was best.', 'blunder', 'mate'],
])('only known words count: %s', (_, tag, words, verdict, kind) => {
  const move = readReview(parseGame(`${tag}1. f3 e5 2. g4 {${words}} *`)).moves[2];
  expect([move?.verdict, move?.better?.length, move?.reason?.kind]).toEqual([verdict, verdict && 1, kind]);
});
