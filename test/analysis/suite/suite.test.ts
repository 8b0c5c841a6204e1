import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { needsSearch } from '../../../src/analysis/suite/expectation';
import { nameOf, readTest, type SuiteTest, splitSuite } from '../../../src/analysis/suite/read';
import { runTest, type SuiteSettings, type TestResult } from '../../../src/analysis/suite/run';
import { describeTotals, totalsOf } from '../../../src/analysis/suite/totals';
import type { Score } from '../../../src/chess/score';
import { movesOf, plyline } from '../../engines';
import { describeShared, sharedPath } from '../../shared-data';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';
const BLACK_TO_MOVE = START.replace(' w ', ' b ');

function testOf(text: string): SuiteTest {
  const test = readTest({ line: 1, text });
  if ('error' in test) throw new Error(test.error);
  return test;
}

/** Runs a line against an engine that always gives this move and this score. */
function answer(
  text: string,
  move: string,
  score: Score = { cp: 0 },
  perftLimits = {},
): Promise<TestResult | undefined> {
  const lines = [{ score, moves: movesOf(text, move) }];
  const settings: SuiteSettings = {
    engine: {
      search: async () => ({ algorithm: 'selective', depth: 9, nodes: 1, timeMs: 1, lines }),
      perft: async (position, depth) => position.perft(depth),
      dispose: async () => {},
    },
    limits: {},
    perftLimits,
  };
  return runTest(testOf(text), settings);
}

describe('judging', () => {
  it.each([
    ['bm e4 d4;', 'd2d4', true],
    ['bm e4, d4;', 'e2e4', true],
    ['bm e4 d4;', 'c2c4', false],
    ['am f3;', 'e2e4', true],
    ['am f3 g4;', 'g2g4', false],
    ['bm e4; D1 20;', 'e2e4', true],
    ['bm e4; D1 21;', 'e2e4', false],
    ['bm d4; D1 20;', 'e2e4', false],
  ])('%s with %s', async (operations, move, solved) => {
    expect((await answer(`${START} ${operations}`, move))?.solved).toBe(solved);
  });

  it('shows what was expected and what was found', async () => {
    const texts = { expected: 'e4 or Nf3, not f3', found: '1. c4 (+0.12, depth 9)' };
    expect(await answer(`${START} bm e4 Nf3; am f3;`, 'c2c4', { cp: 12 })).toMatchObject(texts);
  });

  it.each([
    ['dm 3;', { mate: -3 }, true, true],
    ['bm #3;', { mate: -2 }, true, true],
    ['bm #3;', { mate: -4 }, true, false],
    ['bm #3;', { mate: 3 }, false, false],
    ['bm #3;', { cp: -2000 }, false, false],
    ['bm #-3;', { mate: 3 }, true, true],
  ])("Black's %s with %j", async (operations, score, found, exact) => {
    const result = await answer(`${BLACK_TO_MOVE} ${operations}`, 'e7e5', score);
    expect(result).toMatchObject({ solved: exact, mate: { found, exact } });
  });

  it.each(['c0 "e4=10, Nf3=4";', 'c8 "10 4"; c9 "e2e4 g1f3";'])('gives the points in %s', async (points) => {
    const results = await Promise.all(
      ['e2e4', 'g1f3', 'a2a3'].map((move) => answer(`${START} bm e4; ${points}`, move)),
    );
    expect(describeTotals(totalsOf(results.flatMap((each) => each ?? [])))).toBe('Solved 1 of 3. Points: 14 of 30.');
  });

  it('takes no points from an ordinary comment', async () => {
    expect((await answer(`${START} bm e4; c0 "Elo=2700 e4=10";`, 'e2e4'))?.points).toBeUndefined();
  });

  it('stops at the first wrong perft count, and leaves out those past the limit', async () => {
    const text = `${START} ;D1 20 ;D2 401 ;D3 8902`;
    expect(await answer(text, '')).toMatchObject({ solved: false, expected: 'D2 401', found: 'D2 400' });
    expect(await answer(text, '', undefined, { depth: 1 })).toMatchObject({ solved: true, found: 'D1 20' });
  });

  it('takes the castling rights of a perft line as X-FEN', async () => {
    // Five king moves, ten rook moves, and castling.
    expect((await answer('4k3/8/8/8/8/8/8/2R1K3 w Q - ;D1 16', ''))?.solved).toBe(true);
  });

  it('skips a line that asks for nothing', async () =>
    expect(await answer(`${START} id "x";`, 'e2e4')).toBeUndefined());
});

describe('reading', () => {
  it('finds EPD lines and perft blocks among comments', () => {
    const text = `# note\r\n\r\n${START} bm e4; id "a; b";\r\nid two\nepd ${START}\nperft 1 20\nperft 2 400\n${START} D1 20`;
    const entries = splitSuite(text);
    expect(entries.map((entry) => [nameOf(entry), entry.line])).toEqual([
      ['a; b', 3],
      ['two', 5],
      ['line 8', 8],
    ]);
    expect(testOf(entries[1]?.text ?? '').expectation.perft.map(({ count }) => count)).toEqual([20, 400]);
  });

  it.each([
    ['bm Ke2;', /^bm: .*Ke2/],
    ['bm ;', /bm has nothing after it/],
    ['dm soon;', /"soon" is not a number of moves/],
    [';D2 4e2', /D2 needs a count/],
    [';D40 1', /no deeper than 32/],
  ])('refuses %s', (operations, error) => {
    expect(readTest({ line: 1, text: `${START} ${operations}` })).toEqual({ error: expect.stringMatching(error) });
  });
});

describe('plyline epd', () => {
  const suite = [
    'k7/8/2K5/8/8/8/8/7R w - - bm #2; id "mate";',
    'k7/8/1K6/8/8/8/8/7R w - - bm Rh2; id "wrong";',
    'k7/8/8/8/8/8/8/8 w - - bm Kb1;',
    `${START} ;D1 20 ;D3 8902`,
  ].join('\n');

  it('runs all that it can read, in order, and names the line that it cannot', () => {
    const { status, out, err } = plyline(['epd', '-', '--depth', '8', '--jobs', '2'], suite);
    expect(status).toBe(1);
    expect(err).toMatch(/^<stdin>:3:1: .*king/);
    expect(out.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^ok {4}mate: 1\. K.*# \(#2, depth \d\)$/),
      expect.stringMatching(/^FAIL {2}wrong: expected Rh2, found 1\. Rh8# \(#1/),
      'ok    line 4: D3 8902',
      'Solved 2 of 3. Mates found: 1 of 1, 1 at the exact distance.',
    ]);
  });

  it('prints JSON, from UTF-16 too', () => {
    const { out } = plyline(
      ['epd', '-', '--depth', '3', '--algorithm', 'alphabeta', '--json'],
      Buffer.from(`\ufeff${suite}`, 'utf16le'),
    );
    const positions = [
      { id: 'mate', solved: true },
      { line: 2, solved: false, uci: ['h1h8'] },
      { error: expect.any(String) },
      {},
    ];
    expect(JSON.parse(out)).toMatchObject({ solved: 2, total: 3, mates: { found: 1, exact: 1 }, positions });
  });
});

describeShared('the public suites', () => {
  it('every count of tricky.perft is right', () => {
    const { status, out } = plyline(['epd', sharedPath('corpus', 'perft', 'tricky.perft')]);
    expect([status, out.trimEnd().split('\n').at(-1)]).toEqual([0, 'Solved 19 of 19.']);
  });

  const files = ['suites', 'mates', 'perft'].flatMap((folder) =>
    readdirSync(sharedPath('corpus', folder)).map((file) => `${folder}/${file}`),
  );

  it.each(files)('every position of %s is read and asks for something', (file) => {
    const text = readFileSync(sharedPath('corpus', file), 'utf8');
    const expectations = splitSuite(text).map((entry) => testOf(entry.text).expectation);
    expect(expectations).toHaveLength(text.match(/^(epd )?([\dA-Za-z]+\/){7}/gm)?.length ?? -1);
    expect(expectations.filter((each) => !needsSearch(each) && each.perft.length === 0)).toEqual([]);
    if (file.includes('STS')) expect(expectations.filter(({ points }) => points.size === 0)).toEqual([]);
  });
});
