import { type Move, NULL_MOVE } from '../../chess/move';
import type { Color } from '../../chess/piece';
import type { Score } from '../../chess/score';
import type { Engine } from '../../engine/engine';
import type { Game, MoveNode } from '../../pgn/game';
import { findReason, type Reason } from '../explain/reasons';
import { judge, type Verdict } from '../verdict';
import { shownPart } from './lines';
import { Looks, type SearchSettings } from './looks';
import { fellShort, type Reading, readingsOf, type Spot, type Step, settledReadingsOf, stepsOf } from './steps';

/** What the engine makes of one move. */
export interface Assessment {
  /** After the move. A mating move has none. */
  readonly score?: Score;
  /** Whether it is the engine's own first choice. */
  readonly isBest: boolean;
  readonly fault?: Fault;
}

export interface Fault {
  readonly verdict: Verdict;
  readonly before: Score;
  readonly after: Score;
  /** What to play instead, up to a quiet position. Never empty. */
  readonly better: readonly Move[];
  readonly reason?: Reason;
}

/** Keyed by position and move, so they outlive any edit that leaves the move in place. Read with `assessmentOf`. */
export type Assessments = ReadonlyMap<string, Assessment>;

export interface AssessOptions extends SearchSettings {
  readonly variations?: boolean;
  /** Judges only this side's moves. */
  readonly side?: Color;
  /** Asks for a second look at a move that has no verdict. */
  readonly doubts?: (node: MoveNode, assessment: Assessment) => boolean;
  /** The share of the work that is done, from 0 to 1. It never falls. */
  readonly onProgress?: (share: number) => void;
}

const keyOf = ({ before, move }: MoveNode): string => `${before.key} ${before.fullmoves} ${move}`;

export const assessmentOf = (assessments: Assessments, node: MoveNode): Assessment | undefined =>
  assessments.get(keyOf(node));

/** The usual share of the time that the first look takes. */
const FIRST_LOOK_SHARE = 0.4;

/** Looks at every position once, and again, harder, on both sides of each move that looks bad. */
export async function assessGame(
  game: Game,
  engine: Pick<Engine, 'search'>,
  options: AssessOptions,
): Promise<Assessments> {
  const looks = new Looks(engine, options);
  const steps = stepsOf(game, options.variations ?? false);
  let share = 0;
  const lookAt = async (spots: readonly Spot[], look: 'first' | 'second', untilShare: number): Promise<void> => {
    const shareEach = (untilShare - share) / spots.length;
    const visit = async (spot: Spot): Promise<void> => {
      spot.line = await looks[look](spot.history);
      spot.look = look;
      share += shareEach;
      options.onProgress?.(share);
    };
    await Promise.all(spots.map(visit));
  };

  await lookAt(spotsOf(steps), 'first', FIRST_LOOK_SHARE);
  // A deeper score can clear one move and put its neighbour in doubt.
  for (;;) {
    const readings = settledReadingsOf(steps);
    const doubted = [...readingsOf(steps), ...readings].filter((reading) => isDoubted(reading, options));
    const spots = spotsOf(doubted).filter((spot) => spot.look === 'first');
    const letDowns = readings.filter((reading) => reading.from.look === 'second' && fellShort(reading, reading.after));
    if (spots.length > 0) await lookAt(spots, 'second', share + 0.75 * (1 - share));
    else if (letDowns.length > 0) await Promise.all(letDowns.map((reading) => chooseAgain(reading, looks)));
    else return collect(readings, looks, options);
  }
}

/** The game has shown the engine what it missed about its own choice. If another move holds, that is its choice now. */
async function chooseAgain({ node, from, after }: Reading, looks: Looks): Promise<void> {
  const other = await looks.without(from.history, node.move);
  from.look = 'hindsight';
  if (other && after && judge(other.score, after.score, node.before.turn)) from.line = other;
}

const spotsOf = (steps: readonly Step[]): Spot[] => [...new Set(steps.flatMap(({ from, to }) => [from, to]))];

const summarise = ({ node, before, after }: Reading): Assessment => ({
  score: after?.score,
  isBest: before?.moves[0] === node.move,
});

function isDoubted(reading: Reading, options: AssessOptions): boolean {
  return dropOf(reading, options) !== undefined || (options.doubts?.(reading.node, summarise(reading)) ?? false);
}

/** The verdict by the scores alone. */
function dropOf({ node, before, after }: Reading, { side }: AssessOptions): Verdict | undefined {
  if (!before?.moves.length || !after || node.move === NULL_MOVE) return undefined;
  return side && side !== node.before.turn ? undefined : judge(before.score, after.score, node.before.turn);
}

async function collect(readings: readonly Reading[], looks: Looks, options: AssessOptions): Promise<Assessments> {
  const played = readings.filter(({ node }) => node.move !== NULL_MOVE);
  const entries = await Promise.all(
    played.map(async (reading): Promise<[string, Assessment]> => {
      const assessment = summarise(reading);
      const verdict = assessment.isBest ? undefined : dropOf(reading, options);
      return [keyOf(reading.node), { ...assessment, fault: verdict && (await explain(reading, verdict, looks)) }];
    }),
  );
  // Where a variation transposes into the main line, the main line's assessment comes last and stands.
  return new Map(entries.reverse());
}

async function explain(reading: Reading, verdict: Verdict, looks: Looks): Promise<Fault | undefined> {
  const { node, from, to, before, after } = reading;
  if (!before || !after) return undefined;
  const [better, refutation] = await Promise.all([
    looks.complete(from.history, before),
    looks.complete(to.history, after),
  ]);
  return {
    verdict,
    before: before.score,
    after: after.score,
    better: shownPart(from.history, better.moves),
    reason: findReason({ history: from.history, move: node.move, better, refutation }),
  };
}
