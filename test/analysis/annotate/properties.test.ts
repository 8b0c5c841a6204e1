import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Move } from '../../../src/chess/move';
import { makeMoveNumber, makeSan } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { parseGame } from '../../../src/pgn/read/parse';
import { hasErrors } from '../../../src/pgn/tree';
import { annotate, erraticEngine, strip } from '../mock-engines';
import { expectHarmless } from './promises';

const settings = { seed: 5, numRuns: Number(process.env.PLYLINE_PROPERTY_RUNS ?? 80) };

const space = fc.constantFrom(' ', ' ', ' ', '\n', '\n', '  ', '\t', ' \n  ', '\u00a0');
const extra = fc.constantFrom(
  ...['!', '??', ' $2', ' $14', '$1', ' +-', ' {note}', '{ [%clk 0:01:00] }', ' {[%eval 0.1]}', ' {}'],
  ...[' ; aside\n', '\n% escaped\n', ' {two\nrows}', ' {é [%pl 00000]}', 'variation', 'variation'],
);
const ply = fc.record({ choice: fc.nat(), numbered: fc.boolean(), extras: fc.array(extra, { maxLength: 2 }), space });
type Ply = typeof ply extends fc.Arbitrary<infer Value> ? Value : never;

function writeLine(start: Position, plies: readonly Ply[], nested = false): string {
  let position = start;
  let text = '';
  for (const [index, { choice, numbered, extras, space }] of plies.entries()) {
    const legal = position.legalMoves();
    if (legal.length === 0) break;
    const move = legal[choice % legal.length] as Move;
    const isNumbered = position.turn === 'white' || numbered || index === 0;
    text += (isNumbered ? makeMoveNumber(position) + (choice % 3 ? ' ' : '') : '') + makeSan(position, move);
    for (const [place, part] of extras.entries()) {
      if (part !== 'variation') text += place > 0 && /^[!?]/.test(part) ? ` ${part}` : part;
      else if (!nested) text += ` (${writeLine(position, plies.toReversed().slice(0, 3), true).replace(/ $/, '')})`;
    }
    text += /[})]$/.test(text) && choice % 5 === 0 ? '' : space;
    position = position.play(move);
  }
  return text;
}

const games = fc
  .tuple(
    fc.array(ply, { minLength: 1, maxLength: 12 }),
    fc.constantFrom('*', '*\n\n', ''),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([plies, end, lineEnd]) =>
    `[Event "?"]\n\n${writeLine(Position.start(), plies)}${end}`.replaceAll('\n', lineEnd),
  );
const options = fc.record({ variations: fc.boolean(), evaluations: fc.constantFrom('all', 'mistakes') });

test('annotating only inserts, strips back to the same text, and is the same done twice', async () => {
  await fc.assert(
    fc.asyncProperty(games, options, async (text, chosen) => {
      expect(hasErrors(parseGame(text))).toBe(false);
      await expectHarmless(text, 2, chosen);
    }),
    settings,
  );
});

test('other settings replace the earlier annotations and nothing else', async () => {
  await fc.assert(
    fc.asyncProperty(games, options, options, async (text, first, second) => {
      const deeper = { ...second, limits: { nodes: 5 } };
      const earlier = await annotate(text, erraticEngine(1), first);
      expect(await annotate(earlier, erraticEngine(3), deeper)).toBe(await annotate(text, erraticEngine(3), deeper));
    }),
    settings,
  );
});

test('a character typed into any comment of ours keeps that whole comment through strip and a new annotation', async () => {
  await fc.assert(
    fc.asyncProperty(
      games,
      fc.nat(),
      fc.nat(),
      fc.constantFrom('x', '7', '!', 'é'),
      async (text, which, where, typed) => {
        const annotated = await annotate(text, erraticEngine(2));
        const comments = [...annotated.matchAll(/\{(?:\[%eval [^\]]*\] )?\[%pl [^}]*\}/g)];
        const comment = comments[which % comments.length];
        fc.pre(comment !== undefined);
        const at = 1 + (where % (comment[0].length - 1));
        const changed = comment[0].slice(0, at) + typed + comment[0].slice(at);
        const edited = annotated.slice(0, comment.index) + changed + annotated.slice(comment.index + comment[0].length);
        expect(strip(edited)).toContain(changed);
        expect(await annotate(edited, erraticEngine(3))).toContain(changed);
      },
    ),
    settings,
  );
});
