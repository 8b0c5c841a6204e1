import { describe, expect, test } from 'vitest';
import { annotateGame } from '../../../src/analysis/annotate/annotate';
import { annotate, erraticEngine, scriptedEngine, strip, unmarked } from '../mock-engines';

const engine = scriptedEngine({
  '1. e4 e5': [{ cp: 30 }, 'Nf3 Nc6'],
  '1. e4 e5 2. Ba6': [{ cp: -300 }, 'Nxa6 d3'],
  '1. e4 e5 2. Ba6 Nxa6': [{ cp: -310 }, 'd3'],
});
const GAME = '[White "Ister, Véla"]\n[Black "Dovrik, Pell"]\n\n1. e4 e5 2. Ba6 Nxa6 *\n';
const REASON = 'Blunder. Leaves the bishop on a6 hanging: 2... Nxa6. Nf3 was best.';

const movetextOf = async (movetext: string, options = {}) =>
  unmarked(await annotate(`${movetext}\n`, engine, { evaluations: 'mistakes', ...options }));

describe('what is written', () => {
  test('a move to a row, with a glyph, a reason and the better line for a blunder', async () => {
    expect(
      (await annotate(GAME, engine))
        .replace(/%pl \w+/g, '%pl .....')
        .split('\n')
        .slice(3),
    ).toEqual([
      '1. e4 {[%eval 0.00] [%pl .....]} 1... e5 {[%eval 0.30] [%pl .....]}',
      '2. Ba6?? {[%eval -3.00] [%pl .....] Blunder. Leaves the bishop on a6 hanging:',
      '2... Nxa6. Nf3 was best.}',
      '(2. Nf3 Nc6 {[%pl .....]})',
      '2... Nxa6 {[%eval -3.10] [%pl .....]}',
      '*',
      '',
    ]);
  });

  test("an author's glyph is neither overridden nor doubled, but one about the position is joined", async () => {
    expect(await movetextOf('1. e4 e5 2. Ba6! *')).toContain('Ba6! {[%eval -3.00] Blunder.');
    expect(await movetextOf('1. e4 e5 2. Ba6 {Bold.} $5 *')).not.toContain('?');
    expect(await movetextOf('1. e4 e5 2. Ba6 $19 *')).toContain('Ba6?? $19 {');
  });

  test.each(['[%eval -2.5]', '[%eval unreadable]'])("someone else's %s stays the only one", async (command) => {
    expect(await movetextOf(`1. e4 e5 2. Ba6 {${command}} *`)).toBe(
      `1. e4 e5 2. Ba6?? {${command}} {${REASON}} (2. Nf3 Nc6) *`,
    );
  });

  test("the author's words still run on into the author's variation", async () => {
    expect(await movetextOf('1. e4 e5 2. Ba6 {Safer is} (2. d3) ; really\nNxa6 *')).toBe(
      `1. e4 e5 2. Ba6?? {[%eval -3.00] ${REASON}} {Safer is} (2. d3) (2. Nf3 Nc6) ; really 2... Nxa6 *`,
    );
  });

  test('a line that the author already offers is not repeated', async () => {
    expect(await movetextOf('1. e4 e5 2. Ba6 (2. Nf3) *')).toMatch(/was best.\} \(2. Nf3\) \*$/);
    const inVariation = await movetextOf('1. e4 e5 2. Nf3 (2. Ba6 Nxa6) *', { variations: true });
    expect(inVariation).toBe(`1. e4 e5 2. Nf3 (2. Ba6?? {[%eval -3.00] ${REASON}} 2... Nxa6) *`);
  });

  test("numbers follow the author's", async () => {
    const tags = '[FEN "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1"]';
    const annotated = await movetextOf(`${tags} 24. Ba6 Nxa6 *`);
    expect(annotated).toContain('hanging: 24... Nxa6. Nf3 was best.} (24. Nf3 Nc6) 24... Nxa6');
  });

  test('variations are annotated only on request', async () => {
    expect(await movetextOf('1. e4 e5 2. Nf3 (2. Ba6) *')).toBe('1. e4 e5 2. Nf3 (2. Ba6) *');
  });

  test.each(['\r\n', '\r'])('new rows end in %j where the game does', async (lineEnd) => {
    const annotated = await annotate(GAME.replaceAll('\n', lineEnd), engine);
    expect(annotated).toBe((await annotate(GAME, engine)).replaceAll('\n', lineEnd));
  });

  test('new rows keep the indent', async () => {
    const rows = (await annotate('   1. e4 e5 2. Ba6 Nxa6 *\n', engine)).trimEnd().split('\n');
    expect(rows.length).toBeGreaterThan(3);
    expect(rows.filter((row) => !/^ {3}\S/.test(row))).toEqual([]);
  });
});

describe('whose moves', () => {
  test.each([
    [{ side: 'white' }, true],
    [{ side: 'black' }, false],
    [{ player: 'vela ISTER' }, true],
    [{ player: 'Dovrik' }, false],
  ] as const)('%j judges White: %s, and evaluates both', async (options, judged) => {
    const annotated = await annotate(GAME, engine, options);
    expect(annotated.includes('Ba6??')).toBe(judged);
    expect(annotated.match(/%eval/g)).toHaveLength(4);
  });

  test("other people's games keep their annotations", async () => {
    const annotated = await annotate(GAME, engine);
    expect(await annotate(annotated, erraticEngine(), { player: 'Ist' })).toBe(annotated);
  });
});

describe('taking it back', () => {
  test('a comment that the user changed stays whole, with its glyph and number', async () => {
    const edited = (await annotate(GAME, engine)).replace('Blunder.', 'Ouch.');
    const [comment] = /\{[^}]*Ouch[^}]*\}/.exec(edited) ?? [];
    expect(strip(edited)).toBe(GAME.replace('Ba6 ', `Ba6?? ${comment}\n2... `));
  });

  test.each(['Nc6 3. Bb5', 'd6', 'Nc6!', 'Nc6 {mine}', 'Nc6 (2... d6)'])(
    'a line changed to %s stays whole',
    async (moves) => {
      const edited = (await annotate(GAME, engine)).replace('Nc6', moves);
      const [line] = /\(2\. Nf3.*\)/.exec(edited) ?? [];
      expect(strip(edited)).toBe(GAME.replace('Ba6 ', `Ba6 ${line}\n2... `));
    },
  );

  test.each(['?', '!?', '?!'])('a glyph changed to %s stays', async (glyph) => {
    const edited = (await annotate(GAME, engine)).replace('??', glyph);
    expect(strip(edited)).toBe(GAME.replace('Ba6', `Ba6${glyph}`));
  });

  test("the author's own ?? stays, though Plyline agreed", async () => {
    const marked = GAME.replace('Ba6', 'Ba6??');
    expect(strip(await annotate(marked, engine))).toBe(marked);
  });

  test('what the user added beside it stays', async () => {
    const edited = (await annotate(GAME, engine)).replace('e5 {', 'e5 ; mine\n{').replace('*', '{Enough.} *');
    expect(strip(edited)).toBe(GAME.replace('e5 ', 'e5 ; mine\n').replace(' *', ' {Enough.} *'));
  });

  test('a mark that is quoted in a tag or a line comment is not ours', async () => {
    const [comment] = /\{[^}]*\}/.exec(await annotate(GAME, engine)) ?? [];
    const quoting = `[Event "${comment}"]\n\n1. e4 ; ${comment}\n% ${comment}\ne5 *\n`;
    expect(strip(quoting)).toBe(quoting);
  });

  test.each([
    ['padded brackets', (text: string) => text.replace(/[{(]/g, '$& ').replace(/[})]/g, ' $&')],
    ['no spaces', (text: string) => text.replace(/\s*([{}()])\s*/g, '$1')],
    ['a word a row', (text: string) => text.replaceAll(' ', '\n')],
    ['NAGs and spaced numbers', (text: string) => text.replace('??', ' $$4').replace(/(?<=[})]\s\d)\.\.\./g, '. ...')],
  ])('it survives being rewritten with %s', async (_, rewrite) => {
    const movetext = '1. e4 e5 2. Ba6 Nxa6 3. d3 d6\n';
    const annotated = await annotate(movetext, engine);
    expect(unmarked(annotated)).toMatch(/Ba6\?\? .* \(2\. Nf3 Nc6\) 2\.\.\. Nxa6/);
    expect(strip(rewrite(annotated)).trim().split(/\s+/)).toEqual(movetext.trim().split(' '));
  });
});

describe('annotating again', () => {
  test('makes no edit when nothing has changed', async () => {
    const result = await annotateGame(await annotate(GAME, engine), engine, { limits: { nodes: 1 } });
    expect(result).toEqual({ kind: 'annotated', edits: [] });
  });

  test('replaces a line of ours that an edit to the moves has made illegal', async () => {
    const edit = (text: string): string =>
      text.replace('e5', 'Nc6').replace('Nxa6 {', 'bxa6 {').replace('Nxa6 *', 'bxa6 *');
    expect(await annotate(edit(await annotate(GAME, engine)), engine)).toBe(await annotate(edit(GAME), engine));
  });

  test("reports the user's error at its place in the annotated text, and changes nothing", async () => {
    const broken = (await annotate(GAME, engine)).replace('Nxa6 {', 'Qxa6 {');
    const result = await annotateGame(broken, engine, { limits: { nodes: 1 } });
    expect(result).toMatchObject({ kind: 'error', offset: broken.indexOf('Qxa6') });
    expect(strip(broken)).toBe(GAME.replace('Nxa6', 'Qxa6'));
  });
});

describe('at the limits', () => {
  test('a game of 10,000 plies', async () => {
    const text = `${'Nf3 Nf6 Ng1 Ng8 '.repeat(2500)}*\n`;
    const annotated = await annotate(text, erraticEngine());
    expect(annotated.match(/%eval/g)).toHaveLength(10_000);
    expect(strip(annotated)).toBe(text);
  });

  test('variations 999 deep', async () => {
    const text = `1. e4 ${'(1. d4 (1. c4 '.repeat(499)}(1. g3)${'))'.repeat(499)} *\n`;
    const annotated = await annotate(text, erraticEngine(1), { variations: true });
    expect(annotated.match(/%eval/g)).toHaveLength(1000);
    expect(strip(annotated)).toBe(text);
  });
});
