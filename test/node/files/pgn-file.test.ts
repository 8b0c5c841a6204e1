import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { linesOf, listFiles } from '../../../src/node/files/input';
import { type FileGame, readPgnBytes, readPgnFile } from '../../../src/node/files/pgn-file';
import { parseGame } from '../../../src/pgn/read/parse';
import { locateProblems } from '../../../src/pgn/read/problems';
import { tagValue } from '../../../src/pgn/tree';
import { Random } from '../../../tools/random';
import { plyline } from '../../engines';

const game = (name: string): string => `[Event "?"]\r\n[White "${name}"]\r\n\r\n1. e4 e5 *\r\n\r\n`;
const utf8 = (text: string): Buffer => Buffer.from(text);
const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');
const little = (text: string): Buffer => Buffer.from(text, 'utf16le');
const big = (text: string): Buffer => little(text).swap16();

async function collect(games: AsyncIterable<FileGame>): Promise<FileGame[]> {
  const all: FileGame[] = [];
  for await (const each of games) all.push(each);
  return all;
}

function read(bytes: Buffer, chunkSize = bytes.length, encoding?: string): Promise<FileGame[]> {
  const count = Math.ceil(bytes.length / chunkSize);
  const chunks = Array.from({ length: count }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
  return collect(readPgnBytes(chunks, { encoding }));
}

const SAMPLES: Record<string, [bytes: Buffer, name: string, encode: (ascii: string) => Buffer]> = {
  'UTF-8': [utf8(game('Łukasz 😀')), 'Łukasz 😀', utf8],
  'UTF-8 with a mark': [utf8(`\ufeff${game('Jörg')}`), 'Jörg', utf8],
  'Windows-1252': [bytesOf(game('\x8aimon d\x92\xc9t\xe9')), 'Šimon d’Été', utf8],
  'Windows-1252 that is partly valid UTF-8': [bytesOf(game('\x84gro\xdf\x93')), '„groß“', utf8],
  'UTF-16 LE': [little(`\ufeff${game('Ян 😀')}`), 'Ян 😀', little],
  'UTF-16 BE': [big(`\ufeff${game('Ян 😀')}`), 'Ян 😀', big],
  'UTF-16 LE with no mark': [little(game('Ян')), 'Ян', little],
  'UTF-16 BE with no mark': [big(game('Ян')), 'Ян', big],
};

describe.each(Object.entries(SAMPLES))('%s', (_, [bytes, name, encode]) => {
  test('is read, also between other 8-bit files, in chunks of any size', async () => {
    const neighbours = Object.entries(SAMPLES).filter(([, sample]) => sample[2] === encode);
    expect(neighbours.length).toBeGreaterThan(1);
    for (const [otherName, [other, otherWhite]] of neighbours) {
      const file = Buffer.concat([other, bytes, ...Array(12).fill(other)]);
      for (const chunkSize of [file.length, 7, 37]) {
        const games = await read(file, chunkSize);
        const names = games.map(({ text }) => tagValue(parseGame(text), 'White'));
        expect(names, `${otherName}, chunks of ${chunkSize}`).toEqual([
          otherWhite,
          name,
          ...Array(12).fill(otherWhite),
        ]);
        expect(Buffer.concat(games.map((each) => each.toBytes()))).toEqual(file);
      }
    }
  });

  test('changes only by the edits made', async () => {
    const [each] = await read(bytes);
    const start = each?.text.indexOf('e4') ?? 0;
    const at = bytes.indexOf(encode('e4'));
    const expected = [bytes.subarray(0, at), encode('d4 {!}'), bytes.subarray(at + encode('e4').length)];
    expect(each?.edit([{ start, end: start + 2, text: 'd4 {!}' }])).toEqual(Buffer.concat(expected));
  });
});

test.each([
  ['windows-1251', bytesOf('\xcf\xe5\xf2\xf0\xee\xe2'), 'Петров'],
  ['shift_jis', bytesOf('\x83}\x83X'), 'マス'],
])('%s is read and edited when it is named', async (encoding, name, letters) => {
  const file = (move: string) => Buffer.concat([utf8('1. e4 {'), name, utf8(`} ${move} *`)]);
  const [each] = await read(file('e5'), 3, encoding);
  expect(each?.text).toBe(`1. e4 {${letters}} e5 *`);
  const start = each?.text.indexOf('e5') ?? 0;
  expect(each?.edit([{ start, end: start + 1, text: 'c' }])).toEqual(file('c5'));
});

test.each([
  ['a gap in Windows-1252', bytesOf('H\x81bner'), undefined],
  ['a stray byte in UTF-8', Buffer.concat([utf8('Łó'), bytesOf('\xe9 ')]), 'utf-8'],
])('%s is copied through an edit', async (_, name, encoding) => {
  const file = (move: string) => Buffer.concat([utf8('1. e4 {'), name, utf8(`} ${move} *`)]);
  const [each] = await read(file('e5'), 99, encoding);
  const start = each?.text.indexOf('e5') ?? 0;
  expect(each?.edit([{ start, end: start + 1, text: 'c' }])).toEqual(file('c5'));
});

test.each([
  ['windows-1251', 'Карпов, Анатолий', 'Лучше было брать пешку'],
  ['windows-1250', 'Dvořák, Jiří', 'Černý ztrácí pěšce'],
  ['windows-1250', 'Świercz, Dariusz', 'Białe mają przewagę'],
  ['windows-1252', 'Muñoz, Iñigo', '¡Qué jugada!'],
  ['windows-1252', 'Høi, Carsten', 'Très bien joué, à peine'],
])('%s is recognised from %s', async (encoding, name, remark) => {
  const text = `[White "${name}"]\n\n1. e4 {${remark}} *\n`;
  expect((await read(iconv.encode(text, encoding))).map((each) => each.text)).toEqual([text]);
});

test('a byte of Latin-1 leaves the rest of a UTF-8 game whole, and an edit leaves both', async () => {
  const file = (move: string) =>
    Buffer.concat([utf8('[White "Łukasz"]\n\n1. e4 {caf'), bytesOf('\xe9'), utf8(`} ${move} {Ян} *`)]);
  const [each] = await read(file('e5'));
  expect(each?.text).toBe('[White "Łukasz"]\n\n1. e4 {café} e5 {Ян} *');
  const start = each?.text.indexOf('e5') ?? 0;
  expect(each?.edit([{ start, end: start + 1, text: 'c' }])).toEqual(file('c5'));
});

test('an edit is in the code page of its game, wherever a chunk ends', async () => {
  const file = (comment: string) => bytesOf(`[White "R\xe9ti"]\n\n1. e4\n${comment}e5\n*`);
  const [each] = await read(file(''), 3);
  const start = each?.text.indexOf('e5') ?? 0;
  expect(each?.edit([{ start, end: start, text: '{é} ' }])).toEqual(file('{\xe9} '));
});

test('a guessed code page is named once, with a word to judge it by', () => {
  const path = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'games.pgn');
  writeFileSync(path, iconv.encode(game('Tomáš Pârligraş').repeat(8000), 'windows-1250'));
  expect(plyline(['strip', path, '--in-place']).err.match(/gives "Pârligra.".*--encoding/g)).toHaveLength(1);
  expect(plyline(['check', path, '--encoding', 'windows-1250']).err).not.toContain('--encoding');
  rmSync(join(path, '..'), { recursive: true });
});

test('an edit that the encoding cannot take is refused', async () => {
  const [each] = await read(bytesOf(game('R\xe9ti')));
  expect(each?.edit([{ start: 0, end: 0, text: '{Ян}' }])).toBeUndefined();
});

test('any bytes at all come back unchanged', async () => {
  const random = new Random(1);
  const parts = [
    ...Object.values(SAMPLES).map(([bytes]) => bytes),
    bytesOf('\0\0\xff\xfe\xfe\xff\xed\xa0\x80\x81\x98\xd8\0'),
  ];
  const fragment = (): Buffer => random.pick(parts).subarray(random.between(0, 20), random.between(5, 90));
  for (let round = 0; round < 300; round++) {
    const file = Buffer.concat(Array.from({ length: random.between(1, 30) }, fragment));
    const games = await read(file, random.between(1, 700));
    expect(Buffer.concat(games.map((each) => each.toBytes())).toString('hex')).toBe(file.toString('hex'));
  }
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted as an editor counts them', async (lineEnd) => {
  const lines = ['\ufeff1. e5 *', '', '[Event "😀"] 1. e4 {😀} e4 * [Event "?"] 1. d5 *', '[Event "?"]', '\t1. Ke2'];
  const games = await read(utf8(lines.join(lineEnd)));
  const places = games.flatMap((each) => locateProblems(parseGame(each.text), each));
  expect(places.map(({ line, column }) => `${line}:${column}`)).toEqual(['1:4', '3:25', '3:45', '5:5']);
});

describe('a file that is no PGN says what it is', () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each([
    ['compressed with gzip', gzipSync(game('Ann'))],
    ['compressed with zstd. Pipe it in, as `zstd -dc ', bytesOf('P*M\x18\x04\0\0\0')],
    ['a zip archive', bytesOf('PK\x03\x04')],
    ['in Rich Text Format', bytesOf('{\\rtf1 1. e4}')],
  ])('%s', async (what, bytes) => {
    writeFileSync(join(folder, 'games.pgn'), bytes);
    await expect(collect(readPgnFile(join(folder, 'games.pgn')))).rejects.toThrow(`games.pgn: it is ${what}`);
  });

  test('or that it is missing, or a folder', async () => {
    await expect(collect(readPgnFile(join(folder, 'none.pgn')))).rejects.toThrow('there is no such file');
    await expect(collect(readPgnFile(folder))).rejects.toThrow('it is a folder');
  });
});

test('a file that is saved while it is read does not pass for a shorter one', async () => {
  const path = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'games.pgn');
  writeFileSync(path, game('Ann').repeat(30_000));
  const games = readPgnFile(path);
  await games.next();
  writeFileSync(path, game('Ann'));
  await expect(collect(games)).rejects.toThrow('it was changed meanwhile');
  rmSync(join(path, '..'), { recursive: true });
});

test('a folder stands for the PGN files below it, each once', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
  for (const name of ['b', '.git', 'empty']) mkdirSync(join(folder, name));
  for (const name of ['c.pgn', 'b/a.PGN', 'b/notes.txt', '.git/d.pgn']) writeFileSync(join(folder, name), '');
  const [a, c] = [join(folder, 'b', 'a.PGN'), join(folder, 'c.pgn')];
  expect(await listFiles(['-', folder, c, 'none.pgn'])).toEqual(['-', a, c, 'none.pgn']);
  await expect(listFiles([join(folder, 'empty')])).rejects.toThrow('There is no .pgn file in');
  rmSync(folder, { recursive: true });
});

test.each([utf8, little])('lines come whole, whichever way they end and wherever a chunk does', async (encode) => {
  const path = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'lines');
  const long = 'x'.repeat(256 * 1024 - 1);
  writeFileSync(path, encode(`${long}\r\né\rb\n\nc`));
  const lines = [];
  for await (const line of linesOf(path)) lines.push(line.replace(long, 'long'));
  expect(lines).toEqual(['long', 'é', 'b', '', 'c']);
  rmSync(join(path, '..'), { recursive: true });
});
