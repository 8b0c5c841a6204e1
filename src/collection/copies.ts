// Tells a game that comes again from one that only looks like it. Round, event, ratings and comments play no part.

import { looseWords } from '../analysis/names';
import type { Game } from '../pgn/game';
import { hashOf, mixed } from '../text/hash';
import { DAY_MS } from './date';
import { type GameHeader, headerOf, type Occasion } from './header';

/**
 * What is compared of a game, as 32-bit numbers. 0 stands for the unknown.
 * `PLAY` is a hash of the start, the moves and the result. `SHORT_NAMES` is a hash of the names with initials for given
 * names, and its lowest bit says that a tag has only an initial. `DATE` reads 20240630, with zeros for what is missing.
 */
export type Fingerprint = ArrayLike<number>;
const [PLAY, NAMES, SHORT_NAMES, DATE, ID, TIMES] = [0, 1, 2, 3, 4, 5];
export const FINGERPRINT_SIZE = 6;

/** Different people do play the same short game, and with no names nothing else tells those apart. */
const LEAST_NAMELESS_PLIES = 40;

interface NameHashes {
  readonly full: number;
  readonly short: number;
  readonly hasInitial: boolean;
}

const knownNames = new Map<string, NameHashes>();
const MOST_KNOWN_NAMES = 20_000;

function hashesOf(name: string): NameHashes {
  const known = knownNames.get(name);
  if (known) return known;
  const words = looseWords(name);
  const lastWhole = words.findLastIndex(({ length }) => length > 1);
  const surname = name.includes(',') ? 0 : Math.max(0, lastWhole);
  const given = name.includes(',') ? looseWords(name.slice(name.indexOf(',') + 1))[0] : words[surname === 0 ? 1 : 0];
  const hashes = {
    full: words.reduce((sum, word) => (sum + hashOf(word)) | 0, 0),
    short: mixed(hashOf(words[surname] ?? ''), given?.charCodeAt(0) || 0),
    hasInitial: given?.length === 1 && given > '9',
  };
  if (knownNames.size === MOST_KNOWN_NAMES) knownNames.clear();
  // A name that is cut from a file's text would keep all of that text alive.
  knownNames.set(` ${name}`.slice(1), hashes);
  return hashes;
}

/** `moves` is any hash of the start and the main line. */
export function fingerprintOf(header: GameHeader & Occasion, moves: number, plies: number): number[] {
  const { date, id, startTime, endTime } = header;
  const [white, black] = [hashesOf(header.white), hashesOf(header.black)];
  const isKnown = id !== 0 || plies >= (header.white || header.black ? 1 : LEAST_NAMELESS_PLIES);
  return [
    isKnown ? mixed(moves, hashOf(header.result)) | 1 : 0,
    mixed(mixed(1, white.full), black.full),
    (mixed(mixed(1, white.short), black.short) << 1) | Number(white.hasInitial || black.hasInitial),
    10_000 * Number(date.slice(0, 4)) + 100 * Number(date.slice(5, 7)) + Number(date.slice(8)),
    id,
    (startTime << 10) | endTime,
  ];
}

export const hashOfMoves = ({ start, mainLine }: Game): number =>
  mainLine.moves.reduce((hash, { move }) => mixed(hash, move), hashOf(start?.key ?? ''));

/** Not to be compared with those of the index, which hashes the moves in another way. */
export const fingerprintOfGame = (game: Game, header = headerOf(game)): number[] =>
  fingerprintOf(header, hashOfMoves(game), game.mainLine.moves.length);

const agree = (one: number, other: number): boolean => one === other || one === 0 || other === 0;
const yearOf = (date: number): number => Math.floor(date / 10_000);
const monthOf = (date: number): number => Math.floor(date / 100) % 100;
const timeOf = (date: number): number => Date.UTC(yearOf(date), monthOf(date) - 1, date % 100);

/** It runs for every pair of games with the same moves, so it allocates nothing. */
function isSameGame(one: Int32Array, other: Int32Array, at: number): boolean {
  if (one[ID] && other[at + ID]) return one[ID] === other[at + ID];
  const isShortened = ((one[SHORT_NAMES] ?? 0) ^ (other[at + SHORT_NAMES] ?? 0)) === 1;
  if (one[NAMES] !== other[at + NAMES] && !isShortened) return false;
  const times = one[TIMES] ?? 0;
  const otherTimes = other[at + TIMES] ?? 0;
  if (!agree(times >> 10, otherTimes >> 10) || !agree(times & 1023, otherTimes & 1023)) return false;
  const date = one[DATE] ?? 0;
  const otherDate = other[at + DATE] ?? 0;
  const isSameMonth = agree(yearOf(date), yearOf(otherDate)) && agree(monthOf(date), monthOf(otherDate));
  if (isSameMonth && agree(date % 100, otherDate % 100)) return true;
  // The same end on two neighbouring days is one moment in two time zones.
  return (times & 1023) !== 0 && (otherTimes & 1023) !== 0 && Math.abs(timeOf(date) - timeOf(otherDate)) === DAY_MS;
}

const hashOfOccasion = (game: Int32Array): number =>
  mixed(game[ID] || mixed(mixed(game[NAMES] ?? 0, game[DATE] ?? 0), game[TIMES] ?? 0), game[PLAY] ?? 0);

/** Later games are still compared with these, but no longer with one another. It bounds the memory at about 130 MB. */
const MOST_GAMES = 4 * 1024 * 1024;
/** Many games can have the same few moves. Past this many, one is found only by a copy that agrees in everything. */
const MOST_COMPARED = 16;

/** A hash table of the games that were seen. O(1) for each game. */
export class Copies {
  private count = 0;
  private games = new Int32Array(1024 * FINGERPRINT_SIZE);
  /** The numbers of games, from 1. Half stay empty. */
  private slots = new Int32Array(2048);
  private readonly game = new Int32Array(FINGERPRINT_SIZE);

  /** Whether the game was seen before. From now on it has been. */
  isCopy(fingerprint: Fingerprint, offset = 0): boolean {
    const seen = this.count;
    return (this.numberOf(fingerprint, offset) ?? Infinity) <= seen;
  }

  /** A number that is the same for a game and its copies. Absent for a game that cannot be known again. */
  numberOf(fingerprint: Fingerprint, offset = 0): number | undefined {
    for (let part = 0; part < FINGERPRINT_SIZE; part++) this.game[part] = fingerprint[offset + part] ?? 0;
    if (this.game[PLAY] === 0) return undefined;
    const slot = this.slotFor(this.game);
    const known = this.slots[slot];
    if (known) {
      // A game with no id is a copy of one game that has one, and not of each.
      this.games[(known - 1) * FINGERPRINT_SIZE + ID] ||= this.game[ID] ?? 0;
      return known;
    }
    if (this.count === MOST_GAMES) return undefined;
    this.games.set(this.game, this.count * FINGERPRINT_SIZE);
    this.slots[slot] = ++this.count;
    if (2 * this.count === this.slots.length && this.count < MOST_GAMES) this.grow();
    return this.count;
  }

  /** The slot of the same game, or else the empty one where it belongs. */
  private slotFor(game: Int32Array): number {
    const { slots, games } = this;
    const shift = Math.clz32(slots.length) + 1;
    let slot = mixed(game[PLAY] ?? 0, 0) >>> shift;
    for (let compared = 0; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = ((slots[slot] ?? 0) - 1) * FINGERPRINT_SIZE;
      if (games[at + PLAY] !== game[PLAY]) continue;
      if (isSameGame(game, games, at)) break;
      if (++compared === MOST_COMPARED) slot = hashOfOccasion(game) >>> shift;
    }
    return slot;
  }

  private grow(): void {
    const games = new Int32Array(2 * this.games.length);
    games.set(this.games);
    this.games = games;
    this.slots = new Int32Array(2 * this.slots.length);
    for (let number = 1; number <= this.count; number++) {
      for (let part = 0; part < FINGERPRINT_SIZE; part++)
        this.game[part] = games[(number - 1) * FINGERPRINT_SIZE + part] ?? 0;
      this.slots[this.slotFor(this.game)] ||= number;
    }
  }
}
