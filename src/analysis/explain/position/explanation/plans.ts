// A side's plan: what it does in its best line and in another good one, in whatever order.

import { currentPosition } from '../../../../chess/history';
import { isCastling, promotionOf } from '../../../../chess/move';
import { type Color, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { fileLetter, fileOf, makeSquare, type Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import { listOf } from '../../../../text/words';
import { isEnding } from '../../facts/endings';
import { distance, isPassedPawn, pawnName, rankFor, squaresOf } from '../../geometry';
import { exchangeGainOf, materialLead } from '../../material';
import { drawn } from '../../shapes';
import type { Step } from '../../step';
import { describePurpose, pushName } from '../../words/positional';
import { type Arrow, wingOf } from '../fact';
import { canBeAttacked, isInCentre } from '../king';
import { purposeOfBreak } from '../pawn-effects';
import { breakBy, filesApart, hasPawnOnFile, isOpenFile, isPawnGuarded, pawnsOf } from '../pawns';
import { isKingFree, isMinor, isOutpost, ringOf, undevelopedOf } from '../pieces';
import type { PositionEvidence } from './evidence';
import { leadOf, playsOf } from './lines';
import { LEAST_TRADING_LEAD } from './remarks';
import type { Statement } from './statement';

/** From the most to the least telling. */
// biome-ignore format: a list
const KINDS = [
  'passed-pawn', 'pawn-break', 'king-march', 'target', 'pawn-storm', 'trade', 'invasion', 'route', 'rook',
  'castling', 'development',
] as const;

/** Where something is about to be won or lost, nobody has time for these. */
const SLOW: readonly Plan['kind'][] = ['route', 'rook', 'castling', 'development'];

interface Plan {
  readonly kind: (typeof KINDS)[number];
  /** Equal for the same plan in two lines. */
  readonly id: string;
  /** To follow "to": "break with c4-c5". */
  readonly phrase: string;
  readonly arrows: readonly Arrow[];
}

/** In plies. Later moves of an engine's line are guesses. */
const HORIZON = { middlegame: 12, ending: 18 } as const;

/** In centipawns. A side that is so far behind has no plan worth the name. */
const LOST = 300;

/** In centipawns. */
const WON_ENDING = 200;
const PROMISING_ENDING = 100;

const MOST_PLANS = 2;

/** The moves of each man of `side`, up to his first capture, or for as long as he lives. */
function journeysOf(steps: readonly Step[], side: Color): Step[][] {
  const journeys: Step[][] = [];
  const open = new Map<Square, Step[] | undefined>();
  for (const step of steps) {
    if (step.mover !== side) continue;
    if (!open.has(step.from)) journeys.push([]);
    const journey = open.has(step.from) ? open.get(step.from) : journeys.at(-1);
    // What answers a check or takes something is forced by the line, and no plan.
    const isFree = !step.captured && !step.before.inCheck;
    if (isFree) journey?.push(step);
    open.delete(step.from);
    open.set(step.to, isFree ? journey : undefined);
  }
  return journeys;
}

function pawnPlan(
  start: Position,
  journey: readonly Step[],
  { mover, from }: Step,
  last: Step,
  steps: readonly Step[],
): Plan | undefined {
  const arrows = [[from, last.to] as const];
  if (isPassedPawn(start, from)) {
    const taker = steps.slice(steps.indexOf(last) + 1).find(({ to }) => to === last.to);
    const costs = taker?.captured && taker.role !== 'pawn' && steps[steps.indexOf(taker) + 1]?.to === last.to;
    const end =
      costs && exchangeGainOf(taker.before, taker.move) < 0
        ? ` until it costs ${sideName(taker.mover)} a ${taker.role}`
        : '';
    if (taker?.captured === 'pawn' && !end) return undefined;
    const phrase = `${promotionOf(last.move) && !taker ? 'promote' : 'push'} the passed ${fileLetter(from)}-pawn${end}`;
    return { kind: 'passed-pawn', id: '', phrase, arrows };
  }
  const lever = journey.find(
    (step) => breakBy(step.before, mover, step.from, step.to) && breakBy(start, mover, step.from, step.to),
  );
  const target = lever && breakBy(start, mover, lever.from, lever.to)?.target;
  if (lever && target !== undefined)
    return {
      kind: 'pawn-break',
      id: `${lever.to}`,
      phrase: `strike at ${makeSquare(target)} with ${pushName(lever.from, lever.to)}${describePurpose(purposeOfBreak(start, mover, from, target), mover, from)}`,
      arrows: [[from, lever.to]],
    };
  const enemy = opposite(mover);
  const isAtKing =
    !isInCentre(start, enemy) && canBeAttacked(start, enemy) && wingOf(from) === wingOf(start.kingSquare(enemy));
  if (journey.length < 2 || rankFor(mover, last.to) < 4) return undefined;
  if (isPassedPawn(last.after, last.to))
    return { kind: 'pawn-break', id: 'passer', phrase: `get a passed ${fileLetter(from)}-pawn and push it`, arrows };
  const phrase = `advance ${pawnName(from)} against the king`;
  return isAtKing ? { kind: 'pawn-storm', id: `${from}`, phrase, arrows } : undefined;
}

/** ", against the pawn on c7", for the enemy pawns among the squares that no pawn or king guards. */
function against(start: Position, side: Color, squares: readonly Square[]): string {
  const enemy = opposite(side);
  const weak = pawnsOf(start, enemy).filter(
    (pawn) =>
      squares.includes(pawn) && !isPawnGuarded(start, enemy, pawn) && distance(pawn, start.kingSquare(enemy)) > 1,
  );
  return weak.length > 0 ? ` against the pawn${weak.length > 1 ? 's' : ''} on ${listOf(weak.map(makeSquare))}` : '';
}

function piecePlan(start: Position, journey: readonly Step[], first: Step): Plan | undefined {
  const { mover, from, role } = first;
  const arrows = journey.map((step): Arrow => [step.from, step.to]);
  if (isCastling(first.move))
    return { kind: 'castling', id: `${first.to}`, phrase: `castle ${wingOf(first.to)}`, arrows: arrows.slice(0, 1) };
  if (role === 'king') {
    const gain = ({ to }: Step): number => distance(from, to) + rankFor(mover, to) - rankFor(mover, from);
    const furthest = journey.reduce((one, other) => (gain(other) > gain(one) ? other : one));
    if (!isKingFree(start, mover) || distance(from, furthest.to) < 2 || gain(furthest) < 2) return undefined;
    const phrase = `bring the king to ${makeSquare(furthest.to)}${against(start, mover, furthest.after.attacksFrom(furthest.to))}`;
    return { kind: 'king-march', id: '', phrase, arrows: arrows.slice(0, journey.indexOf(furthest) + 1) };
  }
  if (role === 'rook') {
    const entry = journey.findIndex(({ to }) => rankFor(mover, to) === 6);
    if (
      entry >= 0 &&
      rankFor(mover, from) < 6 &&
      pawnsOf(start, opposite(mover)).some((pawn) => rankFor(mover, pawn) === 6)
    )
      return {
        kind: 'invasion',
        id: '',
        phrase: `get a rook to the ${mover === 'white' ? 'seventh' : 'second'} rank`,
        arrows: arrows.slice(0, entry + 1),
      };
    const { to, after } = first;
    const isFree = filesApart(from, to) > 0 && !hasPawnOnFile(start, mover, to) && pawnsOf(start, mover).length >= 4;
    const isDoubling = squaresOf(after, mover, 'rook').filter((rook) => filesApart(rook, to) === 0).length > 1;
    const onFile = pawnsOf(start, opposite(mover)).filter((pawn) => filesApart(pawn, to) === 0);
    const file = `${isOpenFile(start, to) ? 'open' : 'half-open'} ${fileLetter(to)}-file${against(start, mover, onFile)}`;
    const phrase = `${isDoubling ? 'double rooks' : 'put a rook'} on the ${file}`;
    return isFree ? { kind: 'rook', id: `${fileOf(to)}`, phrase, arrows: arrows.slice(0, 1) } : undefined;
  }
  if (!isMinor(role)) return undefined;
  const arrival = journey.findIndex(
    ({ to }, index) =>
      journey.slice(0, index + 1).every((step) => step.to !== from) &&
      (isOutpost(start, mover, to) ||
        (role === 'knight' && rankFor(mover, to) >= 3 && ringOf(to) <= (index > 0 ? 2 : 0))),
  );
  const { to: goal, after } = journey[arrival] ?? {};
  if (goal !== undefined && after) {
    const via = arrival > 0 ? ` by way of ${listOf(journey.slice(0, arrival).map(({ to }) => makeSquare(to)))}` : '';
    const post = `${isOutpost(start, mover, goal) ? 'the outpost on ' : ''}${makeSquare(goal)}`;
    const aim = against(
      start,
      mover,
      after.attacksFrom(goal).filter((square) => after.pieceAt(square)),
    );
    const phrase = `bring the ${role} from ${makeSquare(from)} to ${post}${via}${aim}`;
    return { kind: 'route', id: `${from} ${goal}`, phrase, arrows: arrows.slice(0, arrival + 1) };
  }
  if (!undevelopedOf(start, mover).includes(from) || start.pieceAt(first.to)) return undefined;
  const phrase = `develop the ${role} to ${makeSquare(first.to)}`;
  return { kind: 'development', id: `${from} ${first.to}`, phrase, arrows: arrows.slice(0, 1) };
}

/** A pawn that is rounded up where it stands, and pieces that a side trades because it is ahead. */
function capturesIn(start: Position, steps: readonly Step[], side: Color): Plan[] {
  return steps.flatMap(({ mover, role, to, captured }, index): Plan[] => {
    const [previous, next] = [steps[index - 1], steps[index + 1]];
    if (index < 1 || !captured || !next) return [];
    const isTrade =
      role !== 'pawn' && VALUES[captured] === VALUES[role] && next.to === to && previous?.to !== next.from;
    const men = role === 'queen' ? 'queens' : 'pieces';
    if (isTrade && [start, next.after].every((each) => materialLead(each, side) >= LEAST_TRADING_LEAD))
      return [{ kind: 'trade', id: '', phrase: `trade ${men} so that the extra material tells`, arrows: [] }];
    const hasStayed =
      pawnsOf(start, opposite(side)).includes(to) &&
      steps.slice(0, index).every((each) => each.to !== to && each.from !== to);
    const isWon = index > 2 && !previous?.captured && next.to !== to && (!next.captured || isEnding(start));
    return mover === side && captured === 'pawn' && hasStayed && isWon
      ? [{ kind: 'target', id: `${to}`, phrase: `go after the pawn on ${makeSquare(to)}`, arrows: [] }]
      : [];
  });
}

function plansIn(start: Position, play: readonly Step[], side: Color): Plan[] {
  const steps = play.slice(0, HORIZON[isEnding(start) ? 'ending' : 'middlegame']);
  const journeys = journeysOf(steps, side).flatMap((journey) => {
    const [first, last] = [journey[0], journey.at(-1)];
    // A rook that has castled does not start from where it stands now.
    if (!first || !last || start.pieceAt(first.from)?.role !== first.role) return [];
    return (
      (first.role === 'pawn' ? pawnPlan(start, journey, first, last, steps) : piecePlan(start, journey, first)) ?? []
    );
  });
  return [...journeys, ...capturesIn(start, steps, side)];
}

/** Absent where the side's good lines agree on nothing. */
export function planOf(evidence: PositionEvidence, side: Color, isSharp: boolean): Statement | undefined {
  const [position, [best]] = [currentPosition(evidence.history), evidence.lines];
  const plays = playsOf(evidence, side);
  const first = plays[0]?.[0];
  if (!first || 'mate' in best.score || leadOf(side, best) <= -LOST) return undefined;
  // With nothing to play for, an engine shuffles. Its king's walks and its breaks are then no advice, and can lose.
  const isWaiting = (isEnding(position) || isKingFree(position, side)) && leadOf(side, best) < PROMISING_ENDING;
  const found = plays.map((steps) =>
    plansIn(position, steps, side).filter(({ kind }) => !isWaiting || (kind !== 'pawn-break' && kind !== 'king-march')),
  );
  // A won game can be won in many ways, so the lines need not agree on one.
  const isWinning = leadOf(side, best) >= (isEnding(position) ? WON_ENDING : LOST);
  const isMethod = (kind: Plan['kind']): boolean =>
    kind === 'trade' || kind === 'passed-pawn' || (isEnding(position) && !SLOW.includes(kind));
  const votesFor = ({ kind, id }: Plan): number =>
    found.filter((plans) => plans.some((plan) => plan.kind === kind && plan.id === id)).length;
  const [own = [], ...others] = found;
  const candidates = [
    ...own,
    ...others.flat().filter(({ kind }) => isWinning && (kind === 'trade' || kind === 'passed-pawn')),
  ];
  const isDisputed = ({ kind, id }: Plan): boolean =>
    kind === 'castling' && found.flat().some((other) => other.kind === kind && other.id !== id);
  const isAgreed = (plan: Plan): boolean =>
    !isDisputed(plan) && (votesFor(plan) >= 2 || (isWinning && isMethod(plan.kind)));
  const isBestMove = ({ arrows }: Plan): boolean =>
    side === first.mover && arrows.length === 1 && arrows[0]?.[1] === first.to;
  const agreed = candidates
    .filter(
      (plan) =>
        isAgreed(plan) &&
        !isBestMove(plan) &&
        !(isSharp && (SLOW.includes(plan.kind) || (plan.kind === 'pawn-break' && !isEnding(position)))),
    )
    .sort((one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind))
    .filter(({ kind }, index, all) => all.findIndex((other) => other.kind === kind) === index)
    .slice(0, MOST_PLANS);
  if (agreed.length === 0) return undefined;
  const phrases = candidates.filter((plan) => agreed.includes(plan)).map(({ phrase }) => phrase);
  return {
    kind: 'plan',
    text: `${sideName(side)}'s plan is to ${phrases.join(', and to ')}.`,
    shapes: drawn(
      'yellow',
      agreed.flatMap(({ arrows }) => arrows),
    ),
  };
}
