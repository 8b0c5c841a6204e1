import { describe, expect, test } from 'vitest';
import { stripGame } from '../../../src/analysis/annotate/strip';
import { betterLineEdits } from '../../../src/analysis/annotate/write';
import { lineWriterFor } from '../../../src/analysis/explain/numbering';
import { prepareGame } from '../../../src/analysis/reviewer/job';
import { makeSan } from '../../../src/chess/notation/san';
import type { MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { applyEdits } from '../../../src/text/edit';
import { readMoves } from '../mock-engines';
import { annotate, editsFor, erratic, type Judge, type Options, strip, unmarked } from './annotating';

/** Ba6 is a blunder and d4 an only move. Any other move scores a tenth for each full move. */
const judge: Judge = (node, game) => {
  const { before, after, move } = node;
  const san = makeSan(before, move);
  const score = { cp: before.fullmoves * 10 };
  if (san === 'd4')
    return {
      score,
      praise: { kind: 'only-move', text: 'The only move that holds. Any other loses.', line: [move], shapes: [] },
    };
  if (san !== 'Ba6') return { score };
  const reply = readMoves(after, 'bxa6');
  const text = `Leaves the bishop on a6 hanging: ${lineWriterFor(game, node)(after, reply)}.`;
  const reason = { kind: 'hanging', direction: 'allows', text, line: [move, ...reply], shapes: [] } as const;
  return { score: { cp: -300 }, verdict: 'blunder', better: readMoves(before, 'Nf3 d6'), reason };
};
const GAME = '[White "Ister, Véla"]\n[Black "Dovrik, Pell"]\n\n1. e4 e5 2. Ba6 Nxa6 *\n';
const NOTE = 'Blunder. Leaves the bishop on a6 hanging: 2... bxa6. Nf3 was best.';
const annotated = annotate(GAME, judge);

const movetextOf = (movetext: string, options: Options = {}) =>
  unmarked(annotate(`${movetext}\n`, judge, { evaluations: 'mistakes', ...options }));

describe('what is written', () => {
  test('one mark, a move to a row, and for a blunder a glyph, a reason and the better line', () => {
    expect(annotated.split('\n').slice(2)).toEqual([
      expect.stringMatching(/^\[Plyline "3:[\w-]{10,80}"\]$/),
      '',
      '1. e4 {[%eval 0.10]} 1... e5 {[%eval 0.10]}',
      '2. Ba6?? {[%eval -3.00] Blunder. Leaves the bishop on a6 hanging: 2... bxa6. Nf3',
      'was best.}',
      '(2. Nf3 d6)',
      '2... Nxa6 {[%eval 0.20]} *',
      '',
    ]);
  });

  test('a game that came with evaluations is laid out alike', () => {
    const text = '1. e4 {[%eval 0.1]} e5 {[%eval 0.1]} 2. d4 {[%eval 0.1]} d6 {[%eval 0.1]} 3. c3 {[%eval 0.1]} *';
    const rows = annotate(text, judge).split('\n');
    expect(rows.slice(2).map((row) => row.slice(0, 5))).toEqual(['1. e4', '2. d4', 'd6 {[', '3. c3']);
    expect(strip(rows.join('\n'))).toBe(text);
  });

  test('praise has its glyph and its reason', () => {
    expect(movetextOf('1. d4 d5 *')).toBe('1. d4! {The only move that holds. Any other loses.} 1... d5 *');
  });

  test.each([
    ['{[%clk 0:02:51]}', `{[%eval -3.00] [%clk 0:02:51] ${NOTE}}`],
    ['{ [%clk 0:02:51] Bold. }', `{ [%eval -3.00] [%clk 0:02:51] ${NOTE} Bold. }`],
    ['{}', `{[%eval -3.00] ${NOTE}}`],
    ['; Bold.\n', `; [%eval -3.00] ${NOTE} Bold.`],
    ['{[%eval -2.5]}', `{[%eval -2.5] ${NOTE}}`],
    ['{[%eval unreadable]}', `{[%eval unreadable] ${NOTE}}`],
  ])('it joins the comment %j', (comment, joined) => {
    const movetext = `1. e4 e5 2. Ba6 ${comment} *`;
    expect(movetextOf(movetext)).toBe(`1. e4 e5 2. Ba6?? ${joined} (2. Nf3 d6) *`);
    expect(strip(annotate(movetext, judge))).toBe(movetext);
  });

  test("an author's glyph is neither overridden nor doubled, but one about the position is joined", () => {
    expect(movetextOf('1. e4 e5 2. Ba6! *')).toContain('Ba6! {[%eval -3.00] Blunder.');
    expect(movetextOf('1. e4 e5 2. Ba6 {Bold.} $5 *')).not.toContain('?');
    expect(movetextOf('1. e4 e5 2. Ba6 $19 *')).toContain('Ba6?? $19 {');
  });

  test("the line comes straight after the last variation, into which the author's words still run", () => {
    expect(movetextOf('1. e4 e5 2. Ba6 {Safer is} (2. d3) {really} Nxa6 *')).toBe(
      `1. e4 e5 2. Ba6?? {[%eval -3.00] ${NOTE} Safer is} (2. d3) (2. Nf3 d6) {really} Nxa6 *`,
    );
  });

  test('no line goes inside a comment that a misread encoding cuts short', () => {
    expect(movetextOf('1. e4 e5 2. Ba6 {ƒ}} Nxa6 *')).toContain('ƒ}} (2. Nf3 d6) Nxa6');
    expect(movetextOf('1. e4 e5 2. Ba6 {ƒ}ƒX} Nxa6 *')).toContain('ƒ}ƒX} Nxa6');
  });

  test('a line that the author already offers is not repeated', () => {
    expect(movetextOf('1. e4 e5 2. Ba6 (2. Nf3) *')).toMatch(/was best.\} \(2. Nf3\) \*$/);
    const inVariation = movetextOf('1. e4 e5 2. Nf3 (2. Ba6 Nxa6) *', { variations: true });
    expect(inVariation).toBe(`1. e4 e5 2. Nf3 (2. Ba6?? {[%eval -3.00] ${NOTE}} 2... Nxa6) *`);
  });

  test("a set-up game gets its starting score, and numbers follow the author's", () => {
    const tags = '[FEN "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1"]';
    const movetext = movetextOf(`${tags} 24. Ba6 Nxa6 *`);
    expect(movetext).toContain('"] {[%eval 0.40]} 24. Ba6??');
    expect(movetext).toContain('hanging: 24... bxa6. Nf3 was best.} (24. Nf3 d6) 24... Nxa6');
  });

  test('a game keeps its own piece letters', () => {
    expect(movetextOf('1. e4 e5 2. La6 Sxa6 3. De2 *')).toContain('Sf3 was best.} (2. Sf3 d6) 2... Sxa6');
  });

  test('variations are annotated only on request', () => {
    expect(annotate('1. e4 e5 2. Nf3 (2. Ba6) *', judge)).toContain('(2. Ba6)');
  });

  test.each(['\r\n', '\r'])('new rows end in %j where the game does', (lineEnd) => {
    expect(annotate(GAME.replaceAll('\n', lineEnd), judge)).toBe(annotated.replaceAll('\n', lineEnd));
  });

  test('new rows keep the indent', () => {
    const rows = annotate('   1. e4 e5 2. Ba6 Nxa6 *\n', judge).split('\n');
    expect(rows.length).toBeGreaterThan(5);
    expect(rows.filter((row) => !/^ {3}\S|^$/.test(row))).toEqual([]);
  });

  test('a line that chess.js does not accept is not written', () => {
    const illegal: Judge = (node, game) => ({ ...judge(node, game), better: [node.move, node.move] });
    expect(() => annotate(GAME, illegal)).toThrow('Refused');
  });

  test("other people's games keep their annotations", () => {
    expect(annotate(annotated, erratic(), { player: 'Ist' })).toBe(annotated);
  });
});

describe('a game with a fault', () => {
  test.each([
    ['1. e4 e5 2. Ba6 Kd4 0-1', 'Kd4', '(2. Nf3 d6) Kd4 0-1'],
    ['1. e4 e5 2. Ba6 (2... Nxa6) *', 'Nxa6', '(2... Nxa6) (2. Nf3 d6) *'],
    ['1. e4 e5 2. Ba6 (2. d3 Nxa6 *', '(', 'was best.} (2. d3 Nxa6 *'],
  ])('%s is annotated as far as it is legal', (movetext, fault, end) => {
    expect(movetextOf(movetext).slice(-end.length)).toBe(end);
    const text = annotate(movetext, judge);
    const offset = text.indexOf(fault, text.indexOf('best.'));
    expect(prepareGame(text, {})).toMatchObject({ notice: { offset, isError: true } });
    expect(strip(text)).toBe(movetext);
  });
});

test('moves that a semicolon hides are reported, and their comment is not joined', () => {
  const text = annotate('1. e4 e5; 2. Qh5 Nc6\n', judge);
  expect(unmarked(text)).toBe('1. e4 {[%eval 0.10]} 1... e5; 2. Qh5 Nc6');
  expect(prepareGame(text, {})).toMatchObject({ notice: { offset: text.indexOf(';'), isError: false } });
});

describe('taking it back', () => {
  test('a note that the user changed stays, with its glyph and number', () => {
    expect(unmarked(strip(annotated.replace('Blunder.', 'Blender.')))).toBe(
      unmarked(GAME.replace('Ba6 ', `Ba6?? {${NOTE.replace('Blu', 'Ble')}} 2... `)),
    );
  });

  test.each([
    ['best.}', 'best. I was tired.}', 'Ba6 {I was tired.} 2... '],
    ['{[%eval -3.00]', '{Oops! [%eval -3.00]', 'Ba6 {Oops!} 2... '],
    ['-3.00', '-3.10', 'Ba6 {[%eval -3.10]} 2... '],
    ['??', '?', 'Ba6? '],
    ['??', '!?', 'Ba6!? '],
    ['d6)', 'd6 3. Bb5+)', 'Ba6\n(2. Nf3 d6 3. Bb5+) 2... '],
    ['d6)', 'd5)', 'Ba6\n(2. Nf3 d5) 2... '],
    ['d6)', 'd6!)', 'Ba6\n(2. Nf3 d6!) 2... '],
    ['d6)', 'd6 {mine})', 'Ba6\n(2. Nf3 d6 {mine}) 2... '],
    ['d6)', 'd6) (2. d3)', 'Ba6 (2. d3) 2... '],
  ])('after %j is changed to %j, the change stays and the rest goes', (old, changed, left) => {
    expect(strip(annotated.replace(old, changed))).toBe(GAME.replace('Ba6 ', left));
  });

  test("the author's own ?? stays, though Plyline agreed", () => {
    const marked = GAME.replace('Ba6', 'Ba6??');
    expect(strip(annotate(marked, judge))).toBe(marked);
  });

  test('what the user added beside it stays', () => {
    const edited = annotated.replace('e5 {', 'e5 ; mine\n{').replace('*', '3. d3 {[%eval 0.20]} *');
    expect(strip(edited)).toBe(GAME.replace('e5 ', 'e5 ; mine\n').replace('*', '3. d3 {[%eval 0.20]} *'));
  });

  test('nothing moves up into a `;` comment that the user added', () => {
    const edited = annotated.replace('?? {', '?? ; mine\n{').replace(')\n', ') ');
    expect(strip(edited)).toContain('2. Ba6 ; mine\n2... Nxa6');
  });

  test.each([
    ['padded brackets', (text: string) => text.replace(/[{(]/g, '$& ').replace(/[})]/g, ' $&')],
    ['no spaces', (text: string) => text.replace(/\s*([{}()])\s*/g, '$1')],
    ['a word a row', (text: string) => text.replace(/(?<!Plyline) /g, '\n')],
    ['one row', (text: string) => text.replaceAll('\n', ' ')],
    ['short scores', (text: string) => text.replaceAll('0]', ']')],
    ['NAGs and spaced numbers', (text: string) => text.replace('??', ' $$4').replace(/(?<=[})]\s\d)\.\.\./g, '. ...')],
  ])('it survives being rewritten with %s', (_, rewrite) => {
    const movetext = '1. e4 e5 2. Ba6 Nxa6 3. d3 d6\n';
    expect(
      strip(rewrite(annotate(movetext, judge)))
        .trim()
        .split(/\s+/),
    ).toEqual(movetext.trim().split(' '));
  });

  test.each([/(?<="3:)./, /(?<=Plyline ")3/])(
    'a mark that is damaged or of a later version removes nothing',
    (part) => {
      const changed = annotated.replace(part, '4');
      expect(stripGame(changed)).toEqual({
        edits: [],
        doubt: { offset: changed.indexOf('[Plyline'), message: expect.stringContaining('damaged') },
      });
    },
  );
});

test.each([
  ['no mark', (text: string) => text],
  ['a mark', (text: string) => annotate(text, judge, { evaluations: 'mistakes' })],
  ['a comment of ours', (text: string) => annotate(text, judge)],
])('a better line that is added alone, to a move with %s, strips too', (_, prepare) => {
  const game = parseGame(prepare(GAME));
  const node = game.mainLine.moves[0] as MoveNode;
  const fixed = applyEdits(game.text, betterLineEdits(game, node, readMoves(node.before, 'c4 e5')));
  expect(unmarked(fixed)).toContain('(1. c4 e5) 1... e5');
  expect([fixed.match(/Plyline/g)?.length, strip(fixed)]).toEqual([1, GAME]);
});

describe('annotating again', () => {
  test('makes no edit when nothing has changed', () => {
    expect(editsFor(annotated, judge)).toEqual([]);
  });

  test('replaces a line of ours that an edit to the moves has made illegal', () => {
    const edit = (text: string): string => text.replace('e4 ', 'e3 ').replace('e5', 'e6').replace('Nxa6', 'bxa6');
    const again = annotate(edit(annotated), judge);
    expect(unmarked(again)).toBe(unmarked(annotate(edit(GAME), judge)));
    // Plyline never scored those three moves, so their scores are the user's.
    expect(unmarked(strip(again))).toContain(
      '1. e3 {[%eval 0.10]} 1... e6 {[%eval 0.10]} 2. Ba6 bxa6 {[%eval 0.20]} *',
    );
  });

  test('adds no second verdict or line to a game that has lost its mark', () => {
    const lost = annotate('1. e4 e5 2. Ba6 Nxa6 3. d4 *', judge).replace(/\[(?:Plyline|%eval) [^\]]*\]\s*/g, '');
    const withoutScores = (text: string): string => unmarked(text.replace(/\[%eval [^\]]*\] ?/g, ''));
    const other: Judge = (node, game) => ({ ...judge(node, game), better: node.before.legalMoves().slice(0, 1) });
    expect(withoutScores(annotate(lost, other))).toBe(withoutScores(lost));
  });

  test("replaces the file's own evaluations only on request", () => {
    const old = '1. e4 {[%eval 9.0]} 1... e5 { [%eval 9.0] [%clk 0:01:00] } *';
    expect(annotate(old, judge)).toBe(old);
    const replaced = annotate(old, judge, { replaceEvaluations: true });
    expect(unmarked(replaced)).toBe('1. e4 {[%eval 0.10]} 1... e5 { [%eval 0.10] [%clk 0:01:00] } *');
    expect(strip(replaced)).toBe('1. e4 e5 { [%clk 0:01:00] } *');
  });
});

describe('at the limits', () => {
  const shuffle = (plies: number): string => `${'Nf3 Nf6 Ng1 Ng8 '.repeat(plies / 4)}*\n`;

  test('a game of 4,000 plies, also after an edit', () => {
    const text = annotate(shuffle(4000), erratic(200));
    expect(text.match(/%eval/g)).toHaveLength(4000);
    expect(strip(text.replace('*', 'e4 {mine} *'))).toBe(shuffle(4000).replace('*', 'e4 {mine} *'));
  });

  test('a game past the limit is refused before any search', () => {
    expect(prepareGame(shuffle(20_004), {})).toMatchObject({
      kind: 'skipped',
      notice: { isError: true, message: expect.stringContaining('limit') },
    });
  });

  test('variations 999 deep', () => {
    const text = `1. e4 ${'(1. d4 (1. c4 '.repeat(499)}(1. g3)${'))'.repeat(499)} *\n`;
    const done = annotate(text, () => ({ score: { cp: 5 } }), { variations: true });
    expect(done.match(/%eval/g)).toHaveLength(1000);
    expect(strip(done)).toBe(text);
  });
});
