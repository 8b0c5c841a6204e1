// Which games a file has already, however they have been annotated since, and where new ones belong among them.

import type { Tag } from '../../pgn/game';
import { parseGame, parseTags } from '../../pgn/read/parse';
import { splitGamesInSteps } from '../../pgn/read/split';
import { findTag } from '../../pgn/tree';
import type { Edit } from '../../text/edit';
import type { Steps } from '../../text/steps';
import { Copies, fingerprintOfGame } from '../copies';
import { parseDate } from '../date';

/** What a game's tags say of where and when it was played. */
export interface Origin {
  /** The site's own. A hash would not do: among 50,000 games, two often share one. */
  readonly id?: string;
  /** Its start, in milliseconds. */
  readonly time?: number;
  /** The day on which it ended if that is given, or else began. */
  readonly date: string;
}

const ADDRESSES =
  /\/study\/\w{8}\/(\w{8})|lichess\.org\/(\w{8})(?:\w{4})?(?:[/?#]|$)|chess\.com\/\D*?(daily|live)?\D?(?:game\D)?(\d+)/;

export function originOf(tags: readonly Tag[]): Origin {
  const tag = (name: string): string => findTag(tags, name)?.value ?? '';
  const address = ['ChapterURL', 'Link', 'Site'].map((name) => ADDRESSES.exec(tag(name))).find(Boolean);
  const day = parseDate(tag('UTCDate')) || parseDate(tag('Date'));
  const time = Date.parse(`${day}T${/^\d\d:\d\d:\d\d/.exec(tag('UTCTime'))?.[0] ?? '00:00:00'}Z`);
  return {
    id: address?.slice(1).join('') || /^\w{8}$/.exec(tag('GameId'))?.[0],
    time: Number.isNaN(time) ? undefined : time,
    date: parseDate(tag('EndDate')) || parseDate(tag('Date')) || day,
  };
}

export class HeldGames {
  private readonly ids = new Set<string>();
  /** The games with no id, as after a trip through another program. They are known by their players and moves. */
  private others: Copies | undefined;
  private readonly texts = new Set<string>();

  has(id: string): boolean {
    return this.ids.has(id);
  }

  hold(text: string): void {
    const { id } = originOf(parseTags(text));
    if (id) this.ids.add(id);
    else this.isKnownOtherwise(text);
  }

  /** Whether the game was not held. From now on it is. */
  takes(text: string, id: string | undefined): boolean {
    if (!id) return !this.isKnownOtherwise(text);
    if (this.ids.has(id)) return false;
    this.ids.add(id);
    return !this.others?.isCopy(fingerprintOfGame(parseGame(text)));
  }

  private isKnownOtherwise(text: string): boolean {
    this.others ??= new Copies();
    const fingerprint = fingerprintOfGame(parseGame(text));
    if (fingerprint[0] !== 0) return this.others.isCopy(fingerprint);
    // Too short and nameless for a fingerprint.
    const key = parseTags(text)
      .map(({ name, value }) => (name.startsWith('Plyline') ? '' : value))
      .join('');
    const isKnown = this.texts.has(key);
    this.texts.add(key);
    return isKnown;
  }
}

export function* heldIn(text: string): Steps<HeldGames> {
  const held = new HeldGames();
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    held.hold(text.slice(start, end));
    yield;
  }
  return held;
}

export interface FetchedGame extends Origin {
  readonly text: string;
}

/** Puts new games, oldest first, among those of a file as these go by. Each goes before the first that is later. */
export class Inserter {
  private next = 0;
  private lineBreak: string | undefined;

  constructor(private readonly games: readonly FetchedGame[]) {}

  /** The insertions into the text of the file's next game. An empty file counts as one game. */
  editsFor(text: string, isLast: boolean): Edit[] {
    this.lineBreak ??= /\r?\n/.exec(text)?.[0];
    const { games, lineBreak = '\n' } = this;
    const upTo = (end: number): string[] => {
      const due = games.slice(this.next, end);
      this.next = end;
      return due.map((game) => game.text.replace(/\r?\n/g, lineBreak) + lineBreak);
    };
    const tags = this.next < games.length ? parseTags(text) : [];
    const { time = -Infinity } = originOf(tags);
    let end = this.next;
    while ((games[end]?.time ?? Infinity) < time) end++;
    const start = text.length - text.trimStart().length;
    const earlier = upTo(end).map((game) => game + lineBreak);
    const edits = [{ start, end: start, text: earlier.join('') }];
    if (isLast && this.next < games.length) {
      const breaks = text.trim() ? 2 - (text.slice(text.trimEnd().length).split('\n').length - 1) : 0;
      const gap = lineBreak.repeat(Math.max(0, breaks));
      edits.push({ start: text.length, end: text.length, text: gap + upTo(games.length).join(lineBreak) });
    }
    return edits.filter((edit) => edit.text);
  }
}
