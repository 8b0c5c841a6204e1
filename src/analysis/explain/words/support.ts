import { WINNING_LEAD } from '../../../chess/score';
import { listOf } from '../../../text/words';
import type { Cause } from '../causes/cause';
import { ideaAt, keyPlyOf } from '../causes/ideas';
import { isPunished } from '../causes/quiet';
import { isForceful, isSlight } from '../causes/telling';
import { isConclusive, isDecisive, ranked } from '../choice';
import type { Inquiry, Lines } from '../evidence';
import type { LineWriter } from '../reason';
import type { Ply } from '../sequence';
import { describeIdea } from './quiet';
import { describeAchievement, describeAllowed, written } from './sentences';

export interface Support {
  /** With the better move as its subject. */
  readonly purpose?: string;
  /** With the move itself as its subject. */
  readonly besides?: string;
}

/** What the better move does, where it is more than to avoid the loss, or where the loss is too small to say it all. */
async function purposeOf(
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
  const idea = await ideaAt(missed.plies[0] as Ply, missed, allowed, inquiry);
  return idea.plan || !idea.effects.every(isSlight) ? listOf(describeIdea(idea, write)) || undefined : undefined;
}

/** What supports the main cause: the aim of the better move, or the punishment that comes on top of a missed chance. */
export async function supportOf(
  main: Cause,
  others: readonly Cause[],
  lines: Lines,
  inquiry: Inquiry,
  write: LineWriter,
): Promise<Support> {
  const purpose = await purposeOf(main, others, lines, inquiry, write);
  const { allowed, missed } = lines;
  if (
    main.sequence.direction === 'allows' ||
    !isPunished(lines) ||
    missed.lead >= WINNING_LEAD ||
    main.means?.kind === 'hanging'
  )
    return { purpose };
  const cause = ranked(others).find(({ sequence }) => sequence.direction === 'allows');
  if (cause) return { purpose, besides: describeAllowed(cause, write) };
  const key = keyPlyOf(allowed, missed);
  const idea = key && (await ideaAt(key, allowed, missed, inquiry));
  const deeds = idea && (idea.plan || idea.effects.some(isForceful)) && listOf(describeIdea(idea, write, true));
  return { purpose, besides: deeds ? `allows ${written(idea.plies.slice(1), write)}, which ${deeds}` : undefined };
}
