// The index of a file is a row of segments, each for about a thousand games. A segment is one block of bytes: five
// counts, a row of numbers for each game, the games' lines, and two tables of the strings that the rows refer to. It
// counts offsets and lines from its own start, so it stays true when text before it is edited.

import type { History } from '../../chess/history';
import type { Opening } from '../../chess/openings';
import type { Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Result } from '../../pgn/game';
import { sumOf } from '../../text/aggregate';
import type { Range } from '../../text/edit';
import type { LineColumn } from '../../text/line-column';
import { type Copies, FINGERPRINT_SIZE, fingerprintOf } from '../copies';
import type { GameHeader, Occasion } from '../header';
import { hashOfLine, lines, pliesOfLine, readLine, type Visit } from './lines';

/** Rises when the bytes of a segment change, or the way in which games are read. */
export const INDEX_VERSION = 4;

/** What a stretch of text takes up where it is stored: bytes in a file, characters in a text. */
export interface Extent {
  readonly length: number;
  readonly encoding: string;
}

/** One stretch of the text. The stretches tile it, so one may be prose or blank. */
export interface Entry extends Extent {
  readonly column: number;
  readonly lineBreaks: number;
  /** Absent if it is no game. */
  readonly header?: GameHeader & Occasion;
  readonly hasErrors: boolean;
}

const [GAMES, LINE_BYTES, ENCODING_BYTES, LENGTH, LINE_BREAKS, COUNTS] = [0, 1, 2, 3, 4, 5];
// The columns of a row.
const [END, LINE, COLUMN, ENCODING, MAIN_LINE, FLAGS, ELOS] = [0, 1, 2, 3, 4, 5, 6];
const [WHITE, BLACK, EVENT, DATE, ECO, OPENING, FINGERPRINT] = [7, 8, 9, 10, 11, 12, 13];
const ROW = FINGERPRINT + FINGERPRINT_SIZE;

/** The low two bits of the flags. */
const RESULTS: readonly Result[] = ['*', '1-0', '0-1', '1/2-1/2'];
const IS_GAME = 4;
const HAS_ERRORS = 8;
const HAS_LINES = 16;
const IS_DERIVED = 32;

const NO_FINGERPRINT = new Array<number>(FINGERPRINT_SIZE).fill(0);

/** Numbers strings in the order in which they first come. */
class StringTable {
  private readonly ids = new Map<string, number>();

  idOf(text = ''): number {
    const id = this.ids.get(text);
    if (id === undefined) this.ids.set(text, this.ids.size);
    return id ?? this.ids.size - 1;
  }

  toBytes(): Uint8Array {
    return new TextEncoder().encode(JSON.stringify([...this.ids.keys()]));
  }
}

const parseTable = (bytes: Uint8Array): string[] => JSON.parse(new TextDecoder().decode(bytes));

export class SegmentWriter {
  /** How many entries it has, and so the number of the game that is being added. */
  count = 0;
  lineBytes = 0;

  private readonly rows: number[] = [];
  /** Apart from the tags, so that writing out a game does not cost reading all of those. */
  private readonly encodings = new StringTable();
  private readonly tags = new StringTable();
  private lines = new Uint8Array(64 * 1024);
  private mainLine = 0;
  private length = 0;
  private lineBreaks = 0;

  /** A game's lines come before its entry, the main line first. */
  addLine(line: Uint8Array): void {
    if (this.lineBytes + line.length > this.lines.length) {
      const larger = new Uint8Array(4 * (this.lineBytes + line.length));
      larger.set(this.lines);
      this.lines = larger;
    }
    this.lines.set(line, this.lineBytes);
    this.lineBytes += line.length;
  }

  addEntry({ length, encoding, column, lineBreaks, header, hasErrors }: Entry): void {
    const kind =
      (header ? IS_GAME : 0) | (hasErrors ? HAS_ERRORS : 0) | (this.lineBytes > this.mainLine ? HAS_LINES : 0);
    const flags = kind | (header?.isDerived ? IS_DERIVED : 0) | RESULTS.indexOf(header?.result ?? '*');
    const elos = header ? header.whiteElo | (header.blackElo << 16) : 0;
    const { tags } = this;
    this.length += length;
    this.rows.push(this.length, this.lineBreaks, column, this.encodings.idOf(encoding), this.mainLine, flags, elos);
    this.rows.push(tags.idOf(header?.white), tags.idOf(header?.black), tags.idOf(header?.event));
    this.rows.push(tags.idOf(header?.date), tags.idOf(header?.eco), tags.idOf(header?.opening));
    const { lines, mainLine } = this;
    const isPlayed = header && kind & HAS_LINES && !header.isDerived;
    this.rows.push(
      ...(isPlayed ? fingerprintOf(header, hashOfLine(lines, mainLine), pliesOfLine(lines, mainLine)) : NO_FINGERPRINT),
    );
    this.lineBreaks += lineBreaks;
    this.mainLine = this.lineBytes;
    this.count++;
  }

  toBytes(): Uint8Array {
    const [encodings, tags] = [this.encodings.toBytes(), this.tags.toBytes()];
    const numbers = new Uint32Array(COUNTS + this.rows.length);
    numbers.set([this.count, this.lineBytes, encodings.length, this.length, this.lineBreaks]);
    numbers.set(this.rows, COUNTS);
    const parts = [new Uint8Array(numbers.buffer), this.lines.subarray(0, this.lineBytes), encodings, tags];
    const bytes = new Uint8Array(sumOf(parts, ({ length }) => length));
    let offset = 0;
    for (const part of parts) {
      bytes.set(part, offset);
      offset += part.length;
    }
    return bytes;
  }
}

/** A segment at its place in a file. Games are given by their numbers in it, and each question about one is O(1). */
export class Segment implements Range {
  readonly count: number;
  readonly start: number;
  readonly end: number;

  private readonly firstLine: number;
  private readonly nextLine: number;
  private readonly rows: Uint32Array;
  private readonly lines: Uint8Array;
  private readonly encodings: readonly string[];
  private readonly tagBytes: Uint8Array;
  private tags: readonly string[] | undefined;

  /** `bytes` must start at a multiple of four in their buffer. */
  constructor(
    readonly bytes: Uint8Array,
    previous: Segment | undefined,
  ) {
    const counts = new Uint32Array(bytes.buffer, bytes.byteOffset, COUNTS);
    this.count = counts[GAMES] ?? 0;
    this.start = previous?.end ?? 0;
    this.end = this.start + (counts[LENGTH] ?? 0);
    this.firstLine = previous?.nextLine ?? 1;
    this.nextLine = this.firstLine + (counts[LINE_BREAKS] ?? 0);
    this.rows = new Uint32Array(bytes.buffer, bytes.byteOffset + counts.byteLength, this.count * ROW);
    const linesStart = counts.byteLength + this.rows.byteLength;
    this.lines = bytes.subarray(linesStart, linesStart + (counts[LINE_BYTES] ?? 0));
    const tables = bytes.subarray(linesStart + this.lines.length);
    this.encodings = parseTable(tables.subarray(0, counts[ENCODING_BYTES]));
    this.tagBytes = tables.subarray(counts[ENCODING_BYTES]);
  }

  games(): number[] {
    return this.having(IS_GAME);
  }

  /** The entries with an error, games or not. */
  faulty(): number[] {
    return this.having(HAS_ERRORS);
  }

  rangeOf(game: number): Range {
    return { start: this.start + (game && this.cell(game - 1, END)), end: this.start + this.cell(game, END) };
  }

  placeOf(game: number): LineColumn {
    return { line: this.firstLine + this.cell(game, LINE), column: this.cell(game, COLUMN) };
  }

  encodingOf(game: number): string {
    return this.encodings[this.cell(game, ENCODING)] ?? '';
  }

  resultOf(game: number): Result {
    return RESULTS[this.cell(game, FLAGS) & 3] ?? '*';
  }

  isDerived(game: number): boolean {
    return (this.cell(game, FLAGS) & IS_DERIVED) !== 0;
  }

  /** Whether it is among the games that were seen. From now on it is. */
  isCopy(game: number, seen: Copies): boolean {
    return seen.isCopy(this.rows, game * ROW + FINGERPRINT);
  }

  nameOf(game: number, color: Color): string {
    return this.tag(game, color === 'white' ? WHITE : BLACK);
  }

  headerOf(game: number): GameHeader {
    return {
      white: this.tag(game, WHITE),
      black: this.tag(game, BLACK),
      whiteElo: this.cell(game, ELOS) & 0xffff,
      blackElo: this.cell(game, ELOS) >>> 16,
      result: this.resultOf(game),
      event: this.tag(game, EVENT),
      date: this.tag(game, DATE),
      eco: this.tag(game, ECO),
      opening: this.tag(game, OPENING),
    };
  }

  /** As far as it is legal. O(plies). */
  mainLineOf(game: number, plies = Infinity): History | undefined {
    return this.cell(game, FLAGS) & HAS_LINES ? readLine(this.lines, this.cell(game, MAIN_LINE), plies) : undefined;
  }

  /** By its moves. */
  openingOf(game: number): Opening | undefined {
    return this.cell(game, FLAGS) & HAS_LINES ? lines().openingAt(this.lines, this.cell(game, MAIN_LINE)) : undefined;
  }

  /** In the order of the games, and within a game the main line first. O(lines), and O(moves) for the likely ones. */
  visitsTo(position: Position, withVariations: boolean): Visit[] {
    return lines().findVisits(this.lines, position, withVariations);
  }

  private having(flag: number): number[] {
    const games: number[] = [];
    for (let game = 0; game < this.count; game++) if (this.cell(game, FLAGS) & flag) games.push(game);
    return games;
  }

  private cell(game: number, column: number): number {
    return this.rows[game * ROW + column] ?? 0;
  }

  private tag(game: number, column: number): string {
    this.tags ??= parseTable(this.tagBytes);
    return this.tags[this.cell(game, column)] ?? '';
  }
}
