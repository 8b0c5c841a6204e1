// Merges two edits of a PGN file: finds out which game is which, and merges those that both sides changed.

import { lineBreakOf } from '../../text/spacing';
import type { Steps } from '../../text/steps';
import type { Game, ReadOptions } from '../game';
import { parseGame, parseTags } from '../read/parse';
import { splitGamesInSteps } from '../read/split';
import { allMoves } from '../tree';
import { CONFLICT_NOTE, type GameOptions, type MergedGame, type mergeGame, withConflictNote } from './game';
import { align, bothChanged, mapVersions, type Pairing, type Pairs, pick, type Row, type Versions } from './three-way';

export interface MergeMessage {
  /** In the merged text. */
  readonly offset: number;
  readonly message: string;
  readonly isConflict: boolean;
}

export interface MergedFile {
  readonly text: string;
  readonly messages: readonly MergeMessage[];
}

interface Entry {
  readonly text: string;
  /** The space up to the next game. The last has none. */
  readonly gap?: string;
}

/** Of the smaller game's tags and positions, the share that makes another game an edit of it. */
const LEAST_LIKENESS = 0.5;
/** How far from its place a game with other tags and another main line is looked for, among the changed games. */
const REACH = 20;
const NAMING_TAG = /^(Event|Site|Date|Round|White|Black) /;

function* entriesOf(text: string): Steps<Entry[]> {
  const games = (yield* splitGamesInSteps(text)).map(({ start, end }) => text.slice(start, end));
  return games.map((game, index) => {
    const next = games[index + 1];
    return { text: game.trim(), gap: next && game.slice(game.trimEnd().length) + leadOf(next) };
  });
}

const leadOf = (text: string): string => text.slice(0, text.length - text.trimStart().length);

/** Those that tell games apart. */
const tagsOf = ({ text }: Entry): string[] =>
  parseTags(text)
    .filter(({ name, value }) => !name.startsWith('Plyline') && !/^[-?.*]*$/.test(value))
    .map(({ name, value }) => `${name} ${value}`)
    .sort();

function pairingFor(read: GameOptions['read'], hasBase: boolean): Pairing<Entry> {
  const tagKey = (entry: Entry): string | undefined => tagsOf(entry).join('\n') || undefined;
  const moveKey = ({ text }: Entry): string => {
    const { start, mainLine } = read(text);
    return start ? [start.key, ...mainLine.moves.map(({ move }) => move)].join() : text;
  };
  const featuresOf = (entry: Entry): Set<unknown> => {
    const game = read(entry.text);
    const moves = game.start ? allMoves(game).map(({ after }) => after.key) : entry.text.split(/\s+/);
    return new Set([...tagsOf(entry), ...moves]);
  };
  const byText = (pairs: Pairs<Entry>): Pairs<Entry> => pairs.byKey(({ text }) => text);
  const whole = (entry: Entry): string => `${tagKey(entry)} ${moveKey(entry)}`;
  const byPart = (pairs: Pairs<Entry>): Pairs<Entry> =>
    byText(pairs).byKey(tagKey, true).byKey(whole).byKey(moveKey, true);
  // With no base to show which games are old, two that are alike are one only if they have one name.
  const nameOf = (entry: Entry): string =>
    tagsOf(entry)
      .filter((tag) => NAMING_TAG.test(tag))
      .join();
  return {
    edited: (pairs) => pairByLikeness(byPart(pairs), featuresOf, () => ''),
    added: (pairs) => (hasBase ? byText(pairs).byKey(whole) : pairByLikeness(byPart(pairs), featuresOf, nameOf)),
  };
}

function pairByLikeness(
  pairs: Pairs<Entry>,
  featuresOf: (entry: Entry) => Set<unknown>,
  nameOf: (entry: Entry) => string,
): void {
  const [before, after] = pairs.unpaired;
  if (before.length === 0 || after.length === 0) return;
  const [old, now] = [before.map(featuresOf), after.map(featuresOf)];
  const candidates = now.flatMap((features, to) => {
    const first = Math.max(0, Math.floor((to * old.length) / now.length) - REACH);
    return old.slice(first, first + 2 * REACH + 1).flatMap((others, index) => {
      const shared = [...features].filter((feature) => others.has(feature)).length;
      if (shared < LEAST_LIKENESS * Math.min(features.size, others.size)) return [];
      return [{ from: first + index, to, likeness: shared / (features.size + others.size || 1) }];
    });
  });
  for (const { from, to } of candidates.sort((one, other) => other.likeness - one.likeness)) {
    const [one, other] = [before[from], after[to]] as [Entry, Entry];
    if (nameOf(one) === nameOf(other)) pairs.add(one, other);
  }
}

type GameMerge = typeof mergeGame;

function mergeEntry(row: Row<Entry>, options: GameOptions, merge: GameMerge): MergedGame | undefined {
  const { base, ours, theirs } = row;
  if (ours && theirs) {
    const texts = { base: base?.text ?? '', ours: ours.text, theirs: theirs.text };
    return bothChanged(texts, (text) => text) ? merge(texts, options) : { text: pick(texts) };
  }
  const { text } = pick(row);
  if (!base) return { text };
  if (text.replace(/\s/g, '') === base.text.replace(/\s/g, '')) return undefined;
  const cause = 'one side deleted this game, and the other changed it';
  return { text: withConflictNote(options.read(text), cause), hasConflict: true };
}

function messagesOf({ text, hasConflict, notice }: MergedGame, offset: number): MergeMessage[] {
  const notes = hasConflict ? [...text.matchAll(CONFLICT_NOTE)] : [];
  return [
    ...(notice ? [{ offset, message: notice, isConflict: false }] : []),
    ...notes.map(({ index, 1: message = '' }) => ({ offset: offset + index, message, isConflict: true })),
  ];
}

/** With an empty `base`, the result holds all that either side has. */
export function* mergeFile(given: Versions<string>, reading: ReadOptions, merge: GameMerge): Steps<MergedFile> {
  if (!bothChanged(given, (text) => text)) return { text: pick(given), messages: [] };
  const lineBreak = pick(mapVersions(given, lineBreakOf)) ?? '\n';
  const texts = mapVersions(given, (text) =>
    lineBreakOf(text) === lineBreak ? text : text.replace(/\r\n?|\n/g, lineBreak),
  );
  const options = { lineBreak, read: (text: string): Game => parseGame(text, reading) };
  const base = yield* entriesOf(texts.base);
  const lists = { base, ours: yield* entriesOf(texts.ours), theirs: yield* entriesOf(texts.theirs) };
  let text = pick(mapVersions(texts, (each) => (each.trim() ? leadOf(each) : '')));
  let gap = '';
  const messages: MergeMessage[] = [];
  for (const row of align(lists, pairingFor(options.read, base.length > 0))) {
    const merged = mergeEntry(row, options, merge);
    yield;
    if (!merged) continue;
    for (const message of messagesOf(merged, text.length + gap.length)) messages.push(message);
    text += gap + merged.text;
    gap = pick({ base: row.base?.gap, ours: row.ours?.gap, theirs: row.theirs?.gap }) || lineBreak.repeat(2);
  }
  const ends = mapVersions(texts, (each) => (each.trim() ? each.slice(each.trimEnd().length) : undefined));
  return { text: gap && text + pick(ends), messages };
}
