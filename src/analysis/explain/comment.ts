// A reason as it stands in a comment, and the way back from the comment to its kind.
import type { Move } from '../../chess/move';
import type { Verdict } from '../verdict';
import type { Praise, Reason, ReasonKind } from './reason';

/**
 * "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." `best` is the better move as it is to be
 * written. A missed line is left out when it begins the variation that is `shown` beside the comment.
 */
export function describeError(verdict: Verdict, reason: Reason, best: string, shown: readonly Move[] = []): string {
  const isShown = reason.way === 'misses' && reason.line.every((move, index) => move === shown[index]);
  const text = isShown ? reason.text.replace(/: \d.*$/, '.') : reason.text;
  return `${verdict.charAt(0).toUpperCase()}${verdict.slice(1)}. ${text} ${best} was best.`;
}

/** The words that give each kind away. The first that fits counts. */
const KEYWORDS: readonly (readonly [ReasonKind, RegExp])[] = [
  ['stalemate', /stalemate/],
  ['mate', /mate in \d/],
  ['repetition', /repetition/],
  ['fork', /fork/],
  ['pin', /\bpin/],
  ['skewer', /skewer/],
  ['discovered-attack', /discovered attack/],
  ['hanging', /hanging|winning the \w+ on/],
  ['material', /^Loses|^Misses winning/],
];

/** The kind of the reason in a comment of `describeError`, of any release. Absent for any other text. */
export function kindInComment(comment: string): ReasonKind | undefined {
  const [, text] = /\b(?:Inaccuracy|Mistake|Blunder)\. (.*?)\S+ was best\./.exec(comment.replace(/\s+/g, ' ')) ?? [];
  if (text === undefined) return undefined;
  return KEYWORDS.find(([, words]) => words.test(text))?.[0] ?? 'evaluation';
}

/** The kind of the praise that a comment holds, if any. */
export function praiseInComment(comment: string): Praise['kind'] | undefined {
  if (/\bA\s+sound\s+sacrifice\b/.test(comment)) return 'sacrifice';
  return /\bThe\s+only\s+move\b/.test(comment) ? 'only-move' : undefined;
}
