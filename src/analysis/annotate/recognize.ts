// Finds the additions that a game's mark lists, in a text that may have been edited since.

import { makeSanLine } from '../../chess/notation/san';
import { makeEval, withoutCommands } from '../../pgn/commands';
import type { Game } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { moveAt } from '../../pgn/tree';
import { sumOf } from '../../text/aggregate';
import type { Range } from '../../text/edit';
import { evaluationsOf, findEvaluation, findLine, findNote } from './additions';
import { decodeV2, type Mark as MarkV2 } from './earlier/mark-v2';
import { recognizeV2 } from './earlier/recognize-v2';
import { type Entry, entriesOf, insideOf, type Variation, withoutSpaces } from './entries';
import { decodeMark, type Listed, type Spacing, type StoredMark } from './mark';
import type { WrittenMark } from './mark-tags';
import { linkEntries, listedKeys, parseMarked } from './move-keys';
import { type Pairing, pairEdited, pairUnchanged } from './pairing';

/** An entry, with those of its additions that are still Plyline's. */
export interface Match {
  readonly added: Spacing & { readonly note?: { readonly nag: number; readonly token?: string } };
  readonly entry: Entry;
  readonly evaluation?: Range;
  readonly note?: Range;
  readonly line?: Variation;
  /** The move or an earlier one has changed, so what was said of it no longer holds. */
  readonly isDisplaced?: boolean;
}

export interface Recognized {
  readonly tags: WrittenMark['tags'];
  readonly breaksRow: boolean;
  readonly matches: readonly Match[];
  /** The first place where something of Plyline's may be that was not recognised. */
  readonly doubt?: number;
  /** Absent for version 2. */
  readonly mark?: StoredMark;
}

/** By the first of the game's marks that can be read. `game` saves parsing the text, which only an edited one needs. */
export function recognize(text: string, marks: readonly WrittenMark[], game?: Game): Recognized | undefined {
  for (const { value, tags } of marks) {
    const [version, digits] = [value.slice(0, 2), value.slice(2)];
    const mark = version === '3:' && decodeMark(digits);
    const older = version === '2:' && decodeV2(digits);
    const entries = (): Entry[] => entriesOf(text, tags[0].start);
    if (mark) return { tags, breaksRow: mark.breaksRow, mark, ...matchMark(text, mark, entries(), game) };
    if (older) return { tags, breaksRow: older.breaksRow, ...matchOlder(text, older, entries()) };
  }
  return undefined;
}

type Found = Pick<Recognized, 'matches' | 'doubt'>;

const isWhole = ({ evaluation, note, line }: Listed, match: Match | undefined): boolean =>
  !evaluation === !match?.evaluation && !note === !match?.note && (line === undefined) === !match?.line;

function matchMark(text: string, mark: StoredMark, entries: Entry[], parsed?: Game): Found {
  const matchesBy = (pairing: Pairing, inPlace = pairing): (Match | undefined)[] =>
    mark.listed.map((added, index) => {
      const entry = pairing[index];
      if (!entry) return undefined;
      const evaluation = added.evaluation && findEvaluation(text, entry, added.evaluation);
      const note = added.note && findNote(text, entry, added.note);
      const line = added.line === undefined ? undefined : findLine(text, entry, added.line, mark.letters);
      return { added, entry, evaluation, note, line, isDisplaced: inPlace[index] !== entry };
    });
  const asWritten = pairUnchanged(text, mark, entries);
  let matches = matchesBy(asWritten ?? []);
  if (asWritten && mark.listed.every((added, index) => isWhole(added, matches[index]))) {
    return { matches: matches as Match[] };
  }
  const game = parsed ?? parseMarked(text, mark.letters);
  linkEntries(game, entries);
  const unchanged = asWritten ?? pairUnchanged(text, mark, entries);
  const { pairing, inPlace } = unchanged
    ? { pairing: unchanged, inPlace: unchanged }
    : pairEdited(text, mark, ['', ...(listedKeys(mark, game) ?? [])], entries);
  matches = matchesBy(pairing, inPlace);
  return { matches: matches.filter((match) => match !== undefined), doubt: firstDoubt(text, mark, entries, matches) };
}

/** A missing addition was deleted, or else it is among what is left. Only in the first case is all well. */
function firstDoubt(
  text: string,
  { listed }: StoredMark,
  entries: readonly Entry[],
  matches: readonly (Match | undefined)[],
): number | undefined {
  const matchOf = new Map(matches.map((match) => [match?.entry, match]));
  const lostScores = new Set<string>();
  const lostGlyphs = new Set<number | undefined>();
  // From these places on, words and moves may be Plyline's.
  let [wordsFrom, movesFrom] = [Infinity, Infinity];
  const places: number[] = [];
  for (const [index, { previous, evaluation, note, line }] of listed.entries()) {
    const match = matches[index];
    const place = match?.entry.start ?? places[previous] ?? 0;
    places.push(place);
    if (evaluation && !match?.evaluation) lostScores.add(makeEval(evaluation));
    if (note && !match?.note) {
      wordsFrom = Math.min(wordsFrom, place);
      lostGlyphs.add(note.nag);
    }
    // A better line that was promoted stands just before the move that it was better than.
    if (line !== undefined && !match?.line) movesFrom = Math.min(movesFrom, places[previous] ?? 0);
  }
  const ownMoves = new Set(matches.flatMap((match) => match?.line?.moves ?? []));
  return entries.find((entry) => {
    const match = matchOf.get(entry);
    const scores = evaluationsOf(text, entry).filter(({ start }) => start !== match?.evaluation?.start);
    if (scores.some(({ score }) => lostScores.has(makeEval(score)))) return true;
    if (entry.start >= movesFrom && !match && !entry.isStart && !ownMoves.has(entry)) return true;
    if (entry.start < wordsFrom) return false;
    const glyphs = entry.glyphs.filter(({ nag }) => !match?.note || nag !== match.added.note?.nag);
    return glyphs.some(({ nag }) => lostGlyphs.has(nag)) || hasOtherWords(text, entry, match?.note);
  })?.start;
}

function hasOtherWords(text: string, { comments }: Entry, note: Range | undefined): boolean {
  const lengthOf = ({ start, end }: Range): number => withoutSpaces(withoutCommands(text.slice(start, end))).length;
  return sumOf(comments, (comment) => lengthOf(insideOf(text, comment))) > (note ? lengthOf(note) : 0);
}

function matchOlder(text: string, mark: MarkV2, entries: Entry[]): Found {
  const asWritten = (moves: readonly Entry[]): string => moves.map(({ start, end }) => text.slice(start, end)).join('');
  let found = recognizeV2(text, mark, entries, (moves) => [asWritten(moves)]);
  if (!found.isWhole) {
    // This version hashes a line's spelling, from which other programs drop the check marks.
    const game = parseGame(text);
    found = recognizeV2(text, mark, entries, (moves) => {
      const first = moves[0] && moveAt(game, moves[0].start);
      const played = first?.line.moves.length === moves.length ? first.line.moves.map(({ move }) => move) : [];
      return [asWritten(moves), ...(first && played.length > 0 ? [makeSanLine(first.before, played).join('')] : [])];
    });
  }
  return { matches: found.matches, doubt: found.isWhole ? undefined : entries[0]?.start };
}
