// What a comment adds to its main cause: the purpose of the better move, and a second point.

import { WINNING_LEAD } from '../../chess/score';
import type { Cause } from './causes/cause';
import { isConclusive, isDecisive, ranked } from './causes/choice';
import { consequenceOf } from './causes/consequences';
import { ideaIn } from './causes/ideas';
import { kingDrivenBy, mateThreatBy } from './causes/pressure';
import { isPunished } from './causes/quiet';
import type { Inquiry, Lines } from './evidence';
import type { LineWriter } from './reason';
import { describeFall, describeIdea, describeReply } from './words/quiet';
import { describeAchievement, describeAllowed } from './words/sentences';
import { describeThreat } from './words/tactics';

/** What the better move does, where it is more than to avoid the loss, or where the loss is too small to say it all. */
export async function purposeOf(
  main: Cause,
  others: readonly Cause[],
  { allowed, missed }: Lines,
  inquiry: Inquiry,
  write: LineWriter,
): Promise<string | undefined> {
  const isAllowed = main.sequence.direction === 'allows';
  const support = ranked(others).find((cause) => cause.sequence.direction === 'misses' && isConclusive(cause));
  if (isAllowed && support) return describeAchievement(support, write);
  const isUnnamed = main.outcome.kind === 'material' && !main.means && !main.refutation;
  if (isAllowed ? isDecisive(main) : !isUnnamed) return undefined;
  const idea = await ideaIn(missed, allowed, inquiry);
  if (!idea || idea.weight < 2) return undefined;
  return describeIdea(isAllowed ? idea : { ...idea, consequence: undefined }, write) || undefined;
}

/** What a pattern that wins nothing at once comes to, or the punishment that comes on top of a missed chance. */
export async function secondPointOf(
  { sequence, outcome, means, plies }: Cause,
  others: readonly Cause[],
  lines: Lines,
  inquiry: Inquiry,
  write: LineWriter,
): Promise<string | undefined> {
  const { allowed, missed } = lines;
  const isAllowed = sequence.direction === 'allows';
  const isSmall = outcome.kind === 'material' ? outcome.size < 2 : missed.lead === 0;
  const isTurned = allowed.lead >= WINNING_LEAD / 2 && (isSmall || missed.lead >= WINNING_LEAD);
  if (!isAllowed && outcome.kind !== 'mate' && (means?.kind !== 'hanging' || isSmall)) {
    const isHurt = isTurned || isPunished(lines);
    const cause = ranked(others).find((each) => each.sequence.direction === 'allows');
    if (cause && (isHurt || (isDecisive(cause) && allowed.lead > 0)))
      return `It also ${describeAllowed(cause, write)}.`;
    const reply = isHurt ? await ideaIn(allowed, missed, inquiry) : undefined;
    if (reply && reply.weight >= (isSmall ? 2 : 3)) return `It also allows ${describeReply(reply, write)}.`;
  }
  if (
    isAllowed &&
    outcome.kind === 'material' &&
    isSmall &&
    plies.some((ply) => ply.mover === allowed.attacker && kingDrivenBy(ply, sequence))
  )
    return 'The king is driven out, and can no longer castle.';
  const isUnsaid =
    isAllowed && outcome.kind === 'material' && means?.kind !== 'mating-attack' && means?.kind !== 'back-rank';
  const [, reply, next] = plies;
  const mate = isUnsaid && reply && next && !reply.captured ? mateThreatBy(reply, sequence) : undefined;
  if (mate) return `The first of these moves threatens ${describeThreat(mate, write)}.`;
  if (!['pressure', 'threat', 'king-attack'].includes(outcome.kind)) return undefined;
  const fall = await (isAllowed ? consequenceOf(allowed, missed, inquiry) : consequenceOf(missed, allowed, inquiry));
  if (fall?.kind !== 'material' || (fall.size < 2 && outcome.kind !== 'pressure')) return undefined;
  return `${isAllowed ? 'That costs' : 'It would have won'} ${describeFall(fall)}.`;
}
