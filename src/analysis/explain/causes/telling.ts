// Of all that a move does and a position holds, what can be the point of an error.

import type { Position } from '../../../chess/position';
import { winPercent } from '../../../chess/score';
import { isEnding } from '../facts/endings';
import { settledGain } from '../facts/gains';
import { piecesOf, rankFor } from '../geometry';
import { type Effect, effectsOf } from '../position/effects';
import { type Feature, featureId, featuresOf } from '../position/features';
import { isCentralFile } from '../position/pawns';
import { isKingFree } from '../position/pieces';
import { captureOf, movesOf, type Ply, type Sequence } from '../sequence';

/** Any of these is worth a line's second move. */
// biome-ignore format: a list
export const STRONG: readonly Effect['kind'][] = [
  'promotion', 'creates-passed-pawn', 'opens-file', 'undermining', 'pawn-break', 'passed-pawn-push', 'takes-outpost',
  'rook-to-seventh', 'joins-attack', 'pawn-storm', 'shuts-in', 'heads-for-outpost', 'pins', 'chases-piece', 'king-march',
];

/** These are said only of a move that does nothing else. */
// biome-ignore format: a list
const FAINT: readonly Effect['kind'][] = [
  'supports-pawn', 'luft', 'gains-space', 'fixes-pawn', 'centralization', 'takes-diagonal', 'regrouping',
  'rerouting', 'central-control', 'invasion', 'battery', 'avoids-trade', 'prepares-advance', 'king-to-safety',
];

/** These are true of many moves, and the point of few. */
const IDLE: readonly Effect['kind'][] = [
  'retreat',
  'makes-room',
  'queen-development',
  'connects-rooks',
  'rook-to-centre',
  'activation',
];

/** An effect goes unsaid after the one that implies it. */
const IMPLIED: Partial<Record<Effect['kind'], Effect['kind']>> = {
  'pawn-storm': 'pawn-break',
  'opens-file': 'trade',
  'prepares-trade': 'offers-trade',
};

/** These mean nothing with few pieces left. */
// biome-ignore format: a list
const MIDDLEGAME: readonly Effect['kind'][] = [
  'joins-attack', 'guards-king', 'pawn-storm', 'central-pawn', 'king-to-safety', 'development', 'luft', 'central-control',
  'invasion', 'battery', 'takes-diagonal', 'takes-file', 'prepares-break', 'prepares-advance',
];

// biome-ignore format: a list
const WEIGHTY: readonly Feature['kind'][] = [
  'king-attack', 'exposed-king', 'connected-passed-pawns', 'unstoppable-pawn', 'bishop-pair', 'pawn-centre',
];

export const isRecapture = ({ index, to }: Ply, { plies, previous }: Sequence): boolean => {
  const last = index > 0 ? plies[index - 1] : previous;
  return last?.captured !== undefined && last.to === to;
};

/** In winning percentage. No slight effect accounts for such a loss. */
const GRAVE_LOSS = 30;

export const isForceful = (effect: Effect): boolean =>
  STRONG.includes(effect.kind) ||
  effect.kind === 'capture' ||
  (effect.kind === 'attack' && effect.piece.role !== 'pawn');

export const isSlight = ({ kind }: Effect): boolean =>
  FAINT.includes(kind) || ['development', 'frees-piece', 'denies-square', 'castling'].includes(kind);

/** These cannot account for a loss of more centipawns than this. */
export const SLIGHT: readonly Feature['kind'][] = ['bishop-pair', 'doubled-pawns', 'isolated-pawn', 'pawn-centre'];
const MOST_SLIGHT_LOSS = 180;

export const isOutOfProportion = ({ kind }: Feature, sequence: Sequence, other: Sequence): boolean =>
  SLIGHT.includes(kind) && sequence.lead + other.lead > MOST_SLIGHT_LOSS;

/** Whether a feature can be worth an error's loss. */
export function weighs(feature: Feature, position: Position): boolean {
  const isEnding = isKingFree(position, feature.side);
  switch (feature.kind) {
    case 'passed-pawn':
      return feature.isProtected || rankFor(feature.side, feature.squares[0]) >= 4 || isEnding;
    case 'uncastled-king':
      return !feature.canCastle;
    case 'isolated-pawn':
      return isCentralFile(feature.squares[0]) && piecesOf(position, feature.side).length > 0;
    case 'doubled-pawns':
      return piecesOf(position, feature.side).length > 0;
    default:
      return WEIGHTY.includes(feature.kind);
  }
}

/** The effects of a move that have to do with the difference between the two lines. */
export function effectsAt(ply: Ply, sequence: Sequence, other: Sequence): Effect[] {
  const rest = sequence.plies.slice(ply.index + 1);
  const isGrave = winPercent({ cp: sequence.lead }) - winPercent({ cp: -other.lead }) >= GRAVE_LOSS;
  const [played] = other.plies;
  const shared = ply.index === 0 && played ? effectsOf(played.before, played.move) : [];
  const isAlsoPlayed = ({ kind, squares }: Effect): boolean =>
    shared.some(
      (each) =>
        each.kind === kind &&
        (played?.from === ply.from ? kind === 'development' || FAINT.includes(kind) : each.squares[0] === squares[0]),
    );
  const lasts = (feature: Feature): boolean =>
    rest
      .slice(1, 5)
      .every(({ after }) => featuresOf(after, feature.side).some((each) => featureId(each) === featureId(feature)));
  const matters = (effect: Effect): boolean => {
    const [square] = effect.squares;
    switch (effect.kind) {
      case 'capture':
        // A later capture that is answered at once is half of an exchange.
        if (ply.index > 1 && settledGain(sequence, ply.index) < ply.gain) return false;
        return (
          (ply.index === 0 || !isRecapture(ply, sequence)) &&
          ((ply.index === 0 && played?.to !== square) || !captureOf(other.plies.slice(0, ply.index + 2), square))
        );
      case 'avoids-trade':
        return ply.index === 0 && other.plies.slice(0, 2).some(({ captured }) => captured === ply.role);
      case 'king-march':
        return !ply.before.inCheck || isEnding(ply.before);
      case 'offers-trade':
        return ply.role === 'queen' || (!isGrave && (ply.index === 0 || effect.isAhead));
      case 'trade':
        return effect.gain !== undefined || !isRecapture(ply, sequence);
      case 'defence':
        return captureOf(other.plies.slice(0, 8), square) !== undefined && !captureOf(rest.slice(0, 4), square);
      case 'denies-square':
        return other.plies.slice(0, 6).some(({ to, before }) => to === square && before.turn !== ply.before.turn);
      default:
        return (
          !IDLE.includes(effect.kind) &&
          !(isEnding(ply.before) && MIDDLEGAME.includes(effect.kind)) &&
          !isAlsoPlayed(effect) &&
          (!isGrave || !isSlight(effect))
        );
    }
  };
  const effects = effectsOf(ply.before, ply.move, movesOf(rest))
    .map((effect) =>
      'gain' in effect &&
      effect.gain &&
      (!weighs(effect.gain, ply.after) || !lasts(effect.gain) || isOutOfProportion(effect.gain, sequence, other))
        ? { ...effect, gain: undefined }
        : effect,
    )
    .filter(matters);
  // What a piece does from the square on which it takes a doomed man is beside the point.
  if (
    ply.captured &&
    !isRecapture(ply, sequence) &&
    effects.every(({ kind }) => kind !== 'capture' && kind !== 'trade')
  )
    return [];
  const telling = effects.filter(({ kind }) => !FAINT.includes(kind));
  const isNew = ({ kind }: Effect, index: number): boolean =>
    telling.slice(0, index).every((each) => each.kind !== kind && IMPLIED[kind] !== each.kind);
  if (telling.length > 0) return telling.filter(isNew).slice(0, 2);
  return ply.captured || ply.after.inCheck ? [] : effects.slice(0, 1);
}
