// Why a move is bad: evidence -> facts -> causes -> choice -> words and shapes.

import type { History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { WINNING_LEAD } from '../../chess/score';
import { VALUES } from '../../chess/values';
import type { Cause } from './causes/cause';
import { isConclusive, isDecisive, ranked } from './causes/choice';
import { forcedCauses, originOf } from './causes/forced';
import { ideaIn, shownBy } from './causes/ideas';
import { pressureCauses } from './causes/pressure';
import { type QuietCause, quietCause } from './causes/quiet';
import { throughCounterplay } from './causes/side-lines';
import { Inquiry, type Lines, linesOf, plainLines } from './evidence';
import { combinationMotifs } from './facts/combination';
import { resultChange } from './facts/endings';
import { kindOf, kindsOf, motifOf, quietKindOf } from './kinds';
import { bestCapture, type Trade, worthOf } from './material';
import { type Evidence, isTactical, type LineWriter, type Probe, type Reason, type ReasonKind } from './reason';
import { firstIndex, firstRepeat, type Ply, type Sequence } from './sequence';
import { arrowOf, ideaPointers, pointersFor, pointersOf, shapesOf } from './shapes';
import { isForcing, movesOf } from './step';
import { purposeOf, secondPointOf } from './support';
import { describeQuiet } from './words/quiet';
import { describeCause, describeStakes, type Wording, written } from './words/sentences';

export interface Explanation {
  readonly reason: Reason;
  /** What to play instead, up to where its point is made. Never empty. */
  readonly better: readonly Move[];
}

/** In plies, for a line that makes no point of its own. */
const SHOWN_PLIES = 4;

/** In centipawns. With less, the patterns in a line are seldom what it is about. */
const DECISIVE_LEAD = 140;

/** These say what the result is by themselves. */
const FINAL_KINDS: readonly ReasonKind[] = ['mate', 'back-rank', 'stalemate', 'perpetual-check', 'repetition'];

/** Why a move that has a verdict is bad. Its probes are made one after another. */
export async function explainError(evidence: Evidence, probe: Probe): Promise<Explanation> {
  const { history, write } = evidence;
  const inquiry = new Inquiry(history, probe);
  const lines = await plainLines(linesOf(evidence), inquiry);
  const { main, others } = await causesOf(lines, inquiry);
  const missed = ranked([...(main ? [main] : []), ...others]).find(({ sequence }) => sequence.direction === 'misses');
  const reason =
    main && !(await isQuietWin(main, lines, inquiry))
      ? await tacticalReason(main, others, lines, inquiry, write)
      : quietReason(await quietCause(lines, inquiry), lines, write);
  const endsAtPoint = missed && isConclusive(missed);
  const better = endsAtPoint ? missed.plies : shownPart(history, lines.missed, missed?.plies.length ?? 1);
  return { reason: { ...reason, motifs: motifsOf(reason, others, lines) }, better: movesOf(better) };
}

/** Material that a quiet reply wins by no motif is best explained by what that reply does. */
async function isQuietWin(
  { sequence, outcome, means, refutation, plies }: Cause,
  { allowed, missed }: Lines,
  inquiry: Inquiry,
): Promise<boolean> {
  const isUnnamed = outcome.kind === 'material' && !means && !refutation && sequence.direction === 'allows';
  if (!isUnnamed || outcome.trade.won.includes('queen') || plies.slice(1, 2).some(isForcing)) return false;
  const { consequence, deeds = [] } = (await ideaIn(allowed, missed, inquiry)) ?? {};
  return consequence?.kind === 'material' && consequence.size >= outcome.size && deeds.length > 0;
}

/** The reason's own kinds, and those of each line in which a side gets the upper hand by force. */
function motifsOf(
  { kind: own, motifs = [], direction }: Reason,
  others: readonly Cause[],
  { allowed, missed }: Lines,
): ReasonKind[] {
  const isOneSided = (line: Sequence): boolean =>
    line.lead >= (isTactical(own) ? DECISIVE_LEAD : WINNING_LEAD) && (line.direction === direction || line === allowed);
  const found = [allowed, missed]
    .filter(isOneSided)
    .flatMap(combinationMotifs)
    .filter(({ payoff }) => payoff !== undefined || isTactical(own))
    .map(({ kind }) => kind);
  const zugzwang = others.some(({ outcome }) => outcome.kind === 'zugzwang' || outcome.kind === 'opposition');
  return [...new Set([...motifs, ...found, ...(zugzwang ? (['zugzwang'] as const) : [])])];
}

/** What one line has and the other lacks. There is no `main` cause where none accounts for the loss. */
export async function causesOf(
  { allowed, missed }: Lines,
  inquiry: Inquiry,
): Promise<{ main?: Cause; others: Cause[] }> {
  const causes = [...(await forcedCauses(allowed, missed, inquiry)), ...(await forcedCauses(missed, allowed, inquiry))];
  if (!isDecisive(ranked(causes)[0]))
    causes.push(...pressureCauses(allowed, missed), ...pressureCauses(missed, allowed));
  const [main] = ranked(causes);
  const others = causes.filter((cause) => cause !== main);
  if (!main) return { others };
  const origin = main.sequence.direction === 'allows' ? await originOf(main, inquiry) : undefined;
  return { main: { ...main, origin, plies: await throughCounterplay(main, inquiry) }, others };
}

function wordsOf(
  { text, fault, purpose, proof = '' }: Wording,
  { missed }: Lines,
  write: LineWriter,
): Pick<Reason, 'text' | 'note'> {
  const best = written(missed.plies.slice(0, 1), write).replace(/^\d+\.+ /, '');
  return { text, note: `${fault} ${best} was best.${purpose ? ` It ${purpose}.` : ''}${proof}`.trimStart() };
}

const materialOf = (trade?: Trade): Pick<Reason, 'material'> =>
  trade && worthOf(trade) > 0 ? { material: worthOf(trade) } : {};

async function tacticalReason(
  main: Cause,
  others: readonly Cause[],
  lines: Lines,
  inquiry: Inquiry,
  write: LineWriter,
): Promise<Reason> {
  const purpose = await purposeOf(main, others, lines, inquiry, write);
  const besides = await secondPointOf(main, others, lines, inquiry, write);
  const { sequence, outcome, plies } = main;
  const { direction } = sequence;
  const kind = kindOf(main);
  const isFinal = FINAL_KINDS.includes(kind) || outcome.kind === 'pawn-ending';
  const named = outcome.kind === 'material' ? outcome.size : outcome.kind === 'promotion' ? VALUES.queen : 0;
  const own = describeCause(main, write);
  const also = (besides ? ` ${besides}` : '') + (isFinal ? '' : describeStakes(lines, named));
  const wording = { purpose, ...own, text: own.text + also, fault: own.fault + also };
  return {
    kind,
    direction,
    ...wordsOf(wording, lines, write),
    line: movesOf(plies),
    shapes: shapesOf(pointersFor(main, firstIndex(sequence)), direction),
    motifs: kindsOf(main),
    ...materialOf(outcome.kind === 'material' ? outcome.trade : undefined),
  };
}

function quietReason(cause: QuietCause, lines: Lines, write: LineWriter): Reason {
  const { fault, reply, better, shown, isMissed, doomed } = cause;
  const direction = isMissed ? 'misses' : 'allows';
  const idea = isMissed ? better : reply;
  const plies = idea ? shownBy(idea) : shown;
  const fall = idea?.consequence?.kind === 'material' ? idea.consequence : undefined;
  const lost = doomed ? VALUES[doomed.role] : (fall?.size ?? 0);
  const named = quietKindOf(cause);
  const kind = named === 'evaluation' && resultChange(lines.missed, lines.allowed) ? 'ending' : named;
  const pointers = [
    ...(idea ? ideaPointers(idea) : plies.slice(1, 2).map(arrowOf)),
    ...(fault?.kind === 'concession' ? pointersOf(fault.concession) : []),
  ];
  return {
    kind,
    direction,
    ...wordsOf(describeQuiet(cause, write, describeStakes(lines, lost)), lines, write),
    line: movesOf(plies),
    shapes: shapesOf(pointers, direction),
    motifs: [kind, ...(idea?.deeds.flatMap(motifOf) ?? [])],
    ...materialOf(fall?.trade),
  };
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
