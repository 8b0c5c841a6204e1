// An engine declines a sacrifice, or leaves an attacked piece where it is, so its line hides the idea. A player would
// take, or step aside, and needs to see why that fails.
import { type History, withMove } from '../../../chess/history';
import { type Move, moveFrom, moveTo } from '../../../chess/move';
import { scoreFor } from '../../../chess/score';
import type { Claim, Finding } from '../claim';
import { gainsIn, spoilsOf } from '../gains';
import { isCheckmate, nameAt, passed, roleAt } from '../geometry';
import { bestCapture, cheapestCapture, exchangeGainOf, gainOn } from '../material';
import type { Probe } from '../reason';
import { attackerPlies, branchOf, movesOf, type Ply, type Sequence } from '../sequence';
import { findMate } from './mates';
import type { Tactic } from './patterns';
import { tacticBehind } from './tactics';

const DEFENCE_NODES = 10_000;

/** In moves. */
const LONGEST_MATE = 4;

/** In plies after the attacker's move. */
const LONGEST_REFUTATION = 6;

/** Why a natural defence fails. */
export interface Refutation extends Pick<Claim, 'kind' | 'plies' | 'pointers'> {
  /** "runs into a skewer of king and rook", "loses a knight". */
  readonly outcome: string;
  /** In pawns. A mate is worth more than any material. */
  readonly size: number;
  readonly tactic?: Tactic;
}

/** The first of the attacker's plies that leaves a man to be taken, where the line does not take him. */
export function declinedOffer(sequence: Sequence, within: number): Ply | undefined {
  const { plies } = sequence;
  const isRecapture = ({ index, to }: Ply): boolean => index >= 2 && plies[index - 1]?.to === to;
  return attackerPlies(sequence)
    .slice(0, 2)
    .find(
      (ply) =>
        ply.index < within && plies[ply.index + 1]?.to !== ply.to && !isRecapture(ply) && gainOn(ply.after, ply.to) > 0,
    );
}

/** What follows when the defender takes the offer. Material counts from ply `from`, and must come to `least` pawns. */
export function refuteTaking(
  history: History,
  sequence: Sequence,
  offer: Ply,
  from: number,
  least: number,
  probe: Probe,
): Promise<Refutation | undefined> {
  const capture = cheapestCapture(offer.after, offer.to);
  return refute(history, sequence, offer, capture === undefined ? [] : [capture], from, least, probe);
}

async function refute(
  history: History,
  sequence: Sequence,
  ply: Ply,
  defences: readonly Move[],
  from: number,
  least: number,
  probe: Probe,
): Promise<Refutation | undefined> {
  const reached = movesOf(sequence.plies.slice(0, ply.index + 1)).reduce(withMove, history);
  const line =
    defences.length > 0 ? await probe({ history: reached, nodes: DEFENCE_NODES, searchMoves: defences }) : undefined;
  if (!line || !defences.some((move) => move === line.moves[0])) return undefined;
  const tried = branchOf(sequence, ply.index + 1, line);
  const score = scoreFor(sequence.attacker, line.score);
  if ('mate' in score) {
    // The score counts from the defence, and the sequence from its start.
    const mate = score.mate + 1 + (ply.index >> 1);
    const found =
      score.mate > 0 && mate <= LONGEST_MATE && findMate({ ...tried, score: scoreFor(sequence.attacker, { mate }) });
    if (!found || !isCheckmate((found.plies.at(-1) as Ply).after)) return undefined;
    const onBackRank = found.kind === 'back-rank';
    const outcome = `runs into ${onBackRank ? 'a back-rank mate' : 'a mating attack'}`;
    return {
      kind: onBackRank ? 'back-rank' : 'mating-attack',
      outcome,
      size: Infinity,
      plies: found.plies,
      pointers: found.pointers,
    };
  }
  const gain = gainsIn(tried, from).find(({ size, plies }) => size >= least && plies.length > ply.index + 2);
  if (!gain || gain.plies.length > ply.index + 1 + LONGEST_REFUTATION) return undefined;
  const tactic = tacticBehind(tried, gain);
  if (tactic?.kind === 'promotion') return undefined;
  // That a defender is gone is plain from the moves.
  const pattern = tactic?.kind === 'removed-defender' || tactic?.kind === 'overloaded' ? undefined : tactic;
  const outcome = pattern ? `runs into ${pattern.name}` : `loses ${spoilsOf(tried, gain)}`;
  const pointers =
    tactic?.pointers ??
    attackerPlies({ ...tried, plies: gain.plies }).map(({ from: start, to }) => [start, to] as const);
  return { kind: pattern?.kind ?? 'material', outcome, size: gain.size, tactic, plies: gain.plies, pointers };
}

/** The attacker's first move offers a man who cannot be taken, or attacks a piece that cannot step aside. */
export async function findDilemma(history: History, sequence: Sequence, probe: Probe): Promise<Finding | undefined> {
  const { direction, plies } = sequence;
  const [ply] = attackerPlies(sequence);
  if (!ply) return undefined;
  const found = (words: string, refutation: Refutation | undefined): Finding | undefined => {
    if (!refutation) return undefined;
    const { kind, outcome, plies: shown, pointers } = refutation;
    return { kind, direction, words: `${direction} ${words} ${outcome}`, plies: shown, pointers, weight: 0.42 };
  };
  if (exchangeGainOf(ply.before, ply.move) < 0 && declinedOffer(sequence, ply.index + 1)) {
    return found(`a ${ply.role} sacrifice, where taking it`, await refuteTaking(history, sequence, ply, 0, 1, probe));
  }
  const { after, to } = ply;
  const waiting = passed(after);
  const threat = waiting && bestCapture(waiting)?.move;
  if (threat === undefined || moveFrom(threat) !== to || plies[ply.index + 1]?.to === to) return undefined;
  const target = moveTo(threat);
  if (roleAt(after, target) === 'pawn' || plies[ply.index + 1]?.from === target) return undefined;
  const retreats = after.legalMoves().filter((move) => moveFrom(move) === target);
  return found(
    `an attack on ${nameAt(after, target)}, where moving it`,
    await refute(history, sequence, ply, retreats, 0, 2, probe),
  );
}
