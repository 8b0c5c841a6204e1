// The kind of reason that each fact stands for.
import type { Cause } from './causes/cause';
import type { Consequence } from './causes/consequences';
import type { Deed } from './causes/deeds';
import type { Fault } from './causes/faults';
import type { QuietCause } from './causes/quiet';
import type { Point } from './facts/fact';
import type { Concession } from './position/concessions';
import type { Effect } from './position/effects';
import type { Feature } from './position/features';
import type { ReasonKind } from './reason';

export function kindOf({ outcome, means, refutation }: Point & Pick<Cause, 'refutation'>): ReasonKind {
  if (refutation?.outcome.kind === 'mate') return kindOf(refutation) === 'back-rank' ? 'back-rank' : 'mating-attack';
  if (refutation?.means && refutation.means.kind !== 'hanging' && !means) return refutation.means.kind;
  switch (outcome.kind) {
    case 'mate':
      return outcome.pattern === 'back-rank' ? 'back-rank' : 'mate';
    case 'material':
    case 'pressure':
      return means?.kind ?? 'material';
    case 'threat':
      return outcome.aim.kind !== 'mate' ? 'threat' : outcome.aim.pattern ? 'back-rank' : 'mating-attack';
    case 'offer':
      return 'threat';
    case 'wrong-bishop':
    case 'dead-draw':
    case 'pawn-ending':
      return 'ending';
    default:
      return outcome.kind;
  }
}

/** The kinds of a point: its own, and that of the motif which its words name. */
export function kindsOf(point: Point): ReasonKind[] {
  const { outcome } = point;
  const means = outcome.kind === 'threat' ? outcome.means : point.means;
  return [
    kindOf(point),
    ...(means ? [means.kind] : []),
    ...(outcome.kind === 'opposition' ? (['zugzwang'] as const) : []),
  ];
}

/** The motif that the words of a deed name, if any. */
export function motifOf(deed: Deed): ReasonKind[] {
  if (deed.kind === 'threat') return deed.means ? [deed.means.kind] : [];
  if (deed.kind === 'attack') return deed.pattern ? [deed.pattern] : deed.squaresLeft === 0 ? ['trapped'] : [];
  return deed.kind === 'effect' && deed.effect.kind === 'pins' ? ['pin'] : [];
}

type Named = (Concession | Consequence | Deed | Effect | Fault | Feature)['kind'];

// biome-ignore format: a table
const QUIET: readonly (readonly [ReasonKind, readonly Named[]])[] = [
  ['king-safety', ['weakens-king', 'loses-castling', 'king-drive', 'opens-diagonal', 'opens-centre', 'castling', 'pawn-storm', 'wrong-castling', 'king-attack', 'exposed-king']],
  ['pawn-break', ['gives-up-break', 'pawn-break', 'undermining', 'prepares-break', 'opens-file']],
  ['passed-pawn', ['promotion', 'passed-pawn-push', 'creates-passed-pawn', 'blockade', 'rook-behind-pawn', 'passed-pawn', 'connected-passed-pawns', 'unstoppable-pawn', 'pawn-run']],
  ['weak-square', ['weakens-square', 'unguards', 'takes-outpost', 'heads-for-outpost', 'denies-square']],
  ['pawn-structure', ['fixes-pawn', 'central-pawn', 'pressure', 'siege', 'doubled-pawns', 'mends-pawns', 'isolated-pawn', 'pawn-centre']],
  ['trade', ['wrong-trade', 'trade', 'offers-trade', 'forced-trade', 'won-ending', 'offers-ending', 'gives-up-pair', 'unsound-sacrifice', 'bishop-pair']],
  ['tempo', ['development', 'attack', 'helps-piece', 'loses-time']],
  ['evaluation', ['capture', 'retreat', 'defence']],
];

export function quietKindOf({ fault, reply, better, isMissed }: QuietCause): ReasonKind {
  const { consequence, deeds: [deed] = [], plan } = (isMissed ? better : reply) ?? {};
  if (consequence?.kind === 'material') return 'material';
  if (deed?.kind === 'threat') return kindOf({ outcome: deed, plies: [] });
  const fact =
    (fault?.kind === 'concession' ? fault.concession : fault) ??
    (consequence?.kind === 'asset' ? consequence.feature : consequence) ??
    (deed?.kind === 'effect' ? deed.effect : deed) ??
    plan?.effect;
  return fact ? (QUIET.find(([, kinds]) => kinds.includes(fact.kind))?.[0] ?? 'piece-activity') : 'evaluation';
}
