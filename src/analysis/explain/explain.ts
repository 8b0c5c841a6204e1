// Why a move is bad. Each motif is looked for in what the move allows and in what it misses, and the one that explains
// the most in the fewest moves is given.
import { currentPosition, type History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { arrowOf, type Claim, type Finding, heaviest, sentenceOf, shapesOf } from './claim';
import { allowedSequence, forcingSequence, holdsTo, missedSequence, plainerReply, retraced, shownPart } from './lines';
import { exchangeGainOf } from './material';
import { findDraw } from './motifs/draws';
import {
  findBreakthrough,
  findLiquidation,
  findOpposition,
  findRunaway,
  findWrongBishop,
  resultChange,
} from './motifs/endings';
import { DISTANT_MATE_WEIGHT, findMate } from './motifs/mates';
import { findDilemma } from './motifs/natural-defence';
import { describePosition, offeredTrade } from './motifs/positional';
import {
  findDiscoveredCheck,
  findKingAttack,
  findMateThreat,
  findPattern,
  findPromotionThreat,
  findThreat,
} from './motifs/threats';
import { findWinnings, relevance } from './motifs/winnings';
import type { Evidence, Probe, Reason, ReasonKind } from './reason';
import { movesOf, type Sequence } from './sequence';

export interface Explanation {
  readonly reason: Reason;
  /** What to play instead, up to where its point is made. Never empty. */
  readonly better: readonly Move[];
}

/** With a finding of this weight in hand, nothing more is searched for. */
const CONVINCING_WEIGHT = 0.42;

/** A missed pattern of less weight leads to no advantage, and says less than a trade that the move itself offers. */
const FAINT_WEIGHT = 0.25;

/** These say what the result is by themselves. */
const FINAL_KINDS: readonly ReasonKind[] = ['mate', 'back-rank', 'stalemate', 'perpetual-check', 'repetition'];

/** Why a move that has a verdict is bad. Its probes are made one after another. */
export async function explainError(evidence: Evidence, probe: Probe): Promise<Explanation> {
  const missed = await missedSequence(evidence, probe);
  const claim = await claimAgainst(evidence, missed, probe);
  const { kind, direction, plies, pointers } = claim;
  const sentence = sentenceOf(claim, evidence.write);
  const text = sentence.charAt(0).toUpperCase() + sentence.slice(1);
  const line = movesOf(plies);
  const endsAtPoint = direction === 'misses' && !claim.tail;
  const better = endsAtPoint
    ? line
    : movesOf(shownPart(evidence.history, missed, direction === 'misses' ? line.length : 1));
  return { reason: { kind, direction, text, line, shapes: shapesOf(pointers, direction) }, better };
}

/** What there is to say against the move. */
export async function claimAgainst(evidence: Evidence, missed: Sequence, probe: Probe): Promise<Claim> {
  const { history, move, after } = evidence;
  const position = currentPosition(history).play(move);
  const captures = position
    .legalMoves()
    .filter((each) => position.isCapture(each) && exchangeGainOf(position, each) >= 0);
  const gifts = captures.filter((each) => exchangeGainOf(position, each) >= 2);
  let allowed = await allowedSequence(evidence, (await plainerReply(evidence, gifts, probe)) ?? after, probe);

  let finding = heaviest([
    await findForced(history, allowed, missed, probe),
    await findForced(history, missed, allowed, probe),
    findWrongBishop(missed, allowed),
    findLiquidation(missed, allowed),
  ]);
  const isOpen = (): boolean => (finding?.weight ?? 0) < CONVINCING_WEIGHT;
  const forcing = isOpen() ? await forcingSequence(evidence, allowed, probe) : undefined;
  if (forcing) {
    allowed = forcing;
    finding = heaviest([finding, await findForced(history, allowed, missed, probe)]);
  }
  finding = heaviest([finding, await findPressure(evidence, allowed, missed, isOpen() ? probe : undefined)]);
  finding = heaviest([finding, await findPressure(evidence, missed, allowed, isOpen() ? probe : undefined)]);
  const reply = isOpen() && gifts.length === 0 ? await plainerReply(evidence, captures, probe) : undefined;
  const plainer = reply && (await allowedSequence(evidence, reply, probe));
  if (plainer) finding = heaviest([finding, await findForced(history, plainer, missed, probe)]);
  // A line's later moves are guesses, and searching them again often brings the point to light.
  const [main, other] = missed.lead > allowed.lead ? [missed, allowed] : [allowed, missed];
  finding ??= await findForced(history, await retraced(history, main, probe), other, probe);

  const change = resultChange(missed, allowed);
  if (finding && !change) {
    const isFaint =
      finding.direction === 'misses' && finding.weight < FAINT_WEIGHT && !FINAL_KINDS.includes(finding.kind);
    return (isFaint ? offeredTrade(plainer ?? allowed, missed) : undefined) ?? finding;
  }
  if (finding && change && finding.weight > DISTANT_MATE_WEIGHT) {
    return FINAL_KINDS.includes(finding.kind)
      ? finding
      : { ...finding, upshot: `A ${change[0]} becomes a ${change[1]}.` };
  }
  const plies = shownPart(history, allowed, 2);
  const line = { direction: 'allows', plies, pointers: plies.slice(1, 2).map(arrowOf) } as const;
  if (change) return { ...line, kind: 'ending', words: `turns a ${change[0]} into a ${change[1]}` };
  const words = plies.length > 1 ? 'allows a strong continuation' : 'ends the game';
  return describePosition(missed, allowed, plainer) ?? { ...line, kind: 'evaluation', words };
}

/** What a sequence achieves by force, and the `other` does not. */
async function findForced(
  history: History,
  sequence: Sequence,
  other: Sequence,
  probe: Probe,
): Promise<Finding | undefined> {
  return heaviest([
    findMate(sequence),
    findDraw(history, sequence),
    await findSureWinnings(history, sequence, other, probe),
    findBreakthrough(sequence),
    findRunaway(sequence, other),
    await findOpposition(sequence, probe),
  ]);
}

/** Material that is won late in a line may be won only against a poor defence. Then the line is searched again. */
async function findSureWinnings(
  history: History,
  sequence: Sequence,
  other: Sequence,
  probe: Probe,
): Promise<Finding | undefined> {
  const isSure = async (finding: Finding | undefined, { plies }: Sequence): Promise<boolean> => {
    const isOwnLine = finding?.plies.every(({ move }, index) => move === plies[index]?.move);
    return !finding || !isOwnLine || finding.plies.length <= 3 || holdsTo(history, sequence, finding.plies, probe);
  };
  const finding = await findWinnings(history, sequence, other, probe);
  if (await isSure(finding, sequence)) return finding;
  const second = await retraced(history, sequence, probe);
  const again = await findWinnings(history, second, other, probe);
  return (await isSure(again, second)) ? again : undefined;
}

/** What a sequence threatens. Without a `probe`, only what shows with no search. */
async function findPressure(
  { history, write }: Evidence,
  sequence: Sequence,
  other: Sequence,
  probe: Probe | undefined,
): Promise<Finding | undefined> {
  let finding = heaviest([
    findMateThreat(sequence, write),
    findPromotionThreat(sequence, other),
    findDiscoveredCheck(sequence, other),
    findKingAttack(sequence),
    findPattern(sequence),
  ]);
  if (probe && (finding?.weight ?? 0) < CONVINCING_WEIGHT) {
    finding = heaviest([
      finding,
      (await findDilemma(history, sequence, probe)) ?? (await findThreat(sequence, write, probe)),
    ]);
  }
  return finding && { ...finding, weight: finding.weight * relevance(sequence, other) };
}
