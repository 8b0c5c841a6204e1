import { afterAll, expect, test } from 'vitest';
import { stripEdits } from '../../../src/analysis/annotate/strip';
import { createEngine } from '../../../src/node/create-engine';
import { applyEdits } from '../../../src/text/edit';
import { WORKER_PATH } from '../../engines';
import { annotatedBy } from '../mock-engines';

const engine = createEngine({ workerPath: WORKER_PATH });
afterAll(() => engine.dispose());

const analysed = (words: string): string =>
  `1. e4 { [%eval 0.2] } 1... e5 { [%eval 0.2] } 2. Ba6?? { (0.20 → -5.10) ${words} } { [%eval -5.1] } (2. Nc3 Nf6) *\n`;
const wordsOn = (text: string): string => /-5\.10\) ([^}]*?) ?\}/.exec(text.replace(/\s+/g, ' '))[1];

test.each(['Nf3', 'Nc3', 'a3'])(
  "Lichess's verdict gets a reason and no second verdict, if it calls %s best",
  async (best) => {
    const text = analysed(`Blunder. ${best} was best.`);
    const annotated = await annotatedBy(engine, text);
    expect(wordsOn(annotated)).toMatch(new RegExp(`^Blunder\\. ${best} was best\\. .*bishop`));
    expect(annotated.match(/Blunder|was\s+best/g)).toHaveLength(2);
    expect(await annotatedBy(engine, annotated)).toBe(annotated);
    expect(applyEdits(annotated, stripEdits(annotated))).toBe(text);
  },
);

test("a verdict that has a reason gets no second, and nor does the other side's", async () => {
  const [explained, bare] = ['Blunder. Drops a piece. Nc3 was best.', 'Blunder. Nc3 was best.'];
  expect(wordsOn(await annotatedBy(engine, analysed(explained)))).toBe(explained);
  expect(wordsOn(await annotatedBy(engine, analysed(bare), { side: 'black' }))).toBe(bare);
});

test('no reason is made up for a move that is better than the one called best', async () => {
  const annotated = await annotatedBy(engine, '1. e4 e5 2. Nf3? { (0.20 → -5.10) Mistake. Ba6 was best. } *\n');
  expect(wordsOn(annotated).replace(/ ?\[%.*?\]/, '')).toBe('Mistake. Ba6 was best.');
});
