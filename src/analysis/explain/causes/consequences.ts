// What a line leads to. It counts only if a second search finds it too, and the other line does not have it.

import { opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { WINNING_LEAD } from '../../../chess/score';
import type { Square } from '../../../chess/square';
import { extended, type Inquiry, marginAt, rescored } from '../evidence';
import { isEnding, pieceCount } from '../facts/endings';
import { gainsIn, keyCapture, settledGain, tradeOf } from '../facts/gains';
import { distance, isPassedPawn, type Man, manAt, piecesOf, rankFor, squaresOf } from '../geometry';
import { materialLead, type Trade } from '../material';
import { type Feature, featureId, lastingGains } from '../position/features';
import { filesApart, isCentralFile, isPawnGuarded, passedPawnsOf, pawnsOf } from '../position/pawns';
import { isKingFree } from '../position/pieces';
import {
  attackerPlies,
  captureOf,
  firstIndex,
  lossBetween,
  type Ply,
  reversed,
  type Sequence,
  traceBack,
  upTo,
} from '../sequence';
import { movesOf, victimSquare } from '../step';
import { countsFrom, holdsUp, isGambit, isTrifle } from './won-material';

/** `plies` are the start of the line, up to where it has come about. */
export type Consequence = { readonly plies: readonly Ply[] } & (
  | {
      readonly kind: 'material';
      readonly size: number;
      readonly victim?: Man;
      readonly hasMoved?: boolean;
      readonly trade?: Trade;
      /** The lesser of what two searches win, where they differ. */
      readonly least?: Trade;
    }
  | { readonly kind: 'forced-trade'; readonly role: Role }
  | { readonly kind: 'won-ending'; readonly isSure: boolean }
  | { readonly kind: 'pawn-run' | 'king-entry' | 'siege' | 'route'; readonly square: Square }
  | { readonly kind: 'king-walk'; readonly square: Square; readonly aim: 'stop' | 'support' | 'attack' }
  | { readonly kind: 'asset'; readonly feature: Feature }
);

type Fall = Consequence & { kind: 'material' };

/** In plies from the attacker's first move. */
const HORIZON = 9;
const SHORT_LINE = 7;

/** In centipawns: the least that a pawn adds to a score, unless the defender has play for it, and the most. */
const PAWN = { least: 40, most: 150 };

/** In centipawns. No flaw of structure accounts for a larger loss. */
const MOST_SLIGHT_LOSS = 180;

const early = (line: Sequence): Ply[] => attackerPlies(line).filter(({ index }) => index < firstIndex(line) + HORIZON);

/** The first man that falls and stays lost, where the `other` line leaves the attacker with less. */
function fallIn(line: Sequence, other: Sequence): Fall | undefined {
  const { attacker, plies, lead } = line;
  const start = (plies[0] as Ply).before;
  const gains = gainsIn(line, countsFrom(line, other)).filter(
    (each) => each.plies.length <= firstIndex(line) + HORIZON + 2 * Math.min(each.size, 2) && !isGambit(line, each),
  );
  const gain = gains.find(({ size }) => size >= 2) ?? gains[0];
  const capture = gain && keyCapture(line, gain);
  if (!capture) return undefined;
  const end = gain.plies.at(-1) as Ply;
  const surplus = end.gain - settledGain(reversed(other), end.index);
  const balance = materialLead(start, attacker) + end.gain;
  const isSacrifice = lead < (balance > 0 ? PAWN.least * Math.min(balance, 3) : PAWN.most * balance) - PAWN.least * 1.5;
  const stood = (index: number): Square => traceBack(plies, victimSquare(capture), capture.index, index);
  const fallsAnyway = surplus < 2 && captureOf(other.plies.slice(0, end.index + 5), stood(0)) !== undefined;
  const trade = tradeOf(line, gain);
  if (surplus < gain.size / 2 || isSacrifice || fallsAnyway || isTrifle(line, trade)) return undefined;
  const square = stood(firstIndex(line));
  const victim = manAt((plies[firstIndex(line)] as Ply).before, square);
  const hasMoved = square !== victimSquare(capture);
  return { kind: 'material', size: gain.size, victim, hasMoved, trade, plies: gain.plies };
}

/** Where two searches differ in what the defender gives, the words name no more than they agree on. */
function agreedFall({ lead }: Sequence, one?: Fall, two?: Fall): Fall | undefined {
  if (!one || !two) return undefined;
  const { kind, plies } = one;
  const { size, trade: least } = two.size < one.size ? two : one;
  if (one.victim?.square !== two.victim?.square)
    return (size > 1 && lead >= WINNING_LEAD) || plies.length <= SHORT_LINE ? { kind, size, plies, least } : undefined;
  return Math.abs(one.size - two.size) <= 1 ? one : { kind, size, plies, least, victim: one.victim };
}

/** Whether another answer to the first move is as good, and keeps the material. In a lost game every answer is as good. */
async function isAvoidable({ size }: Fall, line: Sequence, other: Sequence, inquiry: Inquiry): Promise<boolean> {
  const answer = line.plies[firstIndex(line) + 1];
  if (!answer || line.lead >= WINNING_LEAD) return false;
  const found = await inquiry.branch(line, answer.index, (move) => move !== answer.move);
  if (!found || found.lead > line.lead + marginAt(line.lead)) return false;
  return (fallIn(await extended(rescored(found, line), inquiry), other)?.size ?? 0) < Math.min(size, 2);
}

/** Checks bring off the queens or the last rooks. */
function forcedTrade(line: Sequence): Consequence | undefined {
  const { plies, attacker } = line;
  const first = plies.findIndex(({ captured, index }) => captured && captured === plies[index + 1]?.captured);
  const last = first < 0 ? undefined : plies[first + 1];
  const role = last?.captured;
  if (!last || (role !== 'queen' && role !== 'rook') || squaresOf(last.after, attacker, role).length > 0)
    return undefined;
  const means = early(line).filter(({ index }) => index < first);
  const isForced = means.length > 0 && first < HORIZON && means.every(({ after }) => after.inCheck);
  return isForced ? { kind: 'forced-trade', role, plies: upTo(line, last) } : undefined;
}

/** A passed pawn makes two steps, or reaches the seventh rank, and is not taken there. */
function pawnRun(line: Sequence): Consequence | undefined {
  const { plies, attacker } = line;
  const pushes = early(line).filter(({ role, after, to }) => role === 'pawn' && isPassedPawn(after, to));
  const last = pushes.findLast(({ from, to, index }) => {
    const rank = rankFor(attacker, to);
    const isRun = rank === 6 || (rank === 5 && pushes.some((each) => each.to === from));
    return isRun && !captureOf(plies.slice(index + 1, index + 4), to);
  });
  const [first] = early(line);
  // The move of another pawn has a point of its own.
  if (!last || (first?.role === 'pawn' && traceBack(plies, last.from, last.index, first.index) !== first.from))
    return undefined;
  return { kind: 'pawn-run', square: traceBack(plies, last.from, last.index, 0), plies: upTo(line, last) };
}

/** In an ending the king walks into the other half. */
function kingEntry(line: Sequence): Consequence | undefined {
  const { attacker, lead } = line;
  const [first, ...rest] = early(line).filter(({ role }) => role === 'king');
  if (!first || lead < PAWN.least || !isEnding(first.before)) return undefined;
  const goal = Math.max(4, rankFor(attacker, first.from) + 2);
  const entry = rest.find(({ to }) => rankFor(attacker, to) >= goal);
  return entry && { kind: 'king-entry', square: entry.to, plies: upTo(line, entry) };
}

/** In an ending the king sets off at once, and gets to a pawn that he was far from. */
function kingWalk(line: Sequence): Consequence | undefined {
  const { attacker } = line;
  const moves = early(line);
  const [first, ...rest] = moves.filter(({ role }) => role === 'king');
  if (!first || first !== moves[0] || !isEnding(first.before)) return undefined;
  for (const ply of rest.filter(({ before }) => !before.inCheck)) {
    const { after, to } = ply;
    const isNew = (pawn: Square): boolean =>
      distance(first.from, pawn) > 2 && distance(to, pawn) < distance(first.from, pawn);
    const stopped = passedPawnsOf(after, after.turn).find(
      (pawn) =>
        isNew(pawn) &&
        filesApart(pawn, to) <= 1 &&
        rankFor(attacker, to) <= rankFor(attacker, pawn) &&
        filesApart(pawn, first.from) > 2,
    );
    const near = (pawn: Square): boolean => isNew(pawn) && distance(to, pawn) === 1;
    const aims = [
      ['stop', stopped],
      ['support', passedPawnsOf(after, attacker).find(near)],
      ['attack', pawnsOf(after, after.turn).find((pawn) => near(pawn) && !isPawnGuarded(after, after.turn, pawn))],
    ] as const;
    const [aim, square] = aims.find(([, pawn]) => pawn !== undefined) ?? [];
    if (aim && square !== undefined) return { kind: 'king-walk', aim, square, plies: upTo(line, ply) };
  }
  return undefined;
}

function wonEnding(line: Sequence): Consequence | undefined {
  const last = line.plies
    .slice(0, firstIndex(line) + 4)
    .find(({ before, after }) => pieceCount(before) > 0 && pieceCount(after) === 0);
  return last && line.lead >= WINNING_LEAD / 2 && last.index >= firstIndex(line)
    ? { kind: 'won-ending', isSure: line.lead >= WINNING_LEAD, plies: upTo(line, last) }
    : undefined;
}

/** The first move sets a knight off on a tour that ends on a central square in the other half. */
function route(line: Sequence): Consequence | undefined {
  const { plies, attacker } = line;
  const [first, ...rest] = early(line);
  if (first?.role !== 'knight' || first.captured) return undefined;
  const last = rest.find(({ role, from, to, index, captured }) => {
    const isPost = rankFor(attacker, to) >= 4 && isCentralFile(to) && !captured;
    return role === 'knight' && isPost && traceBack(plies, from, index, first.index) === first.from;
  });
  return last && rankFor(attacker, first.to) < 4
    ? { kind: 'route', square: last.to, plies: upTo(line, last) }
    : undefined;
}

/** Two of the first three moves bring a new piece against a pawn that stays where it is. */
function siege(line: Sequence): Consequence | undefined {
  const { attacker } = line;
  const moves = early(line).slice(0, 3);
  const start = moves[0]?.before;
  for (const square of start && line.lead >= 0 ? squaresOf(start, opposite(attacker), 'pawn') : []) {
    const count = (position: Position): number => position.attackersOf(square, attacker).length;
    const [first, last] = moves.filter(({ role, before, after }) => role !== 'pawn' && count(after) > count(before));
    if (!first || !last || first !== moves[0] || count(last.after) < count(first.before) + 2) continue;
    const guards = last.after.attackersOf(square, last.after.turn);
    const isFixed = upTo(line, last).every(
      ({ from, index, captured }) => from !== square && (index === 0 || !captured),
    );
    if (
      isFixed &&
      guards.length <= count(last.after) &&
      guards.every((each) => manAt(last.after, each).role !== 'pawn')
    )
      return { kind: 'siege', square, plies: upTo(line, last) };
  }
  return undefined;
}

const FINDERS = [wonEnding, forcedTrade, pawnRun, kingWalk, kingEntry, siege, route];

/** Whether a feature can be worth a loss of so many centipawns. */
function weighs({ kind, side, squares, ...rest }: Feature, position: Position, loss: number): boolean {
  const isSlight = loss <= MOST_SLIGHT_LOSS && piecesOf(position, side).length > 0;
  switch (kind) {
    case 'passed-pawn':
      return (
        isKingFree(position, side) ||
        (isSlight && (rankFor(side, squares[0]) >= 4 || ('isProtected' in rest && rest.isProtected)))
      );
    case 'isolated-pawn':
      return isSlight && isCentralFile(squares[0]);
    case 'doubled-pawns':
    case 'bishop-pair':
    case 'pawn-centre':
      return isSlight;
    default:
      return ['king-attack', 'exposed-king', 'connected-passed-pawns', 'unstoppable-pawn'].includes(kind);
  }
}

/** What comes of the first exchanges and stays. An attack on the king may build up quietly. */
function assetsIn(line: Sequence, other: Sequence): (Consequence & { kind: 'asset' })[] {
  const { plies, attacker } = line;
  return lastingGains((plies[0] as Ply).before, movesOf(plies), movesOf(other.plies), attacker).flatMap(
    ({ feature, ply }) => {
      const shown = plies.slice(0, Math.max(ply, firstIndex(line)) + 1);
      const isForced = shown.slice(firstIndex(line) + 1).every(({ captured, before }) => captured || before.inCheck);
      const isExchange = feature.kind.includes('passed') || plies.slice(0, 2).some(({ captured }) => captured);
      const isSound =
        feature.kind === 'king-attack' || feature.kind === 'exposed-king'
          ? line.lead > PAWN.least
          : isForced && isExchange && settledGain(line, ply) >= 0 && line.lead > -PAWN.most;
      return isSound && weighs(feature, (plies[ply] as Ply).after, lossBetween(line, other))
        ? [{ kind: 'asset', feature, plies: shown } as const]
        : [];
    },
  );
}

/** The weightiest thing that `line` leads to and the `other` does not. */
export async function consequenceOf(
  line: Sequence,
  other: Sequence,
  inquiry: Inquiry,
): Promise<Consequence | undefined> {
  const second = await inquiry.secondOpinion(line);
  const first = fallIn(line, other);
  const isAtOnce = first?.plies.slice(firstIndex(line)).every(({ captured }) => captured);
  const fall = isAtOnce ? first : agreedFall(line, first, fallIn(second, other));
  if (fall && isAtOnce) return fall;
  if (fall && (await holdsUp(line, fall.plies, inquiry)) && !(await isAvoidable(fall, line, other, inquiry)))
    return fall;
  const aimOf = (found?: Consequence): unknown => found && (found.kind === 'route' ? found.square : found.kind);
  const found = FINDERS.find(
    (find) => find(line) && aimOf(find(line)) === aimOf(find(second)) && !find(reversed(other)),
  )?.(line);
  const again = assetsIn(second, other).map(({ feature }) => featureId(feature));
  return found ?? assetsIn(line, other).find(({ feature }) => again.includes(featureId(feature)));
}
