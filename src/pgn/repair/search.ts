import { candidateMoves } from '../../chess/notation/read-move';
import type { Position } from '../../chess/position';
import type { Steps } from '../../text/steps';
import { counted } from '../../text/words';
import type { Fix, Game, Problem } from '../game';
import { UNREAD_MOVE } from '../read/letters';
import { describeCorrection } from './correction-edits';
import { type Correction, moveOf, skippedPairs, smallCorrections } from './corrections';
import { type Entry, plyOf, type Scoresheet, scoresheetAt } from './scoresheet';
import { marksCost } from './slip-cost';

/** How far a line reads, and how ill its marks and numbers fit on the way. */
interface Replay {
  /** The first entry that is not legal, or the number of entries. */
  readonly reach: number;
  readonly cost: number;
  /** The ply that the last number claimed, minus the true one. */
  readonly shift?: number;
}

interface Trial extends Replay {
  readonly correction: Correction;
  readonly position: Position;
  /** How many variations hold a move that is illegal after the correction. Counted only for the best trials. */
  readonly brokenVariations?: number;
}

const MAX_OFFERS = 5;
/** Inserted moves can often stand in many places, which would crowd out the other offers. */
const MAX_INSERTIONS = 3;
/** The share of the best offer's moves that another must make legal. */
const WORTH_OFFERING = 0.5;
const NUMBER_OUT_OF_STEP = 4;
/** Whoever wrote a variation had the true position on the board, so one that fails is strong evidence. */
const BROKEN_VARIATION = 10;
const MAX_TRIALS_WITH_VARIATIONS = 200;
/** A whole line that reads at no more than this needs no search for skipped pairs, which cost more. */
const CONVINCING = 10;
/** Work is counted in plies played, about a microsecond each. */
const PLIES_PER_SLICE = 3000;
const MAX_PLIES = 600_000;

/** Plays the entries from `from` up to `to`, going on from an earlier replay. */
function replay(sheet: Scoresheet, start: Position, from: number, to: number, earlier: Replay): Replay {
  let { cost, shift } = earlier;
  let [position, reach] = [start, from];
  for (; reach < to; reach++) {
    const entry = sheet.entries[reach];
    const move = moveOf(sheet, entry, position);
    if (move === undefined || !entry?.written) break;
    if (entry.claimedPly !== undefined) {
      const claimedShift = entry.claimedPly - plyOf(position);
      if (claimedShift !== (shift ?? claimedShift)) cost += NUMBER_OUT_OF_STEP;
      shift = claimedShift;
    }
    const after = position.play(move);
    cost += marksCost(entry.written, position, move, after);
    position = after;
  }
  return { reach, cost, shift };
}

/** How many of an entry's variations, nested ones included, come to an illegal move. */
function countBroken({ trustsCase }: Scoresheet, { innerMoves }: Entry, before: Position): number {
  // For each open variation, the positions around its last move. They are absent once it has failed.
  const lines: { before?: Position; after?: Position }[] = [{ before }];
  let broken = 0;
  for (const token of innerMoves) {
    const line = lines.at(-1) ?? {};
    if (token === 'open') lines.push({ after: line.before });
    else if (token === 'close') lines.pop();
    else {
      const [move, rival] = line.after ? candidateMoves(line.after, token, trustsCase) : [];
      const after = move === undefined || rival !== undefined ? undefined : line.after?.play(move);
      if (line.after && !after) broken++;
      [line.before, line.after] = [after && line.after, after];
    }
  }
  return broken;
}

/** The trial, with the cost of the variations that it leaves illegal, from the first entry to as far as it reads. */
function withVariations(sheet: Scoresheet, trial: Trial): Trial {
  const { at, removed, moves } = trial.correction;
  let [position, broken] = [sheet.positions[0], 0];
  for (const [index, entry] of sheet.entries.slice(0, trial.reach).entries()) {
    if (index === at && removed === 0) position = position?.playAll(moves);
    const move = index >= at && index < at + removed ? moves[index - at] : position && moveOf(sheet, entry, position);
    if (move === undefined || !position) continue;
    broken += countBroken(sheet, entry, position);
    position = position.play(move);
  }
  return { ...trial, cost: trial.cost + broken * BROKEN_VARIATION, brokenVariations: broken };
}

/** Furthest first, then likeliest, then nearest to the bad move. */
const byMerit = (a: Trial, b: Trial): number =>
  b.reach - a.reach || a.cost - b.cost || b.correction.at - a.correction.at;

function* searchTrials(sheet: Scoresheet): Steps<Trial[]> {
  const { entries, positions, bad } = sheet;
  const [firstClaim, firstPosition] = [entries[0]?.claimedPly, positions[0]];
  let soFar: Replay = { reach: 0, cost: 0, shift: firstClaim && firstPosition && firstClaim - plyOf(firstPosition) };
  const places = positions.map((position, at) => {
    const place = { at, position, before: soFar };
    soFar = replay(sheet, position, at, at + 1, soFar);
    return place;
  });
  const jumpsAt = (at: number): boolean => (places[at + 1]?.before.shift ?? 0) > (places[at]?.before.shift ?? 0);
  const trials: Trial[] = [];
  let [plies, nextPause] = [0, PLIES_PER_SLICE];

  function* tryAll(corrections: Correction[], position: Position, before: Replay): Generator<void> {
    for (const correction of corrections) {
      const from = correction.at + correction.removed;
      const earlier = { ...before, cost: before.cost + correction.cost };
      const result = replay(sheet, position.playAll(correction.moves), from, entries.length, earlier);
      if (result.reach > bad) trials.push({ ...result, correction, position });
      plies += result.reach - from + 2 * correction.moves.length + 1;
      if (plies < nextPause) continue;
      if (plies > MAX_PLIES) return;
      nextPause = plies + PLIES_PER_SLICE;
      yield;
    }
  }

  const nearestFirst = places.toReversed();
  for (const { at, position, before } of nearestFirst) {
    if (plies < MAX_PLIES) yield* tryAll(smallCorrections(sheet, at, position), position, before);
  }
  const isSolved = (): boolean =>
    trials.some(({ reach, cost, correction }) => {
      return reach === entries.length && cost - (places[correction.at]?.before.cost ?? 0) <= CONVINCING;
    });
  if (isSolved()) return trials;
  // Where the numbers jump, they show the place.
  for (const { at, position, before } of nearestFirst.sort((a, b) => Number(jumpsAt(b.at)) - Number(jumpsAt(a.at)))) {
    if (plies < MAX_PLIES) yield* tryAll(skippedPairs(at, position), position, before);
  }
  return trials;
}

function worthOffering(bestFirst: readonly Trial[], bad: number): Trial[] {
  const bestGain = (bestFirst[0]?.reach ?? 0) - bad;
  let insertions = 0;
  return bestFirst
    .filter(({ reach }) => reach - bad >= bestGain * WORTH_OFFERING)
    .filter(({ correction }) => correction.kind !== 'insert' || insertions++ < MAX_INSERTIONS)
    .slice(0, MAX_OFFERS);
}

function describeReach({ entries, bad, isWhole }: Scoresheet, { reach, brokenVariations }: Trial): string {
  const count = reach - bad - 1;
  if (brokenVariations && reach === entries.length)
    return ` (this leaves ${counted(brokenVariations, 'variation')} illegal)`;
  if (count === 0 && reach === entries.length) return '';
  if (reach === entries.length && isWhole) return ' (all later moves are then legal)';
  if (count === 0) return ' (the next move is still not legal)';
  return count === 1 ? ' (1 more half-move is then legal)' : ` (${count} more half-moves are then legal)`;
}

/**
 * Looks for the slip behind a move that can't be read: a wrong square or piece, moves swapped, repeated or skipped,
 * there or some way earlier. It yields every few milliseconds, so that the caller can pause or give up.
 */
export function* searchRepairs(game: Game, problem: Problem): Steps<Fix[]> {
  const sheet = UNREAD_MOVE.includes(problem.code) ? scoresheetAt(game, problem.start) : undefined;
  if (!sheet) return [];
  const trials = (yield* searchTrials(sheet)).sort(byMerit);
  if (sheet.entries.some(({ innerMoves }) => innerMoves.length > 0)) {
    for (const trial of trials.splice(0).slice(0, MAX_TRIALS_WITH_VARIATIONS)) {
      trials.push(withVariations(sheet, trial));
      yield;
    }
    trials.sort(byMerit);
  }
  const repairs: Fix[] = [];
  for (const trial of worthOffering(trials, sheet.bad)) {
    yield;
    const { action, edits } = describeCorrection(sheet, trial.correction, trial.position);
    repairs.push({ title: action + describeReach(sheet, trial), edits });
  }
  return repairs;
}
