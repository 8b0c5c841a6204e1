// Finds what the mark lists for one move among what is now written after it.

import type { Letters } from '../../chess/notation/letters';
import type { Score } from '../../chess/score';
import type { Range } from '../../text/edit';
import { type Entry, insideOf, isSpace, type Variation } from './entries';
import type { Note } from './mark';
import { hashOfKeys, writtenKey } from './move-keys';

/** Other programs respell 0.30 as 0.3 or +0.30. Anything more, such as a depth, makes it another evaluation. */
const EVALUATION = /\[%eval\s+(#?)([+-]?\d*\.?\d+)\s*\]/y;

const OPENING = '['.charCodeAt(0);

type Evaluation = Range & { readonly score: Score };

/** The first in a range that Plyline could have written. */
function nextEvaluation(text: string, from: number, limit: number): Evaluation | undefined {
  for (let start = from; start < limit; start++) {
    if (text.charCodeAt(start) !== OPENING) continue;
    EVALUATION.lastIndex = start;
    const match = EVALUATION.exec(text);
    if (!match) continue;
    const value = Number(match[2]);
    const cp = Math.round(value * 100) | 0;
    if (cp / 100 === value) return { start, end: EVALUATION.lastIndex, score: match[1] ? { mate: value } : { cp } };
  }
  return undefined;
}

export function evaluationsOf(text: string, { comments }: Entry): Evaluation[] {
  const found: Evaluation[] = [];
  for (const { start, end } of comments) {
    for (let next = nextEvaluation(text, start, end); next; next = nextEvaluation(text, next.end, end))
      found.push(next);
  }
  return found;
}

const isSame = (one: Score, other: Score): boolean =>
  'cp' in one ? 'cp' in other && one.cp === other.cp : 'mate' in other && one.mate === other.mate;

export function findEvaluation(text: string, entry: Entry, score: Score): Range | undefined {
  // Plyline writes its own first.
  const comment = entry.comments[0];
  const first = comment && nextEvaluation(text, comment.start, comment.end);
  return first && isSame(first.score, score)
    ? first
    : evaluationsOf(text, entry).find((each) => isSame(each.score, score));
}

const BASE = 0x9e3779b1 | 0;

/** A polynomial, so that it can slide along a comment. It shows every change of a single character. */
export function hashOfWords(words: string): number {
  let hash = 0;
  for (let index = 0; index < words.length; index++) hash = (Math.imul(hash, BASE) + words.charCodeAt(index)) | 0;
  return hash >>> 0;
}

/** O(the length of the comments). */
export function findNote(
  text: string,
  { comments }: { readonly comments: readonly Range[] },
  { length, hash }: Note,
): Range | undefined {
  for (const comment of comments) {
    const inside = insideOf(text, comment);
    let start = inside.start;
    let sliding = 0;
    let weight = 1;
    for (let at = start, count = 0; at < inside.end; at++) {
      const code = text.charCodeAt(at);
      if (isSpace(code)) continue;
      sliding = (Math.imul(sliding, BASE) + code) | 0;
      if (count++ < length) weight = Math.imul(weight, BASE);
      else sliding = (sliding - Math.imul(weight, text.charCodeAt(start++))) | 0;
      while (isSpace(text.charCodeAt(start))) start++;
      if (sliding === (hash | 0) && count >= length) return { start, end: at + 1 };
    }
  }
  return undefined;
}

/** Tries the moves as written too, since an edit to earlier moves can give them other keys, or none. */
export function findLine(text: string, { variations }: Entry, hash: number, letters: Letters): Variation | undefined {
  return variations.findLast(
    ({ moves }) =>
      moves &&
      (hashOfKeys(moves.map((move) => writtenKey(text, move, letters))) === hash ||
        hashOfKeys(moves.map(({ key }) => key ?? '')) === hash),
  );
}
