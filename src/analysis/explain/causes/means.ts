// Whether a motif that a line holds is what makes the line work.

import type { Square } from '../../../chess/square';
import type { Motif, Point } from '../facts/fact';
import { type Gain, keyCapture } from '../facts/gains';
import { gainPoint, matePoint, motifsIn } from '../facts/point';
import { gainOn } from '../material';
import { firstIndex, isForcing, type Ply, type Sequence, traceBack, victimSquare } from '../sequence';

/** The motif comes by force, and its men take part in the `capture` that wins the material. */
function isMeans(motif: Motif, line: Sequence, plies: readonly Ply[], capture: Ply): boolean {
  const ply = plies[motif.ply] as Ply;
  const lead = plies.slice(firstIndex(line), motif.ply).filter(({ before }) => before.turn === line.attacker);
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
        (motif.kind !== 'interference' || lead.length === 0) &&
        plies.slice(motif.ply + 2, capture.index).every(({ captured }) => captured) &&
        ply.before.attacksFrom(motif.defender.square).includes(motif.duty) &&
        gainOn(ply.before, motif.duty) === 0
      );
    case 'clearance':
      return false;
    case 'attraction':
      return motif.ply === firstIndex(line) && isForcing(ply) && plies.length <= motif.ply + 5;
    case 'in-between-move':
      return motif.ply === firstIndex(line) && ply.after.inCheck;
    case 'mating-attack':
    case 'back-rank':
      return lead.every(isForcing) && plies.slice(motif.ply).some(({ to }) => to !== capture.to);
    default:
      return motif.kind !== 'hanging' || motif.ply === capture.index;
  }
}

/** The point of a gain, with a motif only if one passes the test. */
export function testedGainPoint(line: Sequence, gain: Gain): Point {
  const point = gainPoint(line, gain);
  const capture = keyCapture(line, gain);
  if (!point.means || !capture || point.outcome.kind !== 'material') return point;
  const others = motifsIn(line, point.plies).filter(
    ({ kind, payoff }) => kind !== 'hanging' && payoff === capture.index,
  );
  // A rook in its corner is always short of squares. If it is forked there, that is the point.
  const forks = others.filter(
    ({ kind, ply }) =>
      kind === 'fork' && point.means?.kind === 'trapped' && ply === point.means.ply && ply > firstIndex(line),
  );
  return {
    ...point,
    means: [...forks, point.means, ...others].find((motif) => isMeans(motif, line, point.plies, capture)),
  };
}

/** A mate is its own reason, unless its first move is the motif. */
export function testedMatePoint(line: Sequence): Point | undefined {
  const point = matePoint(line);
  return point && point.means?.ply !== firstIndex(line) ? { ...point, means: undefined } : point;
}
