import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeFen } from '../../../src/chess/fen/fen';
import { parsePositionText } from '../../../src/chess/fen/position-text';
import { readPgnFile } from '../../../src/node/files/pgn-file';
import { type CheckReport, reportCheck } from '../../../src/pgn/read/check-report';
import { parseGame } from '../../../src/pgn/read/parse';
import { describeShared, sharedPath } from '../../shared-data';

type ExpectedGame =
  | { plies: number; fen: string; variations: number; tags: Record<string, string> }
  | { error: { line: number; column: number; token: string } }
  | { unsupported: string };

interface Case {
  file: string;
  kind: string;
  games?: ExpectedGame[];
  fen?: string;
  error?: string;
}

const firstThreeFields = (fen: string | null): string | undefined => fen?.split(' ').slice(0, 3).join(' ');
const errorsOf = (game: CheckReport) => game.problems.filter(({ severity }) => severity === 'error');

async function reportsOf(path: string): Promise<CheckReport[]> {
  const games: CheckReport[] = [];
  const bytes: Buffer[] = [];
  for await (const part of readPgnFile(path)) {
    bytes.push(part.toBytes());
    if (part.isGame) games.push(reportCheck(parseGame(part.text), part));
  }
  expect(Buffer.concat(bytes).equals(readFileSync(path)), 'the games add up to the file').toBe(true);
  return games;
}

describeShared('the reported faults', () => {
  const cases: Case[] = JSON.parse(readFileSync(sharedPath('cases', 'cases.json'), 'utf8'));

  test.each(cases.filter(({ kind }) => kind === 'pgn'))('$file', async ({ file, games = [] }) => {
    const actual = (await reportsOf(sharedPath('cases', file))).map((game) => {
      const [error, ...others] = errorsOf(game);
      expect(others).toEqual([]);
      return error ? { error } : { ...game, fen: firstThreeFields(game.fen) };
    });
    expect(actual).toMatchObject(games);
  });

  test.each(cases.filter(({ kind }) => kind === 'fen'))('$file', ({ file, fen, error }) => {
    const read = parsePositionText(readFileSync(sharedPath('cases', file), 'utf8'));
    const actual = 'error' in read ? read.error.toLowerCase() : firstThreeFields(makeFen(read.start));
    expect(actual).toEqual(fen ?? expect.stringContaining(error ?? ''));
  });
});

describeShared('files from other programs', () => {
  const rows = readFileSync(sharedPath('corpus', 'PGN-COUNTS.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((row) => row.split('\t'));

  test.each(rows.filter((row) => row[3] === 'clean'))('%s has %s games and %s plies', async (file, games, plies) => {
    const read = await reportsOf(sharedPath('corpus', file));
    expect(read.flatMap(errorsOf)).toEqual([]);
    expect([read.length, read.reduce((sum, game) => sum + game.plies, 0)]).toEqual([Number(games), Number(plies)]);
  });

  // Other readers disagree on these, so the values come from reading the files: one game for each Event tag.
  test.each([
    ['annotated/GM_games.pgn', 20, 1519, []],
    ['annotated/great_masters.pgn', 13, 872, []],
    ['annotated/wcc_2023.pgn', 3, 216, []],
    ['chess-library/backslash_header.pgn', 1, 95, []],
    ['chess-library/black2move.pgn', 1, 0, ['0-0-0']],
    ['chess-library/unescaped_quote_header.pgn', 1, 20, []],
    ['chessbase/GameTreeTest_1.pgn', 1, 30, ['O-O']],
    ['chessbase/d00_chess_informant.pgn', 103, 7019, []],
    ['chessbase/hartwig.pgn', 29, 2203, []],
    ['chessbase/perle.pgn', 60, 4102, ['Qd5']],
    ['chesslib/z0.pgn', 1, 58, []],
    ['kokopu/misc.pgn', 15, 129, []],
    ['kokopu/syntactic-error-4.pgn', 2, 8, ['{']],
    ['pgn-extract/nested-comment.pgn', 1, 1, []],
    ['pgn-extract/test-nobadresults.pgn', 9, 9, []],
    ['python-chess/anastasian-lewis.pgn', 1, 84, []],
    ['python-chess/uci-moves.pgn', 1, 113, []],
  ])('the disputed %s', async (file, games, plies, badTokens) => {
    const read = await reportsOf(sharedPath('corpus', 'pgn', file));
    const tokens = read.flatMap(errorsOf).map(({ token }) => token);
    expect([read.length, read.reduce((sum, game) => sum + game.plies, 0), tokens]).toEqual([games, plies, badTokens]);
  });
});
