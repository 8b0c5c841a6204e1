// The players of some games, and which of them a name means. Every command and picker asks here.

import { sumOf } from '../text/aggregate';
import { excerpt, listOf } from '../text/words';
import { type Fit, fitOf, looseWords, shortens } from './names';

export interface Player {
  readonly name: string;
  /** Every spelling that the name means. */
  readonly names: readonly string[];
  readonly games: number;
}

/** In each list, the name with the most games comes first. */
export interface Meaning {
  readonly names: readonly string[];
  /** Whether the name was found as it was given, so that longer names which hold it do not count. */
  readonly isExact: boolean;
  /** Left out, though the user may have meant them too. */
  readonly similar: readonly string[];
}

const MOST_NAMES_LISTED = 12;

export class Roster {
  private readonly counts = new Map<string, number>();
  private readonly byWord = new Map<string, string[]>();

  /** The players of a game that does not count are still known by name. */
  add(white: string, black: string, games = 1): void {
    this.count(white, games);
    if (black !== white) this.count(black, games);
  }

  /** An exact name means that player alone. An initial joins a full name unless it could stand for another one too. */
  meaningOf(wanted: string): Meaning {
    const related = this.relatedTo(wanted);
    const fits = new Map(related.map((name) => [name, fitOf(name, wanted)]));
    const having = (...some: Fit[]): string[] => related.filter((name) => some.includes(fits.get(name) as Fit));
    const isExact = having('same').length > 0;
    const longer = having('initials').filter((name) => shortens(wanted, name));
    const isSure = (name: string): boolean =>
      longer.includes(name)
        ? !isExact || longer.every((other) => fitOf(other, name) === 'same')
        : related.every(
            (other) =>
              !shortens(name, other) || fits.get(other) === 'same' || (!isExact && fits.get(other) === 'words'),
          );
    const taken = new Set([...having(isExact ? 'same' : 'words'), ...having('initials').filter(isSure)]);
    const names = taken.size > 0 ? related.filter((name) => taken.has(name)) : having('part');
    // A user name is whole. One that only holds it is somebody else's.
    const similar = having('initials', 'words', 'near').filter(
      (name) => !taken.has(name) && (names.length === 0 || /[\s,]/.test(name)),
    );
    return { names, isExact, similar };
  }

  /** Each player once, with the games of all their spellings, the most first. `search` may be any part of a name. */
  players(search = '', limit = Infinity): Player[] {
    const typed = search.trim() ? looseWords(search) : [];
    const holdsTyped = (name: string): boolean => {
      const text = looseWords(name).join(' ');
      return typed.every((word) => text.includes(word));
    };
    const offered = new Set(search.trim() ? this.relatedTo(search).filter((name) => fitOf(name, search)) : []);
    const listed = new Set<string>();
    const players: Player[] = [];
    for (const found of this.sorted([...this.counts.keys()])) {
      if (players.length >= limit || this.gamesOf(found) === 0) break;
      if (listed.has(found) || !(offered.has(found) || holdsTyped(found))) continue;
      const name = this.meaningOf(found).names.find((other) => shortens(found, other)) ?? found;
      const { names } = this.meaningOf(name);
      if (!listed.has(name)) players.push({ name, names, games: sumOf(names, (each) => this.gamesOf(each)) });
      for (const each of names) listed.add(each);
    }
    return players.sort((one, other) => other.games - one.games);
  }

  private count(name: string, games: number): void {
    if (!name) return;
    const known = this.counts.get(name);
    this.counts.set(name, (known ?? 0) + games);
    if (known !== undefined) return;
    for (const word of looseWords(name)) if (!this.byWord.get(word)?.push(name)) this.byWord.set(word, [name]);
  }

  private gamesOf(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  private relatedTo(wanted: string): string[] {
    const words = looseWords(wanted);
    const telling = words.filter(({ length }) => length > 1);
    return this.sorted([
      ...new Set((telling.length > 0 ? telling : words).flatMap((word) => this.byWord.get(word) ?? [])),
    ]);
  }

  private sorted(names: string[]): string[] {
    return names.sort((one, other) => this.gamesOf(other) - this.gamesOf(one) || (one < other ? -1 : 1));
  }
}

export function listOfNames(names: readonly string[]): string {
  const listed = names.slice(0, MOST_NAMES_LISTED).map((name) => `"${excerpt(name)}"`);
  return listOf(names.length > listed.length ? [...listed, `${names.length - listed.length} more`] : listed);
}

/** Says who was pooled and who was left out. Empty where the name is plainly one player's. */
export function describeMeaning(wanted: string, { names, similar }: Meaning): string {
  const [first] = names;
  const isPlain = first === undefined || (names.length === 1 && fitOf(first, wanted) !== 'part');
  return [
    ...(isPlain ? [] : [`"${excerpt(wanted)}" is taken to mean ${listOfNames(names)}.`]),
    ...(similar.length > 0 ? [`Similar, but left out: ${listOfNames(similar)}.`] : []),
  ].join(' ');
}
