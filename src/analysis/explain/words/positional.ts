// The words for positional facts. They are made from the fact alone, and name squares but no piece letters.

import { type Color, opposite, type Role, sideName } from '../../../chess/piece';
import { fileLetter, makeSquare, type Square } from '../../../chess/square';
import { listOf } from '../../../text/words';
import { type Man, manName, pawnName, rankFor } from '../geometry';
import type { Concession } from '../position/concessions';
import type { Effect } from '../position/effects';
import type { Wing } from '../position/fact';
import type { Feature } from '../position/features';
import type { BreakPurpose } from '../position/pawn-effects';

const onWing = (wing: Wing): string => (wing === 'centre' ? 'in the centre' : `on the ${wing}`);

/** "c4-c5", or "...c7-c5" for Black. */
export const pushName = (from: Square, to: Square): string =>
  `${to < from ? '...' : ''}${makeSquare(from)}-${makeSquare(to)}`;

/** "queen, two rooks and knight". */
function forceName(men: readonly Man[]): string {
  const roles = (['queen', 'rook', 'bishop', 'knight'] as const).flatMap((role) => {
    const count = men.filter((man) => man.role === role).length;
    return count === 0 ? [] : [count === 1 ? role : `${role}s`];
  });
  return listOf(roles);
}

/** What the side that profits has, to follow "has" or "gives White": "a passed pawn on d6". */
export function describeFeature(feature: Feature): string {
  const { side, squares } = feature;
  const [at, file, all] = [makeSquare(squares[0]), fileLetter(squares[0]), listOf(squares.map(makeSquare))];
  switch (feature.kind) {
    case 'king-attack':
      return `an attack on the king with ${forceName(feature.attackers)}`;
    case 'exposed-king':
      return `play against the exposed king on ${at}`;
    case 'central-knight':
      return `a strong knight on ${at}`;
    case 'active-king':
      return 'the more active king';
    case 'open-file':
      return squares.length > 1 ? `doubled rooks on the open ${file}-file` : `the open ${file}-file`;
    case 'seventh-rank':
      return `${squares.length > 1 ? 'both rooks' : 'a rook'} on the ${side === 'white' ? 'seventh' : 'second'} rank`;
    case 'bishop-pair':
      return 'the bishop pair';
    case 'opposite-bishops':
      return 'drawing chances from the opposite-coloured bishops';
    case 'outpost':
      return `a ${feature.piece.role} on the outpost ${at}`;
    case 'passed-pawn':
      return `a ${feature.isProtected ? 'protected ' : ''}passed pawn on ${at}`;
    case 'connected-passed-pawns':
      return `connected passed pawns on ${all}`;
    case 'unstoppable-pawn':
      return `a passed pawn on ${at} that the king cannot catch`;
    case 'isolated-pawn':
      return `a target in the isolated pawn on ${at}`;
    case 'doubled-pawns':
      return `play against the doubled${feature.isIsolated ? ', isolated' : ''} ${file}-pawns`;
    case 'majority':
      return `a pawn majority ${onWing(feature.wing)}`;
    case 'space':
      return `more space, with the ${squares.length > 1 ? 'pawns' : 'pawn'} on ${all}`;
    case 'pawn-centre':
      return `the centre, with pawns on ${all}`;
    case 'development':
      return 'a lead in development';
    case 'pressure':
      return `pressure on the pawn on ${at}`;
    case 'activity':
      return 'the more active pieces';
    default:
      return `play against the ${feature.kind.replaceAll('-', ' ')} on ${at}`;
  }
}

/** Where the feature is a fault in the other side's position, what follows "Black's": "king is still in the centre". */
export function describeFlaw(feature: Feature): string | undefined {
  const at = makeSquare(feature.squares[0]);
  switch (feature.kind) {
    case 'exposed-king':
      return `king on ${at} is short of pawn cover`;
    case 'uncastled-king':
      return `king is ${feature.canCastle ? 'still in the centre' : 'in the centre and cannot castle'}`;
    case 'cut-off-king':
      return `king is cut off by the rook`;
    case 'bad-bishop':
      return `bishop on ${at} is hemmed in by its own pawns`;
    case 'buried-piece':
      return `${feature.piece.role} on ${at} is shut in`;
    case 'offside-piece':
      return `knight on ${at} is offside`;
    case 'pinned-piece':
      return `${feature.piece.role} on ${at} is pinned to the ${feature.behind.role}`;
    case 'isolated-pawn':
      return `pawn on ${at} is isolated`;
    case 'backward-pawn':
      return `pawn on ${at} is backward`;
    case 'doubled-pawns':
      return `${fileLetter(feature.squares[0])}-pawns are doubled${feature.isIsolated ? ' and isolated' : ''}`;
    default:
      return undefined;
  }
}

/** The feature as a clause of its own: "Black's bishop on c8 is shut in", "White has the bishop pair". */
export function stateFeature(feature: Feature): string {
  const flaw = describeFlaw(feature);
  return flaw
    ? `${sideName(opposite(feature.side))}'s ${flaw}`
    : `${sideName(feature.side)} has ${describeFeature(feature)}`;
}

/** To follow the words for a break by the pawn of `side` on `from`. It can be empty. */
export function describePurpose(purpose: BreakPurpose | undefined, side: Color, from: Square): string {
  const aims = {
    king: 'open lines to the king',
    'enemy-centre': `break up ${sideName(opposite(side))}'s centre`,
    centre: 'open the centre',
    file: `open the ${fileLetter(from)}-file for the rook`,
  };
  return purpose ? ` to ${aims[purpose]}` : '';
}

function tradeName(own: Role, piece: Man): string {
  return own === piece.role ? `${own}s` : `the ${own} for ${manName(piece)}`;
}

/** With the move as its subject: "takes the open d-file". */
export const describeEffect = (effect: Effect): string =>
  wordEffect(effect, 'role' in effect ? `the ${effect.role}` : '');

/** As `describeEffect`, after the moved piece has been named. */
export const describeFurtherEffect = (effect: Effect): string => wordEffect(effect, 'it');

function wordEffect(effect: Effect, mover: string): string {
  const { side, squares } = effect;
  const [at, file] = [makeSquare(squares[0]), fileLetter(squares[0])];

  switch (effect.kind) {
    case 'promotion':
      return 'promotes the pawn';
    case 'passed-pawn-push':
      return rankFor(side, squares[0]) === 6
        ? `brings ${pawnName(squares[0])} to one step from promotion`
        : `advances the passed ${file}-pawn`;
    case 'creates-passed-pawn':
      return `creates a passed ${file}-pawn`;
    case 'pawn-storm':
      return `advances ${pawnName(squares[0])} against the king`;
    case 'central-pawn':
      return 'takes space in the centre';
    case 'gains-space':
      return `gains space ${onWing(effect.wing)}`;
    case 'opens-file':
      return effect.isOpen ? `opens the ${file}-file for the rook` : `gives the rook the half-open ${file}-file`;
    case 'fixes-pawn':
      return `fixes the pawn on ${at}`;
    case 'pawn-break':
      return effect.purpose
        ? `strikes at ${at}${describePurpose(effect.purpose, side, effect.from)}`
        : `challenges the pawn on ${at}`;
    case 'undermining':
      return `strikes at ${at}, the support of ${manName(effect.supported)}`;

    case 'shuts-in':
      return `shuts ${manName(effect.piece)} out of play`;
    case 'denies-square':
      return `keeps the ${effect.piece.role} out of ${at}`;
    case 'castling':
      return 'takes the king out of the centre';
    case 'king-to-safety':
      return 'moves the king to a safer square';
    case 'king-march':
      return effect.wing ? `heads for the ${effect.wing} with the king` : 'brings the king into play';
    case 'rook-to-seventh':
      return `brings ${mover} to the ${side === 'white' ? 'seventh' : 'second'} rank`;
    case 'doubled-rooks':
      return `doubles the rooks on the ${file}-file`;
    case 'rook-behind-pawn':
      return `puts the rook behind the passed ${file}-pawn`;
    case 'takes-file':
      return `${effect.isContested ? 'contests' : 'takes'} the ${effect.isOpen ? 'open' : 'half-open'} ${file}-file`;
    case 'takes-diagonal':
      return `puts the bishop on the ${effect.ends.map(makeSquare).join('-')} diagonal`;
    case 'blockade':
      return `blockades the passed ${file}-pawn`;
    case 'development':
      return `develops ${mover}`;
    case 'takes-outpost':
      return `puts ${mover} on the outpost ${at}`;
    case 'heads-for-outpost':
      return `heads for the outpost on ${at}`;
    case 'regrouping':
    case 'rerouting':
      return `sends ${mover} towards ${at}`;
    case 'avoids-trade':
      return effect.role === 'queen' ? 'keeps the queens on' : `keeps ${mover} from being traded`;
    case 'invasion':
      return `brings ${mover} into ${sideName(opposite(side))}'s position`;
    case 'centralization':
      return `brings ${mover} to the centre`;
    case 'joins-attack':
      return `brings ${mover} to bear on the king`;
    case 'retreat':
      return `moves the attacked ${effect.role} to safety`;

    case 'pressure':
      return `puts pressure on ${manName(effect.piece)}`;
    case 'pins':
      return `pins ${manName(effect.piece)}`;
    case 'defence':
      return `defends ${manName(effect.piece)}`;
    case 'unpins':
      return `unpins ${manName(effect.piece)}`;
    case 'frees-piece':
      return `opens the way for ${manName(effect.piece)}`;
    case 'capture':
      return `takes ${manName(effect.piece)}`;
    case 'prepares-advance':
      return `prepares ${pushName(effect.from, squares[0])}`;
    case 'cuts-off-king':
      return 'cuts the king off from the passed pawn';
    case 'prepares-break':
      return `prepares the break ${pushName(effect.from, squares[0])}`;
    case 'trade':
    case 'offers-trade': {
      const verb = effect.kind === 'trade' ? 'trades' : 'offers to trade';
      const trade = `${verb} ${tradeName(effect.own, effect.piece)}`;
      if (effect.gain) return `${trade}, leaving ${sideName(side)} with ${describeFeature(effect.gain)}`;

      if (effect.isAhead && effect.own !== 'pawn') return `${trade} while ahead in material`;
      return effect.isActive
        ? `${verb} off the active ${effect.piece.role} on ${makeSquare(effect.piece.square)}`
        : trade;
    }
  }
}

/** With the move as its subject: "gives up control of d5 for good". */
export function describeConcession(concession: Concession): string {
  const { side, squares } = concession;
  const at = makeSquare(squares[0]);
  switch (concession.kind) {
    case 'weakens-king':
      return "loosens the king's pawn cover";
    case 'loses-castling':
      return 'gives up castling';
    case 'weakens-square':
      return `leaves a hole on ${at}`;
    case 'unguards':
      return `leaves ${at} unguarded`;
    case 'opens-centre':
      return `opens the centre ${concession.isUncastled ? 'before the king has castled' : 'while behind in development'}`;
    case 'gives-up-break':
      return `${concession.isBlocked ? 'blocks' : 'locks the pawns and gives up'} the break ${pushName(concession.from, squares[0])}`;
    case 'blocks-piece':
      return `shuts in ${manName(concession.piece)}`;
    case 'offside':
      return `leaves the ${concession.piece.role} offside on ${at}`;
    case 'wrong-trade':
      return concession.why === 'attacking'
        ? `lets the queens come off, though ${sideName(side)}'s king is the one in danger`
        : `trades ${concession.role === 'queen' ? 'queens' : 'pieces'} while behind in material`;
  }
}
