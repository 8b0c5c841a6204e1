// The words for a cause, made from its facts alone.

import { isEnPassant, promotionOf } from '../../../chess/move';
import { sideName } from '../../../chess/piece';
import { makeSquare } from '../../../chess/square';
import { capturedBy, VALUES } from '../../../chess/values';
import type { Cause, Origin } from '../causes/cause';
import type { Motif, Outcome, Point } from '../facts/fact';
import { type Man, manName, pawnName } from '../geometry';
import { describeMen, describeTrade, exchangeGainOf, isJust } from '../material';
import type { LineWriter, Reason } from '../reason';
import type { Ply } from '../sequence';

/** A point is one that the move `allows` or `misses`, or that it `achieves` itself. */
export type Voice = Reason['direction'] | 'achieves';

/** A motif as a `noun`, "a knight fork of king and rook", or as a `clause` to follow "as". */
type MotifName =
  { readonly noun: string; readonly clause?: undefined } | { readonly clause: string; readonly noun?: undefined };

const pairName = (one: Man, other: Man): string =>
  one.role === other.role ? `two ${one.role}s` : `${one.role} and ${other.role}`;

export function motifName(motif: Motif): MotifName | undefined {
  switch (motif.kind) {
    case 'hanging':
      return undefined;
    case 'fork':
      return { noun: `a ${motif.by.role} fork of ${pairName(...motif.targets)}` };
    case 'skewer':
      return { noun: `a skewer of ${pairName(motif.front, motif.behind)}` };
    case 'pin':
      return motif.isNew
        ? { noun: `a pin of ${manName(motif.front)} against the ${motif.behind.role}` }
        : { clause: `${manName(motif.front)} is pinned against the ${motif.behind.role}` };
    case 'discovered-attack':
      return { noun: `a discovered attack on the ${motif.target.role}` };
    case 'discovered-check':
      return { noun: 'a discovered check' };
    case 'double-check':
      return { noun: 'a double check' };
    case 'trapped':
      return { clause: `the ${motif.victim.role} is trapped on ${makeSquare(motif.victim.square)}` };
    case 'removed-defender':
      return motif.how === 'taken'
        ? { clause: `the ${motif.defender.role} that guards ${makeSquare(motif.duty)} is removed` }
        : { clause: `${manName(motif.defender)} is ${motif.how} away from guarding ${makeSquare(motif.duty)}` };
    case 'overloaded':
      return {
        clause: `${manName(motif.defender)} is overloaded and cannot guard both ${makeSquare(motif.other)} and ${makeSquare(motif.duty)}`,
      };
    case 'interference':
      return { clause: `${manName(motif.defender)} is cut off from ${makeSquare(motif.duty)}` };
    case 'attraction':
      return { clause: `the ${motif.lured.role} is lured to ${makeSquare(motif.lured.square)}` };
    case 'clearance':
      return { clause: `${makeSquare(motif.vacated)} is cleared for the ${motif.follower.role} with gain of time` };
    case 'in-between-move':
      return { noun: `an in-between move before the recapture on ${makeSquare(motif.recapture)}` };
    case 'mating-attack':
      return { noun: 'a mating attack' };
    case 'back-rank':
      return { noun: 'a threat of back-rank mate' };
    case 'promotion':
      return { clause: `${pawnName(motif.pawn)} would otherwise promote` };
  }
}

/** To follow what it brings about: " with a double check", ", as the king is lured to h7". */
function byMeans(means: Motif | undefined): string {
  const wording = means && motifName(means);
  return !wording ? '' : wording.noun ? ` with ${wording.noun}` : `, as ${wording.clause}`;
}

/** To follow a motif's noun, where no mate or material says what it is good for. */
const prizeOf = (means?: Motif): string =>
  means && 'prize' in means && means.prize ? ` that also hits ${manName(means.prize)}` : '';

function describeCapture(
  voice: Voice,
  { trade }: Outcome & { kind: 'material' },
  victim: Man,
  capture: Ply,
  origin?: Origin,
): string {
  const name = `the ${victim.role} on ${makeSquare(victim.square)}`;
  const isForLess =
    trade.won.join() === victim.role && trade.given.length > 0 && !describeTrade(trade).includes('exchange');
  if (victim.role !== 'pawn' && isJust(trade, 'pawn') && exchangeGainOf(capture.before, capture.move) === 1) {
    const verb = { allows: 'loses', misses: 'misses winning', achieves: 'wins' }[voice];
    return `${verb} a pawn, as ${makeSquare(victim.square)} has more attackers than defenders`;
  }
  if (voice !== 'allows') {
    const taking = `${voice === 'misses' ? 'misses taking' : 'takes'} ${name}${isEnPassant(capture.move) ? ' en passant' : ''}`;
    if (isForLess) return `${taking}, at the price of only ${describeMen(trade.given)}`;
    return isJust(trade, victim.role)
      ? taking
      : `${taking}${voice === 'misses' ? ', which' : ' and'} wins ${describeTrade(trade)}`;
  }
  const cost = isJust(trade, victim.role)
    ? ''
    : isForLess
      ? `, and gets only ${describeMen(trade.given)} for it`
      : `, and loses ${describeTrade(trade)}`;
  switch (origin?.kind) {
    case 'moved-there':
      return `hangs ${name}${cost}`;
    case 'extra-pawn':
      return `gives back the extra pawn on ${makeSquare(victim.square)}`;
    case 'ignored-threat':
      return `leaves ${name} hanging${cost}`;
    case 'opened-line':
      return `leaves ${name} hanging by opening the enemy ${origin.role}'s line${cost}`;
    case 'blocked':
      return `leaves ${name} hanging by cutting off ${guardName(origin.guard, victim)} that guards it${cost}`;
    case 'unguarded':
      return `leaves ${name} hanging, as ${guardName(origin.guard, victim)} no longer guards it${cost}`;
    default:
      return `leaves ${name} hanging${cost}`;
  }
}

const guardName = ({ role, square }: Man, ward?: Man): string =>
  role === 'pawn' ? pawnName(square) : `the ${role === ward?.role ? 'other ' : ''}${role}`;

function describeGain(voice: Voice, outcome: Outcome & { kind: 'material' }, means?: Motif): string {
  const men = describeTrade(outcome.trade);
  const isTarget = means?.kind === 'discovered-attack' && outcome.trade.won.includes(means.target.role);
  const noun = isTarget ? 'a discovered attack' : means && motifName(means)?.noun;
  if (means?.kind === 'trapped') {
    const { role, square } = means.victim;
    const verb = {
      allows: `lets the ${role} be trapped`,
      misses: `misses trapping the ${role}`,
      achieves: `traps the ${role}`,
    }[voice];
    const cost = isJust(outcome.trade, role) ? '' : `, which ${voice === 'allows' ? 'costs' : 'wins'} ${men}`;
    return `${verb} on ${makeSquare(square)}${cost}`;
  }
  if (voice === 'achieves') return `wins ${men}${byMeans(means)}`;
  if (voice === 'misses') return noun ? `misses ${noun}, which wins ${men}` : `misses winning ${men}${byMeans(means)}`;
  if (!noun) return `loses ${men}${byMeans(means)}`;
  // The mate may still come after that.
  if (means?.kind === 'mating-attack' || means?.kind === 'back-rank')
    return `allows ${noun}, which costs at least ${men}`;
  return outcome.trade.given.length > 0 && men !== 'the exchange'
    ? `allows ${noun}, which costs ${men}`
    : `loses ${men} to ${noun}`;
}

const mateName = ({ moves, pattern }: Outcome & { kind: 'mate' }): string =>
  moves === undefined ? 'a forced mate' : `${pattern ? `a ${pattern} ` : ''}mate in ${moves}`;

/** With the move as its subject, and no moves: "loses a rook to a knight fork of king and rook". */
export function describePoint(
  voice: Voice,
  { outcome, means, plies }: Point,
  write: LineWriter,
  origin?: Origin,
): string {
  const pick = (allows: string, misses: string, achieves: string): string => ({ allows, misses, achieves })[voice];
  const plain = (noun: string, verb = 'forces'): string => `${voice === 'achieves' ? verb : voice} ${noun}`;
  const [first, last] = [plies[0] as Ply, plies.at(-1) as Ply];
  switch (outcome.kind) {
    case 'mate':
      return `${voice === 'achieves' && outcome.moves === undefined ? 'forces mate' : plain(mateName(outcome))}${byMeans(means)}`;
    case 'material':
      return means?.kind === 'hanging'
        ? describeCapture(voice, outcome, means.victim, plies[means.ply] as Ply, origin)
        : describeGain(voice, outcome, means);
    case 'promotion': {
      const pawn = pawnName(outcome.pawn);
      const achieved = plies[0] && promotionOf(plies[0].move) ? `promotes ${pawn}` : `gets ${pawn} through`;
      return pick(`lets ${pawn} promote`, `misses promoting ${pawn}`, achieved) + byMeans(means);
    }
    case 'stalemate':
      if (outcome.desperado)
        return `${plain('a draw')}, as the checking ${outcome.desperado} cannot be taken without stalemate`;
      return voice === 'allows' && plies.length === 1 ? 'gives stalemate' : plain('a draw by stalemate');
    case 'perpetual-check':
      return plain('a perpetual check');
    case 'repetition':
      return plain('a draw by repetition');
    case 'breakthrough':
      return plain(`a pawn breakthrough on ${makeSquare(outcome.square)}`, 'makes');
    case 'pawn-square': {
      const square = `outside the square of ${pawnName(outcome.pawn)}`;
      const allows =
        first.role === 'king' && first.to === outcome.king
          ? `leaves the king ${square}`
          : `lets ${pawnName(outcome.pawn)} outrun the king`;
      return pick(allows, `misses leaving the enemy king ${square}`, `leaves the enemy king ${square}`);
    }
    case 'opposition':
      return `${pick('gives up', 'misses taking', 'takes')} the ${outcome.form === 'direct' ? '' : `${outcome.form} `}opposition`;
    case 'zugzwang':
      return pick(
        'walks into zugzwang',
        `misses putting ${sideName(last.after.turn)} in zugzwang`,
        `puts ${sideName(last.after.turn)} in zugzwang`,
      );
    case 'wrong-bishop':
      return `lets the king be shut out of ${makeSquare(outcome.corner)}, the corner that the bishop cannot cover`;
    case 'dead-draw':
      return 'ends with too little material to mate';
    case 'pawn-ending':
      return `${first.captured && first.captured !== 'pawn' ? 'trades' : 'allows a trade'} into a ${outcome.isLost ? 'lost' : 'drawn'} pawn ending`;
    case 'king-attack':
      return plain(
        outcome.sacrifice ? `a ${outcome.sacrifice} sacrifice that opens up the king` : 'an attack on the king',
        'starts',
      );
    case 'pressure': {
      if (means?.kind === 'trapped') {
        const name = `the ${means.victim.role}`;
        return `${pick(`lets ${name} be trapped`, `misses trapping ${name}`, `traps ${name}`)} on ${makeSquare(means.victim.square)}`;
      }
      return (
        plain((means && motifName(means)?.noun) ?? 'an attack', plies.length > 1 ? 'sets up' : 'makes') + prizeOf(means)
      );
    }
    case 'offer':
      return plain(`a strong ${last.role} sacrifice`, 'makes');
    case 'threat':
      return plain(`the threat of ${describeThreat(outcome, write)}`, 'makes');
  }
}

/** To follow "threatens": "13. e5, with a pawn fork of queen and knight". */
export function describeThreat({ start, move, aim, means }: Outcome & { kind: 'threat' }, write: LineWriter): string {
  const first = write(start, [move]);
  if (aim.kind === 'mate') {
    const mate = aim.pattern ? `${aim.pattern} mate` : 'mate';
    return aim.moves === 1 ? `${mate} with ${first}` : `${first} and ${mate}`;
  }
  if (aim.kind === 'king-attack') return `${first}, with an attack on the uncastled king`;
  const wording = means && motifName(means);
  if (wording?.noun) return `${first}, with ${wording.noun}${prizeOf(means)}`;
  if (aim.kind !== 'material') return promotionOf(move) ? 'to promote' : `${first} and promotion`;
  if (means?.kind === 'trapped') return `to trap the ${means.victim.role} with ${first}`;
  // Where the first move takes a piece for nothing, the rest is the defender's choice.
  const victim = capturedBy(start, move) ?? 'pawn';
  const isFree = victim !== 'pawn' && exchangeGainOf(start, move) >= VALUES[victim];
  return `to win ${describeTrade(isFree ? { won: [victim], given: [] } : aim.trade)} with ${first}${byMeans(means)}`;
}

/** What goes before the words of an allowed tactic. A capture's own words say how it came about. */
export function describeOrigin({ origin, means, outcome, sequence }: Cause): string | undefined {
  if (outcome.kind === 'material' && means?.kind === 'hanging') return undefined;
  if (outcome.kind === 'promotion') return undefined;
  const [played] = sequence.plies;
  if (outcome.kind === 'mate' && origin?.kind === 'moved-there' && played && !played.captured && played.role !== 'pawn')
    return `gives away the ${played.role}`;
  if (origin?.kind === 'ignored-threat') return `ignores ${sideName(sequence.attacker)}'s threat`;
  if (origin?.kind === 'blocked') return `cuts ${manName(origin.guard)} off from ${makeSquare(origin.square)}`;
  return origin?.kind === 'unguarded' ? `leaves ${makeSquare(origin.square)} unguarded` : undefined;
}
