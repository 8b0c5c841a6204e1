import type { Move } from '../../chess/move';
import { candidateMoves } from '../../chess/notation/read-move';
import type { Position } from '../../chess/position';
import type { Entry, Scoresheet } from './scoresheet';
import { costOfMeaning, marksCost, oddness } from './slip-cost';

/** One slip put right: `moves` in place of `removed` entries from `at` on. */
export interface Correction {
  readonly kind: 'replace' | 'swap' | 'remove' | 'insert';
  readonly at: number;
  readonly removed: number;
  readonly moves: readonly Move[];
  /** How unlikely the slip is, on the scale of slip-cost.ts. */
  readonly cost: number;
}

const SWAPPED = 4;
const REPEATED = 1;
const INVENTED = 9;
const SKIPPED = 5;
/** Players seldom forget to write down a capture or a check. */
const MEMORABLE = 1.5;

const wordOf = ({ text }: Scoresheet, entry: Entry | undefined): string =>
  entry ? text.slice(entry.start, entry.end) : '';

/** The one legal move that an entry can mean. */
export function moveOf(sheet: Scoresheet, entry: Entry | undefined, position: Position): Move | undefined {
  const moves = entry?.written ? candidateMoves(position, entry.written, sheet.trustsCase) : [];
  return moves.length === 1 ? moves[0] : undefined;
}

function replacements(sheet: Scoresheet, at: number, position: Position): Correction[] {
  const entry = sheet.entries[at];
  const asWritten = moveOf(sheet, entry, position);
  const word = wordOf(sheet, entry);
  return position
    .legalMoves()
    .filter((move) => move !== asWritten)
    .map((move) => ({
      kind: 'replace',
      at,
      removed: 1,
      moves: [move],
      cost: costOfMeaning(word, entry?.written, position, move),
    }));
}

/** The entries from `at` on, played in another order. */
function reordering(sheet: Scoresheet, at: number, start: Position, order: readonly number[]): Correction[] {
  const moves: Move[] = [];
  let [position, cost] = [start, SWAPPED];
  for (const offset of order) {
    const entry = sheet.entries[at + offset];
    const move = moveOf(sheet, entry, position);
    if (move === undefined || !entry?.written) return [];
    const after = position.play(move);
    cost += marksCost(entry.written, position, move, after);
    moves.push(move);
    position = after;
  }
  return [{ kind: 'swap', at, removed: order.length, moves, cost }];
}

function removal(sheet: Scoresheet, at: number, count: number): Correction[] {
  const { entries } = sheet;
  if (at + count > entries.length) return [];
  const isRepeat = entries
    .slice(at, at + count)
    .every((entry, index) => wordOf(sheet, entry) === wordOf(sheet, entries[at + index - count]));
  return [{ kind: 'remove', at, removed: count, moves: [], cost: isRepeat ? REPEATED : INVENTED * count }];
}

function insertions(at: number, position: Position, earlier?: Correction): Correction[] {
  return position.legalMoves().map((move) => {
    const memorable = Number(position.isCapture(move)) + Number(position.play(move).inCheck);
    const cost = (earlier?.cost ?? 0) + SKIPPED + memorable * MEMORABLE + oddness(move);
    return { kind: 'insert', at, removed: 0, moves: [...(earlier?.moves ?? []), move], cost };
  });
}

/** Every small slip that could have been made at one entry: about 70. */
export function smallCorrections(sheet: Scoresheet, at: number, position: Position): Correction[] {
  return [
    ...replacements(sheet, at, position),
    ...reordering(sheet, at, position, [1, 0]),
    ...reordering(sheet, at, position, [2, 1, 0]),
    ...removal(sheet, at, 1),
    ...removal(sheet, at, 2),
    ...insertions(at, position),
  ];
}

/** Every pair of moves that could have been skipped before one entry: about 1,000. */
export function skippedPairs(at: number, position: Position): Correction[] {
  return insertions(at, position).flatMap((first) => insertions(at, position.playAll(first.moves), first));
}
