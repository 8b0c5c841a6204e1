// The mate or the material that a line gets, with the motif that makes it work, if one does.

import { promotionOf } from '../../../chess/move';
import type { Square } from '../../../chess/square';
import { isCheckmate, promotionSquare } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { attackerPlies, firstIndex, type Ply, type Sequence, traceBack } from '../sequence';
import { isForcing, victimSquare } from '../step';
import type { Motif, Point } from './fact';
import { type Gain, keyCapture, tradeOf } from './gains';
import { mateIn } from './mates';
import { motifsIn } from './motifs';

const isSacrifice = ({ before, move }: Ply): boolean => exchangeGainOf(before, move) < 0;

/** The attacker's moves before a motif. After a free choice of the defender's, it belongs to that defence only. */
const leadUpTo = ({ ply }: Motif, line: Sequence): Ply[] => attackerPlies(line).filter(({ index }) => index < ply);

/** The motif comes by force, and its men take part in the `capture` that wins the material. */
function isMeans(motif: Motif, line: Sequence, plies: readonly Ply[], capture: Ply): boolean {
  const ply = plies[motif.ply] as Ply;
  const lead = leadUpTo(motif, line);
  if (motif.kind === 'promotion') return true;
  if (motif.payoff === undefined || motif.ply > capture.index || lead.length > 2 || !lead.slice(1).every(isForcing))
    return false;
  const victim = traceBack(plies, victimSquare(capture), capture.index, motif.ply + 1);
  const isVictim = (...men: { square: Square }[]): boolean =>
    motif.ply < capture.index && men.some(({ square }) => square === victim);
  switch (motif.kind) {
    case 'fork':
      return isVictim(...motif.targets);
    case 'trapped':
      return isVictim(motif.victim);
    case 'skewer':
      return isVictim(motif.front, motif.behind);
    case 'pin': {
      // A man who takes his pinner was not held by him.
      const reply = plies[motif.ply + 1];
      if (reply?.from === motif.front.square && reply.to === motif.by.square && ply.captured) return false;
      return isVictim(motif.front, motif.behind) || ply.after.attacksFrom(motif.front.square).includes(ply.to);
    }
    case 'removed-defender':
    case 'overloaded':
    case 'interference':
      return (
        motif.duty === capture.to &&
        (motif.kind !== 'interference' || (lead.length === 0 && (motif.block === ply.to || isForcing(ply)))) &&
        plies.slice(motif.ply + 2, capture.index).every(({ captured }) => captured) &&
        ply.before.attacksFrom(motif.defender.square).includes(motif.duty) &&
        gainOn(ply.before, motif.duty) === 0
      );
    case 'discovered-attack':
      return motif.target.role !== 'pawn';
    case 'clearance':
      return false;
    case 'attraction':
      return motif.ply === firstIndex(line) && isForcing(ply) && isSacrifice(ply) && plies.length <= motif.ply + 5;
    case 'in-between-move':
      return motif.ply === firstIndex(line) && ply.after.inCheck && motif.payoff === motif.ply;
    case 'mating-attack':
    case 'back-rank':
      return lead.every(isForcing) && plies.slice(motif.ply).some(({ to }) => to !== capture.to);
    case 'hanging': {
      // A piece that is answered by taking its like elsewhere was only traded.
      const reply = plies[motif.ply + 1];
      const isTraded = reply?.captured === ply.captured && reply?.to !== ply.to && ply.captured !== 'pawn';
      return motif.ply === capture.index && !isTraded;
    }
    default:
      return true;
  }
}

function meansOfGain(line: Sequence, gain: Gain): Motif | undefined {
  const { plies, size } = gain;
  const key = keyCapture(line, gain);
  if (!key) return undefined;
  const working = motifsIn(line, plies).filter((motif) => isMeans(motif, line, plies, key));
  const hanging = working.find(({ kind }) => kind === 'hanging');
  // Where the first capture wins it all, only what keeps it from being answered is worth a name.
  const enables = (motif: Motif): boolean =>
    motif.ply === key.index && (motif.kind === 'pin' ? !motif.isNew : motif.kind.endsWith('-check'));
  if (hanging && exchangeGainOf(key.before, key.move) >= size) return working.find(enables) ?? hanging;
  const means = working.find(({ payoff }) => payoff === key.index) ?? working.find((motif) => motif !== hanging);
  // A rook in its corner is always short of squares. If it is forked there, that is the point.
  const isLateTrap = means?.kind === 'trapped' && means.ply > firstIndex(line);
  return working.find(({ kind, ply }) => isLateTrap && kind === 'fork' && ply === means.ply) ?? means;
}

export function gainPoint(line: Sequence, gain: Gain): Point {
  const { attacker } = line;
  const { plies, size } = gain;
  const queening = plies.find(
    ({ mover, move, to, index }) => mover === attacker && promotionOf(move) && plies[index + 1]?.to !== to,
  );
  if (queening) {
    const pawn = traceBack(plies, queening.from, queening.index, 0);
    const means = motifsIn(line, plies).find(
      (motif) =>
        motif.payoff === queening.index &&
        !['promotion', 'hanging', 'attraction', 'clearance', 'in-between-move'].includes(motif.kind) &&
        leadUpTo(motif, line).slice(1).every(isForcing),
    );
    return { outcome: { kind: 'promotion', pawn, goal: promotionSquare(attacker, queening.to) }, plies, means };
  }

  return { outcome: { kind: 'material', size, trade: tradeOf(line, gain) }, plies, means: meansOfGain(line, gain) };
}

/** These say how the defence against a mate is broken. */
// biome-ignore format: a list
const MATING_MEANS: readonly Motif['kind'][] = [
  'double-check', 'attraction', 'removed-defender', 'overloaded', 'interference', 'pin',
];

/** A mate is its own reason, unless its first move is a double check or a sacrifice. */
export function matePoint(line: Sequence): Point | undefined {
  const mate = mateIn(line);
  const first = mate?.plies[firstIndex(line)];
  if (!mate || !first || !isCheckmate((mate.plies.at(-1) as Ply).after)) return mate;
  const motifs = motifsIn(line, mate.plies).filter(
    ({ kind, ply, payoff }) =>
      ply === first.index && payoff !== undefined && (kind === 'double-check' || isSacrifice(first)),
  );
  return { ...mate, means: MATING_MEANS.flatMap((kind) => motifs.filter((motif) => motif.kind === kind))[0] };
}
