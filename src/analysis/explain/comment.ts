// A reason as it stands in a comment, and the way back from the comment to its kind.
import type { Move } from '../../chess/move';
import type { Verdict } from '../verdict';
import type { Praise, Reason, ReasonKind } from './reason';

/** The moves that end a sentence. A full stop after a number is that of a move number. */
const LINE = /: \d.*?(?<! \d+\.*)\.(?= |$)/;

/** A reason in the fewest words, to follow the move: "loses a rook to a fork". */
export function ideaOf({ text }: Pick<Reason, 'text'>): string {
  const idea = text.replace(LINE, '.').replace(/\.(?: [A-Z][a-z ]+\.)?$/, '');
  return idea.charAt(0).toLowerCase() + idea.slice(1);
}

/**
 * "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." `best` is the better move as it is to be
 * written. A missed line is left out when it is that move alone, or begins the variation that is `shown` beside the comment.
 */
export function describeError(verdict: Verdict, reason: Reason, best: string, shown: readonly Move[] = []): string {
  const { direction, line } = reason;
  const isShown = direction === 'misses' && (line.length === 1 || line.every((move, index) => move === shown[index]));
  const text = isShown ? reason.text.replace(LINE, '.') : reason.text;
  return `${verdict.charAt(0).toUpperCase()}${verdict.slice(1)}. ${text} ${best} was best.`;
}

/** The words that give each kind away, also in the comments of format 1. The first that fits counts. */
const KEYWORDS: readonly (readonly [ReasonKind, RegExp])[] = [
  ['threat', /which threatens .*, (?:with|winning)/],
  ['back-rank', /back-rank/],
  ['stalemate', /stalemate/],
  ['mate', /mate in \d|forced mate/],
  ['mating-attack', /mating attack|threatens .*mate|threats of mate/],
  ['king-attack', /attack on the king|opens up the king/],
  ['perpetual-check', /perpetual/],
  ['repetition', /repetition/],
  ['double-check', /double check/],
  ['discovered-check', /discovered check/],
  ['discovered-attack', /discovered attack/],
  ['fork', /fork/],
  ['skewer', /skewer/],
  ['pin', /\bpin/],
  ['trapped', /\btrap/],
  ['overloaded', /overloaded/],
  ['removed-defender', /that defends|the defence of/],
  ['breakthrough', /breakthrough/],
  ['promotion', /promot/],
  ['opposition', /opposition/],
  ['pawn-square', /the square of/],
  ['hanging', /^Hangs|hanging|^Misses (?:taking|winning the \w+ on)|more attackers/],
  ['material', /^Loses|^Misses winning|it loses|chance to win/],
  ['ending', /^Turns|pawn ending|shut out|too little material/],
];

const ERROR = /\b(?:Inaccuracy|Mistake|Blunder)\. (.{0,400}?) ?\S{2,12} was best\./;

/** What a comment of `describeError` says, wherever in `comment` it stands. */
export function reasonInComment(comment: string): Pick<Reason, 'kind' | 'direction' | 'text'> | undefined {
  const [, text] = ERROR.exec(comment.replace(/\s+/g, ' ')) ?? [];
  if (!text) return undefined;
  const kind = KEYWORDS.find(([, words]) => words.test(text))?.[0] ?? 'evaluation';
  return { kind, direction: text.startsWith('Misses') ? 'misses' : 'allows', text };
}

/** Two sentences. A full stop after a number is that of a move number. */
const PRAISE =
  /(?:(A sound sacrifice of) [a-z ]+|The only move that [a-z ]+)\. .{0,400}?(?<! \d+\.*)\.(?: A \w+ becomes a \w+\.)?(?= |$)/;

/** The praise in a comment, wherever it stands. */
export function praiseInComment(comment: string): Pick<Praise, 'kind' | 'text'> | undefined {
  const [text, isSacrifice] = PRAISE.exec(comment.replace(/\s+/g, ' ')) ?? [];
  return text ? { kind: isSacrifice ? 'sacrifice' : 'only-move', text } : undefined;
}
