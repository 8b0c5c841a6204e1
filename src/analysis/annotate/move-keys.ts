// A move's key is its English SAN without the signs for capture, promotion and check. Other programs respell moves, and
// the mark must know them all the same.

import { type Letters, pieceLetters } from '../../chess/notation/letters';
import { makeSan } from '../../chess/notation/san';
import type { Game, MoveNode } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { allMoves, extentEnd, hasErrors, previousMove } from '../../pgn/tree';
import { hashOf } from './bits';
import { type Entry, makeEntry } from './entries';
import type { Played, StoredMark } from './mark';

const SIGNS = /[x=+#]/g;

const keyOfMove = ({ before, move }: Played): string => makeSan(before, move).replace(SIGNS, '');

/** With no look at the position. It is the move's key wherever the move is written in standard form. */
export function writtenKey(text: string, { start, end }: Entry, letters: Letters): string {
  const written = text.slice(start, end).replace(SIGNS, '');
  if (letters === 'english') return written;
  const pieces = pieceLetters(letters);
  return written.replace(/Кр|\p{Lu}/gu, (letter) => 'KQRBN'[pieces.indexOf(letter)] ?? letter);
}

export const hashOfKeys = (keys: readonly string[]): number => hashOf(keys.join());

export const hashOfSans = (sans: readonly string[]): number => hashOf(sans.join().replace(SIGNS, ''));

/** Absent where the game no longer starts from a position in which the listed moves are what they were. */
export function listedKeys(mark: StoredMark, { start }: Game): string[] | undefined {
  const keys = (start && mark.replay(start))?.map(keyOfMove);
  return keys && hashOfKeys(keys) === mark.movesHash ? keys : undefined;
}

/** In the letters that it was annotated in, unless it has since been translated. */
export function parseMarked(text: string, letters: Letters): Game {
  const game = parseGame(text, { letters });
  if (!hasErrors(game)) return game;
  const other = parseGame(text);
  return allMoves(other).length > allMoves(game).length ? other : game;
}

/** Gives the entry of each legal move its key and the move before it, as the game's tree has them. */
export function linkEntries(game: Game, entries: Entry[]): Map<MoveNode, Entry> {
  const byStart = new Map(entries.map((entry) => [entry.start, entry]));
  const byEnd = new Map(entries.map((entry) => [entry.end, entry]));
  const linked = new Map<MoveNode, Entry>();
  for (const node of allMoves(game)) {
    let entry = byEnd.get(node.end) ?? byStart.get(node.start);
    // Two moves with no space between them can be one token, and what follows it belongs to the second.
    if (!entry || entry.end > node.end) {
      entry = makeEntry(node.start, node.end, false);
      entries.push(entry);
    }
    const previous = previousMove(node);
    entry.previous = previous ? linked.get(previous) : entries[0];
    entry.key = keyOfMove(node);
    linked.set(node, entry);
  }
  entries.sort((one, other) => one.end - other.end);
  absorbStrays(entries, linked);
  return linked;
}

/** The reader passes over a stray sign, so what follows it belongs to the move before. */
function absorbStrays(entries: readonly Entry[], linked: ReadonlyMap<MoveNode, Entry>): void {
  const owners = new Map<Entry | undefined, { entry: Entry; end: number }>();
  for (const [node, entry] of linked) owners.set(entry, { entry, end: extentEnd(node) });
  for (const stray of entries) {
    const owner = owners.get(stray.previous);
    if (!owner || owners.has(stray) || stray.start >= owner.end) continue;
    owners.set(stray, owner);
    owner.entry.glyphs.push(...stray.glyphs.splice(0));
    owner.entry.comments.push(...stray.comments.splice(0));
    owner.entry.variations.push(...stray.variations.splice(0));
    owner.entry.next = stray.next;
  }
}
