import { describe, expect, it } from 'vitest';
import { gamesOf } from '../../src/language/document-games';
import { fixesAt, problemsIn } from '../../src/language/problems';
import { finish } from '../../src/text/steps';
import { MemoryDocument } from './memory-document';

const NO_KING = '8/8/8/8/8/8/8/K7 w - - 0 1';

const underlined = async (document: MemoryDocument) =>
  (await problemsIn(document))?.map(({ start, end }) => document.slice(start, end));

async function afterFirstFix(document: MemoryDocument): Promise<string> {
  const [problem] = (await problemsIn(document)) ?? [];
  const [fix] = finish(fixesAt(document, problem.start, problem.code));
  document.edit(...fix.edits);
  expect(await problemsIn(document)).toEqual([]);
  return document.text;
}

describe.each(['\n', '\r\n'])('the fences of Markdown, with %j', (lineEnd) => {
  const markdown = (language: string, contents: string) =>
    new MemoryDocument(`1. Ke3\n\n\`\`\`${language}\n${contents}\n\`\`\`\n`.replaceAll('\n', lineEnd), 'markdown');

  it.each([
    ['pgn', '1. e4 e5 *\n\n1. d4 Ke7 *', ['Ke7']],
    ['chess', '1. e4 e5 2. Ke3', ['Ke3']],
    ['fen', `4k3/8/8/8/8/8/8/4K3 w - -\n  ${NO_KING}`, [NO_KING]],
    ['epd', '4k3/8/8/8/8/8/8/4K3 w - - bm Ke3;', ['Ke3']],
    ['chess', `size: 200\nfen: ${NO_KING}`, [NO_KING]],
    ['chess', 'fen: 4k3/8/8/8/8/8/8/4K3 w - -\nmoves: Ke2\n  Ke6', ['Ke6']],
    ['chess', 'moves: e4\narrows: e2->e9', ['e2->e9']],
    ['chess', 'moves: e4\narows: e2->e4', ['arows: e2->e4']],
    ['chess', 'fen: 4k3/8/8/8/8/8/8/4K3 w - -\nmoves: Ke2\norientation: black', []],
    ['text', '1. e4 Ke3', []],
  ])('%s: %j', async (language, contents, faults) => {
    expect(await underlined(markdown(language, contents))).toEqual(faults);
  });

  it('get quick fixes', async () => {
    const game = '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *';
    expect(await afterFirstFix(markdown('pgn', game.replace('Bb5', 'Bb6')))).toBe(markdown('pgn', game).text);
    const fixed = await afterFirstFix(markdown('chess', 'moves: d4 d5 Nf3 Nf6 Nd2'));
    expect(fixed).toMatch(/Nf6 N[bf]d2/);
  });
});

describe('the piece letters of the settings', () => {
  it('settle a game that two languages read differently, with no edit', async () => {
    const document = new MemoryDocument('[FEN "4k3/8/8/8/8/8/3R4/4K3 w - - 0 1"]\n\n1. Rd1 *');
    const played = () => gamesOf(document).gameAt(0).game.mainLine.moves[0]?.after.kingSquare('white');
    const [e1, d1] = [4, 3];
    expect(played()).toBe(e1);
    document.letters = 'french';
    expect(played()).toBe(d1);
  });
});

it('shows errors first where there are too many problems', async () => {
  const problems = await problemsIn(new MemoryDocument(`${'[Event "A"]\n\n1. e4+ *\n\n'.repeat(1001)}1. e4 Ke3 *`));
  expect([problems?.length, problems?.[0]?.code]).toEqual([1000, 'illegal-move']);
});

it.each([
  ['4k3/8/8/8/8/8/8/4K2R w KQ - 0 1', 'Change "KQ" to "K"', '4k3/8/8/8/8/8/8/4K2R w K - 0 1'],
  ['4k3/8/8/8/8/8/8/4K3 w - e6 bm Kd1;', 'Change "e6" to "-"', '4k3/8/8/8/8/8/8/4K3 w - - bm Kd1;'],
  ['4k3/8/8/8/8/8/8/1N2KN2 w - - bm Nd2;', 'Change "Nd2" to "Nbd2"', '4k3/8/8/8/8/8/8/1N2KN2 w - - bm Nbd2;'],
])('fixes %s in a file of positions', async (line, title, fixed) => {
  const document = new MemoryDocument(`# A list\r\n${line}\r\n`, 'positions');
  const [{ start, code }] = (await problemsIn(document)) ?? [];
  expect(finish(fixesAt(document, start, code))[0].title).toBe(title);
  expect(await afterFirstFix(document)).toBe(`# A list\r\n${fixed}\r\n`);
});

describe.each([
  ['positions', (line: string) => `# A suite\r\n${line}\r\n`],
  ['markdown', (line: string) => `A test:\n\n\`\`\`epd\n${line}\n\`\`\`\n`],
] as const)('an illegal best move in %s', (layout, around) => {
  const line = (side: string, move: string) => `6k1/5ppp/8/8/8/8/5PPP/3R2K1 ${side} - - bm ${move}; id "Back rank";`;

  it.each([
    ['the side to move is wrong', line('b', 'Rd8#')],
    ['the square is one off', line('w', 'Re8#')],
    ['the piece is wrong', line('w', 'Qd8#')],
  ])('is put right where %s', async (_, faulty) => {
    expect(await afterFirstFix(new MemoryDocument(around(faulty), layout))).toBe(around(line('w', 'Rd8#')));
  });
});
