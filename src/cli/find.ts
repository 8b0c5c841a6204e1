import type { Command } from 'commander';
import type { Segment } from '../collection/index/segment';
import { type Match, searchFor } from '../collection/search';
import type { IndexedFile } from '../node/collection/indexed-file';
import { Block, isWide } from '../node/files/decode';
import { listFiles } from '../node/files/input';
import { writeStandardOutput } from '../node/files/output';
import type { Result } from '../pgn/game';
import { parseTags } from '../pgn/read/parse';
import { findGameEnd } from '../pgn/read/split';
import { tagValues } from '../pgn/tree';
import { finish } from '../text/steps';
import { counted } from '../text/words';
import { addFilterOptions, type FilterFlags, readGameFilter, searchFiles, tellOfLeftOut } from './options/filters';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { printable } from './terminal/exit';

interface FindFlags extends FilterFlags, ReadingFlags {
  readonly mainLine?: boolean;
  readonly keepCopies?: boolean;
  readonly json?: boolean;
}

export function addFindCommand(program: Command): void {
  const command = program
    .command('find')
    .description('write the games that match, as they are')
    .argument('<FILE...>', 'PGN files or folders');
  addFilterOptions(command)
    .option('--main-line', 'look for the position in main lines only, and not in variations')
    .option('--keep-copies', 'write a game again each time that it comes')
    .option('--json', 'list the place and the tags of each game instead');
  addReadingOptions(command).action(find);
}

const ENDS_IN_RESULT = /(?:1-0|0-1|1\/2-1\/2|\*)\s*$/;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');
const [LINE_FEED, RETURN, TAG_START] = [10, 13, 91];

/** A game's bytes in a form that can be joined to those of any other file. */
function joinable(bytes: Buffer, encoding: string): Buffer {
  const narrow = isWide(encoding) ? Buffer.from(new Block(bytes, encoding).text) : bytes;
  return narrow[0] === BYTE_ORDER_MARK[0] && narrow.indexOf(BYTE_ORDER_MARK) === 0 ? narrow.subarray(3) : narrow;
}

/** What must follow a game for there to be a blank line before the next. */
function gapAfter(game: Buffer): string {
  const ending = game.at(-2) === RETURN ? '\r\n' : '\n';
  if (game.at(-1) !== LINE_FEED) return game.includes('\r\n') ? '\r\n\r\n' : '\n\n';
  return game.at(-1 - ending.length) === LINE_FEED ? '' : ending;
}

/** What keeps two games apart. Moves with no tags would join a game that has no result, so that one gets a `*`. */
function between(game: Buffer, next: Buffer): string {
  const gap = gapAfter(game);
  if (next[0] === TAG_START && ENDS_IN_RESULT.test(game.toString('latin1', game.length - 16))) return gap;
  const [text, nextText] = [game.toString('latin1'), next.toString('latin1')];
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const separates = (filler: string): boolean => {
    const { end } = finish(findGameEnd(text + filler + nextText, 0));
    return end >= text.trimEnd().length && end <= text.length + filler.length + nextText.search(/\S|$/);
  };
  return [gap, `${gap}*${ending}${ending}`].find(separates) ?? gap;
}

interface Printer {
  print(matches: readonly Match[], segment: Segment, source: IndexedFile, name: string): Uint8Array | string;
  end(): string;
}

const numbersOf = (matches: readonly Match[]): number[] => matches.map(({ game }) => game);

/** Games that were neighbours are written as they stood, and others are kept apart. */
function pgnPrinter(): Printer {
  let last: { source: IndexedFile; end: number; bytes: Buffer } | undefined;
  return {
    print(matches, segment, source) {
      const games = numbersOf(matches);
      const parts: Buffer[] = [];
      for (const [index, stored] of source.read(segment, games).entries()) {
        const game = games[index] ?? 0;
        const { start, end } = segment.rangeOf(game);
        const bytes = joinable(stored, segment.encodingOf(game));
        if (last && (last.source !== source || last.end !== start)) parts.push(Buffer.from(between(last.bytes, bytes)));
        last = { source, end, bytes };
        parts.push(bytes);
      }
      return Buffer.concat(parts);
    },
    end: () => (!last || last.bytes.at(-1) === LINE_FEED ? '' : '\n'),
  };
}

function jsonPrinter(): Printer {
  let count = 0;
  return {
    print(matches, segment, source, file) {
      const texts = source.readTexts(segment, numbersOf(matches));
      const rows = matches.map(({ game, ply, variation }, index) => {
        const tags = tagValues(parseTags(texts[index] ?? ''));
        const { line } = segment.placeOf(game);
        const row = { file, line, ply, inVariation: variation ? true : undefined, tags };
        return `${count++ === 0 ? '{"games":[' : ','}\n${JSON.stringify(row)}`;
      });
      return printable(rows.join(''));
    },
    end: () => (count === 0 ? '{"games":[]}\n' : '\n]}\n'),
  };
}

async function find(paths: string[], flags: FindFlags): Promise<void> {
  const leftOut = { copies: 0, undated: 0 };
  // Chapters of a study can share their names and their main line, and differ in all else. Those have no result.
  const keepsCopy = (result: Result): boolean => flags.keepCopies || result === '*';
  const search = searchFor(await readGameFilter(flags), { withVariations: !flags.mainLine, keepsCopy, leftOut });
  const printer = flags.json ? jsonPrinter() : pgnPrinter();
  let [found, searched] = [0, 0];
  await searchFiles(await listFiles(paths), flags, async (segment, source, name) => {
    const matches = search(segment);
    found += matches.length;
    searched += segment.games().length;
    if (matches.length > 0) await writeStandardOutput(printer.print(matches, segment, source, name));
  });
  await writeStandardOutput(printer.end());
  if (!flags.json) console.error(`Found ${found} of ${counted(searched, 'game')}.`);
  tellOfLeftOut(leftOut, ' --keep-copies keeps them.');
}
