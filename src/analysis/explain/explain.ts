// Why a move is bad. Each motif is looked for in what the move allows and in what it misses, and the one that explains
// the most in the fewest moves is given.
import { currentPosition, type History, withMove } from '../../chess/history';
import type { Move } from '../../chess/move';
import { opposite } from '../../chess/piece';
import { clampedCentipawns, scoreFor } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';
import type { Brush, Shape } from '../../pgn/commands';
import { bestCapture, exchangeGainOf } from './material';
import { findDraw, firstRepeat } from './motifs/draws';
import {
  findBreakthrough,
  findLiquidation,
  findOpposition,
  findRunaway,
  findWrongBishop,
  resultChange,
} from './motifs/endings';
import { findMate, LONGEST_COUNTED_MATE } from './motifs/mates';
import { describePosition } from './motifs/positional';
import { findDiscoveredCheck, findKingAttack, findMateThreat, findPromotionThreat, findThreat } from './motifs/threats';
import { findWinnings, relevance } from './motifs/winnings';
import type { Evidence, LineWriter, Probe, Reason, ReasonKind } from './reason';
import {
  arrowOf,
  type Claim,
  type Finding,
  firstIndex,
  type Ply,
  type Pointer,
  type Sequence,
  sequenceOf,
} from './sequence';

export interface Explanation {
  readonly reason: Reason;
  /** What to play instead, up to where its point is made. Never empty. */
  readonly better: readonly Move[];
}

/** In plies. A shorter line seldom shows what a move wins, and that it stays won. */
const SHORTEST_LINE = 9;
const MOST_EXTENSIONS = 3;
const EXTENSION_NODES = 5000;
const CAPTURE_NODES = 15_000;

/** The share of the punishment that a plainer reply must keep. */
const NEARLY_AS_GOOD = 0.7;

/** In plies, for a line that makes no point of its own. */
const SHOWN_PLIES = 4;

/** A finding of less weight is not the point of the move. */
const LEAST_WEIGHT = 0.15;

/** With a finding of this weight in hand, threats are not searched for. */
const CONVINCING_WEIGHT = 0.45;

/** These say what the result is by themselves. */
const FINAL_KINDS: ReadonlySet<ReasonKind> = new Set([
  'mate',
  'back-rank',
  'stalemate',
  'perpetual-check',
  'repetition',
]);

/** Why a move that has a verdict is bad. Its probes are made one after another. */
export async function explainError(evidence: Evidence, probe: Probe): Promise<Explanation> {
  const { history, write } = evidence;
  const missed = await missedSequence(evidence, probe);
  const claim = await claimAgainst(evidence, missed, probe);
  const { kind, way, plies, pointers } = claim;
  const line = plies.map(({ move }) => move);
  const sentence = sentenceOf(claim, write);
  const text = sentence.charAt(0).toUpperCase() + sentence.slice(1);
  const reason = { kind, way, text, line, shapes: shapesOf(pointers, way === 'allows' ? 'red' : 'green') };
  const better =
    way === 'misses' && !claim.tail ? plies : shownPart(history, missed, way === 'misses' ? plies.length : 0);
  return { reason, better: better.map(({ move }) => move) };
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
async function plainerReply(
  { history, move, before, after }: Evidence,
  captures: readonly Move[],
  probe: Probe,
): Promise<EngineLine | undefined> {
  if (captures.length === 0 || captures.some((capture) => capture === after.moves[0]) || 'mate' in after.score)
    return undefined;
  const reached = withMove(history, move);
  const line = await probe({ history: reached, nodes: CAPTURE_NODES, searchMoves: captures });
  const leadIn = ({ score }: EngineLine): number => clampedCentipawns(scoreFor(currentPosition(reached).turn, score));
  const isEnough = line && leadIn(line) - leadIn(before) >= NEARLY_AS_GOOD * (leadIn(after) - leadIn(before));
  return isEnough ? { score: after.score, moves: line.moves } : undefined;
}

/** Engines cut their lines anywhere. This searches on until one is long enough to judge by. */
async function extended(history: History, { score, moves: given }: EngineLine, probe: Probe): Promise<EngineLine> {
  const isShortMate = 'mate' in score && Math.abs(score.mate) <= LONGEST_COUNTED_MATE;
  const wanted = isShortMate ? 2 * Math.abs(score.mate) : SHORTEST_LINE;
  let moves = given;
  for (let round = 0; round < MOST_EXTENSIONS && moves.length < wanted; round++) {
    const reached = moves.reduce(withMove, history);
    if (currentPosition(reached).legalMoves().length === 0) break;
    const rest = await probe({ history: reached, nodes: EXTENSION_NODES });
    if (!rest?.moves.length) break;
    moves = [...moves, ...rest.moves];
  }
  return { score, moves };
}

const heaviest = (findings: readonly (Finding | undefined)[]): Finding | undefined =>
  findings.reduce((best, each) => (each && each.weight > (best?.weight ?? LEAST_WEIGHT) ? each : best), undefined);

/** What a sequence achieves by force, and the `other` does not. */
async function findOutcomes(
  history: History,
  sequence: Sequence,
  other: Sequence,
  probe: Probe,
): Promise<(Finding | undefined)[]> {
  return [
    findMate(sequence),
    findDraw(history, sequence),
    await findWinnings(history, sequence, other, probe),
    findBreakthrough(sequence),
    findRunaway(sequence, other),
    await findOpposition(sequence, probe),
  ];
}

/** The best finding in either sequence. */
async function findReason(
  { history, write }: Evidence,
  missed: Sequence,
  allowed: Sequence,
  probe: Probe,
): Promise<Finding | undefined> {
  const findings = [
    ...(await findOutcomes(history, allowed, missed, probe)),
    ...(await findOutcomes(history, missed, allowed, probe)),
    findWrongBishop(missed, allowed),
    findLiquidation(missed, allowed),
  ];
  for (const [sequence, other] of [
    [allowed, missed],
    [missed, allowed],
  ] as const) {
    const threat = heaviest([
      findMateThreat(sequence, write),
      findPromotionThreat(sequence, other),
      findDiscoveredCheck(sequence, other),
      findKingAttack(sequence),
      isConvincing(heaviest(findings)) ? undefined : await findThreat(sequence, write, probe),
    ]);
    findings.push(threat && { ...threat, weight: threat.weight * relevance(sequence, other) });
  }
  return heaviest(findings);
}

const isConvincing = (finding: Finding | undefined): boolean => (finding?.weight ?? 0) >= CONVINCING_WEIGHT;

/** What there is to say against the move. */
export async function claimAgainst(evidence: Evidence, missed: Sequence, probe: Probe): Promise<Claim> {
  const { history, move, after } = evidence;
  const position = currentPosition(history).play(move);
  const captures = position
    .legalMoves()
    .filter((each) => position.isCapture(each) && exchangeGainOf(position, each) >= 0);
  const gifts = captures.filter((each) => exchangeGainOf(position, each) >= 2);
  const allowed = await allowedSequence(evidence, (await plainerReply(evidence, gifts, probe)) ?? after, probe);
  let finding = await findReason(evidence, missed, allowed, probe);
  const reply = isConvincing(finding) || gifts.length > 0 ? undefined : await plainerReply(evidence, captures, probe);
  const plainer = reply && (await allowedSequence(evidence, reply, probe));
  if (plainer) finding = heaviest([finding, ...(await findOutcomes(history, plainer, missed, probe))]);

  const change = resultChange(missed, allowed);
  if (finding) {
    const saysResult = FINAL_KINDS.has(finding.kind) || !change;
    return saysResult ? finding : { ...finding, upshot: `A ${change[0]} becomes a ${change[1]}.` };
  }
  const plies = shownPart(history, allowed, 2);
  const line = { way: 'allows', plies, pointers: plies.slice(1, 2).map(arrowOf) } as const;
  if (change) return { ...line, kind: 'ending', words: `turns a ${change[0]} into a ${change[1]}` };
  const words = plies.length > 1 ? 'allows a strong continuation' : 'ends the game';
  return describePosition(missed, allowed, plainer) ?? { ...line, kind: 'evaluation', words };
}

/** A few plies, and at least so many, up to where nothing is about to be taken. A perpetual check ends where it repeats. */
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

/** The claim's words and its moves, with a full stop. */
export function sentenceOf({ way, words, tail, upshot, plies }: Claim, write: LineWriter): string {
  const shown = plies.slice(firstIndex({ way }));
  const [first] = shown;
  const moves =
    first &&
    write(
      first.before,
      shown.map(({ move }) => move),
    );
  const sentence = !moves ? words : tail ? `${words} ${moves}, ${tail}` : `${words}: ${moves}`;
  return upshot ? `${sentence}. ${upshot}` : `${sentence}.`;
}

export function shapesOf(pointers: readonly Pointer[], brush: Brush): Shape[] {
  const distinct = new Map(
    pointers.map(([from, to]) => [`${from} ${to}`, to === undefined ? { brush, from } : { brush, from, to }]),
  );
  return [...distinct.values()];
}
