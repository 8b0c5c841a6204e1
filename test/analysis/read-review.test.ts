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
  // Views copy moves, and the copies must have their reasons.
  const [, , error, praised] = readReview(parseGame(text)).moves.map((move) => ({ ...move }));
  expect(error?.reason).toMatchObject({ kind: 'zugzwang', shapes, text: expect.stringContaining(words) });
  expect(error?.better).toHaveLength(1);
  expect(praised?.praise).toMatchObject({ kind: 'sacrifice', shapes });
});
