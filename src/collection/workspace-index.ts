// The index of a workspace, as its worker holds it. All that goes in and out is plain data.

import { type BirpcReturn, type ChannelOptions, createBirpc } from 'birpc';
import type { Whose } from '../analysis/players';
import { describeMeaning, type Meaning, type Player, type Roster } from '../analysis/roster';
import { Position } from '../chess/position';
import type { Setup } from '../chess/setup';
import type { ReadOptions } from '../pgn/game';
import { parseGame } from '../pgn/read/parse';
import { allLines } from '../pgn/tree';
import { groupBy, sumOf } from '../text/aggregate';
import type { Range } from '../text/edit';
import { type LineColumn, locatorFor } from '../text/line-column';
import type { Exploration, GamePlace, GameText } from './collection';
import type { GameFilter } from './filter';
import { type EarlierIndex, indexText } from './index/indexer';
import type { Visit } from './index/lines';
import type { Segment } from './index/segment';
import { type Mentions, mentionsIn, startRange } from './notes';
import { playerCounter } from './players';
import { Comparer, type Comparison, type Outline } from './repertoire/compare';
import { Explorer, searchFor } from './search';
import { LineGatherer, type MergeOptions } from './tree/lines';
import { type Merged, writeTrees } from './tree/write';

export interface SourceOptions extends ReadOptions {
  readonly encoding?: string;
}

/** A file for the worker to read, or a text that it is handed. */
export type Source = ({ readonly path: string } | { readonly text: string; readonly savedAt?: string }) & {
  /** Only `games` were played: a repertoire's lines and a note's are references, but count for nothing. */
  readonly kind: 'games' | 'repertoire' | 'notes';
  readonly options: SourceOptions;
};

interface GameFile {
  segments(): AsyncIterable<Segment> | Iterable<Segment>;
  readTexts(segment: Segment, games: readonly number[]): string[];
}

export interface Disk {
  /** The stamp differs whenever the file may. Absent if there is no such file. */
  stateOf(path: string): { readonly stamp: string; readonly size: number; readonly isFresh: boolean } | undefined;
  /** The same for every link to a file. */
  realPathOf(path: string): string;
  openGames(path: string, options: SourceOptions): GameFile;
  readText(path: string, options: SourceOptions): Promise<string>;
}

export interface IndexListener {
  /** From 0 to 1, a few times a second, while indexing takes long enough to notice. */
  onProgress(share: number): void;
  /** The same for a merge or a comparison. */
  onAnswering?(share: number): void;
  onUnreadable(message: string): void;
}

export interface Reference {
  readonly uri: string;
  readonly start: LineColumn;
  readonly end: LineColumn;
}

interface Entry {
  source: Source;
  realPath?: string;
  /** The state of the source that was indexed. */
  stamp?: string;
  earlier?: EarlierIndex;
  games?: { readonly file: GameFile; readonly segments: readonly Segment[] };
  notes?: { readonly text: string; readonly mentions: Mentions };
}

const PROGRESS_MS = 200;
/** Finding a move in its game means parsing that game. Further references lead to the game's first line. */
const MAX_EXACT_REFERENCES = 3000;

/** Of a merge's bar. Writing the text takes the rest. */
const [GATHERING, GROWING] = [0.3, 0.5];

/** Passes a share on a few times a second. */
function paced(report: (share: number) => void): (share: number) => void {
  let reportedAt = performance.now();
  return (share) => {
    if (performance.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = performance.now();
    report(share);
  };
}

const textFile = (text: string, options: ReadOptions, earlier?: EarlierIndex): GameFile => ({
  segments: () => indexText(text, options, earlier),
  readTexts: (segment, games) =>
    games.map((game) => text.slice(segment.rangeOf(game).start, segment.rangeOf(game).end)),
});

/** Call `refresh` before a question, and make no call before the last has ended. */
export class WorkspaceIndex {
  private readonly entries = new Map<string, Entry>();
  private roster: Roster | undefined;

  constructor(
    private readonly listener: IndexListener,
    private readonly disk?: Disk,
  ) {}

  /** A file that comes with no source is forgotten. */
  update(sources: readonly (readonly [uri: string, source: Source | undefined])[]): void {
    this.roster = undefined;
    for (const [uri, source] of sources) {
      const path = source && ('path' in source ? source.path : source.savedAt);
      if (source) this.entries.set(uri, { source, realPath: path && this.disk?.realPathOf(path) });
      else this.entries.delete(uri);
    }
  }

  /** Replaces all of a text but so many characters at its two ends. */
  edit(uri: string, head: number, middle: string, tail: number): void {
    const { source, games, realPath } = this.entries.get(uri) ?? {};
    if (!source || !('text' in source)) throw new Error(`The index has no text for ${uri}.`);
    const text = source.text.slice(0, head) + middle + source.text.slice(source.text.length - tail);
    this.entries.set(uri, {
      source: { ...source, text },
      realPath,
      earlier: games && { segments: games.segments, head, tail },
    });
  }

  /** Indexes what is new. It looks at every file on the disk, as the editor's watcher can be late, or be turned off. */
  async refresh(): Promise<void> {
    const stale = this.distinct().flatMap(([, entry]) => {
      const { source } = entry;
      const state =
        'text' in source
          ? { stamp: 'text', size: source.text.length, isFresh: false }
          : this.disk?.stateOf(source.path);
      const { stamp = 'missing', size = 0, isFresh = false } = state ?? {};
      return stamp === entry.stamp ? [] : { entry, size, stamp: isFresh ? undefined : stamp };
    });
    const total = sumOf(stale, ({ size }) => size);
    const progress = paced((share) => this.listener.onProgress(share));
    let done = 0;
    const report = (part: number): void => progress(Math.min(1, (done + part) / Math.max(1, total)));
    for (const { entry, size, stamp } of stale) {
      this.roster = undefined;
      Object.assign(entry, { stamp, games: undefined, notes: undefined });
      if (size > 0) await this.index(entry, report).catch((error: Error) => this.listener.onUnreadable(error.message));
      entry.earlier = undefined;
      done += size;
      report(0);
    }
  }

  explore(setup: Setup, { player, side }: Whose, mostListed: number): Exploration {
    const meaning = this.meaningOf(player);
    const explorer = new Explorer([Position.fromSetup(setup)], { player, side, names: meaning?.names }, mostListed);
    for (const { uri, segment } of this.played()) explorer.add(uri, segment);
    return { ...explorer.result(), note: (meaning && describeMeaning(player ?? '', meaning)) || undefined };
  }

  players(search: string, limit: number): Player[] {
    return this.rosterNow().players(search, limit);
  }

  games(filter: GameFilter): GameText[] {
    const names = filter.names ?? this.meaningOf(filter.player)?.names;
    const search = searchFor({ ...filter, names }, { playedOnly: true, keepsCopy: () => true });
    return [...this.played()].flatMap(({ uri, file, segment }) => {
      const found = search(segment).map(({ game }) => game);
      return file
        .readTexts(segment, found)
        .map((text, index) => ({ uri, ...segment.placeOf(found[index] ?? 0), text }));
    });
  }

  compare(outline: Outline, whose: Whose, withHabits: boolean): Comparison {
    const comparer = new Comparer(outline, whose, withHabits);
    const [parts, report] = [[...this.played()], paced((share) => this.listener.onAnswering?.(share))];
    for (const [index, { uri, segment }] of parts.entries()) {
      comparer.add(uri, segment);
      report((index + 1) / parts.length);
    }
    return comparer.result();
  }

  /** The games of one file, which may be a repertoire, or else all that were played. */
  merge(whose: Whose, options: MergeOptions, uri?: string): Merged | undefined {
    const gatherer = new LineGatherer(whose, options);
    const only = this.entries.get(uri ?? '')?.games;
    const parts = uri ? (only?.segments.map((segment) => ({ file: only.file, segment })) ?? []) : [...this.played()];
    const report = paced((share) => this.listener.onAnswering?.(share));
    for (const [index, { file, segment }] of parts.entries()) {
      gatherer.add(segment, (games) => file.readTexts(segment, games));
      report((GATHERING * (index + 1)) / parts.length);
    }
    return writeTrees(gatherer.roots, whose, options, (share) => report(GATHERING + GROWING * share));
  }

  textAt({ uri, line, column }: GamePlace): string | undefined {
    const { file, segments = [] } = this.entries.get(uri)?.games ?? {};
    for (const segment of segments) {
      const game = segment
        .games()
        .find((each) => segment.placeOf(each).line === line && segment.placeOf(each).column === column);
      if (game !== undefined) return file?.readTexts(segment, [game])[0];
    }
    return undefined;
  }

  /** One for each game, variation and note that reaches the position. */
  references(setup: Setup): Reference[] {
    const position = Position.fromSetup(setup);
    const found: Reference[] = [];
    for (const [uri, { source, games, notes }] of this.distinct()) {
      const add = (text: string, origin: LineColumn, ranges: readonly Range[]): void => {
        const locate = locatorFor(text, origin);
        for (const { start, end } of ranges) found.push({ uri, start: locate(start), end: locate(end) });
      };
      if (notes) add(notes.text, { line: 1, column: 1 }, notes.mentions.get(position.key) ?? []);
      for (const segment of games?.segments ?? []) {
        const visits = groupBy(segment.visitsTo(position, true), ({ game }) => game);
        const exact = [...visits.keys()].slice(0, Math.max(0, MAX_EXACT_REFERENCES - found.length));
        const texts = games?.file.readTexts(segment, exact) ?? [];
        for (const [index, [game, own]] of [...visits].entries()) {
          const text = texts[index];
          add(text ?? '', segment.placeOf(game), text ? rangesOf(text, own, source.options) : [{ start: 0, end: 0 }]);
        }
      }
    }
    return found;
  }

  /** Of the ways to one file, the one that is a repertoire counts, or else is being edited, or else is no link. */
  private distinct(): [uri: string, entry: Entry][] {
    const rank = ({ source, realPath }: Entry): number =>
      4 * Number(source.kind === 'repertoire') + ('text' in source ? 2 : Number(source.path === realPath));
    const files = new Map<string, [string, Entry]>();
    for (const [uri, entry] of this.entries) {
      const rival = files.get(entry.realPath ?? uri);
      if (!rival || rank(entry) > rank(rival[1])) files.set(entry.realPath ?? uri, [uri, entry]);
    }
    return [...files.values()];
  }

  private meaningOf(player: string | undefined): Meaning | undefined {
    return player === undefined ? undefined : this.rosterNow().meaningOf(player);
  }

  private rosterNow(): Roster {
    if (this.roster) return this.roster;
    const { roster, add } = playerCounter();
    for (const { segment } of this.played()) add(segment);
    this.roster = roster;
    return roster;
  }

  private *played(): Generator<{ uri: string; file: GameFile; segment: Segment }> {
    for (const [uri, { source, games }] of this.distinct()) {
      if (source.kind === 'games' && games)
        for (const segment of games.segments) yield { uri, file: games.file, segment };
    }
  }

  private async index(entry: Entry, report: (done: number) => void): Promise<void> {
    const { source, earlier } = entry;
    const { options } = source;
    if (source.kind === 'notes') {
      const read = 'text' in source ? source.text : await this.disk?.readText(source.path, options);
      const text = read?.replace(/^\ufeff/, '') ?? '';
      const mentions = mentionsIn(text, options);
      if (mentions.size > 0) entry.notes = { text, mentions };
      return;
    }
    const file =
      'text' in source ? textFile(source.text, options, earlier) : this.disk?.openGames(source.path, options);
    if (!file) return;
    const segments: Segment[] = [];
    for await (const segment of file.segments()) {
      segments.push(segment);
      report(segment.end);
    }
    // A new one, so that the earlier index can be freed.
    entry.games = { file: 'text' in source ? textFile(source.text, options) : file, segments };
  }
}

function rangesOf(text: string, visits: readonly Visit[], options: ReadOptions): Range[] {
  const game = parseGame(text, options);
  const lines = allLines(game);
  const ranges = visits.map(({ variation, played }) => lines[variation]?.moves[played - 1] ?? startRange(game));
  return ranges.sort((one, other) => one.start - other.start);
}

type Channel = Pick<ChannelOptions, 'post' | 'on'>;

export type RemoteIndex = BirpcReturn<WorkspaceIndex, IndexListener>;

/** The worker's end. */
export function serveIndex(channel: Channel, disk?: Disk): void {
  const listener: IndexListener = {
    onProgress: (share) => void host.onProgress.asEvent(share),
    onAnswering: (share) => void host.onAnswering.asEvent(share),
    onUnreadable: (message) => void host.onUnreadable.asEvent(message),
  };
  const index = new WorkspaceIndex(listener, disk);
  const host = createBirpc<Required<IndexListener>, WorkspaceIndex>(index, { ...channel, bind: 'functions' });
}

/** The editor's end. Indexing may take any time. */
export const connectToIndex = (channel: Channel, listener: IndexListener): RemoteIndex =>
  createBirpc<WorkspaceIndex, IndexListener>(listener, { ...channel, timeout: -1 });
