// A side's plan: what it does in most of its good lines, in whatever order.
import { currentPosition } from '../../../../chess/history';
import { isCastling } from '../../../../chess/move';
import { type Color, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import { fileLetter, fileOf, makeSquare, type Square } from '../../../../chess/square';
import type { EngineLine } from '../../../../engine/engine';
import { listOf } from '../../../../text/words';
import { isPassedPawn, passed, pawnName, rankFor, squaresOf } from '../../geometry';
import { type Arrow, wingOf } from '../fact';
import { canBeAttacked, isInCentre } from '../king';
import { breakBy, filesApart, hasPawnOnFile, isOpenFile, pawnsOf } from '../pawns';
import { isKingFree, isMinor, isOutpost, ringOf, undevelopedOf } from '../pieces';
import { type Step, stepsOf } from '../step';
import { pushName } from '../words';
import { materialLead } from './balance';
import type { PositionEvidence } from './evidence';
import { drawn, type Statement } from './statement';

/** From the most to the least telling. */
const KINDS = [
  'pawn-break',
  'passed-pawn',
  'pawn-storm',
  'target',
  'trade',
  'route',
  'king-march',
  'rook',
  'castling',
  'development',
] as const;

interface Idea {
  readonly kind: (typeof KINDS)[number];
  /** Equal for the same idea in two lines. */
  readonly id: string;
  /** To follow "to": "break with c4-c5". */
  readonly phrase: string;
  readonly arrows: readonly Arrow[];
}

/** In plies. Later moves of an engine's line are guesses. */
const HORIZON = 12;

/** In centipawns behind the best line. */
const GOOD_LINE_MARGIN = 50;

/** In centipawns. A side that is so far behind has no plan worth the name. */
const LOST = 400;

const MOST_IDEAS = 2;

/** In pawns. */
const LEAST_TRADING_LEAD = 2;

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

function pawnIdea(start: Position, journey: readonly Step[], { mover, from }: Step, last: Step): Idea | undefined {
  const arrows = [[from, last.to] as const];
  if (isPassedPawn(start, from))
    return { kind: 'passed-pawn', id: `${from}`, phrase: `push the passed ${pawnName(from).slice(4)}`, arrows };
  const lever = journey.find(
    (step) => breakBy(step.before, mover, step.from, step.to) && breakBy(start, mover, step.from, step.to),
  );
  if (lever)
    return {
      kind: 'pawn-break',
      id: `${lever.to}`,
      phrase: `break with ${pushName(lever.from, lever.to)}`,
      arrows: [[from, lever.to]],
    };
  const enemy = opposite(mover);
  const isAtKing =
    !isInCentre(start, enemy) && canBeAttacked(start, enemy) && wingOf(from) === wingOf(start.kingSquare(enemy));
  if (journey.length < 2 || rankFor(mover, last.to) < 4) return undefined;
  return {
    kind: 'pawn-storm',
    id: `${from}`,
    phrase: `advance ${pawnName(from)}${isAtKing ? ' against the king' : ''}`,
    arrows,
  };
}

function pieceIdea(start: Position, journey: readonly Step[], first: Step, last: Step): Idea | undefined {
  const { mover, from, role } = first;
  const arrows = journey.map((step): Arrow => [step.from, step.to]);
  if (isCastling(first.move))
    return { kind: 'castling', id: `${first.to}`, phrase: `castle ${wingOf(first.to)}`, arrows: arrows.slice(0, 1) };
  if (role === 'king') {
    const wing = wingOf(last.to);
    const isMarch =
      isKingFree(start, mover) &&
      journey.length >= 2 &&
      (ringOf(last.to) < ringOf(from) || filesApart(from, last.to) >= 2);
    return isMarch
      ? {
          kind: 'king-march',
          id: '',
          phrase: `bring the king ${wing === wingOf(from) ? 'forward' : `to the ${wing}`}`,
          arrows,
        }
      : undefined;
  }
  if (role === 'rook') {
    const { to } = first;
    const isFree = filesApart(from, to) > 0 && !hasPawnOnFile(start, mover, to) && pawnsOf(start, mover).length >= 4;
    const isDoubling = squaresOf(start, mover, 'rook').some((rook) => filesApart(rook, to) === 0);
    const phrase = `${isDoubling ? 'double rooks' : 'put a rook'} on the ${isOpenFile(start, to) ? 'open ' : ''}${fileLetter(to)}-file`;
    return isFree ? { kind: 'rook', id: `${fileOf(to)}`, phrase, arrows: arrows.slice(0, 1) } : undefined;
  }
  if (!isMinor(role)) return undefined;
  const arrival = journey.findIndex(
    ({ to }, index) =>
      to !== from &&
      (isOutpost(start, mover, to) ||
        (role === 'knight' && rankFor(mover, to) >= 3 && ringOf(to) <= (index > 0 ? 2 : 0))),
  );
  const goal = journey[arrival]?.to;
  if (goal !== undefined) {
    const via = arrival > 0 ? ` by way of ${listOf(journey.slice(0, arrival).map(({ to }) => makeSquare(to)))}` : '';
    const phrase = `bring the ${role} from ${makeSquare(from)} to ${isOutpost(start, mover, goal) ? 'the outpost on ' : ''}${makeSquare(goal)}${via}`;
    return { kind: 'route', id: `${from} ${goal}`, phrase, arrows: arrows.slice(0, arrival + 1) };
  }
  return undevelopedOf(start, mover).includes(from) && !start.pieceAt(first.to)
    ? {
        kind: 'development',
        id: `${from} ${first.to}`,
        phrase: `develop the ${role} to ${makeSquare(first.to)}`,
        arrows: arrows.slice(0, 1),
      }
    : undefined;
}

/** A pawn that is rounded up where it stands, and pieces that a side trades because it is ahead. */
function capturesIn(start: Position, steps: readonly Step[], side: Color): Idea[] {
  return steps.slice(0, HORIZON).flatMap(({ mover, role, to, captured }, index): Idea[] => {
    const [previous, next] = [steps[index - 1], steps[index + 1]];
    if (index < 2 || !captured || !next) return [];
    const isTrade = captured === role && next.to === to && (role === 'queen' || role === 'rook');
    if (isTrade && materialLead(start, side) >= LEAST_TRADING_LEAD)
      return [{ kind: 'trade', id: role, phrase: `trade ${role}s, so that the extra material tells`, arrows: [] }];
    const hasStayed =
      pawnsOf(start, opposite(side)).includes(to) && steps.slice(0, index).every((each) => each.to !== to);
    return mover === side && captured === 'pawn' && hasStayed && !previous?.captured && !next.captured
      ? [{ kind: 'target', id: `${to}`, phrase: `go after the pawn on ${makeSquare(to)}`, arrows: [] }]
      : [];
  });
}

function ideasIn(start: Position, steps: readonly Step[], side: Color): Idea[] {
  const journeys = journeysOf(steps.slice(0, HORIZON), side).flatMap((journey) => {
    const [first, last] = [journey[0], journey.at(-1)];
    // A rook that has castled does not start from where it stands now.
    if (!first || !last || start.pieceAt(first.from)?.role !== first.role) return [];
    return (first.role === 'pawn' ? pawnIdea : pieceIdea)(start, journey, first, last) ?? [];
  });
  return [...journeys, ...capturesIn(start, steps, side)];
}

/** Absent where the side's good lines agree on nothing. */
export function planOf({ history, lines, afterPass, followUp }: PositionEvidence, side: Color): Statement | undefined {
  const position = currentPosition(history);
  const [best] = lines;
  const leadIn = ({ score }: EngineLine): number => clampedCentipawns(scoreFor(position.turn, score));
  const plays = lines
    .filter((line) => leadIn(best) - leadIn(line) <= GOOD_LINE_MARGIN)
    .map(({ moves }) => stepsOf(position, moves));
  const first = plays[0]?.[0];
  if (!first || 'mate' in best.score || clampedCentipawns(scoreFor(side, best.score)) <= -LOST) return undefined;
  // What a side does with a free move shows what it wants.
  const [start, wish] = side === position.turn ? [passed(first.after), followUp] : [passed(position), afterPass];
  if (start && wish) plays.push([...(side === position.turn ? [first] : []), ...stepsOf(start, wish.moves)]);
  const found = plays.map((steps) => ideasIn(position, steps, side));
  const votesFor = ({ kind, id }: Idea): number =>
    found.filter((ideas) => ideas.some((idea) => idea.kind === kind && idea.id === id)).length;
  const isBestMove = ({ arrows }: Idea): boolean =>
    side === first.mover && arrows.length === 1 && arrows[0]?.[1] === first.to;
  const agreed = (found[0] ?? [])
    .filter((idea) => votesFor(idea) >= 2 && votesFor(idea) > found.length / 2 && !isBestMove(idea))
    .sort((one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind))
    .filter(({ kind }, index, all) => all.findIndex((other) => other.kind === kind) === index)
    .slice(0, MOST_IDEAS);
  const [main] = agreed;
  if (!main) return undefined;
  const inOrder = found[0]?.filter((idea) => agreed.includes(idea)) ?? [];
  return {
    kind: 'plan',
    text: `${sideName(side)}'s plan is to ${listOf(inOrder.map(({ phrase }) => phrase))}.`,
    shapes: drawn(
      'yellow',
      agreed.flatMap(({ arrows }) => arrows),
    ),
  };
}
