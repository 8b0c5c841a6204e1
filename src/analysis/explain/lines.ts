// Gets an engine's lines fit to explain by: long enough, sound to their end, and as plain as they can be.
import { currentPosition, type History, repeats, withMove } from '../../chess/history';
import type { Move } from '../../chess/move';
import { opposite } from '../../chess/piece';
import { clampedCentipawns, scoreFor, winPercent } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';
import { bestCapture } from './material';
import type { Evidence, Probe } from './reason';
import { branchOf, firstIndex, isForcing, movesOf, type Ply, type Sequence, sequenceOf } from './sequence';

/** In moves. A longer mate is not counted, as a short search seldom has the shortest. */
export const LONGEST_COUNTED_MATE = 5;

/** In plies. A shorter line seldom shows what a move wins, and that it stays won. */
const SHORTEST_LINE = 9;

/** In plies, for a line that makes no point of its own. */
const SHOWN_PLIES = 4;

const MOST_EXTENSIONS = 3;
const EXTENSION_NODES = 5000;
const CHECK_NODES = 10_000;
const CAPTURE_NODES = 15_000;

/** The share of the punishment that a plainer reply must keep. */
const NEARLY_AS_GOOD = 0.7;

/** In winning percentage. A line whose end is further than this from its score has a bad move in it. */
const MOST_DRIFT = 14;

/** The engine's line after the moves. Absent where the game is over. */
export async function probeAfter(
  history: History,
  moves: readonly Move[],
  nodes: number,
  probe: Probe,
): Promise<EngineLine | undefined> {
  const reached = moves.reduce(withMove, history);
  return currentPosition(reached).legalMoves().length > 0 ? probe({ history: reached, nodes }) : undefined;
}

/** Engines cut their lines anywhere. This searches on until one is long enough to judge by. */
async function extended(history: History, { score, moves: given }: EngineLine, probe: Probe): Promise<EngineLine> {
  const isShortMate = 'mate' in score && Math.abs(score.mate) <= LONGEST_COUNTED_MATE;
  const wanted = isShortMate ? 2 * Math.abs(score.mate) : SHORTEST_LINE;
  let moves = given;
  for (let round = 0; round < MOST_EXTENSIONS && moves.length < wanted; round++) {
    const rest = await probeAfter(history, moves, EXTENSION_NODES, probe);
    if (!rest?.moves.length) break;
    moves = [...moves, ...rest.moves];
  }
  return { score, moves };
}

export async function missedSequence({ history, before }: Evidence, probe: Probe): Promise<Sequence> {
  const start = currentPosition(history);
  return sequenceOf('misses', start, start.turn, await extended(history, before, probe));
}

export async function allowedSequence(
  { history, move }: Pick<Evidence, 'history' | 'move'>,
  reply: EngineLine,
  probe: Probe,
): Promise<Sequence> {
  const start = currentPosition(history);
  const { score, moves } = await extended(withMove(history, move), reply, probe);
  return sequenceOf('allows', start, opposite(start.turn), { score, moves: [move, ...moves] });
}

/** An engine often has a subtler way than taking. Where one of the `captures` is nearly as good, it is the one to show. */
export async function plainerReply(
  { history, move, before, after }: Evidence,
  captures: readonly Move[],
  probe: Probe,
): Promise<EngineLine | undefined> {
  const isPlain = captures.length === 0 || captures.some((capture) => capture === after.moves[0]);
  if (isPlain || 'mate' in after.score) return undefined;
  const reached = withMove(history, move);
  const line = await probe({ history: reached, nodes: CAPTURE_NODES, searchMoves: captures });
  const leadIn = ({ score }: EngineLine): number => clampedCentipawns(scoreFor(currentPosition(reached).turn, score));
  const isEnough = line && leadIn(line) - leadIn(before) >= NEARLY_AS_GOOD * (leadIn(after) - leadIn(before));
  return isEnough ? { score: after.score, moves: line.moves } : undefined;
}

/** A player looks at captures with check first. This is the line of one that does nearly as well as a quiet reply. */
export async function forcingSequence(
  evidence: Evidence,
  { plies: [, reply] }: Sequence,
  probe: Probe,
): Promise<Sequence | undefined> {
  if (!reply || isForcing(reply)) return undefined;
  const { before } = reply;
  const checks = before.legalMoves().filter((move) => before.isCapture(move) && before.play(move).inCheck);
  const line = await plainerReply(evidence, checks, probe);
  return line && allowedSequence(evidence, line, probe);
}

/** Whether the position after some plies is worth what the sequence's score says. An engine's later moves are guesses. */
export async function holdsTo(
  history: History,
  { score }: Sequence,
  plies: readonly Ply[],
  probe: Probe,
): Promise<boolean> {
  const end = await probeAfter(history, movesOf(plies), CHECK_NODES, probe);
  return !end || Math.abs(winPercent(end.score) - winPercent(score)) <= MOST_DRIFT;
}

/** The sequence with each of the defender's first moves, and the answer to it, chosen by a search of its own. */
export async function retraced(history: History, sequence: Sequence, probe: Probe): Promise<Sequence> {
  let current = sequence;
  for (const kept of [1, 3, 5].map((plies) => plies + firstIndex(sequence))) {
    const rest = await probeAfter(history, movesOf(current.plies.slice(0, kept)), CHECK_NODES, probe);
    if (rest && kept <= current.plies.length)
      current = branchOf(current, kept, { score: sequence.score, moves: rest.moves });
  }
  return current;
}

/** The ply that first comes back to a position, after a move of each side. Best play can then come back again. */
export function firstRepeat(history: History, plies: readonly Ply[]): Ply | undefined {
  let reached = history;
  return plies.find(({ move, index }) => {
    reached = withMove(reached, move);
    return index > 0 && repeats(reached);
  });
}

/** A few plies, and `least` or more, up to where nothing is about to be taken. A perpetual check ends where it repeats. */
export function shownPart(history: History, { plies }: Sequence, least: number): readonly Ply[] {
  const isQuiet = ({ after }: Ply): boolean =>
    after.legalMoves().length === 0 || (!after.inCheck && !bestCapture(after));
  const quiet = plies.slice(Math.max(0, least - 1), 3 * SHOWN_PLIES).filter(isQuiet);
  const last =
    quiet.find(({ index }) => index >= SHOWN_PLIES - 1 && index < 2 * SHOWN_PLIES) ??
    quiet.findLast(({ index }) => index < SHOWN_PLIES) ??
    firstRepeat(history, plies) ??
    quiet[0];
  return plies.slice(0, Math.max(least, (last?.index ?? 0) + 1));
}
