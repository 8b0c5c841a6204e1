// The words for an error that loses nothing by force.

import { opposite, sideName } from '../../../chess/piece';
import { makeSquare } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { listOf } from '../../../text/words';
import type { Consequence } from '../causes/consequences';
import { type Deed, isParry, kindOfDeed, weightOf } from '../causes/deeds';
import type { Fault } from '../causes/faults';
import { type Idea, shownBy } from '../causes/ideas';
import type { Parry, QuietCause } from '../causes/quiet';
import { manName, pawnName } from '../geometry';
import { describeTrade, isJust } from '../material';
import type { LineWriter } from '../reason';
import type { Ply } from '../sequence';
import { describeConcession, describeEffect, describeFeature, pushName } from './positional';
import { longList, sentence, type Wording, written } from './sentences';
import { describeThreat } from './tactics';

function describeFault(fault: Fault): string {
  switch (fault.kind) {
    case 'concession':
      return describeConcession(fault.concession);
    case 'opens-diagonal':
      return 'opens the diagonal to the king';
    case 'wrong-castling':
      return 'castles on the wrong side';
    case 'helps-piece':
      return `only drives the ${fault.role} to a better square`;
    case 'gives-up-pair':
      return 'gives up the bishop pair';
    case 'unsound-sacrifice':
      return `gives up the ${fault.role} for too little`;
    case 'blocks-guard':
      return `cuts ${manName(fault.guard)} off from ${makeSquare(fault.square)}`;
    case 'drops-guard':
      return `takes a guard away from ${makeSquare(fault.square)}`;
    case 'mends-pawns':
      return fault.flaw === 'doubled-pawns'
        ? "mends the opponent's doubled pawns"
        : 'rids the opponent of the isolated pawn';
    case 'loses-time':
      return `loses time, as the ${fault.role} soon has to go back`;
    case 'in-the-way':
      return `gets in the way of the ${fault.piece.role}'s check on ${makeSquare(fault.square)}`;
    case 'offers-ending':
      return `lets the ${fault.role}s come off, ${fault.wasBetter ? 'which eases the defence' : 'into an ending that favours the opponent'}`;
  }
}

function describeDeed(deed: Deed, write: LineWriter, consequence?: Consequence): string {
  if (deed.kind === 'threat') return `threatens ${describeThreat(deed, write)}`;
  if (deed.kind === 'effect') {
    const { effect } = deed;
    // What a trade leaves behind is for the consequence to say, which tests it.
    return describeEffect('own' in effect ? { ...effect, gain: undefined } : effect);
  }
  if (deed.kind === 'king-drive')
    return `drives the king to ${makeSquare(deed.square)}, so that he can no longer castle`;
  const [target, second] = deed.targets;
  const name = manName(target);
  if (second && deed.pattern) return `${deed.pattern}s ${name} and ${manName(second)}`;
  if (second) return `attacks both ${name} and ${manName(second)}`;
  const isPieceWon = consequence?.kind === 'material' && consequence.victim && consequence.victim.role !== 'pawn';
  if (isPieceWon && deed.squaresLeft === 0) return `traps ${name}`;
  if (deed.buys && !consequence) return `gains time for ${written([deed.buys], write)} by attacking ${name}`;
  if (deed.isDeveloping && !consequence) return 'develops with gain of time on the queen';
  if (deed.flight !== undefined) return `drives the ${target.role} back to ${makeSquare(deed.flight)}`;
  if (!consequence && deed.squaresLeft !== undefined)
    return `attacks ${name} and leaves ${target.role === 'queen' ? 'her' : 'it'} short of squares`;
  return `attacks ${name}`;
}

/** "the pawn on b5", "the queen for a rook". */
export function describeFall(fall: Consequence & { kind: 'material' }): string {
  const { victim, hasMoved, trade, least, size, plies } = fall;
  if (victim && trade) return isJust(trade, victim.role) && !hasMoved ? manName(victim) : describeTrade(trade);
  // A pawn would make light of a line in which a piece falls.
  if (size < 2) return (plies.at(-1)?.gain ?? 0) < VALUES.knight ? 'at least a pawn' : 'material';
  return least && least.won.length + least.given.length <= 3 ? `at least ${describeTrade(least)}` : 'material';
}

function describeConsequence(consequence: Consequence, key: Ply): string {
  const side = sideName(key.before.turn);
  switch (consequence.kind) {
    case 'material':
      return `${consequence.plies.length <= key.index + 3 ? 'wins' : 'goes on to win'} ${describeFall(consequence)}`;
    case 'forced-trade':
      return `forces a trade of ${consequence.role}s`;
    case 'won-ending':
      return `trades into a ${consequence.isSure ? 'won pawn ending' : `pawn ending that favours ${side}`}`;
    case 'route':
      return `starts the knight on its way to ${makeSquare(consequence.square)}`;
    case 'pawn-run':
      return `gets ${pawnName(consequence.square)} running`;
    case 'king-entry':
      return `lets ${side}'s king in on ${makeSquare(consequence.square)}`;
    case 'king-walk': {
      const { aim, square } = consequence;
      return `brings the king ${aim === 'attack' ? `to the pawn on ${makeSquare(square)}` : `over to ${aim} ${pawnName(square)}`}`;
    }
    case 'siege':
      return `starts to pile up on the pawn on ${makeSquare(consequence.square)}`;
    case 'asset':
      return `leaves ${side} with ${describeFeature(consequence.feature)}`;
  }
}

/** Whether the consequence says the same as the deed, and more. */
function implies(consequence: Consequence | undefined, deed: Deed): boolean {
  const kind = kindOfDeed(deed);
  switch (consequence?.kind) {
    case 'material':
      if (deed.kind !== 'attack' || deed.targets[1]) return kind === 'capture';
      return (
        deed.targets[0].role === 'pawn' ||
        (deed.squaresLeft !== 0 && describeFall(consequence) === manName(deed.targets[0]))
      );
    case 'forced-trade':
    case 'won-ending':
      return kind === 'offers-trade' || kind === 'trade';
    case 'route':
      return kind === 'heads-for-outpost' || kind === 'regrouping' || kind === 'rerouting';
    case 'pawn-run':
      return kind === 'passed-pawn-push';
    case 'king-entry':
    case 'king-walk':
      return kind === 'king-march';
    case 'siege':
      return kind === 'pressure' || (deed.kind === 'attack' && deed.targets[0].square === consequence.square);
    case 'asset':
      return kind.includes('passed') && consequence.feature.kind.includes('passed');
    default:
      return false;
  }
}

/** What a key move does, with that move as its subject. It is empty where there is nothing to say. */
export function describeIdea(idea: Idea, write: LineWriter, first: readonly string[] = []): string {
  const { plies, deeds, plan, consequence } = idea;
  const key = plies.at(-1) as Ply;
  const said = deeds.filter(
    (deed) =>
      !implies(consequence, deed) &&
      !(consequence && deed.kind === 'threat' && !deed.means && deed.aim.kind === 'material'),
  );
  const clauses = [
    ...first,
    ...new Set(said.map((deed) => describeDeed(deed, write, consequence))),
    ...(consequence ? [describeConsequence(consequence, key)] : []),
  ];
  const proof = written(shownBy(idea).slice(plies.length), write);
  const list = clauses.some((clause) => clause.includes(',')) ? longList : listOf;
  if (!plan) return list(clauses) + (proof && `: ${proof}`);
  const { ply, effect } = plan;
  const isBreak = effect.kind === 'pawn-break' || effect.kind === 'undermining';
  const next = isBreak ? `the break ${pushName(ply.from, ply.to)}` : written([ply], write);
  if (clauses.length > 0) return `${listOf(clauses)}, with ${next} to follow`;
  return `prepares ${next}${isBreak ? '' : `, ${key.index > 0 ? 'a move that' : 'which'} ${describeEffect(effect)}`}`;
}

/** "allows 14. e5, which attacks the knight on f6". */
export const describeReply = (reply: Idea, write: LineWriter): string =>
  `${written(reply.plies.slice(1), write)}, which ${describeIdea(reply, write)}`;

function describeParry(parry: Parry, move: string): string {
  switch (parry.kind) {
    case 'prevents':
      return `prevents ${move}`;
    case 'covers':
      if (parry.ply) return `prevents ${move}`;
      return `${parry.isStopped ? 'prevents that by covering' : 'covers'} ${makeSquare(parry.square)}`;
    case 'guards':
      return `guards ${manName(parry.man)}`;
    case 'moves':
      return `moves the ${parry.man.role} in time`;
  }
}

/** To follow "Gives White time". */
function describeRespite(parry: Parry, move: string): string {
  if (parry.kind === 'prevents' || (parry.kind === 'covers' && parry.isStopped))
    return `for ${move}, which rules out the better move`;
  if (parry.kind === 'covers') return `to cover ${makeSquare(parry.square)} with ${move}`;
  return `to ${parry.kind === 'guards' ? 'guard' : 'move'} ${manName(parry.man)} with ${move}`;
}

/** `stakes` is a sentence about the result, or empty. */
export function describeQuiet(cause: QuietCause, write: LineWriter, stakes: string): Wording {
  const { fault, reply, shown, better, parry, isMissed, doomed } = cause;

  const deeds = better.deeds.filter((deed) => weightOf(deed) > 1);
  const isTold = deeds.some(isParry) || (parry?.kind === 'moves' && deeds.length > 0);
  const purpose =
    (parry && !isMissed && !isTold
      ? describeIdea({ ...better, deeds: deeds.slice(0, 1) }, write, [
          describeParry(parry, parry.ply ? written([parry.ply], write) : 'that'),
        ])
      : describeIdea(better, write)) || undefined;
  if (isMissed) {
    const best = written(better.plies, write);
    const opponent = sideName(opposite((shown[0] as Ply).before.turn));
    const respite = parry ? `Gives ${opponent} time ${describeRespite(parry, written(shown.slice(1, 2), write))}.` : '';
    const lost = doomed ? `${sentence(`${manName(doomed)} is lost either way`)} ` : '';
    const text = purpose ? `Misses ${best}, which ${purpose}` : `${best} was stronger`;
    return { text: `${lost}${text}.${stakes}`, fault: (lost + respite).trimEnd() + stakes, purpose };
  }
  // A fault of trading has said that much already.
  const isTrade =
    fault?.kind === 'offers-ending' || (fault?.kind === 'concession' && fault.concession.kind === 'wrong-trade');
  const answer = reply
    ? describeReply(isTrade && reply.consequence ? { ...reply, deeds: [] } : reply, write)
    : written(shown.slice(1), write);
  const harm = fault && describeFault(fault);
  const link = reply && fault?.kind !== 'helps-piece' ? ', and allows' : ':';
  const text = sentence(harm ? `${harm}${answer && `${link} ${answer}`}` : `allows ${answer}`) + stakes;
  return { text, fault: text, purpose };
}
