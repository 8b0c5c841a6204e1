// The key move of a line that wins nothing by force: what it does, what follows it, and what it leads to.

import { winPercent } from '../../../chess/score';
import { LEAST_DROPS } from '../../verdict';
import type { Inquiry } from '../evidence';
import { passed, roleAt } from '../geometry';
import { exchangeGainOf } from '../material';
import type { Effect } from '../position/effects';
import { attackerPlies, isPlayedIn, type Ply, type Sequence } from '../sequence';
import { isForcing, stepOf, victimsOf } from '../step';
import { type Consequence, consequenceOf } from './consequences';
import { type Deed, deedsOf, effectsAt, isParry, kindOfDeed, weightOf } from './deeds';
import { hangsEitherWay } from './won-material';

export interface Idea {
  /** The start of a sequence, up to the key move. */
  readonly plies: readonly Ply[];
  readonly deeds: readonly Deed[];
  /** A later move that both searches have, and the other line has not. */
  readonly plan?: { readonly ply: Ply; readonly effect: Effect };
  readonly consequence?: Consequence;
  /** As that of a deed, and 4 where it wins more than a pawn. It is 0 where nothing can be said. */
  readonly weight: number;
}

/** In winning percentage. No mild deed accounts for such a loss. */
const GRAVE_LOSS = 50 * LEAST_DROPS.blunder;

/** In plies. */
const PLAN_HORIZON = 8;

/** In plies after the key move. In a longer line the defender has too many choices for one to stand for all. */
const LONGEST_PROOF = 6;

const isShown = ({ plies }: Consequence, key: Ply): boolean => plies.length <= key.index + 1 + LONGEST_PROOF;

/** The plies that the words of an idea show. */
export const shownBy = ({ plies, consequence }: Idea): readonly Ply[] =>
  consequence && isShown(consequence, plies.at(-1) as Ply) ? consequence.plies : plies;

// biome-ignore format: a list
const PLANS: readonly Effect['kind'][] = [
  'undermining', 'pawn-break', 'pawn-storm', 'creates-passed-pawn', 'passed-pawn-push', 'takes-outpost', 'rook-to-seventh',
  'doubled-rooks', 'shuts-in', 'pins', 'blockade',
];

function planAfter(key: Ply, line: Sequence, second: Sequence, other: Sequence): Idea['plan'] {
  for (const ply of attackerPlies(line).filter(({ index }) => index > key.index && index <= key.index + 4)) {
    const isInPlace = key.after.pieceAt(ply.from)?.role === ply.role && !ply.captured && !ply.before.inCheck;
    if (!isInPlace || !isPlayedIn(ply, second, PLAN_HORIZON) || isPlayedIn(ply, other, PLAN_HORIZON)) continue;
    // What it aims at must be on the board now, and not come with the defender's reply.
    const effect = effectsAt(ply, line, other).find(
      ({ kind, squares: [aim] }) => PLANS.includes(kind) && roleAt(ply.before, aim) === roleAt(key.after, aim),
    );
    if (effect) return { ply, effect };
  }
  return undefined;
}

/** Whether the later move was illegal or lost material before the key move, and a check was not the reason. */
function prepares({ before, after }: Ply, { move }: Ply): boolean {
  if (before.inCheck) return false;
  if (!before.legalMoves().includes(move)) return true;
  const ready = passed(after);
  return (
    exchangeGainOf(before, move) < 0 && ready?.legalMoves().includes(move) === true && exchangeGainOf(ready, move) >= 0
  );
}

/** Whether a deed is an attack on one piece, who steps away at no cost. */
const isEvaded = (deed: Deed): deed is Deed & { kind: 'attack' } =>
  deed.kind === 'attack' &&
  deed.isEvaded &&
  weightOf(deed) === 2 &&
  !deed.buys &&
  !deed.isDeveloping &&
  deed.flight === undefined;

/** Whether the reply would attack the same man after the better move. */
function attacksEitherWay(
  { index, move }: Ply,
  { targets: [target] }: Deed & { kind: 'attack' },
  other: Sequence,
): boolean {
  const { after } = other.plies[0] as Ply;
  const isPlayable = index === 1 && after.legalMoves().includes(move) && exchangeGainOf(after, move) >= 0;
  return isPlayable && victimsOf(stepOf(after, move)).includes(target.square);
}

/** For a reply that the `other` line has too: whether it does the same there. */
function isDoneEitherWay({ move }: Ply, deed: Deed, other: Sequence): boolean {
  if (deed.kind === 'effect') return weightOf(deed) <= 2;
  if (deed.kind === 'threat') return deed.aim.kind === 'material';
  const again = other.plies.find((ply) => ply.move === move) as Ply;
  return deed.kind === 'attack' && deed.targets.every((man) => !man || victimsOf(again).includes(man.square));
}

/** The attacker's second and third moves, for as long as the defender only takes back, takes what is offered or meets a check. */
function afterExchanges(line: Sequence): Ply[] {
  const later = attackerPlies(line).slice(1, 3);
  const free = later.findIndex(({ index, before }) => {
    const [own, answer] = line.plies.slice(index - 2) as [Ply, Ply];
    return before.inCheck || !(answer.to === own.to || own.after.inCheck);
  });
  return free < 0 ? later : later.slice(0, free);
}

/** Whether a deed is plain on the board, so that one search is enough to name it. */
const isSharp = (deed: Deed): boolean =>
  deed.kind === 'king-drive' ||
  (deed.kind === 'attack' && (deed.pattern !== undefined || deed.isDeveloping === true)) ||
  (deed.kind === 'threat' && deed.aim.kind === 'mate') ||
  (deed.kind === 'effect' && deed.effect.kind === 'pins');

function consequenceWeight(consequence?: Consequence): number {
  if (!consequence) return 0;
  if (consequence.kind === 'asset' || consequence.kind === 'route') return 2;
  return consequence.kind === 'material' && consequence.size > 1 ? 4 : 3;
}

/** What the attacker of `line` gets by it, and would not get in the `other`. */
export async function ideaIn(line: Sequence, other: Sequence, inquiry: Inquiry): Promise<Idea | undefined> {
  const [first, next] = attackerPlies(line);
  if (!first) return undefined;
  if (hangsEitherWay(line, other)) return { plies: line.plies.slice(0, 2), deeds: [], weight: 0 };
  const second = await inquiry.secondOpinion(line);
  const least = winPercent({ cp: line.lead }) - winPercent({ cp: -other.lead }) >= GRAVE_LOSS ? 2 : 1;
  const deedsAt = async (ply: Ply): Promise<Deed[]> =>
    (await deedsOf(ply, line, other, inquiry)).filter((deed) => weightOf(deed) >= least);
  const weightIn = ([deed]: readonly Deed[]): number => (deed ? weightOf(deed) : 0);
  let [key, deeds] = [first, await deedsAt(first)];
  const found = await consequenceOf(line, other, inquiry);
  // A pawn adds nothing to a named threat, and one that falls late has nothing to do with a move that does nothing.
  const [deed] = deeds;
  const isSlight = found?.kind === 'material' && found.size < 2;
  const isRemote =
    deed?.kind === 'king-drive'
      ? isSlight || found?.kind === 'asset'
      : isSlight &&
        (deed ? deed.kind === 'threat' && (deed.means || deed.aim.kind === 'king-attack') : !isShown(found, first));
  const consequence = isRemote ? undefined : found;
  // An exchange, a check or a move that does nothing by itself often only sets up the move that matters.
  const isForced = isForcing(first) || first.before.inCheck;
  const isPrelude = weightIn(deeds) < (isForced ? 2 : 1) && !consequence;
  const isSure =
    next && line.plies.slice(0, next.index + 1).every(({ move, index }) => second.plies[index]?.move === move);
  if (line.direction === 'allows' && isPrelude && isSure && !next.before.inCheck && !isPlayedIn(next, other)) {
    const isAim = (deed: Deed): boolean =>
      deed.kind === 'threat' || weightOf(deed) > 2 || (deed.kind === 'effect' && PLANS.includes(deed.effect.kind));
    const later = (await deedsAt(next)).filter((deed) => (isForced ? !isParry(deed) : isAim(deed)));
    if (weightIn(later) >= 2) [key, deeds] = [next, later];
  }
  if (line.direction === 'allows' && deeds.length === 0 && !consequence)
    for (const ply of afterExchanges(line).filter((each) => !isPlayedIn(each, other))) {
      const sharp = (await deedsAt(ply)).filter(isSharp);
      if (sharp.length === 0) continue;
      [key, deeds] = [ply, sharp];
      break;
    }
  // A move that the other line has at once is not what tells them apart.
  if (key.index === 1 && isPlayedIn(key, other, 4) && !consequence)
    deeds = deeds.filter((deed) => !isDoneEitherWay(key, deed, other));
  if (!consequence) deeds = deeds.filter((deed) => !isEvaded(deed) || !attacksEitherWay(key, deed, other));
  const sequel =
    consequence || weightIn(deeds) > 2 || deeds[0]?.kind === 'threat' ? undefined : planAfter(key, line, second, other);
  const plan = sequel && (weightIn(deeds) >= 2 || prepares(key, sequel.ply)) ? sequel : undefined;
  // A piece that steps away has lost nothing, unless the move has just put it there.
  const isIdle = (deed: Deed): boolean =>
    isEvaded(deed) && (key.index === 0 || deed.targets[0].square !== line.plies[0]?.to);
  if (!consequence && !plan) deeds = deeds.filter((deed) => !isIdle(deed));
  const weight = Math.max(weightIn(deeds), consequenceWeight(consequence), plan ? 2 : 0);
  const kinds = deeds.map(kindOfDeed);
  const said = deeds.filter(
    (deed, index) => weightOf(deed) >= Math.min(2, weight) && kinds.indexOf(kindOfDeed(deed)) === index,
  );
  const most = consequence || plan || weight > 2 || deeds[0]?.kind === 'threat' ? 1 : 2;
  return { plies: line.plies.slice(0, key.index + 1), deeds: said.slice(0, most), plan, consequence, weight };
}
