// Gets an engine's lines fit to explain by: long enough, and with the moves that a player would look at first.

import { currentPosition, type History, withMove } from '../../chess/history';
import { type Move, moveTo, NULL_MOVE } from '../../chess/move';
import { opposite } from '../../chess/piece';
import { scoreFor, WINNING_LEAD } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';
import { settledGain } from './facts/gains';
import { LONGEST_COUNTED_MATE } from './facts/mates';
import { exchangeGainOf } from './material';
import type { Evidence, Probe } from './reason';
import { attackerPlies, branchOf, firstIndex, type Ply, type Sequence, sequenceOf } from './sequence';
import { isForcing, movesOf } from './step';

/** In plies. A shorter line seldom shows what a move wins, and that it stays won. */
const SHORTEST_LINE = 12;
const SHORTEST_WINNING_LINE = 14;

const MOST_EXTENSIONS = 3;
const EXTENSION_NODES = 5000;
const TEST_NODES = 24_000;
const OPINION_NODES = 40_000;

/** The share of the punishment that a plainer reply must keep. */
const NEARLY_AS_GOOD = 0.75;

/** The attacker's moves that are checked for an offer which the defender declines. */
const OFFERING_MOVES = 4;

/** Small searches from one position, whose scores count for one side or the other. */
export class Inquiry {
  private readonly opinions = new Map<Sequence, Sequence>();

  constructor(
    /** Up to the position before the move. */
    readonly history: History,
    private readonly probe: Probe,
  ) {}

  /** The best line after the moves, which may pass. `allows` limits its first move. Absent where there is none. */
  async after(
    moves: readonly Move[],
    allows?: (move: Move) => boolean,
    nodes = TEST_NODES,
  ): Promise<EngineLine | undefined> {
    const history = moves.reduce(withMove, this.history);
    const legal = currentPosition(history).legalMoves();
    const searchMoves = allows && legal.filter(allows);
    if ((searchMoves ?? legal).length === 0) return undefined;
    const line = await this.probe({ history, nodes, searchMoves });
    // Some engines do not heed a list of moves.
    return !searchMoves || searchMoves.some((move) => move === line?.moves[0]) ? line : undefined;
  }

  /** The sequence searched anew after its first `kept` plies, with the score that this gives. */
  async branch(
    sequence: Sequence,
    kept: number,
    allows?: (move: Move) => boolean,
    nodes?: number,
  ): Promise<Sequence | undefined> {
    const line = await this.after(movesOf(sequence.plies.slice(0, kept)), allows, nodes);
    if (!line) return undefined;
    const score = scoreFor(sequence.attacker, line.score);
    // A mate counts from the start of the sequence.
    const earlier = attackerPlies(sequence).filter(({ index }) => index < kept).length;
    const total = 'mate' in score && score.mate > 0 ? { mate: score.mate + earlier } : score;
    return branchOf(sequence, kept, { score: scoreFor(sequence.attacker, total), moves: line.moves });
  }

  /** The line searched anew after the attacker's first move. What the two do not share is the engine's whim. */
  async secondOpinion(sequence: Sequence): Promise<Sequence> {
    const known = this.opinions.get(sequence);
    if (known) return known;
    const found = await this.branch(sequence, firstIndex(sequence) + 1, undefined, OPINION_NODES);
    const opinion = found ? await extended(found, this) : sequence;
    this.opinions.set(sequence, opinion);
    return opinion;
  }

  /** What the side that made the last of the moves would do if the other passed. */
  async threatAfter(moves: readonly Move[]): Promise<Sequence | undefined> {
    const position = currentPosition(this.history).playAll(moves);
    const line = position.inCheck ? undefined : await this.after([...moves, NULL_MOVE]);
    return line?.moves.length
      ? sequenceOf('misses', position.play(NULL_MOVE), opposite(position.turn), line)
      : undefined;
  }
}

/** In centipawns: how far two small searches of equally good moves may differ. */
export const marginAt = (lead: number): number => 35 + Math.abs(lead) / 8;

/** The sequence with another's moves. */
export const rescored = (sequence: Sequence, { score, lead }: Sequence): Sequence => ({ ...sequence, score, lead });

/** Engines cut their lines anywhere. This searches on until one is long enough to judge by. */
export async function extended(sequence: Sequence, inquiry: Inquiry): Promise<Sequence> {
  const { score } = sequence;
  const isShortMate = 'mate' in score && Math.abs(score.mate) <= LONGEST_COUNTED_MATE;
  const wanted = isShortMate
    ? 2 * Math.abs(score.mate) + 1
    : sequence.lead >= WINNING_LEAD
      ? SHORTEST_WINNING_LINE
      : SHORTEST_LINE;
  let current = sequence;
  for (let round = 0; round < MOST_EXTENSIONS && current.plies.length < wanted; round++) {
    const rest = await inquiry.after(movesOf(current.plies), undefined, EXTENSION_NODES);
    if (!rest?.moves.length) break;
    current = branchOf(current, current.plies.length, { score, moves: rest.moves });
  }
  return current;
}

/** Whether taking the man of this ply gets mated, or wins nothing. Else it only counts for less with the engine. */
const failsOutright = (taken: Sequence, { index, gain }: Ply): boolean =>
  'mate' in taken.score || settledGain(taken, index + 2) >= gain;

/**
 * An engine declines a sacrifice, or puts off taking back, where a player would take. If taking is as good, the line
 * now takes. If not, it records why.
 */
async function withNaturalDefence(sequence: Sequence, inquiry: Inquiry): Promise<Sequence> {
  let current = await extended(sequence, inquiry);
  if ('mate' in current.score) return current;
  for (let order = 0; order < OFFERING_MOVES; order++) {
    const ply = attackerPlies(current)[order];
    if (!ply) break;
    const { index, after, to, captured } = ply;
    const takes = (move: Move): boolean => moveTo(move) === to && exchangeGainOf(after, move) >= (captured ? 0 : 1);
    const isNatural = current.plies[index + 1]?.to === to || (order > 1 && !captured);
    const taken = isNatural ? undefined : await inquiry.branch(current, index + 1, takes);
    if (taken && taken.lead <= current.lead + marginAt(current.lead) && !('mate' in taken.score))
      current = await extended(rescored(taken, current), inquiry);
    else if (taken && failsOutright(taken, ply))
      current = { ...current, declined: [...(current.declined ?? []), { offer: index, taken }] };
  }
  return current;
}

export interface Lines {
  /** Starts with the move. */
  readonly allowed: Sequence;
  /** Starts with the best move. */
  readonly missed: Sequence;
}

/** The lines as they are given. */
export function linesOf({ history, move, before, after, previous }: Omit<Evidence, 'write'>): Lines {
  const start = currentPosition(history);
  const punishment = { score: after.score, moves: [move, ...after.moves] };
  const lastPly =
    previous && sequenceOf('misses', previous.before, start.turn, { ...before, moves: [previous.move] }).plies[0];
  return {
    allowed: sequenceOf('allows', start, opposite(start.turn), punishment),
    missed: { ...sequenceOf('misses', start, start.turn, before), previous: lastPly },
  };
}

export async function plainLines({ allowed, missed }: Lines, inquiry: Inquiry): Promise<Lines> {
  const [, reply] = allowed.plies;
  const position = (allowed.plies[0] as Ply).after;
  // An engine often has a subtler way than to take what hangs, or to take with check.
  const isPlain = (move: Move): boolean =>
    position.isCapture(move) &&
    exchangeGainOf(position, move) >= (reply && isForcing(reply) ? 2 : position.play(move).inCheck ? -2 : 1);
  const isSubtle = reply && !isPlain(reply.move) && !('mate' in allowed.score);
  const plainer = isSubtle ? await inquiry.branch(allowed, 1, isPlain) : undefined;
  const isEnough = plainer && plainer.lead + missed.lead >= NEARLY_AS_GOOD * (allowed.lead + missed.lead);
  return {
    allowed: await withNaturalDefence(isEnough ? rescored(plainer, allowed) : allowed, inquiry),
    missed: await withNaturalDefence(missed, inquiry),
  };
}
