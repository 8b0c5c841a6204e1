import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Chess } from 'chess.js';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { createServer } from '../../../src/cli/mcp/server';
import { CLI_PATH, plyline } from '../../engines';

const game = (white: string, moves: string) =>
  `[White "${white}"]\r\n[Black "Ben"]\r\n[Date "2024.06.30"]\r\n[Result "1-0"]\r\n\r\n${moves} 1-0\r\n\r\n`;
const CLUB = game('Müller, Ann', '1. d4 d5') + game('Müller, Ann', '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#');
const SECRET = game('Secret', '1. h4 h5');

const home = mkdtempSync(join(tmpdir(), 'plyline-mcp-'));
// The second name begins with the first.
const [given, outside] = [join(home, 'games'), join(home, 'games-private')];
const clients: Client[] = [];
let client: Client;

async function connect(...folders: string[]): Promise<Client> {
  const started = new Client({ name: 'test', version: '1' });
  clients.push(started);
  const env = process.env as Record<string, string>;
  await started.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI_PATH, 'mcp', ...folders], env, cwd: outside }),
  );
  return started;
}

async function ask(name: string, input: Record<string, unknown>, by = client): Promise<string> {
  const { content, isError } = await by.callTool({ name, arguments: input });
  return `${isError ? 'Error: ' : ''}${content.map((part) => (part.type === 'text' ? part.text : '')).join()}`;
}

beforeAll(async () => {
  for (const folder of [join(given, 'old'), outside]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(given, 'club.pgn'), CLUB);
  writeFileSync(join(given, 'old', 'one.PGN'), game('Cy', '1. e4 c5 2. Ke3'));
  writeFileSync(join(given, 'notes.txt'), SECRET);
  writeFileSync(join(outside, 'secret.pgn'), SECRET);
  symlinkSync(join(outside, 'secret.pgn'), join(given, 'out.pgn'));
  symlinkSync(outside, join(given, 'door'), 'junction');
  symlinkSync(join(given, 'notes.txt'), join(given, 'notes.pgn'));
  symlinkSync(join(given, 'club.pgn'), join(given, 'same.pgn'));
  symlinkSync(given, join(home, 'link'), 'junction');
  client = await connect(given);
});
afterEach(() => void vi.useRealTimers());
afterAll(async () => {
  await Promise.all(clients.map((each) => each.close()));
  rmSync(home, { recursive: true });
});

it('offers five tools that only read', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['position', 'analyze', 'explain', 'review', 'explore']);
  expect(
    tools.filter(({ annotations, description }) => !annotations?.readOnlyHint || !/Use it/.test(description ?? '')),
  ).toEqual([]);
});

describe('position', () => {
  it.each([['2. Nf3 d6 3.Bb5+!?'], [['g1f3', 'd7d6', 'f1b5']]])('plays %j as chess.js does', async (moves) => {
    const referee = new Chess();
    referee.loadPgn('1. e4 c5 2. Nf3 d6 3. Bb5+');
    const answer = await ask('position', { position: '1. e4 c5', moves });
    expect(answer).toContain(`FEN: ${referee.fen()}\nBlack to move, in check.\nOpening: B51`);
    expect(answer).toContain('5  .  B  p  .  .  .  .  .');
    expect(answer).toContain('White: king e1, queen d1, rooks a1 h1, bishops c1 b5');
    expect(answer.split('\n').at(-1)).toBe(`Legal moves (4): ${referee.moves().sort().join(' ')}`);
  });

  it('says why a move is illegal, and what was legal', async () => {
    const answer = await ask('position', { position: 'startpos', moves: 'd4 e6 Nc3 Bb4 Ne4' });
    expect(answer).toMatch(/^Error: Move 5 of the list: .*pinned.*White to move.*Legal moves/s);
  });

  it('knows how a game has ended', async () => {
    expect(await ask('position', { position: 'f3 e5 g4 Qh4' })).toMatch(/Black wins by checkmate.*\(0\): none/s);
    const moves = 'Nf3 Nf6 Ng1 Ng8 '.repeat(2);
    expect(await ask('position', { position: 'startpos', moves })).toContain('repetition can be claimed');
  });
});

it("analyses from White's side, and explains", async () => {
  expect(await ask('analyze', { position: 'f3 e5 g4', depth: 4 })).toContain('\n#-1  2... Qh4#\n');
  expect(await ask('analyze', { position: 'f3 e5 g4', depth: 4, move: 'a6' })).toMatch(
    /side:\n\S+ {2}2\.\.\. a6[^\n]*$/,
  );
  const position = 'e4 e5 Bc4 Nc6 Qh5';
  expect(await ask('explain', { position, move: 'Nf6' })).toMatch(/Threat .*Qxf7#.*Nf6 \(#1, blunder\)/s);
});

describe('review', () => {
  it('lists the games of a file, and judges the one chosen by number or by line', async () => {
    expect(await ask('review', { file: 'club.pgn' })).toMatch(/^There are 2 games.*\n2: Müller, Ann/s);
    const answer = await ask('review', { file: 'club.pgn', game: 2, effort: 'quick' });
    expect(answer).toMatch(/3\.\.\. Nf6\?\?.*FEN before 3\.\.\. Nf6: r1bqkbnr\/pppp1ppp\/2n5\/4p2Q\/2B1P3/s);
    expect(await ask('review', { file: join(given, 'same.pgn'), line: 8, effort: 'quick' })).toBe(answer);
    expect(await ask('review', { pgn: CLUB, game: 2, effort: 'quick' })).toBe(answer);
    expect(readFileSync(join(given, 'club.pgn'), 'utf8')).toBe(CLUB);
    expect(readdirSync(given)).toHaveLength(7);
  });

  it('names the line of an illegal move', async () => {
    expect(await ask('review', { file: 'old/one.PGN', effort: 'quick' })).toMatch(/^Line 6: .*Ke3/);
  });
});

it('explores each game once, and says where it is', async () => {
  expect(await ask('explore', {})).toMatch(/1\. e4 +2 .*1\. d4 +1 .*All +3 .*With errors.*1 game/s);
  const answer = await ask('explore', { position: 'e4', player: 'mueller', side: 'white' });
  expect(answer).toMatch(/1\.\.\. e5 +1 .*All +1 .*Müller, Ann - Ben, 1-0, 2024-06-30 \(file club\.pgn, line 8\)/s);
  expect(await ask('explore', { since: '2025' })).toMatch(/^No game matches in 2 files/);
});

describe('files', () => {
  it.each([
    'out.pgn',
    'door/secret.pgn',
    'door',
    '../games-private/secret.pgn',
    'door/../../games-private/secret.pgn',
    join(outside, 'secret.pgn'),
    'secret.pgn',
    'notes.txt',
    'notes.pgn',
    '..',
    '-',
  ])('%s is not read', async (file) => {
    expect(await ask('review', { file })).toMatch(/^Error: .* is not a PGN file under/);
    expect(await ask('explore', { file })).toMatch(/^Error: There is no PGN file at/);
  });

  it('are not reached through the links in a folder', async () => {
    expect(await ask('explore', {})).not.toMatch(/h4|Secret/);
  });

  it('are read in each folder given, be that a link', async () => {
    const both = await connect(join(home, 'link'), outside);
    expect(await ask('explore', {}, both)).toMatch(/All +4 /);
    expect(await ask('review', { file: join(home, 'link', 'club.pgn') }, both)).toContain('2 games');
  });

  it('are not read at all without a folder', async () => {
    expect(await ask('review', { file: 'secret.pgn' }, await connect())).toContain('given no folder');
    expect(plyline(['mcp', join(given, 'club.pgn')])).toMatchObject({
      status: 1,
      err: expect.stringContaining('is not a folder'),
    });
  });
});

it.each([
  ['position', { fen: 'startpos' }, /position/],
  ['position', { position: '8/8/8/8/8/8/8/8 w - - 0 1' }, /king/],
  ['position', { position: 'e4 '.repeat(4000) }, /10000/],
  ['analyze', { position: 'startpos', movetime: 1e9 }, /movetime/],
  ['explain', { position: 'startpos', move: 'e5' }, /e5/],
  ['review', {}, /either pgn or file/],
  ['review', { pgn: CLUB, game: 3 }, /holds 2 games/],
  ['review', { pgn: CLUB, line: 99 }, /ends before line 99/],
  ['explore', { side: 'white' }, /needs player/],
  ['explore', { since: 'June' }, /2024-06/],
])('%s names the fault of input %#', async (name, input, cause) => {
  const answer = await ask(name, input);
  expect(answer).toMatch(/^Error: /);
  expect(answer).toMatch(cause);
});

it('stops a cancelled search, so that the next has its turn', async () => {
  const long = { name: 'analyze', arguments: { position: 'startpos', movetime: 30_000 } };
  // Left to run, these would keep the next call waiting past its time limit.
  const calls = [1, 2].map(() => client.callTool(long, { signal: AbortSignal.timeout(500) }));
  expect((await Promise.allSettled(calls)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await ask('analyze', { position: 'startpos', depth: 1 })).toContain('Depth 1');
});

it('bounds the time and the length of an answer', async () => {
  let signal: AbortSignal | undefined;
  const endless = (_input: unknown, own: AbortSignal) => {
    signal = own;
    return new Promise<string>(() => {});
  };
  const position = () => 'a line\n'.repeat(10_000);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer({ position, analyze: endless, explain: endless, review: endless, explore: endless }).connect(far);
  const local = new Client({ name: 'test', version: '1' });
  await local.connect(near);
  expect(await ask('position', { position: '' }, local)).toMatch(/^(a line\n){1000,1200}\(The rest is left out/);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const answer = ask('explore', {}, local);
  while (!signal) await setImmediate();
  vi.advanceTimersByTime(55_000);
  expect(await answer).toMatch(/^Error: This took over 55 s/);
  expect(signal.aborted).toBe(true);
  await local.close();
});
