import { type Game, type Line, MAX_GAME_LENGTH, type ReadOptions, type Result } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { GameSplitter, type TextPart } from '../../pgn/read/split-stream';
import { allLines, hasErrors } from '../../pgn/tree';
import { advance } from '../../text/line-column';
import { type GameHeader, HEADER_TAGS, type HeaderTag, headerOf, makeHeader, type Occasion } from '../header';
import { lines } from './lines';
import { type Extent, Segment, SegmentWriter } from './segment';

/**
 * A segment ends after a game whose length divides by this. So the cuts depend on the games alone, and after an edit
 * they soon fall on the old ones again.
 */
const CUT_DIVISOR = 1021;
const MAX_SEGMENT_GAMES = 2048;
const MAX_SEGMENT_LINE_BYTES = 2 * 1024 * 1024;

const LOWER_CASE = 0x20;

/** No two of the header's tags have the same length, first letter and last letter but one. */
const nameCode = (text: string, start: number, end: number): number =>
  1024 * (end - start) + 32 * (text.charCodeAt(start) & 31) + (text.charCodeAt(end - 2) & 31);

const TAG_BY_CODE = new Map<number, HeaderTag>(HEADER_TAGS.map((name) => [nameCode(name, 0, name.length), name]));

function isNameAt(text: string, start: number, name: string): boolean {
  for (let at = 1; at < name.length; at++)
    if ((text.charCodeAt(start + at) | LOWER_CASE) !== name.charCodeAt(at)) return false;
  return true;
}

/** Of a plain game. A regular expression for each would take as long as reading the moves. */
function plainHeader(text: string, end: number, marker: Result): GameHeader & Occasion {
  const values = new Array<string | undefined>(HEADER_TAGS.length);
  for (let at = 0; at < end; ) {
    const open = text.indexOf('"', at);
    const close = text.indexOf('"', open + 1);
    const name = TAG_BY_CODE.get(nameCode(text, at + 1, open - 1));
    if (name && isNameAt(text, at + 1, name)) values[HEADER_TAGS.indexOf(name)] ??= text.slice(open + 1, close);
    at = close + (text[close + 2] === '\r' ? 4 : 3);
  }
  return makeHeader((name) => values[HEADER_TAGS.indexOf(name)], marker);
}

/**
 * Turns PGN that arrives in chunks into segments. The core reads games in export format by itself, and every other
 * game goes through `parseGame`. A property test holds the two ways together.
 */
export class Indexer {
  private writer = new SegmentWriter();
  private readonly finished: Segment[] = [];
  private readonly splitter = new GameSplitter();
  private column = 1;

  /** `measure` is told the length of each stretch of the text in turn. The text goes on from `previous`. */
  constructor(
    private readonly options: ReadOptions,
    private readonly measure = (length: number): Extent => ({ length, encoding: '' }),
    private previous?: Segment,
  ) {}

  push(chunk: string): Segment[] {
    for (const part of this.splitter.push(chunk)) this.read(part);
    return this.finished.splice(0);
  }

  finish(): Segment[] {
    for (const part of this.splitter.finish()) this.read(part);
    if (this.writer.count > 0) this.cut();
    return this.finished.splice(0);
  }

  private read({ text, isGame, plain }: TextPart): void {
    if (plain && !plain.hasVariations && (this.options.letters ?? 'english') === 'english') {
      lines().writePlainGame(this.writer.count);
      this.writer.addLine(lines().written);
      this.add(text, plainHeader(text, plain.tagsLength, plain.result), false);
    } else if (isGame && text.length <= MAX_GAME_LENGTH) this.readAnyGame(parseGame(text, this.options));
    // The first part of a game that is too large to hold counts as an error.
    else this.add(text, undefined, isGame);
  }

  private readAnyGame(game: Game): void {
    const isGame = game.tags.length > 0 || game.mainLine.moves.length > 0;
    const firstPlies = new Map<Line | undefined, number>();
    for (const [variation, line] of allLines(game).entries()) {
      const { parent, moves } = line;
      const firstPly = (firstPlies.get(parent?.line) ?? 0) + (parent?.index ?? 0);
      firstPlies.set(line, firstPly);
      const from = parent ? moves[0]?.before : isGame && game.start;
      if (!from) continue;
      lines().write({ game: this.writer.count, variation }, firstPly, from, moves);
      this.writer.addLine(lines().written);
    }
    this.add(game.text, isGame ? headerOf(game) : undefined, hasErrors(game));
  }

  private add(text: string, header: (GameHeader & Occasion) | undefined, hasErrors: boolean): void {
    const { writer } = this;
    // Editors do not count a file's byte order mark as a column.
    const column = !this.previous && writer.count === 0 && text.startsWith('\ufeff') ? 0 : this.column;
    const after = advance({ line: 0, column }, text);
    const { length, encoding } = this.measure(text.length);
    writer.addEntry({ length, encoding, column, lineBreaks: after.line, header, hasErrors });
    this.column = after.column;
    const isFull = writer.count === MAX_SEGMENT_GAMES || writer.lineBytes > MAX_SEGMENT_LINE_BYTES;
    if (isFull || text.length % CUT_DIVISOR === 0) this.cut();
  }

  private cut(): void {
    this.previous = new Segment(this.writer.toBytes(), this.previous);
    this.finished.push(this.previous);
    this.writer = new SegmentWriter();
  }
}

/** An earlier index of a text, with how many characters at its two ends no edit has touched since. */
export interface EarlierIndex {
  readonly segments: readonly Segment[];
  readonly head: number;
  readonly tail: number;
}

const CHUNK_LENGTH = 256 * 1024;
/** Where a game ends depends on the text after it, though hardly ever on more than this. */
const LOOKAHEAD = 64 * 1024;

/** The segments of a text, in order. Those of an earlier index are used again where the edits cannot have changed them. */
export function* indexText(text: string, options: ReadOptions, earlier?: EarlierIndex): Generator<Segment> {
  const { segments = [], head = 0, tail = 0 } = earlier ?? {};
  const startsLine = (offset: number): boolean => text[offset - 1] === '\n';
  const kept = segments.findLastIndex(({ end }) => end + LOOKAHEAD <= head && startsLine(end)) + 1;
  yield* segments.slice(0, kept);

  const shift = text.length - (segments.at(-1)?.end ?? 0);
  const indexer = new Indexer(options, undefined, segments[kept - 1]);
  for (let at = segments[kept - 1]?.end ?? 0; at < text.length; at += CHUNK_LENGTH) {
    for (let segment of indexer.push(text.slice(at, at + CHUNK_LENGTH))) {
      yield segment;
      const { end } = segment;
      const isPastEdits = end > text.length - tail && startsLine(end);
      const same = isPastEdits ? segments.findIndex(({ start }) => start + shift === end) : -1;
      if (same < 0) continue;
      for (const { bytes } of segments.slice(same)) {
        segment = new Segment(bytes, segment);
        yield segment;
      }
      return;
    }
  }
  yield* indexer.finish();
}
