// The words for an error that loses nothing by force.

import { opposite, sideName } from '../../../chess/piece';
import { makeSquare } from '../../../chess/square';
import { listOf } from '../../../text/words';
import type { Contrast } from '../causes/contrasts';
import type { Idea, Plan } from '../causes/ideas';
import type { QuietCause } from '../causes/quiet';
import { isForceful } from '../causes/telling';
import type { Result } from '../facts/endings';
import { describeTrade } from '../material';
import type { Effect } from '../position/effects';
import type { Feature } from '../position/features';
import { describeConcession, describeEffect, describeFeature, manName, pushName } from '../position/words';
import type { LineWriter } from '../reason';
import type { Ply } from '../sequence';
import { describeChange, sentence, type Wording, written } from './sentences';
import { describeThreat } from './tactics';

const SHOWN_BY_MOVES: readonly (Contrast['kind'] | undefined)[] = [
  'helps-piece',
  'for-nothing',
  'blocks-guard',
  'lets-king-in',
  'unsound-sacrifice',
];

function describeContrast(contrast: Contrast): string {
  switch (contrast.kind) {
    case 'loosens-king':
      return "loosens the king's position";
    case 'makes-holes':
      return `weakens ${listOf(contrast.squares.map(makeSquare))}, which no pawn can guard again`;
    case 'wrong-castling':
      return 'castles on the wrong side';
    case 'wrong-capture':
      return `takes on ${makeSquare(contrast.square)} the wrong way`;
    case 'helps-piece':
      return `only drives the ${contrast.role} to a better square`;
    case 'for-nothing':
      return `gives up the ${contrast.role} on ${makeSquare(contrast.square)} for nothing`;
    case 'grabs-pawn':
      return `grabs a pawn ${contrast.isUncastled ? 'while the king is still in the centre' : 'at the cost of time'}`;
    case 'blocks-guard':
      return `cuts ${manName(contrast.guard)} off from ${makeSquare(contrast.square)}`;
    case 'locks-pawns':
      return 'locks the pawns, so that no line can be opened there';
    case 'lets-king-in':
      return 'lets the enemy king in';
    case 'wrong-piece':
      return `puts the wrong ${contrast.role} on ${makeSquare(contrast.square)}`;
    case 'unsound-sacrifice':
      return `gives up the ${contrast.role} for too little`;
    case 'mends-pawns':
      return "mends the opponent's doubled pawns";
    case 'too-early':
      return 'comes too early';
    case 'releases-tension':
      return 'releases the tension in the centre';
    case 'offers-queens':
      return 'lets the queens come off, which eases the defence';
    case 'early-trade':
      return `makes a trade on ${makeSquare(contrast.square)} that suits the opponent`;
    case 'passive-square':
      return `puts the ${contrast.role} on a passive square`;
    case 'neglects-development':
      return 'neglects development';
  }
}

function describePlan(
  { ply, point, victim, gainsTime, effect, cornered }: Plan,
  key: Ply,
  isBrief: boolean,
  write: LineWriter,
): string {
  const move = written([ply], write);
  if (point?.outcome.kind === 'mate')
    return `threatens ${describeThreat({ kind: 'threat', start: ply.before, move: ply.move, aim: point.outcome }, write)}`;
  if (point && victim) {
    const { means } = point;
    const isPlain = !means || means.kind === 'hanging' || (means.kind === 'fork' && means.targets[1].role === 'pawn');
    if (isPlain && gainsTime) return `gains time by attacking ${manName(victim)}`;
    if (isPlain && key.after.attacksFrom(key.to).includes(victim.square) && victim.role !== 'pawn')
      return `attacks ${manName(victim)}`;
    if (isPlain)
      return ply.to === victim.square ? `threatens to take ${manName(victim)}` : `threatens ${move}, winning material`;
    return `threatens ${describeThreat({ kind: 'threat', start: ply.before, move: ply.move, aim: point.outcome, means: point.means }, write)}`;
  }
  if (cornered) return `prepares ${move}, when ${manName(cornered)} is short of squares`;
  if (ply.from === key.to && (ply.role === 'knight' || ply.role === 'king')) return `heads for ${makeSquare(ply.to)}`;
  if (effect?.kind === 'pawn-break' || effect?.kind === 'undermining')
    return `prepares the break ${pushName(ply.from, ply.to)}`;
  return `prepares ${move}${effect && !isBrief ? `, which ${describeEffect(effect)}` : ''}`;
}

/** What a key move does, with that move as its subject. */
export function describeIdea(
  { plies, effects, plan, wins, winsInTheEnd, trades }: Idea,
  write: LineWriter,
  isBrief = false,
): string[] {
  const key = plies.at(-1) as Ply;
  const aim = plan?.victim;
  const isSaid = (effect: Effect): boolean =>
    (aim?.square === effect.squares[0] && 'piece' in effect && (!wins || aim.role !== 'pawn')) ||
    (wins !== undefined && effect.kind === 'capture');
  if (winsInTheEnd) {
    if (plan?.point?.means && plan.point.means.kind !== 'hanging') return [describePlan(plan, key, true, write)];
    const forceful = effects.find(isForceful);
    const means = plan?.victim ? describePlan(plan, key, true, write) : forceful && describeEffect(forceful);
    return [...(means ? [means] : []), 'wins material in the end'];
  }
  const offer = effects.find(
    (effect) => (effect.kind === 'offers-trade' || effect.kind === 'pawn-break') && effect.squares[0] === aim?.square,
  );
  if (offer && !wins) return [describeEffect(offer)];
  const isRoute = plan?.ply.from === key.to && effects.some(({ squares }) => squares[0] === plan.ply.to);
  const isPrepared = effects.some(
    ({ kind }) => kind === 'prepares-break' || kind === 'prepares-advance' || kind === plan?.effect?.kind,
  );
  const all = effects.filter((effect) => !isSaid(effect)).map(describeEffect);
  // "Brings the queen here and brings the queen there" says one thing.
  const deeds = all.filter((deed, index) => index === 0 || deed.split(' ')[0] !== all[0]?.split(' ')[0]);
  if (trades && !wins) return [`forces a trade of ${trades}s`];
  if (wins) {
    const means =
      plan?.victim && plan.victim.role !== 'pawn'
        ? describePlan(plan, key, isBrief, write)
        : wins.size < 2 || effects.some(isForceful)
          ? deeds[0]
          : undefined;
    return [
      ...(means ? [means] : []),
      `${wins.plies.length > plies.length + 1 ? 'goes on to win' : 'wins'} ${describeTrade(wins.trade)}`,
    ];
  }
  return plan && (plan.point || !(isRoute || isPrepared))
    ? [...deeds.slice(0, 1), describePlan(plan, key, isBrief, write)]
    : deeds;
}

/** Whether an effect's own words speak of the feature. */
const covers = (idea: Idea | undefined, { kind }: Feature): boolean =>
  idea?.effects.some(
    (effect) => ('gain' in effect && effect.gain) || (kind.includes('passed') && effect.kind.includes('passed')),
  ) ?? false;

function describeFault(
  { concession, contrast, reply, asset, shown, isIdle, urgency }: QuietCause,
  write: LineWriter,
): string {
  const opponent = sideName(opposite((shown[0] as Ply).before.turn));
  const isRepeated = concession?.kind === 'walks-into-pin' && reply?.effects.some(({ kind }) => kind === 'pins');
  const harm = isRepeated
    ? undefined
    : concession
      ? describeConcession(concession)
      : contrast && describeContrast(contrast);
  const gift = asset && !covers(reply, asset) ? describeFeature(asset) : undefined;
  if (reply) {
    const idea =
      concession?.kind === 'loses-time' && reply.plan ? { ...reply, plan: { ...reply.plan, gainsTime: false } } : reply;
    const proof = written(reply.wins?.plies.slice(reply.plies.length) ?? [], write);
    const answer = `${written(reply.plies.slice(1), write)}, which ${listOf(describeIdea(idea, write, true))}${proof && `: ${proof}`}`;
    const isSameThing = concession ? concession.kind === 'loses-time' : contrast?.kind === 'helps-piece';
    const start =
      harm && isSameThing
        ? concession
          ? 'loses time to'
          : `${harm}:`
        : harm
          ? `${harm}, and allows`
          : urgency && isIdle
            ? `too slow, as it gives ${opponent} time for`
            : 'allows';
    return sentence(`${start} ${answer}`) + (gift ? ` ${opponent} gets ${gift}.` : '');
  }
  const faults = [...(harm ? [harm] : []), ...(gift ? [`gives ${opponent} ${gift}`] : [])];
  if (faults.length === 0) return '';
  const isShown =
    shown.length > 1 &&
    (concession?.ply !== undefined || gift || shown[0]?.captured || SHOWN_BY_MOVES.includes(contrast?.kind));
  return sentence(faults.join(', and ') + (isShown ? `: ${written(shown.slice(1), write)}` : ''));
}

export function describeQuiet(cause: QuietCause, write: LineWriter, change?: readonly [Result, Result]): Wording {
  const { better, betterAsset, urgency, isMissed, shown } = cause;
  const withCheck =
    cause.contrast?.kind === 'wrong-capture' && better.plies[0]?.after.inCheck && !shown[0]?.after.inCheck;
  const deeds = [
    ...(urgency === 'stops' ? ['prevents that'] : []),
    ...(withCheck ? ['takes with check'] : []),
    ...describeIdea(better, write),
  ].slice(0, 3);
  const gain =
    betterAsset && deeds.length < 2 && !covers(better, betterAsset) ? [`leads to ${describeFeature(betterAsset)}`] : [];
  const purpose = listOf([...deeds, ...gain]) || undefined;
  const plain = (purpose && isMissed) || shown.length < 2 ? '' : `Allows ${written(shown.slice(1), write)}.`;
  const named = describeFault(cause, write);
  const own = named || (cause.isIdle && isMissed && purpose ? 'Too slow.' : plain);
  const fault = `${own}${describeChange(change)}`.trimStart();
  if (!isMissed) return { text: fault, fault, purpose };
  const best = written(better.plies, write);
  return {
    text: `${own} ${purpose ? `Misses ${best}, which ${purpose}` : `${best} was stronger`}.${describeChange(change)}`.trimStart(),
    fault,
    purpose,
  };
}
