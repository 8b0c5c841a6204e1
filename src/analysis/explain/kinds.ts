// The kind of reason that each fact stands for.
import type { Cause } from './causes/cause';
import type { Contrast } from './causes/contrasts';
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

// biome-ignore format: a table
const QUIET: readonly (readonly [ReasonKind, readonly (Concession | Contrast | Effect | Feature)['kind'][]])[] = [
  ['king-safety', ['weakens-king', 'leaves-king', 'loses-castling', 'opens-centre', 'castling', 'king-to-safety', 'joins-attack', 'guards-king', 'pawn-storm', 'luft', 'wrong-castling', 'loosens-king', 'king-attack', 'exposed-king', 'uncastled-king']],
  ['pawn-break', ['gives-up-break', 'pawn-break', 'undermining', 'prepares-break', 'opens-file', 'opens-line', 'releases-tension', 'locks-pawns']],
  ['passed-pawn', ['promotion', 'passed-pawn-push', 'creates-passed-pawn', 'blockade', 'rook-behind-pawn', 'passed-pawn', 'connected-passed-pawns', 'unstoppable-pawn']],
  ['weak-square', ['weakens-square', 'unguards', 'takes-outpost', 'heads-for-outpost', 'denies-square', 'makes-holes']],
  ['pawn-structure', ['fixes-pawn', 'supports-pawn', 'central-pawn', 'gains-space', 'pressure', 'doubled-pawns', 'mends-pawns', 'isolated-pawn', 'pawn-centre']],
  ['trade', ['wrong-trade', 'trade', 'offers-trade', 'wrong-capture', 'offers-queens', 'early-trade', 'unsound-sacrifice', 'bishop-pair']],
  ['tempo', ['loses-time', 'development', 'chases-piece', 'attack', 'too-early', 'grabs-pawn', 'helps-piece', 'neglects-development']],
  ['evaluation', ['for-nothing', 'capture', 'retreat', 'defence']],
];

export function quietKindOf({ concession, contrast, reply, asset, better, isMissed }: QuietCause): ReasonKind {
  const idea = isMissed ? better : reply;
  if (idea?.wins || idea?.winsInTheEnd) return 'material';
  const fact = concession ?? contrast ?? idea?.effects[0] ?? asset;
  if (!fact) return idea?.trades ? 'trade' : idea?.plan?.point ? 'threat' : 'evaluation';
  return QUIET.find(([, kinds]) => kinds.includes(fact.kind))?.[0] ?? 'piece-activity';
}
