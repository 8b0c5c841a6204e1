// What a key move does. Much is true of any move, so each deed must be borne out by the lines.

import { isCastling } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import { type Inquiry, marginAt } from '../evidence';
import { isEnding } from '../facts/endings';
import type { Motif, Outcome } from '../facts/fact';
import { gainsIn, settledGain } from '../facts/gains';
import { mateIn } from '../facts/mates';
import { gainPoint } from '../facts/means';
import { motifsIn } from '../facts/motifs';
import { isBetween, isPassedPawn, type Man, manAt, rankFor, roleAt } from '../geometry';
import { exchangeGainOf, winsPiece } from '../material';
import { type Effect, effectsOf } from '../position/effects';

import { filesApart, isCentralFile } from '../position/pawns';
import { isMinor, isOutpost, ringOf, scopeOf, undevelopedOf } from '../position/pieces';
import { captureOf, isPlayedIn, isRecapture, type Ply, type Sequence, upTo } from '../sequence';
import { isForcing, movesOf, stepOf, victimsOf } from '../step';
import { kingDrivenBy, kingHuntIn, mateThreatBy } from './pressure';

export type Deed =
  | (Outcome & { readonly kind: 'threat' })
  | {
      readonly kind: 'attack';
      readonly targets: readonly [Man, Man?];
      readonly pattern?: 'fork' | 'skewer';
      /** Whether a piece comes out by attacking the queen. */
      readonly isDeveloping?: boolean;
      /** Where the target goes, if that is a poor square. */
      readonly flight?: Square;
      /** Whether the target just steps away. */
      readonly isEvaded: boolean;
      /** The capture that the attacker then has time for. */
      readonly buys?: Ply;
      /** Its safe squares, where it has next to none. */
      readonly squaresLeft?: number;
    }
  | { readonly kind: 'king-drive'; readonly square: Square }
  | { readonly kind: 'effect'; readonly effect: Effect };

/** In centipawns: what a free move must add for it to be a threat. */
const LEAST_THREAT = 70;

/** In plies: how soon a threat must win something. */
const LONGEST_THREAT = 5;

/** Motifs that a reader can see from the first move of a threat. */
// biome-ignore format: a list
const AT_A_GLANCE: readonly Motif['kind'][] = [
  'fork', 'pin', 'skewer', 'trapped', 'discovered-attack', 'discovered-check', 'double-check', 'mating-attack', 'back-rank',
];

/** These can be the point of any error. */
// biome-ignore format: a list
const STRONG: readonly Effect['kind'][] = [
  'promotion', 'creates-passed-pawn', 'passed-pawn-push', 'opens-file', 'undermining', 'pawn-break', 'pawn-storm',
  'takes-outpost', 'heads-for-outpost', 'rook-to-seventh', 'doubled-rooks', 'shuts-in', 'pins', 'unpins', 'blockade',
  'cuts-off-king', 'rook-behind-pawn',
];

/** These can be the point of a small one. */
// biome-ignore format: a list
const MILD: readonly Effect['kind'][] = [
  'pressure', 'takes-file', 'development', 'castling', 'central-pawn', 'regrouping', 'rerouting', 'king-march',
  'frees-piece', 'trade', 'offers-trade', 'fixes-pawn', 'gains-space', 'prepares-break',
];

/** These come before an attack by the same move. */
const FOREMOST: readonly Effect['kind'][] = ['promotion', 'capture', 'pins', 'rook-to-seventh'];

/** These mean nothing with few pieces left. */
// biome-ignore format: a list
const MIDDLEGAME: readonly Effect['kind'][] = [
  'pawn-storm', 'central-pawn', 'development', 'gains-space', 'takes-file',
];

/** The men that could be won after the move, and neither before it nor after its rival, dearest first. */
function attackBy(ply: Ply, line: Sequence, other: Sequence): Deed | undefined {
  const { before, move, after, from, to, index } = ply;
  const [reply, next] = line.plies.slice(index + 1);
  if (after.inCheck || (reply?.to === to && exchangeGainOf(after, reply.move) >= 0)) return undefined;
  const [first, second] = victimsOf(stepOf(before, move))
    .filter((square) => after.attackersOf(square, before.turn).some((by) => !before.attacksFrom(by).includes(square)))
    .map((square) => manAt(after, square));
  const rival = other.plies[0] as Ply;
  const shared = index === 0 ? victimsOf(stepOf(before, rival.move)) : [];
  if (!first || [first, second ?? first].every(({ square }) => shared.includes(square))) return undefined;
  // A man who answers by trading himself was only offered a trade.
  if (reply?.from === first.square && reply.captured === first.role && !second) return undefined;
  const isPiece = first.role !== 'pawn';
  // A pawn that is neither seen to nor taken was not the point.
  const guards = (position: Position): number => position.attackersOf(first.square, after.turn).length;
  const isMet =
    !reply ||
    !next ||
    reply.from === first.square ||
    isForcing(reply) ||
    guards(reply.after) > guards(after) ||
    reply.after.attackersOf(first.square, before.turn).length === 0;
  if (!isPiece && !second && !isMet && !captureOf(line.plies.slice(index + 1, index + 7), first.square))
    return undefined;
  const goal = isPiece && reply?.from === first.square && !reply.captured ? reply.to : undefined;
  const left = scopeOf(after, first.square).length;
  const isBlocked = reply !== undefined && isBetween(to, reply.to, first.square);
  // One square is enough for a rook, or for a minor piece that is not on the rim.
  const needsRoom = first.role === 'queen' || (isMinor(first.role) && ringOf(first.square) === 3);
  const isPoor = (square: Square): boolean =>
    first.role !== 'rook' &&
    rankFor(after.turn, square) < rankFor(after.turn, first.square) &&
    ringOf(square) === 3 &&
    ringOf(first.square) < 3;
  const isBought = (ply: Ply): boolean =>
    ply.captured !== undefined &&
    ply.to !== goal &&
    exchangeGainOf(ply.before, ply.move) >= (ply.from === to ? 0 : 1) &&
    (ply.from === to || after.attacksFrom(first.square).includes(ply.to)) &&
    !captureOf(other.plies.slice(0, 6), ply.to);
  return {
    kind: 'attack',
    targets: [first, second],
    flight: goal !== undefined && isPoor(goal) ? goal : undefined,
    isEvaded: goal !== undefined,
    isDeveloping:
      first.role === 'queen' &&
      goal !== undefined &&
      undevelopedOf(before, before.turn).includes(from) &&
      !isPlayedIn(ply, other),
    buys: goal !== undefined && next && isBought(next) ? next : undefined,
    squaresLeft: isPiece && !isBlocked && left <= (needsRoom ? 1 : 0) ? left : undefined,
  };
}

/** A fork or a skewer of two pieces, or of the king and a piece, that the other line does not have. */
function patternBy(key: Ply, line: Sequence, other: Sequence): Deed | undefined {
  if (line.plies[key.index + 1]?.to === key.to || isPlayedIn(key, other)) return undefined;
  for (const motif of motifsIn(line, upTo(line, key))) {
    if (motif.ply !== key.index || (motif.kind !== 'fork' && motif.kind !== 'skewer')) continue;
    const targets = motif.kind === 'fork' ? motif.targets : ([motif.front, motif.behind] as const);
    // One move often meets a check and saves the piece too.
    const isMet = key.after.inCheck && !captureOf(line.plies.slice(key.index + 1, key.index + 3), targets[1].square);
    if (targets[1].role !== 'pawn' && !isMet) return { kind: 'attack', pattern: motif.kind, targets, isEvaded: false };
  }
  return undefined;
}

/** A check that drives the king out, where the other line leaves him his castling. */
function driveBy(key: Ply, line: Sequence, other: Sequence): Deed | undefined {
  const step = line.lead > 0 ? kingDrivenBy(key, line) : undefined;
  if (!step) return undefined;
  const movesAnyway = other.plies.slice(0, 6).some(({ from, move }) => from === step.from && !isCastling(move));
  return movesAnyway ? undefined : { kind: 'king-drive', square: step.to };
}

/** The combination that would follow if the defender passed, and that the move takes part in. */
async function threatBy(key: Ply, line: Sequence, inquiry: Inquiry): Promise<Deed | undefined> {
  if (key.captured && line.plies[key.index + 1]?.to === key.to) return undefined;
  const threat = await inquiry.threatAfter(movesOf(line.plies.slice(0, key.index + 1)));
  const first = threat?.plies[0];
  if (!threat || !first || threat.lead - line.lead < LEAST_THREAT + marginAt(line.lead) / 2) return undefined;
  const gain = gainsIn(threat, 0).find(({ plies }) => plies.length <= LONGEST_THREAT);
  const mate = mateIn(threat);
  const won = mate && mate.plies.length <= LONGEST_THREAT ? mate : gain && gainPoint(threat, gain);
  const point = kingHuntIn(threat, won) ?? won;
  const takesPart =
    point?.plies.some(({ from, before }) => from === key.to && before.turn === line.attacker) ||
    key.after.attacksFrom(key.to).includes(first.to) ||
    (!key.before.inCheck && !key.before.legalMoves().includes(first.move));
  if (!point || !takesPart || point.means?.kind === 'hanging' || isPlayedIn(first, line, 1)) return undefined;
  const isPetty =
    point.outcome.kind === 'material' &&
    point.outcome.size < 2 &&
    (key.captured || (first.captured ?? 'pawn') !== 'pawn');
  if (isPetty || (point.means?.kind === 'trapped' && first.captured)) return undefined;
  // A check that the king survives by giving material is a threat to win that.
  const isOverstated = point.means?.kind === 'mating-attack' && first.after.inCheck;
  const isSeen = point.means?.ply === 0 && AT_A_GLANCE.includes(point.means.kind) && !isOverstated;
  const means = isSeen ? point.means : undefined;
  // Nobody can see how a quiet move would win material, unless a pattern says so, or it attacks a piece and wins one.
  const hitsPiece = victimsOf(first).some((square) => roleAt(first.after, square) !== 'pawn');
  const isObscure = point.outcome.kind === 'material' && !(hitsPiece && winsPiece(point.outcome.trade));
  if (isObscure && !means && !isForcing(first)) return undefined;
  return { kind: 'threat', start: first.before, move: first.move, aim: point.outcome, means };
}

/** The effects of a move that have to do with the difference between the two lines. */
export function effectsAt(ply: Ply, line: Sequence, other: Sequence): Effect[] {
  const rest = line.plies.slice(ply.index + 1);
  const rival = other.plies[ply.index % 2];
  const shared = rival ? effectsOf(rival.before, rival.move) : [];
  const fallsInOther = (square: Square, within = 6): boolean =>
    captureOf(other.plies.slice(0, within), square) !== undefined;
  // To meet what the move itself attacked takes nothing from it.
  const played = line.plies[0] as Ply;
  const onlyAnswers = (square: Square): boolean =>
    ply.index === 1 && played.after.attacksFrom(played.to).includes(square);

  const isBorneOut = (effect: Effect): boolean => {
    const [square] = effect.squares;
    switch (effect.kind) {
      case 'capture': {
        const isFree =
          exchangeGainOf(ply.before, ply.move) > 0 && (ply.index <= 1 || ply.gain > 0 || effect.piece.role !== 'pawn');
        const isOwn = (ply.index === 0 || !isRecapture(ply, line)) && !fallsInOther(square, ply.index + 2);
        // A piece that only evens out the other captures is part of an exchange.
        const isTraded =
          ply.captured !== 'pawn' && (rest[0]?.captured === ply.captured || settledGain(line, ply.index) <= 1);
        return isOwn && !isTraded && (isFree || settledGain(line, ply.index) >= ply.gain);
      }
      case 'trade':
      case 'offers-trade':
        return (
          !isRecapture(ply, line) &&
          effect.own !== 'pawn' &&
          (effect.own === 'queen' || effect.isAhead || effect.isActive) &&
          !(effect.own === 'queen' && other.plies.slice(0, 4).some(({ captured }) => captured === 'queen')) &&
          !fallsInOther(square)
        );
      case 'avoids-trade':
        return ply.index === 0 && other.plies.slice(0, 2).some(({ captured }) => captured === ply.role);
      case 'retreat':
        return ply.index === 0 && !ply.captured && rival?.from !== ply.from && fallsInOther(ply.from);
      case 'defence':
        // A reply that only defends punishes nothing.
        return line.direction === 'misses' && fallsInOther(square) && !captureOf(rest.slice(0, 4), square);
      case 'blockade':
        return isPassedPawn(played.after, square);
      case 'unpins':
        return !onlyAnswers(square);
      case 'takes-file':
        return (
          effect.isContested ||
          rest
            .slice(0, 8)
            .some(({ mover, from, to }) => mover === ply.mover && from === square && filesApart(from, to) === 0)
        );
      case 'pawn-break':
        return effect.purpose !== undefined || isCentralFile(square);

      case 'passed-pawn-push':
        return rankFor(ply.mover, square) >= 4 || victimsOf(ply).length === 0;
      case 'denies-square':
        return other.plies
          .slice(0, 6)
          .some(({ to, before }) => to === square && before.turn === opposite(line.attacker));
      case 'gains-space':
      case 'rerouting':
        return ply.index === 0;
      case 'frees-piece':
        return rest.slice(0, 4).some(({ from }) => from === square);
      case 'king-march':
        return isEnding(ply.before) && rest.slice(0, 4).some(({ from }) => from === ply.to);
      case 'creates-passed-pawn':
        return !captureOf(rest.slice(0, 4), square);
      case 'castling':
      case 'development':
        return ply.index === 0 && !isPlayedIn(ply, other, 3) && !shared.some(({ kind }) => kind === effect.kind);
      default:
        return [...STRONG, ...MILD].includes(effect.kind);
    }
  };
  return effectsOf(ply.before, ply.move, movesOf(rest)).filter(
    (effect) =>
      isBorneOut(effect) &&
      !(isEnding(ply.before) && MIDDLEGAME.includes(effect.kind)) &&
      !shared.some(({ kind, squares }) => kind === effect.kind && squares[0] === effect.squares[0]),
  );
}

/** 3 for a threat that is hard to meet, 2 for what a coach would point to, and 1 for what can explain a small loss. */
export function weightOf(deed: Deed): number {
  if (deed.kind === 'threat') return deed.aim.kind === 'material' && deed.aim.size < 2 ? 2 : 3;
  if (deed.kind === 'king-drive') return 3;
  if (deed.kind === 'attack')
    return (deed.targets[1] && deed.targets[0].role !== 'pawn') || deed.squaresLeft !== undefined ? 3 : 2;
  const { effect } = deed;
  if (effect.kind === 'promotion') return 3;
  return MILD.includes(effect.kind) && !('own' in effect && (effect.own === 'queen' || effect.isActive)) ? 1 : 2;
}

/** The weightiest first. */
export async function deedsOf(key: Ply, line: Sequence, other: Sequence, inquiry: Inquiry): Promise<Deed[]> {
  const mate = mateThreatBy(key, line);
  const hit = patternBy(key, line, other) ?? attackBy(key, line, other);
  const hitsPiece = hit?.kind === 'attack' && hit.targets[0].role !== 'pawn';
  const drive = driveBy(key, line, other);
  // A knight stays on his outpost long after the attacked piece has stepped away.
  const isPassing = hitsPiece && weightOf(hit) < 3 && key.role === 'knight' && isOutpost(key.after, key.mover, key.to);
  const attack = isPassing ? undefined : hit;
  const threat = mate ?? (hitsPiece ? undefined : await threatBy(key, line, inquiry));
  const effects = effectsAt(key, line, other);
  const isAbout = (square: Square): boolean => attack?.kind === 'attack' && attack.targets[0].square === square;
  // A pin or a pawn break says more than the attack that comes with it.
  const isCovered = effects.some(({ kind, squares }) => isAbout(squares[0]) && kind !== 'pressure');
  // What a piece does from the square on which it takes a doomed man is beside the point.
  const isTaking = key.captured && key.captured !== 'pawn' && !isRecapture(key, line);
  if (isTaking && !mate && !drive && effects.every(({ kind }) => kind !== 'capture' && kind !== 'trade')) return [];
  const said = effects
    .filter(({ squares }) => isCovered || !isAbout(squares[0]))
    .map((effect) => ({ kind: 'effect', effect }) as const);
  return [
    ...(threat ? [threat] : []),
    ...said.filter(({ effect }) => FOREMOST.includes(effect.kind)),
    ...(attack && !isCovered && (hitsPiece || !threat) ? [attack] : []),
    ...(drive ? [drive] : []),
    ...said.filter(({ effect }) => !FOREMOST.includes(effect.kind)),
  ].sort((one, two) => weightOf(two) - weightOf(one));
}

export const kindOfDeed = (deed: Deed): Deed['kind'] | Effect['kind'] =>
  deed.kind === 'effect' ? deed.effect.kind : deed.kind;

export const isParry = (deed: Deed): boolean =>
  deed.kind === 'effect' && ['defence', 'retreat', 'denies-square'].includes(deed.effect.kind);
